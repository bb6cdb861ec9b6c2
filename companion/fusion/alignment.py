"""Where the mat lies on the camera's table, from toys that both have found."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from calibration.rig import Point
from firmware_bridge.settings import Pair

LEAST_PAIRS = 3
NEAR_MM = 24  # Two findings of one toy are closer than this, and two toys never are.
_MOST_PAIRS = 10
_FITS_MM = 12
_LEAST_SPREAD_MM = 9  # Off the best line. Toys in a row cannot tell the mat from its mirror image.
_SCALES = (0.8, 1.25)  # Without a rig, the camera's millimetre is an estimate.
_USUAL_ERROR_MM = 5


@dataclass(frozen=True)
class Alignment:
    """A turn, a scale and a shift, as complex numbers. A grid wired the other way round is mirrored."""

    turn: complex
    shift: complex
    mirrored: bool
    error_mm: float

    def to_table(self, at: Point) -> Point:
        place = self.turn * complex(at[0], -at[1] if self.mirrored else at[1]) + self.shift
        return place.real, place.imag

    def to_mat(self, at: Point) -> Point:
        place = (complex(*at) - self.shift) / self.turn
        return place.real, -place.imag if self.mirrored else place.imag

    def misfit(self, pair: Pair) -> float:
        return math.dist(self.to_table(pair[0]), pair[1])


def aligned(pairs: Sequence[Pair]) -> Alignment | None:
    """The fit that most of the latest pairs agree on, if there is one."""
    pairs = pairs[-_MOST_PAIRS:]
    guesses = (guess for few in combinations(pairs, LEAST_PAIRS) if (guess := _fit(few)))
    agreeing = ([pair for pair in pairs if guess.misfit(pair) < _FITS_MM] for guess in guesses)
    most = max(agreeing, key=len, default=[])
    return _fit(most) if len(most) >= max(LEAST_PAIRS, 0.6 * len(pairs)) else None


def _fit(pairs: Sequence[Pair]) -> Alignment | None:
    felt, seen = np.array(pairs).transpose(1, 0, 2)
    if np.linalg.svd(felt - felt.mean(0), compute_uv=False)[1] < _LEAST_SPREAD_MM * math.sqrt(len(pairs)):
        return None
    fits = []
    for mirrored in (False, True):
        start, end = felt @ [1, -1j if mirrored else 1j], seen @ [1, 1j]
        arms = start - start.mean()
        turn = complex(np.vdot(arms, end) / np.vdot(arms, arms))
        shift = complex(end.mean() - turn * start.mean())
        scatter = (np.abs(turn * start + shift - end) ** 2).sum()
        # A few points may agree by luck, so the usual error counts as one more.
        error = math.sqrt((scatter + _USUAL_ERROR_MM**2) / (len(pairs) - 1) * 2 / len(pairs))
        fits.append(Alignment(turn, shift, mirrored, error))
    best = min(fits, key=lambda fit: fit.error_mm)
    return best if _SCALES[0] < abs(best.turn) < _SCALES[1] else None


class Aligner:
    """Keeps the alignment true during play, since a mat or a camera can be moved."""

    def __init__(self, pairs: Sequence[Pair] = ()) -> None:
        self.pairs = list(pairs[-_MOST_PAIRS:])
        self.alignment = aligned(self.pairs)
        self.proven = False  # Whether the latest toy bore it out. A stored one may be out of date.
        self._misfits = 0

    def learn(self, pair: Pair) -> None:
        fits = self.alignment is None or self.alignment.misfit(pair) < NEAR_MM
        self._misfits = 0 if fits else self._misfits + 1
        self.pairs = [*self.pairs, pair][-(self._misfits if self._misfits > 1 else _MOST_PAIRS) :]
        # Many stands in a row must not cost the alignment that earlier ones gave.
        self.alignment = aligned(self.pairs) or (self.alignment if self._misfits < 2 else None)
        self.proven = fits and self.alignment is not None
