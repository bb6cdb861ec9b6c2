"""Actions that move cards and counters. Each is given the seat that it speaks to."""

from collections.abc import Callable

from companion.rules import piles
from companion.rules.asking import agree, choose
from companion.rules.effects import options
from companion.rules.effects.grammar import Do
from companion.rules.effects.picking import rivals
from companion.rules.moves import Counter
from companion.rules.pieces import AbilityCard, SupportKind
from companion.rules.state import Game, Gate, InForce


def _tell(game: Game, seat: int, chore: str) -> Game:
    return game.telling(f"{game.seats[seat].name}: {chore}")


def _in_hand(game: Game, me: int, more: int) -> Game:
    return game.with_seat(me, abilities_in_hand=game.seats[me].abilities_in_hand + more)


def _recall_traps(game: Game, me: int, _: InForce) -> Game:
    for trap in (piece for piece in game.seats[me].used_support if piece.kind is SupportKind.TRAP):
        game = _tell(
            game.taking(me, "used_support", trap).adding(me, "support", trap), me, f"take back {trap.name}"
        )
    return game


def recall(game: Game, me: int, card: AbilityCard | None, owner: int) -> Game:
    """From the owner's used pile to my hand. None is a card that was discarded unseen."""
    if not card:
        return _in_hand(game.with_seat(owner, discarded=game.seats[owner].discarded - 1), me, 1)
    game = game.taking(owner, "spent", card)
    return _in_hand(game.adding(me, "abilities", card), me, 1) if game.book.spends_abilities else game


def _recall_abilities(game: Game, me: int, _: InForce) -> Game:
    cards = [*game.seats[me].spent, *[None] * game.seats[me].discarded]
    for card in cards:
        game = recall(game, me, card, me)
    return _tell(game, me, "take back your used Ability Cards") if cards else game


def _recall_ability(game: Game, me: int, force: InForce) -> Game:
    seat = game.seats[me]
    cards: list[tuple[str, AbilityCard | None]] = [(c.name, c) for c in seat.spent if c.name != force.source]
    if not (cards := cards + [("the discarded card", None)] * seat.discarded):
        return game
    game, card = choose(game, me, "Which Ability Card do you take back?", cards)
    return _tell(recall(game, me, card, me), me, f"take back {card.name if card else 'the discarded card'}")


def _recall_card(game: Game, me: int, force: InForce) -> Game:
    if not force.card or force.card not in game.seats[me].spent:
        return game
    return _tell(recall(game, me, force.card, me), me, f"take back {force.source}")


def _discard_ability(game: Game, me: int, _: InForce) -> Game:
    """Only the count changes: asking which card would show the hand."""
    if not game.seats[me].abilities_in_hand:
        return game
    game = _in_hand(game.with_seat(me, discarded=game.seats[me].discarded + 1), me, -1)
    return _tell(game, me, "put an unplayed Ability Card in your used pile")


def _bring_in_ability(game: Game, me: int, force: InForce) -> Game:
    new = " ".join(filter(None, ("new", " or ".join(force.clause.kinds))))
    return _tell(_in_hand(game, me, 1), me, f"take a {new} Ability Card from your collection")


def _exile_card(game: Game, me: int, force: InForce) -> Game:
    card = next((card for card in reversed(game.seats[me].spent) if card.name == force.source), None)
    if not card or not game.book.spends_abilities:
        return game
    return _tell(
        game.taking(me, "spent", card).adding(me, "out", card), me, f"put {card.name} out of the game"
    )


def _rivals_gates(game: Game, me: int) -> list[Gate]:
    return [gate for rival in rivals(game, me) for gate in game.gates_won(rival)]


def _exchange(game: Game, me: int, force: InForce) -> Game:
    label = game.battle.gate if game.battle else game.shot.gate if game.shot else None
    won = game.gates_won(me) if force.clause.do is Do.EXCHANGE_OWN else _rivals_gates(game, me)
    if label is None or not won:
        return game
    game, new = choose(game, me, "Which won gate comes onto the field?", options.gates(won))
    holder = next(number for number, seat in enumerate(game.seats) if new in seat.won_gates)
    old = game.gate(label)
    game = piles.win_gate(piles.return_gate(game, new.label), label, holder)
    game = game.with_gate(new.label, standing=old.standing)
    if game.battle:
        lasting = tuple(each for each in game.in_force if each.seat is not None)
        game = game.with_battle(gate=new.label, read=False).but(in_force=lasting)
    elif game.shot:
        game = game.but(shot=game.shot.but(gate=new.label))
    return _tell(game, holder, f"take {old.title} into your pile and lay {new.title} face up in its place")


