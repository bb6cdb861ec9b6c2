"""The coach's drawings, as shapes on a board, measured from its bottom left corner."""

from collections.abc import Mapping
from dataclasses import dataclass

from companion.club.crests import COLOURS
from companion.common.messages import Words
from companion.presenter.pieces import ABILITY_ICONS, KIND_NAMES
from companion.presenter.views import Tone
from companion.rules import Attribute, RuleSet
from companion.rules.pieces import METALS

BOARD = (160, 100)
_SEATS = [f"#{each}" for each in COLOURS.values()]
_MINE, _RIVALS = _SEATS[:2]
_WHITE, _DIM, _NIGHT = "#ffffff", "#b4bcf0", "#0a0b26"
_BONUSES = ("+100", "+50", "0", "+150", "+80", "+20")


@dataclass(frozen=True)
class Shape:
    """Round its middle."""

    kind: str  # "card", "ball", "toy", "icon", "words", "tag", "plate" or "outline".
    x: float
    y: float
    wide: float
    high: float
    tone: str  # Or the attribute of a ball or an open toy.
    text: Words = ""  # Or an icon's name.


def drawing(name: str, rules: RuleSet = RuleSet.ARENA, players: int = 2, attribute: str = "") -> list[Shape]:
    """`attribute` is that of the toy or the bonus in question."""
    getattr(sketch := _Sketch(rules, players, attribute or "pyrus"), f"_draw_{name}")()
    return sketch.shapes


