"""The table screen's players, round the field."""

from collections.abc import Sequence

from kivy.uix.widget import Widget

from companion.presenter.board import Board
from companion.presenter.sides import PlayerSide
from companion.ui.kit import Column, Row, look
from companion.ui.kit.buttons import Action
from companion.ui.match.seats import facing, seat_panel


def round_the_field(
    board: Board, sides: Sequence[PlayerSide], field: Widget, flat: bool, tapping: Sequence[Action | None]
) -> Widget:
    """The first and third players at one end of `field`, and the others at the other."""
    count, tall, ends = len(sides), look.portrait(), []
    shape = "square" if count > 2 else "wide" if tall or flat else "tall"
    for end in (0, 1):
        panels = [
            facing(seat_panel(board, board.seats[n], sides[n], tapping[n], shape), end, flat)
            for n in range(end, count, 2)
        ]
        ends.append(Row(*panels, h=160 if count > 2 else 132) if tall else Column(*panels, w=196))
    return Column(ends[1], field, ends[0]) if tall else Row(ends[0], field, ends[1])
