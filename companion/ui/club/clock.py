"""The round's clock: choosing its length, showing it, and calling time over whatever page is open."""

import time
from collections.abc import Callable, Iterable
from typing import Any

from kivy.clock import Clock

from companion.club import Night, Nights
from companion.club.night import RoundClock
from companion.common.logs import passing_over
from companion.common.messages import Words, say
from companion.presenter.base import Presenter
from companion.presenter.club import planning
from companion.rules.pieces import plain
from companion.store import Store, StoreError
from companion.ui.kit import Button, Notice, Shell, Text, look
from companion.ui.kit.buttons import Action
from companion.ui.kit.look import u
from companion.ui.kit.symbols import draw_icon
from companion.ui.kit.text import write
from companion.ui.kit.wording import shown
from companion.ui.presented.link import PresenterLink

TICK_S = 0.25
_LAST_S = 60
_TIME = say(
    "Finish the battle that you are in. Then, in the game's menu, choose End the game and Count it now."
)
_alarms: list[Any] = []  # One at most.


def ask_minutes(app: Shell, chosen: Callable[[int], object]) -> None:
    link = PresenterLink(app, presenter := Presenter())
    planning.ask_minutes(presenter, chosen)
    link.follow()


class ClockButton(Button):
    def __init__(self, clock: RoundClock, action: Action) -> None:
        icon = "pause" if clock.ends else "play"
        super().__init__("", action, icon=icon, name="Clock", size=30, w=160)
        self._clock = clock
        self.follow()

    def follow(self) -> None:
        words, self.colour = _reading(self._clock)
        self.text = shown(words)
        self.redraw()


class ClockFace(Text):
    """For the match page, where a stray tap must not stop everybody's clock."""

    def __init__(self, clock: RoundClock) -> None:
        super().__init__("", 28, display=True, w=112)
        self._clock = clock
        self._follow()
        Clock.schedule_interval(self._follow, TICK_S)

    def draw(self) -> None:
        icon = "clock" if self._clock.ends else "pause"
        draw_icon(icon, self.x + u(14), self.center_y, u(24), self.colour)
        words = (self.x + u(30), self.y, self.width - u(30), self.height)
        self.cut = write(self.text, words, 28, self.colour, "left", display=True)

    def _follow(self, _: float = 0) -> bool:
        words, colour = _reading(self._clock)
        self.show(words, colour if self._clock.ends else look.DIM)
        return bool(self.get_root_window())


def _reading(clock: RoundClock) -> tuple[Words, look.Colour]:
    left = clock.seconds_left(now := time.time())
    colour = look.SLATE if not clock.ends else look.GREEN if left > _LAST_S else look.RED
    return clock.face(now) if left else say("Time!"), colour


def round_clock(store: Store, players: Iterable[str]) -> RoundClock | None:
    """The latest night's, while these players have been called to a game of it."""
    with passing_over(StoreError):
        if (night := Nights(store).latest()) and night.clock.minutes:
            called = ({*map(plain, game.players)} for game in night.open if game.after_match is not None)
            return night.clock if {*map(plain, players)} in called else None
    return None


def set_alarm(app: Shell, night: Night | None) -> None:
    def ring(_: float) -> None:
        # The app may have closed, or the game at this table may have ended the round.
        if app.pages and night and (now := Nights(app.store).latest()) and not now.over:  # noqa: SIM102
            if now.clock.ends == night.clock.ends:
                app.sounds.play("battle")
                app.show(Notice(app, say("Time is up!"), _TIME))

    while _alarms:
        _alarms.pop().cancel()
    if night and night.clock.ends and (left := night.clock.seconds_left(time.time())):
        _alarms.append(Clock.schedule_once(ring, left))
