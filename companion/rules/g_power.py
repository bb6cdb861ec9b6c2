"""The one battle calculation, worked out afresh from its parts after every move."""

import math
from collections.abc import Iterator

from companion.rules.effects.counts import gate_is_blank, holding, value
from companion.rules.effects.grammar import Do
from companion.rules.pieces import GateCard, Treatment, plain
from companion.rules.state import Fighter, Game, Gate, InForce, Layer
from companion.rules.sums import Line, Sum

_MULTIPLIED = {
    Do.MULTIPLY_PRINTED: (Layer.PRINTED, "printed G"),
    Do.MULTIPLY_GATE_BONUS: (Layer.GATE, "the gate bonus"),
    Do.MULTIPLY_ABILITIES: (Layer.ABILITY, "abilities"),
    Do.MULTIPLY_SUPPORT: (Layer.SUPPORT, "support"),
}


def battle_sums(game: Game) -> tuple[Sum, Sum] | None:
    """A face-down gate adds nothing."""
    if not game.battle:
        return None
    gate = game.gate(game.battle.gate)
    return _sum(game, game.fighter(0), gate), _sum(game, game.fighter(1), gate)


def nearest(amount: float) -> int:
    """Halves go up, as children are taught."""
    return math.floor(amount + 0.5)


def _sum(game: Game, fighter: Fighter, gate: Gate) -> Sum:
    layers: dict[Layer, list[Line]] = {layer: [] for layer in Layer}
    layers[Layer.PRINTED] += _printed(game, fighter, gate)
    if gate.card:
        layers[Layer.GATE] += _gate_bonus(game, fighter, gate.card)
    added = zip(fighter.support, fighter.support_g, strict=True)
    layers[Layer.SUPPORT] += [Line(piece.name, g) for piece, g in added if g]
    for force in holding(game, fighter.seat, Do.ADD, Do.ADD_PER, Do.ADD_BONUS):
        layers[force.layer].append(_added(game, fighter, force))
    for force in holding(game, fighter.seat, *_MULTIPLIED):
        (layer, what), factor = _MULTIPLIED[force.clause.do], force.clause.number
        if so_far := sum(line.amount for line in layers[layer]):
            verb = {0: "cancels", 2: "doubles"}.get(factor, f"multiplies by {factor}")
            layers[layer].append(Line(f"{force.source} {verb} {what}", so_far * (factor - 1)))
    if game.house.gate_bonus_last:
        layers[Layer.GATE] = layers.pop(Layer.GATE)
    lines = [line for layer in layers.values() for line in layer]
    for piece in fighter.support:
        if piece.multiplier != 1:
            extra = nearest(sum(line.amount for line in lines) * (piece.multiplier - 1))
            lines.append(Line(f"{piece.name} x{piece.multiplier:g}", extra))
    return Sum(game.seats[fighter.seat].name, tuple(lines))


def _printed(game: Game, fighter: Fighter, gate: Gate) -> Iterator[Line]:
    ball = fighter.bakugan
    yield Line(ball.name, ball.g)
    if fighter.printed:
        source, printed = fighter.printed
        yield Line(f"{source} makes it {printed}", printed - ball.g)
    if fighter.ally:
        yield Line(f"{fighter.ally.name} joins", fighter.ally.g)
    if fighter.power:
        yield Line("Power Stand", fighter.power)
    if ball.treatment is Treatment.DOUBLE_STRIKE and gate.laid_by not in game.team(fighter.seat):
        yield Line("Double-Strike on a rival's gate", ball.hidden_g)


def _gate_bonus(game: Game, fighter: Fighter, card: GateCard) -> Iterator[Line]:
    column = fighter.column or fighter.attribute
    bonus = (fighter.reads or card).bonus.get(column, 0)
    yield Line(f"{fighter.reads.name if fighter.reads else 'gate'} for {column.title()}", bonus)
    if card.doubles and plain(card.doubles) == plain(fighter.bakugan.name) and not gate_is_blank(game):
        yield Line(f"doubled for {fighter.bakugan.name}", bonus)
    for force in holding(game, fighter.seat, Do.GROW_GATE_BONUS, Do.REPEAT_GATE_BONUS):
        yield _times(
            game, fighter, force, bonus if force.clause.do is Do.REPEAT_GATE_BONUS else force.clause.number
        )


def _added(game: Game, fighter: Fighter, force: InForce) -> Line:
    if force.clause.do is Do.ADD_PER:
        return _times(game, fighter, force, force.clause.number)
    table = force.clause.do is Do.ADD_BONUS
    return Line(force.source, force.bonus.get(fighter.attribute, 0) if table else force.clause.number)


def _times(game: Game, fighter: Fighter, force: InForce, each: int) -> Line:
    count = max(0, value(game, fighter.seat, force.clause.per))
    return Line(f"{force.source} ({count} x {each})", count * each)
