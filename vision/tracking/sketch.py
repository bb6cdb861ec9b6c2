"""Whether two pictures show the same side of the same card, though toys may hide most of either."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product

import cv2
import numpy as np

from calibration.arrays import size_of
from calibration.outline import Outline
from models.pictures import Picture, Points
from vision.stabilise.steady_frame import SteadyFrame

ALL_BUT_THE_FRAME = 0.7  # The share of patches that two faces of one set never have in common.
SIZE, _SLACK, _SOUGHT_PX = (42, 66), 3, 18
_PATCH = (12, 15)
_FAINTEST = 5  # The spread of a patch's levels: a blank one matches anything.
_INNER = (slice(7, -7),) * 2  # Clear of the edges, and of a sleeve's.
_PLAIN_LEVELS = (3.5, 7)  # Of detail: a card with less is plain, and one with more is printed.
_MOSTLY_PLAIN_LEVELS = (1.5, 3.5)


@dataclass(frozen=True, eq=False)
class Sketch:
    """A card's picture, without detail that a camera would lose."""

    picture: Picture
    shown: Picture  # False where toys stand in front of it.

    @classmethod
    def of(cls, frame: SteadyFrame, outline: Outline, shown: Picture) -> "Sketch":
        size = size_of(shown)
        double = frame.flat(outline.onto_table((2 * size[0], 2 * size[1])), (2 * size[0], 2 * size[1]))
        return cls(cv2.resize(double, size, interpolation=cv2.INTER_AREA), shown)

    @cached_property
    def detail(self) -> Picture:
        """Without its shading."""
        levels = self.picture.astype(np.float32)
        return np.asarray(cv2.GaussianBlur(levels, (3, 3), 0) - cv2.blur(levels, (9, 9)))

    @cached_property
    def plainness(self) -> float:
        """1 for a card of one colour, which has no pattern to be known by."""
        detail = np.abs(self.detail[_INNER][self.shown[_INNER]])
        return float(np.interp(np.quantile(detail, 0.75), _PLAIN_LEVELS, (1, 0))) if len(detail) > 100 else 0

    @cached_property
    def mostly_plain(self) -> float:
        """The same, of one on which a toy's wings and shadow may fall."""
        detail = np.abs(self.detail[_INNER][self.shown[_INNER]])
        return float(np.interp(np.median(detail), _MOSTLY_PLAIN_LEVELS, (1, 0))) if len(detail) > 100 else 0

    @cached_property
    def colour(self) -> Points:
        return np.asarray(np.median(self.picture[_INNER][self.shown[_INNER]], axis=0))

    @cached_property
    def patches(self) -> tuple[list[tuple[int, int, Picture]], ...]:
        """Those that show a pattern, with their places: one way up, and the other."""
        detail, ways = self.detail * self.shown[..., None], []
        corners = list(
            product(*(range(0, side - step, step) for side, step in zip(SIZE, _PATCH, strict=True)))
        )
        for way in (detail, cv2.rotate(detail, cv2.ROTATE_180)):
            cut = ((x, y, way[y + _SLACK :, x + _SLACK :][: _PATCH[1], : _PATCH[0]]) for x, y in corners)
            ways.append(
                [(x, y, patch) for x, y, patch in cut if cv2.norm(patch) > _FAINTEST * patch.size**0.5 / 2]
            )
        return tuple(ways)


@dataclass(frozen=True, eq=False)
class Agreement:
    share: float  # Of the patches.
    offset: Points  # Of the second picture in the first, as shares of its width and length.
    upside_down: bool = False

    def placing(self, outline: Outline) -> Outline:
        """Where the second picture lies, and which way up, if the first was cut out there."""
        shifted = outline.shifted(self.offset * outline.size)
        return replace(shifted, degrees=shifted.degrees % 360 - 180) if self.upside_down else shifted


def sought(frame: SteadyFrame, near: Outline, known: Sketch, turns: Iterable[int] = (0, 90)) -> Outline:
    """The place near an outline, and turned by one of so many degrees, that is most like a sketch."""
    size, fits = (SIZE[0] + 2 * _SOUGHT_PX, SIZE[1] + 2 * _SOUGHT_PX), []
    width, length = np.multiply(near.size, size) / SIZE
    for lying in (replace(near, degrees=near.degrees + turn) for turn in turns):
        around = Sketch.of(frame, replace(lying, size=(width, length)), np.ones(size[::-1], bool)).detail
        for way in (known.detail, cv2.rotate(known.detail, cv2.ROTATE_180)):
            _, fit, _, corner = cv2.minMaxLoc(cv2.matchTemplate(around, way, cv2.TM_CCORR_NORMED))
            fits.append((fit, lying.shifted((np.array(corner) - _SOUGHT_PX) / SIZE * lying.size)))
    return max(fits, key=lambda fit: fit[0])[1]


def agreement(seen: Sketch, known: Sketch) -> Agreement:
    """Either way up. Each patch speaks for itself, so a hidden one only abstains."""
    if known.plainness == 1:
        plain = max(seen.plainness, seen.mostly_plain)
        return Agreement(plain and plain * is_one_colour(seen.colour, known.colour), np.zeros(2))
    best = Agreement(0, np.zeros(2))
    for way, patches in enumerate(filter(None, known.patches)):
        fits = [
            cv2.matchTemplate(
                seen.detail[y:, x:][: _PATCH[1] + 2 * _SLACK, : _PATCH[0] + 2 * _SLACK],
                patch,
                cv2.TM_CCORR_NORMED,
            )
            for x, y, patch in patches
        ]
        votes = np.clip((np.array(fits) - 0.45) / 0.3, 0, 1).sum(0) / max(len(fits), 6)
        if votes.max() > best.share:
            y, x = np.average(np.indices(votes.shape).reshape(2, -1), 1, votes.ravel() ** 6)
            best = Agreement(float(votes.max()), (np.array([x, y]) - _SLACK) / SIZE, bool(way))
        if best.share > ALL_BUT_THE_FRAME:
            break
    if known.plainness and seen.plainness and is_one_colour(seen.colour, known.colour):
        return replace(best, share=max(best.share, min(known.plainness, seen.plainness)))
    return best


def is_one_colour(one: Points, other: Points) -> bool:
    """Under a shadow or a lamp's glare, which change its brightness far more than its hue."""
    step, level = one - other, max(one.mean(), other.mean())
    hues = (np.ptp(step), np.ptp(one * other.mean() - other * one.mean()) / (level + 1))
    return bool(abs(step.mean()) < 30 + 0.35 * level and min(hues) < 14 + 0.06 * level)
