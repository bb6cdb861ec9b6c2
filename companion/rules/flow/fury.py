"""Sudden Fury: after a tie in Arena, both fighters shoot at the card until exactly one stands."""

from companion.rules.flow.battling import decide
from companion.rules.moves import IllegalMoveError, Roll
from companion.rules.naming import answering_to
from companion.rules.state import Battle, Decision, Game


def shoot(game: Game, battle: Battle, move: Roll) -> Game:
    shots = battle.fury or ()
    shooter = battle.fighters[len(shots)]
    if not answering_to(move.bakugan, [shooter.bakugan]):
        raise IllegalMoveError(f"Sudden Fury is shot with the ball that tied, {shooter.bakugan.label}")
    stood = move.gate == battle.gate
    if (stood and move.knock_off) or battle.gate in move.knocked:
        if shots != (True,):
            raise IllegalMoveError("in Sudden Fury, no Bakugan stands there to be knocked off")
        shots = (False,)
    shots = (*shots, stood)
    game = game.but(may_lay=None).saying(f"{game.whose(shooter)} {'stands' if stood else 'misses the card'}")
    if len(shots) == 1:
        return game.with_battle(fury=shots)
    if shots[0] == shots[1]:
        return game.with_battle(fury=()).saying("Sudden Fury again!")
    return decide(game.but(may_lay=battle.fighters[0].seat), Decision(int(shots[1]), 0))
