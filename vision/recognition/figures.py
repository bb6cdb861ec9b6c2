"""Which of a few known toys one on the table is, whichever way it faces."""

from collections.abc import Mapping, Sequence

import cv2
import numpy as np

from models.classes import ATTRIBUTES, CROP_MM, CROP_PX
from models.pictures import Picture, Points, fitted
from vision.recognition.scanning.colours import colour_odds
from vision.recognition.verdict import Key, Verdict

_REACH_PX = round(44 * CROP_PX / CROP_MM)
_LEAST_PX = 300
_CHANGED = 22
_SAME_TOY = 0.05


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


def tell_apart(cutout: Picture, known: Mapping[Key, Sequence[Picture]]) -> Verdict[Key]:
    """Never sure while one of the toys that it might be has not been seen."""
    seen = _marks(cutout)
    apart = {key: min(_apart(seen, _marks(e)) for e in looks) for key, looks in known.items() if looks}
    likely = tuple(sorted(apart, key=apart.__getitem__))
    if len(likely) < max(len(known), 2):
        return Verdict(tuple(key for key in likely if apart[key] < 0.5))
    best, rival = (apart[key] for key in likely[:2])
    return Verdict(likely[:1], sure=True) if best < 0.5 * rival else Verdict(likely)


def is_same(cutout: Picture, looks: Sequence[Picture]) -> bool:
    """Whether it is as close to one of those looks as two views of one toy mostly are."""
    seen = _marks(cutout)
    return any(_apart(seen, _marks(each)) < _SAME_TOY for each in looks)


def likeliest_colour(close_up: Picture, among: Sequence[Key | None]) -> Key | None:
    """Which of a few attributes a toy that fills the picture plainly is, if any."""
    small = cv2.resize(close_up, (24, 24), interpolation=cv2.INTER_AREA).astype(np.float32) / 255
    shares = dict(zip(ATTRIBUTES, colour_odds(small).mean((0, 1)).tolist(), strict=True))
    ranked = sorted({each for each in among if each}, key=lambda each: -shares[str(each)])
    return ranked[0] if ranked[1:] and shares[str(ranked[0])] > 2 * shares[str(ranked[1])] else None


def _marks(cutout: Picture) -> Points:
    colours = np.log(cutout[cv2.erode(cutout[..., 3], np.ones((3, 3))) > 0][:, :3] + 12.0)
    return np.asarray(np.percentile(colours - colours.mean(1, keepdims=True), [5, 25, 50, 75, 95], axis=0))


def _apart(one: Points, other: Points) -> float:
    return float(np.abs(one - other).mean())
