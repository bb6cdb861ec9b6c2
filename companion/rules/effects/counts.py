"""What an effect can see of the game, from one player's side. None of it is hidden from the others."""

import operator
from collections.abc import Callable, Iterable
from functools import lru_cache

from companion.rules.effects.grammar import PIECES, Clause, Condition, Count, Do, Term, When, Who
from companion.rules.effects.parser import parse
from companion.rules.effects.picking import (
    active,
    attributes,
    attributes_of,
    fought_over,
    is_one_of,
    own_fighter,
    pile,
    rivals,
    seats_of,
)
from companion.rules.moves import Counter
from companion.rules.pieces import Attribute, Bakugan, plain
from companion.rules.state import Game, InForce, Layer

_COMPARISONS = {"<": operator.lt, "<=": operator.le, "=": operator.eq, ">=": operator.ge, ">": operator.gt}


def rollable(game: Game, seat: int) -> tuple[Bakugan, ...]:
    """The balls that the seat could roll, were it to roll now."""
    if game.battle and game.battle.fury is not None:
        return tuple(fighter.bakugan for fighter in game.battle.fighters if fighter.seat == seat)
    hand = game.seats[seat].hand
    narrowed = seat == game.turn and not game.battle
    return tuple(ball for ball in hand if narrowed and ball in game.must_roll) or hand


def subjects(game: Game, force: InForce) -> list[int]:
    """The seats that a clause speaks to."""
    who, fighters = force.clause.who, [f.seat for f in game.battle.fighters] if game.battle else []
    if who is Who.EVERYONE:
        return game.round_from(game.turn)
    if who is Who.EACH or force.seat is None:
        return fighters
    return rivals(game, force.seat) if who is Who.RIVAL else [force.seat]


def in_force(game: Game, *wanted: Do) -> list[InForce]:
    """The clauses of those kinds that wait for no moment, in the order in which they came."""
    if not (forces := _from_won_gates(game) + game.in_force):
        return []
    return [force for force in forces if force.clause.do in wanted and not force.clause.when]


def applies(game: Game, seat: int, force: InForce) -> bool:
    if seat not in subjects(game, force):
        return False
    if force.seat is None and force.clause.do is not Do.BLANK_GATE and gate_is_blank(game):
        return False
    return all(holds(game, seat, condition) for condition in force.clause.conditions)


def holding(game: Game, seat: int, *wanted: Do) -> list[InForce]:
    """The clauses of those kinds that apply to the seat now."""
    return [force for force in in_force(game, *wanted) if applies(game, seat, force)]


def gate_is_blank(game: Game) -> bool:
    return bool(game.in_force) and any(subjects(game, force) for force in in_force(game, Do.BLANK_GATE))


def _from_won_gates(game: Game) -> tuple[InForce, ...]:
    forces: tuple[InForce, ...] = ()
    for number, seat in enumerate(game.seats):
        for gate in seat.won_gates:
            if (card := gate.card) and card.effect:
                for clause in _while_won(card.effect):
                    forces += (InForce(clause, card.name, Layer.TEXT, number, card.bonus),)
    return forces


@lru_cache(maxsize=4096)
def _while_won(effect: str) -> tuple[Clause, ...]:
    return tuple(clause.now for clause in parse(effect).clauses if clause.when is When.WHILE_WON)


def holds(game: Game, seat: int, condition: Condition) -> bool:
    return _tested(game, seat, condition) != condition.negated


def _tested(game: Game, seat: int, condition: Condition) -> bool:
    test, kinds = condition.test, condition.kinds
    if test == "is":
        if condition.scope == "gate":
            return is_one_of(game, kinds, fought_over(game))
        seats = [seat] * (condition.scope != "rival") + rivals(game, seat) * bool(condition.scope)
        return any(is_one_of(game, kinds, own_fighter(game, each)) for each in seats)
    if test == "rolling":
        return any(is_one_of(game, kinds, ball) for ball in rollable(game, seat))
    if test == "standing":
        return bool(pile(game, seat, Count.STANDING_BALLS, kinds))
    mine = value(game, seat, condition.left)
    if test in _COMPARISONS:
        return bool(_COMPARISONS[test](mine, value(game, seat, condition.right)))
    others = [
        value(game, other, condition.left) for other in game.round_from(seat) if other not in game.team(seat)
    ]
    return mine > max(others) if test == "most" else mine < min(others)


def value(game: Game, seat: int, terms: Iterable[Term]) -> int:
    total = 0
    for term in terms:
        total += term.sign * (
            term.count if isinstance(term.count, int) else _term(game, seat, term, term.count)
        )
    return total


def _term(game: Game, seat: int, term: Term, count: Count) -> int:
    then = game
    if count is Count.ATTRIBUTES_OF:
        return len(attributes_of(game, seat, term.of))
    if term.at_start and game.battle:
        then = game.but(seats=game.battle.began)
        if count is Count.STANDING_BALLS and not game.first_edition:
            then = then.but(field=game.battle.began_on)
    if not term.scope and count not in PIECES:
        return _COUNTS[count](then, seat)
    each = [
        len(pile(then, owner, count, term.kinds)) if count in PIECES else _COUNTS[count](then, owner)
        for owner in seats_of(game, seat, term.scope)
    ]
    return sum(each) if term.scope == "all" else max(each)