class _Sketch:
    def __init__(self, rules: RuleSet, players: int, attribute: str) -> None:
        self._rules, self._players, self._attribute, self.shapes = rules, players, attribute, list[Shape]()

    def _words(self, text: Words, x: float, y: float, wide: float, high: float, tone: str = _WHITE) -> None:
        self.shapes.append(Shape("words", x, y, wide, high, tone, text))

    def _icon(self, name: str, x: float, y: float, side: float, tone: str = _WHITE) -> None:
        self.shapes.append(Shape("icon", x, y, side, side, tone, name))

    def _card(self, x: float, y: float, wide: float, high: float, tone: str, icon: str = "gate") -> None:
        self.shapes.append(Shape("card", x, y, wide, high, tone, icon))

    def _plate(self, x: float, y: float, wide: float, high: float, tone: str) -> None:
        self.shapes.append(Shape("plate", x, y, wide, high, tone))

    def _ball(self, x: float, y: float, side: float, attribute: str) -> None:
        self.shapes.append(Shape("ball", x, y, side, side, attribute))

    def _open_toy(self, x: float, y: float, side: float, attribute: str) -> None:
        self.shapes.append(Shape("toy", x, y, side, side, attribute))

    def _tag(self, text: str, x: float, y: float, wide: float, high: float) -> None:
        self.shapes.append(Shape("tag", x, y, wide, high, Tone.MAIN))
        self._words(text, x, y, wide - 2, high - 1, _NIGHT)

    def _face(self, marked: str) -> None:
        self._card(80, 50, 64, 96, "silver", "")
        self._icon("gate", 96, 58, 22, _DIM)
        for row, (attribute, amount) in enumerate(zip(Attribute, _BONUSES, strict=True)):
            y = 87 - 12.5 * row
            if attribute == marked:
                self._plate(70, y, 38, 13, Tone.MAIN)
                self._icon("next", 36, y, 20, Tone.MAIN)
            self._ball(59, y, 11, attribute)
            self._words(amount, 76, y, 22, 10, _NIGHT if attribute == marked else _WHITE)

    def _draw_box(self) -> None:
        for n, attribute in enumerate(("pyrus", "aquos", "ventus")):
            self._ball(46 + 34 * n, 80, 28, attribute)
        plain = self._rules.counts_hsp
        cards = [(_MINE, "gate")] * 3 if plain else [(metal, "gate") for metal in METALS]
        cards += [] if plain else [(colour, "bolt") for colour in ABILITY_ICONS]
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
            self._card(x, 50 if len(seats) < 3 else 65 - 30 * (n // 2), 45, 29, _SEATS[seat])
        for seat in range(self._players):
            y = 50 if self._players == 2 else 68 - 36 * (seat // 2)
            self._icon("person", 14 + 132 * (seat % 2), y, 28, _SEATS[seat])

    def _draw_more(self) -> None:
        self._card(57, 32, 45, 29, _RIVALS)
        self._card(103, 32, 45, 29, _MINE)
        self._card(103, 66, 45, 29, _MINE, "plus")
        self._icon("next", 62, 66, 22, Tone.MAIN)

    def _draw_roll(self) -> None:
        self._ball(13, 56, 24, "pyrus")
        for n in (0, 1):
            self.shapes.append(Shape("outline", 48 + 42 * n, 56, 40, 26, _DIM))
            self._icon("next", 48 + 42 * n, 56, 16, Tone.MAIN)
            self._words(str(n + 1), 48 + 42 * n, 32, 30, 16, _DIM)
        self._card(135, 56, 44, 28, _RIVALS, "")
        self._open_toy(135, 64, 20, "pyrus")

    def _draw_stand(self) -> None:
        self._card(80, 32, 90, 52, _RIVALS, "")
        self._open_toy(80, 50, 42, "pyrus")

    def _draw_miss(self) -> None:
        self._card(52, 50, 76, 48, _RIVALS)
        self._ball(122, 36, 32, "pyrus")
        self._icon("close", 126, 72, 28, Tone.STOP)

    def _draw_g(self) -> None:
        self._open_toy(80, 46, 54, self._attribute)
        self._tag("450 G", 80, 38, 46, 18)
        self._icon("back", 132, 38, 22, Tone.MAIN)

    def _draw_attributes(self) -> None:
        for n, attribute in enumerate(Attribute):
            self._ball(36 + 44 * (n % 3), 73 - 46 * (n // 3), 40, attribute)

    def _draw_bonus(self) -> None:
        self._face(self._attribute)

    def _draw_hsp(self) -> None:
        self._face("")
        self._tag("200 HSP", 80, 11, 52, 13)
        self._icon("back", 126, 11, 20, Tone.MAIN)

    def _pair(self, second: str, icon: str) -> None:
        self._card(80, 30, 112, 52, Tone.PLAIN, "")
        self._open_toy(50, 42, 30, "pyrus")
        self._open_toy(110, 42, 30, second)
        self._icon(icon, 80, 82, 30, Tone.MAIN)

    def _draw_battle(self) -> None:
        self._pair("aquos", "swords")

    def _draw_tie(self) -> None:
        self._pair("aquos", "scales")

    def _draw_double(self) -> None:
        self._pair("pyrus", "star")

    def _draw_knock(self) -> None:
        self._card(62, 30, 90, 52, Tone.PLAIN, "")
        self._open_toy(58, 44, 34, "pyrus")
        self._icon("bolt", 100, 62, 28, Tone.MAIN)
        self._ball(134, 74, 28, "aquos")

    def _draw_spoils(self) -> None:
        self._open_toy(36, 40, 36, "pyrus")
        self._icon("crown", 36, 84, 26, Tone.MAIN)
        self._icon("back", 80, 44, 20, Tone.MAIN)
        self._card(114, 50, 40, 62, _RIVALS)
        self._ball(138, 26, 30, "aquos")

    def _three(self, icons: Mapping[str, str]) -> None:
        for n, (kind, icon) in enumerate(icons.items()):
            self._card(32 + 48 * n, 56, 44, 68, kind, icon)
            self._words(KIND_NAMES[kind], 32 + 48 * n, 12, 46, 14)

    def _draw_abilities(self) -> None:
        self._three(ABILITY_ICONS)

    def _draw_gates(self) -> None:
        self._three(dict.fromkeys(METALS, "star"))

    def _draw_text(self) -> None:
        self._card(72, 50, 62, 94, "copper", "")
        self._icon("gate", 72, 66, 30, "copper")
        self._plate(72, 24, 52, 28, Tone.MAIN)
        for n, wide in enumerate((42, 42, 28)):
            self._plate(72, 32 - 8 * n, wide, 3, _NIGHT)
        self._icon("back", 122, 24, 22, Tone.MAIN)

    def _draw_life(self) -> None:
        for y, share, colour, words in ((68, 1.0, Tone.GO, "500"), (32, 0.4, Tone.STOP, "200")):
            self._icon("heart", 20, y, 28, colour)
            self._plate(96, y, 112, 20, _NIGHT)
            self._plate(40 + 56 * share, y, 112 * share, 20, colour)
            self._words(words, 62, y, 40, 17, _NIGHT)
