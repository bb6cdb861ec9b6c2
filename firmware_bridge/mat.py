"""A mat as the rest of Bakuref sees it: magnet events, a status, and never a wait."""

from typing import Protocol

import numpy as np

from companion.common.messages import translatable
from firmware_bridge.magnets import MagnetEvent, Magnets
from firmware_bridge.protocol import Hello, LineHealth, Message, Readings, Trouble
from firmware_bridge.settings import Settings, write_settings

_MOST_NAMED = 8


class Feed(Protocol):
    """Where messages come from: the serial link, a recording or an emulated board."""

    health: LineHealth

    def take(self, t: float) -> list[tuple[float, Message]]:
        """The messages up to time `t`, each with its own time on the same clock."""

    def close(self) -> None: ...


class Mat:
    """One thread polls it. Others may read `connected`, `status` and `magnets`."""

    def __init__(self, feed: Feed, settings: Settings) -> None:
        self.feed = feed
        self.settings = settings
        self.magnets: Magnets | None = None  # Known once a mat has said hello.
        self.connected = False
        self.trouble: str | None = None

    @property
    def status(self) -> str:
        if not (self.connected and self.magnets):
            return (
                translatable("No mat: {trouble}", trouble=self.trouble)
                if self.trouble
                else translatable("Looking for the mat")
            )
        dead = np.flatnonzero(self.magnets.sensors.dead).tolist()
        named = ", ".join(map(str, dead[:_MOST_NAMED])) + (", ..." if dead[_MOST_NAMED:] else "")
        on = (
            translatable("The mat is connected")
            if self.magnets.calibration
            else translatable("The mat is connected, not calibrated")
        )
        wiring = translatable(
            "{connected}; check the wiring of its dead sensors ({count}): {named}",
            connected=on,
            count=len(dead),
            named=named,
        )
        return wiring if dead else on

    def poll(self, t: float) -> list[MagnetEvent]:
        events = []
        for came, message in self.feed.take(t):
            if isinstance(message, Trouble):
                self.connected, self.trouble = False, message.advice
                if self.magnets:
                    self.magnets.interrupt()
            elif isinstance(message, Hello):
                if not self.magnets or self.magnets.sensors.hello != message:
                    self._begin(message)
            elif (
                isinstance(message, Readings)
                and self.magnets
                and len(message.counts) == len(self.magnets.heat)
            ):
                self.connected, self.trouble = True, None
                events += self.magnets.feel(came, message)
        return events

    def keep(self, settings: Settings) -> None:
        """Stores new settings, and goes by them from now on."""
        write_settings(settings)
        recalibrated = settings.calibration != self.settings.calibration
        self.settings = settings
        if recalibrated and self.magnets:
            self._begin(self.magnets.sensors.hello)

    def close(self) -> None:
        self.feed.close()

    def _begin(self, hello: Hello) -> None:
        calibration = self.settings.calibration
        fits = calibration and len(calibration.empty) == hello.sensors
        self.magnets = Magnets(hello, calibration if fits else None)
