"""Bounds on connections: how many, how often, and how long one may do nothing of use."""

import asyncio
import logging
import socket
import ssl
import time
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

from aiohttp import web

Route = Callable[[web.BaseRequest], Awaitable[web.StreamResponse]]

PATIENCE_S = 5.0
MOST_CONNECTIONS, MOST_FROM_ONE = 192, 16
CONNECTIONS_A_SECOND = 20
_BURST_S = 3
_MOST_PEERS = 1024
_BREATH_S = 0.002
_FAREWELL_S = 0.3
_CONNECTION = web.RequestKey["Connection"]("connection")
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


class Connection:
    """It is cut off unless it earns more time, whichever step it has stalled in."""

    def __init__(
        self, http: asyncio.Protocol, line: socket.socket, peer: str, tls: ssl.SSLContext | None
    ) -> None:
        self.peer, self.token = peer, ""  # The one that it has shown.
        self._line, self._loop = line, asyncio.get_running_loop()
        self._transport: asyncio.Transport | None = None
        self._opening = self._loop.create_task(self._open(http, tls))
        self._opening.add_done_callback(lambda _: None if self._transport else line.close())
        self._deadline = self._loop.call_later(PATIENCE_S, self.cut_off)

    @property
    def is_open(self) -> bool:
        return self._line.fileno() >= 0

    def earn_time(self) -> None:
        """For one that has shown its token, and has sent a whole request or kept up with an answer."""
        self._deadline.cancel()
        self._deadline = self._loop.call_later(PATIENCE_S, self.cut_off)

    def cut_off(self) -> None:
        self._opening.cancel()
        if self._transport and self.is_open:
            self._transport.abort()

    @contextmanager
    def spared(self) -> Iterator[None]:
        """Its answer goes out though the request has just made its own token void."""
        token, self.token = self.token, ""
        try:
            yield
        finally:
            self._loop.call_soon(setattr, self, "token", token)

    async def _open(self, http: asyncio.Protocol, tls: ssl.SSLContext | None) -> None:
        with suppress(OSError):  # Browsers break off the first handshake, to warn of the certificate.
            self._transport, _ = await self._loop.connect_accepted_socket(lambda: http, self._line, ssl=tls)


def connection_of(request: web.BaseRequest) -> Connection:
    return request[_CONNECTION]


class Listener:
    """It counts a connection from the moment that it is accepted, and so before any work on TLS."""

    def __init__(self, answer: Route, tls: ssl.SSLContext | None) -> None:
        self._tls = tls
        self._connections: dict[asyncio.Protocol, Connection] = {}
        self._knocks = Allowance(CONNECTIONS_A_SECOND)
        self._http = web.Server(
            answer,
            request_factory=self._request,
            handler_cancellation=True,
            logger=_UNHEARD,
            access_log=_UNHEARD,
            max_line_size=1024,
            max_headers=48,
            lingering_time=0,
            auto_decompress=False,
        )

    async def watch(self, listener: socket.socket) -> None:
        listener.setblocking(False)
        while True:
            with suppress(OSError):
                line, (peer, _) = await asyncio.get_running_loop().sock_accept(listener)
                if self._knocks.take(peer) and self._make_room(peer):
                    http = self._http()
                    self._connections[http] = Connection(http, line, peer, self._tls)
                else:
                    line.close()
            await asyncio.sleep(_BREATH_S)  # So that a flood cannot take the processor from the game.

    def turn_out_all_but(self, admits: Callable[[str], bool]) -> None:
        tokens = {each.token for each in self._connections.values()}
        void = {token for token in tokens if token and not admits(token)}
        for connection in self._connections.values():
            if connection.token in void:
                connection.cut_off()

    async def close(self) -> None:
        self._http.pre_shutdown()
        await self._http.shutdown(_FAREWELL_S)
        for connection in self._connections.values():
            connection.cut_off()

    def _request(self, *parts: Any) -> web.BaseRequest:
        request = web.BaseRequest(*parts, loop=asyncio.get_running_loop())  # type: ignore[misc]
        if connection := self._connections.get(request.protocol):
            request[_CONNECTION] = connection
        if not connection or request.method == "UNKNOWN":  # aiohttp's answer to nonsense would quote it.
            request.protocol.force_close()
        return request

    def _make_room(self, peer: str) -> bool:
        """One that has shown no token gives way, so that strangers cannot keep the phone out."""
        self._connections = {http: each for http, each in self._connections.items() if each.is_open}
        crowd = {http: each for http, each in self._connections.items() if each.peer == peer}
        if len(crowd) < MOST_FROM_ONE:
            if len(self._connections) < MOST_CONNECTIONS:
                return True
            crowd = self._connections
        if stranger := next((http for http, each in crowd.items() if not each.token), None):
            self._connections.pop(stranger).cut_off()
        return stranger is not None
