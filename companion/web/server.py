"""One site's server, on a thread of its own. Every path starts with a secret token."""

import asyncio
import logging
import secrets
import threading
from collections.abc import Callable, Mapping
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from pathlib import Path

from aiohttp import web

from companion.common.messages import Language
from companion.languages import best_of, language, system_language
from companion.web import keys, network
from companion.web.connections import Allowance, Listener, Route, connection_of, refusal
from companion.web.page_words import KIT, words_script

HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data:; form-action 'none'",
    "Referrer-Policy": "same-origin",  # With "no-referrer", some browsers hide a POST's origin too.
    "Server": "Bakuref",
    "X-Content-Type-Options": "nosniff",
}
_UNFRAMED = {"X-Frame-Options": "SAMEORIGIN"}
_PAGES = Path(__file__).with_name("pages")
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
    ".json": "application/manifest+json",
}
_TOKEN_LOOK_S = 0.5
_TOKEN_LETTERS = {True: 26, False: 16}  # A TV's address has to be typed.
_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Site:
    name: str
    ports_on: int
    secure: bool
    requests_a_second: int
    most_bytes: int  # In a request's body.
    pages: tuple[str, ...]  # Each one's files start with its name, or lie in a folder of that name.


# Browsers give a camera only to HTTPS, while TVs and OBS have no way past a warning about a certificate.
CAMERA = Site("camera", 0, True, requests_a_second=60, most_bytes=1_000_000, pages=("camera",))
SCOREBOARD = Site("scoreboard", 1, False, requests_a_second=15, most_bytes=0, pages=("scoreboard",))
CONTROLS = Site("controls", 2, True, requests_a_second=90, most_bytes=1_000_000, pages=("controls", "camera"))


def token_of(request: web.BaseRequest) -> str:
    return request.path[1:].partition("/")[0].lower()


