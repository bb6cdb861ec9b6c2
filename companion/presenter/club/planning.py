"""Beginning a club night: who has come, and what they will play."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from companion.club import ClubError, Kind, Night, Nights, Roster, running
from companion.club.night import FEWEST_PLAYERS, MOST_PLAYERS, RoundClock
from companion.common.messages import counted, say
from companion.history import History
from companion.presenter.base import Presenter
from companion.presenter.offers import Action, Item, item
from companion.presenter.views import Tone
from companion.rules import RuleSet
from companion.store import Store

_KINDS = {
    Kind.ROUND_ROBIN: ("again", say("everyone plays everyone")),
    Kind.KNOCKOUT: ("bracket", say("lose and you are out")),
}
_USUAL_MINUTES = (5, 10, 15, 20, 30)


class Planning:
    """It starts from the last night's choices, or else from the game that was played last."""

    def __init__(self, screen: Presenter, store: Store, begun: Callable[[Night], object]) -> None:
        self.here = list[str]()
        self._screen, self._roster, self._begun = screen, Roster(store), begun
        if last := Nights(store).latest():
            self._plan = Night(last.kind, last.rules, clock=RoundClock(last.clock.minutes), title=last.title)
        else:
            played = (match.rules for match in History(store).recent(1))
            self._plan = Night(Kind.ROUND_ROBIN, next(played, RuleSet.ARENA))

    def toggle(self, name: str) -> None:
        if name in self.here:
            self.here.remove(name)
        else:
            self.add(name)

    def add(self, name: str) -> None:
        if name not in self.here and len(self.here) >= MOST_PLAYERS:
            raise ClubError(
                say("A club night takes {most_players} players at most.", most_players=MOST_PLAYERS)
            )
        self.here += [name] * (name not in self.here)

    def choices(self) -> list[Item]:
        plan, minutes = self._plan, self._plan.clock.minutes
        icon, about = _KINDS[plan.kind]
        clock = say("{minutes} minutes", minutes=minutes) if minutes else say("No clock")
        ask = partial(ask_minutes, self._screen, self._set_minutes)
        return [
            item("kind", plan.kind.label, self._ask_kind, icon=icon, note=about, name=say("Kind of night")),
            item("rules", plan.rules.called, self._ask_rules, note=say("the game"), name=say("Game")),
            item("clock", clock, ask, note=say("for each round"), name=say("Clock")),
        ]

    def start(self) -> Item:
        count = len(self.here)
        games, short = (
            count - 1 if self._plan.kind is Kind.KNOCKOUT else count * (count - 1) // 2,
            FEWEST_PLAYERS - count,
        )
        note = (
            counted("pick {count} more player", "pick {count} more players", short)
            if short > 0
            else counted(
                "{players} players, {count} game", "{players} players, {count} games", games, players=count
            )
        )
        start: Action | None = None if short > 0 else self._start
        return item("start", say("Start!"), start, tone=Tone.MAIN, note=note)

    def _start(self) -> None:
        self._begun(self._roster.begin_night(self._plan, self.here))

    def _choose(self, **choice: Any) -> None:
        self._plan = replace(self._plan, **choice)

    def _set_minutes(self, minutes: int) -> None:
        self._choose(clock=running.with_clock(self._plan, minutes).clock)

    def _ask_kind(self) -> None:
        items = [
            item(kind, kind.label, partial(self._choose, kind=kind), icon=icon, note=about)
            for kind, (icon, about) in _KINDS.items()
        ]
        self._screen.menu(say("What kind of night?"), items)

    def _ask_rules(self) -> None:
        self._screen.menu(
            say("Which game?"), [item(e, e.called, partial(self._choose, rules=e)) for e in RuleSet]
        )


def ask_minutes(screen: Presenter, chosen: Callable[[int], object]) -> None:
    other = partial(screen.ask_number, say("Minutes for each round"), chosen, digits=3)
    usual = (item(str(n), say("{minutes} minutes", minutes=n), partial(chosen, n)) for n in _USUAL_MINUTES)
    items = [
        item("none", say("No clock"), partial(chosen, 0)),
        *usual,
        item("other", say("Another length"), other),
    ]
    screen.menu(say("How long is a round?"), items)
