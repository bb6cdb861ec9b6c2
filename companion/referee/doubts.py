"""Whether close histories differ in anything that matters, and which subject would best part them."""

import math
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import suppress

from companion import rules
from companion.referee import subjects
from companion.referee.evidence import Origin, Ref, Subject, Topic
from companion.referee.hypothesis import Hypothesis
from companion.rules import Game, Give, IllegalMoveError, Play, Put, Resolve, Reveal, Roll, Turn
from companion.rules.flow.laying import laid

Outcome = Callable[[Hypothesis], Hashable]

_WEIGHTLESS = 6.5  # The price from which a history is too unlikely to count.
_WORTH_ASKING = 0.25  # The share of the uncertainty that an answer must be expected to remove.
_MOST_CROSSED = 2
# The easiest to answer first.
_TOPICS = (Topic.FACE, Topic.RIDER, Topic.OPENED, Topic.HOLDER, Topic.PLAYED, Topic.ROLLER)


def totals(hypothesis: Hypothesis) -> Hashable:
    """Of the battle that is on the screen with its card known, or else of the last that was fought."""
    game = hypothesis.game
    sums = game.sums if is_decided_battle(game) else game.comparisons[-1] if game.comparisons else None
    return frozenset((each.player, each.total) for each in sums or ())


def is_decided_battle(game: Game) -> bool:
    return bool(game.battle and (game.gate(game.battle.gate).card or not game.book.must_reveal))


def score(hypothesis: Hypothesis) -> Hashable:
    game = _played_out(hypothesis)
    return (
        tuple(each.total for each in rules.scores(game)),
        game.over,
        is_decided_battle(game) and totals(hypothesis),
    )


def finished(hypothesis: Hypothesis) -> Hashable:
    return hypothesis.game.finished


def turn(hypothesis: Hypothesis) -> Hashable:
    return _played_out(hypothesis).turn


def _played_out(hypothesis: Hypothesis) -> Game:
    """A battle whose card has been picked up is as good as over."""
    game = hypothesis.game
    if game.battle and hypothesis.note(game.battle.gate).left and is_decided_battle(game):
        with suppress(IllegalMoveError):
            return rules.apply(game, Resolve())
    return game


def is_strained(hypothesis: Hypothesis) -> bool:
    """Whether it fits the evidence so badly that the truth has probably been lost, and has no rival left."""
    entries = [link.entry for link in hypothesis.links()]
    supposed, seen, tapped = (
        [entry.move for entry in entries if entry.origin is origin]
        for origin in (Origin.INFERRED, Origin.CAMERA, Origin.TAP)
    )
    return (
        any(isinstance(move, Reveal) and move.owner for move in seen)  # Not its layer's card.
        or len(hypothesis.misfits.unplayed) > sum(isinstance(move, Play) for move in tapped)
        or hypothesis.misfits.crossed > _MOST_CROSSED
        or any(card in seat.unseen for card in hypothesis.misfits.strays for seat in hypothesis.game.seats)
        or any(
            isinstance(move, Put | Give | Turn) or (isinstance(move, Roll) and move.gate) for move in supposed
        )
    )


def weighed(beam: Iterable[Hypothesis]) -> list[tuple[Hypothesis, float]]:
    """With their probabilities."""
    weights = [(each, math.exp(-each.cost)) for each in beam if each.cost < _WEIGHTLESS]
    whole = sum(weight for _, weight in weights)
    return [(each, weight / whole) for each, weight in weights]


def doubt(beam: Sequence[Hypothesis], shown: Hypothesis, outcome: Outcome) -> float:
    """The probability that the outcome is not the one shown."""
    rivals = [(each, weight) for each, weight in weighed(beam) if each.game is not shown.game]
    ours = outcome(shown) if rivals else None
    return sum(weight for each, weight in rivals if outcome(each) != ours)


def best_subject(beam: Sequence[Hypothesis], step: int, outcome: Outcome) -> Subject | None:
    """The one whose answer leaves the least uncertainty about the outcome."""
    rivals = [(each, weight, outcome(each)) for each, weight in weighed(beam)]

    def left(answer: Callable[[Hypothesis], str]) -> float:
        groups: dict[str, dict[Hashable, float]] = defaultdict(lambda: defaultdict(float))
        for each, weight, result in rivals:
            groups[answer(each)][result] += weight
        return -sum(
            p * math.log(p / sum(group.values())) for group in groups.values() for p in group.values()
        )

    def rank(subject: Subject) -> tuple[float, int]:
        return round(left(lambda each: subjects.value(subject, each)) / now, 1), _TOPICS.index(subject.topic)

    if (now := left(lambda _: "")) < 1e-9:
        return None
    best = min(dict.fromkeys(_subjects([each for each, _, _ in rivals], step)), key=rank, default=None)
    return best if best and rank(best)[0] <= 1 - _WORTH_ASKING else None


def _subjects(rivals: Sequence[Hypothesis], step: int) -> Iterator[Subject]:
    likeliest = rivals[0]
    refs: dict[Ref, Ref] = {}
    for each in rivals:
        for gate in laid(each.game):
            ref = each.refs(gate.label)[0]
            refs.setdefault(likeliest.label(ref) or ref, ref)
    for ref in reversed(refs.values()):
        gates = [each.gate(each.label(ref)) for each in rivals]
        # Naming a card says that it was turned over, so where it need not be, that is settled first.
        turned = gates[:1] if likeliest.game.book.must_reveal else gates
        if len({gate.card.name for gate in gates if gate and gate.card}) > 1 and all(
            e and e.card for e in turned
        ):
            yield Subject(Topic.FACE, gate=ref)
        if not likeliest.game.book.must_reveal:
            yield Subject(Topic.OPENED, step, ref)
        yield Subject(Topic.HOLDER, step, ref)
        for seat in range(len(likeliest.game.seats)):
            yield Subject(Topic.RIDER, step, ref, seat)
            yield Subject(Topic.PLAYED, step, ref, seat)
    for each in rivals:
        if each.rolls.last:
            yield Subject(Topic.ROLLER, step, detail=str(each.rolls.last.link.entry.step))
