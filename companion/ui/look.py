"""Colours, and the plain widgets that the screens are made of."""

from typing import Any, TypeAlias

from kivy.core.text import Label as CoreLabel
from kivy.graphics import Color, Line, RoundedRectangle
from kivy.uix.boxlayout import BoxLayout
from kivy.uix.label import Label
from kivy.utils import get_color_from_hex

Colour: TypeAlias = tuple[float, ...]


def _hex(code: str) -> Colour:
    return tuple(get_color_from_hex(code))


NIGHT, PANEL, WHITE, DIM, GOLD = map(_hex, ("0b1022", "1a2242", "f5f7ff", "a3aed6", "ffd23f"))
CLEAR: Colour = (0, 0, 0, 0)
SEATS = tuple(map(_hex, ("ff8a5c", "4cc9ff", "8be36b", "e08cff")))
ATTRIBUTES = {
    "pyrus": _hex("f0402f"),
    "aquos": _hex("2f7bf0"),
    "subterra": _hex("d49a4a"),
    "haos": _hex("e4e6ea"),
    "darkus": _hex("120d1a"),
    "ventus": _hex("22c49a"),
}


class Text(Label):  # type: ignore[misc]
    """One line, as large as its box allows. Markup stays off, since names are users' text."""

    def __init__(self, text: str = "", colour: Colour = WHITE, **options: Any) -> None:
        super().__init__(
            text=text,
            color=colour,
            **{"halign": "center", "valign": "middle", "shorten": True, "shorten_from": "right", **options},
        )
        self.bind(size=self._fit, text=self._fit)
        self._fit()

    def _fit(self, *_: object) -> None:
        tallest = max(self.height * 0.76, 1)
        wide = CoreLabel(font_size=40, bold=self.bold).get_extents(self.text)[0] / 40
        # Past a point, an ellipsis reads better than smaller letters.
        self.font_size = max(int(min(tallest, max(0.94 * self.width / max(wide, 0.1), tallest / 2.5))), 1)
        self.text_size = self.size


class Panel(BoxLayout):  # type: ignore[misc]
    """A rounded box, whose rim lights up to draw the eye."""

    def __init__(self, **options: Any) -> None:
        super().__init__(**{"padding": "12dp", "spacing": "2dp", "orientation": "vertical", **options})
        with self.canvas.before:
            Color(*PANEL)
            self._fill = RoundedRectangle(radius=[16])
            self._rim_colour = Color(*CLEAR)
            self._rim = Line(width=2.5)
        self.bind(pos=self._redraw, size=self._redraw)

    def light(self, colour: Colour | None) -> None:
        self._rim_colour.rgba = colour or CLEAR

    def _redraw(self, *_: object) -> None:
        self._fill.pos, self._fill.size = self.pos, self.size
        self._rim.rounded_rectangle = (*self.pos, max(self.width, 33), max(self.height, 33), 16)