class Server:
    """Making one starts it, or raises InputError. `routes`, such as "GET events", run on its thread."""

    def __init__(
        self,
        site: Site,
        routes: Mapping[str, Route],
        admits: Callable[[str], bool],
        page: Callable[[str], str],
    ) -> None:
        """`admits` and `page` are given a token. The page is the one that it opens."""
        self._site, self._routes, self._admits, self._page = site, routes, admits, page
        self._requests = Allowance(site.requests_a_second)
        found = (
            path
            for name in (*site.pages, "look")
            for e in (f"{name}.*", f"{name}/*")
            for path in _PAGES.glob(e)
        )
        self._files = {path.name: path for path in found} | _OF_THE_APP
        with ExitStack() as failing:
            listeners = network.listen(site.ports_on, for_others=site.secure)
            self._listeners = [failing.enter_context(each) for each in listeners]
            places = [each.getsockname() for each in listeners]
            self._tls = keys.tls([host for host, _ in places]) if site.secure else None
            failing.pop_all()
        self._roots = [f"http{'s' * site.secure}://{host}:{port}" for host, port in places]
        self._loop, self._stopping = asyncio.new_event_loop(), asyncio.Event()
        self._thread = threading.Thread(target=self._run, name=f"{site.name} server", daemon=True)
        self._thread.start()
        _log.info("The %s server is on, at %s", site.name, places)

    def urls(self, token: str) -> list[str]:
        return [f"{root}/{token}/" for root in self._roots]

    def language_for(self, request: web.BaseRequest) -> Language:
        """The one that was tapped on that device, or else its own."""
        wanted = request.headers.get("Accept-Language", "").split(",")
        return language(best_of([request.cookies.get("language", ""), *wanted]))

    def turn_out(self) -> None:
        """Whoever came in by a token that is now void. For the server's thread."""
        self._listener.turn_out_all_but(self._admits)

    def call(self, action: Callable[[], object]) -> None:
        """From any thread, on the server's. Once that has stopped, it does nothing."""
        with suppress(RuntimeError):
            self._loop.call_soon_threadsafe(action)

    def stop(self) -> None:
        self.call(self._stopping.set)
        self._thread.join()
        _log.info("The %s server is off", self._site.name)

    def _run(self) -> None:
        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(self._serve())

    async def _serve(self) -> None:
        self._listener = Listener(self._answer, self._tls)
        watching = [asyncio.create_task(self._listener.watch(each)) for each in self._listeners]
        watching.append(asyncio.create_task(self._watch_tokens()))
        await self._stopping.wait()
        for task in watching:
            task.cancel()
        await asyncio.wait(watching)
        for listener in self._listeners:
            listener.close()
        await self._listener.close()

    async def _watch_tokens(self) -> None:
        while True:
            await asyncio.sleep(_TOKEN_LOOK_S)
            self.turn_out()

    async def _answer(self, request: web.BaseRequest) -> web.StreamResponse:
        connection, token, (_, slash, name) = (
            connection_of(request),
            token_of(request),
            request.path[1:].partition("/"),
        )
        if status := self._refused(request) if self._admits(token) else 404:
            return refusal(status)
        connection.token = token
        request.content.on_eof(connection.earn_time)
        if not slash:
            whole = request.rel_url.with_path(f"/{token}/", keep_query=True)
            return web.Response(status=302, headers=HEADERS | {"Location": str(whole)})
        try:
            if route := self._routes.get(f"{request.method} {name}"):
                return await route(request)
            return self._file(request, name or f"{self._page(token)}.html")
        except (ConnectionError, web.RequestPayloadError):
            return refusal(400)
        except Exception:
            _log.exception("The %s server failed", self._site.name)
            return refusal(500)

    def _refused(self, request: web.BaseRequest) -> int | None:
        """Another site's page may link here, and do no more."""
        own, headers = f"http{'s' * self._site.secure}://{request.host}", request.headers
        foreign = headers.get("Sec-Fetch-Site", "none") not in ("none", "same-origin")
        if headers.get("Origin", own) != own or (foreign and headers.get("Sec-Fetch-Mode") != "navigate"):
            return 403
        if not self._requests.take(connection_of(request).peer):
            return 429
        if request.body_exists and request.content_length is None:
            return 411
        return 413 if (request.content_length or 0) > self._site.most_bytes else None

    def _file(self, request: web.BaseRequest, name: str) -> web.Response:
        headers = HEADERS | (_UNFRAMED if self._site.secure else {})
        if (request.method, name) == ("GET", "words.js"):
            scripts = (path for path in self._files.values() if path.suffix == ".js")
            script = words_script(scripts, self.language_for(request))
            return web.Response(text=script, content_type=_TYPES[".js"], headers=headers)
        if request.method == "GET" and (path := self._files.get(name)):
            return web.Response(body=path.read_bytes(), content_type=_TYPES[path.suffix], headers=headers)
        return refusal(404)


class OneCodeServer(Server):
    """Its page is in the app's `language`. Another Bakuref may replace its token at any time."""

    def __init__(self, site: Site, routes: Mapping[str, Route], *, new_token: bool = False) -> None:
        self._name, self._letters = site.name, _TOKEN_LETTERS[site.secure]
        # First, so that a new one shuts the old out even if the port is another Bakuref's.
        self._token = keys.token(site.name, self._letters, new=new_token)
        self.language = language(system_language())
        super().__init__(site, routes, self._is_ours, lambda _: site.name)

    @property
    def own_urls(self) -> list[str]:
        return self.urls(self._token)

    def language_for(self, request: web.BaseRequest) -> Language:
        return self.language

    def renew(self) -> None:
        self._token = keys.token(self._name, self._letters, new=True)
        self.call(self.turn_out)

    def _is_ours(self, token: str) -> bool:
        self._token = keys.kept_token(self._name, self._letters) or self._token
        return secrets.compare_digest(token.encode(errors="replace"), self._token.encode())
