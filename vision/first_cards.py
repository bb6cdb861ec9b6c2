"""The cards that were down before the camera began to watch."""

from dataclasses import replace
from itertools import product

import cv2
import numpy as np

from calibration.view import View
from models.pictures import Picture
from vision.colouring import unlike_surroundings
from vision.masks import grown, share
from vision.outlines import edge_strength, find_outlines
from vision.plan import MARGIN_MM, Outline, covered_by, plan_of

_MIDDLE = np.array([0.24, 0.46])  # Of the field, each way from its centre: nobody lays cards beyond.
_RIM_MM = 60
_FAINTEST_EDGE = 14
_SAME_BACK = 0.55
_REACH_MM = 170
_TRIM_MM = 9
_MODELS_TRIED = 8
_LEAST_COVERED, _ALL_COVERED = 0.75, 0.93
_SIZE_SLACK_MM = 2


def first_cards(plan: Picture, view: View, size: tuple[int, int]) -> list[Outline]:
    """Card-sized things with sharp edges in the middle of the field: one alone, or several alike."""
    seen = plan_of(np.full((2, 2), 255, np.uint8).repeat(32, 0).repeat(32, 1), view)
    reach = np.maximum(_MIDDLE * view.field_mm, min(2 * size[1], 0.4 * min(view.field_mm)))
    middle = covered_by([view.middle + reach * np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]])], plan) & seen
    things = unlike_surroundings(plan, middle, grown(middle, _RIM_MM) & ~middle & seen)
    if not things.any():
        return []
    near = grown(things, 6) & middle
    things = unlike_surroundings(plan, near, grown(near, _RIM_MM) & ~near & seen)
    found = find_outlines(things, ~seen, size)
    if len(found) == 1 and found[0].measured:
        return [found[0].outline] * (edge_strength(plan, found[0].outline) > _FAINTEST_EDGE)
    if not things.any() or share(things, middle) > 0.7:
        return []
    # A window across two cards of a grid repeats too, but its copies leave much of the grid uncovered.
    best: tuple[float, list[Outline]] = _LEAST_COVERED, []
    # Backs with no border show no edge between them, and only their colours give a model.
    for model in [*_best_edged(plan, things, size)[:_MODELS_TRIED], *(each.outline for each in found[:4])]:
        if best[0] < _ALL_COVERED and edge_strength(plan, model) > _FAINTEST_EDGE:
            copies = _copies(model, plan, things)
            covered = share(covered_by((each.corners(3) for each in copies), plan), things)
            best = (covered, copies) if covered > best[0] and len(copies) > 1 else best
    return best[1] and _trimmed(best[1], plan)


def _best_edged(plan: Picture, things: Picture, size: tuple[int, int]) -> list[Outline]:
    """At each likely angle, the card-sized place with the plainest edge all round. Best first."""
    (x, y), _, degrees = cv2.minAreaRect(cv2.findNonZero(things))
    (width, length), fits = size, []
    for way, askew in product((0, 90), (0, -3, 3, -6, 6)):
        start = Outline(x - MARGIN_MM, y - MARGIN_MM, size, degrees + way + askew)
        scene = start.cut(plan, _REACH_MM).astype(np.float32)
        sides = []
        for axis, (along, reach) in enumerate(
            (((width - 10, 1), length // 2), ((1, length - 10), width // 2))
        ):
            lines = cv2.blur(scene, along)
            steps = np.abs(np.roll(lines, 1, axis) - np.roll(lines, -1, axis)).max(2)
            steps = cv2.blur(grown(steps, _SIZE_SLACK_MM), (5, 5))
            sides += [np.roll(steps, shift, axis) for shift in (reach, -reach)]
        filled = cv2.blur(start.cut(things, _REACH_MM), size) > 0.7 * 255
        _, score, _, place = cv2.minMaxLoc(np.log1p(sides).sum(0) * filled)
        if score > 0:
            fits.append((score, start.shifted(np.array(place) - _REACH_MM - np.array(size) / 2)))
    return [outline for _, outline in sorted(fits, key=lambda fit: -fit[0])]


def _trimmed(copies: list[Outline], plan: Picture) -> list[Outline]:
    """To the cards' own size, which may not be the usual one. Their neighbours differ, and average out."""
    mean = np.mean([outline.cut(plan, _TRIM_MM) for outline in copies], axis=0)
    inwards = []
    for turns in range(4):
        profile = np.rot90(mean, turns)[: 2 * _TRIM_MM, 2 * _TRIM_MM : -2 * _TRIM_MM].mean(1)
        steps = np.abs(profile[2:] - profile[:-2]).max(1)
        inwards.append(float(np.argmax(steps * np.hanning(len(steps) + 8)[4:-4])) + 1.5 - _TRIM_MM)
    top, right, bottom, left = inwards
    size = (round(copies[0].size[0] - left - right), round(copies[0].size[1] - top - bottom))
    return [replace(each.shifted(np.array([left - right, top - bottom]) / 2), size=size) for each in copies]


def _copies(model: Outline, plan: Picture, things: Picture) -> list[Outline]:
    """Colours give only rough outlines, but every back is the same picture."""
    pattern, fits = cv2.blur(model.cut(plan), (3, 3))[4:-4, 4:-4], []
    for turn in (way + askew for way in (0, 180) for askew in range(-12, 13, 3)):
        turned = replace(model, degrees=model.degrees + turn)
        scene = cv2.blur(turned.cut(plan, _REACH_MM - 4), (3, 3))
        scores = cv2.matchTemplate(scene, pattern, cv2.TM_CCOEFF_NORMED)
        for y, x in np.argwhere((scores > _SAME_BACK) & (scores >= grown(scores, 10)))[:50]:
            fits.append((scores[y, x], turned.shifted(np.array([x, y]) - _REACH_MM)))
    copies: list[Outline] = []
    for _, outline in sorted(fits, key=lambda fit: -fit[0]):
        clear = all(other.depth(outline.centre) < -0.35 * model.size[0] for other in copies)
        copies += [outline] if clear and share(outline.cut(things)) > 0.6 else []
    return copies
