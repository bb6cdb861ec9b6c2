"""Each sensor's recent readings, its noise, and whether it is alive.

Levels are in thousandths of the board's full scale, so that they suit any converter.
"""

from collections import deque

import numpy as np
from numpy.typing import NDArray

from firmware_bridge.protocol import Hello, Readings, Values

_RAIL = 10  # A linear sensor saturates well short of either supply.
_LEAST_NOISE = 0.15
_WILD = 8  # Times the usual noise.
_LIVELY = 0.25  # Noise that leaves no working sensor constant for seconds.
_SECONDS_JUDGED = 4
_ENOUGH_TO_SHARE = 16  # Sensors. Among fewer, one magnet could move the median.


def signal(change: Values) -> float:
    """The size of a change at the four sensors that it moved most: those round one magnet."""
    return float(np.linalg.norm(np.sort(np.abs(change))[-4:]))


def shared(changes: Values) -> Values | float:
    """The part of each scan's change that is due to supply and warmth, which move every sensor alike."""
    return np.median(changes, axis=-1, keepdims=True) if changes.shape[-1] >= _ENOUGH_TO_SHARE else 0


class Sensors:
    def __init__(self, hello: Hello) -> None:
        self.hello = hello
        self.scans = 0
        self.noise: Values = np.full(hello.sensors, _LEAST_NOISE)  # Of one reading.
        self.dead: NDArray[np.bool_] = np.zeros(hello.sensors, bool)
        self._history = np.zeros((hello.rate, hello.sensors))
        self._seconds: deque[Values] = deque(maxlen=_SECONDS_JUDGED)

    def add(self, readings: Readings) -> None:
        self._history[self.scans % self.hello.rate] = readings.counts
        self.scans += 1
        if self.scans % self.hello.rate == 0 or self.scans == self.hello.rate // 4:
            self._judge()

    def latest(self, scans: int) -> Values:
        """Up to a second of levels, oldest first."""
        rows = np.arange(max(self.scans - scans, 0), self.scans) % self.hello.rate
        return self._history[rows] * (1000 / self.hello.full_scale)

    def check_wires(self, levels: Values) -> None:
        """A wire that comes off must be known at once, or its step would pass for a magnet."""
        self.dead = self.dead | _railed(levels)

    def _judge(self) -> None:
        levels = self.latest(self.hello.rate)
        # Second differences ignore a magnet's smooth coming and going, and the calmest second the rest.
        self._seconds.append(np.sqrt((np.diff(levels, 2, axis=0) ** 2).mean(0) / 6))
        calmest, railed = np.min(self._seconds, axis=0), _railed(levels)
        usual = _LEAST_NOISE if railed.all() else max(float(np.median(calmest[~railed])), _LEAST_NOISE)
        judged = len(self._seconds) == _SECONDS_JUDGED
        frozen = (np.max(self._seconds, axis=0) == 0) & (judged and usual > _LIVELY)
        self.dead = railed | frozen | (calmest > _WILD * usual)
        self.noise = 1.15 * np.maximum(calmest, usual)  # The least of several estimates runs low.


def _railed(levels: Values) -> NDArray[np.bool_]:
    return np.asarray((np.abs(levels - 500) > 500 - _RAIL).any(0))
