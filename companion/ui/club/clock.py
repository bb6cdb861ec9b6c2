"""The round's clock: choosing its length, showing it, and calling time over whatever page is open."""

import time
from collections.abc import Callable
from functools import partial
from typing import Any

from kivy.clock import Clock

from companion.club import Night, Nights
from companion.club.night import RoundClock
from companion.ui.kit import Button, Menu, Notice, NumberSheet, Shell, look
from companion.ui.kit.buttons import Action

_USUAL_MINUTES = (5, 10, 15, 20, 30)
_LAST_S = 60
_TIME = "Finish the battle that you are in. Then, in the game's menu, choose End the game and Count it now."
_alarms: list[Any] = []  # One at most.


def ask_minutes(app: Shell, chosen: Callable[[int], object]) -> None:
    other = NumberSheet(app, "Minutes for each round", chosen, digits=3)
    entries: list[tuple[str, Action]] = [("No clock", partial(chosen, 0))]
    entries += [(f"{minutes} minutes", partial(chosen, minutes)) for minutes in _USUAL_MINUTES]
    app.show(Menu(app, "How long is a round?", [*entries, ("Another length", partial(app.show, other))]))


class ClockButton(Button):
    def __init__(self, clock: RoundClock, action: Action) -> None:
        icon = "pause" if clock.ends else "play"
        super().__init__("", action, icon=icon, name="Clock", size=30, w=160)
        self._clock = clock
        self.follow()

    def follow(self) -> None:
        now, running = time.time(), bool(self._clock.ends)
        left = self._clock.seconds_left(now)
        self.text = self._clock.face(now) if left else "Time!"
        self.colour = look.SLATE if not running else look.GREEN if left > _LAST_S else look.RED
        self.redraw()


def set_alarm(app: Shell, night: Night | None) -> None:
    def ring(_: float) -> None:
        # The app may have closed, or the game at this table may have ended the round.
        if app.pages and night and (now := Nights(app.store).latest()) and not now.over:  # noqa: SIM102
            if now.clock.ends == night.clock.ends:
                app.sounds.play("battle")
                app.show(Notice(app, "Time is up!", _TIME))

    while _alarms:
        _alarms.pop().cancel()
    if night and night.clock.ends and (left := night.clock.seconds_left(time.time())):
        _alarms.append(Clock.schedule_once(ring, left))
