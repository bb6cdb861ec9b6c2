"""Players at the tablet: they make a game's moves by touch, and wait for the screen to show each."""

from companion.ui.home import HomePage
from companion.ui.match.asking import AskPanel
from companion.ui.match.starting import table_of
from tests.companion.ui.finger import Screen
from tests.support.tapping import Tapping


class Players(Screen, Tapping):
    def __init__(self, store):
        super().__init__(store)
        self.open(HomePage(self.app))

    @property
    def match(self):
        return table_of(self.app).match

    @property
    def presenter(self):
        return self.app.page.presenter

    @property
    def panel(self):
        return next(iter(self.widgets(AskPanel)), None)

    @property
    def asked_gate(self):
        return self.panel.ask.gate

    def is_on(self, name):
        return self.find(name).on

    def lift(self, touch):
        super().lift(touch)
        self.wait()

    def start(self, game, moves=(), faces=()):
        table_of(self.app).open(game, faces, moves)
        self.wait()

    def catch_up(self):
        """Until the screen shows all that the sensors have passed on."""
        if self.match:
            self.match.do(lambda _: (), self.match)
        self.wait()
        self.pass_time(0.1)
