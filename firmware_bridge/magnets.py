"""Readings in, magnet events out: follow drift, wait for rest, then explain the step.

A change that all the sensors share is ignored. Each toy's pattern is remembered, which tells two toys on one
card apart, and a shoved toy from a new one. A wide, flat pattern is a card's steel. A toy is felt above the
threshold, and lost below half of it.
"""

import math
from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import count

import numpy as np

from calibration.rig import Point
from firmware_bridge.explaining import SHOVE_MM, Explainer, Load, Step
from firmware_bridge.protocol import Hello, Readings, Values
from firmware_bridge.sensors import Sensors, shared, signal
from firmware_bridge.settings import Calibration

REST_S = 0.25
_LOOKS_A_SECOND = 20
_FAINT_REST_S = 0.2  # More, for a change so faint that a slow ball's trend is lost in noise.
_FAINT = 16  # Times the noise.
_DRIFT_S = 1.5
_LEAST_STEP = 0.3
_USUAL_THRESHOLD = 2.5  # Until the mat is calibrated.
_HYSTERESIS = 0.5
_MAGNET_LIKE, _PLAINLY = 0.7, 0.85
_STRANGELY_STRONG = 2.5  # Times the strongest stand in calibration: a ball on bare mat.
_MOST_FAINT = 12
_CARD_SENSORS = 6  # A change as broad as this is steel. A magnet's spans four sensors at most.
_TRAIL_MM = 28
_IDS = count(1)


class MagnetChange(StrEnum):
    ARRIVED = "arrived"
    MOVED = "moved"
    LEFT = "left"
    PASSED = "passed"


@dataclass(frozen=True)
class Magnet:
    id: int  # Stays with it when it is shoved.
    at: Point  # In the mat's own millimetres.
    error_mm: float
    signal: float
    plain: bool  # It looks like a toy on a card, and came when it was seen to come.
    rolled: bool  # It came along the mat, and not from above.


@dataclass(frozen=True)
class MagnetEvent:
    t: float
    kind: MagnetChange
    magnet: Magnet


