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
from companion.ui.rig.saved_cameras import chosen_rig
from companion.ui.serving.phone import PhoneOpener
from companion.ui.serving.scoreboard import ScoreboardSheet

_TICK_S = 0.1


def start_serving(app: Shell, launch: Launch) -> None:
    """Only what the command line asked for."""
    app.add_widget(_OnAir(app))
    if launch.phone:
        app.source = PhoneOpener(app, partial(chosen_rig, app))
    if launch.scoreboard:
        app.attempt(app.serving.start_scoreboard)
        Clock.schedule_once(lambda _: app.show(ScoreboardSheet(app)))


class _OnAir(Drawn):
    """Says which servers are on, and tells the scoreboard of the match that is on the screen."""

    def __init__(self, app: Shell) -> None:
        super().__init__()
        self._app, self.text = app, ""
        self._told: tuple[object, ...] = ()
        Clock.schedule_interval(self._tick, _TICK_S)

    def _tick(self, _: float) -> bool:
        phone, board = self._app.serving.phone, self._app.serving.scoreboard
        on = listed([say("the phone's page")] * bool(phone) + [say("the scoreboard")] * bool(board))
        if (text := shown(on and say("Serving {pages} on this Wi-Fi", pages=on))) != self.text:
            self.text = text
            self.redraw()
        match = self._app.table and self._app.table.match
        state = match.state if match else None
        if phone:
            phone.speak_in(screen_language())
        if self._told != (board, state, screen_language()):
            self._told = board, state, screen_language()
            if board:
                board.speak_in(screen_language())
                board.show_match(state.game if state else None, in_doubt=bool(state and state.in_doubt))
        return bool(self._app.pages)

    def draw(self) -> None:
        if self.text:
            wide = u(30 + 6.4 * len(self.text))
            left = self.center_x - wide / 2
            plate((left, self.y - u(8), wide, u(25)), look.NIGHT, 8)
            spot(left + u(12), self.y + u(8), u(9), look.GREEN)
            write(self.text, (left + u(20), self.y, wide - u(24), u(17)), look.SMALLEST_TEXT)
