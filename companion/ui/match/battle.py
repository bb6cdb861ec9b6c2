"""The battle screen: two totals, each facing its player, with the card between them."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from kivy.clock import Clock
from kivy.uix.widget import Widget

from companion import rules
from companion.rules import Adjust, Counter, Game, Pass, Resolve, Reveal
from companion.rules.flow.battling import ahead
from companion.rules.state import Fighter
from companion.rules.sums import Line
from companion.ui.art import draw_card
from companion.ui.kit import (
    Button,
    Column,
    Gap,
    Icon,
    Likeness,
    Panel,
    PictureView,
    Row,
    Stack,
    Text,
    look,
)
from companion.ui.kit.buttons import Action, Tappable
from companion.ui.kit.drawing import Drawn, spot
from companion.ui.kit.look import u
from companion.ui.kit.symbols import draw_badge, draw_icon
from companion.ui.kit.text import write
from companion.ui.match.controls import Controls
from companion.ui.match.piles import PilesSheet
from companion.ui.match.plays import PlaySheet
from companion.ui.match.printed_numbers import ADJUSTMENT, PrintedSheet
from companion.ui.match.seats import Banner, facing, life_bar
from companion.ui.match.sum_lines import SumLines
from companion.ui.match.toy_form import AmendSheet
from companion.ui.match.tray import choice_button
from companion.ui.words import attribute_of, g_missing

_LINE_S = 0.22
_MIDDLE_H = 194


class _Total(Text):
    def __init__(self, colour: look.Colour, **options: Any) -> None:
        super().__init__("", 132, display=True, **options)
        self._glow = colour

    def draw(self) -> None:
        spot(
            self.center_x,
            self.center_y,
            min(1.1 * self.width, 2.1 * self.height),
            look.faded(self._glow, 0.5),
            "rays",
        )
        super().draw()


class _Toy(Tappable, Drawn):
    """The fighter's attribute, with a pencil: a tap puts it or its G right."""

    def __init__(self, name: str, fighter: Fighter, action: Action) -> None:
        super().__init__(w=56, h=52)
        self.name, self.action, self._attribute = name, action, attribute_of(fighter)

    def draw(self) -> None:
        draw_badge(self._attribute, self.x + u(26), self.center_y, u(52))
        spot(self.right - u(8), self.y + u(9), u(24), look.GOLD if self.pressed else look.SLATE)
        draw_icon("pencil", self.right - u(8), self.y + u(9), u(15), look.WHITE)


def _leader(controls: Controls) -> int | None:
    return ahead(controls.game) if Resolve() in controls.legal and not g_missing(controls.game) else None


def _life(controls: Controls, seat: int) -> Widget | None:
    """In Life Gauge, with what the battle would cost if it ended now."""
    game = controls.game
    if (life := game.seats[seat].counters.get(Counter.LIFE)) is None:
        return None
    ready = Resolve() in controls.legal and not g_missing(game)
    left = rules.apply(game, Resolve()).seats[seat].counters[Counter.LIFE] if ready else life
    words = f"Life {life}" + f", damage {life - left}" * (left < life)
    return Row(life_bar(left), Text(words, 19, look.RED if left < life else look.WHITE, display=True), h=24)


