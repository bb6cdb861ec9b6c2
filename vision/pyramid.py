"""A picture and its halvings, each made when it is first wanted. Sampling alone would break fine print up."""

import math

import cv2

from calibration.arrays import size_of
from calibration.rig import Size
from calibration.white import balanced
from models.pictures import Picture


def halved(picture: Picture) -> Picture:
    height, width = picture.shape[:2]
    even = picture[: height - height % 2, : width - width % 2]
    return cv2.resize(even, (max(width // 2, 1), max(height // 2, 1)), interpolation=cv2.INTER_AREA)


class Pyramid:
    def __init__(self, picture: Picture) -> None:
        self.size: Size = size_of(picture)
        self._levels = {0: picture}

    def shrunk(self, times: float) -> Picture:
        """The level nearest to so many times smaller."""
        return self.level(max(int(math.log2(times) + 0.4), 0))

    def level(self, halvings: int) -> Picture:
        if halvings not in self._levels:
            self._levels[halvings] = self._make(halvings)
        return self._levels[halvings]

    def _make(self, halvings: int) -> Picture:
        return halved(self.level(halvings - 1))


class Balanced(Pyramid):
    """Another pyramid, in the table's own white."""

    def __init__(self, pyramid: Pyramid, gains: tuple[float, ...]) -> None:
        self.size, self._levels, self._pyramid, self._gains = pyramid.size, {}, pyramid, gains

    def _make(self, halvings: int) -> Picture:
        return balanced(self._pyramid.level(halvings), self._gains)
