"""Telling cards from the table by colour alone, where the bare table has never been seen."""

import cv2
import numpy as np

from models.pictures import Picture
from vision.masks import grown, shrunk, where

_BINS = 16
_ROUNDS = 2


def unlike_surroundings(plan: Picture, suspect: Picture, bare: Picture) -> Picture:
    """A mask of the parts of `suspect` whose colours are rare in `bare`."""
    light, red, blue = cv2.split(cv2.cvtColor(cv2.blur(plan, (2, 2)), cv2.COLOR_BGR2YCrCb).astype(np.int16))
    # Tints are taken against brightness, so that a shaded table keeps its colour.
    tints = (np.clip((c - 128) * 22 // (light + 40) + _BINS // 2, 0, _BINS - 1) for c in (red, blue))
    colours = (np.sqrt(light).astype(np.int16) * _BINS + next(tints)) * _BINS + next(tints)

    def usual(within: Picture) -> Picture:
        counts = np.bincount(colours[within > 0], minlength=_BINS**3).astype(np.float32)
        spread = cv2.GaussianBlur(counts.reshape(_BINS, -1), (1, 3), 0.7).ravel()
        return np.asarray(spread / max(spread.sum(), 1) + 1e-5)

    table, found = usual(bare), suspect
    for _ in range(_ROUNDS):
        thing = usual(found)
        odds = cv2.blur((thing / (thing + table))[colours], (5, 5))
        found = grown(shrunk(shrunk(grown(where(odds > 0.72) & suspect, 4), 4), 4), 4)
    return found
