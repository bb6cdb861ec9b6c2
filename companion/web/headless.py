"""The tables on a computer with no display."""

import logging
import queue
import threading
import time
from collections.abc import Sequence
from contextlib import suppress

from companion.presenter.club.tables import ClubTables
from companion.presenter.offers import Action
from companion.presenter.table import GameTable, TableSensors
from companion.store import Store
from companion.web.controls import Controls
from companion.web.running import Serving

_LOOK_S = 0.2
_log = logging.getLogger(__name__)


class Headless:
    """Whichever thread calls `run` is the tables'. `sensors` are each table's in turn."""

    def __init__(self, store: Store, sensors: Sequence[TableSensors] = ()) -> None:
        self._posted, self.stopping = queue.SimpleQueue[Action](), threading.Event()
        self.club = ClubTables(GameTable(store, self._posted.put, *sensors[:1]), sensors[1:])
        self.serving = Serving()
        self.serving.follow(self.club)

    def start(self, tables: int | None = None, *, new_codes: bool = False) -> Controls:
        controls = self.serving.start_controls(tables, new_token=new_codes)
        self.club.take_up_games(1)
        return controls

    def run(self) -> None:
        """A fault at one table must not stop the others."""
        due = 0.0
        while not self.stopping.is_set():
            action: Action = self.serving.look
            if (left := due - time.monotonic()) > 0:
                with suppress(queue.Empty):
                    action = self._posted.get(timeout=left)
            due = time.monotonic() + _LOOK_S if action == self.serving.look else due
            try:
                action()
            except Exception:
                _log.exception("A table failed")

    def close(self) -> None:
        self.serving.close()
        self.club.tables[1].close()
