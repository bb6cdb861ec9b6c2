"""The controls' server. pages/controls is the other half, and docs/design.md has what passes between them."""

import asyncio
import json
import math
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from functools import partial
from typing import TypeVar

from aiohttp import web

from companion.collection.backs import lessons_from
from companion.common.errors import InputError
from companion.live.loop import GameCamera
from companion.presenter.club.access import Access, Holder
from companion.presenter.club.device import Device
from companion.presenter.club.tables import ClubTables
from companion.presenter.plain_data import command_from_json
from companion.presenter.views import Command
from companion.web import media
from companion.web.codes import KeptCodes
from companion.web.connections import Allowance, connection_of, refusal
from companion.web.events import Stream
from companion.web.phone import PhoneCamera
from companion.web.screens import Screens
from companion.web.server import CONTROLS, HEADERS, Server, token_of

COMMANDS_A_SECOND, MOST_COMMAND_BYTES, LONGEST_PAGE_NAME = 20, 2000, 32
_T = TypeVar("_T")


class Controls:
    """Making one starts its server, and opens the tables to it. It is for the tables' thread."""

    def __init__(
        self,
        club: ClubTables,
        viewer_urls: Callable[..., Sequence[str]],
        count: int | None = None,
        *,
        new_codes: bool = False,
    ) -> None:
        self._club, self._viewer_urls = club, viewer_urls
        self._codes = KeptCodes(self._turn_out, new=new_codes)
        self._cameras: dict[int, PhoneCamera] = {}
        self._placed: dict[int, bool] = {}
        self._commands, self._closed = Allowance(COMMANDS_A_SECOND), False
        self._screens = Screens(club, lambda action: self._server.call(action))
        routes = {
            "GET events": self._follow,
            "POST join": self._join,
            "POST command": self._obey,
            "POST frame": self._take_frame,
            "GET picture": self._picture,
            "GET live": self._live,
            "GET clip": self._clip,
            "GET sound": self._sound,
            "GET drawing": self._drawing,
        }
        self._server = Server(CONTROLS, routes, self._admits, self._first_page)
        club.open(self, count)

    def urls(self, holder: Holder) -> Sequence[str]:
        return self._server.urls(self._codes.token(holder))

    def renew(self, holder: Holder) -> None:
        self._codes.renew(holder)

    def viewer_urls(self, *, new: bool = False) -> Sequence[str]:
        return self._viewer_urls(new=new)

    def look(self) -> None:
        """Several times a second."""
        for number, phone in [*self._cameras.items()]:
            if table := self._club.tables.get(number):
                was, self._placed[number] = self._placed.get(number), phone.placed
                if phone.placed and not (was or table.browser_camera):
                    camera = GameCamera(
                        partial(phone.source, math.inf), lessons=lessons_from(self._club.store)
                    )
                    table.use_browser_camera(camera)
                elif table.browser_camera and not phone.placed and (phone.here or not table.match):
                    table.use_browser_camera(None)  # In a game, one that has gone quiet is waited for.
        self._club.look()
        self._screens.look(self._admits)

    def close(self) -> None:
        self._closed = True
        self._screens.look(self._admits)
        self._server.stop()
        self._club.shut()
        for phone in self._cameras.values():
            phone.close()

    def _admits(self, token: str) -> bool:
        holder = None if self._closed else self._codes.holder(token)
        return bool(holder and (not holder.table or holder.table in self._club.tables))

    def _first_page(self, token: str) -> str:
        return (
            "camera"
            if (holder := self._codes.holder(token)) and holder.access is Access.CAMERA
            else "controls"
        )

    def _turn_out(self) -> None:
        self._server.call(self._server.turn_out)

    async def _at_the_tables(self, work: Callable[[], _T]) -> _T:
        done = Future[_T]()

        def run() -> None:
            if done.set_running_or_notify_cancel():
                try:
                    done.set_result(work())
                except Exception as error:  # It is the request's, and must not stop the app.
                    done.set_exception(error)

        self._club.post(run)
        return await asyncio.wrap_future(done)

    async def _with_device(self, request: web.BaseRequest, work: Callable[[Device], _T]) -> _T | None:
        key = _key_of(request)

        def run() -> _T | None:
            device = self._screens.device(key)
            return work(device) if device and self._admits(key[0]) else None

        return await self._at_the_tables(run)

    async def _follow(self, request: web.BaseRequest) -> web.StreamResponse:
        key, stream, language = _key_of(request), Stream(), self._server.language_for(request)

        def attach() -> int:
            holder = self._codes.holder(key[0]) if self._admits(key[0]) else None
            if not holder or holder.access in (Access.CAMERA, Access.INVITED):
                return 404
            return 200 if self._screens.attach(key, holder, language, stream) else 429

        try:
            status = await self._at_the_tables(attach)
            return await stream.run(request) if status == 200 else refusal(status)
        finally:
            self._club.post(partial(self._screens.detach, key, stream))

    async def _join(self, request: web.BaseRequest) -> web.StreamResponse:
        """Every page asks first. It is a POST, so that a scanner's preview does not use an invitation up."""

        def join() -> dict[str, str]:
            holder = self._codes.holder(token_of(request))
            return (
                {"move": f"/{self._codes.accept(holder)}/"}
                if holder and holder.access is Access.INVITED
                else {}
            )

        with connection_of(request).spared():
            return web.json_response(await self._at_the_tables(join), headers=HEADERS)

    async def _obey(self, request: web.BaseRequest) -> web.StreamResponse:
        if (request.content_length or 0) > MOST_COMMAND_BYTES:
            return refusal(413)
        if not self._commands.take(token_of(request)):
            return refusal(429)
        try:
            command = command_from_json(json.loads(await request.read()))
        except (ValueError, RecursionError, InputError):
            return refusal(400)
        with connection_of(request).spared():
            answer = await self._with_device(request, partial(self._do, command))
        return web.json_response(answer or {"done": False}, headers=HEADERS)

    def _do(self, command: Command, device: Device) -> dict[str, object]:
        """Whoever replaces their own code is given the new one."""
        before, done = self._codes.token(device.holder), device.do(command)
        self._screens.flush()
        after = self._codes.token(device.holder)
        return {"done": done} | ({"move": f"/{after}/"} if after != before else {})

    async def _take_frame(self, request: web.BaseRequest) -> web.StreamResponse:
        holder = self._codes.holder(token_of(request))
        if not holder or holder.access not in (Access.TABLE, Access.CAMERA):
            return refusal(404)
        if holder.table not in self._cameras:
            self._cameras[holder.table] = PhoneCamera()
        return await self._cameras[holder.table].take(request, self._server.language_for(request))

    async def _picture(self, request: web.BaseRequest) -> web.StreamResponse:
        key = request.query.get("key", "")
        return media.picture(await self._with_device(request, lambda device: device.presenter.picture(key)))

    async def _live(self, request: web.BaseRequest) -> web.StreamResponse:
        still = await self._with_device(request, lambda device: device.clips and device.clips.latest)
        return web.json_response(still and media.marked(still), headers=HEADERS)

    async def _clip(self, request: web.BaseRequest) -> web.StreamResponse:
        try:
            t = float(request.query["t"])
        except (KeyError, ValueError):
            return refusal(400)
        clip = await self._with_device(request, lambda device: device.clips and device.clips.of(t))
        return web.json_response([*map(media.marked, clip or ())], headers=HEADERS)

    async def _sound(self, request: web.BaseRequest) -> web.StreamResponse:
        return media.sound(request.query)

    async def _drawing(self, request: web.BaseRequest) -> web.StreamResponse:
        return media.shapes(request.query, self._server.language_for(request))


def _key_of(request: web.BaseRequest) -> tuple[str, str]:
    return token_of(request), request.query.get("page", "")[:LONGEST_PAGE_NAME]
