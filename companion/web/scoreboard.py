"""The scoreboard's server. pages/scoreboard.js is the other half, and listens to `events`."""

import json

from aiohttp import web

from companion.common.messages import Language
from companion.presenter.plain_data import as_json
from companion.rules import Game
from companion.web.club_news import ClubNews
from companion.web.events import Stream
from companion.web.match_news import match_board
from companion.web.server import SCOREBOARD, OneCodeServer


class Scoreboard:
    """Making one starts its server. It may be told from any thread, and never waits for a watcher."""

    def __init__(self, *, new_token: bool = False) -> None:
        self._parts: dict[str, object] = {
            "table1": None,
            "tables": 1,
            "night": None,
            "crests": [],
            "closed": False,
        }
        self._streams = set[Stream]()
        self._players: dict[int, tuple[str, ...]] = {}
        self._server = OneCodeServer(SCOREBOARD, {"GET events": self._follow}, new_token=new_token)
        self.renew = self._server.renew
        self._club = ClubNews(self._show)
        self._club.start()

    @property
    def urls(self) -> list[str]:
        return self._server.own_urls

    def show_match(
        self, game: Game | None, table: int = 1, *, in_doubt: bool = False, blind: bool = False
    ) -> None:
        self._players[table] = tuple(seat.name for seat in game.seats) if game else ()
        self._club.players = tuple(self._players.values())
        self._show(**{f"table{table}": game and match_board(game, in_doubt=in_doubt, blind=blind)})

    def show_tables(self, count: int) -> None:
        self._show(tables=count)

    def speak_in(self, language: Language) -> None:
        if language is not self._server.language:
            self._server.language = language
            self._show(language=language.code)

    def close(self) -> None:
        self._club.close()
        self._show(closed=True)
        self._server.call(self._end)
        self._server.stop()

    def _show(self, **parts: object) -> None:
        def change() -> None:
            if changed := {name: part for name, part in parts.items() if self._parts.get(name) != part}:
                self._parts |= changed
                worded = self._worded(changed)
                for stream in self._streams:
                    stream.send(worded)

        self._server.call(change)

    def _worded(self, parts: dict[str, object]) -> dict[str, str]:
        return {name: json.dumps(as_json(part, self._server.language)) for name, part in parts.items()}

    def _end(self) -> None:
        for stream in self._streams:
            stream.end()

    async def _follow(self, request: web.BaseRequest) -> web.StreamResponse:
        self._streams.add(stream := Stream())
        try:
            stream.send(self._worded(self._parts))
            return await stream.run(request)
        finally:
            self._streams.remove(stream)
