"""Check-up, for whoever is putting the phone in its place."""

import logging
from collections.abc import Callable, Iterable
from contextlib import closing

import cv2
import numpy as np

from calibration.arrays import grey, rectangle, size_of
from calibration.boards.patterns import Board
from calibration.rig import Rig, RigError
from calibration.view import View
from companion.common.errors import InputError
from companion.common.logs import passing_over
from companion.common.messages import translatable
from models.pictures import Picture
from vision.health import Checkup, Finding, Grade
from vision.sources import Frame
from vision.sources.pushed import Inbox, PushedSource

_EVERY_S = 1.5
_DOTS = 8  # Along each side of the field, which a lens may bend.
_THUMBNAIL = (64, 36)
_MOVED_LEVEL, _MOVED_SHARE = 12, 0.12
_NO_FIELD = translatable(
    "Lean it sideways on something high, with the whole field in view. A Gate Card finds the field."
)
_log = logging.getLogger(__name__)


def advise(inbox: Inbox, rig: Callable[[], Rig], wanted: Callable[[], bool]) -> None:
    """Keeps `inbox.seen` up to date for as long as that is wanted."""
    aim = None
    try:
        with passing_over(InputError), closing(PushedSource(inbox).frames()) as frames:
            for frame in frames:
                if not wanted():
                    inbox.seen = inbox.seen[0], ""
                    return
                aim = aim or _Aim(rig(), frame)
                aim.checkup.see(frame)
                if frame.t < aim.due or frame.stale:
                    continue
                aim.due = frame.t + _EVERY_S
                advice = first_advice(aim.checkup.findings())
                view = aim.checkup.view if (holds := aim.holds_for(rig(), frame.picture)) else None
                inbox.seen = view, aim.trouble or advice or ("" if view else _NO_FIELD)
                aim = aim if holds else None
    except Exception:
        _log.exception("The phone's check-up failed")


class _Aim:
    def __init__(self, rig: Rig, first: Frame) -> None:
        self._rig, self._first = rig, first.picture
        self.due, self.trouble = first.t + _EVERY_S, ""
        try:
            self.checkup = Checkup(rig, first, Board())
        except RigError:
            self.checkup = Checkup(Rig(), first, Board())
            self.trouble = translatable(
                "Turn the phone as it was when the table was set up, or set the table up again."
            )

    def holds_for(self, rig: Rig, picture: Picture) -> bool:
        """A field that was found from the cards is wrong once the phone has moved."""
        if rig != self._rig or size_of(picture) != size_of(self._first):
            return False
        then, now = (
            cv2.resize(grey(p), _THUMBNAIL, interpolation=cv2.INTER_AREA) for p in (self._first, picture)
        )
        return bool(rig.corners) or bool((cv2.absdiff(then, now) > _MOVED_LEVEL).mean() < _MOVED_SHARE)


def first_advice(findings: Iterable[Finding]) -> str:
    troubles = [each for each in findings if each.verdict in (Grade.POOR, Grade.FAIR)]
    return min(troubles, key=lambda each: each.verdict is Grade.FAIR).advice if troubles else ""


def outline(view: View) -> list[list[float]]:
    """Round the field, in shares of the picture's width and height."""
    corners = rectangle(view.field_mm)
    round_it = np.linspace(corners, np.roll(corners, -1, 0), _DOTS, endpoint=False, axis=1).reshape(-1, 2)
    shares: list[list[float]] = np.nan_to_num(view.to_pixel(round_it) / view.picture).round(4).tolist()
    return shares
