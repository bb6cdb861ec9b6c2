"""Distinct spots in a picture of the table, which can be checked on every frame for next to nothing."""

import cv2
import numpy as np

from calibration.arrays import Array, grey, size_of

_SMALL_PX = 640
_MOST = 160
_FAINTEST = 7.0  # The spread of a patch's grey levels; a fainter one is mostly noise.
_PATCH = np.dstack(np.meshgrid(np.arange(-3, 4), np.arange(-3, 4))).reshape(-1, 2)
_ALIKE = 0.7


def small_grey(picture: Array) -> Array:
    zoom = min(_SMALL_PX / max(picture.shape), 1)
    return cv2.resize(grey(picture), None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA)


def patches(picture: Array, spots: Array, step: float = 1) -> Array:
    """The grey or green levels round each spot, less their mean."""
    places = np.clip(np.rint(spots[:, None] + step * _PATCH), 0, np.subtract(size_of(picture), 1)).astype(int)
    plane = picture if picture.ndim == 2 else picture[..., 1]
    levels = plane[places[..., 1], places[..., 0]].astype(np.float32)
    return np.asarray(levels - levels.mean(1, keepdims=True))


def alike(one: Array, other: Array) -> Array:
    """Which patches show the same pattern, in whatever light."""
    return np.asarray((one * other).sum(1) > _ALIKE * np.sqrt((one**2).sum(1) * (other**2).sum(1)) + 1)


def distinct_spots(small: Array, most: int = _MOST, within: Array | None = None) -> Array:
    apart = max(small.shape) / (60 if within is None else 120)
    found = cv2.goodFeaturesToTrack(small, most, 0.01, apart, mask=within, blockSize=5)
    spots = np.zeros((0, 2), np.float32) if found is None else found.reshape(-1, 2)
    return spots[patches(small, spots).std(1) > _FAINTEST] if len(spots) else spots


class Landmarks:
    def __init__(self, picture: Array) -> None:
        self.small = small_grey(picture)
        self._zoom = picture.shape[1] / self.small.shape[1]
        self.spots = distinct_spots(self.small)  # In the small picture.
        self._pixels = (self.spots + 0.5) * self._zoom - 0.5
        self._patches = patches(picture, self._pixels, self._zoom)

    def in_place(self, picture: Array) -> float:
        """The share of them that are where they were. All, where there are too few to judge by."""
        if len(self.spots) < 8:
            return 1
        return float(alike(self._patches, patches(picture, self._pixels, self._zoom)).mean())
