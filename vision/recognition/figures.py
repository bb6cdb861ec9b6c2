"""Which of a few known toys one on the table is, whichever way it faces."""

import math
from collections.abc import Sequence

import cv2
import numpy as np

from models.classes import ATTRIBUTES, CROP_MM, CROP_PX
from models.pictures import Picture, Points, fitted
from vision.recognition.scanning.colours import colour_odds
from vision.recognition.verdict import Key

_REACH_PX = round(44 * CROP_PX / CROP_MM)
_LEAST_PX = 300
_CHANGED = 22
_BODY_PX = round(17 * CROP_PX / CROP_MM)
_EVEN_ODDS, _STEEPNESS = 0.06, 3.0  # Of how far apart two looks are.


def shape_of(picture: Picture, behind: Picture) -> Picture | None:
    """The mask of the toy in the middle of a crop, without its shadow."""
    now, before = (cv2.GaussianBlur(each, (0, 0), 0.7).astype(np.float32) + 8 for each in (picture, behind))
    before *= np.median((now / before).reshape(-1, 3), axis=0)
    dimming = np.clip((now * before).sum(2) / (before**2).sum(2), 0.55, 1)
    changed = (np.linalg.norm(now - dimming[..., None] * before, axis=2) > _CHANGED).astype(np.uint8)
    middle = (CROP_PX // 2,) * 2
    changed &= cv2.circle(np.zeros_like(changed), middle, _REACH_PX, 1, -1)
    small = np.ones((3, 3), np.uint8)
    changed = cv2.morphologyEx(cv2.morphologyEx(changed, cv2.MORPH_CLOSE, small), cv2.MORPH_OPEN, small)
    _, parts = cv2.connectedComponents(changed)
    central = parts[cv2.circle(np.zeros_like(changed), middle, _REACH_PX // 3, 1, -1) * changed > 0]
    mask = parts == np.bincount(central).argmax() if len(central) else changed * 0
    return mask.astype(np.uint8) * 255 if mask.sum() >= _LEAST_PX else None


def cut_out(picture: Picture, behind: Picture) -> Picture | None:
    """The toy in BGRA, from the crop round a call and the same square before it came."""
    picture, behind = fitted(picture, CROP_PX), fitted(behind, CROP_PX)
    if (mask := shape_of(picture, behind)) is None:
        return None
    near = slice(CROP_PX // 2 - _REACH_PX, CROP_PX // 2 + _REACH_PX)
    return np.dstack([picture, mask])[near, near]


def same_toy_odds(cutout: Picture, looks: Sequence[Picture]) -> float:
    """The log odds that it is the toy of those looks, against another of its colour."""
    seen = _marks(cutout)
    apart = min(float(np.abs(seen - _marks(each)).mean()) for each in looks)
    return _STEEPNESS * math.log(_EVEN_ODDS / (apart + 0.005))


def likeliest_colour(close_up: Picture, among: Sequence[Key | None]) -> Key | None:
    """Which of a few attributes a toy that fills the picture plainly is, if any."""
    small = cv2.resize(close_up, (24, 24), interpolation=cv2.INTER_AREA).astype(np.float32) / 255
    shares = dict(zip(ATTRIBUTES, colour_odds(small).mean((0, 1)).tolist(), strict=True))
    ranked = sorted({each for each in among if each}, key=lambda each: -shares[str(each)])
    return ranked[0] if ranked[1:] and shares[str(ranked[0])] > 2 * shares[str(ranked[1])] else None


def _marks(cutout: Picture) -> Points:
    """Of its body alone, since a card that it has dragged looks like part of it."""
    toy = cv2.erode(cutout[..., 3], np.ones((3, 3))) > 0
    body = toy & (cv2.circle(np.zeros(toy.shape, np.uint8), (len(toy) // 2,) * 2, _BODY_PX, 1, -1) > 0)
    colours = np.log(cutout[body if body.any() else cutout[..., 3] > 0][:, :3] + 12.0)
    level = colours.mean(1, keepdims=True)  # Light changes it, but it alone tells black from grey.
    return np.asarray(np.percentile(np.c_[colours - level, 0.3 * level], [2, 10, 30, 50, 70, 90, 98], axis=0))
