"""Smooth shapes, painted once into white textures and tinted where they are used."""

from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np
from kivy.clock import Clock
from kivy.graphics import BorderImage, Color, Rectangle
from kivy.graphics.texture import Texture
from kivy.uix.widget import Widget
from numpy.typing import NDArray

from companion.ui.kit import look
from companion.ui.kit.look import Colour, u

Area = tuple[float, float, float, float]  # Left, bottom, width and height, in pixels.
_CORNER, _SIDE = 32, 72


class Drawn(Widget):  # type: ignore[misc]
    """A widget that paints itself in `draw`, once a frame at most, when it has moved or asked to."""

    def __init__(self, **options: Any) -> None:
        super().__init__(**look.sized(**options))
        self.redraw = Clock.create_trigger(self._redraw, -1)
        self.fbind("pos", self.redraw)
        self.fbind("size", self.redraw)

    @property
    def area(self) -> Area:
        return self.x, self.y, self.width, self.height

    def apply_class_lang_rules(self, *_: object, **__: object) -> None:
        """Kivy would style our Button and Switch as its own, going by their names."""

    def draw(self) -> None:
        raise NotImplementedError

    def _redraw(self, _: float) -> None:
        self.canvas.before.clear()
        if self.width > 0 and self.height > 0:
            with self.canvas.before:
                self.draw()


def texture_of(alpha: NDArray[Any], shade: NDArray[Any] | float = 1.0) -> Any:
    """From arrays between 0 and 1, whose first row is the top."""
    pixels = np.empty((*alpha.shape, 4), np.uint8)
    pixels[..., :3] = 255 * (np.atleast_3d(shade) if np.ndim(shade) else shade)
    pixels[..., 3] = 255 * np.clip(alpha, 0, 1)
    data = pixels[::-1].tobytes()
    texture = Texture.create(size=alpha.shape[::-1], colorfmt="rgba")
    # Android drops every texture when the app is paused. Kivy holds its observers weakly.
    fill: Callable[[Any], None] = lambda into: into.blit_buffer(data, colorfmt="rgba")  # noqa: E731
    _observers.append(fill)
    texture.add_reload_observer(fill)
    fill(texture)
    return texture


_observers: list[Callable[[Any], None]] = []


@cache
def _rounded(kind: str) -> Any:
    down, across = np.abs(np.mgrid[:_SIDE, :_SIDE] - (_SIDE - 1) / 2) - (_SIDE / 2 - _CORNER)
    depth = _CORNER - np.hypot(np.maximum(across, 0), np.maximum(down, 0))
    inside = np.clip(depth / 1.5, 0, 1)
    fall = np.linspace(1, 0, _SIDE)[:, None] * np.ones(_SIDE)
    alphas = {
        "fill": inside,
        "rim": inside * np.clip((7 - depth) / 1.5, 0, 1),
        "glow": np.clip(depth / _CORNER, 0, 1) ** 2,
        "sheen": inside * np.interp(fall, (0, 0.45, 0.55, 1), (0, 0, 0.7, 1)),
    }
    return texture_of(alphas[kind])


def plate(area: Area, colour: Colour, radius: float = 14, kind: str = "fill") -> None:
    """A rounded box. Its `kind` may also be a `rim`, a soft `glow`, or a `sheen` that fades downwards."""
    corner = min(u(radius), area[2] / 2, area[3] / 2)
    Color(*colour)
    BorderImage(
        texture=_rounded(kind),
        pos=area[:2],
        size=area[2:],
        border=(_CORNER,) * 4,
        display_border=(corner,) * 4,
    )


def grown(area: Area, pixels: float) -> Area:
    return area[0] - pixels, area[1] - pixels, area[2] + 2 * pixels, area[3] + 2 * pixels


def halo(area: Area, colour: Colour) -> None:
    plate(grown(area, u(16)), colour, 34, "glow")


@cache
def _round(kind: str) -> Any:
    down, across = (np.mgrid[:192, :192] - 95.5) / 96
    radius = np.hypot(across, down)
    inside = np.clip((1 - radius) * 40, 0, 1)
    if kind == "ball":
        return texture_of(inside, np.clip(1.12 - 0.36 * np.hypot(across + 0.35, down + 0.45), 0, 1))
    soft = np.clip(1 - radius, 0, 1)
    rays = np.clip(0.5 + 5 * np.sin(14 * np.arctan2(down, across)) * radius, 0, 1)
    alphas = {
        "disc": inside,
        "ring": inside * np.clip((radius - 0.86) * 40, 0, 1),
        "glow": soft**2,
        "rays": soft * (0.25 + 0.75 * rays),
    }
    return texture_of(alphas[kind])


def spot(x: float, y: float, across: float, colour: Colour, kind: str = "disc") -> None:
    """A circle. Its `kind` may also be a shaded `ball`, a `ring`, a soft `glow` or a burst of `rays`."""
    stamp(_round(kind), x, y, across, colour)


def stamp(texture: Any, x: float, y: float, across: float, colour: Colour) -> None:
    Color(*colour)
    Rectangle(texture=texture, pos=(x - across / 2, y - across / 2), size=(across, across))


@cache
def backdrop() -> Any:
    """A night sky over a honeycomb, lit from two corners."""
    down, across = np.mgrid[:640, :640].astype(np.float32) / 640
    pitch = np.array([1, 3**0.5], np.float32) / 17
    cells = [np.abs((np.dstack([across, down]) + shift * pitch) % pitch - pitch / 2) for shift in (0, 0.5)]
    out = np.minimum(*(np.maximum(c[..., 0], c[..., 0] / 2 + c[..., 1] * 3**0.5 / 2) for c in cells))
    comb = np.clip((out / pitch[0] * 2 - 0.93) * 18, 0, 1)
    shade = np.full((640, 640, 3), look.NIGHT[:3], np.float32)
    for x, y, colour in ((0.05, 0.12, (0.2, 0.07, 0.36)), (0.95, 0.88, (0.0, 0.17, 0.36))):
        light = np.exp(-((across - x) ** 2 + (down - y) ** 2) / 0.3)
        shade += (light * (1 + 0.3 * comb))[..., None] * np.array(colour, np.float32)
    return texture_of(np.ones((640, 640)), shade)
