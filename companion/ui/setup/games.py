"""Which game?"""

from kivy.uix.widget import Widget

from companion.presenter.setup.views import GameGroup, GamesView
from companion.presenter.views import Control
from companion.ui.art import draw_card
from companion.ui.kit import Column, Icon, Panel, Row, Text, Tile, look
from companion.ui.kit.drawing import Drawn, plate
from companion.ui.kit.symbols import draw_badge
from companion.ui.kit.text import write
from companion.ui.presented.sender import Sender


class _SampleCard(Drawn):
    def __init__(self, hsp: bool, colour: look.Colour) -> None:
        super().__init__(w=76, h=108)
        self._hsp, self._colour = hsp, colour

    def draw(self) -> None:
        draw_card(self.area, self._colour, "")
        step = self.height / 5.4
        for row, attribute in enumerate(("pyrus", "aquos", "ventus")):
            y = self.top - (0.9 + row) * step
            draw_badge(attribute, self.x + 0.8 * step, y, 0.85 * step)
            write(f"+{150 - 50 * row}", (self.x + 1.3 * step, y - step / 2, 2.2 * step, step), 14)
        if self._hsp:
            tag = (self.x - 0.2 * step, self.y + 0.35 * step, self.width + 0.4 * step, 1.3 * step)
            plate(tag, look.WHITE, 8)
            write("200 HSP", tag, 17, look.NIGHT, display=True)


def games(view: GamesView, sender: Sender) -> Widget:
    groups = (_group(each, sender) for each in view.groups)
    return Column(*groups, gap=14) if look.portrait() else Row(*groups, gap=14)


def _group(group: GameGroup, sender: Sender) -> Widget:
    colour = look.GOLD if group.hsp else look.BLUE
    words = Column(
        Text(group.answer, 46, colour, align="left", display=True),
        Text(group.detail, 19, align="left"),
        gap=0,
    )
    tiles = [_tile(each, colour, sender) for each in group.games]
    return Panel(
        Row(_SampleCard(group.hsp, colour), words, h=116, gap=24, pad=6), *tiles, colour=look.WELL, gap=12
    )


def _tile(game: Control, colour: look.Colour, sender: Sender) -> Widget:
    return Tile(
        game.label,
        sender.action(game),
        Icon(game.icon, colour, 64),
        Column(
            Text(game.label, 36, align="left", display=True),
            Text(game.note, 19, look.DIM, align="left"),
            gap=0,
        ),
        Icon("next", colour),
        orientation="horizontal",
        colour=look.mix(look.PANEL, colour, 0.1),
        rim=colour,
        pad=18,
        gap=18,
    )
