"""Sound, full screen, and which way the tablet faces."""

from functools import partial

from kivy.core.window import Window
from kivy.uix.widget import Widget
from kivy.utils import platform

from companion.common.messages import say
from companion.store import Preferences
from companion.ui.kit import Button, Column, Row, Sheet, Switch
from companion.ui.match.speaker import give_voice
from companion.ui.serving.controls import ControlsSheet
from companion.ui.serving.scoreboard import ScoreboardSheet
from companion.web.running import can_serve


def fill_screen(full: bool) -> None:
    Window.fullscreen = "auto" if full else False


def lies_flat(preferences: Preferences) -> bool:
    """Until the players say, a tablet is taken to lie between them, and a window to be on a monitor."""
    return bool(preferences.get("flat", platform == "android" or bool(Window.fullscreen)))


class SettingsSheet(Sheet):
    title = say("Settings")
    wanted = (580, 468)

    def build(self) -> Widget:
        app = self.app
        return Column(
            Switch(say("Sound"), not app.sounds.muted, lambda on: app.sounds.mute(not on), h=64),
            Switch(say("Call the game aloud"), app.sounds.voice, partial(give_voice, app), h=64),
            Switch(
                say("The tablet lies flat: face each player"),
                lies_flat(app.preferences),
                self._lay_flat,
                h=64,
            ),
            None
            if platform == "android"
            else Switch(say("Full screen"), bool(Window.fullscreen), self._fill, h=64),
            Row(
                Button(
                    say("Tablets and phones"), lambda: app.show(ControlsSheet(app)), icon="phone", grow=1.3
                ),
                Button(say("Scoreboard"), lambda: app.show(ScoreboardSheet(app)), icon="screen"),
                h=64,
            )
            if can_serve()
            else None,
        )

    def _lay_flat(self, flat: bool) -> None:
        self.app.preferences.set("flat", flat)
        self.app.page.refresh()

    def _fill(self, full: bool) -> None:
        fill_screen(full)
        self.app.preferences.set("full screen", full)
