"""The likeliest few histories of a game, given all the evidence so far: a beam search."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from companion.referee import prices, subjects
from companion.referee.evidence import Constraints, Evidence, Sighting, Step, Subject, Tap
from companion.referee.hypothesis import Hypothesis
from companion.referee.readings import reading_of
from companion.referee.readings.consequences import settled
from companion.referee.readings.reading import Reading, Ways
from companion.referee.readings.taps import tapped
from companion.referee.search import Search, merged
from companion.rules import Game

MOST_STEPS = 1200  # Some six usual games. Evidence older than this can no longer be gone over.
_CHECKPOINT = 4  # The beam is kept before every such step, to go over the evidence again from there.
_SURPRISE = 5.5  # When even the best account of a step costs this much, the truth may have been dropped.
_SECOND_LOOK = 10  # How many steps are then gone over again, more widely.
_FAINT, _FADING = 5.0, 0.2  # A rival this dear grows dearer by the step, unless the evidence comes its way.


@dataclass(frozen=True)
class Effort:
    width: int  # The most histories kept.
    margin: float  # How much dearer than the best one may be.
    unseen: int  # The most unseen moves in a row.
    work: int  # The most moves tried in one step, once the plain accounts have been.


_USUAL, _WIDE = Effort(48, 7.5, 5, 60), Effort(64, 11.0, 7, 200)


class Belief:
    """`beam` is never empty, and is in order of price. The best costs nothing."""

    def __init__(self, start: Game, first_step: int = 0) -> None:
        self.beam = [Hypothesis(start)]
        self.constraints = Constraints()
        self.steps: list[Step] = []
        self.first = first_step
        self._checkpoints: dict[int, list[Hypothesis]] = {first_step: self.beam}
        self._asked: dict[int, list[Subject]] = defaultdict(list)
        self._wide: set[int] = set()

    @property
    def next(self) -> int:
        return self.first + len(self.steps)

    def step(self, number: int) -> Step | None:
        return self.steps[number - self.first] if self.first <= number < self.next else None

    def add(self, t: float, evidence: Evidence) -> None:
        step = Step(self.next, t, evidence)
        if step.number % _CHECKPOINT == 0:
            self._checkpoints[step.number] = self.beam
        self.beam, surprise = self._advanced(self.beam, step)
        self.steps.append(step)
        if surprise > _SURPRISE and isinstance(evidence, Sighting):
            recent = range(step.number - _SECOND_LOOK, self.next)
            self.go_over(min(number for number in recent if number not in self._wide), widely=True)

    def ask(self, subject: Subject) -> None:
        """Marks each history with its answer as of the last step, which its descendants then keep."""
        self._asked[subject.step].append(subject)
        self.beam = [
            each.but(marks={**each.marks, subject: subjects.value(subject, each)}) for each in self.beam
        ]

    def revise(self, number: int, evidence: Evidence) -> None:
        self.steps[number - self.first] = replace(self.steps[number - self.first], evidence=evidence)
        self.go_over(number)

    def constrain(self, constraints: Constraints, since: int, *, widely: bool = False) -> None:
        self.constraints = constraints
        self.go_over(since, widely=widely)

    def go_over(self, since: int, *, widely: bool = False) -> None:
        if widely:
            self._wide.update(range(max(since, self.first), self.next))
        start = max((number for number in self._checkpoints if number <= since), default=self.first)
        beam = self._checkpoints[start]
        for step in self.steps[start - self.first :]:
            if step.number in self._checkpoints:
                self._checkpoints[step.number] = beam
            beam = self._advanced(beam, step)[0]
        self.beam = beam

    def favour(self, hypothesis: Hypothesis) -> Hypothesis:
        """The players have seen that history and let it stand."""
        favoured = hypothesis.but(cost=0.0)
        self.beam = [favoured, *(each for each in self.beam if each is not hypothesis)]
        return favoured

    def forget_old_steps(self) -> None:
        if len(self.steps) <= MOST_STEPS:
            return
        first = min(number for number in self._checkpoints if number >= self.next - MOST_STEPS)
        del self.steps[: first - self.first]
        for number in range(self.first, first):
            self._checkpoints.pop(number, None)
            self._asked.pop(number, None)
            self._wide.discard(number)
        self.first = first

    def _advanced(self, beam: Sequence[Hypothesis], step: Step) -> tuple[list[Hypothesis], float]:
        """The beam after the step, and what its best had to pay."""
        effort = _WIDE if step.number in self._wide else _USUAL
        search = Search(step, self.constraints, effort.margin)
        reading, found = reading_of(search), list[Hypothesis]()

        def keep(ways: Iterable[Hypothesis]) -> None:
            for way in ways:
                for each in self._conforming(search, way, self._asked.get(step.number, ())):
                    search.found(each)
                    found.append(each)

        if (taps := self.constraints.overrides.get(step.number)) is not None:
            keep(way for each in beam for way in _overruled(search, reading, each, taps))
        else:
            frontier = [way for each in beam for way in reading.prepare(each)]
            for depth in range(effort.unseen + 1):
                keep(way for each in frontier if search.affords(each, -2) for way in reading.explain(each))
                if not depth:
                    search.work = 0  # The plain accounts do not count against the effort.
                if depth == effort.unseen or not (frontier := _deeper(search, reading, frontier, effort)):
                    break
        kept = merged(each for each in found if search.affords(each))[: effort.width] or list(beam)
        least = kept[0].cost
        return [each.paying(_FADING * (each.cost - least > _FAINT) - least) for each in kept], least

    def _conforming(self, search: Search, hypothesis: Hypothesis, asked: Sequence[Subject]) -> Ways:
        if not asked:
            yield hypothesis
            return
        for way in subjects.conforming(search, hypothesis, asked[0]):
            yield from self._conforming(search, way, asked[1:])


def _deeper(
    search: Search, reading: Reading, frontier: Sequence[Hypothesis], effort: Effort
) -> list[Hypothesis]:
    """One unseen move on. The cheapest histories get the work, and the very cheapest whatever it takes."""
    ways: list[Hypothesis] = []
    for number, each in enumerate(frontier):
        if number > 1 and search.work > effort.work:
            break
        if search.affords(each, -2):
            ways += reading.unseen(each)
    return merged(ways)[: effort.width] if ways else ways


def _overruled(search: Search, reading: Reading, hypothesis: Hypothesis, taps: Sequence[Tap]) -> Ways:
    for tap in taps:
        hypothesis = tapped(search, hypothesis, tap) or hypothesis.paying(prices.TAP_IGNORED)
    yield from settled(search, reading.overruled(hypothesis.with_misfits(trusting=True)))
