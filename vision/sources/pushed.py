"""Frames that a camera sends us as JPEGs, each stamped with when it was taken."""

import logging
import queue
import struct
import time
from collections.abc import Callable, Generator
from contextlib import suppress

import cv2
import numpy as np

from calibration.view import View
from companion.common.messages import translatable
from models.pictures import Picture
from vision.sources.frames import Frame, SourceError
from vision.sources.live import FIRST_FRAME_S, HEARTBEAT_S, PATIENCE_S, QUEUED_FRAMES, STALE_S, Overload

LATE_S = 1.0
SIDES_PX = range(120, 1921)
_BASELINE, _PREAMBLE = 0xFFC0, {0xFFC4, 0xFFDB, 0xFFDD, 0xFFFE, *range(0xFFE0, 0xFFF0)}
_MOST_SEGMENTS = 32
_log = logging.getLogger(__name__)


def is_fit_jpeg(data: bytes) -> bool:
    """Judged by its header, since a small file may hold a picture that is vast or slow to decode."""
    at = 2
    with suppress(struct.error):
        for _ in range(_MOST_SEGMENTS if data.startswith(b"\xff\xd8") else 0):
            marker, length, _, high, wide = struct.unpack_from("!HHBHH", data, at)
            if marker not in _PREAMBLE:
                return marker == _BASELINE and high in SIDES_PX and wide in SIDES_PX
            at += 2 + length
    return False


class Inbox:
    """`put` never waits. Each reader decodes for itself, and loses its oldest frames if it falls behind."""

    def __init__(self, name: str, advice: str, clock: Callable[[], float] = time.monotonic) -> None:
        self.name, self.advice, self.clock = name, advice, clock
        self.readers: list[queue.Queue[tuple[float, bytes]]] = []
        self.late = self.dropped = 0  # By the network, and by a reader.
        self.seen: tuple[View | None, str] = None, ""  # The table, and any trouble, for whoever aims it.
        self._latest = -np.inf

    def put(self, taken: float, jpeg: bytes) -> None:
        """`taken` is on our clock. A frame that is late, or has been overtaken, is dropped."""
        now = self.clock()
        if not (abs(now - taken) < LATE_S and taken > self._latest):
            self.late += 1
            return
        self._latest = taken = min(taken, now)
        for reader in [*self.readers]:
            if reader.full():
                with suppress(queue.Empty):
                    reader.get_nowait()
                    self.dropped += 1
            reader.put_nowait((taken, jpeg))


class PushedSource:
    """While nothing comes, the last picture is repeated as stale."""

    live = True
    seconds = None

    def __init__(self, inbox: Inbox, patience: float = PATIENCE_S) -> None:
        self.inbox, self._patience = inbox, patience
        self.began = 0.0  # When the first frame was taken, on the inbox's clock.

    def frames(self) -> Generator[Frame, None, None]:
        inbox, waiting = self.inbox, queue.Queue[tuple[float, bytes]](QUEUED_FRAMES)
        inbox.readers.append(waiting)
        try:
            heard = inbox.clock()
            while not (got := _next(waiting)):
                if inbox.clock() - heard > FIRST_FRAME_S:
                    raise SourceError(
                        translatable(
                            "{name}: it gives no picture; {advice}", name=inbox.name, advice=inbox.advice
                        )
                    )
            self.began, t, away, overload, before = got[0], -1.0, False, Overload(), inbox.dropped
            while True:
                if got:
                    (taken, picture), heard = got, inbox.clock()
                elif (taken := inbox.clock()) - heard > self._patience:
                    raise SourceError(
                        translatable(
                            "{name}: the picture stopped; {advice}", name=inbox.name, advice=inbox.advice
                        )
                    )
                if got or taken - heard >= STALE_S:
                    if away == bool(got):
                        _log.info("%s %s", inbox.name, "is away" if (away := not got) else "is back")
                    t = max(taken - self.began, t + 1e-3)
                    yield Frame(
                        t,
                        picture,
                        away,
                        translatable("Waiting for {name}: {advice}", name=inbox.name, advice=inbox.advice)
                        if away
                        else overload.note(t, inbox.dropped - before),
                    )
                got = _next(waiting)
        finally:
            inbox.readers.remove(waiting)


def _next(waiting: queue.Queue[tuple[float, bytes]]) -> tuple[float, Picture] | None:
    try:
        taken, jpeg = waiting.get(timeout=HEARTBEAT_S)
    except queue.Empty:
        return None
    picture = cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR | cv2.IMREAD_IGNORE_ORIENTATION)
    return None if picture is None else (taken, picture)
