"""Frames that arrive at their own pace, from something that may stall, drop and come back."""

import logging
import queue
import threading
import time
from collections.abc import Callable, Generator
from contextlib import suppress
from typing import Protocol

import cv2

from companion.common.messages import translatable, words_of
from models.pictures import Picture
from vision.sources.frames import Frame, SourceError

PATIENCE_S = 60.0
FIRST_FRAME_S = 10.0
STALE_S = 1.0
_STALLED_S = 10.0  # Longer than a stream's own timeouts: this is for drivers that have none.
_RETRY_S = 1.0
HEARTBEAT_S = 0.05
QUEUED_FRAMES = 8
_MOST_STUCK = 3
_OVERLOAD_S, _LEAST_FPS = 5.0, 12
_TOO_SLOW = translatable(
    "This computer cannot keep up, and may miss a roll. Use fewer cameras, or close other programs."
)
_log = logging.getLogger(__name__)


class Device(Protocol):
    """Making one connects to it, or raises SourceError."""

    def read(self) -> Picture | None:
        """Waits for the next picture, in BGR. None when no more will come."""

    def release(self) -> None: ...


class Overload:
    """Whether so many frames are being dropped that a roll could be missed."""

    def __init__(self) -> None:
        self._since, self._seen, self._dropped, self._note = 0.0, 0, 0, ""

    def note(self, t: float, dropped: int) -> str:
        """For each frame that is read, with how many have been dropped in all."""
        self._seen += 1
        if t - self._since >= _OVERLOAD_S:
            slow = self._seen < min(_LEAST_FPS * (t - self._since), 2 * (dropped - self._dropped))
            self._since, self._seen, self._dropped, self._note = t, 0, dropped, _TOO_SLOW if slow else ""
        return self._note


class LiveSource:
    """Drains the device in a thread, so that a slow reader gets fresh frames and not a backlog.

    While the device is away it is tried again and again, and the last picture is repeated as stale.
    """

    live = True
    seconds = None

    def __init__(
        self,
        connect: Callable[[], Device],
        name: str,
        advice: str,
        patience: float = PATIENCE_S,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self.dropped = 0  # Frames that the reader was too slow for.
        self._connect, self._clock, self._patience = connect, clock, patience
        self._name, self._advice = name, advice
        self._queue: queue.Queue[tuple[float, Picture]] = queue.Queue(QUEUED_FRAMES)
        try:
            self._drains = [_Drain(connect, self._put, clock(), connect())]
        except SourceError as error:
            raise SourceError(
                translatable("{name}: cannot be opened; {cause}", name=name, cause=words_of(error) or advice)
            ) from None

    def frames(self) -> Generator[Frame, None, None]:
        self._drains[0].start()
        try:
            began, picture = self._first()
            arrived, t, away, overload = began, 0.0, False, Overload()
            yield Frame(t, picture)
            while True:
                try:
                    arrived, picture = self._queue.get(timeout=HEARTBEAT_S)
                    stamp, stale = arrived, False
                except queue.Empty:
                    stamp, stale = self._clock(), True
                    self._revive(stamp, arrived)
                    if stamp - arrived < STALE_S:
                        continue
                if stale != away:
                    _log.info("%s %s", self._name, "is away" if (away := stale) else "is back")
                t = max(stamp - began, t + 1e-3)  # Windows' clock moves in steps of 16 ms.
                yield Frame(
                    t,
                    picture,
                    stale,
                    translatable("Waiting for {name}: {advice}", name=self._name, advice=self._advice)
                    if stale
                    else overload.note(t, self.dropped),
                )
        finally:
            _log.debug("%s is closed; %d frames were dropped", self._name, self.dropped)
            for drain in self._drains:
                drain.stopping.set()
            self._drains[-1].join(STALE_S)

    def _first(self) -> tuple[float, Picture]:
        deadline = self._clock() + FIRST_FRAME_S
        while self._clock() < deadline and (self._drains[0].is_alive() or not self._queue.empty()):
            with suppress(queue.Empty):
                return self._queue.get(timeout=HEARTBEAT_S)
        raise SourceError(
            translatable("{name}: it gives no picture; {advice}", name=self._name, advice=self._advice)
        )

    def _revive(self, now: float, arrived: float) -> None:
        if now - arrived > self._patience:
            raise SourceError(
                translatable("{name}: the picture stopped; {advice}", name=self._name, advice=self._advice)
            )
        latest = self._drains[-1]
        due = max(latest.began, arrived) + _STALLED_S if latest.is_alive() else latest.began + _RETRY_S
        stuck = [drain for drain in self._drains if drain.is_alive()]
        if now >= due and len(stuck) < _MOST_STUCK:
            latest.stopping.set()
            self._drains = [*stuck, _Drain(self._connect, self._put, now)]
            self._drains[-1].start()

    def _put(self, picture: Picture) -> None:
        if self._queue.full():
            with suppress(queue.Empty):
                self._queue.get_nowait()
                self.dropped += 1
        with suppress(queue.Full):
            self._queue.put_nowait((self._clock(), picture))


class _Drain(threading.Thread):
    """One connection. A read that never returns cannot be interrupted, only left behind."""

    def __init__(
        self,
        connect: Callable[[], Device],
        put: Callable[[Picture], None],
        began: float,
        device: Device | None = None,
    ) -> None:
        super().__init__(name="camera", daemon=True)
        self.began = began
        self.stopping = threading.Event()
        self._connect, self._put, self._device = connect, put, device

    def run(self) -> None:
        try:
            device = self._device or self._connect()
            try:
                while (picture := device.read()) is not None and not self.stopping.is_set():
                    self._put(picture)
            finally:
                device.release()
        except SourceError as error:
            _log.debug("Not connected: %s", error)
        except cv2.error:
            _log.exception("The camera failed")