def printed_g(game: Game, seat: int) -> int:
    """As cards have swapped, set or multiplied it."""
    if not (fighter := active(game, seat)):
        return 0
    printed = fighter.printed[1] if fighter.printed else fighter.bakugan.g
    for force in in_force(game, Do.MULTIPLY_PRINTED):
        printed *= force.clause.number if applies(game, seat, force) else 1
    return printed


def _lead(game: Game, seat: int) -> int:
    return printed_g(game, seat) - printed_g(game, rivals(game, seat)[0])


def _gate_bonus(game: Game, seat: int) -> int:
    """As it is printed."""
    fighter, card = active(game, seat), fought_over(game)
    if not fighter or not card or fighter.colourless:
        return 0
    return (fighter.reads or card).bonus.get(fighter.column or fighter.attribute, 0)


def _highest_bonus(game: Game, _: int) -> int:
    return max(card.bonus.get(each, 0) for each in Attribute) if (card := fought_over(game)) else 0


def _highlighted_bonus(game: Game, _: int) -> int:
    return card.bonus.get(card.highlight, 0) if (card := fought_over(game)) and card.highlight else 0


def _highlighted(game: Game, seat: int) -> int:
    card = fought_over(game)
    return card is not None and card.highlight in attributes(game, active(game, seat))


def _opposites(game: Game, seat: int) -> int:
    theirs = attributes(game, active(game, rivals(game, seat)[0]))
    return any(each.opposite in theirs for each in attributes(game, active(game, seat)))


def _same_gate(game: Game, _: int) -> int:
    return game.shot is not None and game.shot.gate is not None and game.rerolled[-1:] == (game.shot.gate,)


def _outcome(game: Game, seat: int) -> int:
    """1 for the winner of the battle just decided, -1 for its loser."""
    battle = game.battle
    if not battle or not battle.decision or battle.decision.winner is None or battle.side_of(seat) is None:
        return 0
    return 1 if battle.side_of(seat) == battle.decision.winner else -1


def _margin(game: Game, seat: int) -> int:
    gap = game.battle.decision.margin if game.battle and game.battle.decision else 0
    return (gap if game.first_edition else abs(gap)) * _outcome(game, seat)


def _laid_gate(game: Game, seat: int) -> int:
    label = game.battle.gate if game.battle else game.shot.gate if game.shot else None
    return label is not None and game.gate(label).laid_by in game.team(seat)


def _rolled(game: Game, seat: int, *, stood: bool) -> int:
    return game.shot is not None and game.shot.fighter.seat == seat and (game.shot.gate is not None) == stood


def _started_battle(game: Game, seat: int) -> int:
    if game.shot and game.shot.gate and game.shot.fighter.seat == seat:
        there = game.gate(game.shot.gate).standing
        return there is not None and there.seat not in game.team(seat)
    return game.battle is not None and game.fighter(0).seat == seat


def _matching_used(game: Game, seat: int) -> int:
    fighter = active(game, seat)
    return sum(ball.attribute is fighter.attribute for ball in game.seats[seat].used) if fighter else 0


def _treatments(game: Game, seat: int) -> int:
    player = game.seats[seat].player
    return sum(bool(ball.treatment) for ball in player.bakugan) + sum(
        bool(p.treatment) for p in player.support
    )


_COUNTS: dict[Count, Callable[[Game, int], int]] = {
    Count.PRINTED_G: printed_g,
    Count.LEAD: _lead,
    Count.GAP: lambda game, me: abs(_lead(game, me)),
    Count.GATE_BONUS: _gate_bonus,
    Count.HIGHEST_BONUS: _highest_bonus,
    Count.HIGHLIGHTED_BONUS: _highlighted_bonus,
    Count.HIGHLIGHTED: _highlighted,
    Count.OPPOSITES: _opposites,
    Count.REROLLS: lambda game, _: len(game.rerolled),
    Count.SAME_GATE: _same_gate,
    Count.OWN_FIELD_GATES: lambda game, me: sum(gate.laid_by == me for gate in game.field),
    Count.MARGIN: _margin,
    Count.GATES: lambda game, me: len(game.gates_won(me)),
    Count.FIELD_GATES: lambda game, _: len(game.field),
    Count.POWER_LEVEL: lambda game, _: game.power_level,
    Count.LIFE: lambda game, me: game.seats[me].counters.get(Counter.LIFE, 0),
    Count.UNPLAYED_ABILITIES: lambda game, me: game.seats[me].abilities_in_hand,
    Count.MATCHING_USED_BALLS: _matching_used,
    Count.ATTRIBUTES: lambda game, me: len({ball.attribute for ball in game.seats[me].player.bakugan}),
    Count.SPECIES: lambda game, me: len({plain(ball.name) for ball in game.seats[me].player.bakugan}),
    Count.TREATMENTS: _treatments,
    Count.LAID_GATE: _laid_gate,
    Count.STARTED_BATTLE: _started_battle,
    Count.STOOD: lambda game, me: _rolled(game, me, stood=True),
    Count.MISSED: lambda game, me: _rolled(game, me, stood=False),
    Count.WON: lambda game, me: _outcome(game, me) > 0,
    Count.LOST: lambda game, me: _outcome(game, me) < 0,
}
