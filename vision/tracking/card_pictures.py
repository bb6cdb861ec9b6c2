"""Whether two pictures show the same side of the same card, though toys may hide most of either."""

from dataclasses import dataclass, replace
from itertools import product

import cv2
import numpy as np

from calibration.outline import Outline
from models.pictures import Picture, Points
from vision.stabilise.steady_frame import SteadyFrame

ALL_BUT_THE_FRAME = 0.7  # The share of patches that two faces of one set never have in common.
_SIZE, _SLACK, _SOUGHT_PX = (42, 66), 3, 18
_PATCH = (12, 15)
_FAINTEST = 5  # The spread of a patch's levels: a blank one matches anything.


@dataclass(frozen=True, eq=False)
class Agreement:
    share: float  # Of the patches.
    offset: Points  # Of the second picture in the first, as shares of its width and length.


def sketch(frame: SteadyFrame, outline: Outline, rim_px: int = 0) -> Picture:
    """A card's picture without shading, and without detail that a camera would lose."""
    size = _SIZE[0] + 2 * rim_px, _SIZE[1] + 2 * rim_px
    width, length = np.multiply(outline.size, size) / _SIZE
    double = 2 * size[0], 2 * size[1]
    picture = frame.flat(replace(outline, size=(width, length)).onto_table(double), double)
    small = cv2.resize(picture, size, interpolation=cv2.INTER_AREA).astype(np.float32)
    return np.asarray(cv2.GaussianBlur(small, (3, 3), 0) - cv2.blur(small, (9, 9)))


def sought(frame: SteadyFrame, near: Outline, known: Picture) -> Outline:
    """The place near an outline, along it or across it, that is most like a sketch."""
    fits = []
    for lying in (near, replace(near, degrees=near.degrees + 90)):
        around = sketch(frame, lying, _SOUGHT_PX)
        for way in (known, cv2.rotate(known, cv2.ROTATE_180)):
            _, fit, _, corner = cv2.minMaxLoc(cv2.matchTemplate(around, way, cv2.TM_CCORR_NORMED))
            fits.append((fit, lying.shifted((np.array(corner) - _SOUGHT_PX) / _SIZE * lying.size)))
    return max(fits, key=lambda fit: fit[0])[1]


def agreement(seen: Picture, known: Picture) -> Agreement:
    """Of two sketches, either way up. Each patch speaks for itself, so a hidden one only abstains."""
    best = Agreement(0, np.zeros(2))
    for way in (known, cv2.rotate(known, cv2.ROTATE_180)):
        fits = []
        for x, y in product(
            range(0, _SIZE[0] - _PATCH[0], _PATCH[0]), range(0, _SIZE[1] - _PATCH[1], _PATCH[1])
        ):
            patch = way[y + _SLACK : y + _SLACK + _PATCH[1], x + _SLACK : x + _SLACK + _PATCH[0]]
            if cv2.norm(patch) > _FAINTEST * patch.size**0.5 / 2:
                around = seen[y : y + _PATCH[1] + 2 * _SLACK, x : x + _PATCH[0] + 2 * _SLACK]
                fits.append(cv2.matchTemplate(around, patch, cv2.TM_CCORR_NORMED))
        votes = (
            np.clip((np.array(fits) - 0.45) / 0.3, 0, 1).sum(0) / max(len(fits), 6)
            if fits
            else np.zeros((1, 1))
        )
        if votes.max() > best.share:
            y, x = np.average(np.indices(votes.shape).reshape(2, -1), 1, votes.ravel() ** 6)
            best = Agreement(float(votes.max()), (np.array([x, y]) - _SLACK) / _SIZE)
        if best.share > ALL_BUT_THE_FRAME:
            break
    return best
