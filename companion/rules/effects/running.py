"""Putting a card's clauses into force, and running those whose moment has come."""

from dataclasses import replace

from companion.common.messages import say
from companion.rules.asking import agree, choose
from companion.rules.effects import on_balls, on_cards, on_fighters, on_piles, options
from companion.rules.effects.counts import gate_is_blank, holds, subjects, value
from companion.rules.effects.grammar import HOLDING, Clause, Do, When, Who
from companion.rules.effects.parser import parse
from companion.rules.effects.picking import rivals
from companion.rules.effects.toys import ask_for_effect
from companion.rules.effects.unknown_bonuses import fill_for
from companion.rules.effects.wording import card_text, offer
from companion.rules.events import Event
from companion.rules.pieces import UNREAD, AbilityCard, Attribute, GateCard, called
from companion.rules.state import Game, InForce, Layer

_ON_SEATS = on_balls.ACTIONS | on_cards.ACTIONS | on_piles.ACTIONS
# Done for both fighters, these would undo themselves.
_ONCE = frozenset({Do.SWAP_PRINTED, Do.SWAP_ATTRIBUTES, Do.EXCHANGE_OWN, Do.EXCHANGE_RIVAL, Do.BY_HAND})
# These say how a card's own bonus is added, which is otherwise once.
_USE_THE_BONUS = frozenset({Do.ADD_BONUS_PER, Do.ADD_BONUS_FOR_EACH, Do.ADD_BONUS_FOR_ONE, Do.ASK_BONUS})
_MOST_TIMES = 12


def follow_ability(
    game: Game, seat: int, card: AbilityCard, layer: Layer = Layer.ABILITY, column: Attribute | None = None
) -> Game:
    game, clauses = ask_for_effect(game, card.effect), parse(card.effect).clauses
    if card.bonus and not any(clause.do in _USE_THE_BONUS for clause in clauses):
        clauses += (Clause(Do.ADD_BONUS),)
    for clause in clauses:
        force = InForce(clause, card.name, layer, seat, card.bonus, card=card, played_by=seat, column=column)
        game = _begin(game, force)
    return _show_text(game, card)


def follow_gate(game: Game, card: GateCard) -> Game:
    """The text of the gate that is being fought over."""
    if gate_is_blank(game):
        return game.saying(Event.TEXT_IGNORED, card=called(card.name))
    game = ask_for_effect(game, card.effect)
    for clause in parse(card.effect).clauses:
        if clause.when not in (When.TAKEN, When.WHILE_WON):
            due = clause.when in (When.REVEAL, When.BATTLE_START) and not clause.lasting
            game = _begin(
                game, InForce(clause.now if due else clause, card.name, Layer.TEXT, None, card.bonus)
            )
    return _show_text(game, card)


def follow_taken_gate(game: Game, seat: int, card: GateCard) -> Game:
    """The text of a gate that was won with no battle."""
    game = ask_for_effect(game, card.effect)
    for clause in parse(card.effect).clauses:
        if clause.when is When.TAKEN:
            game = _run(game, InForce(replace(clause, when=None), card.name, Layer.TEXT, seat, card.bonus))
    return _show_text(game, card)


def trigger(game: Game, when: When) -> Game:
    """Runs the clauses that were waiting for this moment, each at most once a turn."""
    fighters = [game.shot.fighter] if game.shot else game.battle.fighters if game.battle else []
    involved = [game.turn] if when is When.TURN_START else [fighter.seat for fighter in fighters]
    for force in game.in_force:
        if when is When.AFTER_ROLL and not game.shot and not game.first_edition:
            break  # The rest wait for the roll that is taken again.
        due = force.clause.when is when and not force.fired and force in game.in_force
        if due and (force.seat in involved or (force.seat is None and not gate_is_blank(game))):
            at = game.in_force.index(force)
            game = game.but(in_force=(*game.in_force[:at], force.but(fired=True), *game.in_force[at + 1 :]))
            game = _run(game, force.but(clause=force.clause.now))
    return game


def _show_text(game: Game, card: GateCard | AbilityCard) -> Game:
    if card.text == UNREAD:
        return game
    if card.text and not card.effect:
        return game.telling(on_cards.by_hand(card))
    return game.saying(Event.CARD_TEXT, card=called(card.name), text=card_text(card)) if card.text else game


def _begin(game: Game, force: InForce) -> Game:
    if not force.clause.when:
        return _run(game, force)
    # Once the battle is over, what a gate leaves behind belongs to the two who fought on it.
    pinned = force.seat is None and force.clause.lasting
    owners = [force.but(seat=seat) for seat in subjects(game, force)] if pinned else [force]
    return game.but(in_force=(*game.in_force, *owners))


def _run(game: Game, force: InForce) -> Game:
    clause, seats = force.clause, subjects(game, force)
    if clause.who is Who.RIVAL and force.seat is not None:
        named = [(options.player(game, seat), seat) for seat in seats]
        game, rival = choose(game, force.seat, say("{card}: against whom?", card=called(force.source)), named)
        seats = [rival]
    elif clause.do in HOLDING and not clause.optional and not (clause.lasting and force.seat is None):
        return game.but(in_force=(*game.in_force, force))
    for seat in seats:
        game = fill_for(game, seat, clause)
    seats = [seat for seat in seats if all(holds(game, seat, each) for each in clause.conditions)]
    counted = [(seat, value(game, seat, clause.times) if clause.times else 1) for seat in seats]
    for seat, times in counted[:1] if clause.do in _ONCE else counted:
        game = _repeat(game, seat, force, min(times, _MOST_TIMES))
    return game


def _repeat(game: Game, seat: int, force: InForce, times: int) -> Game:
    clause = force.clause
    doer = rivals(game, seat)[0] if clause.forced else seat
    for _ in range(times):
        if (
            clause.pieces
            and clause.do in on_piles.ACTIONS
            and clause.optional
            and not on_piles.movable(game, doer, force)
        ):
            break
        if clause.optional:
            game, wanted = agree(
                game, seat, say("{card}: {action}?", card=called(force.source), action=offer(clause))
            )
            if not wanted:
                break
        game = _act(game, doer, force)
    return game


def _act(game: Game, seat: int, force: InForce) -> Game:
    do = force.clause.do
    if do in HOLDING:
        return game.but(
            in_force=(*game.in_force, force.but(seat=seat, clause=replace(force.clause, who=None)))
        )
    if do in _ON_SEATS:
        return _ON_SEATS[do](game, seat, force)
    side = game.battle.side_of(seat) if game.battle else None
    return game if side is None else on_fighters.ACTIONS[do](game, side, force)
