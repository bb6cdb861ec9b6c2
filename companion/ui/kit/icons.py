"""Icons from a font (fonts/icons.txt lists them), and our own symbols for the attributes and a ball."""

from functools import cache
from pathlib import Path
from typing import Any

import cv2

from companion.ui.kit import lettering, look
from companion.ui.kit.drawing import texture_of
from models.pictures import read_picture

_HERE = Path(__file__).parent
_FONT = lettering.Font(_HERE / "fonts" / "Icons.ttf")
_LISTED = (line.split() for line in (_HERE / "fonts" / "icons.txt").read_text("utf-8").splitlines())
GLYPHS = {words[2]: chr(int(words[0], 16)) for words in _LISTED if words[0] != "#"}
SYMBOLS = (*look.ATTRIBUTES, "ball")  # From left to right in symbols.png.


@cache
def icon(name: str, small: bool) -> Any:
    """A white, square texture. They are drawn without mipmaps, so each comes in two sizes."""
    side = 48 if small else 128
    if name not in SYMBOLS:
        return _glyph(name, side).texture
    strip = read_picture(_HERE / "symbols.png")[..., 0]
    ink = strip[:, SYMBOLS.index(name) * len(strip) :][:, : len(strip)]
    return texture_of(cv2.resize(ink, (side, side), interpolation=cv2.INTER_AREA) / 255)


@cache
def _glyph(name: str, side: int) -> Any:
    """The label is kept, since it paints its texture again after Android has dropped it."""
    return lettering.painted(GLYPHS[name], _FONT, side)
