"""The field: the camera's picture, a map of what the camera sees, or a map to lay and drag cards on."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial

import numpy as np

from calibration.rig import Point
from companion.common.messages import say
from companion.presenter.match.moves import Moves
from companion.presenter.match.places import CARD_MM, Cell, Places
from companion.presenter.match.tray import Rolling
from companion.presenter.match.views import FieldPart, Space
from companion.presenter.offers import Offers
from companion.rules import Lay
from companion.rules.state import Game

PITCH_MM = (CARD_MM[0] + 4, CARD_MM[1] + 4)


def placed(game: Game, places: Places) -> FieldPart:
    return FieldPart(False, places.of(game), places.size(game))


def field_of(offers: Offers, rolling: Rolling, *, as_map: bool) -> FieldPart:
    moves = rolling.moves
    match, game, camera = moves.match, moves.game, moves.match.equipment.camera
    tapped = ((gate.label, rolling.tapping(gate.label)) for gate in game.field)
    taps = {label: offers(f"gate/{label}", "", action).id for label, action in tapped if action}
    if camera and match.watching and not as_map and moves.viewer.runs_the_game:
        return FieldPart(
            True, {}, (1, 1), taps, point_id=offers.entry("point", tuple, camera.lessons.point_at)
        )
    if match.watching and all(gate.label in match.state.places for gate in game.field):
        return replace(_seen(game, match.state.places), taps=taps)
    drags = game.field if moves.viewer.runs_the_game else ()
    drag_ids = {
        g.label: offers.entry(f"drag/{g.label}", tuple, partial(_drag, moves, g.label)) for g in drags
    }
    found = replace(placed(game, match.places), taps=taps, spaces=_spaces(offers, moves), drag_ids=drag_ids)
    if match.number and not match.state.unsaved:
        match.places.keep(match.preferences, match.number)
    return found


def _seen(game: Game, millimetres: Mapping[str, Point]) -> FieldPart:
    at = np.array([millimetres[gate.label] for gate in game.field] or [(0, 0)]) / PITCH_MM
    at -= (at.min(0) + at.max(0)) / 2
    along, across = (np.ptp(at, axis=0) + 1).tolist()
    return FieldPart(
        False, {g.label: (x, y) for g, (x, y) in zip(game.field, at.tolist(), strict=False)}, (along, across)
    )


def _spaces(offers: Offers, moves: Moves) -> tuple[Space, ...]:
    """Where several players may lay, a tap on a space would not say who did."""
    if len(lays := moves.offered(Lay)) != 1:
        return ()

    def lay(cell: Cell) -> None:
        moves.match.places.cells[lays[0].gate] = cell
        moves.make(lays[0])

    def space(cell: Cell) -> Space:
        x, y = (f"{each:g}" for each in cell)
        name, tone = say("Space {x} {y}", x=x, y=y), moves.tone(moves.game.seat_of(lays[0].player))
        return Space(cell, offers(f"space/{x}/{y}", "", partial(lay, cell), name=name, tone=tone))

    return tuple(map(space, moves.match.places.beside(moves.game)))


def _drag(moves: Moves, label: str, cell: Cell) -> None:
    moves.match.places.move(moves.game, label, cell)
    moves.match.changed()
