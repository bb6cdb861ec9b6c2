"""Stay is spoken, so the referee infers it and lets the table correct the guess."""

from collections.abc import Callable

from companion.referee.record import Record
from companion.rules import arena
from companion.rules.moves import Move, Stay
from companion.rules.state import Game


def call_stay(record: Record) -> bool:
    """Makes the Stay of a player who has nothing else to do, and says whether there was one."""
    game = record.game
    if game.over or game.battle or game.seats[game.turn].hand:
        return False
    stays = [move for move in arena.legal_moves(game) if isinstance(move, Stay)]
    if len(stays) > 1 and (standing := game.gate(stays[0].gate).standing):
        record.ask(f"Which Bakugan does {stays[0].player} call Stay with?", standing.bakugan.name)
    if stays:
        record.make(stays[0])
    return bool(stays)


def rethink_stay(record: Record, fits: Callable[[Game], bool]) -> None:
    """Changes a recent Stay to another card, if that makes the game fit what the table shows."""
    if fits(record.game):
        return
    moves = record.moves
    recent = [(n, move) for n, move in enumerate(moves) if isinstance(move, Stay)][-len(record.game.seats) :]
    for n, stay in reversed(recent):
        before = record.replayed(moves[:n])
        for gate in before.field if before else ():
            changed = [*moves[:n], Stay(stay.player, gate.label), *moves[n + 1 :]]
            # Stays inferred since then may have depended on the wrong guess.
            for attempt in (changed, without_last_stays(changed, n + 1)):
                game = record.replayed(attempt)
                if game and gate.standing and fits(game):
                    record.rewrite(attempt, f"{stay.player}'s Stay was with {gate.standing.bakugan.name}")
                    return


def without_last_stays(moves: list[Move], keep: int = 0) -> list[Move]:
    while len(moves) > keep and isinstance(moves[-1], Stay):
        moves = moves[:-1]
    return moves
