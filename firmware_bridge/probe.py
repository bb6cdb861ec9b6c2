"""Measuring a real toy through a real card: the probe's verdict, and the calibration."""

from dataclasses import dataclass

from companion.common.messages import translatable
from firmware_bridge.emulator import Build
from firmware_bridge.magnets import noise_floor
from firmware_bridge.ports import MatError
from firmware_bridge.protocol import Values
from firmware_bridge.sensors import Sensors, shared, signal
from firmware_bridge.settings import Calibration

STEPS = (
    translatable("Take everything off the mat"),
    translatable("Lay one Gate Card over the sensors"),
    translatable("Stand a Bakugan on the card, right over a sensor"),
    translatable("Slide it about 1 cm along the card"),
    translatable("Slide it about 1 cm across the card"),
)
MEASURING_S = 0.5  # A step is measured over this long, once it is ready.
_GOOD, _USABLE = 3.0, 1.6  # The weakest stand, in times what a card or noise gives.


@dataclass(frozen=True)
class Diagnosis:
    noise: float
    card: float
    stands: tuple[float, ...]
    empty: tuple[float, ...]
    emulated: bool = False

    @property
    def margin(self) -> float:
        return min(self.stands) / max(self.noise, self.card)

    @property
    def calibration(self) -> Calibration | None:
        """None if no threshold would tell a toy from a card."""
        if self.margin < _USABLE:
            return None
        # Well under the weakest stand, since there will be worse places and weaker toys.
        threshold = max(1.25 * max(self.noise, self.card), min(self.stands) / 3)
        return Calibration(self.empty, round(threshold, 2), round(max(self.stands), 2))

    @property
    def figures(self) -> str:
        stands = ", ".join(f"{stand:.1f}" for stand in self.stands)
        return translatable(
            "Noise {noise:.1f}, card alone {card:.1f}, toy on the card {stands}",
            noise=self.noise,
            card=self.card,
            stands=stands,
        )

    @property
    def advice(self) -> str:
        if self.margin >= _GOOD:
            return translatable("Good: the toy is felt clearly through the card.")
        if self.margin >= _USABLE:
            return translatable(
                "Usable, but stands will be missed: use more sensitive sensors, or set them closer together."
            )
        if self.emulated:
            return translatable(
                "This is the emulated mat, and nothing was put on it. These steps need a real one."
            )
        if max(self.card, *self.stands) < _USABLE * self.noise:
            return translatable(
                "Nothing was felt at any step. Was the toy on the card, right over a sensor? If so, "
                "the sensors are too far below it, or not sensitive enough."
            )
        if max(self.stands) >= _GOOD * max(self.noise, self.card):
            return translatable(
                "The toy is only felt right over a sensor: set them closer together, or deeper down."
            )
        return translatable(
            "The toy is not felt through this card: use more sensitive sensors, or raise them nearer to it."
        )


class Probe:
    """It assumes no shape of field, so one sensor on a breadboard will do."""

    def __init__(self) -> None:
        self._levels: list[Values] = []
        self.verdict: Diagnosis | None = None

    @property
    def done(self) -> int:
        return len(self._levels)

    def measure(self, sensors: Sensors) -> None:
        """Takes the step in hand from the readings of the last moment."""
        if sensors.dead.all():
            raise MatError(translatable("no sensor is alive; check their power, and the wires to A0 to A3"))
        self._levels.append(sensors.latest(round(MEASURING_S * sensors.hello.rate)).mean(0))
        if self.done < len(STEPS):
            return

        def between(after: Values, before: Values) -> float:
            change = (after - before)[~sensors.dead]
            return signal(change - shared(change))

        empty, card, *stands = self._levels
        felt = tuple(between(stand, card) for stand in stands)
        emulated = sensors.hello.name == Build().hello.name
        self.verdict = Diagnosis(
            noise_floor(sensors), between(card, empty), felt, tuple(empty.round(2).tolist()), emulated
        )
