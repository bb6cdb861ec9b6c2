"""The toys that the mat feels, and which of them the referee has yet to hear of."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

from calibration.rig import Point
from firmware_bridge.magnets import Happening, Magnet, MagnetEvent, Magnets

_CARRIED_S = 4.0
_READING_S = 8.0
_SAME_PLACE_MM = 40


@dataclass(eq=False)
class FeltToy:
    magnet: Magnet
    stirred: float = -math.inf  # When it came, or was last shoved.
    owed: bool = False  # No call has been made for it.
    unseen: bool = False  # The mat has called it, and the camera has not caught up.
    stood: bool = True  # False for a ball that lay off the cards.
    after_lift: bool = False  # It may be a toy that had just left, put back or knocked along.


class FeltToys:
    def __init__(self) -> None:
        self.passed = -math.inf  # When a ball last went by, or came to rest.
        self._toys: dict[int, FeltToy] = {}
        self._lifts: list[MagnetEvent] = []

    def __iter__(self) -> Iterator[FeltToy]:
        return iter(self._toys.values())

    def follow(self, events: list[MagnetEvent], magnets: Magnets) -> None:
        for event in events:
            known = self._toys.get(event.magnet.id)
            if event.kind is Happening.LEFT:
                if not known or known.stood:
                    self._lifts = [*self._lifts[-7:], event]
            elif event.kind is Happening.MOVED:
                if known and not known.owed:
                    known.stirred = event.t
            else:
                self.passed = event.t
                if event.kind is Happening.ARRIVED:
                    again = self.lifted(event.t, _CARRIED_S) or self.lifted(
                        event.t, _READING_S, event.magnet.at
                    )
                    self._toys[event.magnet.id] = FeltToy(event.magnet, event.t, owed=True, after_lift=again)
        self._toys = {magnet.id: self._toys.get(magnet.id) or FeltToy(magnet) for magnet in magnets.resting}
        for magnet in magnets.resting:
            self._toys[magnet.id].magnet = magnet

    def lifted(self, t: float, within_s: float, near: Point | None = None) -> bool:
        """Whether a standing toy has lately left the mat, or that place on it."""
        return any(
            t - lift.t < within_s and (near is None or math.dist(lift.magnet.at, near) < _SAME_PLACE_MM)
            for lift in self._lifts
        )
