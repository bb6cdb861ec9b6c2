"""The first page."""

from kivy.uix.widget import Widget

from companion.history import History, Summary
from companion.ui.art import Emblem
from companion.ui.club.page import ClubPage, back_to_the_night, friendly_under_way, night_going_on
from companion.ui.coach.sheets import offer_to_explain
from companion.ui.collection.page import CollectionPage
from companion.ui.history.page import HistoryPage
from companion.ui.kit import Button, Column, Gap, Page, Row, look
from companion.ui.mat.page import MatPage
from companion.ui.match.starting import begin_match, open_demo, resume_match
from companion.ui.rig.page import CameraPage
from companion.ui.settings import SettingsSheet
from companion.ui.setup.games import GamesPage


class HomePage(Page):
    def framed(self) -> Widget:
        app, history = self.app, History(self.app.store)
        last = [self._again(history, match) for match in history.recent(1)]
        if (night := night_going_on(app)) and not friendly_under_way(history, night):
            last = [back_to_the_night(app, night, lit=True, h=104)]
        unfinished = any(button.colour == look.GOLD for button in last)
        play = Button(
            "New game" if last else "Play!",
            lambda: app.open(GamesPage(app)),
            look.GREEN if unfinished else look.GOLD,
            icon="play",
            size=44,
            name="Play",
            lit=not last,
            h=104 if last else 140,
        )
        others = [
            Button("Camera", lambda: app.open(CameraPage(app)), icon="camera"),
            Button("Collection", lambda: app.open(CollectionPage(app)), icon="cards"),
            Button("History", lambda: app.open(HistoryPage(app)), icon="cup"),
            Button("Club", lambda: app.open(ClubPage(app)), icon="people"),
            Button("How to play", lambda: offer_to_explain(app), icon="book"),
            Button("Mat", lambda: app.open(MatPage(app)), icon="mat"),
            Button("Demo", lambda: open_demo(app), icon="screen"),
            Button("Settings", lambda: app.show(SettingsSheet(app)), icon="sliders"),
        ]
        menu = Column(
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

    def _again(self, history: History, match: Summary) -> Button:
        def go() -> None:
            stored = history.match(match.number)
            if match.finished:
                begin_match(self.app, stored.end)
            else:
                resume_match(self.app, stored)

        note = f"{match.rules.label}: {', '.join(each.player for each in match.results)}"
        if match.finished:
            return Button("Rematch", go, look.BLUE, icon="again", note=note, size=32, h=104)
        return Button("Resume", go, look.GOLD, icon="next", note=note, size=32, lit=True, h=104)
