"""The heat map: a light for each sensor, and a ring round each magnet at rest."""

from typing import Any

import numpy as np

from companion.ui.kit import look
from companion.ui.kit.drawing import Drawn, plate, spot
from companion.ui.kit.symbols import draw_icon
from firmware_bridge.magnets import Magnets
from firmware_bridge.protocol import Hello

_BALL_MM = 32
_SHADES = 12


class HeatMap(Drawn):
    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self._hello = Hello()
        self.shades: list[int | None] = []  # None for a dead sensor.
        self.rings: list[tuple[float, float]] = []

    def show(self, magnets: Magnets | None) -> None:
        shades: list[int | None] = []
        if magnets:
            self._hello = magnets.sensors.hello
            # Noise is cut off, so that a quiet mat is never redrawn.
            rounded = np.rint(_SHADES * magnets.warmth) * (np.abs(magnets.heat) > 3 * magnets.sensors.noise)
            shades = [None if dead else int(n) for n, dead in zip(rounded, magnets.sensors.dead, strict=True)]
        rings = [magnet.at for magnet in magnets.resting] if magnets else []
        if (shades, rings) != (self.shades, self.rings):
            self.shades, self.rings = shades, rings
            self.redraw()

    def draw(self) -> None:
        places, pitch = self._hello.places, np.array(self._hello.pitch_mm)
        extent = places[-1] + 1.5 * pitch
        scale = min(self.width / extent[0], self.height / extent[1])
        wide, high = extent * scale
        plate((self.center_x - wide / 2, self.center_y - high / 2, wide, high), look.WELL, 22)

        def on_screen(at: Any) -> tuple[float, float]:
            right, down = (at - places[-1] / 2) * scale
            return self.center_x + right, self.center_y - down

        cell = pitch.min() * scale
        for place, shade in zip(places, self.shades or [0] * len(places), strict=True):
            x, y = on_screen(place)
            if shade is None:
                draw_icon("close", x, y, 0.4 * cell, look.GOLD)
                continue
            warmth, pole = abs(shade) / _SHADES, look.RED if shade > 0 else look.BLUE
            if warmth:
                spot(x, y, 2.4 * cell, look.faded(pole, warmth), "glow")
            idle = look.SLATE if self.shades else look.PANEL
            spot(x, y, (0.25 + 0.45 * warmth) * cell, look.mix(idle, pole, warmth**0.5))
        for at in self.rings:
            spot(*on_screen(np.array(at)), _BALL_MM * scale, look.GOLD, "ring")
