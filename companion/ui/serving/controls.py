"""Letting tablets and phones be the controls."""

from collections.abc import Callable

from kivy.uix.widget import Widget

from companion.common.messages import say
from companion.presenter.base import Presenter
from companion.presenter.club.access import Access, Holder
from companion.presenter.club.organiser import codes_item, tables_item
from companion.presenter.club.tables import ClubTables
from companion.presenter.offers import Item
from companion.ui.kit import Button, Column, Gap, Icon, Row, Sheet, Shell, Switch, Text, look
from companion.ui.presented.link import PresenterLink
from companion.ui.serving.qr_code import code_panel

_ABOUT = say("Play in the browser of any tablet or phone on this Wi-Fi, at one table or at several.")
_HOW = say(
    "Scan the code to play at this table. The browser warns of this computer's own certificate: go on."
)
_OWN = Holder(Access.TABLE, 1)


def start_controls(app: Shell) -> None:
    app.serving.start_controls()
    assert app.club
    app.club.take_up_games(2)  # The app's own is resumed from the home page.


class ControlsSheet(Sheet):
    title = say("Tablets and phones")

    def build(self) -> Widget:
        controls = self.app.serving.controls
        switch = Switch(say("Let them play"), bool(controls), self._turn, h=64)
        more = Row(self._button(tables_item), self._button(codes_item), h=64) if controls else None
        words = Column(switch, Text(_HOW if controls else _ABOUT, 22), more)
        beside = code_panel(self.app, controls.urls(_OWN), self._renew, self.refresh) if controls else None
        self.wanted = (580, 820) if look.portrait() else (900, 520)
        return (Column if look.portrait() else Row)(
            words, beside or Column(Gap(), Icon("phone", look.SLATE, 200), Gap()), gap=20
        )

    def _button(self, make: Callable[[Presenter, ClubTables], Item]) -> Button:
        assert self.app.club
        link = PresenterLink(self.app, presenter := Presenter(), heed=lambda _: self.refresh())
        control, action = make(presenter, self.app.club)

        def tap() -> None:
            assert action
            action()
            link.follow()

        return Button(control.label, tap, **link.looks(control))

    def _turn(self, on: bool) -> None:
        try:
            start_controls(self.app) if on else self.app.serving.stop_controls()
        finally:
            self.refresh()

    def _renew(self) -> None:
        self.app.serving.start_controls().renew(_OWN)
        self.refresh()
