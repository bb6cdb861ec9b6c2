"""Noticing cards as they are laid, before the scale of the picture is known."""

from dataclasses import dataclass

import cv2
import numpy as np

from calibration.arrays import size_of
from calibration.fields import field_in_view
from calibration.rig import Rig, Size
from calibration.view import View
from models.pictures import Picture, Points
from vision.change import Change, ChangeFinder
from vision.light import Light
from vision.masks import grown
from vision.self_calibration.quads import card_corners
from vision.sources import Frame

_USUAL_SPAN_MM = 900  # Across the picture.
_EVERY_S = 0.09
_REST_S = 0.15
_CARD_WIDTHS = (0.025, 0.4)  # The least and the most of the picture that a card's longer side takes.


@dataclass(frozen=True, eq=False)
class Spotted:
    corners: Points
    before: Frame  # The table without it.
    arm: Points | None  # The middle of where arms were while it came.


def from_straight_above(picture: Size) -> Rig:
    """A guess that serves for telling arms from things."""
    scale = max(picture) / _USUAL_SPAN_MM
    middle = np.divide(picture, 2 * scale)
    return field_in_view(Rig(picture), np.diag([scale, scale, 1]), middle, np.array([1, 0]))


class CardSpotter:
    def __init__(self, frame: Frame) -> None:
        self.begin(frame)

    def begin(self, frame: Frame) -> None:
        self._changes = ChangeFinder(View.of(from_straight_above(size_of(frame.picture))), frame)
        self._before = frame
        self._seen = self._stirred = frame.t
        self._arms: list[Points] = []

    def see(self, frame: Frame) -> list[Spotted]:
        if frame.t - self._seen < _EVERY_S or frame.picture.shape != self._before.picture.shape:
            return []
        self._seen = frame.t
        change = self._changes.see(frame)
        if change.upheaval:
            self.begin(frame)
            return []
        if change.hidden.any():
            arm = np.argwhere(change.hidden).mean(0)[::-1]
            self._arms = [*self._arms[-20:], arm * frame.picture.shape[1] / change.hidden.shape[1]]
        elif not change.blobs and not change.resting.any():
            self._before, self._arms = frame, []
        if not change.resting.any():
            self._stirred = frame.t
        return self._look(frame, change) if frame.t - self._stirred >= _REST_S else []

    def _look(self, frame: Frame, change: Change) -> list[Spotted]:
        size = np.array(size_of(frame.picture))
        px_per_mm = size.max() / _USUAL_SPAN_MM
        before = Light(self._before.picture, frame.picture, px_per_mm).evenly()
        arm = np.mean(self._arms, axis=0) if self._arms else None
        spotted = []
        for box in _boxes(change.resting, size):
            margin = 0.2 * np.ptp(box, axis=0).min() + 6
            (left, top), (right, bottom) = np.clip(box + np.array([[-margin], [margin]]), 0, size).astype(int)
            corners = card_corners(before[top:bottom, left:right], frame.picture[top:bottom, left:right])
            if corners is not None:
                spotted.append(Spotted(corners + np.array([left, top]), self._before, arm))
        self._changes.accept(grown(change.resting, 1))
        self._before, self._stirred = frame, frame.t
        return spotted


def _boxes(resting: Picture, size: Points) -> list[Points]:
    """Round the changes that could be a card, in the frame's pixels."""
    _, _, stats, _ = cv2.connectedComponentsWithStats(grown(resting, 2))
    boxes = (np.array([part[:2], part[:2] + part[2:4]]) * size / size_of(resting) for part in stats[1:])
    return [
        box for box in boxes if _CARD_WIDTHS[0] < np.ptp(box, axis=0).max() / size.max() < _CARD_WIDTHS[1]
    ]
