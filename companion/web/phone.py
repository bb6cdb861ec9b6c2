"""A phone's browser as the camera. pages/camera.js is the other half.

The page posts each frame to `frame?page=ID&taken=SECONDS&placed=0|1`, or nothing while none is wanted.
When an answer asks for a `still`, it also posts a larger picture, with `still=1`.
Each answer gives our clock, by which the page stamps its frames. One with a new `aim` has it aimed again.
"""

import math
import secrets
import threading
import time
from contextlib import suppress

from aiohttp import web

from calibration.rig import Rig, RigError
from calibration.view import View
from companion.common.messages import Language, translatable, worded
from companion.web import aiming
from companion.web.connections import refusal
from companion.web.server import CAMERA, HEADERS, OneCodeServer
from vision.health import placement
from vision.recognition.stills import Stills
from vision.sources.pushed import Inbox, PushedSource, is_fit_jpeg

_GONE_S = 3.0
_LOOK_S = 0.1
_FAREWELL_S = 1.0


class PhoneSource(PushedSource):
    def __init__(self, inbox: Inbox, stills: Stills, patience: float) -> None:
        super().__init__(inbox, patience)
        self.stills = stills


class PhoneCamera:
    """With `aim_again`, a page that was in its place before does not count as being so."""

    def __init__(self, rig: Rig | None = None, *, aim_again: bool = False) -> None:
        self._rig, self._aim = rig or Rig(), secrets.token_hex(4) * aim_again
        self._told_of_the_end = threading.Event()
        self.inbox = Inbox(translatable("the phone"), translatable("wake it, and open its Bakuref page"))
        self.stills = Stills()
        self._page, self._heard, self._placed, self._stopped = "", -math.inf, False, False
        self._adviser: threading.Thread | None = None

    @property
    def here(self) -> bool:
        return not self._stopped and self.inbox.clock() - self._heard < _GONE_S

    @property
    def placed(self) -> bool:
        """Whether it has been put in its place. A game must not start on a picture that is waved about."""
        return self.here and self._placed

    def go_by(self, rig: Rig) -> None:
        """Its field is drawn on the phone's preview."""
        self._rig = rig
        with suppress(RigError):
            self.inbox.seen = View.of(rig) if rig.corners else None, ""

    def source(self, patience: float) -> PushedSource:
        return PhoneSource(self.inbox, self.stills, patience)

    def wait_until_placed(self) -> None:
        while not self.placed:
            time.sleep(_LOOK_S)

    def close(self) -> None:
        self._stopped = True
        if self._adviser:
            self._adviser.join(_GONE_S)

    async def take(self, request: web.BaseRequest, language: Language) -> web.StreamResponse:
        try:
            page, taken = request.query["page"], float(request.query["taken"])
        except (KeyError, ValueError):
            return refusal(400)
        jpeg = await request.read()
        if jpeg and not is_fit_jpeg(jpeg):
            return refusal(415)
        if page != self._page and self.here:
            return refusal(409)
        self._page, self._heard = page, self.inbox.clock()
        self._placed = request.query.get("placed") == "1" and self._aim in ("", request.query.get("aim"))
        if jpeg and request.query.get("still") == "1":
            self.stills.put(jpeg)
        elif jpeg:
            self.inbox.put(taken, jpeg)
        if not (self._placed or (self._adviser and self._adviser.is_alive())):
            self._adviser = threading.Thread(target=self._advise, name="aiming", daemon=True)
            self._adviser.start()
        view, advice = self.inbox.seen
        answer = {
            "wanted": bool(self.inbox.readers),
            "still": self.stills.wanted,
            "field": aiming.outline(view) if view else [],
            "advice": worded(advice or (aiming.first_advice(placement(view)) if view else ""), language),
            "aim": self._aim,
            "closing": self._stopped,
            "now": self.inbox.clock(),
        }
        if self._stopped:
            self._told_of_the_end.set()
        return web.json_response(answer, headers=HEADERS)

    def _advise(self) -> None:
        aiming.advise(self.inbox, lambda: self._rig, lambda: self.here and not self._placed)


class Phone(PhoneCamera):
    """Making one starts its server."""

    def __init__(self, rig: Rig | None = None, *, new_token: bool = False, aim_again: bool = False) -> None:
        super().__init__(rig, aim_again=aim_again)
        routes = {"POST frame": lambda request: self.take(request, self._server.language)}
        self._server: OneCodeServer = OneCodeServer(CAMERA, routes, new_token=new_token)
        self.renew = self._server.renew

    @property
    def urls(self) -> list[str]:
        return self._server.own_urls

    def speak_in(self, language: Language) -> None:
        self._server.language = language

    def close(self) -> None:
        """The page is told first, so that it does not take the silence for a fault."""
        here, self._stopped = self.here, True
        self._told_of_the_end.wait(_FAREWELL_S * here)
        self._server.stop()
        super().close()
