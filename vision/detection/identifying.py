"""Naming the one toy in a close photo, with the detector that play uses."""

from dataclasses import replace

import cv2
import numpy as np

from models.classes import BEYOND_PHOTO, CROP_PX
from models.pictures import Picture, Points, fitted, square
from vision.detection.detector import Detection, Detector, overlap

_WORKING_PX = 512
_PHOTO_PX = (200, 128, 84, 56)  # The photo's longer side: its toy may be small in it, or fill it.
_TOY_PX = (38, 46, 54, 64)  # As in play, where the detector has had most practice.
_FAINTEST = 0.1
_BELIEVED = 0.5


def identify(photo: Picture, detector: Detector) -> Detection | None:
    """The toy nearest the middle, boxed in the photo's pixels, or None if it shows no toy."""
    small = fitted(photo, min(max(photo.shape), _WORKING_PX))
    size = np.array(small.shape[1::-1])
    found = [each for side in _PHOTO_PX for each in _toys(small, size / 2, side / size.max(), detector)]
    if not found:
        return None

    def promise(toy: Detection) -> float:
        agreeing = sum(other.strength for other in found if _same_box(toy.box, other.box))
        return agreeing + toy.strength - 3 * float(np.linalg.norm(toy.centre / size - 0.5))

    part = max(found, key=promise)
    # From close up, an open toy's round body passes for a ball. From farther off, its box takes in the limbs.
    wholes = (
        each for each in found if each.strength > 0.8 * part.strength and overlap(each.box, part.box) > 0.8
    )
    first = max(wholes, key=lambda each: np.ptp(each.box, axis=0).prod(), default=part)
    zooms = (span / np.ptp(first.box, axis=0).max() for span in _TOY_PX)
    looks = (
        [e for e in _toys(small, first.centre, zoom, detector) if overlap(e.box, first.box) > 0.7]
        for zoom in zooms
    )
    opinions = [each[0] for each in looks if each]
    strengths = np.array([each.strength for each in opinions])
    if (strength := float(strengths.sum()) / len(_TOY_PX)) < _BELIEVED:
        return None
    is_open = float(np.average([each.open for each in opinions], 0, strengths))
    colours = np.average([each.colours for each in opinions], 0, strengths)
    return Detection(first.box * photo.shape[1] / size[0], strength, is_open, colours)


def portrait(photo: Picture, toy: Detection) -> Picture:
    return square(photo, toy.centre, min(1.3 * np.ptp(toy.box, axis=0).max(), max(photo.shape)))


def _same_box(box: Points, other: Points) -> bool:
    return bool(np.abs(box - other).max() < 0.2 * np.ptp(box, axis=0).max())


def _toys(photo: Picture, centre: Points, zoom: float, detector: Detector) -> list[Detection]:
    scaled = fitted(photo, zoom * max(photo.shape))
    shift = np.rint(CROP_PX / 2 - centre * zoom)
    crop = cv2.warpAffine(
        scaled, np.c_[np.eye(2), shift], (CROP_PX, CROP_PX), borderValue=(BEYOND_PHOTO,) * 3
    )
    found = detector.detect(crop, faintest=_FAINTEST)
    return [replace(each, box=(each.box - shift) / zoom) for each in found]
