"""A check-up of the camera: what is measured, what that means for play, and what to do about it."""

import math
from collections import deque
from contextlib import suppress
from dataclasses import dataclass
from enum import StrEnum

import cv2
import numpy as np

from calibration.arrays import grey, rectangle, size_of
from calibration.boards.patterns import Board, Corners
from calibration.boards.placing import error_on_board, rig_from_board
from calibration.rig import Rig, RigError
from calibration.view import View
from companion.common.messages import translatable
from models.pictures import Picture
from vision.masks import grown, share, shrunk, where
from vision.pipeline import SLOWEST_RATE
from vision.self_calibration.finder import TableFinder
from vision.self_calibration.spotting import CardSpotter
from vision.sources import Frame
from vision.stabilise.steady_frame import BALL_RADIUS_MM

_RATE_FRAMES = 90
_MEASURED_PX = 1280
_NO_PLANE = "Lay a Gate Card or the printed board on the table during the check."


class Grade(StrEnum):
    GOOD = "good"
    FAIR = "fair"
    POOR = "poor"
    UNKNOWN = "unknown"


@dataclass(frozen=True)
class Finding:
    name: str
    title: str
    value: float | None
    says: str
    verdict: Grade
    advice: str  # Empty where all is well.


@dataclass(frozen=True)
class Gauge:
    name: str
    title: str
    wording: str
    good: tuple[float, float]
    fair: tuple[float, float]
    if_low: str = ""
    if_high: str = ""
    if_unknown: str = _NO_PLANE

    def read(self, value: float | None) -> Finding:
        if value is None:
            return Finding(self.name, self.title, None, "not measured", Grade.UNKNOWN, self.if_unknown)
        verdict, advice = Grade.GOOD, ""
        if not self.good[0] <= value <= self.good[1]:
            verdict = Grade.FAIR if self.fair[0] <= value <= self.fair[1] else Grade.POOR
            advice = self.if_low if value < self.good[0] else self.if_high
        return Finding(self.name, self.title, round(value, 2), self.wording.format(value), verdict, advice)


_RATE = Gauge(
    "frame_rate",
    "Frame rate",
    "{:.0f} a second",
    good=(22, math.inf),
    fair=(SLOWEST_RATE, math.inf),
    if_low=translatable("Turn on another lamp: cameras slow down in the dark."),
    if_unknown="It takes a camera or a video.",
)
_BALL = Gauge(
    "ball_px",
    "Ball size",
    "{:.0f} pixels",
    (28, math.inf),
    (20, math.inf),
    if_low=translatable("Move the camera closer."),
)
_BLUR = Gauge(
    "blur_px",
    "Sharpness",
    "blur of {:.1f} pixels",
    good=(0, 1.6),
    fair=(0, 2.6),
    if_high=translatable("Wipe the lens, and stand the camera where it cannot shake."),
    if_unknown="Lay a card on the table, to give it an edge to judge.",
)
_LIGHT = Gauge(
    "brightness",
    "Exposure",
    "{:.0f}% bright",
    good=(22, 85),
    fair=(10, 94),
    if_low=translatable("Add light."),
    if_high=translatable("Turn a lamp away from the table, or draw the curtains."),
)
_GLARE = Gauge(
    "glare",
    "Glare",
    "{:.1f}% of the field",
    (0, 0.5),
    (0, 3),
    if_high=translatable("Move the lamp or the camera aside."),
)
_ANGLE = Gauge(
    "elevation",
    "Angle",
    "{:.0f} degrees up",
    (45, 90),
    (35, 90),
    if_low=translatable("Raise the camera, to look down more."),
)
_ERROR = Gauge(
    "error_mm",
    "Calibration",
    "{:.1f} mm off",
    good=(0, 2),
    fair=(0, 5),
    if_high=translatable("Set the table up again, and calibrate the lens if it is a wide one."),
    if_unknown="Lay the printed board on the table during the check.",
)


def placement(view: View) -> list[Finding]:
    """What follows from where the camera is."""
    ball = 2 * BALL_RADIUS_MM * view.px_per_mm(view.middle)
    return [_BALL.read(ball), _ANGLE.read(math.degrees(view.elevation(view.middle)))]


