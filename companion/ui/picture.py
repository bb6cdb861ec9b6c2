"""The camera's picture, with the cards and toys marked on it."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np
from kivy.core.text import Label as CoreLabel
from kivy.graphics import Color, Line, Rectangle, RoundedRectangle
from kivy.graphics.texture import Texture
from kivy.uix.stencilview import StencilView

from companion.ui import look
from companion.ui.snapshot import CardMark, Snapshot
from models.pictures import Picture, Points

_EASING = 0.06  # Of the way to the wanted framing, each frame.
_ROOM_IN_CARDS = (1.1, 0.55)


def _framing(picture: Picture, cards: Sequence[CardMark]) -> Points:
    """The part of the picture worth showing: the cards, with room to see a ball come in."""
    whole = np.array([(0, 0), picture.shape[1::-1]], float)
    if not cards:
        return whole
    corners = np.concatenate([card.corners for card in cards])
    room = np.ptp(cards[0].corners, axis=0).max() * np.array(_ROOM_IN_CARDS)
    return np.array([corners.min(0) - room, corners.max(0) + room])


@lru_cache(32)
def _lettering(text: str, size: int) -> Any:
    label = CoreLabel(
        text=text if len(text) <= 16 else f"{text[:15]}\N{HORIZONTAL ELLIPSIS}", font_size=size, bold=True
    )
    label.refresh()
    return label.texture


class TablePicture(StencilView):  # type: ignore[misc]
    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self._texture: Any = None
        self._framing = np.zeros((2, 2))
        self._shown: Snapshot | None = None
        self.bind(pos=self._draw, size=self._draw)

    def show(self, shown: Snapshot) -> None:
        if shown.picture is not None:
            self._upload(shown.picture)
            wanted = _framing(shown.picture, shown.cards)
            self._framing = self._framing + _EASING * (wanted - self._framing) if self._shown else wanted
            self._shown = shown
            self._draw()

    def _upload(self, picture: Picture) -> None:
        size = picture.shape[1::-1]
        if not self._texture or tuple(self._texture.size) != size:
            self._texture = Texture.create(size=size, colorfmt="rgb")
        self._texture.blit_buffer(picture.tobytes(), colorfmt="bgr")

    def _draw(self, *_: object) -> None:
        if not self._shown:
            return
        size, room = np.array(self._texture.size), np.maximum(self.size, 1)
        zoom = float((room / (self._framing[1] - self._framing[0])).min())
        seen = np.minimum(room / zoom, size)
        start = np.clip(self._framing.mean(0) - seen / 2, 0, size - seen)
        corner = np.array(self.center) - zoom * seen / 2

        def on_screen(pixels: Points) -> Points:
            return np.asarray(corner + zoom * ((pixels - start) * [1, -1] + [0, seen[1]]))

        (left, top), (right, bottom) = start / size, (start + seen) / size
        self.canvas.clear()
        with self.canvas:
            Color(1, 1, 1)
            area = Rectangle(texture=self._texture, pos=corner.tolist(), size=(zoom * seen).tolist())
            area.tex_coords = (left, bottom, right, bottom, right, top, left, top)
            for card in sorted(self._shown.cards, key=lambda card: card.in_battle):
                Color(*(look.GOLD if card.in_battle else look.WHITE))
                Line(
                    points=on_screen(card.corners).ravel().tolist(),
                    close=True,
                    width=3 if card.in_battle else 1.2,
                )
            rings = []
            for toy in self._shown.toys:
                box = on_screen(toy.box)
                colour = look.DIM if toy.seat is None else look.SEATS[toy.seat]
                Color(*colour)
                radius = float(np.abs(box[1] - box[0]).max() * 0.52)
                Line(circle=(*box.mean(0).tolist(), radius), width=2)
                rings.append((toy.name, colour, box.mean(0), radius))
            tags: list[tuple[Points, Points]] = []
            for ring in rings:
                self._tag(*ring, tags)

    def _tag(
        self, name: str, colour: look.Colour, centre: Points, radius: float, tags: list[tuple[Points, Points]]
    ) -> None:
        """Above the toy, or below it where another name is in the way."""
        texture = _lettering(name, max(int(self.height / 30), 11))
        size = np.array(texture.size) + np.array([12, 2])
        places = [centre + np.array([0, side * (radius + size[1] / 2 + 3)]) for side in (1, -1)]
        place = min(
            places, key=lambda at: sum((np.abs(at - other) < (size + its) / 2).all() for other, its in tags)
        )
        tags.append((place, size))
        Color(*colour)
        RoundedRectangle(pos=(place - size / 2).tolist(), size=size.tolist(), radius=[6])
        Color(*look.NIGHT)
        Rectangle(
            texture=texture, pos=np.rint(place - np.array(texture.size) / 2).tolist(), size=texture.size
        )
