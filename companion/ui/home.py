"""The first page."""

from kivy.uix.widget import Widget

from companion.common.logs import passing_over
from companion.common.messages import joined, say
from companion.history import History, Summary
from companion.languages import LANGUAGES, language
from companion.presenter.base import Presenter
from companion.presenter.coach.teaching import offer_to_explain
from companion.store import StoreError
from companion.ui.art import Emblem
from companion.ui.club.page import ClubPage, back_to_the_night, friendly_under_way, night_going_on
from companion.ui.collection.page import CollectionPage
from companion.ui.history.page import HistoryPage
from companion.ui.kit import Button, Column, Gap, Page, Row, Tabs, look
from companion.ui.kit.wording import screen_language
from companion.ui.mat.page import MatPage
from companion.ui.match.starting import open_demo, table_of
from companion.ui.presented.link import PresenterLink
from companion.ui.rig.page import CameraPage
from companion.ui.settings import SettingsSheet
from companion.ui.setup.page import SetupPage


class HomePage(Page):
    def framed(self) -> Widget:
        app, history = self.app, History(self.app.store)
        last = [self._again(history, match) for match in history.recent(1)]
        if (night := night_going_on(app)) and not friendly_under_way(history, night):
            last = [back_to_the_night(app, night, lit=True, h=104)]
        unfinished = any(button.colour == look.GOLD for button in last)
        play = Button(
            say("New game") if last else say("Play!"),
            lambda: app.open(SetupPage(app)),
            look.GREEN if unfinished else look.GOLD,
            icon="play",
            size=44,
            name="Play",
            lit=not last,
            h=104 if last else 140,
        )
        others = [
            Button(say("Camera"), lambda: app.open(CameraPage(app)), icon="camera"),
            Button(say("Collection"), lambda: app.open(CollectionPage(app)), icon="cards"),
            Button(say("History"), lambda: app.open(HistoryPage(app)), icon="cup"),
            Button(say("Club"), lambda: app.open(ClubPage(app)), icon="people"),
            Button(say("How to play"), self._explain, icon="book"),
            Button(say("Mat"), lambda: app.open(MatPage(app)), icon="mat"),
            Button(say("Demo"), lambda: open_demo(app), icon="screen"),
            Button(say("Settings"), lambda: app.show(SettingsSheet(app)), icon="sliders"),
        ]
        menu = Column(
            self._languages(),
            Gap(),
            *last,
            play,
            Row(*others[:4], h=104, gap=12),
            Row(*others[4:], h=104, gap=12),
            Gap(),
            gap=12,
            grow=1.08,
        )
        return Column(Emblem(), menu, pad=28) if look.portrait() else Row(Emblem(), menu, pad=28, gap=36)

    def _languages(self) -> Widget:
        """Each under its own name, for someone who cannot read the present one."""
        return Tabs(LANGUAGES, screen_language().code, self._speak_in, h=48)

    def _speak_in(self, code: str) -> None:
        self.app.speak_in(language(code))
        with passing_over(StoreError):
            self.app.preferences.set("language", code)

    def _explain(self) -> None:
        link = PresenterLink(self.app, presenter := Presenter())
        offer_to_explain(presenter)
        link.follow()

    def _again(self, history: History, match: Summary) -> Button:
        def go() -> None:
            stored = history.match(match.number)
            if match.finished:
                table_of(self.app).begin(stored.end)
            else:
                table_of(self.app).resume(stored)

        note = say(
            "{game}: {players}", game=match.rules.called, players=joined(e.player for e in match.results)
        )
        if match.finished:
            return Button(say("Rematch"), go, look.BLUE, icon="again", note=note, size=32, h=104)
        return Button(say("Resume"), go, look.GOLD, icon="next", note=note, size=32, lit=True, h=104)
