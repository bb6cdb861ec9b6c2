"""The rolls in the referee's final record against the true ones."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, replace

from companion.rules import Game, Move, Roll
from companion.rules.engine import toys_rolled


@dataclass(frozen=True)
class RollMarks:
    rolls: int
    wrong: list[tuple[int, Roll]]  # The true rolls that the record lacks, each with its number from 1.
    invented: list[Roll]  # What it has in their place, or as well.


def mark_rolls(true_start: Game, true_moves: Iterable[Move], start: Game, moves: Iterable[Move]) -> RollMarks:
    """A roll is right by its player and what it knocked off, and if it stood by its toy and its card."""
    true, called = _rolls(true_start, true_moves), _rolls(start, moves)
    labels = _true_labels(true, called)
    called = [
        replace(
            roll,
            gate=roll.gate and labels.get(roll.gate, f"{roll.gate}?"),
            knocked=tuple(sorted(labels.get(gate, gate) for gate in roll.knocked)),
        )
        for roll in called
    ]
    pairs = dict(_aligned(true, called))
    wrong = [(n + 1, roll) for n, roll in enumerate(true) if n not in pairs]
    return RollMarks(len(true), wrong, [roll for n, roll in enumerate(called) if n not in pairs.values()])


def _rolls(start: Game, moves: Iterable[Move]) -> list[Roll]:
    """With only what counts. A toy that is knocked off is put back in a game with no KO."""
    knocks = start.book.has_ko(start)
    return [
        Roll(
            roll.player,
            toy.name if roll.gate else "any",
            roll.gate,
            knocks and roll.knock_off,
            tuple(sorted(roll.knocked)) if knocks else (),
        )
        for roll, toy in toys_rolled(start, moves)
    ]


def _true_labels(true: Sequence[Roll], called: Sequence[Roll]) -> dict[str, str]:
    """Cards may have been numbered in another order. Each is taken for the one that most stands agree on."""
    pairs = _aligned(*([(roll.player, roll.bakugan) for roll in each] for each in (true, called)))
    votes = Counter((said, was) for a, b in pairs if (was := true[a].gate) and (said := called[b].gate))
    labels: dict[str, str] = {}
    for said, was in sorted(votes, key=lambda pair: (-votes[pair], pair[0] != pair[1])):
        if said not in labels and was not in labels.values():
            labels[said] = was
    return labels


def _aligned(first: Sequence[Hashable], second: Sequence[Hashable]) -> list[tuple[int, int]]:
    """The longest common subsequence. difflib's is not the longest, which would count right rolls wrong."""
    best: list[tuple[tuple[int, int], ...]] = [()] * (len(second) + 1)
    for a, one in enumerate(first):
        above, best = best, [()]
        for b, other in enumerate(second):
            best.append((*above[b], (a, b)) if one == other else max(above[b + 1], best[b], key=len))
    return list(best[-1])
