"""The map with no camera: a card is laid by tapping its space, and dragged to where it really lies."""

from collections.abc import Callable
from functools import partial

from companion.rules import Lay
from companion.ui.kit.buttons import Action
from companion.ui.match.controls import Controls
from companion.ui.match.field import FieldMap, Plan
from companion.ui.match.places import Cell, Places


def touch_map(
    controls: Controls, places: Places, tapping: Callable[[str], Action | None], moved: Action
) -> FieldMap:
    game, lays = controls.game, controls.offered(Lay)

    def lay(cell: Cell) -> None:
        places.cells[lays[0].gate] = cell
        controls.make(lays[0])

    def move(label: str, cell: Cell) -> None:
        places.move(game, label, cell)
        moved()

    # Where several players may lay, a tap on a space would not say who did.
    free = places.beside(game) if len(lays) == 1 else []
    spaces = [(cell, game.seat_of(lays[0].player), partial(lay, cell)) for cell in free]
    return FieldMap(game, controls.sides, Plan.placed(game, places), tapping, spaces, move)
