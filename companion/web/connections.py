"""Bounds on connections: how many, how often, and how long one may do nothing of use."""

import asyncio
import logging
import socket
import ssl
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from aiohttp import web

PATIENCE_S = 5.0
MOST_CONNECTIONS, MOST_FROM_ONE = 192, 16
CONNECTIONS_A_SECOND = 20
_BURST_S = 3
_MOST_PEERS = 1024
_BREATH_S = 0.002
_UNHEARD = logging.Logger("aiohttp", logging.CRITICAL + 1)  # Its complaints quote the request, token and all.


def refusal(status: int) -> web.Response:
    """It tells a stranger nothing, not even what is listening."""
    response = web.Response(status=status, headers={"Server": "", "Cache-Control": "no-store"})
    response.force_close()
    return response


class Allowance:
    """So many a second for each peer, with a few seconds' worth in hand."""

    def __init__(self, a_second: float) -> None:
        self._step = 1 / a_second
        self._spent_until: dict[str, float] = {}

    def take(self, peer: str) -> bool:
        now = time.monotonic()
        until = max(self._spent_until.get(peer, now), now) + self._step
        if until > now + _BURST_S:
            return False
        if len(self._spent_until) >= _MOST_PEERS:
            self._spent_until.clear()
        self._spent_until[peer] = until
        return True


class Connection(web.RequestHandler):
    """One connection. It is cut off unless it earns more time, whichever step it has stalled in."""

    def __init__(self, http: web.Server, line: socket.socket, peer: str, tls: ssl.SSLContext | None) -> None:
        loop = asyncio.get_running_loop()
        super().__init__(
            http,
            loop=loop,
            logger=_UNHEARD,
            access_log=_UNHEARD,
            max_line_size=1024,
            max_headers=48,
            lingering_time=0,
            auto_decompress=False,
        )
        self.peer, self.token = peer, ""  # The one that it has shown.
        self._over = asyncio.Event()
        self.task = loop.create_task(self._attend(line, tls))
        self.task.add_done_callback(lambda _: line.close())
        self._deadline = loop.call_later(PATIENCE_S, self.task.cancel)

    def earn_time(self) -> None:
        """For one that has shown its token, and has sent a whole request or kept up with an answer."""
        self._deadline.cancel()
        self._deadline = asyncio.get_running_loop().call_later(PATIENCE_S, self.task.cancel)

    @contextmanager
    def spared(self) -> Iterator[None]:
        """Its answer goes out though the request has just made its own token void."""
        token, self.token = self.token, ""
        try:
            yield
        finally:
            asyncio.get_running_loop().call_soon(setattr, self, "token", token)

    def handle_error(
        self, request: web.BaseRequest, status: int = 500, *_: object, **__: object
    ) -> web.Response:
        """aiohttp's own answer would quote the request."""
        return refusal(status)

    def connection_lost(self, exc: BaseException | None) -> None:
        super().connection_lost(exc)
        self._over.set()

    async def _attend(self, line: socket.socket, tls: ssl.SSLContext | None) -> None:
        with suppress(OSError):  # Browsers break off the first handshake, to warn of the certificate.
            loop = asyncio.get_running_loop()
            transport, _ = await loop.connect_accepted_socket(lambda: self, line, ssl=tls)
            try:
                await self._over.wait()
            finally:
                transport.abort()


class Listener:
    """It counts a connection from the moment that it is accepted, and so before any work on TLS."""

    def __init__(self, http: web.Server, tls: ssl.SSLContext | None) -> None:
        self._http, self._tls = http, tls
        self._connections: list[Connection] = []
        self._knocks = Allowance(CONNECTIONS_A_SECOND)

    async def watch(self, listener: socket.socket) -> None:
        listener.setblocking(False)
        while True:
            with suppress(OSError):
                line, (peer, _) = await asyncio.get_running_loop().sock_accept(listener)
                if self._knocks.take(peer) and self._make_room(peer):
                    self._connections.append(Connection(self._http, line, peer, self._tls))
                else:
                    line.close()
            await asyncio.sleep(_BREATH_S)  # So that a flood cannot take the processor from the game.

    def turn_out_all_but(self, admits: Callable[[str], bool]) -> None:
        void = {token for token in {each.token for each in self._connections} if token and not admits(token)}
        for connection in self._connections:
            if connection.token in void:
                connection.task.cancel()

    def _make_room(self, peer: str) -> bool:
        """One that has shown no token gives way, so that strangers cannot keep the phone out."""
        self._connections = [connection for connection in self._connections if not connection.task.done()]
        crowd = [connection for connection in self._connections if connection.peer == peer]
        if len(crowd) < MOST_FROM_ONE:
            if len(self._connections) < MOST_CONNECTIONS:
                return True
            crowd = self._connections
        if stranger := next((connection for connection in crowd if not connection.token), None):
            stranger.task.cancel()
            self._connections.remove(stranger)
        return stranger is not None
