"""What differs from the first picture: a cue to where a card was put down, at whatever scale."""

import cv2
import numpy as np

from calibration.arrays import scaling, size_of
from models.pictures import Picture, Points
from vision.masks import difference, share, where
from vision.pyramid import Pyramid
from vision.stabilise.steady_frame import FirstPicture

_THUMBNAIL = (192, 108)
_FAINTEST = 20
_STIRRED_PX, _SMALLEST_PX = 12, 40
_FILLED = 0.75  # The share of its box that a slanted card fills.
_CROWDED = 0.35  # The share of a card's surroundings that a neighbour and a shadow may change.


class Change:
    """Corners are in the frame's pixels."""

    def __init__(self, first: Pyramid) -> None:
        self._size = first.size
        self._last = self._thumbnail(first, np.eye(3))
        self._changed: Picture = np.zeros(_THUMBNAIL[::-1], np.uint8)

    def see(self, pyramid: Pyramid, first: FirstPicture, known: list[Points]) -> bool:
        """Whether anything has stirred since this last said so. The `known` cards are no change."""
        now, then = self._thumbnail(pyramid, np.eye(3)), self._thumbnail(first.pyramid, first.sway)
        then = cv2.convertScaleAbs(then, alpha=float(np.median((now + 1.0) / (then + 1.0))))
        self._changed = where(difference(now, then) > _FAINTEST)
        for corners in known:
            self._changed &= ~self._covered_by(corners, 1.1)
        if stirred := bool((difference(now, self._last) > _FAINTEST).sum() > _STIRRED_PX):
            self._last = now
        return stirred

    def patches(self) -> list[Points]:
        """The corners of the changed patches that are about as square as a card."""
        opened, found = cv2.morphologyEx(self._changed, cv2.MORPH_OPEN, np.ones((3, 3))), []
        for patch in cv2.findContours(opened, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
            outline = ((patch[:, 0] + 0.5) * self._size / _THUMBNAIL).astype(np.float32)
            box = cv2.boxPoints(cv2.minAreaRect(outline))
            if cv2.contourArea(patch) > _SMALLEST_PX and cv2.contourArea(outline) > _FILLED * cv2.contourArea(
                box
            ):
                found.append(box)
        return found[:6]

    def outlines(self, corners: Points, least: float = 0.5) -> bool:
        """Whether so much of a shape has changed, and little round it."""
        inside, around = self._shares(corners)
        return inside > least and around < _CROWDED

    def is_amid(self, corners: Points) -> bool:
        """Whether a shape came as part of something larger."""
        inside, around = self._shares(corners)
        return inside > 0.5 and around > _CROWDED / 2

    def _shares(self, corners: Points) -> tuple[float, float]:
        shape, near, far = (self._covered_by(corners, scale) for scale in (1, 1.2, 1.6))
        return share(self._changed, shape), share(self._changed, far & ~near)

    def _covered_by(self, corners: Points, scale: float) -> Picture:
        shape = (corners.mean(0) + scale * (corners - corners.mean(0))) * _THUMBNAIL / self._size
        return cv2.fillConvexPoly(np.zeros_like(self._changed), np.rint(shape).astype(np.int32), 255)

    def _thumbnail(self, pyramid: Pyramid, sway: Points) -> Picture:
        small = pyramid.shrunk(max(self._size) / 300)
        shrink = scaling(np.divide(size_of(small), self._size))
        how, back = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP, shrink @ sway @ np.linalg.inv(shrink)
        small = cv2.warpPerspective(small, back, size_of(small), None, how, cv2.BORDER_REPLICATE)
        return cv2.resize(small, _THUMBNAIL, interpolation=cv2.INTER_AREA)
