"""Where a magnet is, between the sensors, from the shape of its field."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from calibration.rig import Point
from firmware_bridge.protocol import Hello, Values

APART_MM = 22  # Two toys' magnets cannot come closer.
_DEPTHS = (0.35, 0.55, 0.75, 1.0)  # In sensor pitches. How the mat was built is not known.
_STEPS_A_PITCH = 8
_REACH = 3  # In sensors. Farther off, a magnet gives under a hundredth of its peak.
_LEAST_ERROR_MM = 2.5


@dataclass(frozen=True, eq=False)
class Fit:
    at: Point
    error_mm: float
    field: Values  # What such a magnet would add to each sensor.


class Locator:
    """Compares a field with an upright magnet's, of either polarity, at many places and depths."""

    def __init__(self, hello: Hello) -> None:
        self._hello, self._places, pitch = hello, hello.places, np.array(hello.pitch_mm)
        # Both are counted from the sensor that feels most, so one table serves the whole mat.
        self._neighbours = _square(np.arange(-_REACH, _REACH + 1))
        spots = _square(np.linspace(-1, 1, 2 * _STEPS_A_PITCH + 1)) * pitch
        aside = ((spots[:, None] - self._neighbours * pitch) ** 2).sum(-1)
        depths = np.array(_DEPTHS) * pitch.mean()
        self._spots = np.tile(spots, (len(depths), 1))
        self._shapes = np.concatenate([z**3 * (z**2 - aside / 2) / (z**2 + aside) ** 2.5 for z in depths])
        self._squares = self._shapes**2

    def fit(self, field: Values, doubt: Values, taken: Sequence[Point]) -> Fit:
        """`doubt` is each sensor's error, infinite for a dead one. Other magnets lie at `taken`."""
        columns, rows = self._hello.columns, self._hello.rows
        peak = int((np.abs(field) * np.isfinite(doubt)).argmax())
        column, row = (self._neighbours + divmod(peak, columns)[::-1]).T
        there = (column >= 0) & (column < columns) & (row >= 0) & (row < rows)
        sensors = (row * columns + column) * there
        weights, spots = there / doubt[sensors] ** 2, self._spots + self._places[peak]
        match, size = self._shapes @ (weights * field[sensors]), self._squares @ weights + 1e-9
        # Without the second term, a huge magnet in a blind spot would do as well as a plain one.
        merit = match**2 / size + 2 * np.log(size)
        for at in taken:
            crowded = ((spots - at) ** 2).sum(1) < APART_MM**2
            merit[crowded], match[crowded] = -1e9, 0
        best = int(merit.argmax())
        chances = np.exp(np.maximum(merit - merit[best], -100) / 2)
        chances /= chances.sum()
        middle = chances @ spots
        spread = chances @ ((spots - middle) ** 2).sum(1)
        shape = np.zeros_like(field)
        shape[sensors[there]] = self._shapes[best, there] * match[best] / size[best]
        x, y = middle.tolist()
        return Fit((x, y), float(np.sqrt(spread + _LEAST_ERROR_MM**2)), shape)


def _square(steps: NDArray[Any]) -> NDArray[Any]:
    return np.stack(np.meshgrid(steps, steps), -1).reshape(-1, 2)
