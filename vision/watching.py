"""A source, a rig and a watcher at work together."""

from collections import deque
from collections.abc import Generator
from contextlib import closing
from dataclasses import replace

import cv2

from calibration.arrays import size_of
from calibration.rig import Rig, same_shape
from calibration.white import balanced
from vision.events import TableEvent
from vision.self_calibration.following import SelfCalibrating
from vision.sources import Frame, Source
from vision.steadying import Steadier
from vision.watcher import Watcher

SLOWEST_RATE = 14  # Frames a second. Below it a brisk roll is seen too seldom to be followed.
_RATE_FRAMES = 40


def watch(
    source: Source, rig: Rig | None = None
) -> Generator[tuple[Frame, Watcher, list[TableEvent]], None, None]:
    """Each frame, with the events called on it. With no rig, the watcher may be replaced on the way."""
    with closing(source.frames()) as frames:
        frame = next(frames)
        rig = (rig or Rig()).resized(size_of(frame.picture))
        frame = _prepared(frame, rig, frame)
        lookout = Steadier(Watcher(rig, frame), frame) if rig.corners else SelfCalibrating(rig, frame)
        pace = _Pace()
        yield frame, lookout.watcher, []
        for given in frames:
            frame = _prepared(given, rig, frame)
            events, slow = lookout.see(frame), pace.note(frame)
            yield replace(frame, note=frame.note or lookout.note or slow), lookout.watcher, events
    yield frame, lookout.watcher, lookout.watcher.finish(frame.t)


def _prepared(frame: Frame, rig: Rig, last: Frame) -> Frame:
    """At the first frame's size, which a phone may not keep to, and in the table's own white."""
    picture, size = frame.picture, size_of(frame.picture)
    if not same_shape(size, rig.picture):
        note = "The picture changed from {}x{} to {}x{}: turn or set the camera back"
        return Frame(frame.t, last.picture, stale=True, note=note.format(*rig.picture, *size))
    if size != rig.picture:
        picture = cv2.resize(picture, rig.picture, interpolation=cv2.INTER_AREA)
    return replace(frame, picture=balanced(picture, rig.white))


class _Pace:
    """The rate at which frames really come. What a camera says of itself is often untrue."""

    def __init__(self) -> None:
        self._times: deque[float] = deque(maxlen=_RATE_FRAMES)

    def note(self, frame: Frame) -> str:
        if frame.stale:
            self._times.clear()
        self._times.append(frame.t)
        if len(self._times) < _RATE_FRAMES:
            return ""
        rate = (_RATE_FRAMES - 1) / (self._times[-1] - self._times[0])
        return "Too few pictures a second to follow a fast roll: add light" if rate < SLOWEST_RATE else ""
