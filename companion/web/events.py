"""Server-sent events. Safari refuses a WebSocket to a certificate that the user has let through by hand."""

import asyncio
from contextlib import suppress

from aiohttp import web

from companion.web.connections import connection_of
from companion.web.server import HEADERS

_PULSE_S = 2.0
_MOST_PASSING = 16


class Stream:
    """For the server's thread. A slow watcher is sent only the latest of each part, and holds nobody up."""

    def __init__(self) -> None:
        self._parts, self._passing = dict[str, str](), list[str]()
        self._changed, self._over = asyncio.Event(), False

    def send(self, parts: dict[str, str], passing: list[str] | None = None) -> None:
        """All are JSON already. What is `passing` happens once, such as a sound."""
        self._parts |= parts
        self._passing = [*self._passing, *(passing or ())][-_MOST_PASSING:]
        self._changed.set()

    def end(self) -> None:
        self._over = True
        self._changed.set()

    async def run(self, request: web.BaseRequest) -> web.StreamResponse:
        response = web.StreamResponse(headers=HEADERS | {"Content-Type": "text/event-stream"})
        await response.prepare(request)
        while self._parts or not self._over:
            self._changed.clear()
            await response.write(self._event().encode())
            connection_of(request).earn_time()
            with suppress(TimeoutError):
                async with asyncio.timeout(0 if self._over else _PULSE_S):
                    await self._changed.wait()
        return response

    def _event(self) -> str:
        parts = self._parts | ({"cues": f"[{','.join(self._passing)}]"} if self._passing else {})
        self._parts, self._passing = {}, []
        fields = ",".join(f'"{name}":{value}' for name, value in parts.items())
        return f"retry: 1000\ndata: {{{fields}}}\n\n"
