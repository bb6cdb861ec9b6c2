"""The club's first page: the roster, and the way to its nights."""

from functools import partial
from typing import Any

from kivy.uix.widget import Widget

from companion.club import Member, Night, Nights, Roster, results
from companion.common.messages import say
from companion.history import History, Standing
from companion.history.ledger import local_time
from companion.history.standings import record_words
from companion.languages import dated
from companion.rules.pieces import plain
from companion.ui.club.clock import set_alarm
from companion.ui.club.night import NightPage
from companion.ui.club.picker import ask_new_player, player_tile, tile_pages
from companion.ui.club.planning import PlanningPage
from companion.ui.club.player import PlayerPage
from companion.ui.kit import Button, Column, Icon, Menu, Page, Row, Shell, Text, look

_PAST_NIGHTS = 60  # `bakuref club list` has them all.


def night_going_on(app: Shell) -> Night | None:
    """Asked by the home page, so that after a restart the clock still calls time."""
    night = Nights(app.store).latest()
    set_alarm(app, night)
    return night if night and not night.over else None


def friendly_under_way(history: History, night: Night) -> bool:
    """Whether the last match, begun during the night but no part of it, is waiting to be resumed."""
    ours = {each.match for each in night.pairings}
    return any(
        not match.finished and match.number not in ours and match.when > night.started
        for match in history.recent(1)
    )


def back_to_the_night(app: Shell, night: Night, **options: Any) -> Button:
    game = night.next_up
    assert game
    note = say(
        "{round}: {first} v {second}", round=results.headline(night), first=game.first, second=game.second
    )
    go = partial(app.open, NightPage(app, night.number))
    return Button(night.called, go, look.GOLD, icon="cup", note=note, name="Club night", size=32, **options)


class ClubPage(Page):
    title = say("Club")

    def __init__(self, app: Shell) -> None:
        super().__init__(app)
        self._roster, self._nights, self._first = Roster(app.store), Nights(app.store), 0

    def actions(self) -> list[Widget]:
        ask = partial(ask_new_player, self.app, lambda _: self._turn(0))
        return [Button(say("New player"), ask, look.GREEN, icon="plus", w=180)]

    def build(self) -> Widget:
        app, records = self.app, {plain(each.player): each for each in self._roster.standings()}

        def tile(member: Member) -> Widget:
            record = records.get(plain(member.name), Standing(member.name))
            return player_tile(
                member, lambda: app.open(PlayerPage(app, member.name)), note=record_words(record)
            )

        if members := self._roster.members():
            grid = tile_pages(members, tile, (3, 4) if look.portrait() else (5, 2), self._first, self._turn)
        else:
            words = Text(
                say("Everyone who plays gets a crest and a record here."), 28, look.DIM, display=True, h=90
            )
            grid = Column(Icon("people", look.SLATE, 170, h=None), words)
        if going := night_going_on(app):
            night = back_to_the_night(app, going, grow=1.7)
        else:
            plan, about = lambda: app.open(PlanningPage(app)), say("round robin or knockout")
            night = Button(say("Club night!"), plan, look.GOLD, icon="cup", note=about, size=32, grow=1.7)
        past = Button(say("Past nights"), self._past if self._nights.numbers() else None, icon="calendar")
        return Column(grid, Row(past, night, h=80), gap=14)

    def _turn(self, first: int) -> None:
        self._first = first
        self.refresh()

    def _past(self) -> None:
        entries = [
            (
                dated(local_time(e.started), with_year=True),
                partial(self.app.open, NightPage(self.app, e.number)),
                {"note": results.headline(e)},
            )
            for e in map(self._nights.night, self._nights.numbers()[:_PAST_NIGHTS])
        ]
        self.app.show(Menu(self.app, say("Club nights"), entries))