def _steal_gate(game: Game, me: int, _: InForce) -> Game:
    if not (won := _rivals_gates(game, me)):
        return game
    game, gate = choose(game, me, "Which gate do you steal?", options.gates(won))
    return _tell(piles.win_gate(game, gate.label, me), me, f"take {gate.title} from your rival's pile")


def _hand_back_gate(game: Game, me: int, _: InForce) -> Game:
    if not (won := game.gates_won(me)):
        return game
    game, gate = choose(game, me, "Which gate do you hand back?", options.gates(won))
    game, owner = piles.lift_gate(game, gate.label)[0], game.seats[gate.laid_by]
    game = game.with_seat(gate.laid_by, cards_in_hand=owner.cards_in_hand + 1)
    game = game.adding(gate.laid_by, "unseen", gate.card) if gate.card else game
    return _tell(game, me, f"put {gate.title} back in {owner.name}'s hand")


def _free(game: Game, me: int, force: InForce) -> Game:
    if not force.ball or force.ball not in game.seats[me].out or not game.gates_won(me):
        return game
    ball = force.ball
    game, wanted = agree(game, me, f"{force.source}: hand back a gate that you won, to free {ball.label}?")
    if not wanted:
        return game
    game = piles.retire(_hand_back_gate(game, me, force).taking(me, "out", ball), me, ball)
    game = game.but(in_force=tuple(each for each in game.in_force if (each.seat, each.ball) != (me, ball)))
    return _tell(game, me, f"put {ball.label} in your used pile")


def _return_gates(game: Game, me: int, force: InForce) -> Game:
    gates = game.seats[me].won_gates
    if gates and force.clause.do is not Do.RETURN_GATES:
        by_chance = force.clause.do is Do.RETURN_GATE
        prompt = (
            "Draw one of your won cards at random. Which is it?" if by_chance else "Which gate goes back?"
        )
        game, drawn = choose(game, me, prompt, options.gates(gates))
        gates = (drawn,)
    for gate in gates:
        game = _tell(piles.return_gate(game, gate.label), me, f"lay {gate.title} back on the field, face up")
    return game


def _lay_gate(game: Game, me: int, _: InForce) -> Game:
    if not game.seats[me].cards_in_hand:
        return game
    return _tell(game.but(may_lay=me), me, "you may lay a Gate Card before the next roll")


def _lay_gate_now(game: Game, me: int, _: InForce) -> Game:
    if not game.seats[me].cards_in_hand or game.book.one_ball:
        return game
    return _tell(game.but(must_lay=(*game.must_lay, me)), me, "lay a Gate Card")


def _by_hand(game: Game, _: int, force: InForce) -> Game:
    return game.telling(f"Apply {force.source} by hand" + (f": {force.card.text}" if force.card else ""))


def _count(game: Game, me: int, counter: Counter, change: int) -> Game:
    if counter not in game.book.counters:
        return game
    return game.book.set_counter(game, me, counter, game.seats[me].counters.get(counter, 0) + change)


ACTIONS: dict[Do, Callable[[Game, int, InForce], Game]] = {
    Do.RECALL_TRAPS: _recall_traps,
    Do.RECALL_ABILITIES: _recall_abilities,
    Do.RECALL_ABILITY: _recall_ability,
    Do.DISCARD_ABILITY: _discard_ability,
    Do.BRING_IN_ABILITY: _bring_in_ability,
    Do.EXILE_CARD: _exile_card,
    Do.EXCHANGE_OWN: _exchange,
    Do.EXCHANGE_RIVAL: _exchange,
    Do.STEAL_GATE: _steal_gate,
    Do.HAND_BACK_GATE: _hand_back_gate,
    Do.RETURN_GATE: _return_gates,
    Do.RETURN_GATES: _return_gates,
    Do.RETURN_CHOSEN_GATE: _return_gates,
    Do.RECALL_CARD: _recall_card,
    Do.FREE: _free,
    Do.LAY_GATE: _lay_gate,
    Do.LAY_GATE_NOW: _lay_gate_now,
    Do.BY_HAND: _by_hand,
    Do.PEEK_ABILITIES: lambda game, me, force: _tell(
        game, me, f"look at {force.clause.number} unplayed Ability Cards, and give them back"
    ),
    Do.PEEK_ONE: lambda game, me, _: _tell(game, me, "look at one face-down gate, and put it back"),
    Do.PEEK_ALL: lambda game, me, _: _tell(game, me, "look at every face-down gate, and put them back"),
    Do.GAIN_LIFE: lambda game, me, force: _count(game, me, Counter.LIFE, force.clause.number),
    Do.LOSE_LIFE: lambda game, me, force: _count(game, me, Counter.LIFE, -force.clause.number),
    Do.CHARGE_METER: lambda game, me, force: _count(game, me, Counter.METER, force.clause.number),
}
