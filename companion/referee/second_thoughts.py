"""Letting the table correct earlier guesses: a Stay's card, who laid a card, a doubtful roll."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from companion.referee.record import Record
from companion.rules.moves import Lay, Move, Stay
from companion.rules.state import Game

_MOST_RECENT = 4


@dataclass(frozen=True)
class Instead:
    """What an earlier move might have been."""

    number: int
    move: Move
    why: str


def rethink(record: Record, fits: Callable[[Game], bool], alternatives: Iterable[Instead]) -> bool:
    """Takes the first alternative that makes the game fit the table, and says whether it fits."""
    if fits(record.game):
        return True
    for other in alternatives:
        earlier, later = record.moves[: other.number], record.moves[other.number + 1 :]
        # Stays inferred since then may have followed from the wrong guess.
        for kept in (later, [move for move in later if not isinstance(move, Stay)]):
            changed = [*earlier, other.move, *kept]
            game = record.replayed(changed)
            if game and fits(game):
                record.rewrite(changed, other.why)
                return True
    return False


def other_layers(record: Record) -> Iterator[Instead]:
    lays = [(n, move) for n, move in enumerate(record.moves) if isinstance(move, Lay)]
    for number, lay in reversed(lays[-_MOST_RECENT:]):
        for seat in record.game.seats:
            yield Instead(number, Lay(seat.name, lay.gate), f"it was {seat.name} who laid an earlier card")


def other_stays(record: Record) -> Iterator[Instead]:
    stays = [(n, move) for n, move in enumerate(record.moves) if isinstance(move, Stay)]
    for number, stay in reversed(stays[-_MOST_RECENT:]):
        before = record.replayed(record.moves[:number])
        for gate in before.field if before else ():
            if gate.standing:
                why = f"{stay.player}'s Stay was with {gate.standing.bakugan.name}"
                yield Instead(number, Stay(stay.player, gate.label), why)
