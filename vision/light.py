"""Telling a change of light from a change on the table."""

import cv2
import numpy as np

from models.pictures import Picture

_CELL_MM = 22
_WINDOW_CELLS = 9  # Wider than an arm or a pair of cards, so that those never pass for shade.
_UNIT = 100


def relit(old: Picture, new: Picture, px_per_mm: float) -> Picture:
    """The old picture as it would look in the new one's light, broad shadows included."""
    size = old.shape[1::-1]
    cell = max(_CELL_MM * px_per_mm, 2)
    grid = (max(round(size[0] / cell), 3), max(round(size[1] / cell), 3))
    before, after = (cv2.resize(cv2.blur(p, (3, 3)), grid).astype(np.float32) + 2 for p in (old, new))
    ratio = after / before
    cells = np.sort(ratio.reshape(-1, 3), axis=0)
    overall = cells[len(cells) // 2]
    shade = np.clip((ratio / overall).mean(2), 0.55, 1.45)
    shade = cv2.medianBlur(np.rint(shade * _UNIT).astype(np.uint8), _WINDOW_CELLS)
    if abs(overall - 1).max() < 0.005 and abs(shade.astype(int) - _UNIT).max() <= 1:
        return old
    gain = cv2.resize(shade[..., None] * (overall / _UNIT), size)
    return cv2.multiply(old, gain, dtype=cv2.CV_8U)
