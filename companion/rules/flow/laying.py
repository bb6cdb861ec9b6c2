"""Who may lay a card, and laying it."""

from itertools import count

from companion.common.messages import Message, either, say
from companion.rules.effects.counts import holding
from companion.rules.effects.grammar import Do
from companion.rules.events import Event
from companion.rules.house import RuleSet
from companion.rules.moves import IllegalMoveError, Lay
from companion.rules.state import Game, Gate


def owing(game: Game) -> list[int]:
    """The seats from which a card is needed before anyone rolls, likeliest first."""
    if game.over or game.battle or game.shot:
        return []
    return [seat for seat in game.must_lay if game.seats[seat].cards_in_hand] or game.book.owing(game)


def layers(game: Game) -> list[int]:
    """The seats that may lay a card now, likeliest first."""
    if game.over or game.shot or game.choice:
        return []
    allowed = dict.fromkeys((game.may_lay, *owing(game)))
    return [seat for seat in allowed if seat is not None and game.seats[seat].cards_in_hand]


def laid(game: Game) -> list[Gate]:
    """Every gate that has been, wherever it is now."""
    return [*game.field, *game.won_gates, *game.gone]


def _labels(game: Game) -> set[str]:
    return {gate.label for gate in laid(game)}


def new_label(game: Game) -> str:
    used = _labels(game)
    return next(str(n) for n in count(sum(seat.laid for seat in game.seats) + 1) if str(n) not in used)


def lay(game: Game, move: Lay) -> Game:
    number = game.seat_of(move.player)
    seat = game.seats[number]
    if move.gate in _labels(game):
        raise IllegalMoveError(
            say("the label {gate!r} has been used; each card laid takes a new one", gate=move.gate)
        )
    if not seat.cards_in_hand:
        raise IllegalMoveError(say("{player} has no card left to lay", player=seat.name))
    if number not in layers(game):
        raise IllegalMoveError(say("{player} may not lay now: {why}", player=seat.name, why=_why_not(game)))
    face_up = bool(holding(game, number, Do.LAY_FACE_UP))
    gate = Gate(move.gate, number, first_laid=not seat.laid, face_up=face_up)
    may_lay = None if game.may_lay == number else game.may_lay
    game = game.but(field=(*game.field, gate), may_lay=may_lay, last_layer=number)
    if game.must_lay:
        game = game.but(must_lay=tuple(seat for seat in game.must_lay if seat != number))
    if game.book.one_ball and len(game.field) == 1:
        game = game.but(turn=number)  # Whoever sets the gate throws first.
    game = game.with_seat(number, cards_in_hand=seat.cards_in_hand - 1, laid=seat.laid + 1)
    game = game.saying(Event.LAID, player=seat.name)
    return game.telling(say("that card goes face up"), number) if face_up else game


def _why_not(game: Game) -> Message:
    if seats := owing(game):
        return say(
            "the next card is for {players} to lay", players=either(game.seats[seat].name for seat in seats)
        )
    if game.rules is RuleSet.ARENA:
        return say("only the last shooter may, one card before the next roll")
    return say("new cards are laid when none is left on the field")
