"""Turning the scoreboard on."""

from kivy.uix.widget import Widget

from companion.common.messages import say
from companion.ui.kit import Column, Gap, Icon, Row, Sheet, Switch, Text, look
from companion.ui.serving.qr_code import code_panel
from companion.web.running import OVERLAY

_ABOUT = say("Show the match and the club night's standings on a TV, on spectators' phones or in OBS.")
_PRIVATE = say("Anyone on this Wi-Fi who has the address can watch. It shows no video and no hidden card.")
_HOW = say(
    "Scan the code, or type the address in a TV's browser. For OBS, add {overlay} to it.", overlay=OVERLAY
)


class ScoreboardSheet(Sheet):
    title = say("Scoreboard")

    def build(self) -> Widget:
        board = self.app.serving.scoreboard
        switch = Switch(say("Show it on other screens"), bool(board), self._turn, h=64)
        words = Column(switch, Text(_HOW if board else _ABOUT, 22), Text(_PRIVATE, 19, look.DIM))
        beside = code_panel(self.app, board.urls, self._renew, self.refresh) if board else None
        self.wanted = (580, 820) if look.portrait() else (900, 520)
        return (Column if look.portrait() else Row)(
            words, beside or Column(Gap(), Icon("screen", look.SLATE, 200), Gap()), gap=20
        )

    def _turn(self, on: bool) -> None:
        try:
            self.app.serving.start_scoreboard() if on else self.app.serving.stop_scoreboard()
        finally:
            self.refresh()

    def _renew(self) -> None:
        self.app.serving.start_scoreboard(new_token=True)
        self.refresh()
