"""What goes on over every page while a server is on."""

from functools import partial

from kivy.clock import Clock

from companion.common.messages import listed, say
from companion.ui.kit import Shell, look
from companion.ui.kit.drawing import Drawn, plate, spot
from companion.ui.kit.look import u
from companion.ui.kit.text import write
from companion.ui.kit.wording import screen_language, shown
from companion.ui.launch import Launch
from companion.ui.match.starting import club_of
from companion.ui.rig.saved_cameras import chosen_rig
from companion.ui.serving.controls import ControlsSheet, start_controls
from companion.ui.serving.phone import PhoneOpener
from companion.ui.serving.scoreboard import ScoreboardSheet

_TICK_S = 0.1


def start_serving(app: Shell, launch: Launch) -> None:
    """Only what the command line asked for."""
    club_of(app)
    app.add_widget(_OnAir(app))
    if launch.phone:
        app.source = PhoneOpener(app, partial(chosen_rig, app))
    if launch.scoreboard:
        app.attempt(app.serving.start_scoreboard)
        Clock.schedule_once(lambda _: app.show(ScoreboardSheet(app)))
    if launch.controls:
        app.attempt(partial(start_controls, app))
        Clock.schedule_once(lambda _: app.show(ControlsSheet(app)))


class _OnAir(Drawn):
    """Says which servers are on, and keeps them up to date."""

    def __init__(self, app: Shell) -> None:
        super().__init__()
        self._app, self.text = app, ""
        Clock.schedule_interval(self._tick, _TICK_S)

    def _tick(self, _: float) -> bool:
        serving = self._app.serving
        pages = {
            say("the controls"): serving.controls,
            say("the phone's page"): serving.phone,
            say("the scoreboard"): serving.scoreboard,
        }
        on = listed(words for words, server in pages.items() if server)
        if (text := shown(on and say("Serving {pages} on this Wi-Fi", pages=on))) != self.text:
            self.text = text
            self.redraw()
        for server in (serving.phone, serving.scoreboard):
            if server:
                server.speak_in(screen_language())
        if self._app.pages:
            self._app.attempt(serving.look)
        return bool(self._app.pages)

    def draw(self) -> None:
        if self.text:
            wide = u(30 + 6.4 * len(self.text))
            left = self.center_x - wide / 2
            plate((left, self.y - u(8), wide, u(25)), look.NIGHT, 8)
            spot(left + u(12), self.y + u(8), u(9), look.GREEN)
            write(self.text, (left + u(20), self.y, wide - u(24), u(17)), look.SMALLEST_TEXT)
