"""The scoreboard's server. pages/scoreboard.js is the other half, and listens to `events`."""

import asyncio
import json
from contextlib import suppress

from aiohttp import web

from companion.common.messages import Language
from companion.presenter.plain_data import as_json
from companion.rules import Game
from companion.web.club_news import ClubNews
from companion.web.connections import Connection
from companion.web.match_news import match_board
from companion.web.server import HEADERS, SCOREBOARD, Server

_PULSE_S = 2.0


class Scoreboard:
    """Making one starts its server. Each watcher is sent the latest board only, so a slow one skips some."""

    def __init__(self, *, new_token: bool = False) -> None:
        self._parts: dict[str, object] = {"match": None, "night": None, "crests": []}
        self._over = False
        self._watchers: set[asyncio.Event] = set()
        self._event = b""
        self._server = Server(SCOREBOARD, {"GET events": self._follow}, new_token=new_token)
        self.urls = self._server.urls
        self._server.call(self._begin)
        self._club = ClubNews(self._show)
        self._club.start()

    def show_match(self, game: Game | None, *, in_doubt: bool = False) -> None:
        """From any thread. It never waits for a watcher."""
        self._club.players = tuple(seat.name for seat in game.seats) if game else ()
        self._show(match=game and match_board(game, in_doubt=in_doubt))

    def speak_in(self, language: Language) -> None:
        if language is not self._server.language:
            self._server.language = language
            self._show(language=language.code)

    def close(self) -> None:
        self._club.close()
        self._server.call(self._end)
        self._server.stop()

    def _show(self, **changed: object) -> None:
        def change() -> None:
            if (parts := self._parts | changed) != self._parts:
                self._parts = parts
                self._event = self._worded()
                self._wake()

        self._server.call(change)

    def _worded(self) -> bytes:
        return f"retry: 1000\ndata: {json.dumps(as_json(self._parts, self._server.language))}\n\n".encode()

    def _begin(self) -> None:
        self._event = self._worded()
        self._wake()

    def _end(self) -> None:
        self._over = True
        self._wake()

    def _wake(self) -> None:
        for changed in self._watchers:
            changed.set()

    async def _follow(self, request: web.BaseRequest) -> web.StreamResponse:
        assert isinstance(request.protocol, Connection)
        stream = web.StreamResponse(headers=HEADERS | {"Content-Type": "text/event-stream"})
        await stream.prepare(request)
        self._watchers.add(changed := asyncio.Event())
        try:
            sent = b""
            while not (self._over and sent is self._event):
                changed.clear()
                event = self._event
                await stream.write(b"event: pulse\ndata:\n\n" if event is sent else event)
                sent = event
                request.protocol.earn_time()
                with suppress(TimeoutError):
                    async with asyncio.timeout(0 if self._over else _PULSE_S):
                        await changed.wait()
        finally:
            self._watchers.remove(changed)
        return stream
