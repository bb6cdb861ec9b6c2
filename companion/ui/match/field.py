"""A clean map of the field."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, TypeAlias

import numpy as np
from kivy.uix.layout import Layout

from companion.common.messages import joined, say
from companion.presenter.board import Board, GateView
from companion.presenter.match.field import PITCH_MM
from companion.presenter.match.places import CARD_MM
from companion.presenter.match.views import FieldPart
from companion.presenter.sides import PlayerSide
from companion.presenter.views import Control
from companion.ui.art import draw_card
from companion.ui.kit import colour_of, look
from companion.ui.kit.buttons import Action, Tappable
from companion.ui.kit.drawing import Drawn, grown, halo, plate, spot
from companion.ui.kit.look import u
from companion.ui.kit.symbols import draw_badge, draw_icon
from companion.ui.kit.text import write
from companion.ui.presented.sender import colour_for

Send: TypeAlias = Callable[..., object]

_CARD = np.array(CARD_MM)
_PITCH = np.array(PITCH_MM)
_MOST_UNITS_A_MM = 2.6
_LINE_UNITS = 22
_DRAG_UNITS = 30


class _LaidCard(Tappable, Drawn):
    """A tap does its `action`. With `dropped`, it can also be dragged."""

    def __init__(
        self, gate: GateView, sides: Sequence[PlayerSide], action: Action | None, dropped: Action | None
    ) -> None:
        super().__init__()
        self.name, self.action = f"Card {gate.label}", action
        self._gate, self._sides, self._dropped = gate, sides, dropped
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
        colour = colour_of(gate.card) if gate.card else colour_for(self._sides[gate.seat].tone)
        draw_card(self.area, colour, "" if gate.card else self._sides[gate.seat].icon)
        strip = max(0.24 * side, u(18))
        title = joined((gate.label, gate.card.name if gate.card else ""), "  ")
        heading = (self.x + 0.09 * side, self.top - 0.05 * side - strip, self.width - 0.18 * side, strip)
        write(title, heading, 24, align="left", display=True)
        on_it = gate.riders
        across = min(0.56 * side, 0.42 * max(self.size))
        for n, fighter in enumerate(on_it):
            x, y = self.center_x + 1.1 * across * (n - (len(on_it) - 1) / 2), self.center_y
            owner = colour_for(self._sides[fighter.seat].tone)
            spot(x, y, 2.1 * across, owner, "glow")
            spot(x, y, 1.14 * across, owner)
            draw_badge(fighter.attribute, x, y, across)
            if gate.stay or fighter.g:
                wide = max(across * 1.05, u(54))
                tag = (x - wide / 2, y - 0.5 * across - 0.6 * strip, wide, 0.9 * strip)
                plate(tag, look.GOLD if gate.stay else owner, 8)
                write(say("STAY!") if gate.stay else f"{fighter.g} G", tag, 19, look.NIGHT, display=True)


class _Space(Tappable, Drawn):
    """Where a card may be laid."""

    def __init__(self, control: Control, action: Action) -> None:
        super().__init__()
        self.name, self.action, self._colour = str(control.name), action, colour_for(control.tone)

    def draw(self) -> None:
        plate(grown(self.area, -u(3)), look.faded(self._colour, 0.8 if self.pressed else 0.22), 9, "rim")
        draw_icon("plus", self.center_x, self.center_y, u(20), look.faded(self._colour, 0.45))


class _Ground(Drawn):
    def __init__(self, board: Board, sides: Sequence[PlayerSide]) -> None:
        super().__init__()
        self._empty, self._sides = not board.field, sides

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
                    look.faded(colour_for(self._sides[end].tone), 0.8),
                )
        if self._empty:
            write(say("No card is on the field"), grown(self.area, -u(40)), 22, look.DIM)


class FieldMap(Layout):  # type: ignore[misc]
    """The cards between the first two players' shooting lines."""

    def __init__(
        self, board: Board, sides: Sequence[PlayerSide], plan: FieldPart, send: Send = lambda *_: None
    ) -> None:
        super().__init__(**look.sized())
        self._ground, self._plan, self._send = _Ground(board, sides), plan, send
        self._cards = {
            gate.label: _LaidCard(
                gate,
                sides,
                partial(send, plan.taps[gate.label]) if gate.label in plan.taps else None,
                partial(self._drop, gate.label) if gate.label in plan.drag_ids else None,
            )
            for gate in board.field
        }
        self._laid_out = [(_Space(e.control, partial(send, e.control.id)), e.cell) for e in plan.spaces]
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

        along, across = _turned((np.array(self._cards[label].center) - self.center) / self._pitch())
        self._send(self._plan.drag_ids[label], (float(along), float(across)))
        self._trigger_layout()  # It may be back where it was, with nothing else to draw.


def _turned(pair: Any) -> Any:
    """Between the field's axes and the screen's. On an upright screen, balls roll up and down.

    The cards themselves are not turned, which would leave them too narrow for a finger.
    """
    return np.array(pair)[:: -1 if look.portrait() else 1]
