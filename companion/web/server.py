"""One role's server, on a thread of its own. Every path starts with the role's token."""

import asyncio
import logging
import secrets
import threading
from collections.abc import Awaitable, Callable, Mapping
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from pathlib import Path

from aiohttp import web

from companion.languages import language, system_language
from companion.web import keys, network
from companion.web.connections import Allowance, Connection, Listener
from companion.web.connections import refusal as refusal
from companion.web.page_words import words_script

Route = Callable[[web.BaseRequest], Awaitable[web.StreamResponse]]

HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data:; form-action 'none'",
    "Referrer-Policy": "no-referrer",
    "Server": "Bakuref",
    "X-Content-Type-Options": "nosniff",
}
_PAGES, KIT = Path(__file__).with_name("pages"), Path(__file__).parents[1] / "ui" / "kit"
_OF_THE_APP = {
    "display.ttf": KIT / "fonts" / "Lato-BlackItalic.ttf",
    "body.ttf": KIT / "fonts" / "Lato-Bold.ttf",
    "icons.ttf": KIT / "fonts" / "Icons.ttf",
    "symbols.png": KIT / "symbols.png",
}
_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".ttf": "font/ttf",
    ".png": "image/png",
}
_FAREWELL_S = 0.3
_TOKEN_LOOK_S = 0.5
_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Role:
    name: str  # Also that of its page's files.
    ports_on: int
    secure: bool
    token_letters: int
    requests_a_second: int
    most_bytes: int  # In a request's body.


# Browsers give a camera only to HTTPS, while TVs and OBS have no way past a warning about a certificate.
CAMERA = Role("camera", 0, secure=True, token_letters=26, requests_a_second=60, most_bytes=1_000_000)
SCOREBOARD = Role("scoreboard", 1, secure=False, token_letters=16, requests_a_second=15, most_bytes=0)


class Server:
    """Making one starts it, or raises InputError. `routes`, such as "GET events", run on its thread."""

    def __init__(self, role: Role, routes: Mapping[str, Route], *, new_token: bool = False) -> None:
        self._role, self._routes = role, routes
        self._requests = Allowance(role.requests_a_second)
        files = {path.name: path for name in (role.name, "look") for path in _PAGES.glob(f"{name}*")}
        self._files = files | _OF_THE_APP | {"": _PAGES / f"{role.name}.html"}
        # First, so that a new one shuts the old out even if the port is another Bakuref's.
        self._token = keys.token(role.name, role.token_letters, new=new_token)
        with ExitStack() as failing:
            listeners = network.listen(role.ports_on, for_others=role.secure)
            self._listeners = [failing.enter_context(each) for each in listeners]
            places = [each.getsockname() for each in listeners]
            self._tls = keys.tls([host for host, _ in places]) if role.secure else None
            failing.pop_all()
        self._roots = [f"http{'s' * role.secure}://{host}:{port}" for host, port in places]
        self.language = language(system_language())  # Of its page.
        self.urls = self._urls()  # The list stays the same one, whatever the token becomes.
        self._loop, self._stopping = asyncio.new_event_loop(), asyncio.Event()
        self._thread = threading.Thread(target=self._run, name=f"{role.name} server", daemon=True)
        self._thread.start()
        _log.info("The %s's server is on, at %s", role.name, places)

    def call(self, action: Callable[[], object]) -> None:
        """From any thread, on the server's. Once that has stopped, it does nothing."""
        with suppress(RuntimeError):
            self._loop.call_soon_threadsafe(action)

    def stop(self) -> None:
        self.call(self._stopping.set)
        self._thread.join()
        _log.info("The %s's server is off", self._role.name)

    def _run(self) -> None:
        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(self._serve())

    async def _serve(self) -> None:
        http = web.Server(self._answer, handler_cancellation=True)
        self._listener = Listener(http, self._tls)
        watching = [asyncio.create_task(self._listener.watch(each)) for each in self._listeners]
        watching.append(asyncio.create_task(self._watch_token()))
        await self._stopping.wait()
        for task in watching:
            task.cancel()
        await asyncio.wait(watching)
        for listener in self._listeners:
            listener.close()
        http.pre_shutdown()
        await http.shutdown(_FAREWELL_S)

    def _urls(self) -> list[str]:
        return [f"{root}/{self._token}/" for root in self._roots]

    async def _watch_token(self) -> None:
        """Whoever came in by a token that has been replaced is turned out."""
        admitted = self._token
        while True:
            await asyncio.sleep(_TOKEN_LOOK_S)
            self._read_token()
            if self._token != admitted:
                admitted = self._token
                self._listener.turn_out_all_but(admitted)

    def _read_token(self) -> None:
        if (kept := keys.kept_token(self._role.name, self._role.token_letters)) and kept != self._token:
            self._token = kept
            self.urls[:] = self._urls()

    async def _answer(self, request: web.BaseRequest) -> web.StreamResponse:
        connection = request.protocol
        assert isinstance(connection, Connection)
        self._read_token()
        token, slash, name = request.path[1:].partition("/")
        if not secrets.compare_digest(token.lower().encode(errors="replace"), self._token.encode()):
            return refusal(404)
        if not self._requests.take(connection.peer):
            return refusal(429)
        if request.body_exists and request.content_length is None:
            return refusal(411)
        if (request.content_length or 0) > self._role.most_bytes:
            return refusal(413)
        connection.token = self._token
        request.content.on_eof(connection.earn_time)
        if not slash:
            return web.Response(
                status=302,
                headers=HEADERS
                | {"Location": str(request.rel_url.with_path(f"/{self._token}/", keep_query=True))},
            )
        try:
            if route := self._routes.get(f"{request.method} {name}"):
                return await route(request)
            if (request.method, name) == ("GET", "words.js"):
                script = words_script(self._files[f"{self._role.name}.js"], self.language)
                return web.Response(text=script, content_type=_TYPES[".js"], headers=HEADERS)
            if request.method == "GET" and (path := self._files.get(name)):
                return web.Response(body=path.read_bytes(), content_type=_TYPES[path.suffix], headers=HEADERS)
        except (ConnectionError, web.RequestPayloadError):
            return refusal(400)
        except Exception:
            _log.exception("The %s's server failed", self._role.name)
            return refusal(500)
        return refusal(404)
