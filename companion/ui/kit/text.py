"""Text that fits its box. There is no markup, so anything that users type shows as they typed it."""

import re
import unicodedata
from typing import Any

from kivy.graphics import Color, Rectangle

from companion.common.messages import Words
from companion.ui.kit import lettering, look
from companion.ui.kit.drawing import Area, Drawn
from companion.ui.kit.look import Colour, u
from companion.ui.kit.wording import shown

_LEADING = 1.2
_LONGEST = 600
_UNSEEN = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u200e\u200f\u202a-\u202e\ud800-\udfff\ufe0f]")
# Each size of each font is a file that Kivy holds open, so few are used.
_SIZES = sorted({round(6 * 1.09**step) for step in range(50)}, reverse=True)


def fit(
    text: str, font: lettering.Font, size: float, room: tuple[float, float]
) -> tuple[list[str], int, bool]:
    """The lines, their size in pixels, and whether they had to be cut short."""
    text = _UNSEEN.sub("", unicodedata.normalize("NFC", text[:_LONGEST]))
    least = u(max(look.SMALLEST_TEXT, min(size / 2, 22)))
    pixels = _SIZES[-1]
    for pixels in (each for each in _SIZES if each <= 1.04 * u(size)):
        across, rows = room[0] / pixels, max(int(room[1] / pixels / _LEADING + 0.1), 1)
        lines = lettering.wrapped(text, font, across) if rows > 1 else [text.replace("\n", " ")]
        narrow = all(lettering.width(line, font) <= across for line in lines)
        if narrow and len(lines) <= rows and pixels <= room[1]:
            return lines, pixels, False
        if pixels <= least:
            break
    lines = [*lines[: rows - 1], " ".join(lines[rows - 1 :])] if len(lines) > rows else lines
    return [lettering.shortened(line, font, across) for line in lines], pixels, True


def write(
    text: Words,
    area: Area,
    size: float,
    colour: Colour = look.WHITE,
    align: str = "center",
    display: bool = False,
) -> bool:
    """Draws on the open canvas, and tells whether the text was cut short."""
    font = lettering.DISPLAY if display else lettering.BODY
    lines, pixels, cut = fit(shown(text), font, size, area[2:])
    for row, line in enumerate(lines):
        placed, wide = lettering.glyphs(line, font, pixels)
        left = area[0] + (area[2] - wide) * {"left": 0, "center": 0.5, "right": 1}[align]
        middle = area[1] + area[3] / 2 + ((len(lines) - 1) / 2 - row) * _LEADING * pixels
        coats = [(colour, 0.0)]
        if display and look.ink_on(colour) == look.NIGHT:
            coats.insert(0, (look.faded(look.NIGHT, 0.6), pixels / 16))
        for ink, drop in coats:
            Color(*ink)
            for texture, x, y in placed:
                Rectangle(texture=texture, pos=(round(left + x), round(middle + y - drop)), size=texture.size)
    return cut


class Text(Drawn):
    """Wraps where its box is tall enough, then shrinks, then is cut short. `display` is for headings."""

    def __init__(
        self,
        text: Words,
        size: float = 20,
        colour: Colour = look.WHITE,
        *,
        align: str = "center",
        display: bool = False,
        **options: Any,
    ) -> None:
        super().__init__(**options)
        self.text, self.colour, self.cut = shown(text), colour, False
        self._size, self._align, self._display = size, align, display

    def show(self, words: Words, colour: Colour | None = None) -> None:
        text = shown(words)
        if (text, colour or self.colour) != (self.text, self.colour):
            self.text, self.colour = text, colour or self.colour
            self.redraw()

    def draw(self) -> None:
        self.cut = write(self.text, self.area, self._size, self.colour, self._align, self._display)
