"""The toys that training draws on: photo cut-outs and rendered figures, in many shapes and finishes."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from models.classes import ATTRIBUTES
from models.pictures import Picture, fitted
from models.scene.sprites import Random, Sprite
from models.scene.toys import Figure
from models.training import finishes
from models.training.photos import Photo

_KEPT_PX = {False: 72, True: 128}
_VIVID = ("pyrus", "aquos", "ventus")  # Shells that stand out from their trim by hue alone.
_COLOUR_ODDS = (0.14, 0.14, 0.15, 0.2, 0.23, 0.14)  # More of the toys that hide best.


@dataclass(frozen=True, eq=False)
class Toy:
    sprite: Sprite  # Anchored at its middle.
    open: bool
    attribute: str | None  # None in a finish that does not show it.


class Toybox:
    def __init__(self, cutouts: Mapping[Photo, Picture], random: Random, count: int) -> None:
        self._photos: dict[tuple[str | None, bool], list[Picture]] = {}
        for photo, picture in cutouts.items():
            self._photos.setdefault((photo.attribute, photo.open), []).append(picture)
        self._rendered: dict[tuple[str, bool], list[Picture]] = {}
        for n in range(max(3 * count, 12)):
            figure = Figure(ATTRIBUTES[n % len(ATTRIBUTES)], random)
            elevation = np.radians(min(random.uniform(20, 100), 90))
            ball = figure.closed(elevation, random.normal(0, 2, 3))
            for is_open, sprite in ((False, ball), (True, figure.open(elevation, random.uniform(0, 7)))):
                self._rendered.setdefault((figure.attribute, is_open), []).append(sprite.picture)
        self._made = {
            is_open: [self._make(random, is_open) for _ in range(count * (24 if is_open else 10))]
            for is_open in (False, True)
        }

    def toy(
        self, random: Random, *, is_open: bool, rolling: bool = False, span_px: float | None = None
    ) -> Toy:
        """At the size of a real one; or, with `span_px`, so many pixels across at one a millimetre."""
        picture, attribute = self._made[is_open][random.integers(len(self._made[is_open]))]
        px_per_mm = 1.0 if span_px else 1.5
        span_px = span_px or px_per_mm * (random.uniform(38, 78) if is_open else random.uniform(27, 34))
        size = np.array(picture.shape[1::-1]) * random.uniform(1 - 0.14 * is_open, 1, 2)
        picture = cv2.resize(
            picture, np.ceil(size * span_px / size.max()).astype(int).tolist(), interpolation=cv2.INTER_AREA
        )
        if random.random() < 0.5:
            picture = cv2.flip(picture, 1)
        if rolling and random.random() < 0.6:
            picture = finishes.spun(picture, random.uniform(20, 120))
        gain = random.uniform(0.75, 1.35) * random.uniform(0.95, 1.05, 3)
        picture = cv2.transform(picture, np.diag([*gain, 1]))
        return Toy(
            Sprite(picture, (picture.shape[1] / 2, picture.shape[0] / 2), px_per_mm), is_open, attribute
        )

    def _make(self, random: Random, is_open: bool) -> tuple[Picture, str | None]:
        attribute, kind = str(random.choice(ATTRIBUTES, p=_COLOUR_ODDS)), random.random()
        if kind < 0.04 and (odd := self._photos.get((None, is_open))):
            return one_of(odd, random), None
        toy = self._opened(random, attribute) if is_open else self._mould(random, attribute, is_open)
        toy = fitted(toy, min(_KEPT_PX[is_open], max(toy.shape)))
        if kind < 0.16:
            return finishes.special(toy, attribute, random), None
        for _ in range(random.choice(3, p=[0.5, 0.3, 0.2])):
            toy = finishes.trimmed(toy, random, random.uniform(0.04, 0.25))
        return finishes.see_through(toy, random.uniform(0.6, 0.85)) if kind < 0.23 else toy, attribute

    def _opened(self, random: Random, attribute: str) -> Picture:
        def moulds(fewest: int, most: int) -> list[Picture]:
            return [self._mould(random, attribute, True) for _ in range(random.integers(fewest, most + 1))]

        shape = random.random()
        if shape < 0.2:
            return finishes.ajar(self._mould(random, attribute, False), moulds(2, 4), random)
        toy = self._mould(random, attribute, True)
        if shape < 0.3:
            return finishes.crossbred(toy, moulds(1, 1)[0], random)
        return finishes.sprawling(toy, moulds(2, 5), random) if shape < 0.46 else toy

    def _mould(self, random: Random, attribute: str, is_open: bool) -> Picture:
        mould = str(random.choice(_VIVID)) if random.random() < 0.35 else attribute
        folded = not is_open and random.random() < 0.5
        photos = self._photos.get((mould, is_open or folded))
        if not photos or random.random() < (0.25 if is_open else 0.35):
            return one_of(self._rendered[attribute, is_open], random)
        picture = one_of(photos, random)
        if mould != attribute or (mould in _VIVID and random.random() < 0.3):
            picture = finishes.repainted(picture, finishes.shell_colour(attribute, random))
        elif attribute == "darkus":
            # A black shell has no hue to lose, and its trim comes in every colour.
            picture = np.ascontiguousarray(picture[..., [*random.permutation(3), 3]])
        elif attribute == "haos" and random.random() < 0.5:  # Some are grey, and some white.
            picture = finishes.dyed(picture, finishes.shell_colour(attribute, random), 0.8)
        return finishes.folded(picture, random) if folded else picture


def one_of(pictures: Sequence[Picture], random: Random) -> Picture:
    return pictures[int(random.integers(len(pictures)))]
