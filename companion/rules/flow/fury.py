"""Sudden Fury: after a tie in Arena, both fighters shoot at the card until exactly one stands."""

from companion.common.messages import say
from companion.rules.events import Event
from companion.rules.flow.battling import decide
from companion.rules.moves import IllegalMoveError, Roll
from companion.rules.naming import answering_to
from companion.rules.pieces import called
from companion.rules.state import Battle, Decision, Game


def shoot(game: Game, battle: Battle, move: Roll) -> Game:
    shots = battle.fury or ()
    shooter = battle.fighters[len(shots)]
    if not answering_to(move.bakugan, [shooter.bakugan]):
        raise IllegalMoveError(
            say("Sudden Fury is shot with the ball that tied, {toy}", toy=called(shooter.bakugan.label))
        )
    stood = move.gate == battle.gate
    if (stood and move.knock_off) or battle.gate in move.knocked:
        if shots != (True,):
            raise IllegalMoveError(say("in Sudden Fury, no Bakugan stands there to be knocked off"))
        shots = (False,)
    shots = (*shots, stood)
    game = game.but(may_lay=None).saying(
        Event.STANDS if stood else Event.MISSES_THE_CARD, toy=game.whose(shooter)
    )
    if len(shots) == 1:
        return game.with_battle(fury=shots)
    if shots[0] == shots[1]:
        return game.with_battle(fury=()).saying(Event.FURY_AGAIN)
    return decide(game.but(may_lay=battle.fighters[0].seat), Decision(int(shots[1]), 0))
