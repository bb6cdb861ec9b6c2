"""Ending a game early: by conceding, or by counting it as it stands."""

from companion.common.messages import say
from companion.rules import piles
from companion.rules.events import Event
from companion.rules.moves import Concede, End, IllegalMoveError
from companion.rules.state import Game


def end(game: Game, _: End) -> Game:
    return _stopped(game).saying(Event.ENDED)


def concede(game: Game, move: Concede) -> Game:
    """Partners concede together. While two sides are left, they play on."""
    number = game.seat_of(move.player)
    if number in game.conceded:
        raise IllegalMoveError(say("{player} has conceded already", player=game.seats[number].name))
    game = game.but(conceded=(*game.conceded, *game.team(number))).saying(
        Event.CONCEDED, player=game.seats[number].name
    )
    if len({game.team(seat) for seat in range(len(game.seats)) if seat not in game.conceded}) < 2:
        return _stopped(game)
    if game.battle and game.battle.side_of(number) is not None:
        starter = game.fighter(0).seat
        game = piles.pass_turn(piles.expire(piles.call_off(game)), starter).saying(Event.BATTLE_OFF)
    if game.shot and game.shot.fighter.seat == number:
        game = piles.pass_turn(piles.put_away(game.but(shot=None), game.shot.fighter), number)
    for gate in game.field:
        if gate.standing and gate.standing.seat == number:
            game = piles.put_away(piles.unstand(game, gate.label), gate.standing)
    seat = game.seats[number]
    out = (*seat.out, *seat.hand, *seat.used)
    game = game.with_seat(number, hand=(), used=(), out=out, cards_in_hand=0)
    game = piles.pass_turn(game, number) if game.turn == number and not game.battle else game
    return game.telling(say("take your Bakugan off the field"), number)


def _stopped(game: Game) -> Game:
    """Nobody wins a battle that was still being fought."""
    game = piles.put_away(game.but(shot=None), game.shot.fighter) if game.shot else game
    return (piles.call_off(game) if game.battle else game).but(over=True)
