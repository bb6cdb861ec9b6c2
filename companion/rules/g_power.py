"""The one battle calculation, worked out afresh from its parts after every move."""

import math
from collections.abc import Iterator

from companion.common.messages import Message, Words, joined, listed, say
from companion.rules.effects.counts import applies, gate_is_blank, in_force, value
from companion.rules.effects.grammar import HOLDING, Do
from companion.rules.effects.picking import attributes, attributes_of, is_one_of
from companion.rules.effects.wording import of_kinds
from companion.rules.pieces import UNREAD, Bakugan, GateCard, Treatment, called, plain
from companion.rules.state import Fighter, Game, Gate, InForce, Layer
from companion.rules.sums import Line, Sum

_ADDING = frozenset(do for do in HOLDING if do.startswith("add "))
_MULTIPLIED = {
    Do.MULTIPLY_PRINTED: (Layer.PRINTED, say("printed G")),
    Do.MULTIPLY_GATE_BONUS: (Layer.GATE, say("the gate bonus")),
    Do.MULTIPLY_ABILITIES: (Layer.ABILITY, say("abilities")),
    Do.MULTIPLY_SUPPORT: (Layer.SUPPORT, say("support")),
}
_ON_THE_GATE = (Do.SET_GATE_BONUS, Do.GROW_GATE_BONUS, Do.REPEAT_GATE_BONUS)
_SEEN_BY_COUNTS = (Do.MULTIPLY_PRINTED, Do.BLANK_GATE)
_COUNTED = (*_ADDING, *_MULTIPLIED, *_ON_THE_GATE)


def battle_sums(game: Game) -> tuple[Sum, Sum] | None:
    """A face-down gate adds nothing."""
    if not game.battle:
        return None
    gate, fighters, forces = game.gate(game.battle.gate), game.battle.fighters, in_force(game, *_COUNTED)
    if len(forces) > 1:
        # Counts and conditions look at no other clause, and would otherwise search them all each time.
        game = game.but(in_force=tuple(f for f in game.in_force if f.clause.do in _SEEN_BY_COUNTS))
    held = [[force for force in forces if applies(game, fighter.seat, force)] for fighter in fighters]
    sums = [
        _sum(game, fighter, gate, [force for force in own if force.clause.do is not Do.ADD_TO_LOWER])
        for fighter, own in zip(fighters, held, strict=True)
    ]
    if any(force.clause.do is Do.ADD_TO_LOWER for force in forces) and sums[0].total != sums[1].total:
        lower = int(sums[1].total < sums[0].total)
        sums[lower] = _sum(game, fighters[lower], gate, held[lower])
    return sums[0], sums[1]


def nearest(amount: float) -> int:
    """Halves go up, as children are taught."""
    return math.floor(amount + 0.5)


def _sum(game: Game, fighter: Fighter, gate: Gate, forces: list[InForce]) -> Sum:
    layers: dict[Layer, list[Line]] = {layer: [] for layer in Layer}
    layers[Layer.PRINTED] += _printed(game, fighter, gate)
    if gate.card:
        layers[Layer.GATE] += _gate_bonus(game, fighter, gate.card, forces)
    added = zip(fighter.support, fighter.support_g, strict=True)
    layers[Layer.SUPPORT] += [Line(piece.name, g) for piece, g in added if g]
    replaced = {force.source for force in forces if force.clause.do is Do.ADD_INSTEAD}
    by_card = [
        (force, _added(game, fighter, force))
        for force in forces
        if force.clause.do in _ADDING and not (force.clause.do is Do.ADD_BONUS and force.source in replaced)
    ]
    for force, line in by_card:
        layers[force.layer].append(line)
    # Cards of one colour are multiplied before the whole of their layer is.
    for force in sorted((f for f in forces if f.clause.do in _MULTIPLIED), key=lambda f: not f.clause.kinds):
        (layer, what), factor, kinds = _MULTIPLIED[force.clause.do], force.clause.number, force.clause.kinds
        chosen = (line for by, line in by_card if by.layer is layer and is_one_of(game, kinds, by.card))
        if so_far := sum(line.amount for line in (chosen if kinds else layers[layer])):
            layers[layer].append(Line(_multiplying(force, of_kinds(kinds, what)), so_far * (factor - 1)))
    if game.house.gate_bonus_last:
        layers[Layer.GATE] = layers.pop(Layer.GATE)
    lines = [line for layer in layers.values() for line in layer]
    for piece in fighter.support:
        if piece.multiplier != 1:
            extra = nearest(sum(line.amount for line in lines) * (piece.multiplier - 1))
            lines.append(Line(f"{piece.name} x{piece.multiplier:g}", extra))
    return Sum(game.seats[fighter.seat].name, tuple(lines))


