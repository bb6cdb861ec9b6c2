"""A piece, or the empty place for one, as something to tap."""

from typing import Any

from companion.common.messages import Words
from companion.rules.pieces import Piece
from companion.ui.kit import Likeness, look
from companion.ui.kit.buttons import Action, Tappable
from companion.ui.kit.drawing import Area, Drawn, grown, halo, plate, spot
from companion.ui.kit.look import Colour, u
from companion.ui.kit.pieces import card_area
from companion.ui.kit.symbols import draw_icon
from companion.ui.kit.text import write
from companion.ui.kit.wording import shown
from models.pictures import Picture


class PieceTile(Tappable, Likeness):
    """A `label` sits on its corner. A `rim` makes it glow, and with no action it is in shadow."""

    def __init__(
        self,
        piece: Piece,
        photo: Picture | None,
        action: Action | None,
        *,
        label: Words = "",
        rim: Colour | None = None,
        ticked: bool = False,
        **options: Any,
    ) -> None:
        super().__init__(piece, photo, **options)
        self.name, self.action, self.note, self.ticked = piece.name, action, shown(label), ticked
        self.stands_for, self._rim = piece, look.GREEN if ticked else rim

    def draw(self) -> None:
        x, y, wide, high = area = card_area(self.area)
        if self._rim:
            halo(area, self._rim)
        super().draw()
        if self.pressed or not self.action:
            plate(area, look.faded(look.WHITE, 0.25) if self.action else look.faded(look.NIGHT, 0.65), 10)
        if self._rim:
            plate(grown(area, u(2)), self._rim, 12, "rim")
        if self.ticked:
            spot(x + 0.72 * wide, y + high / 2, u(52), look.GREEN)
            draw_icon("tick", x + 0.72 * wide, y + high / 2, u(34), look.NIGHT)
        if self.note:
            across = u(16 + 9 * len(self.note))
            pill, colour = (x + wide - across + u(3), y - u(4), across, u(25)), self._rim or look.WHITE
            plate(pill, colour, 12)
            write(self.note, pill, 16, look.ink_on(colour), display=True)


class EmptySlot(Tappable, Drawn):
    """The outline of a card. One that is not `needed` is faint."""

    def __init__(
        self, words: Words, colour: Colour, action: Action, *, needed: bool = True, **options: Any
    ) -> None:
        super().__init__(**options)
        self.text, self.action, self.cut = shown(words), action, False
        self.name = f"Add: {words}"
        self._colour = colour if needed else look.faded(look.DIM, 0.55)

    def draw(self) -> None:
        x, y, wide, high = area = card_area(self.area)
        plate(area, look.faded(self._colour, 0.4 if self.pressed else 0.14 * self._colour[3]), 10)
        plate(area, self._colour, 10, "rim")
        draw_icon("plus", x + wide / 2, y + 0.64 * high, 0.36 * wide, self._colour)
        words: Area = (x + u(6), y + u(6), wide - u(12), 0.42 * high)
        self.cut = write(self.text, words, 18, look.mix(self._colour, look.WHITE, 0.3), display=True)
