"""The club night's standings and the players' crests, read from the store whoever writes to it."""

import logging
import threading
import time
from collections.abc import Callable
from dataclasses import replace

from companion.club import Night, Roster, tonight
from companion.common.home import data_folder
from companion.presenter.club.night_board import night_board
from companion.store import Store, StoreError
from companion.store.database import FILE

_LOOK_S = 0.2
_AFRESH_S = 60  # A night that is over leaves the board in time, with nothing written.
_AFTER_TROUBLE_S = 30
_MOST_PLAYED = 4
_log = logging.getLogger(__name__)


class ClubNews(threading.Thread):
    """It has a connection of its own, so that the game never waits for it."""

    def __init__(self, show: Callable[..., None]) -> None:
        super().__init__(name="standings", daemon=True)
        self.players: tuple[tuple[str, ...], ...] = ()  # Those of each match, who need crests too.
        self._show, self._stopping = show, threading.Event()

    def close(self) -> None:
        self._stopping.set()
        self.join()

    def run(self) -> None:
        while not self._stopping.wait(_LOOK_S):
            try:
                if (data_folder() / FILE).exists():
                    with Store.open_to_read() as store:
                        self._follow(store)
            except StoreError as error:
                _log.warning("The scoreboard has no standings: %s", error)
                self._stopping.wait(_AFTER_TROUBLE_S)

    def _follow(self, store: Store) -> None:
        read, at = None, 0.0
        night: Night | None = None
        while not self._stopping.is_set():
            now = store.read("PRAGMA data_version")[0][0], self.players
            if now != read or time.time() - at > _AFRESH_S:
                read, at, before, night, roster = now, time.time(), night, tonight(store), Roster(store)
                looks = roster.looks(night.names if night else [])
                for players in filter(None, now[1]):
                    looks |= dict(zip(players, roster.facing(players), strict=True))
                self._show(crests=[{"name": name, "hex": e.hex, "icon": e.icon} for name, e in looks.items()])
                if night != before:
                    board = night and night_board(night, looks)
                    self._show(night=board and replace(board, played=board.played[:_MOST_PLAYED], sides=()))
            timed = night and night.clock.minutes and not night.over
            self._show(clock=night.clock.face(time.time()) if night and timed else "")
            self._stopping.wait(_LOOK_S)
