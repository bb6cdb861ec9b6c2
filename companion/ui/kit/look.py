"""Colours and sizes."""

from typing import Any, TypeAlias

from kivy.core.window import Window
from kivy.utils import get_color_from_hex

Colour: TypeAlias = tuple[float, ...]

TARGET = 48  # The least width and height of anything that is tapped.
SMALLEST_TEXT = 13
_LEAST_SCREEN = (600, 1024)


def _hexes(codes: str) -> tuple[Colour, ...]:
    return tuple(tuple(get_color_from_hex(code)) for code in codes.split())


NIGHT, WELL, PANEL, SLATE, DIM, WHITE = _hexes("0a0b26 11143a 20265e 414ca8 b4bcf0 ffffff")
GOLD, GREEN, RED, BLUE = _hexes("ffcb2e 3ddc84 ff5468 35b6ff")
METALS = (GOLD, *_hexes("ccd4e0 d98047"))  # Gold, silver and copper.
DARKUS_RIM = (0.72, 0.5, 1.0, 1.0)  # Darkus itself is lost against the night.
ABILITIES = dict(zip(("red", "blue", "green"), _hexes("e8394a 2b86f0 27b35c"), strict=True))
CARDS = dict(zip(("gold", "silver", "copper"), METALS, strict=True)) | ABILITIES
SEATS = _hexes("ff8347 3cc8ff 8fe350 ea8bff")
ATTRIBUTES = dict(
    zip(
        ("pyrus", "aquos", "subterra", "haos", "darkus", "ventus"),
        _hexes("f23d2e 2576f5 d9963e e8ebf2 2a1545 14c39a"),
        strict=True,
    )
)


def u(units: float) -> float:
    """Pixels. Every screen is at least 1024 x 600 units, and a unit is a dp or more on a tablet."""
    short, long = sorted(Window.size)
    return float(units * min(short / _LEAST_SCREEN[0], long / _LEAST_SCREEN[1]))


def portrait() -> bool:
    return bool(Window.height > Window.width)


def mix(first: Colour, second: Colour, share: float) -> Colour:
    return tuple(a + share * (b - a) for a, b in zip(first, second, strict=True))


def faded(colour: Colour, alpha: float) -> Colour:
    return (*colour[:3], alpha)


def visible_colour(attribute: str) -> Colour:
    """An attribute's, for an outline or a shape with no rim of its own."""
    return DARKUS_RIM if attribute == "darkus" else ATTRIBUTES.get(attribute, SLATE)


def ink_on(colour: Colour) -> Colour:
    red, green, blue = colour[:3]
    return NIGHT if 0.3 * red + 0.59 * green + 0.11 * blue > 0.56 else WHITE


def sized(w: float | None = None, h: float | None = None, grow: float = 1, **options: Any) -> dict[str, Any]:
    """Kivy's options for a width `w` or height `h` in units, or else a share `grow` of the room left."""
    hint = (None if w is not None else grow, None if h is not None else grow)
    centred = {"center_x": 0.5, "center_y": 0.5}
    return {"size_hint": hint, "size": (u(w or 0), u(h or 0)), "pos_hint": centred, **options}
