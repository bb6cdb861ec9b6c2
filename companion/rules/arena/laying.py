"""Who may lay a card, and laying it."""

from dataclasses import replace

from companion.rules.moves import IllegalMoveError, Lay
from companion.rules.state import Game, Gate


def opening_layers(game: Game) -> list[int]:
    """The seats that still owe opening cards: two each for two players, otherwise one."""
    owed = 2 if len(game.seats) == 2 else 1
    return [
        number
        for number, seat in enumerate(game.seats)
        if seat.cards_in_hand and len(seat.player.gates) - seat.cards_in_hand < owed
    ]


def refiller(game: Game) -> int | None:
    """The seat that must lay a card because the field is empty."""
    holders = (seat for seat in game.round_from(game.turn) if game.seats[seat].cards_in_hand)
    return None if game.field else next(holders, None)


def layers(game: Game) -> list[int]:
    """The seats that may lay a card now, the last shooter first."""
    if game.over:
        return []
    allowed = dict.fromkeys((game.may_lay, refiller(game)))
    return opening_layers(game) or [s for s in allowed if s is not None and game.seats[s].cards_in_hand]


def lay(game: Game, move: Lay) -> Game:
    number = game.seat_of(move.player)
    seat = game.seats[number]
    if any(gate.label == move.gate for gate in (*game.field, *game.won_gates)):
        raise IllegalMoveError(f"the label {move.gate!r} has been used; each card laid takes a new one")
    if not seat.cards_in_hand:
        raise IllegalMoveError(f"{seat.name} has no card left to lay")
    if number not in layers(game):
        if opening_layers(game):
            raise IllegalMoveError(f"{seat.name} has laid their opening cards; the others lay theirs")
        raise IllegalMoveError(
            f"{seat.name} may not lay now: only the last shooter may, one card before the next roll, "
            "or on an empty field the next player who holds one"
        )
    gate = Gate(move.gate, number, first_laid=seat.cards_in_hand == len(seat.player.gates))
    game = replace(game, field=(*game.field, gate), may_lay=None if game.may_lay == number else game.may_lay)
    return game.with_seat(number, cards_in_hand=seat.cards_in_hand - 1).saying(f"{seat.name} lays a card")
