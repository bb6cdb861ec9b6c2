"""The pages that are open, each kept in step with its device. All of it runs on the tables' thread."""

import json
import logging
import math
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

from companion.common.errors import InputError
from companion.common.messages import ENGLISH, Language, worded
from companion.presenter.caller.phrases import Sentence, spoken
from companion.presenter.club.access import Holder
from companion.presenter.club.device import Device
from companion.presenter.club.tables import ClubTables
from companion.presenter.plain_data import as_json
from companion.voice import english
from companion.web.events import Stream

MOST_SCREENS, MOST_FOR_A_CODE = 96, 8
_KEPT_S = 600  # After its connection has gone, so that a locked phone finds its half-made choices again.
_log = logging.getLogger(__name__)


@dataclass(eq=False)
class _Screen:
    device: Device
    streams: list[Stream] = field(default_factory=list)
    left: float = math.inf
    sent: dict[str, object] = field(default_factory=dict)


class Screens:
    """Each is known by its code and a name that the page makes up. `call` runs on the server's thread."""

    def __init__(self, club: ClubTables, call: Callable[[Callable[[], object]], object]) -> None:
        self._club, self._call = club, call
        self._screens: dict[tuple[str, str], _Screen] = {}
        self._changed = set[tuple[str, str]]()

    def device(self, key: tuple[str, str]) -> Device | None:
        return screen.device if (screen := self._screens.get(key)) else None

    def attach(self, key: tuple[str, str], holder: Holder, language: Language, stream: Stream) -> bool:
        """False if there are too many."""
        if (device := self.device(key)) and device.language is not language:
            self._drop(key)
        if key not in self._screens:
            if not self._make_room(key[0]):
                return False
            self._screens[key] = _Screen(Device(self._club, holder, language, partial(self._mark, key)))
        screen = self._screens[key]
        screen.streams, screen.left, screen.sent = [*screen.streams, stream], math.inf, {}
        self._send(screen)
        return True

    def detach(self, key: tuple[str, str], stream: Stream) -> None:
        if (screen := self._screens.get(key)) and stream in screen.streams:
            screen.streams.remove(stream)
            screen.left = math.inf if screen.streams else time.monotonic()

    def look(self, admits: Callable[[str], bool]) -> None:
        """Drops those that are shut out or long gone, and sends the others their lights."""
        for key, screen in [*self._screens.items()]:
            if not admits(key[0]) or time.monotonic() - screen.left > _KEPT_S:
                self._drop(key)
            else:
                self._send(screen)

    def flush(self) -> None:
        while self._changed:
            if screen := self._screens.get(self._changed.pop()):
                self._send(screen)

    def _mark(self, key: tuple[str, str]) -> None:
        if not self._changed:
            self._club.post(self.flush)
        self._changed.add(key)

    def _make_room(self, token: str) -> bool:
        crowd = [key for key in self._screens if key[0] == token]
        if len(crowd) < MOST_FOR_A_CODE:
            if len(self._screens) < MOST_SCREENS:
                return True
            crowd = [*self._screens]
        if room := not self._screens[oldest := min(crowd, key=lambda key: self._screens[key].left)].streams:
            self._drop(oldest)
        return room

    def _drop(self, key: tuple[str, str]) -> None:
        screen = self._screens.pop(key)
        screen.device.close()
        for stream in screen.streams:
            self._call(stream.end)

    def _send(self, screen: _Screen) -> None:
        device, language = screen.device, screen.device.language
        passing = [
            *as_json(device.take_cues(), language),
            *(_speech(e, language) for e in device.take_speech()),
        ]
        if not screen.streams:
            return
        try:
            view, lights = device.view, device.lights()
        except InputError as error:  # The store may be failing. The next change tries again.
            _log.warning("A page could not be drawn: %s", error)
            return
        now: dict[str, tuple[object, object]] = {"view": (view.number, view), "lights": (lights, lights)}
        parts = {
            name: json.dumps(as_json(part, language))
            for name, (mark, part) in now.items()
            if screen.sent.get(name) != mark
        }
        screen.sent = {name: mark for name, (mark, _) in now.items()}
        for stream in screen.streams if parts or passing else ():
            self._call(partial(stream.send, parts, [*map(json.dumps, passing)]))


def _speech(said: Sentence, language: Language) -> dict[str, object]:
    clips = english.phrases(said) if language is ENGLISH else ()
    return {"type": "Speech", "words": worded(spoken(said), language), "clips": clips}
