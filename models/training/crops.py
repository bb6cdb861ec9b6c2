"""Compose labelled crops for the detector: pieces of a table in play, and close photos of one toy."""

import cv2
import numpy as np

from models.classes import (
    ATTRIBUTES,
    BEYOND_PHOTO,
    BOX,
    CELL_PX,
    COLOURS,
    CROP_MM,
    DETECTOR_OUTPUTS,
    OPEN,
    TOY,
    Example,
    box_code,
)
from models.pictures import Picture, Points
from models.scene.sprites import Random, Sprite, any_colour, paste
from models.training import grounds
from models.training.exposure import photographed
from models.training.materials import Stock
from models.training.sheet import CELL_MIDDLES, CELLS, FINE, SIDE
from models.training.toybox import Toy

_MIN_SHOWING = 0.3
_PORTRAITS = 0.22
_COVERED = 60  # Of 255. A Clear toy hides little more.
_MIDDLE, _UNJUDGED = 0.22, 0.36  # How far from a box's middle a cell is, as a share of the box.
JUDGED, SHARE = DETECTOR_OUTPUTS, DETECTOR_OUTPUTS + 1  # A label's last channels: what a cell counts for.


class _Canvas:
    """A scene that keeps track of how much of each thing drawn on it still shows."""

    def __init__(self, ground: Picture, random: Random) -> None:
        self.scene = ground
        self.shadow = (random.uniform(-9, 9), random.uniform(-5, 9), random.uniform(0.1, 0.6))
        self._owners = np.zeros((SIDE, SIDE), np.uint8)
        self._drawn: list[tuple[Toy | None, float, Picture]] = []

    def draw(self, toy: Toy | None, sprite: Sprite, mapping: Points, smear: Points) -> None:
        if pasted := paste(self.scene, sprite.picture, mapping, shadow=self.shadow, smear=tuple(smear)):
            window, cover = pasted
            whole = np.zeros_like(self._owners)
            whole[window] = cover > min(max(0.4 * cover.max(), _COVERED), 100)
            area = np.count_nonzero(sprite.picture[..., 3] > _COVERED) * abs(np.linalg.det(mapping))
            self._drawn.append((toy, area, whole))
            self._owners[whole > 0] = len(self._drawn)

    def labels(self, window: Picture | None = None) -> Picture:
        """A toy's middle cells speak for it. Those round them, and those of a hidden toy, are not judged."""
        labels, nearest = np.zeros((CELLS, CELLS, SHARE + 1), np.float32), np.full((CELLS, CELLS), np.inf)
        labels[..., JUDGED] = 1
        for number, (toy, area, whole) in enumerate(self._drawn, 1):
            whole = whole if window is None else whole * window
            x, y, width, height = np.divide(cv2.boundingRect(whole), FINE)
            if not (toy and width):
                continue
            size, showing = (
                np.array([width, height]),
                np.count_nonzero(whole & (self._owners == number)) / area,
            )
            offsets = np.array([x, y]) + size / 2 - CELL_MIDDLES
            out = (np.abs(offsets) / np.maximum(size, 0.6 * CELL_PX / _MIDDLE)).max(2)
            labels[(out < _UNJUDGED) & (showing > _MIN_SHOWING / 2), JUDGED] = 0
            own = (out < _MIDDLE) & (out < nearest) & (showing > _MIN_SHOWING)
            nearest[own], labels[own, TOY], labels[own, OPEN] = out[own], 1, toy.open
            labels[own, COLOURS] = np.array(ATTRIBUTES) == toy.attribute
            labels[own, BOX], labels[own, SHARE] = box_code(offsets[own], size), 1 / max(own.sum(), 1)
        labels[..., JUDGED] = np.maximum(labels[..., JUDGED], labels[..., TOY])
        return labels


def any_crop(stock: Stock, random: Random) -> Example:
    return (portrait if random.random() < _PORTRAITS else table_crop)(stock, random)


def table_crop(stock: Stock, random: Random) -> Example:
    scale = SIDE / CROP_MM * random.uniform(0.82, 1.22)
    squash = np.sin(np.radians(random.uniform(22, 100)))
    scene, earlier = grounds.field(stock, random, scale, squash)
    canvas, has_earlier = _Canvas(scene, random), random.random() < 0.75

    def draw_earlier(sprite: Sprite, mapping: Points) -> None:
        if has_earlier:
            paste(earlier, sprite.picture, mapping, shadow=canvas.shadow)

    for at in _spots(random, scale, squash):
        is_open, past = random.random() < 0.55, random.random()
        rolling = not is_open and random.random() < 0.45
        toy = stock.toys.toy(random, is_open=is_open, rolling=rolling)
        any_way = not is_open or random.random() < (0.5 if squash > 0.9 else 0.1)
        degrees = random.uniform(0, 360) if any_way else random.normal(0, 12)
        mapping = toy.sprite.placing(at, scale, degrees)
        if past < 0.08:  # It has gone.
            draw_earlier(toy.sprite, mapping)
            continue
        if past < 0.45 and not rolling:  # It was there before, though it may have been nudged.
            nudge = random.normal(0, 7, 2) * (past < 0.15)
            draw_earlier(toy.sprite, toy.sprite.placing(at + nudge, scale, degrees))
        elif past > 0.9:  # Another toy was there, or its own ball.
            was = stock.toys.toy(random, is_open=random.random() < 0.5).sprite
            draw_earlier(was, was.placing(at + random.normal(0, 9, 2), scale))
        smear = random.normal(0, random.choice([11, 11, 30]), 2).clip(-60, 60) * rolling
        canvas.draw(toy, toy.sprite, mapping, smear)
    if random.random() < 0.12:
        _cast_shadow(scene, scale * np.array([1, squash]), random)
    if (hand := random.random()) < 0.19:
        arm = stock.arms[random.integers(len(stock.arms))]
        mapping = arm.placing(random.uniform(0, SIDE, 2), scale, random.uniform(0, 360))
        if hand < 0.16:
            canvas.draw(None, arm, mapping, random.normal(0, 5, 2))
        else:
            draw_earlier(arm, mapping)
    return Example(
        *photographed(scene, earlier if has_earlier else None, random, dimmest=0.45, warmth=0.11),
        canvas.labels(),
    )


