"""The top of the match page: what the game is waiting for, and the buttons that are always at hand."""

from collections.abc import Sequence

from kivy.uix.widget import Widget

from companion.results import headline, shooter
from companion.rules import Game
from companion.ui.kit import Column, Gap, Row, Text, look
from companion.ui.kit.buttons import Action, Tappable
from companion.ui.kit.drawing import Drawn, plate
from companion.ui.kit.look import u
from companion.ui.kit.symbols import draw_icon
from companion.ui.kit.text import write
from companion.ui.match.feed import Status


class Lamp(Tappable, Drawn):
    """The state of the camera, the mat or the disk."""

    def __init__(self, name: str, status: Status, action: Action, *, worded: bool = True) -> None:
        super().__init__(w=112 if worded else 48)
        self.name, self.action, self._status, self._worded = name, action, status, worded

    @property
    def text(self) -> str:
        return self._status.word

    def show(self, status: Status) -> None:
        if status != self._status:
            self._status = status
            self.redraw()

    def draw(self) -> None:
        status = self._status
        colour = (
            look.RED if not status.well else look.GOLD if status.icon in ("hand", "pause") else look.GREEN
        )
        plate(self.area, look.mix(look.NIGHT, colour, 0.12))
        plate(self.area, look.faded(colour, 0.6), kind="rim")
        draw_icon(status.icon, self.x + u(23), self.center_y, u(24), colour)
        if not self._worded:
            if not status.well:
                draw_icon("close", self.center_x, self.center_y, u(40), colour)
            return
        write(
            status.word, (self.x + u(38), self.y + u(4), self.width - u(43), self.height - u(8)), 17, colour
        )


def top_bar(game: Game, menu: Widget, buttons: Sequence[Widget]) -> Widget:
    seat = shooter(game)
    words = game.rules.label if game.finished else headline(game)
    if game.over and not game.finished and not game.choice:
        words = "Show the cards that you won face down"
    said = Text(
        words,
        34,
        look.WHITE if seat is None else look.SEATS[seat],
        align="center" if look.portrait() else "left",
        display=True,
    )
    if look.portrait():
        return Column(Row(menu, Gap(), *buttons, h=52, gap=6), said, h=104, gap=6)
    return Row(menu, Row(Gap(w=2), said, gap=4), *buttons, h=52, gap=6)