def _multiplying(force: InForce, what: Words) -> Message:
    fields, factor = {"card": called(force.source), "what": what}, force.clause.number
    verbs = {
        -1: say("{card} reverses {what}", **fields),
        0: say("{card} cancels {what}", **fields),
        2: say("{card} doubles {what}", **fields),
    }
    return verbs.get(factor) or say("{card} multiplies by {factor} {what}", factor=factor, **fields)


def _printed(game: Game, fighter: Fighter, gate: Gate) -> Iterator[Line]:
    ball = fighter.bakugan
    yield _printed_on(ball)
    if fighter.printed:
        source, printed = fighter.printed
        yield Line(_making(source, printed), printed - ball.g)
    if fighter.ally:
        ally = _printed_on(fighter.ally)
        yield Line(_joining(ally.cause), ally.amount, ally.short and _joining(ally.short))
    if fighter.power:
        yield Line(say("Power Stand"), fighter.power)
    if ball.treatment is Treatment.DOUBLE_STRIKE and gate.laid_by not in game.team(fighter.seat):
        yield Line(say("Double-Strike on a rival's gate"), ball.hidden_g)


def _printed_on(ball: Bakugan) -> Line:
    if ball.nameless and not ball.numbered:
        return Line(ball.name, ball.g, called(ball.species))
    return Line(called(ball.species), ball.g)


def _joining(toy: Words) -> Message:
    return say("{toy} joins", toy=toy)


def _making(source: Words, g: int) -> Message:
    return say("{card} makes it {g}", card=called(source), g=g)


def _gate_bonus(game: Game, fighter: Fighter, card: GateCard, forces: list[InForce]) -> Iterator[Line]:
    if fighter.colourless:
        yield Line(say("gate, with no attribute"), 0)
        return
    column = fighter.column or fighter.attribute
    bonus = (fighter.reads or card).bonus.get(column, 0)
    read = called(fighter.reads.name) if fighter.reads else say("gate")
    yield Line(say("{card} for {attribute}", card=read, attribute=column.title()), bonus)
    for force in forces:
        if force.clause.do is Do.SET_GATE_BONUS:
            was, bonus = bonus, value(game, fighter.seat, force.clause.per)
            yield Line(_making(force.source, bonus), bonus - was)
    own_gate = card.doubles and (fighter.pictured or plain(card.doubles) == plain(fighter.bakugan.name))
    if own_gate and not gate_is_blank(game):
        named = card.doubles if fighter.pictured else fighter.bakugan.name
        yield Line(
            say(
                "doubled for {toy}",
                toy=called(fighter.bakugan.species) if named == UNREAD else called(named or ""),
            ),
            bonus,
        )
    for force in forces:
        if force.clause.do is Do.REPEAT_GATE_BONUS:
            yield _times(game, fighter, force, bonus)
        elif force.clause.do is Do.GROW_GATE_BONUS:
            yield _times(game, fighter, force, force.clause.number)


def _added(game: Game, fighter: Fighter, force: InForce) -> Line:
    clause = force.clause
    match clause.do:
        case Do.ADD_PER:
            return _times(game, fighter, force, clause.number)
        case Do.ADD_SUM:
            return Line(called(force.source), value(game, fighter.seat, clause.per))
        case Do.ADD_BONUS:
            return Line(called(force.source), _cards_bonus(game, fighter, force))
        case Do.ADD_BONUS_PER:
            return _times(game, fighter, force, _cards_bonus(game, fighter, force))
        case Do.ADD_BONUS_FOR_EACH:
            columns = attributes_of(game, fighter.seat, clause.pieces)
            named = listed(each.title() for each in columns) or say("nothing")
            reason = say("{card} for {attribute}", card=called(force.source), attribute=named)
            return Line(reason, sum(force.bonus.get(each, 0) for each in columns))
    return Line(called(force.source), clause.number)


def _cards_bonus(game: Game, fighter: Fighter, force: InForce) -> int:
    """That of the first attribute on the fighter's side for which the card has one."""
    columns = (force.column,) if force.column else attributes(game, fighter)
    return next(filter(None, map(force.bonus.get, columns)), 0)


def _times(game: Game, fighter: Fighter, force: InForce, each: int) -> Line:
    count = max(0, value(game, fighter.seat, force.clause.per))
    return Line(joined((called(force.source), f"({count} x {each})"), " "), count * each)
