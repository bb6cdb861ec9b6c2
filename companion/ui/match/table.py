"""The table screen's players, round the field."""

from collections.abc import Callable

from kivy.uix.widget import Widget

from companion.rules import Game
from companion.rules.flow.rolling import shooter
from companion.ui.kit import Column, Row, look
from companion.ui.kit.buttons import Action
from companion.ui.match.seats import facing, seat_panel
from companion.ui.match.sides import Sides


def round_the_field(
    game: Game, sides: Sides, field: Widget, flat: bool, tapping: Callable[[int], Action | None]
) -> Widget:
    """The first and third players at one end of `field`, and the others at the other."""
    count, tall, ends = len(game.seats), look.portrait(), []
    shape = "square" if count > 2 else "wide" if tall or flat else "tall"
    waited_on = game.choice.seat if game.choice else game.turn if game.shot else shooter(game)
    for end in (0, 1):
        panels = [
            facing(seat_panel(game, sides, n, tapping(n), active=n == waited_on, shape=shape), end, flat)
            for n in range(end, count, 2)
        ]
        ends.append(Row(*panels, h=160 if count > 2 else 132) if tall else Column(*panels, w=196))
    return Column(ends[1], field, ends[0]) if tall else Row(ends[0], field, ends[1])