def portrait(stock: Stock, random: Random) -> Example:
    """A photo of any size with grey round it. Here, unlike in play, a toy's size says nothing."""
    canvas = _Canvas(grounds.room(stock, random), random)
    at, span = SIDE * random.normal(0.5, 0.05, 2), SIDE * random.uniform(0.25, 0.68)
    frame = span * np.exp(random.uniform(0.12, 1)) * random.uniform(1, 1.35, 2)
    canvas.shadow = (*canvas.shadow[:2], canvas.shadow[2] * (random.random() < 0.6))  # A flash casts none.
    if random.random() < 0.2:
        canvas.scene = _shrunk_into(canvas.scene, at, min(frame.max(), SIDE))
    else:
        is_open = random.random() < 0.68
        if random.random() < 0.3:
            _plinth(canvas.scene, at + np.array([0, 0.42 * span]), 0.3 * span, random)
        # Balls are photographed in heaps, so the one meant may have others round it.
        around = (
            np.exp(1j * random.uniform(0, 7, 0 if is_open else random.choice([0, 0, 0, 1, 2, 3])))
            * 0.97
            * span
        )
        for offset in [*around, 0j]:
            toy = stock.toys.toy(random, is_open=is_open, span_px=span)
            degrees = random.normal(0, 12) if is_open else random.uniform(0, 360)
            mapping = toy.sprite.placing(at + np.array([offset.real, offset.imag]), 1, degrees)
            canvas.draw(toy, toy.sprite, mapping, np.zeros(2))
    corners = np.array([at - frame / 2, at + frame / 2]).astype(int).tolist()
    window = cv2.rectangle(np.zeros((SIDE, SIDE), np.uint8), corners[0], corners[1], 1, -1)
    picture, _ = photographed(canvas.scene, None, random, dimmest=0.7)
    picture[cv2.resize(window, picture.shape[:2]) == 0] = BEYOND_PHOTO
    return Example(picture, None, canvas.labels(window))


def _spots(random: Random, scale: float, squash: float) -> list[Points]:
    """Where toys stand, far ones first: they crowd each other but do not intersect."""
    spots: list[Points] = []
    for _ in range(random.choice([0, 1, 2, 3, 4, 5], p=[0.06, 0.14, 0.22, 0.24, 0.2, 0.14])):
        at = random.uniform(0.06, 0.94, 2) * SIDE
        if all(np.hypot(*((at - other) / [1, squash])) > 27 * scale for other in spots):
            spots.append(at)
    return sorted(spots, key=lambda at: at[1])


def _cast_shadow(scene: Picture, scales: Points, random: Random) -> None:
    """Of a ball that is held above the table, out of the crop."""
    shade, box = (
        np.full_like(scene, 255),
        (random.uniform(0, SIDE, 2).tolist(), (scales * random.uniform(26, 40)).tolist(), 0),
    )
    cv2.ellipse(shade, box, [random.uniform(90, 190)] * 3, -1)
    cv2.multiply(scene, cv2.blur(shade, (int(random.integers(3, 16)),) * 2), scene, 1 / 255)


def _shrunk_into(scene: Picture, at: Points, side: float) -> Picture:
    mapping = Sprite(scene, (SIDE / 2, SIDE / 2), 1).placing(at, side / SIDE)
    return cv2.warpAffine(scene, mapping[:2], (SIDE, SIDE), borderMode=cv2.BORDER_REFLECT)


def _plinth(scene: Picture, at: Points, radius: float, random: Random) -> None:
    """Whatever a toy is stood on for its photo, under open and closed toys alike."""
    turns = np.linspace(0, 2 * np.pi, random.integers(4, 9), endpoint=False) + random.uniform(0, 7)
    rim = at + radius * np.c_[np.cos(turns), 0.6 * np.sin(turns)]
    cv2.fillConvexPoly(scene, rim.astype(np.int32), any_colour(random, 70, 210), cv2.LINE_AA)
