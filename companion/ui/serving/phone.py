"""Making a phone the camera."""

import math
import threading
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from kivy.clock import Clock
from kivy.uix.widget import Widget

from calibration.rig import Rig
from companion.common.errors import InputError
from companion.common.logs import passing_over
from companion.common.messages import Words, say
from companion.ui.kit import Column, Icon, Panel, Row, Sheet, Shell, Text, look
from companion.ui.kit.buttons import Action
from companion.ui.serving.qr_code import code_panel
from vision.sources import Source

if TYPE_CHECKING:
    from companion.web.phone import Phone

AIM = say('Aim the phone at the whole field, from high up. Then tap "It\'s in place!" on it.')
_PAPER, _LINK = (0.95, 0.96, 1, 1), (0.05, 0.3, 0.8, 1)
_WARNINGS = (
    ("iPhone", say("Show Details"), say("visit this website")),
    ("Android", say("Advanced"), say("Proceed")),
)
_TICK_S = 0.2


@dataclass(frozen=True)
class PhoneOpener:
    """Opens the phone as a source, off the screen's thread. Its code is shown until it is in its place."""

    app: Shell
    rig: Callable[[], Rig]

    def phone(self, *, new_token: bool = False) -> "Phone":
        phone = self.app.serving.start_phone(new_token=new_token)
        with passing_over(InputError):  # Whoever uses the rig says what is wrong with it.
            phone.go_by(self.rig())
        return phone

    def __call__(self) -> Source:
        if not self.phone().placed:
            closed, front = threading.Event(), self.app.pages[-1:]
            Clock.schedule_once(
                lambda _: (
                    self.app.show(_PhoneSheet(self, closed.set))
                    if self.app.pages[-1:] == front
                    else closed.set()
                )
            )
            closed.wait()
        if not ((phone := self.app.serving.phone) and phone.placed):
            raise InputError(say("The phone is not in its place"))
        return phone.source(math.inf)

    def invitation(self, refresh: Action) -> Widget:
        def renew() -> None:
            self.phone(new_token=True)
            refresh()

        code = code_panel(self.app, self.phone().urls, renew, refresh)
        steps = Column(
            _step(1, say("Scan the code with a phone on the same Wi-Fi.")),
            _step(
                2, say("It warns you, now and about once a week, of this computer's own certificate. Tap:")
            ),
            Row(*(_warning(*each) for each in _WARNINGS), h=196, gap=14),
            _step(3, say("Allow the camera. Its picture comes only here.")),
            gap=6,
            grow=1 if look.portrait() else 1.25,
        )
        return (Column if look.portrait() else Row)(code, steps, gap=20)


class _PhoneSheet(Sheet):
    title = say("Waiting for the phone")
    wanted = (980, 980)

    def __init__(self, opener: PhoneOpener, closed: Action) -> None:
        super().__init__(opener.app)
        self._opener, self._closed, self._here = opener, closed, False

    def enter(self) -> None:
        self._ticking = Clock.schedule_interval(lambda _: self._tick(), _TICK_S)

    def leave(self) -> None:
        self._ticking.cancel()
        self._closed()

    def build(self) -> Widget:
        self.wanted = (620, 260) if self._here else (980, 980 if look.portrait() else 570)
        return Text(AIM, 26) if self._here else self._opener.invitation(self.refresh)

    def _tick(self) -> None:
        if not (phone := self.app.serving.phone) or phone.placed:
            self.close()
        elif phone.here != self._here:
            self._here = phone.here
            self.refresh()


def _step(number: int, words: Words) -> Widget:
    return Row(Text(str(number), 40, look.GOLD, display=True, w=34), Text(words, 21, align="left"))


def _warning(maker: str, *taps: Words) -> Widget:
    """A small picture of the browser's warning, with what to tap on it."""
    links = [
        Panel(Text(words, 17, _LINK), colour=look.WHITE, rim=look.GOLD, lit=True, pad=4, h=36)
        for words in taps
    ]
    alarm = Row(Icon("warning", look.RED, 28), Text(say("Not private"), 18, look.NIGHT), gap=2)
    screen = Panel(alarm, links[0], Text(say("then"), 14, look.SLATE, h=18), links[1], colour=_PAPER, gap=3)
    return Column(Text(maker, 17, look.DIM, h=22), screen, gap=2)
