"""What every kind of evidence has to offer the search."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from typing import TypeAlias

from companion.referee.evidence import Origin, Sighting
from companion.referee.hypothesis import Hypothesis
from companion.referee.prices import direction
from companion.referee.search import Search

Ways: TypeAlias = Iterator[Hypothesis]


class Reading(ABC):
    """The ways in which one step's evidence can be fitted to a hypothesis."""

    def __init__(self, search: Search) -> None:
        self.search = search

    def prepare(self, hypothesis: Hypothesis) -> Ways:
        """What holds whatever else is supposed."""
        yield hypothesis

    @abstractmethod
    def explain(self, hypothesis: Hypothesis) -> Ways:
        """Every account of the evidence. There is always one, if only that it was false."""

    def unseen(self, hypothesis: Hypothesis) -> Ways:
        """One move more that nobody saw, of those which might make the evidence fit better."""
        yield from ()

    def overruled(self, hypothesis: Hypothesis) -> Hypothesis:
        """The players have said what the step's moves were, and only the cards are left to keep track of."""
        return hypothesis


class Sighted(Reading):
    def __init__(self, search: Search, sighting: Sighting) -> None:
        super().__init__(search)
        self.sighting, self.seen = sighting, sighting.seen
        self.origin = Origin.MAT if self.seen.felt else Origin.CAMERA
        self.way = direction(self.seen.heading)

    def prepare(self, hypothesis: Hypothesis) -> Ways:
        yield hypothesis if hypothesis.watched or self.seen.felt else hypothesis.but(watched=True)
