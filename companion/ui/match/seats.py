"""Each player's panel: the score, the toys and the piles."""

from collections.abc import Sequence
from typing import Any

from kivy.uix.widget import Widget

from companion.presenter.board import Board, SeatView, ToyPlace, ToyView
from companion.presenter.sides import PlayerSide
from companion.ui.club.crest import draw_crest
from companion.ui.kit import Bar, Column, Row, Text, Tile, Turned, look
from companion.ui.kit.buttons import Action
from companion.ui.kit.drawing import Drawn, plate, spot
from companion.ui.kit.look import u
from companion.ui.kit.symbols import draw_badge, draw_icon
from companion.ui.kit.text import write
from companion.ui.kit.wording import shown
from companion.ui.presented.sender import colour_for

_MOST_STARS = 6
# The mark on a toy that is not in hand.
_AWAY = {ToyPlace.STANDING: "flag", ToyPlace.USED: "clock", ToyPlace.LOST: "close"}


def facing(widget: Widget, end: int, flat: bool, **options: Any) -> Widget:
    """Turned towards the player at the first or second `end` of a tablet that lies `flat`."""
    angle = ((0, 180) if look.portrait() else (270, 90))[end] if flat else 0
    return Turned(widget, angle, **options) if angle else Row(widget, **options)


class Toys(Drawn):
    """A row of balls, or with `listed`, a line for each."""

    def __init__(self, places: Sequence[ToyView], listed: bool, **options: Any) -> None:
        super().__init__(**options)
        self._places, self._listed = places, listed

    def draw(self) -> None:
        count = len(self._places)
        along, across = self.size[::-1] if self._listed else self.size
        pitch = min(along / count, across, u(56))
        for n, toy in enumerate(self._places):
            place = toy.place
            offset = pitch * (n - (count - 1) / 2)
            x, y = (
                (self.x + pitch / 2, self.center_y - offset)
                if self._listed
                else (self.center_x + offset, self.center_y)
            )
            draw_badge(toy.attribute, x, y, 0.86 * pitch)
            if place in _AWAY:
                spot(x, y, 0.9 * pitch, look.faded(look.WELL, 0.72))
                draw_icon(_AWAY[place], x + 0.24 * pitch, y - 0.22 * pitch, 0.42 * pitch, look.WHITE)
            if self._listed:
                name, left = toy.name, x + 0.6 * pitch
                ink = look.DIM if place in _AWAY else look.WHITE
                write(name, (left, y - 0.06 * pitch, self.right - left, 0.48 * pitch), 20, ink, "left")
                write(
                    toy.note, (left, y - 0.42 * pitch, self.right - left, 0.36 * pitch), 15, look.DIM, "left"
                )


class _Stars(Drawn):
    def __init__(self, won: int, needed: int) -> None:
        super().__init__(h=26)
        self._won, self._needed = won, needed

    def draw(self) -> None:
        pitch = min(1.2 * self.height, self.width / self._needed)
        for n in range(self._needed):
            x = self.center_x + pitch * (n - (self._needed - 1) / 2)
            draw_icon("star", x, self.center_y, pitch / 1.2, look.GOLD if n < self._won else look.NIGHT)


class Banner(Text):
    """A player's name on their colour, with their crest."""

    def __init__(self, side: PlayerSide, **options: Any) -> None:
        super().__init__(side.name, 25, look.NIGHT, display=True, **{"h": 38, **options})
        self._ground, self._member = colour_for(side.tone), side

    def draw(self) -> None:
        side = 1.12 * self.height
        band = (self.x + side / 2, self.y, self.width - side / 2, self.height)
        plate(band, self._ground, 11)
        plate(band, look.faded(look.WHITE, 0.2), 11, "sheen")
        spot(self.x + side / 2, self.center_y, 1.02 * side, look.NIGHT)
        draw_crest(self._member, self.x + side / 2, self.center_y, 0.82 * side)
        area = (self.x + side + u(2), self.y, self.width - side - u(8), self.height)
        self.cut = write(self.text, area, 25, self.colour, display=True)


def life_bar(share: float) -> Widget:
    return Bar(share, look.GREEN if share > 0.5 else look.GOLD if share > 0.2 else look.RED, h=18)


def _gauge(seat: SeatView) -> Widget | None:
    if not seat.full:
        return None
    return _Stars(seat.score, seat.full) if seat.full <= _MOST_STARS else life_bar(seat.score / seat.full)


def seat_panel(board: Board, seat: SeatView, side: PlayerSide, tapped: Action | None, shape: str) -> Tile:
    """`shape` is that of its room: "tall", "wide" or "square"."""
    colour, active, tall = colour_for(side.tone), seat.waited_on, shape == "tall"
    name, gauge = Banner(side, h=40 if tall else 32), _gauge(seat)
    score = Text(str(seat.score), 72 if tall else 54, display=True)
    unit = Text(shown(board.unit).upper(), 18, colour, display=True, h=20)
    toys = Toys(seat.toys, listed=tall, **({"grow": 2.2} if tall else {"h": 36}))
    counts = ", ".join(shown(each).replace(" ", "\N{NO-BREAK SPACE}") for each in seat.piles)
    crowded = shape == "square" and len(seat.piles) > 3 and not look.portrait()
    piles = Text(counts, 16, look.DIM, h=52 if tall or crowded else 34)
    parts: list[Widget | None]
    if shape == "wide":
        parts = [Row(Column(score, gauge or unit, gap=0), Column(name, toys, piles, gap=4, grow=1.8))]
    elif tall:
        parts = [name, score, unit, gauge, toys, piles]
    else:
        parts = [
            name,
            Row(score, gauge or Text(unit.text, 18, colour, display=True, grow=0.45), gap=4),
            toys,
            piles,
        ]
    ground = look.mix(look.PANEL, colour, 0.16) if active else look.PANEL
    return Tile(
        seat.name, tapped, *parts, colour=ground, rim=colour if active else None, lit=active, pad=8, gap=3
    )
