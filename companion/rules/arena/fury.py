"""Sudden Fury: after a tie, both fighters shoot at the card until exactly one stands."""

from dataclasses import replace

from companion.rules.arena.turns import capture, pass_turn
from companion.rules.moves import IllegalMoveError, Roll
from companion.rules.naming import answering_to
from companion.rules.state import Battle, Game


def begin_round(game: Game, battle: Battle) -> Game:
    return replace(game, battle=replace(battle, fury=()), turn=battle.fighters[0].seat)


def fury_shot(game: Game, battle: Battle, move: Roll) -> Game:
    shots = battle.fury or ()
    shooter = battle.fighters[len(shots)]
    if not answering_to(move.bakugan, [shooter.bakugan]):
        raise IllegalMoveError(f"Sudden Fury is shot with the ball that tied, {shooter.bakugan.name}")
    stood = move.gate is not None and game.gate(move.gate).label == battle.gate
    if move.knock_off or battle.gate in move.knocked:
        if shots != (True,):
            raise IllegalMoveError("in Sudden Fury, no Bakugan stands there to be knocked off")
        shots = (False,)
    shots = (*shots, stood)
    outcome = "stands" if stood else "misses the card"
    game = replace(game, may_lay=None).saying(
        f"{game.seats[shooter.seat].name}'s {shooter.bakugan.name} {outcome}"
    )
    if len(shots) == 1:
        return replace(game, battle=replace(battle, fury=shots), turn=battle.fighters[1].seat)
    if shots[0] == shots[1]:
        return begin_round(game.saying("Sudden Fury again!"), battle)
    starter = battle.fighters[0].seat
    winner, beaten = battle.fighters if shots[0] else battle.fighters[::-1]
    return pass_turn(
        capture(replace(game, battle=None, may_lay=starter), battle.gate, winner, beaten), starter
    )
