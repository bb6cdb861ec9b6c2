"""Magnets that have come onto the mat, and what else happened as they came."""

import math
from dataclasses import dataclass

from firmware_bridge.magnets import Magnet, MagnetChange, MagnetEvent

_CARRIED_S = 4.0
_READING_S = 8.0
_SAME_PLACE_MM = 40
_STRUCK_MM = 60  # A ball stops about where the toy that it drove off had stood.


@dataclass(frozen=True)
class Arrival:
    t: float
    magnet: Magnet
    after_lift: bool  # It may be a toy that had just left, and is put back.
    drove_off: Magnet | None = None


class Arrivals:
    def __init__(self) -> None:
        self.passed = -math.inf  # When a ball last went by without stopping.
        self._lifts: list[MagnetEvent] = []

    def among(self, events: list[MagnetEvent]) -> list[Arrival]:
        """The mat reports all that changed in one stir together, once it is still again."""
        came = [event for event in events if event.kind is MagnetChange.ARRIVED]
        gone = [event for event in events if event.kind is MagnetChange.LEFT]
        self.passed = max([self.passed, *(event.t for event in events if event.kind is MagnetChange.PASSED)])
        pairs = [(new, old) for new in came for old in gone if new.t == old.t and new.magnet.rolled]
        for new, old in sorted(pairs, key=lambda pair: _apart(*pair))[:1]:
            if _apart(new, old) < _STRUCK_MM:
                # Any other newcomer is the toy that was struck, where it came to lie.
                return [Arrival(new.t, new.magnet, after_lift=False, drove_off=old.magnet)]
        self._lifts = [*self._lifts, *gone][-8:]
        return [Arrival(event.t, event.magnet, self._after_lift(event)) for event in came]

    def _after_lift(self, event: MagnetEvent) -> bool:
        """A ball that comes rolling is no toy put back, unless it was slid there."""
        return any(
            event.t - lift.t < (_READING_S if _apart(event, lift) < _SAME_PLACE_MM else _CARRIED_S)
            and (not event.magnet.rolled or event.t == lift.t)
            for lift in self._lifts
        )


def _apart(first: MagnetEvent, second: MagnetEvent) -> float:
    return math.dist(first.magnet.at, second.magnet.at)
