"""Beginning a club night: who has come, and what they will play."""

from dataclasses import replace
from functools import partial
from typing import Any

from kivy.uix.widget import Widget

from companion.club import Kind, Member, Night, Nights, Roster, running
from companion.club.night import FEWEST_PLAYERS, MOST_PLAYERS, ClubError, RoundClock
from companion.common.messages import counted, say
from companion.history import History
from companion.rules import RuleSet
from companion.ui.club.clock import ask_minutes
from companion.ui.club.night import NightPage
from companion.ui.club.picker import ask_new_player, player_tile, tile_pages
from companion.ui.kit import Button, Column, Menu, Page, Row, Shell, Text, look

_KINDS = {
    Kind.ROUND_ROBIN: ("again", say("everyone plays everyone")),
    Kind.KNOCKOUT: ("bracket", say("lose and you are out")),
}


class PlanningPage(Page):
    """It starts from the last night's choices, or else from the game that was played last."""

    title = say("Who is here?")

    def __init__(self, app: Shell) -> None:
        super().__init__(app)
        self._roster, self._first, self._here = Roster(app.store), 0, list[str]()
        if last := Nights(app.store).latest():
            self._plan = Night(last.kind, last.rules, clock=RoundClock(last.clock.minutes), title=last.title)
        else:
            played = (match.rules for match in History(app.store).recent(1))
            self._plan = Night(Kind.ROUND_ROBIN, next(played, RuleSet.ARENA))

    def actions(self) -> list[Widget]:
        ask = partial(ask_new_player, self.app, self._added)
        return [Button(say("New player"), ask, look.GREEN, icon="plus", w=180)]

    def build(self) -> Widget:
        plan, count = self._plan, len(self._here)
        if members := self._roster.members():
            shape = (4, 4) if look.portrait() else (6, 2 if len(members) <= 12 else 3)
            grid = tile_pages(members, self._tile, shape, self._first, self._turn)
        else:
            grid = Text(say("Tap New player for everyone who has come."), 28, look.DIM, display=True)
        (icon, about), minutes = _KINDS[plan.kind], plan.clock.minutes
        choices = [
            Button(plan.kind.label, self._ask_kind, icon=icon, note=about, name="Kind of night", grow=1.6),
            Button(plan.rules.called, self._ask_rules, note=say("the game"), name="Game"),
            Button(
                say("{minutes} minutes", minutes=minutes) if minutes else say("No clock"),
                partial(ask_minutes, self.app, self._set_minutes),
                note=say("for each round"),
                name="Clock",
            ),
        ]
        games = count - 1 if plan.kind is Kind.KNOCKOUT else count * (count - 1) // 2
        short = FEWEST_PLAYERS - count
        note = (
            counted("pick {count} more player", "pick {count} more players", short)
            if short > 0
            else counted(
                "{players} players, {count} game", "{players} players, {count} games", games, players=count
            )
        )
        start = Button(
            say("Start!"), None if short > 0 else self._start, look.GOLD, note=note, size=30, grow=1.4
        )
        foot = [Row(*choices, h=70), Row(start, h=76)] if look.portrait() else [Row(*choices, start, h=74)]
        return Column(grid, *foot, gap=12)

    def _tile(self, member: Member) -> Widget:
        here = member.name in self._here
        return player_tile(member, partial(self._toggle, member.name), lit=here, faint=not here)

    def _turn(self, first: int) -> None:
        self._first = first
        self.refresh()

    def _toggle(self, name: str) -> None:
        if name in self._here:
            self._here.remove(name)
        elif len(self._here) < MOST_PLAYERS:
            self._here.append(name)
        else:
            raise ClubError(
                say("A club night takes {most_players} players at most.", most_players=MOST_PLAYERS)
            )
        self.refresh()

    def _added(self, name: str) -> None:
        self._first = 0
        if name not in self._here:
            self._toggle(name)

    def _choose(self, **choice: Any) -> None:
        self._plan = replace(self._plan, **choice)
        self.refresh()

    def _set_minutes(self, minutes: int) -> None:
        self._choose(clock=running.with_clock(self._plan, minutes).clock)

    def _ask_kind(self) -> None:
        entries = [
            (kind.label, partial(self._choose, kind=kind), {"icon": icon, "note": about})
            for kind, (icon, about) in _KINDS.items()
        ]
        self.app.show(Menu(self.app, say("What kind of night?"), entries))

    def _ask_rules(self) -> None:
        entries = [(each.called, partial(self._choose, rules=each)) for each in RuleSet]
        self.app.show(Menu(self.app, say("Which game?"), entries))

    def _start(self) -> None:
        night = self._roster.begin_night(self._plan, self._here)
        self.app.open(NightPage(self.app, night.number), instead=True)
