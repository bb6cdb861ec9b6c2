"""Keeping the clauses in force few, so that a move costs the same however long a battle goes on."""

from collections import Counter

from companion.common.messages import say
from companion.rules.effects.grammar import Clause, Do
from companion.rules.pieces import Attribute, plain
from companion.rules.state import Game, InForce, Layer

_MOST_APART = 20  # With more in force than this, the older plain additions share a line of the sum.
_KEPT_APART = 8


def tidy(game: Game) -> Game:
    """Drops what lasted only while its card was in the used pile, and merges what is old."""
    forces = game.in_force
    if any(force.clause.while_used for force in forces):
        forces = tuple(force for force in forces if not force.clause.while_used or _is_used(game, force))
    if len(forces) > _MOST_APART:
        forces = (*_merged(game, forces[:-_KEPT_APART]), *forces[-_KEPT_APART:])
    return game if forces is game.in_force else game.but(in_force=forces)


def _is_used(game: Game, force: InForce) -> bool:
    return force.played_by is None or force.card in game.seats[force.played_by].spent


def _merged(game: Game, forces: tuple[InForce, ...]) -> list[InForce]:
    groups: dict[object, InForce] = {}
    for at, force in enumerate(forces):
        alike = force.clause.do, force.seat, force.layer, force.card and plain(force.card.kind)
        key = alike if _is_plain(game, force) else at
        groups[key] = _together(groups[key], force) if key in groups else force
    return list(groups.values())


def _is_plain(game: Game, force: InForce) -> bool:
    clause = force.clause
    if clause.when or clause.who or clause.conditions or clause.lasting:
        return False
    only_a_table = force.card is not None and "instead" not in force.card.effect.casefold()
    return clause.do is Do.ADD or (
        clause.do is Do.ADD_BONUS and only_a_table and not (force.column or game.book.one_ball)
    )


def _together(first: InForce, second: InForce) -> InForce:
    bonus = Counter[Attribute](first.bonus)
    bonus.update(second.bonus)
    return first.but(
        clause=Clause(first.clause.do, number=first.clause.number + second.clause.number),
        source=say("earlier, by hand") if first.layer is Layer.HAND else say("earlier cards"),
        bonus=dict(bonus),
    )
