"""Which game?"""

from functools import partial

from kivy.uix.widget import Widget

from companion.rules import RuleSet
from companion.ui.art import draw_card
from companion.ui.kit import Column, Icon, Page, Panel, Row, Text, Tile, look
from companion.ui.kit.drawing import Drawn, plate
from companion.ui.kit.symbols import draw_badge
from companion.ui.kit.text import write
from companion.ui.setup.players import PlayersPage

GAMES = {
    RuleSet.ARENA: ("cards", "A field of cards. Capture cards and Bakugan. Most HSP wins."),
    RuleSet.QUICK: ("bolt", "One card in the middle. The fastest way to play."),
    RuleSet.THREE_GATES: ("flag", "Gold, silver and copper gates. First to win three."),
    RuleSet.LIFE_GAUGE: ("heart", "Two players. Knock out your rival's 500 life."),
}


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


class GamesPage(Page):
    title = "Do your cards show HSP?"

    def build(self) -> Widget:
        groups = (
            self._group(True, "Yes", "There is an HSP number on each Gate Card", look.GOLD),
            self._group(False, "No", "My Gate Cards have only the six bonuses", look.BLUE),
        )
        return Column(*groups, gap=14) if look.portrait() else Row(*groups, gap=14)

    def _group(self, hsp: bool, answer: str, detail: str, colour: look.Colour) -> Widget:
        words = Column(
            Text(answer, 46, colour, align="left", display=True), Text(detail, 19, align="left"), gap=0
        )
        tiles = [self._tile(rules, colour) for rules in GAMES if rules.counts_hsp == hsp]
        return Panel(
            Row(_SampleCard(hsp, colour), words, h=116, gap=24, pad=6), *tiles, colour=look.WELL, gap=12
        )

    def _tile(self, rules: RuleSet, colour: look.Colour) -> Widget:
        icon, about = GAMES[rules]
        name = Text(rules.label, 36, align="left", display=True)
        return Tile(
            rules.label,
            partial(self._choose, rules),
            Icon(icon, colour, 64),
            Column(name, Text(about, 19, look.DIM, align="left"), gap=0),
            Icon("next", colour),
            orientation="horizontal",
            colour=look.mix(look.PANEL, colour, 0.1),
            rim=colour,
            pad=18,
            gap=18,
        )

    def _choose(self, rules: RuleSet) -> None:
        self.app.open(PlayersPage(self.app, rules))