class Magnets:
    """Without a calibration, the mat has to be empty at first."""

    def __init__(self, hello: Hello, calibration: Calibration | None = None) -> None:
        self.sensors = Sensors(hello)
        self.calibration = calibration
        self.heat: Values = np.zeros(hello.sensors)  # The field now, less the empty mat's.
        self.stirring = False
        self._explainer = Explainer(hello)
        self._window = round(REST_S * hello.rate)
        self._baseline: Values = np.array(calibration.empty if calibration else np.zeros(hello.sensors))
        self._loads: list[Load] = []
        self._felt: dict[Load, Magnet] = {}
        self._trail: Values = np.zeros(hello.sensors)  # Each sensor's greatest change in this stir.
        self._dead = self.sensors.dead
        self._rest_from = 0  # The scan before which nothing may be concluded.
        self._paused: tuple[int, Values] | None = None  # When the change first seemed still, and its size.
        self._begun = False
        self._blind = False  # Whether a step found now may have come at any time.

    @property
    def resting(self) -> list[Magnet]:
        return list(self._felt.values())

    @property
    def threshold(self) -> float:
        """The least signal that counts as a magnet."""
        chosen = self.calibration.threshold if self.calibration else _USUAL_THRESHOLD
        return max(chosen, noise_floor(self.sensors))

    @property
    def warmth(self) -> Values:
        """The heat from -1 to 1, on a scale that shows a faint toy beside a strong one."""
        return np.tanh(np.arcsinh(self.heat / self.threshold) / 1.5)

    def covers(self, at: Point) -> bool:
        """Whether a magnet there would be among working sensors."""
        hello = self.sensors.hello
        places, half = hello.places, np.array(hello.pitch_mm) / 2
        inside = (np.abs(at - places[-1] / 2) <= places[-1] / 2 + half).all()
        return bool(inside and not (np.abs(places[self._dead] - at) < 2 * half).all(1).any())

    def interrupt(self) -> None:
        """Readings have stopped. What changes meanwhile is found when they are back."""
        self._blind = self.stirring = True
        self._rest_from = self.sensors.scans + self._window

    def feel(self, t: float, readings: Readings) -> list[MagnetEvent]:
        sensors = self.sensors
        sensors.add(readings)
        if sensors.scans < self._window or sensors.scans % (sensors.hello.rate // _LOOKS_A_SECOND):
            return []
        changes = self._changes(sensors.latest(self._window))
        change = changes.mean(0)
        noise = np.where(self._dead, np.inf, sensors.noise)
        moving = _is_moving(changes - change, noise, np.abs(change).max())
        stepped = bool((np.abs(change) > 5 * noise / math.sqrt(self._window) + _LEAST_STEP).any())
        if (moving or stepped) and not self.stirring:
            # A faint step hides its own movement, so it has to fill the window before it is measured.
            self.stirring, self._rest_from = True, sensors.scans + self._window - 1
        if self.stirring:
            self._trail = np.maximum(self._trail, np.abs(changes).max(0))
        if moving or sensors.scans < self._rest_from:
            self._paused = None
            return []
        if self.stirring:
            return self._settle(t, change, noise, stepped) if self._has_rested(change, noise) else []
        self._baseline += change / (_DRIFT_S * _LOOKS_A_SECOND)
        self._begun = True
        return []

    def _has_rested(self, change: Values, noise: Values) -> bool:
        scans, peak = self.sensors.scans, np.abs(change).max()
        slack = 5 * noise / math.sqrt(self._window) + 0.04 * peak
        if not self._paused or (np.abs(change - self._paused[1]) > slack).any():
            self._paused = scans, change
        faint = _LEAST_STEP < peak < _FAINT * noise.min()
        return scans - self._paused[0] >= (_FAINT_REST_S * self.sensors.hello.rate if faint else 1)

    def _changes(self, levels: Values) -> Values:
        """The levels, less the baseline, everything known, and what all sensors share."""
        self.sensors.check_wires(levels)
        known = sum((load.field for load in self._loads), np.zeros(levels.shape[1]))
        # A sensor that is dead, or was until now, starts afresh.
        afresh = self._dead | self.sensors.dead | (not self._begun and not self.calibration)
        self._dead = self.sensors.dead
        changes = levels - self._baseline - known
        changes -= shared(changes[:, ~afresh])
        self._baseline[afresh] += changes[:, afresh].mean(0)
        changes[:, afresh] = 0
        self.heat = (changes[-3:].mean(0) + known) * ~self._dead
        return changes

    def _settle(self, t: float, change: Values, noise: Values, stepped: bool) -> list[MagnetEvent]:
        step = Step((), ())
        if stepped:
            doubt = 1.5 * noise / math.sqrt(self._window)
            step = self._explainer.explain(change, doubt, self._loads, list(self._felt))
        happenings = self._take(step, change)
        if not happenings and not self._blind and (passer := self._passer(change, noise)):
            happenings = [(MagnetChange.PASSED, passer)]
        self._baseline += change + sum(load.field for load in step.gone) - sum(x.field for x in step.new)
        for forgotten in [load for load in self._loads if load not in self._felt][:-_MOST_FAINT]:
            self._loads.remove(forgotten)
            self._baseline += forgotten.field
        events = [MagnetEvent(t, kind, magnet) for kind, magnet in happenings if self._begun]
        self._trail, self._paused = np.zeros_like(change), None
        self._begun, self._blind, self.stirring = True, False, False
        return events

    def _take(self, step: Step, change: Values) -> list[tuple[MagnetChange, Magnet]]:
        felt = {load: magnet for load, magnet in self._felt.items() if load not in step.gone}
        leaving = [self._felt[load] for load in step.gone if load in self._felt]
        came, added = [], np.abs(sum((load.field for load in step.new), np.zeros_like(change)))
        steel = self._begun and not self._blind and (added > added.max() / 2).sum() >= _CARD_SENSORS
        for load in step.new:
            strength = signal(load.field)
            before = min(leaving, key=lambda magnet: math.dist(magnet.at, load.at), default=None)
            if before and math.dist(before.at, load.at) <= SHOVE_MM:
                if strength > max(_HYSTERESIS * self.threshold, before.signal / 3):
                    leaving.remove(before)
                    felt[load] = replace(before, at=load.at, error_mm=load.error_mm, signal=strength)
                    came.append((MagnetChange.MOVED, felt[load]))
            elif strength > self.threshold and load.likeness > _MAGNET_LIKE and not steel:
                felt[load] = self._newcomer(load, change, alone=len(step.new) == 1)
                came.append((MagnetChange.ARRIVED, felt[load]))
        self._loads = [load for load in self._loads if load not in step.gone] + list(step.new)
        self._felt = felt
        return [(MagnetChange.LEFT, magnet) for magnet in leaving] + came

    def _newcomer(self, load: Load, change: Values, *, alone: bool) -> Magnet:
        strength = signal(load.field)
        usual = not self.calibration or strength < _STRANGELY_STRONG * self.calibration.strongest
        plain = alone and usual and load.likeness > _PLAINLY and self.covers(load.at) and not self._blind
        away = np.hypot(*(self.sensors.hello.places - load.at).T) > _TRAIL_MM
        rolled = bool((self._passed_over(change, self.sensors.noise) * away).any()) and not self._blind
        return Magnet(next(_IDS), load.at, load.error_mm, strength, plain, rolled)

    def _passed_over(self, change: Values, noise: Values) -> Values:
        """How much more each sensor felt during the stir than at its end, where that is no noise."""
        more = self._trail - 1.5 * np.abs(change)
        return np.asarray(more * (more > 5.5 * noise))

    def _passer(self, change: Values, noise: Values) -> Magnet | None:
        passed, hello = self._passed_over(change, noise), self.sensors.hello
        if signal(passed) < self.threshold:
            return None
        x, y = hello.places[passed.argmax()].tolist()
        return Magnet(0, (x, y), max(hello.pitch_mm), signal(passed), plain=False, rolled=True)


def noise_floor(sensors: Sensors) -> float:
    """A signal that noise alone never gives over the time that a toy takes to rest."""
    noise = sensors.noise[~sensors.dead]
    return 10 * float(np.median(noise) if noise.size else 1) / math.sqrt(REST_S * sensors.hello.rate)


def _is_moving(wobble: Values, noise: Values, peak: float) -> bool:
    """A quick ball shows in single scans, and a slow one as a trend between the window's halves."""
    half = len(wobble) // 2
    trend = np.abs(wobble[-half:].sum(0) - wobble[:half].sum(0)) / half
    return bool(
        (np.abs(wobble).max(0) > 5.5 * noise + 0.15 * peak).any()
        or (trend > 4.5 * noise * math.sqrt(2 / half) + 0.03 * peak).any()
    )
