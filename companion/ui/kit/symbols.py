"""Icons, attribute badges and gauges."""

from typing import Any

from companion.ui.kit import look
from companion.ui.kit.drawing import Drawn, plate, spot, stamp
from companion.ui.kit.icons import SYMBOLS, icon
from companion.ui.kit.look import Colour

_FONT_MARGIN = 1.12  # The font leaves room round each icon.


def draw_icon(name: str, x: float, y: float, across: float, colour: Colour) -> None:
    across *= 1 if name in SYMBOLS else _FONT_MARGIN
    stamp(icon(name, across < 56), x, y, across, colour)


def draw_badge(attribute: str, x: float, y: float, across: float) -> None:
    """A ball in the attribute's colour, bearing its symbol."""
    colour = look.ATTRIBUTES.get(attribute, look.SLATE)
    spot(x, y, across, colour, "ball")
    spot(
        x, y, across, look.DARKUS_RIM if attribute == "darkus" else look.mix(colour, look.WHITE, 0.45), "ring"
    )
    symbol = attribute if attribute in look.ATTRIBUTES else "ball"
    draw_icon(symbol, x, y, 0.6 * across, look.NIGHT if attribute == "haos" else look.WHITE)


class Icon(Drawn):
    def __init__(self, name: str, colour: Colour = look.WHITE, side: float = 28, **options: Any) -> None:
        super().__init__(**{"w": side, "h": side, **options})
        self.name, self.colour = name, colour

    def draw(self) -> None:
        draw_icon(self.name, self.center_x, self.center_y, min(self.size), self.colour)


class Badge(Drawn):
    def __init__(self, attribute: str, side: float = 40, **options: Any) -> None:
        super().__init__(**{"w": side, "h": side, **options})
        self.attribute = attribute

    def draw(self) -> None:
        draw_badge(self.attribute, self.center_x, self.center_y, min(self.size))


class Bar(Drawn):
    """A gauge, filled by a share between 0 and 1."""

    def __init__(self, share: float, colour: Colour = look.GREEN, **options: Any) -> None:
        super().__init__(**{"h": 16, **options})
        self._share, self._colour = share, colour

    def show(self, share: float) -> None:
        self._share = share
        self.redraw()

    def draw(self) -> None:
        plate(self.area, look.NIGHT)
        if self._share > 0:
            filled = (self.x, self.y, max(self.height, self.width * min(self._share, 1)), self.height)
            plate(filled, self._colour)
            plate(filled, look.faded(look.WHITE, 0.3), kind="sheen")
