"""Movement that goes on and on in one place: a fan, a curtain, a foot."""

from dataclasses import dataclass

import numpy as np

from models.pictures import Points

_PLACE_MM = 60
_LULL_S = 0.6
_HABIT_S = 1.5


@dataclass
class _Fidget:
    at: Points
    since: float
    until: float


class Fidgets:
    def __init__(self) -> None:
        self._known: list[_Fidget] = []

    def is_one(self, t: float, at: Points) -> bool:
        """Notes a movement, and says whether that place has long been moving."""
        self._known = [each for each in self._known if t - each.until < _LULL_S]
        near = [each for each in self._known if np.linalg.norm(each.at - at) < _PLACE_MM]
        for each in near:
            each.until = t
        self._known += [] if near else [_Fidget(at, t, t)]
        return any(t - each.since > _HABIT_S for each in near)
