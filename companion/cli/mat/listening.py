"""Keeping a mat polled while a command runs."""

import time
from collections.abc import Iterator

from firmware_bridge.magnets import MagnetEvent, Magnets
from firmware_bridge.mat import Mat
from firmware_bridge.ports import MatError
from firmware_bridge.recording import Replay

_TICK_S = 0.05


class Listener:
    """A recording is hurried through unless `paced`."""

    def __init__(self, mat: Mat, *, paced: bool = False) -> None:
        self.mat = mat
        self.t = 0.0
        self._replay = mat.feed if isinstance(mat.feed, Replay) else None
        self._hurried = self._replay is not None and not paced
        self._began = time.monotonic()

    def ticks(self, seconds: float) -> Iterator[list[MagnetEvent]]:
        """Raises MatError if the mat never answers. One that has answered is waited for."""
        until = None
        while (until is None or self.t < until) and not (self._replay and self._replay.ended):
            if not self._hurried:
                time.sleep(_TICK_S)
            self.t = self.t + _TICK_S if self._hurried else time.monotonic() - self._began
            events = self.mat.poll(self.t)
            if self.mat.magnets:
                until = until or self.t + seconds
                yield events
            elif self.mat.trouble and not (self._replay and not self._replay.ended):
                raise MatError(self.mat.trouble)

    def after(self, seconds: float) -> Magnets:
        for _ in self.ticks(seconds):
            pass
        if not (self.mat.connected and self.mat.magnets):
            raise MatError(self.mat.trouble or "the mat sends no readings")
        return self.mat.magnets
