"""The battle screen: two totals, each facing its player, with the card between them."""

from collections.abc import Sequence
from typing import Any

from kivy.clock import Clock
from kivy.uix.widget import Widget

from companion.common.messages import Words, say
from companion.presenter.board import BattleView, FighterView, LineView
from companion.presenter.match.views import BattlePart, MatchView
from companion.presenter.sides import PlayerSide
from companion.ui.art import draw_card
from companion.ui.kit import Column, Gap, Icon, Likeness, Panel, PictureView, Row, Stack, Text, look
from companion.ui.kit.buttons import Action, Tappable
from companion.ui.kit.drawing import Drawn, spot
from companion.ui.kit.look import u
from companion.ui.kit.symbols import draw_badge, draw_icon
from companion.ui.kit.text import write
from companion.ui.kit.wording import shown
from companion.ui.match.seats import Banner, facing, life_bar
from companion.ui.match.sum_lines import SumLines
from companion.ui.presented.sender import Sender, colour_for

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

    def __init__(self, name: Words, attribute: str, action: Action | None) -> None:
        super().__init__(w=56, h=52)
        self.name, self.action, self._attribute = str(name), action, attribute

    def draw(self) -> None:
        draw_badge(self._attribute, self.x + u(26), self.center_y, u(52))
        spot(self.right - u(8), self.y + u(9), u(24), look.GOLD if self.pressed else look.SLATE)
        draw_icon("pencil", self.right - u(8), self.y + u(9), u(15), look.WHITE)


def _life(fighter: FighterView, full: int | None) -> Widget | None:
    """In Life Gauge, with what the battle would cost if it ended now."""
    if (life := fighter.life) is None or not full:
        return None
    hurt = say("Life {life}, damage {damage}", life=life, damage=fighter.damage)
    words = Text(
        hurt if fighter.damage else say("Life {life}", life=life),
        19,
        look.RED if fighter.damage else look.WHITE,
        display=True,
    )
    return Row(life_bar((life - fighter.damage) / full), words, h=24)


class FighterPanel(Panel):
    """Counts up from the lines that were `known` before. Every button works meanwhile."""

    def __init__(
        self, view: MatchView, number: int, sender: Sender, known: Sequence[LineView], *, wide: bool
    ) -> None:
        assert view.board.battle
        assert view.battle
        fighter, part = view.board.battle.fighters[number], view.battle.fighters[number]
        side = view.sides[fighter.rider.seat]
        self._lines, self._leads, self._sounds = fighter.lines, fighter.leads, sender.app.sounds
        self._counted, colour = max(sum(line in known for line in self._lines), 1), colour_for(side.tone)
        self._total, self._sum_lines = _Total(colour), SumLines(self._lines, signed=True)
        toy = _Toy(part.amend.name, fighter.rider.attribute, sender.action(part.amend))
        crown = Icon("crown", look.GOLD, 42) if self._leads else None
        photo = sender.picture(part.toy.photo)
        figure = None if photo is None else Likeness(part.toy, photo, w=96)
        rooms: list[dict[str, Any]] = [{"grow": 1.5}, {"grow": 1.1}, {"w": 60}, {"w": 52}]
        super().__init__(
            Row(toy, Banner(side, h=46), crown, h=52),
            (Row if wide else Column)(Row(figure, self._total, gap=0, grow=1.25), self._sum_lines, gap=6),
            _life(fighter, view.board.seats[fighter.rider.seat].full),
            Row(
                *(sender.button(each, **room) for each, room in zip(part.buttons, rooms, strict=True)),
                h=56,
                gap=8,
            ),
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
        self._sounds.play("count")
        self._show()
        return True

    def _show(self) -> None:
        done = self._counted >= len(self._lines)
        self._sum_lines.show(self._counted)
        total = sum(line.amount for line in self._lines[: self._counted]) if self._lines else "?"
        self._total.show(str(total), look.GOLD if done and self._leads else look.WHITE)


class _Back(Drawn):
    def __init__(self, colour: look.Colour, **options: Any) -> None:
        super().__init__(**options)
        self._colour = colour

    def draw(self) -> None:
        draw_card(self.area, look.mix(self._colour, look.NIGHT, 0.25), "")
        high = min(self.height, u(110))
        write(say("VS"), (self.x, self.top - high, self.width, high), 64, look.GOLD, display=True)


def _middle(battle: BattleView, part: BattlePart, layer: PlayerSide, sender: Sender) -> Widget:
    tall, picture = look.portrait(), sender.picture(part.picture)
    last = Row(sender.button(part.finish, size=26), **({"w": 176} if tall else {"h": 70}))
    if card := battle.gate.card:
        likeness = Likeness(card, picture, " ".join(each.rider.attribute for each in battle.fighters))
        words = (
            Text(card.text, 17, h=None if tall else 130 if len(shown(card.text)) > 110 else 92)
            if card.text
            else None
        )
        gate = (Row if tall else Column)(likeness, words, gap=4)
    else:
        name, room = sender.maybe(part.name, size=20, h=72), {"w": 116 if tall else None}
        back = (
            _Back(colour_for(layer.tone), **room) if picture is None else PictureView(picture, None, **room)
        )
        gate = Row(back, name or Gap()) if tall else Stack(back, Column(Gap(), name, pad=14, gap=0))
    return Row(gate, last, h=_MIDDLE_H) if tall else Column(gate, last, w=212)


def battle_screen(view: MatchView, sender: Sender, known: Sequence[Sequence[LineView]], flat: bool) -> Widget:
    """`known` is each fighter's lines counted so far. Each is shown at its player's end of the table."""
    battle, part, tall = view.board.battle, view.battle, look.portrait()
    assert battle
    assert part
    seats = [each.rider.seat for each in battle.fighters]
    panels = (
        FighterPanel(view, n, sender, known[n], wide=tall or flat)
        for n in sorted((0, 1), key=lambda n: (seats[n] % 2, seats[n]))
    )
    first, second = (facing(panel, end, flat) for end, panel in enumerate(panels))
    middle = _middle(battle, part, view.sides[battle.gate.seat], sender)
    return Column(second, middle, first, gap=12) if tall else Row(first, middle, second, gap=12)
