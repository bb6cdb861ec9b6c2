"""Actions that move cards and counters. Each is given the seat that it speaks to."""

from collections.abc import Callable

from companion.common.messages import Message, Words, counted, say
from companion.rules import piles
from companion.rules.asking import agree, choose
from companion.rules.effects import options
from companion.rules.effects.grammar import Do
from companion.rules.effects.picking import rivals
from companion.rules.effects.wording import card_text, of_kinds
from companion.rules.moves import Counter
from companion.rules.pieces import AbilityCard, GateCard, SupportKind, called
from companion.rules.state import Game, Gate, InForce, Option


def _tell(game: Game, seat: int, task: Message) -> Game:
    return game.telling(task, seat)


def _in_hand(game: Game, me: int, more: int) -> Game:
    return game.with_seat(me, abilities_in_hand=game.seats[me].abilities_in_hand + more)


def _recall_traps(game: Game, me: int, _: InForce) -> Game:
    for trap in (piece for piece in game.seats[me].used_support if piece.kind is SupportKind.TRAP):
        game = _tell(
            game.taking(me, "used_support", trap).adding(me, "support", trap), me, _take_back(trap.name)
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
    return _tell(game, me, say("take back your used Ability Cards")) if cards else game


def _recall_ability(game: Game, me: int, force: InForce) -> Game:
    seat = game.seats[me]
    cards: list[tuple[Option | str, AbilityCard | None]] = [
        (c.name, c) for c in seat.spent if c.name != force.source
    ]
    if not (cards := cards + [(options.DISCARDED, None)] * seat.discarded):
        return game
    game, card = choose(game, me, say("Which Ability Card do you take back?"), cards)
    return _tell(recall(game, me, card, me), me, _take_back(card.name if card else options.DISCARDED.label))


def _take_back(piece: Words) -> Message:
    return say("take back {piece}", piece=called(piece))


def _recall_card(game: Game, me: int, force: InForce) -> Game:
    if not force.card or force.card not in game.seats[me].spent:
        return game
    return _tell(recall(game, me, force.card, me), me, _take_back(force.source))


def _discard_ability(game: Game, me: int, _: InForce) -> Game:
    """Only the count changes: asking which card would show the hand."""
    if not game.seats[me].abilities_in_hand:
        return game
    game = _in_hand(game.with_seat(me, discarded=game.seats[me].discarded + 1), me, -1)
    return _tell(game, me, say("put an unplayed Ability Card in your used pile"))


def _bring_in_ability(game: Game, me: int, force: InForce) -> Game:
    card = of_kinds(force.clause.kinds, counted("Ability Card", "Ability Cards", 1))
    return _tell(_in_hand(game, me, 1), me, say("take a new {card} from your collection", card=card))


def _exile_card(game: Game, me: int, force: InForce) -> Game:
    card = next((card for card in reversed(game.seats[me].spent) if card.name == force.source), None)
    if not card or not game.book.spends_abilities:
        return game
    return _tell(
        game.taking(me, "spent", card).adding(me, "out", card),
        me,
        say("put {piece} out of the game", piece=called(card.name)),
    )


def _rivals_gates(game: Game, me: int) -> list[Gate]:
    return [gate for rival in rivals(game, me) for gate in game.gates_won(rival)]


def _exchange(game: Game, me: int, force: InForce) -> Game:
    label = game.battle.gate if game.battle else game.shot.gate if game.shot else None
    won = game.gates_won(me) if force.clause.do is Do.EXCHANGE_OWN else _rivals_gates(game, me)
    if label is None or not won:
        return game
    game, new = choose(game, me, say("Which won gate comes onto the field?"), options.gates(won))
    holder = next(number for number, seat in enumerate(game.seats) if new in seat.won_gates)
    old = game.gate(label)
    game = piles.win_gate(piles.return_gate(game, new.label), label, holder)
    game = game.with_gate(new.label, standing=old.standing)
    if game.battle:
        lasting = tuple(each for each in game.in_force if each.seat is not None)
        game = game.with_battle(gate=new.label, read=False).but(in_force=lasting)
    elif game.shot:
        game = game.but(shot=game.shot.but(gate=new.label))
    return _tell(
        game,
        holder,
        say(
            "take {card} into your pile and lay {other_card} face up in its place",
            card=old.title,
            other_card=new.title,
        ),
    )


def _steal_gate(game: Game, me: int, _: InForce) -> Game:
    if not (won := _rivals_gates(game, me)):
        return game
    game, gate = choose(game, me, say("Which gate do you steal?"), options.gates(won))
    return _tell(
        piles.win_gate(game, gate.label, me), me, say("take {card} from your rival's pile", card=gate.title)
    )


def _hand_back_gate(game: Game, me: int, _: InForce) -> Game:
    if not (won := game.gates_won(me)):
        return game
    game, gate = choose(game, me, say("Which gate do you hand back?"), options.gates(won))
    game, owner = piles.lift_gate(game, gate.label)[0], game.seats[gate.laid_by]
    game = game.with_seat(gate.laid_by, cards_in_hand=owner.cards_in_hand + 1)
    game = game.adding(gate.laid_by, "unseen", gate.card) if gate.card else game
    return _tell(game, me, say("put {card} back in {player}'s hand", card=gate.title, player=owner.name))


def _free(game: Game, me: int, force: InForce) -> Game:
    if not force.ball or force.ball not in game.seats[me].out or not game.gates_won(me):
        return game
    ball = force.ball
    game, wanted = agree(
        game,
        me,
        say(
            "{card}: hand back a gate that you won, to free {toy}?",
            card=called(force.source),
            toy=called(ball.label),
        ),
    )
    if not wanted:
        return game
    game = piles.retire(_hand_back_gate(game, me, force).taking(me, "out", ball), me, ball)
    game = game.but(in_force=tuple(each for each in game.in_force if (each.seat, each.ball) != (me, ball)))
    return _tell(game, me, say("put {piece} in your used pile", piece=called(ball.label)))


def _return_gates(game: Game, me: int, force: InForce) -> Game:
    gates = game.seats[me].won_gates
    if gates and force.clause.do is not Do.RETURN_GATES:
        by_chance = force.clause.do is Do.RETURN_GATE
        prompt = (
            say("Draw one of your won cards at random. Which is it?")
            if by_chance
            else say("Which gate goes back?")
        )
        game, drawn = choose(game, me, prompt, options.gates(gates))
        gates = (drawn,)
    for gate in gates:
        game = _tell(
            piles.return_gate(game, gate.label),
            me,
            say("lay {card} back on the field, face up", card=gate.title),
        )
    return game


def _lay_gate(game: Game, me: int, _: InForce) -> Game:
    if not game.seats[me].cards_in_hand:
        return game
    return _tell(game.but(may_lay=me), me, say("you may lay a Gate Card before the next roll"))


def _lay_gate_now(game: Game, me: int, _: InForce) -> Game:
    if not game.seats[me].cards_in_hand or game.book.one_ball:
        return game
    return _tell(game.but(must_lay=(*game.must_lay, me)), me, say("lay a Gate Card"))


def _by_hand(game: Game, _: int, force: InForce) -> Game:
    if force.card:
        return game.telling(by_hand(force.card))
    return game.telling(say("Apply {card} by hand", card=called(force.source)))


def by_hand(card: GateCard | AbilityCard) -> Message:
    return say("Apply {card} by hand: {text}", card=called(card.name), text=card_text(card))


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
        game,
        me,
        say("look at {number} unplayed Ability Cards, and give them back", number=force.clause.number),
    ),
    Do.PEEK_ONE: lambda game, me, _: _tell(game, me, say("look at one face-down gate, and put it back")),
    Do.PEEK_ALL: lambda game, me, _: _tell(game, me, say("look at every face-down gate, and put them back")),
    Do.GAIN_LIFE: lambda game, me, force: _count(game, me, Counter.LIFE, force.clause.number),
    Do.LOSE_LIFE: lambda game, me, force: _count(game, me, Counter.LIFE, -force.clause.number),
    Do.CHARGE_METER: lambda game, me, force: _count(game, me, Counter.METER, force.clause.number),
}
