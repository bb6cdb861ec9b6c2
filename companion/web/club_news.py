"""The club night's standings and the players' crests, read from the store whoever writes to it."""

import logging
import threading
import time
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

from companion.club import Roster, tonight
from companion.club.night import Night
from companion.common.home import data_folder
from companion.common.messages import say
from companion.store import Store, StoreError
from companion.store.database import FILE
from companion.web.server import KIT

_LOOK_S = 0.2
_AFRESH_S = 60  # A night that is over leaves the board in time, with nothing written.
_AFTER_TROUBLE_S = 30
_SHOWN = ("title", "round", "over", "clock", "standings", "to_play")
_log = logging.getLogger(__name__)


class ClubNews(threading.Thread):
    """It has a connection of its own, so that the game never waits for it."""

    def __init__(self, show: Callable[..., None]) -> None:
        super().__init__(name="standings", daemon=True)
        self.players: tuple[str, ...] = ()  # Those of the match, who need crests too.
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
        read, at, night = None, 0.0, None
        while not self._stopping.is_set():
            now = store.read("PRAGMA data_version")[0][0], self.players
            if now != read or time.time() - at > _AFRESH_S:
                read, at, night = now, time.time(), tonight(store)
                entrants = [row["player"] for row in night["standings"]] if night else []
                self._show(crests=_crests(Roster(store), now[1], entrants))
            self._show(night=night and _as_of(night, time.time() - at))
            self._stopping.wait(_LOOK_S)


def _crests(roster: Roster, players: Sequence[str], entrants: Sequence[str]) -> list[dict[str, str]]:
    looks = roster.looks([*players, *entrants]) | dict(zip(players, roster.facing(players), strict=True))
    return [
        {"name": name, "colour": f"#{its.hex}", "badge": _glyphs()[its.icon]} for name, its in looks.items()
    ]


def _as_of(night: dict[str, Any], later_s: float) -> dict[str, Any]:
    shown = {name: night[name] for name in _SHOWN}
    if shown["title"] == Night.title:
        shown["title"] = say("Club night")
    if (clock := night["clock"]) and clock["running"]:
        shown["clock"] = clock | {"seconds_left": max(round(clock["seconds_left"] - later_s), 0)}
    return shown


@cache
def _glyphs() -> dict[str, str]:
    listed = (line.split() for line in (KIT / "fonts" / "icons.txt").read_text("utf-8").splitlines())
    return {words[2]: chr(int(words[0], 16)) for words in listed if words[0] != "#"}
