"""A clean map of the field."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, Self

import numpy as np
from kivy.uix.layout import Layout

from calibration.rig import Point
from companion.referee.hypothesis import riders
from companion.rules import Game
from companion.rules.state import Gate
from companion.ui.art import draw_card
from companion.ui.kit import colour_of, look
from companion.ui.kit.buttons import Action, Tappable
from companion.ui.kit.drawing import Drawn, grown, halo, plate, spot
from companion.ui.kit.look import u
from companion.ui.kit.symbols import draw_badge, draw_icon
from companion.ui.kit.text import write
from companion.ui.match.places import CARD_MM, Cell, Places
from companion.ui.match.sides import Sides
from companion.ui.words import attribute_of

_CARD = np.array(CARD_MM)
_PITCH = _CARD + 4
_MOST_UNITS_A_MM = 2.6
_LINE_UNITS = 22
_DRAG_UNITS = 30


@dataclass(frozen=True)
class Plan:
    """Where the cards are from the middle of the field, and how much of it to show, both in cards."""

    cells: Mapping[str, Cell]
    size: Cell

    @classmethod
    def placed(cls, game: Game, places: Places) -> Self:
        return cls(places.of(game), places.size(game))

    @classmethod
    def seen(cls, game: Game, millimetres: Mapping[str, Point]) -> Self:
        at = np.array([millimetres[gate.label] for gate in game.field] or [(0, 0)]) / _PITCH
        at -= (at.min(0) + at.max(0)) / 2
        along, across = np.ptp(at, axis=0) + 1
        return cls(
            {gate.label: (x, y) for gate, (x, y) in zip(game.field, at, strict=False)}, (along, across)
        )


class _LaidCard(Tappable, Drawn):
    """A tap does its `action`. With `dropped`, it can also be dragged."""

    def __init__(
        self, game: Game, gate: Gate, sides: Sides, action: Action | None, dropped: Action | None
    ) -> None:
        super().__init__()
        self.name, self.action = f"Card {gate.label}", action
        self._game, self._gate, self._sides, self._dropped = game, gate, sides, dropped
        self._dragged = False

    def on_touch_down(self, touch: Any) -> bool:
        if self._dropped and not self.action and self.collide_point(*touch.pos):
            touch.grab(self)
        return super().on_touch_down(touch)

    def on_touch_move(self, touch: Any) -> bool:
        if touch.grab_current is self and self._dropped:
            self._dragged |= math.dist(touch.pos, touch.opos) > u(_DRAG_UNITS)
            if self._dragged:
                self.center = touch.pos
        return False

    def on_touch_up(self, touch: Any) -> bool:
        if not (touch.grab_current is self and self._dragged and self._dropped):
            return super().on_touch_up(touch)
        touch.ungrab(self)
        self._dropped()
        return True

    def draw(self) -> None:
        gate, side = self._gate, min(self.size)
        if self.pressed:
            halo(self.area, look.WHITE)
        colour = colour_of(gate.card) if gate.card else self._sides.colour(gate.laid_by)
        draw_card(self.area, colour, "" if gate.card else self._sides.badge(gate.laid_by))
        strip = max(0.24 * side, u(18))
        title = f"{gate.label}  {gate.card.name}" if gate.card else gate.label
        heading = (self.x + 0.09 * side, self.top - 0.05 * side - strip, self.width - 0.18 * side, strip)
        write(title, heading, 24, align="left", display=True)
        on_it = riders(self._game, gate)
        across = min(0.56 * side, 0.42 * max(self.size))
        for n, fighter in enumerate(on_it):
            x, y = self.center_x + 1.1 * across * (n - (len(on_it) - 1) / 2), self.center_y
            owner = self._sides.colour(fighter.seat)
            spot(x, y, 2.1 * across, owner, "glow")
            spot(x, y, 1.14 * across, owner)
            draw_badge(attribute_of(fighter), x, y, across)
            if gate.stay or fighter.bakugan.g:
                wide = max(across * 1.05, u(54))
                tag = (x - wide / 2, y - 0.5 * across - 0.6 * strip, wide, 0.9 * strip)
                plate(tag, look.GOLD if gate.stay else owner, 8)
                write("STAY!" if gate.stay else f"{fighter.bakugan.g} G", tag, 19, look.NIGHT, display=True)


class _Space(Tappable, Drawn):
    """Where a card may be laid."""

    def __init__(self, cell: Cell, colour: look.Colour, action: Action) -> None:
        super().__init__()
        self.name, self.action, self._colour = f"Space {cell[0]:g} {cell[1]:g}", action, colour

    def draw(self) -> None:
        plate(grown(self.area, -u(3)), look.faded(self._colour, 0.8 if self.pressed else 0.22), 9, "rim")
        draw_icon("plus", self.center_x, self.center_y, u(20), look.faded(self._colour, 0.45))


class _Ground(Drawn):
    def __init__(self, game: Game, sides: Sides) -> None:
        super().__init__()
        self._empty, self._sides = not game.field, sides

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
                    look.faded(self._sides.colour(end), 0.8),
                )
        if self._empty:
            write("No card is on the field", grown(self.area, -u(40)), 22, look.DIM)


class FieldMap(Layout):  # type: ignore[misc]
    """The cards between the first two players' shooting lines.

    `spaces` are cells with the seat that may lay there and what a tap does. `moved` is told of a drag.
    """

    def __init__(
        self,
        game: Game,
        sides: Sides,
        plan: Plan,
        tapping: Callable[[str], Action | None] = lambda _: None,
        spaces: Sequence[tuple[Cell, int, Action]] = (),
        moved: Callable[[str, Cell], object] | None = None,
    ) -> None:
        super().__init__(**look.sized())
        self._ground, self._plan, self._moved = _Ground(game, sides), plan, moved
        self._cards = {
            gate.label: _LaidCard(
                game, gate, sides, tapping(gate.label), partial(self._drop, gate.label) if moved else None
            )
            for gate in game.field
        }
        self._laid_out = [(_Space(cell, sides.colour(seat), action), cell) for cell, seat, action in spaces]
        self._laid_out += [(card, plan.cells[label]) for label, card in self._cards.items()]
        for widget in (self._ground, *(widget for widget, _ in self._laid_out)):
            self.add_widget(widget)
        self.fbind("pos", self._trigger_layout)
        self.fbind("size", self._trigger_layout)

    def do_layout(self, *_: object) -> None:
        self._ground.pos, self._ground.size = self.pos, self.size
        pitch = self._pitch()
        size = np.abs(pitch) * _CARD / _PITCH
        for widget, cell in self._laid_out:
            widget.size, widget.pos = size.tolist(), (self.center + pitch * _turned(cell) - size / 2).tolist()

    def _pitch(self) -> Any:
        """In pixels, from one cell to the next across the screen and up it."""
        room = np.maximum(self.size - _turned([u(2 * _LINE_UNITS + 8), u(12)]), 1)
        zoom = min((room / _PITCH / _turned(self._plan.size)).min(), u(_MOST_UNITS_A_MM))
        least = u(look.TARGET) * _PITCH / _CARD
        return np.maximum(zoom * _PITCH, least) * ([1, 1] if look.portrait() else [1, -1])

    def _drop(self, label: str) -> None:
        assert self._moved
        along, across = _turned((np.array(self._cards[label].center) - self.center) / self._pitch())
        self._moved(label, (float(along), float(across)))


def _turned(pair: Any) -> Any:
    """Between the field's axes and the screen's. On an upright screen, balls roll up and down.

    The cards themselves are not turned, which would leave them too narrow for a finger.
    """
    return np.array(pair)[:: -1 if look.portrait() else 1]
