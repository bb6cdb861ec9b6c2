"""Which sighting is which toy: the likeliest pairings are weighed, so each answer has a probability."""

import heapq
import math
from collections import Counter
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum

import numpy as np

from models.pictures import Points

_KEPT = 60
_CLOSEST_MM = 22  # Two toys cannot stand closer.
_CROWDED = -4.0


@dataclass(frozen=True, eq=False)
class Fate:
    """One thing that may have become of a toy or a rolled ball, with the logarithm of how well it fits."""

    what: Enum
    weight: float
    sighting: int | None = None  # By number. No two things have the same one.
    at: Points | None = None  # Where it is, if it is still on the table.


@dataclass(frozen=True)
class Assignment:
    weight: float
    fates: Mapping[Hashable, Fate]

    def has(self, sighting: int | None) -> bool:
        return any(fate.sighting == sighting for fate in self.fates.values())


class Assignments:
    def __init__(self, choices: Mapping[Hashable, Sequence[Fate]]) -> None:
        """Each key takes one of its fates."""
        assignments = [Assignment(0, {})]
        for thing, fates in choices.items():
            longer = (
                Assignment(
                    assignment.weight + fate.weight + _crowding(assignment, fate),
                    {**assignment.fates, thing: fate},
                )
                for assignment in assignments
                for fate in fates
                if fate.sighting is None or not assignment.has(fate.sighting)
            )
            assignments = heapq.nlargest(_KEPT, longer, key=lambda assignment: assignment.weight)
        self._assignments = assignments

        weights = np.exp([each.weight - assignments[0].weight for each in assignments])
        self._chances = weights / weights.sum()

    def of(self, thing: Hashable) -> tuple[Fate, float]:
        """Its fate in the best assignment, and the probability of a fate of that kind."""
        best = self._assignments[0].fates[thing]
        return best, float(
            self._chances @ [each.fates[thing].what is best.what for each in self._assignments]
        )

    def elsewhere(self, thing: Hashable) -> list[tuple[Points, float]]:
        """The places where it may be instead, each with its probability."""
        best, rivals = self._assignments[0].fates[thing], Counter[Fate]()
        for assignment, chance in zip(self._assignments, self._chances, strict=True):
            rivals[assignment.fates[thing]] += chance
        return [
            (fate.at, float(chance))
            for fate, chance in rivals.items()
            if fate.at is not None and (best.at is None or math.dist(fate.at, best.at) > _CLOSEST_MM)
        ]


def _crowding(assignment: Assignment, fate: Fate) -> float:
    if fate.at is None:
        return 0
    return _CROWDED * sum(
        other.at is not None and math.dist(other.at, fate.at) < _CLOSEST_MM
        for other in assignment.fates.values()
    )


def place_fit(apart_mm: float, *spreads: tuple[float, float]) -> float:
    """Against anywhere on a card. Each spread is a share of the cases and its standard deviation."""
    return math.log(
        sum(share * 900 / mm**2 * math.exp(-(apart_mm**2) / (2 * mm**2)) for share, mm in spreads) + 1e-12
    )


def colour_fit(one: Points, other: Points) -> float:
    """Against any colour at all."""
    return math.log(5.7 * float(np.dot(one, other)) + 0.05)
