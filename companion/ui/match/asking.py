"""The panel in which a toy, a card or a choice is entered. It stands beside the game, and never over it."""

from collections.abc import Sequence
from dataclasses import dataclass

from kivy.uix.widget import Widget

from companion.common.messages import say
from companion.presenter.match.views import AskPart, KeyKind, Typed
from companion.presenter.views import Tone
from companion.ui.kit import Badge, Column, Gap, Grid, Panel, Row, Scroll, Text, look
from companion.ui.presented.sender import Sender
from companion.ui.presented.tiles import card_tile

_MOST_DIGITS = 4
_CARD_SLOTS, _TOY_SLOTS = 4, 5
# The columns, the size of the words and the gap.
_GRIDS = {
    KeyKind.HUNDREDS: (5, 27, 6),
    KeyKind.TENS: (5, 32, 6),
    KeyKind.HSP: (4, 32, 6),
    KeyKind.BONUS: (10, 20, 3),
    KeyKind.ATTRIBUTES: (3, 20, 10),
}


@dataclass
class Typing:
    """What a real keyboard has typed of one number. It outlasts the page being drawn again."""

    asked: str = ""
    keys: str = ""

    def key(self, name: str, typed: Typed) -> int | None:
        """The number, once it is whole."""
        if name == "backspace":
            self.keys = self.keys[:-1]
        elif (name.isdecimal() and len(self.keys) < _MOST_DIGITS) or (
            name == "-" and typed.signed and not self.keys
        ):
            self.keys += name
        if not self.keys.lstrip("-"):
            return None
        number = int(self.keys)
        return number if name == "enter" or (typed.most and 10 * number > typed.most) else None


class AskPanel(Panel):
    def __init__(self, ask: AskPart, sender: Sender, typing: Typing) -> None:
        super().__init__(colour=look.PANEL, rim=look.GOLD, lit=True, pad=10, gap=6)
        self._sender, self._typing = sender, typing
        if typing.asked != ask.key:
            typing.asked, typing.keys = ask.key, ""
        self.follow(ask)

    def key(self, name: str) -> bool:
        typed = self.ask.typed
        if not typed or not (name.isdecimal() or name in ("-", "enter", "backspace")):
            return False
        if (number := self._typing.key(name, typed)) is not None:
            self._typing.keys = ""
            self._sender.send(typed.number_id, number)
        self.follow(self.ask)
        return True

    def follow(self, ask: AskPart) -> None:
        self.ask, sender = ask, self._sender
        below = say("Typed: {keys}", keys=self._typing.keys) if self._typing.keys else ask.below
        words = Column(
            Text(ask.title, 26, look.GOLD, align="left", display=True),
            Text(below, 17, look.DIM, align="left", h=22) if below else None,
            gap=0,
        )
        badge = Badge(ask.attribute, 50) if ask.attribute else None
        caption = Text(ask.caption, 16, look.DIM, align="left", h=18) if ask.caption else None
        parts = [self._keys(), caption, self._known()]
        ways = (
            Row(*(sender.maybe(each, size=18) or Gap() for each in ask.ways), h=50) if any(ask.ways) else None
        )
        head = Row(badge, words, sender.button(ask.close, w=52, h=52), h=66)
        self.show(head, *(parts[::-1] if ask.cards_first else parts), ways)

    def _keys(self) -> Widget:
        kind, controls, button = self.ask.kind, self.ask.keys, self._sender.button
        if kind is KeyKind.COLOURS:
            return Row(*(button(each, size=26 if each.tone == Tone.PLAIN else 32) for each in controls))
        if kind is KeyKind.TEXT:
            return Grid([*map(button, controls)], 2 if len(controls) == 4 else 3, gap=8)
        if kind is KeyKind.OPTIONS:
            return Scroll(Grid([*map(button, controls)], 1 + (len(controls) > 3), row=66))
        columns, size, gap = _GRIDS[kind]
        keys = [button(each, size=size) for each in controls]
        for n, (key, control) in enumerate(zip(keys, controls, strict=True)):
            key.repeats = kind in (
                KeyKind.HUNDREDS,
                KeyKind.TENS,
            )  # The second key may lie just where the first did.
            if control.tone == Tone.STOP:
                key.colour = look.mix(look.SLATE, look.RED, 0.4)
            elif control.tone == Tone.PLAIN and kind is KeyKind.BONUS and n // columns % 2 == 0:
                key.colour = look.mix(look.SLATE, look.NIGHT, 0.3)  # A row for each hundred.
        return Grid(keys, columns, gap=gap)

    def _known(self) -> Widget | None:
        if toys := [self._sender.button(each, size=17) for each in self.ask.toys]:
            return _slots(toys, _TOY_SLOTS, 76)
        cards = [card_tile(self._sender, each) for each in self.ask.cards]
        return _slots(cards, _CARD_SLOTS, 124) if cards else None


def _slots(tiles: Sequence[Widget], count: int, high: float) -> Widget:
    return Row(*tiles, *(Gap() for _ in range(count - len(tiles))), h=high, gap=6)
