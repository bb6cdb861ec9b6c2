"""Ornaments: the emblem, a card's back, and confetti."""

import math
from typing import Any

import numpy as np
from kivy.clock import Clock
from kivy.graphics import Color, Rectangle

from companion.common.messages import say
from companion.ui.kit import look
from companion.ui.kit.drawing import Area, Drawn, grown, plate, spot
from companion.ui.kit.look import Colour, u
from companion.ui.kit.symbols import draw_badge, draw_icon
from companion.ui.kit.text import write


def draw_card(area: Area, colour: Colour, icon: str) -> None:
    """A card edged in that colour, with an `icon` on its back. With none it is plain, for a face to go on."""
    x, y, wide, high = area
    corner = min(wide, high) / u(9)
    plate((x, y - u(3), wide, high), look.faded(look.NIGHT, 0.6), corner)
    plate(area, colour, corner)
    inner = grown(area, -max(u(2), min(wide, high) / 22))
    plate(inner, look.mix(colour, look.NIGHT, 0.8 if icon else 0.55), 0.8 * corner)
    plate(inner, look.faded(look.WHITE, 0.08), 0.8 * corner, "sheen")
    if icon:
        spot(x + wide / 2, y + high / 2, 0.72 * min(wide, high), look.faded(colour, 0.3), "ring")
        draw_icon(icon, x + wide / 2, y + high / 2, 0.42 * min(wide, high), look.faded(colour, 0.5))


class Emblem(Drawn):
    """The name, ringed by the six attributes."""

    def draw(self) -> None:
        (x, y), side = self.center, min(self.size)
        spot(x, y, 1.45 * side, look.faded(look.BLUE, 0.5), "rays")
        spot(x, y, 0.8 * side, look.faded(look.NIGHT, 0.55))
        spot(x, y, 0.8 * side, look.faded(look.SLATE, 0.8), "ring")
        for attribute, degrees in zip(look.ATTRIBUTES, (90, 42, -42, -90, -138, 138), strict=True):
            at = (
                x + 0.375 * side * math.cos(math.radians(degrees)),
                y + 0.375 * side * math.sin(math.radians(degrees)),
            )
            spot(*at, 0.46 * side, look.mix(look.ATTRIBUTES[attribute], look.WHITE, 0.2), "glow")
            draw_badge(attribute, *at, 0.21 * side)
        banner = (x - side / 2, y - 0.085 * side, side, 0.22 * side)
        write("BAKUREF", banner, 0.2 * side / u(1), look.GOLD, display=True)
        write(
            say("You roll. I keep score."),
            (x - side / 2, y - 0.15 * side, side, 0.08 * side),
            0.046 * side / u(1),
        )


class Confetti(Drawn):
    """Falls once, and then leaves the screen at rest."""

    _PIECES, _SECONDS = 70, 6

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self._starts = np.random.default_rng(0).random((self._PIECES, 3)).tolist()
        self._age = 0.0
        self._pieces: list[Any] = []
        Clock.schedule_interval(self._fall, 1 / 30)

    def draw(self) -> None:
        colours, self._pieces = (*look.SEATS, look.GOLD), []
        for n in range(self._PIECES):
            Color(*colours[n % len(colours)])
            self._pieces.append(Rectangle())
        self._fall(0)

    def _fall(self, seconds: float) -> bool:
        self._age += seconds
        for piece, (across, height, pace) in zip(self._pieces, self._starts, strict=False):
            up = 0.4 + 1.4 * height - 2 * self._age * (1 + pace) / self._SECONDS
            piece.pos = self.x + across * self.width, self.y + up * self.height
            piece.size = u(13) * abs(math.sin(5 * self._age * pace + 9 * across)), u(13)
        return self._age < self._SECONDS