class FighterPanel(Panel):
    """Counts up from the lines that were `known` before. Every button works meanwhile."""

    def __init__(self, controls: Controls, side: int, known: Sequence[Line], *, wide: bool) -> None:
        game = controls.game
        assert game.sums
        self._fighter = fighter = game.fighter(side)
        self._controls, self._lines = (
            controls,
            game.sums[side].lines if fighter.bakugan.g or not g_missing(game) else (),
        )
        self._name, colour = game.seats[fighter.seat].name, controls.sides.colour(fighter.seat)
        self._leads = _leader(controls) == side
        self._counted = max(sum(line in known for line in self._lines), 1)
        self._total, self._sum_lines = _Total(colour), SumLines(self._lines, signed=True)
        amend = partial(AmendSheet, controls, fighter.seat, fighter.bakugan)
        toy = _Toy(f"{self._name}'s Bakugan", fighter, lambda: controls.app.show(amend()))
        crown = Icon("crown", look.GOLD, 42) if self._leads else None
        photo = controls.photos.of(fighter.bakugan)
        figure = None if photo is None else Likeness(fighter.bakugan, photo, w=96)
        super().__init__(
            Row(toy, Banner(controls.sides, fighter.seat, h=46), crown, h=52),
            (Row if wide else Column)(Row(figure, self._total, gap=0, grow=1.25), self._sum_lines, gap=6),
            _life(controls, fighter.seat),
            Row(*self._buttons(), h=56, gap=8),
            colour=look.mix(look.WELL, colour, 0.13),
            rim=look.GOLD if self._leads else colour,
            lit=self._leads,
            gap=6,
        )
        self._show()
        Clock.schedule_interval(self._count, _LINE_S)

    def _count(self, _: float) -> bool:
        if self._counted >= len(self._lines) or not self.get_root_window():
            return False
        self._counted += 1
        self._controls.app.sounds.play("count")
        self._show()
        return True

    def _show(self) -> None:
        done = self._counted >= len(self._lines)
        self._sum_lines.show(self._counted)
        total = sum(line.amount for line in self._lines[: self._counted]) if self._lines else "?"
        self._total.show(str(total), look.GOLD if done and self._leads else look.WHITE)

    def _buttons(self) -> list[Widget]:
        controls, name, app, seat = self._controls, self._name, self._controls.app, self._fighter.seat
        free = not controls.game.choice
        passing = controls.maker(Pass(name)) if Pass(name) in controls.legal else None
        play = (lambda: app.show(PlaySheet(controls, seat))) if free else None

        def adjust() -> None:
            app.show(
                PrintedSheet(app, f"Add G for {name}", ADJUSTMENT, lambda g: controls.make(Adjust(name, g)))
            )

        return [
            Button("Play", play, look.BLUE, icon="cards", name=f"{name} plays", grow=1.5),
            Button("Pass", passing, name=f"{name} passes", grow=1.1),
            Button("\N{PLUS-MINUS SIGN}G", adjust if free else None, name=f"{name} adjusts", w=60),
            Button("", lambda: app.show(PilesSheet(controls, seat)), icon="person", name=name, w=52),
        ]


class _Back(Drawn):
    def __init__(self, colour: look.Colour, **options: Any) -> None:
        super().__init__(**options)
        self._colour = colour

    def draw(self) -> None:
        draw_card(self.area, look.mix(self._colour, look.NIGHT, 0.25), "")
        high = min(self.height, u(110))
        write("VS", (self.x, self.top - high, self.width, high), 64, look.GOLD, display=True)


def _last_button(controls: Controls) -> Button:
    game, side = controls.game, _leader(controls)
    if game.choice:
        return choice_button(controls)
    ready = Resolve() in controls.legal and not g_missing(game)
    note = "a tie" if side is None else f"{game.seats[game.fighter(side).seat].name} wins"
    finish = controls.maker(Resolve()) if ready else None
    return Button("Finish", finish, look.GOLD, icon="flag", note=note if ready else "", size=26)


def _middle(controls: Controls) -> Widget:
    game, tall = controls.game, look.portrait()
    assert game.battle
    gate = game.gate(game.battle.gate)
    last = Row(_last_button(controls), **({"w": 176} if tall else {"h": 70}))
    if card := gate.card:
        photo = controls.photos.of(card)
        fighting = " ".join(map(attribute_of, game.battle.fighters))
        likeness = Likeness(card, controls.photos.face(gate.label) if photo is None else photo, fighting)
        words = Text(card.text, 17, h=None if tall else 92) if card.text and not card.unread else None
        shown = (Row if tall else Column)(likeness, words, gap=4)
    else:
        offered = any(move.gate == gate.label for move in controls.offered(Reveal))
        name = Button("Name the card", partial(controls.enter, gate.label), look.GOLD, size=20, h=72)
        face, room = controls.photos.face(gate.label), {"w": 116 if tall else None}
        back = (
            _Back(controls.sides.colour(gate.laid_by), **room)
            if face is None
            else PictureView(face, None, **room)
        )
        if tall:
            shown = Row(back, name if offered else Gap())
        else:
            shown = Stack(back, Column(Gap(), name if offered else None, pad=14, gap=0))
    return Row(shown, last, h=_MIDDLE_H) if tall else Column(shown, last, w=212)


def _ends_of(game: Game) -> list[int]:
    """The two fighters, in the order of the ends of the table at which they sit."""
    return sorted((0, 1), key=lambda side: (game.fighter(side).seat % 2, game.fighter(side).seat))


def battle_screen(controls: Controls, known: Sequence[Sequence[Line]], flat: bool) -> Widget:
    """`known` is each fighter's lines counted so far."""
    tall = look.portrait()
    first, second = (
        facing(FighterPanel(controls, side, known[side], wide=tall or flat), end, flat)
        for end, side in enumerate(_ends_of(controls.game))
    )
    middle = _middle(controls)
    return Column(second, middle, first, gap=12) if tall else Row(first, middle, second, gap=12)
