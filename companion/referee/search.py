"""Making moves in the search for one step's explanations, within a bound on their price and on the work."""

import math
from collections.abc import Hashable, Iterable

from companion import rules
from companion.referee.evidence import Constraints, Origin, Step, Subject
from companion.referee.hypothesis import Entry, Hypothesis, Link
from companion.rules import Choose, Game, GateCard, IllegalMoveError, Lay, Move, Reveal
from companion.rules.commentary import commentary


class Search:
    def __init__(self, step: Step, constraints: Constraints, margin: float) -> None:
        self.step, self.constraints = step, constraints
        self.work = 0  # Moves tried. Time would not do, since a match must replay the same anywhere.
        self.remade: dict[Hashable, tuple[Game, Link] | None] = {}
        self._margin, self._bound = margin, math.inf

    def found(self, hypothesis: Hypothesis) -> None:
        self._bound = min(self._bound, hypothesis.cost + self._margin)

    def affords(self, hypothesis: Hypothesis, cost: float = 0.0) -> bool:
        return hypothesis.cost + cost < self._bound

    def named(self, hypothesis: Hypothesis, label: str) -> GateCard | None:
        named = self.constraints.named
        return next((named[ref] for ref in hypothesis.refs(label) if ref in named), None) if named else None

    def play(
        self,
        hypothesis: Hypothesis,
        move: Move,
        origin: Origin,
        cost: float = 0.0,
        *,
        subject: Subject | None = None,
        swappable: bool = False,
    ) -> Hypothesis | None:
        """None if the move is illegal, or too dear to matter."""
        if not self.affords(hypothesis, cost):
            return None
        before, last = hypothesis.game, hypothesis.last
        self.work += 1
        try:
            game = rules.apply(before, move)
        except IllegalMoveError:
            return None
        battle = before.battle.gate if before.battle else None
        entry = Entry(move, origin, self.step.t, self.step.number, commentary(game, move), subject, battle)
        kept = before if isinstance(move, Lay | Reveal | Choose) else None
        link = Link(entry, last, last.count + 1 if last else 1, kept, swappable)
        return hypothesis.but(game=game, cost=hypothesis.cost + cost, last=link)


def merged(hypotheses: Iterable[Hypothesis]) -> list[Hypothesis]:
    """Cheapest first. Of those that have come to the same thing, the likeliest takes the others' weight."""
    kept: dict[Hashable, Hypothesis] = {}
    for each in sorted(hypotheses, key=lambda each: each.cost):
        first = kept.get(state := each.state)
        kept[state] = first.paying(-math.log1p(math.exp(first.cost - each.cost))) if first else each
    return sorted(kept.values(), key=lambda each: each.cost)
