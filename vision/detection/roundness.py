"""Whether an outline is a ball's. A toy that has opened has none, however round its body is."""

from functools import cache

import cv2
import numpy as np

from models.classes import CROP_MM, CROP_PX
from models.pictures import Picture, Points

_RADII_MM = np.arange(12, 18.1, 1)  # Of every size of ball, with some to spare for a poor calibration.
_REACH_PX, _ASTRAY_PX = 18, 10
_FAINTEST = 1.5  # An edge counts by its direction alone, unless it is as weak as noise.


def roundness(crop: Picture) -> float:
    """Up to 1: how well the edges run along the best circle near the middle of the detector's crop."""
    rim = len(crop) // 2 - _REACH_PX - _ASTRAY_PX
    levels = cv2.GaussianBlur(np.sqrt(crop[rim:-rim, rim:-rim], dtype=np.float32), (0, 0), 0.7)
    across, down = cv2.Sobel(levels, -1, 1, 0), cv2.Sobel(levels, -1, 0, 1)
    edges = _unsigned(across, down).sum(2) / ((across**2 + down**2).sum(2) + _FAINTEST)[..., None]
    return max(float(cv2.matchTemplate(edges, ring, cv2.TM_CCORR).max()) for ring in _rings())


def _unsigned(across: Points, down: Points) -> Points:
    """At twice their angles, so that dark on light and light on dark are the same."""
    return np.stack([across**2 - down**2, 2 * across * down], -1).astype(np.float32)


@cache
def _rings() -> list[Points]:
    down, across = np.mgrid[-_REACH_PX : _REACH_PX + 1, -_REACH_PX : _REACH_PX + 1]
    out = np.hypot(across, down) + 1e-6
    rings = (np.exp(-(((out - radius) / 0.8) ** 2)) for radius in _RADII_MM * CROP_PX / CROP_MM)
    return [
        _unsigned(across / out, down / out) * (ring / ring.sum()).astype(np.float32)[..., None]
        for ring in rings
    ]