class Checkup:
    """`see` is cheap enough for every frame, and `findings` for one or two a second."""

    def __init__(self, rig: Rig, first: Frame, board: Board) -> None:
        self._rig, self._board = rig.resized(size_of(first.picture)), board
        self._times = deque([first.t], _RATE_FRAMES)
        self._picture = first.picture
        self._finder = TableFinder(self._rig)
        self._spotter = None if rig.corners else CardSpotter(first)
        self.view = View.of(self._rig) if rig.corners else None

    def see(self, frame: Frame) -> None:
        if frame.stale or size_of(frame.picture) != self._rig.picture:
            return
        self._times.append(frame.t)
        self._picture = frame.picture
        for spotted in self._spotter.see(frame) if self._spotter else ():
            self._finder.add(spotted)

    def findings(self) -> list[Finding]:
        picture, times = self._picture, self._times
        board, error = self._measure_board()
        field = _field_mask(picture, self.view)
        levels = picture.max(2)
        # White paper may be as bright as any glare.
        bright = where(picture.min(2) >= 248) & field & ~_paper_mask(picture, board)
        ball, angle = placement(self.view) if self.view else (_BALL.read(None), _ANGLE.read(None))
        return [
            _RATE.read((len(times) - 1) / (times[-1] - times[0]) if len(times) > 2 else None),
            ball,
            _BLUR.read(_blur(picture, field)),
            _LIGHT.read(float(np.median(levels[field > 0][::7])) / 2.55),
            _GLARE.read(100 * share(grown(shrunk(bright, 3), 3), field)),
            angle,
            _ERROR.read(error),
        ]

    def _measure_board(self) -> tuple[Corners | None, float | None]:
        """The board, if it is in view, and the calibration's error. With no rig it gives the view too."""
        if reading := self._finder.best:
            self.view = View.of(reading.as_rig())
        with suppress(RigError):
            corners = self._board.find(self._picture)
            if self.view and (self._rig.corners or reading):
                return corners, error_on_board(self.view, corners)
            placed = rig_from_board(self._rig, self._board, self._picture, corners)
            self.view = View.of(placed)
            return corners, placed.error_mm
        return None, self._rig.error_mm


def _field_mask(picture: Picture, view: View | None) -> Picture:
    mask = np.zeros(picture.shape[:2], np.uint8)
    if view:
        cv2.fillConvexPoly(mask, view.to_pixel(rectangle(view.field_mm)).astype(np.int32), 255)
    return mask if mask.any() else ~mask


def _paper_mask(picture: Picture, board: Corners | None) -> Picture:
    mask = np.zeros(picture.shape[:2], np.uint8)
    if board:
        middle = board.pixels.mean(0)
        cv2.fillConvexPoly(
            mask, cv2.convexHull((middle + 2.3 * (board.pixels - middle)).astype(np.int32)), 255
        )
    return mask


def _blur(picture: Picture, field: Picture) -> float | None:
    """The Gaussian width of the strongest edges, as in a picture of the usual size.

    Smoothing flattens a sharp edge much more than a soft one, whatever its contrast.
    """
    zoom = min(_MEASURED_PX / max(picture.shape), 1)
    plain = cv2.resize(grey(picture), None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA).astype(np.float32)
    fine, coarse = (
        cv2.magnitude(cv2.Sobel(smooth, -1, 1, 0), cv2.Sobel(smooth, -1, 0, 1)) / 8
        for smooth in (cv2.GaussianBlur(plain, (0, 0), width) for width in (1, 2))
    )
    crests = (coarse > 1.5) & (coarse >= 0.97 * grown(coarse, 2)) & (cv2.resize(field, size_of(plain)) > 0)
    if crests.sum() < 30:
        return None
    crests &= coarse >= np.quantile(coarse[crests], 0.7)
    # Sobel's own smoothing adds about a third to both variances.
    flattening = max(float(np.median(fine[crests] / coarse[crests])) ** 2, 1.02)
    return math.sqrt(max(3 / (flattening - 1) - 1.33, 0))
