"""Telling a change of light from a change on the table."""

import cv2
import numpy as np

from models.pictures import Picture

_CELL_MM = 22
_WINDOW_CELLS = 9  # Wider than an arm or a pair of cards, so that those never pass for shade.
_UNIT = 100
_NOTICEABLE = 0.02


class Light:
    """How the light differs from an old picture to a new one of the same table."""

    def __init__(self, old: Picture, new: Picture, px_per_mm: float, ignoring: Picture | None = None) -> None:
        self._old = old
        cell = max(_CELL_MM * px_per_mm, 2)
        grid = (max(round(old.shape[1] / cell), 3), max(round(old.shape[0] / cell), 3))
        before, after = (
            cv2.blur(cv2.resize(p, (3 * grid[0], 3 * grid[1])), (3, 3))[1::3, 1::3] for p in (old, new)
        )
        ratio = (after + np.float32(2)) / (before + np.float32(2))
        usable = np.ones(grid[::-1], bool) if ignoring is None else cv2.resize(ignoring, grid) == 0
        cells = np.sort(ratio[usable] if usable.any() else np.ones((1, 3), np.float32), axis=0)
        typical = cells[len(cells) // 2]
        # Darkness, or a hand over the lens, must not be explained away as a change of light.
        self._overall = np.clip(typical / typical.mean(), 0.7, 1.3) * np.clip(typical.mean(), 0.4, 2.5)
        shade = np.where(usable, np.clip(ratio @ (1 / (3 * self._overall)), 0.55, 1.45), 1)
        self._shade = cv2.medianBlur(np.rint(shade * _UNIT).astype(np.uint8), _WINDOW_CELLS)

    def evenly(self) -> Picture:
        """The old picture at the new exposure and colour. This much is safe to keep."""
        if abs(self._overall - 1).max() < _NOTICEABLE:
            return self._old
        return cv2.transform(self._old, np.diag(self._overall))

    def with_shadows(self) -> Picture:
        """The old picture under the new one's broad shadows too, which are only an estimate."""
        if abs(self._shade / _UNIT - 1).max() <= _NOTICEABLE:
            return self.evenly()
        shade = cv2.cvtColor(cv2.resize(self._shade, self._old.shape[1::-1]), cv2.COLOR_GRAY2BGR)
        return cv2.multiply(self.evenly(), shade, scale=1 / _UNIT)
