"""Setting a line of text in any script. Kivy's own labels have one font and one direction each."""

import re
import unicodedata
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import groupby
from pathlib import Path
from typing import Any

from kivy import kivy_data_dir
from kivy.core.text import Label

_FOLDER = Path(__file__).with_name("fonts")
_MEASURED_AT = 64
_BASELINE = 0.36  # Below a line's middle, in font sizes: capitals and digits then look centred.
_MORE = "\N{HORIZONTAL ELLIPSIS}"


@dataclass(frozen=True)
class Font:
    path: Path
    script: str = "Latn"  # ISO 15924, which tells the shaper how letters join.
    direction: str = "ltr"


BODY, DISPLAY = Font(_FOLDER / "Lato-Bold.ttf"), Font(_FOLDER / "Lato-BlackItalic.ttf")
_LAST_RESORT = Font(Path(kivy_data_dir) / "fonts" / "DejaVuSans.ttf")
_NOTO = {
    "Arabic": "Arab", "Bengali": "Beng", "Devanagari": "Deva", "Gujarati": "Gujr", "Gurmukhi": "Guru",
    "Hebrew": "Hebr", "Kannada": "Knda", "Malayalam": "Mlym", "Tamil": "Taml", "Telugu": "Telu",
    "Thai": "Thai",
}  # fmt: skip
_EAST_ASIAN = ("BOPOMOFO", "CJK", "FULLWIDTH", "HALFWIDTH", "HANGUL", "HIRAGANA", "IDEOGRAPHIC", "KATAKANA")
# By the first word of a character's Unicode name.
_FONTS = {
    name.upper(): Font(
        _FOLDER / f"NotoSans{name}-Bold.ttf", code, "rtl" if code in ("Arab", "Hebr") else "ltr"
    )
    for name, code in _NOTO.items()
} | dict.fromkeys(_EAST_ASIAN, Font(_FOLDER / "WenQuanYiMicroHei.ttf", "Hani"))
_IN_LATO = re.compile("[\x20-\u0513\u1e00-\u1fff\u2010-\u2026\u20ac\u2190-\u2199\u2212]")
_JOINERS = "\u200c\u200d"


@cache
def _font_for(character: str) -> Font | None:
    """None where Lato has it."""
    if _IN_LATO.match(character):
        return None
    script = re.split("[ -]", unicodedata.name(character, ""))[0]
    if "\u3000" <= character <= "\u303f":
        script = "CJK"  # Its brackets are named only for their shapes.
    font = _FONTS.get(script, _LAST_RESORT)
    return Font(font.path, font.script) if character.isdigit() else font


def runs(text: str, font: Font) -> list[tuple[str, Font]]:
    """The stretches that each have one font, from left to right."""
    fonts = [_font_for(character) or font for character in text]
    for at in range(1, len(text)):
        between = (
            text[at] == " " and fonts[at - 1].direction == "rtl" and fonts[at - 1] in fonts[at + 1 : at + 2]
        )
        if between or text[at] in _JOINERS:
            fonts[at] = fonts[at - 1]
    grouped = groupby(zip(text, fonts, strict=True), key=lambda pair: pair[1])
    return [("".join(character for character, _ in pairs), each) for each, pairs in grouped]


def _label(font: Font, size: int, text: str) -> Any:
    options = {"font_name": str(font.path), "font_size": size, "font_hinting": "light"}
    options |= {"font_script_name": font.script, "font_direction": font.direction}
    if font.script != "Latn":
        # Kivy tells a font its script only when it paints, which is after it has measured.
        _painted(Label(text=text, **options))
    return Label(text=text, **options)


def _painted(label: Any) -> Any:
    label.refresh()
    label.texture.bind()
    return label


def painted(text: str, font: Font, size: int) -> Any:
    """A label whose texture is ready."""
    return _painted(_label(font, size, text))


def _run_width(run: str, font: Font) -> float:
    return float(_label(font, _MEASURED_AT, run).get_extents(run)[0] / _MEASURED_AT)


@lru_cache(4096)
def width(text: str, font: Font) -> float:
    """In font sizes."""
    return sum(_run_width(run, each) for run, each in runs(text, font))


@lru_cache(512)
def glyphs(text: str, font: Font, size: int) -> tuple[tuple[tuple[Any, float, float], ...], float]:
    """White textures, each with its corner's place from the middle of the line's left end; and the width."""
    placed, x = [], 0.0
    for run, each in runs(text, font):
        label = painted(run, each, size)
        if label.texture.width > 1:
            placed.append((label.texture, x, label.get_ascent() - label.texture.height - _BASELINE * size))
        x += label.texture.width
    return tuple(placed), x


def wrapped(text: str, font: Font, room: float) -> list[str]:
    """Lines of at most `room` font sizes, unless one word is longer."""
    lines: list[str] = []
    for paragraph in text.split("\n"):
        line, *words = paragraph.split(" ")
        for word in words:
            if width(f"{line} {word}", font) <= room:
                line += f" {word}"
            else:
                lines.append(line)
                line = word
        lines.append(line)
    return lines


def shortened(text: str, font: Font, room: float) -> str:
    if width(text, font) <= room:
        return text
    kept = min(len(text), int(len(text) * room / width(text, font)) + 2)
    while kept and width(text[:kept] + _MORE, font) > room:
        kept -= 1
    return text[:kept].rstrip() + _MORE
