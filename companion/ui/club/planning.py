"""Beginning a club night: who has come, and what they will play."""

from collections.abc import Callable
from functools import partial
from typing import Any

from kivy.uix.widget import Widget

from companion.club import Member, Night, Roster
from companion.common.messages import say
from companion.presenter.base import Presenter
from companion.presenter.club.planning import Planning
from companion.presenter.offers import Item
from companion.ui.club.night import NightPage
from companion.ui.club.picker import ask_new_player, player_tile, tile_pages
from companion.ui.kit import Button, Column, Page, Row, Shell, Text, look
from companion.ui.presented.link import PresenterLink


class PlanningPage(Page):
    title = say("Who is here?")

    def __init__(self, app: Shell) -> None:
        super().__init__(app)
        self._roster, self._first = Roster(app.store), 0
        self._link = PresenterLink(app, presenter := Presenter(), heed=lambda _: self.refresh())
        self._planning = Planning(presenter, app.store, self._begun)

    def actions(self) -> list[Widget]:
        ask = partial(ask_new_player, self.app, self._added)
        return [Button(say("New player"), ask, look.GREEN, icon="plus", w=180)]

    def build(self) -> Widget:
        if members := self._roster.members():
            shape = (4, 4) if look.portrait() else (6, 2 if len(members) <= 12 else 3)
            grid = tile_pages(members, self._tile, shape, self._first, self._turn)
        else:
            grid = Text(say("Tap New player for everyone who has come."), 28, look.DIM, display=True)
        choices = [
            self._button(each, grow=1 if n else 1.6) for n, each in enumerate(self._planning.choices())
        ]
        start = self._button(self._planning.start(), size=30, grow=1.4)
        foot = [Row(*choices, h=70), Row(start, h=76)] if look.portrait() else [Row(*choices, start, h=74)]
        return Column(grid, *foot, gap=12)

    def _button(self, offered: Item, **layout: Any) -> Button:
        control, action = offered
        return Button(
            control.label, action and partial(self._do, action), **self._link.looks(control), **layout
        )

    def _do(self, action: Callable[[], object]) -> None:
        action()
        if self.app.page is self:
            self._link.follow()

    def _tile(self, member: Member) -> Widget:
        here, toggle = member.name in self._planning.here, partial(self._planning.toggle, member.name)
        return player_tile(member, partial(self._do, toggle), lit=here, faint=not here)

    def _turn(self, first: int) -> None:
        self._first = first
        self.refresh()

    def _added(self, name: str) -> None:
        self._planning.add(name)
        self._turn(0)

    def _begun(self, night: Night) -> None:
        self.app.open(NightPage(self.app, night.number), instead=True)
