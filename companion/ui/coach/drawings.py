"""The coach's drawings. Each is set out on a board 160 wide and 100 high, from its bottom left corner."""

from collections.abc import Callable, Mapping
from typing import Any

from kivy.graphics import PopMatrix, PushMatrix, Rotate

from companion.common.messages import Words
from companion.presenter.pieces import ABILITY_ICONS, KIND_NAMES
from companion.rules import Attribute, RuleSet
from companion.rules.pieces import METALS
from companion.ui.art import draw_card
from companion.ui.kit import look
from companion.ui.kit.drawing import Area, Drawn, halo, plate, spot
from companion.ui.kit.look import Colour, u
from companion.ui.kit.symbols import draw_badge, draw_icon
from companion.ui.kit.text import write

_BOARD = (160, 100)
_MINE, _RIVALS = look.SEATS[:2]
_BONUSES = ("+100", "+50", "0", "+150", "+80", "+20")


class Drawing(Drawn):
    """`attribute` is that of the toy or the bonus in question. Words too small to read are left out."""

    def __init__(
        self, name: str, rules: RuleSet = RuleSet.ARENA, players: int = 2, attribute: str = "", **options: Any
    ) -> None:
        super().__init__(**options)
        self._name, self._rules, self._players, self._attribute = name, rules, players, attribute or "pyrus"

    def draw(self) -> None:
        spot(self.center_x, self.center_y, 1.25 * self._scale * _BOARD[1], look.faded(look.BLUE, 0.3), "rays")
        scene: Callable[[], None] = getattr(self, f"_draw_{self._name}")
        scene()

    @property
    def _scale(self) -> float:
        return float(min(self.width / _BOARD[0], self.height / _BOARD[1]))

    def _at(self, x: float, y: float) -> tuple[float, float]:
        scale = self._scale
        return self.center_x + scale * (x - _BOARD[0] / 2), self.center_y + scale * (y - _BOARD[1] / 2)

    def _box(self, x: float, y: float, wide: float, high: float) -> Area:
        """Round that middle."""
        return *self._at(x - wide / 2, y - high / 2), self._scale * wide, self._scale * high

    def _words(
        self, text: Words, x: float, y: float, wide: float, high: float, colour: Colour = look.WHITE
    ) -> None:
        if (size := 0.8 * high * self._scale / u(1)) >= look.SMALLEST_TEXT:
            write(text, self._box(x, y, wide, high), size, colour, display=True)

    def _icon(self, name: str, x: float, y: float, side: float, colour: Colour = look.WHITE) -> None:
        draw_icon(name, *self._at(x, y), self._scale * side, colour)

    def _card(self, x: float, y: float, wide: float, high: float, colour: Colour, icon: str = "gate") -> None:
        draw_card(self._box(x, y, wide, high), colour, icon)

    def _ball(self, x: float, y: float, side: float, attribute: str) -> None:
        draw_badge(attribute, *self._at(x, y), self._scale * side)

    def _open_toy(self, x: float, y: float, side: float, attribute: str) -> None:
        """With its wings spread and its feet down."""
        colour = look.visible_colour(attribute)
        for angle, reach, wide in ((38, 0.72, 0.3), (68, 0.66, 0.3), (152, 0.48, 0.26)):
            for way in (1, -1):
                PushMatrix()
                Rotate(angle=way * angle, origin=self._at(x, y))
                limb = self._box(x, y + reach * side * 0.8, wide * side, 0.62 * side)
                plate(limb, look.mix(colour, look.NIGHT, angle / 400), 99)
                PopMatrix()
        spot(*self._at(x, y + 0.58 * side), self._scale * 0.42 * side, colour, "ball")
        for way in (1, -1):
            spot(*self._at(x + 0.08 * way * side, y + 0.63 * side), self._scale * 0.09 * side, look.GOLD)
        self._ball(x, y, side, attribute)

    def _tag(self, text: str, x: float, y: float, wide: float, high: float) -> None:
        halo(self._box(x, y, wide, high), look.faded(look.GOLD, 0.6))
        plate(self._box(x, y, wide, high), look.GOLD, 8)
        self._words(text, x, y, wide - 2, high - 1, look.NIGHT)

    def _face(self, marked: str) -> None:
        self._card(80, 50, 64, 96, look.METALS[1], "")
        self._icon("gate", 96, 58, 22, look.faded(look.WHITE, 0.4))
        for row, (attribute, amount) in enumerate(zip(Attribute, _BONUSES, strict=True)):
            y = 87 - 12.5 * row
            if attribute == marked:
                plate(self._box(70, y, 38, 13), look.GOLD, 8)
                self._icon("next", 36, y, 20, look.GOLD)
            self._ball(59, y, 11, attribute)
            self._words(amount, 76, y, 22, 10, look.NIGHT if attribute == marked else look.WHITE)

    def _draw_box(self) -> None:
        for n, attribute in enumerate(("pyrus", "aquos", "ventus")):
            self._ball(46 + 34 * n, 80, 28, attribute)
        plain = self._rules.counts_hsp
        cards = [(_MINE, "gate")] * 3 if plain else [(metal, "gate") for metal in look.METALS]
        cards += [] if plain else [(colour, "bolt") for colour in look.ABILITIES.values()]
        wide = 30 if plain else 24
        for n, (colour, icon) in enumerate(cards):
            self._card(
                80 + (wide + 3 + plain) * (n - (len(cards) - 1) / 2), 34, wide, 1.55 * wide, colour, icon
            )

    def _draw_lay(self) -> None:
        alone = self._rules in (RuleSet.QUICK, RuleSet.LIFE_GAUGE)
        seats = (
            [0]
            if alone
            else [0, 1] * 2
            if self._rules is RuleSet.ARENA and self._players == 2
            else range(self._players)
        )
        for n, seat in enumerate(seats):
            x = 80 if alone else 103 - 46 * (n % 2)
            self._card(x, 50 if len(seats) < 3 else 65 - 30 * (n // 2), 45, 29, look.SEATS[seat])
        for seat in range(self._players):
            y = 50 if self._players == 2 else 68 - 36 * (seat // 2)
            self._icon("person", 14 + 132 * (seat % 2), y, 28, look.SEATS[seat])

    def _draw_more(self) -> None:
        self._card(57, 32, 45, 29, _RIVALS)
        self._card(103, 32, 45, 29, _MINE)
        self._card(103, 66, 45, 29, _MINE, "plus")
        self._icon("next", 62, 66, 22, look.GOLD)

    def _draw_roll(self) -> None:
        self._ball(13, 56, 24, "pyrus")
        for n in (0, 1):
            plate(self._box(48 + 42 * n, 56, 40, 26), look.faded(look.DIM, 0.6), 8, "rim")
            self._icon("next", 48 + 42 * n, 56, 16, look.GOLD)
            self._words(str(n + 1), 48 + 42 * n, 32, 30, 16, look.DIM)
        self._card(135, 56, 44, 28, _RIVALS, "")
        self._open_toy(135, 64, 20, "pyrus")

    def _draw_stand(self) -> None:
        self._card(80, 32, 90, 52, _RIVALS, "")
        self._open_toy(80, 50, 42, "pyrus")

    def _draw_miss(self) -> None:
        self._card(52, 50, 76, 48, _RIVALS)
        self._ball(122, 36, 32, "pyrus")
        self._icon("close", 126, 72, 28, look.RED)

    def _draw_g(self) -> None:
        self._open_toy(80, 46, 54, self._attribute)
        self._tag("450 G", 80, 38, 46, 18)
        self._icon("back", 132, 38, 22, look.GOLD)

    def _draw_attributes(self) -> None:
        for n, attribute in enumerate(Attribute):
            self._ball(36 + 44 * (n % 3), 73 - 46 * (n // 3), 40, attribute)

    def _draw_bonus(self) -> None:
        self._face(self._attribute)

    def _draw_hsp(self) -> None:
        self._face("")
        self._tag("200 HSP", 80, 11, 52, 13)
        self._icon("back", 126, 11, 20, look.GOLD)

    def _pair(self, second: str, icon: str) -> None:
        self._card(80, 30, 112, 52, look.SLATE, "")
        self._open_toy(50, 42, 30, "pyrus")
        self._open_toy(110, 42, 30, second)
        self._icon(icon, 80, 82, 30, look.GOLD)

    def _draw_battle(self) -> None:
        self._pair("aquos", "swords")

    def _draw_tie(self) -> None:
        self._pair("aquos", "scales")

    def _draw_double(self) -> None:
        self._pair("pyrus", "star")

    def _draw_knock(self) -> None:
        self._card(62, 30, 90, 52, look.SLATE, "")
        self._open_toy(58, 44, 34, "pyrus")
        self._icon("bolt", 100, 62, 28, look.GOLD)
        self._ball(134, 74, 28, "aquos")

    def _draw_spoils(self) -> None:
        self._open_toy(36, 40, 36, "pyrus")
        self._icon("crown", 36, 84, 26, look.GOLD)
        self._icon("back", 80, 44, 20, look.GOLD)
        self._card(114, 50, 40, 62, _RIVALS)
        self._ball(138, 26, 30, "aquos")

    def _three(self, icons: Mapping[str, str]) -> None:
        for n, (kind, icon) in enumerate(icons.items()):
            self._card(32 + 48 * n, 56, 44, 68, look.CARDS[kind], icon)
            self._words(KIND_NAMES[kind], 32 + 48 * n, 12, 46, 14)

    def _draw_abilities(self) -> None:
        self._three(ABILITY_ICONS)

    def _draw_gates(self) -> None:
        self._three(dict.fromkeys(METALS, "star"))

    def _draw_text(self) -> None:
        self._card(72, 50, 62, 94, look.METALS[2], "")
        self._icon("gate", 72, 66, 30, look.METALS[2])
        plate(self._box(72, 24, 52, 28), look.GOLD, 6)
        for n, wide in enumerate((42, 42, 28)):
            plate(self._box(72, 32 - 8 * n, wide, 3), look.NIGHT, 2)
        self._icon("back", 122, 24, 22, look.GOLD)

    def _draw_life(self) -> None:
        for y, share, colour, words in ((68, 1.0, look.GREEN, "500"), (32, 0.4, look.RED, "200")):
            self._icon("heart", 20, y, 28, colour)
            plate(self._box(96, y, 112, 20), look.NIGHT)
            plate(self._box(40 + 56 * share, y, 112 * share, 20), colour)
            self._words(words, 62, y, 40, 17, look.NIGHT)
