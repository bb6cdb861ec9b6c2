"""A clean map of the field."""

from collections.abc import Callable, Mapping
from itertools import count
from typing import Any

import numpy as np
from kivy.uix.layout import Layout

from calibration.rig import Point
from companion.rules import Game
from companion.rules.state import Fighter, Gate
from companion.ui.art import draw_card
from companion.ui.kit import look
from companion.ui.kit.buttons import Action, Tappable
from companion.ui.kit.drawing import Drawn, halo, plate, spot
from companion.ui.kit.look import u
from companion.ui.kit.symbols import draw_badge
from companion.ui.kit.text import write

_CARD = np.array([95.0, 60.0])  # Its long side lies along the roll.
_PITCH = _CARD + 4
_MOST_UNITS_A_MM = 2.1
_LINE_UNITS = 22


def riders(game: Game, gate: Gate) -> list[Fighter]:
    fighting = game.battle.fighters if game.battle and game.battle.gate == gate.label else ()
    arriving = [game.shot.fighter] if game.shot and game.shot.gate == gate.label else []
    return [*filter(None, [gate.standing]), *fighting, *arriving]


class Places:
    """Where to draw cards that no camera has seen: far from whoever laid them, and never shifting."""

    def __init__(self) -> None:
        self._slots: dict[str, tuple[int, int]] = {}

    def of(self, game: Game) -> dict[str, Point]:
        slots = {gate.label: self._slots[gate.label] for gate in game.field if gate.label in self._slots}
        for gate in game.field:
            free = (slot for row in count() if (slot := (gate.laid_by, row)) not in slots.values())
            slots.setdefault(gate.label, next(free))
        self._slots = slots
        return {label: (-seat * _PITCH[0], row * _PITCH[1]) for label, (seat, row) in slots.items()}


class GateCard(Tappable, Drawn):
    def __init__(self, game: Game, gate: Gate, action: Action | None) -> None:
        super().__init__()
        self.name, self.action = f"Card {gate.label}", action
        self._game, self._gate = game, gate

    def draw(self) -> None:
        gate, side = self._gate, min(self.size)
        if self.pressed:
            halo(self.area, look.WHITE)
        draw_card(self.area, look.SEATS[gate.laid_by], face_up=gate.card is not None)
        strip = max(0.24 * side, u(18))
        title = f"{gate.label}  {gate.card.name}" if gate.card else gate.label
        write(
            title,
            (self.x + 0.09 * side, self.top - 0.05 * side - strip, self.width - 0.18 * side, strip),
            24,
            align="left",
            display=True,
        )
        on_it = riders(self._game, gate)
        across = min(0.56 * side, 0.42 * max(self.size))
        along = np.array([1, 0] if self.width > self.height else [0, 1])
        for n, fighter in enumerate(on_it):
            x, y = np.array(self.center) + along * across * 1.1 * (n - (len(on_it) - 1) / 2)
            spot(x, y, 2.1 * across, look.SEATS[fighter.seat], "glow")
            spot(x, y, 1.14 * across, look.SEATS[fighter.seat])
            draw_badge(fighter.attribute, x, y, across)
            words = "STAY!" if gate.stay else f"{fighter.bakugan.g} G"
            wide = max(across * 1.05, u(54))
            tag = (x - wide / 2, y - 0.5 * across - 0.6 * strip, wide, 0.9 * strip)
            plate(tag, look.GOLD if gate.stay else look.SEATS[fighter.seat], 8)
            write(words, tag, 19, look.NIGHT, display=True)


class _Ground(Drawn):
    def __init__(self, game: Game) -> None:
        super().__init__()
        self._empty = not game.field

    def draw(self) -> None:
        plate(self.area, look.faded(look.NIGHT, 0.6), 18)
        plate(self.area, look.faded(look.SLATE, 0.6), 18, "rim")
        spot(self.center_x, self.center_y, 0.98 * min(self.size), look.faded(look.BLUE, 0.35), "rays")
        tall, dashes = look.portrait(), 11
        for end, edge in enumerate((self.y, self.top) if tall else (self.x, self.right)):
            line = edge + u(_LINE_UNITS / 2 + 1) * (1 - 2 * end) - u(2)
            start, length = (self.x, self.width) if tall else (self.y, self.height)
            for dash in range(dashes):
                at, long = start + length * (dash + 0.75) / (dashes + 1), length / (dashes + 1) / 2
                plate(
                    (at, line, long, u(4)) if tall else (line, at, u(4), long),
                    look.faded(look.SEATS[end], 0.8),
                )
        if self._empty:
            write(
                "Lay your card farthest from you",
                (self.x + u(40), self.y, self.width - u(80), self.height),
                22,
                look.DIM,
            )


class FieldMap(Layout):  # type: ignore[misc]
    """The cards at `places`, in millimetres, between the first two players' shooting lines."""

    def __init__(
        self, game: Game, places: Mapping[str, Point], tapping: Callable[[str], Action | None], **options: Any
    ) -> None:
        super().__init__(**look.sized(**options))
        self._ground = _Ground(game)
        self._cards = [GateCard(game, gate, tapping(gate.label)) for gate in game.field]
        self._places = np.array([places[gate.label] for gate in game.field]).reshape(-1, 2)
        for widget in (self._ground, *self._cards):
            self.add_widget(widget)
        self.fbind("pos", self._trigger_layout)
        self.fbind("size", self._trigger_layout)

    def do_layout(self, *_: object) -> None:
        self._ground.pos, self._ground.size = self.pos, self.size
        if not self._cards:
            return
        places, card = (
            (self._places[:, ::-1], _CARD[::-1]) if look.portrait() else (self._places * [1, -1], _CARD)
        )
        room = np.maximum(np.array(self.size) - u(2 * _LINE_UNITS + 8), 1)
        zoom = min((room / (np.ptp(places, axis=0) + card)).min(), u(_MOST_UNITS_A_MM))
        middle, size = (places.min(0) + places.max(0)) / 2, np.maximum(zoom * card, u(look.TARGET))
        for widget, place in zip(self._cards, places, strict=True):
            widget.size, widget.pos = (
                size.tolist(),
                (self.center + zoom * (place - middle) - size / 2).tolist(),
            )
