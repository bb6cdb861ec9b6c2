"""The cards that were down before the camera began to watch."""

from dataclasses import replace

import cv2
import numpy as np

from calibration.view import View
from models.pictures import Picture
from vision.colouring import unlike_surroundings
from vision.masks import grown, share
from vision.outlines import edge_strength, find_outlines
from vision.plan import Outline, covered_by, plan_of

_MIDDLE = np.array([0.24, 0.46])  # Of the field, each way from its centre: nobody lays cards beyond.
_RIM_MM = 60
_FAINTEST_EDGE = 14
_SAME_BACK = 0.55
_REACH_MM = 200
_MODELS_TRIED = 2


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
    if len(found) == 1:
        return [f.outline for f in found if f.measured and edge_strength(plan, f.outline) > _FAINTEST_EDGE]
    sharp = [each.outline for each in found if edge_strength(plan, each.outline) > _FAINTEST_EDGE]
    if not sharp or share(things, middle) > 0.7:
        return []
    models = sorted(sharp, key=lambda outline: -edge_strength(plan, outline))[:_MODELS_TRIED]
    alike = max((_copies(model, plan, things) for model in models), key=len)
    return alike if len(alike) > 1 else []


def _copies(model: Outline, plan: Picture, things: Picture) -> list[Outline]:
    """Colours give only rough outlines, but every back is the same picture."""
    pattern, fits = cv2.blur(model.cut(plan), (3, 3))[4:-4, 4:-4], []
    for turn in (0, -3, 3, -6, 6, 180, 177, 183, 174, 186):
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
