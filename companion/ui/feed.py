"""Refereeing in a thread of its own, so that the screen never waits for the camera."""

import threading
import time
from collections import deque
from contextlib import closing
from dataclasses import replace

from companion.referee.officiating import Table, officiate
from companion.referee.record import Call
from companion.ui.snapshot import Snapshot, snapshot

_CALLS_KEPT = 4


class Feed(threading.Thread):
    def __init__(self, table: Table) -> None:
        super().__init__(name="referee", daemon=True)
        self.latest = Snapshot(table.referee.game)
        self.failure: Exception | None = None
        self._table = table
        self._stopping = threading.Event()

    def stop(self) -> None:
        self._stopping.set()
        self.join(2)

    def run(self) -> None:
        try:
            self._referee()
        except Exception as error:  # Shown now, and raised again once the window has closed.
            self.failure = error
            self.latest = replace(
                self.latest, status="Stopped", calls=(Call(0, (str(error),), question=True),)
            )

    def _referee(self) -> None:
        calls: deque[Call] = deque(maxlen=_CALLS_KEPT)
        began = time.monotonic()
        with closing(officiate(self._table)) as moments:
            for moment in moments:
                calls.extend(moment.calls)
                self.latest = snapshot(moment, self._table.referee, tuple(calls))
                # A recording is shown at the pace at which it was filmed.
                early = 0 if self._table.source.live else began + moment.frame.t - time.monotonic()
                if self._stopping.wait(max(early, 0)):
                    return
        self.latest = replace(
            self.latest, status="Game over" if self.latest.game.finished else "The video has ended"
        )
