"""The camera's picture with the game marked on it."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import cv2
import numpy as np
from kivy.graphics import Color, SmoothLine

from calibration.arrays import size_of
from companion.common.messages import Words, say
from companion.presenter.board import Board
from companion.presenter.match.marked_frame import MarkedFrame
from companion.presenter.match.views import FieldPart
from companion.presenter.sides import PlayerSide
from companion.ui.kit import PictureView, look
from companion.ui.kit.buttons import Tappable
from companion.ui.kit.drawing import plate, spot
from companion.ui.kit.look import u
from companion.ui.kit.symbols import draw_badge
from companion.ui.kit.text import write
from companion.ui.presented.sender import colour_for
from models.pictures import Points


class MarkedPicture(PictureView):
    """With no `board`, only the cards' edges are drawn, and finely, to judge a call by."""

    def __init__(self, board: Board | None = None, sides: Sequence[PlayerSide] = (), **options: Any) -> None:
        super().__init__(**options)
        self._board, self._colours = board, [colour_for(each.tone) for each in sides]
        self.frame: MarkedFrame | None = None

    def see(self, frame: MarkedFrame) -> None:
        if frame is not self.frame:
            self.frame = frame
            self.show(frame.picture)

    def draw(self) -> None:
        plate(self.area, look.faded(look.NIGHT, 0.6), 18)
        super().draw()
        if not (frame := self.frame):
            return
        if not self._board:
            for card in frame.cards:
                self._trace(card.corners, look.GOLD, 1)
            return
        gates = {gate.label: gate for gate in self._board.field}
        for end, line in enumerate(frame.lines):
            self._dash(line, self._colours[end])
        for card in frame.cards:
            gate = gates.get(card.label or "")
            self._trace(card.corners, self._colours[gate.seat] if gate else look.DIM, u(1.5))
        for card in frame.cards:
            if gate := gates.get(card.label or ""):
                x, y = self.on_screen(
                    0.72 * card.corners[card.corners.sum(1).argmin()] + 0.28 * card.corners.mean(0)
                )
                spot(x, y, u(22), self._colours[gate.seat])
                write(gate.label, (x - u(11), y - u(11), u(22), u(22)), 16, look.NIGHT)
        for toy in frame.toys:
            gate = gates.get(toy.label or "")
            on_it = gate.riders if gate else ()
            alike = [each for each in on_it if each.attribute == toy.attribute] or on_it
            if gate and alike:
                self._tag(
                    toy.box,
                    alike[0].attribute,
                    say("STAY!") if gate.stay else str(alike[0].g or "?"),
                    self._colours[alike[0].seat],
                )

    def _trace(self, corners: Points, colour: look.Colour, width: float) -> None:
        Color(*colour)
        SmoothLine(points=self.on_screen(corners).ravel().tolist(), close=True, width=width)

    def _dash(self, ends: Points, colour: look.Colour) -> None:
        assert self.frame
        dots = np.linspace(ends[0], ends[1], 17)
        within = ((dots >= 0) & (dots < self.frame.picture.shape[1::-1])).all(1)
        for x, y in self.on_screen(dots[within]):
            spot(x, y, u(6), colour)

    def _tag(self, box: Points, attribute: str, words: Words, colour: look.Colour) -> None:
        (x, y), across = self.on_screen(box.mean(0)), 1.25 * float(np.ptp(self.on_screen(box), axis=0).max())
        spot(x, y, across, colour, "ring")
        left, low = x - u(32), y + across / 2
        plate((left, low, u(68), u(22)), colour, 11)
        draw_badge(attribute, left + u(10), low + u(11), u(26))
        write(words, (left + u(23), low, u(42), u(22)), 17, look.NIGHT, display=True)


class LivePicture(Tappable, MarkedPicture):
    """A tap on a card in the picture does what a tap on the map would. Any tap has the camera look there."""

    name = "The table"

    def __init__(
        self, board: Board, sides: Sequence[PlayerSide], field: FieldPart, send: Callable[..., object]
    ) -> None:
        super().__init__(board, sides)
        self._field, self._send = field, send

    def on_touch_down(self, touch: Any) -> bool:
        self.action = None
        if self.frame and self.collide_point(*touch.pos):
            pixel = self.in_picture(touch.pos)
            cards = (
                card
                for card in self.frame.cards
                if cv2.pointPolygonTest(card.corners.astype(np.float32), pixel.tolist(), False) > 0
            )
            label = next((card.label for card in cards if card.label), None)
            self.action = partial(self._tap, self.frame, pixel, self._field.taps.get(label or ""))
        return super().on_touch_down(touch)

    def _tap(self, frame: MarkedFrame, pixel: Points, on_the_card: str | None) -> None:
        if (
            self._field.point_id
            and frame.onto_frame is not None
            and ((pixel >= 0) & (pixel < size_of(frame.picture))).all()
        ):
            x, y = (frame.onto_frame @ [*pixel, 1]).tolist()
            self._send(self._field.point_id, (x, y))
        if on_the_card:
            self._send(on_the_card)
