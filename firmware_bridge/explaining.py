"""Explaining a step in the field: which known things left, and which new ones came.

Each thing is remembered by the very change that it made. So a toy beside another is found as
easily as the first, and a north pole leaving is not taken for a south pole coming.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from calibration.rig import Point
from firmware_bridge.locating import Fit, Locator
from firmware_bridge.protocol import Hello, Values

SHOVE_MM = 14
_MOST_LEAVING = 4
_MOST_COMING = 4
# Costs are in the units of a chi-square: how much better a story must fit to be believed.
_LEAVING, _COMING, _COMING_TOO = 4, 20, 25


@dataclass(frozen=True, eq=False)
class Load:
    """Something at rest that bends the field: a magnet, or the steel of a card."""

    at: Point
    error_mm: float
    field: Values
    likeness: float  # The share of the change round it that an upright magnet accounts for.


@dataclass(frozen=True)
class Step:
    gone: tuple[Load, ...]
    new: tuple[Load, ...]


class Explainer:
    def __init__(self, hello: Hello) -> None:
        self._places, self._pitch = hello.places, max(hello.pitch_mm)
        self._adjoining = np.linalg.norm(self._places[:, None] - self._places, axis=-1) < 1.5 * self._pitch
        self._locator = Locator(hello)

    def explain(self, change: Values, noise: Values, loads: Sequence[Load], solid: Sequence[Load]) -> Step:
        """The cheapest story. `noise` is infinite for a dead sensor, and `solid` loads are toys."""
        suspects = self._suspects(change, loads)
        stories = (
            story
            for count in range(len(suspects) + 1)
            for gone in combinations(suspects, count)
            for story in self._stories(change, noise, gone, [load.at for load in solid if load not in gone])
        )
        _, gone, left, fits = min(stories, key=lambda story: story[0])
        return Step(gone, tuple(self._loads(left, noise, fits)))

    def _from(self, at: Point) -> Values:
        return np.asarray(np.hypot(*(self._places - at).T))

    def _suspects(self, change: Values, loads: Sequence[Load]) -> list[Load]:
        def disturbance(load: Load) -> float:
            return float(np.abs(change * load.field).sum() / max(load.field @ load.field, 1e-9))

        touched = [load for load in loads if disturbance(load) > 0.04]
        return sorted(touched, key=lambda load: -np.abs(change * load.field).sum())[:_MOST_LEAVING]

    def _stories(
        self, change: Values, noise: Values, gone: tuple[Load, ...], taken: list[Point]
    ) -> Iterator[tuple[float, tuple[Load, ...], Values, list[Fit]]]:
        """With these gone, the cost of ever more newcomers, for as long as it falls."""
        live = np.isfinite(noise)
        left = (change + sum(load.field for load in gone)) * live

        def cost(residue: Values, doubt: Values) -> float:
            return float(((residue / doubt)[live] ** 2 + 2 * np.log(doubt[live] / noise[live])).sum())

        price = _LEAVING * len(gone)
        last = price + cost(left, noise + 0.02 * np.abs(left - change))
        yield last, gone, left, []
        # A real magnet is tilted, and steel spreads its field, so the shape is trusted only so far.
        doubt = np.hypot(noise, 0.08 * np.abs(left) + 0.025 * (self._adjoining * np.abs(left)).max(1))
        fits: list[Fit] = []
        while len(fits) < _MOST_COMING:
            fits = self._one_more(left, doubt, fits, taken)
            fresh = sum(all(math.dist(fit.at, load.at) > SHOVE_MM for load in gone) for fit in fits)
            total = (
                price + _COMING * fresh + _COMING_TOO * (len(fits) - 1) + cost(_residue(left, fits), doubt)
            )
            if total >= last:
                return
            yield (last := total), gone, left, fits

    def _one_more(self, field: Values, doubt: Values, fits: list[Fit], taken: list[Point]) -> list[Fit]:
        """Adds a magnet, then lets each settle again in view of the others."""
        fits = [*fits, self._fit_beside(field, doubt, fits, taken)]
        for _ in range(len(fits) if len(fits) > 1 else 0):
            fits = [*fits[1:], self._fit_beside(field, doubt, fits[1:], taken)]
        return fits

    def _fit_beside(self, field: Values, doubt: Values, others: list[Fit], taken: list[Point]) -> Fit:
        return self._locator.fit(_residue(field, others), doubt, [*taken, *(fit.at for fit in others)])

    def _loads(self, field: Values, noise: Values, fits: list[Fit]) -> Iterator[Load]:
        """What the fits leave over, noise apart, goes to the nearest, whose leaving will undo it."""
        residue, distances = _residue(field, fits), [self._from(fit.at) for fit in fits]
        for n, fit in enumerate(fits):
            explained, stray = fit.field @ fit.field, (residue[distances[n] < 2.5 * self._pitch] ** 2).sum()
            own = fit.field + residue * (np.argmin(distances, axis=0) == n) * (np.abs(residue) > 2 * noise)
            yield Load(fit.at, fit.error_mm, own, float(explained / (explained + stray + 1e-9)))


def _residue(field: Values, fits: list[Fit]) -> Values:
    return field - sum(fit.field for fit in fits)
