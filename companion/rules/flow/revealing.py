"""Turning a card over."""

from companion.common.messages import say
from companion.rules.effects.running import follow_taken_gate
from companion.rules.events import Event
from companion.rules.flow.laying import laid
from companion.rules.moves import IllegalMoveError, Reveal
from companion.rules.naming import all_named, named, pick
from companion.rules.pieces import GateCard, called
from companion.rules.state import Game, Gate


def revealable(game: Game) -> list[Gate]:
    """The gate fought over, then any laid face up, then those won unseen."""
    fought_over = game.battle.gate if game.battle else None
    shown = [gate for gate in game.field if gate.card is None and (gate.face_up or gate.label == fought_over)]
    return sorted(shown, key=lambda gate: gate.label != fought_over) + game.unread


def reveals(game: Game, gate: Gate) -> list[Reveal]:
    """The move for each listed card that `gate` might turn out to be, those of the layer's deck first."""
    return [
        Reveal(gate.label, card, None if deck == gate.laid_by else seat.name)
        for deck in game.round_from(gate.laid_by)
        for seat in [game.seats[deck]]
        for card in all_named(seat.unseen, seat.player.gates + seat.unseen)
    ]


def reveal_as(game: Game, label: str, card: GateCard) -> Reveal:
    """As the card of a deck that lists it, its layer's before any other."""
    layer = next((gate.laid_by for gate in laid(game) if gate.label == label), 0)
    deck = next((seat for seat in game.round_from(layer) if card in game.seats[seat].unseen), None)
    if deck is None:
        return Reveal(label, card)
    seat = game.seats[deck]
    return Reveal(label, named(card, seat.player.gates + seat.unseen), None if deck == layer else seat.name)


def reveal(game: Game, move: Reveal) -> Game:
    gate = _face_down(game, move.gate)
    if not game.book.must_reveal and move.player and game.seat_of(move.player) != gate.laid_by:
        raise IllegalMoveError(
            say("a gate is opened only by its owner, {player}", player=game.seats[gate.laid_by].name)
        )
    deck = game.seat_of(move.owner) if move.owner else gate.laid_by
    game, card = _draw(game, deck, move.card)
    if game.rules.counts_hsp:
        event = Event.HSP_REVEALED if card.nameless else Event.REVEALED_WITH_HSP
    else:
        event = Event.TURNED_OVER if card.nameless else Event.REVEALED
    game = game.saying(event, card=called(card.name), hsp=card.hsp)
    if game.rules.counts_hsp and card.special and gate.first_laid and deck == gate.laid_by:
        game = game.saying(Event.SPECIAL_FIRST, player=game.seats[deck].name)
    for number, seat in enumerate(game.seats):
        if gate in seat.won_gates:
            won = tuple(each.but(card=card) if each == gate else each for each in seat.won_gates)
            return follow_taken_gate(game.with_seat(number, won_gates=won), number, card)
    if game.battle and game.battle.gate == gate.label:
        game = game.with_battle(early=False, passes=0)
    return game.with_gate(gate.label, card=card)


def _face_down(game: Game, label: str) -> Gate:
    for gate in revealable(game):
        if gate.label == label:
            return gate
    if (next((gate for gate in game.won_gates if gate.label == label), None) or game.gate(label)).card:
        raise IllegalMoveError(say("{gate!r} is face up already", gate=label))
    raise IllegalMoveError(say("{gate!r} stays face down until it is fought over or won", gate=label))


def _draw(game: Game, deck: int, card: str | GateCard) -> tuple[Game, GateCard]:
    seat = game.seats[deck]
    if isinstance(card, str):
        card = pick(card, seat.unseen, seat.player.gates, seat.name, say("has been turned over already"))
    return game.taking(deck, "unseen", card) if card in seat.unseen else game, card
