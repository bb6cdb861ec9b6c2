"""Between the pixels that a lens gives and those that a perfect one would."""

import numpy as np
from numpy.typing import ArrayLike

from calibration.arrays import Array, rectangle
from calibration.rig import Lens, Size

_FARTHEST = 1e3  # In focal lengths.
_FLATTEST = 0.3


class Distortion:
    """With no lens known, both directions change nothing."""

    def __init__(self, lens: Lens | None, picture: Size) -> None:
        self._centre = np.array(lens.centre if lens else (0, 0))
        self._radii = _radii(lens, picture) if lens else None

    def bent(self, straight: ArrayLike) -> Array:
        return self._between(straight, 0, 1)

    def straightened(self, bent: ArrayLike) -> Array:
        return self._between(bent, 1, 0)

    def _between(self, pixels: ArrayLike, start: int, end: int) -> Array:
        if self._radii is None:
            return np.asarray(pixels, np.float64)
        offset = np.asarray(pixels) - self._centre
        radius = np.maximum(np.linalg.norm(offset, axis=-1, keepdims=True), 1e-9)
        stretch = np.interp(radius, self._radii[start], self._radii[end]) / radius
        return np.asarray(self._centre + offset * stretch)


def _radii(lens: Lens, picture: Size) -> Array:
    """Distances from the centre, straight and bent, as two rising rows.

    The polynomial folds back on itself outside the picture, so there a straight line takes over.
    """
    straight = np.linspace(0, 3, 1500)
    bent = straight * (1 + lens.radial[0] * straight**2 + lens.radial[1] * straight**4)
    slope = np.gradient(bent, straight)
    rim = np.linalg.norm(rectangle(picture) - lens.centre, axis=1).max() / lens.focal
    count = max(int(np.argmax(np.r_[(bent > rim) | (slope < _FLATTEST), True])), 2)
    beyond = bent[count - 1] + slope[count - 1] * (_FARTHEST - straight[count - 1])
    return np.multiply(lens.focal, [np.r_[straight[:count], _FARTHEST], np.r_[bent[:count], beyond]])
