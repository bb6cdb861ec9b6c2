"""The winner's name under falling confetti."""

from typing import Any

import numpy as np
from kivy.graphics import Color, Rectangle
from kivy.uix.boxlayout import BoxLayout
from kivy.uix.widget import Widget

from companion.rules import arena
from companion.rules.state import Game
from companion.ui import look
from companion.ui.look import Text

_PIECES = 70
_FALL_S = 5


class Celebration(BoxLayout):  # type: ignore[misc]
    def __init__(self, game: Game, **options: Any) -> None:
        super().__init__(orientation="vertical", padding="30dp", **options)
        names, best = arena.winners(game), max(each.total for each in arena.hsp(game))
        colour = look.SEATS[game.seat_of(names[0])] if len(names) == 1 else look.GOLD
        for widget in (
            Widget(),
            Text("WINNER" if len(names) == 1 else "WINNERS", look.GOLD, bold=True),
            Text(" and ".join(names), colour, bold=True, size_hint_y=2.8),
            Text(f"{best} HSP", bold=True, size_hint_y=1.3),
            Widget(),
        ):
            self.add_widget(widget)
        self._starts = np.random.default_rng(0).random((_PIECES, 3))
        self._pieces = []
        with self.canvas.before:
            Color(*look.NIGHT[:3], 0.8)
            self._veil = Rectangle()
            for n in range(_PIECES):
                Color(*(*look.SEATS, look.GOLD)[n % (len(look.SEATS) + 1)])
                self._pieces.append(Rectangle(size=(0, 0)))

    def fall(self, t: float) -> None:
        self._veil.pos, self._veil.size = self.pos, self.size
        side = self.height / 40
        for piece, (across, down, pace) in zip(self._pieces, self._starts.tolist(), strict=True):
            dropped = (down + t * (0.6 + pace) / _FALL_S) % 1
            piece.pos = self.x + across * (self.width - side), self.y + (1 - dropped) * (self.height - side)
            piece.size = side * abs(float(np.sin(4 * t * pace + 9 * across))), side
