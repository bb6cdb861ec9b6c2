"""The mat's page: switch it on, watch it feel, and calibrate it."""

import time
from dataclasses import replace
from functools import partial

from kivy.clock import Clock
from kivy.uix.widget import Widget

from companion.common.messages import Words, joined, say
from companion.ui.kit import (
    Bar,
    Button,
    Column,
    Gap,
    Menu,
    Notice,
    Page,
    Panel,
    Row,
    Shell,
    Switch,
    Text,
    look,
)
from companion.ui.mat.choice import use_mat
from companion.ui.mat.heat_map import HeatMap
from firmware_bridge import ports
from firmware_bridge.emulator import Board, Build, EmulatedFeed, practice
from firmware_bridge.magnets import MagnetChange
from firmware_bridge.mat import Mat
from firmware_bridge.probe import MEASURING_S, STEPS, Probe
from firmware_bridge.settings import Settings

_TICK_S = 1 / 15
_OFF = say("A mat of magnet sensors feels a stand that the camera cannot see. You can play without one.")
_PRETEND = say("This mat is pretend. Red and blue are a magnet's two poles, and a ring is a toy at rest.")


class MatPage(Page):
    """It polls the mat itself, so it is not opened over a running game."""

    title = say("Magnet mat")

    def __init__(self, app: Shell) -> None:
        super().__init__(app)
        self._pretend: Mat | None = None
        self._probe: Probe | None = None
        self._measure_at: int | None = None  # The scan at which the step in hand has been measured enough.
        self._began = time.monotonic()
        self._connected = False

    @property
    def mat(self) -> Mat | None:
        return self._pretend or self.app.mat

    def enter(self) -> None:
        self._ticking = Clock.schedule_interval(lambda _: self.app.attempt(self._tick), _TICK_S)

    def leave(self) -> None:
        self._ticking.cancel()

    def build(self) -> Widget:
        self.heat, self._status = HeatMap(), Text("", 21, look.DIM)
        self._show()
        side = self._steps(self._probe) if self._probe else self._controls()
        if look.portrait():
            return Column(self.heat, Panel(*side, h=380))
        return Row(self.heat, Panel(*side, w=420))

    def _controls(self) -> list[Widget]:
        real = self.app.mat is not None
        pretending = say("Stop pretending") if self._pretend else say("Try a pretend mat")
        return [
            Switch(say("Use the mat in games"), real, lambda on: self._use(ports.AUTO if on else None)),
            self._status,
            Button(say("Calibrate"), self._calibrate if real and self._connected else None, look.GREEN, h=60),
            Button(say("Choose its port"), self._choose_port, icon="search", h=56),
            Gap(h=0) if real else Button(pretending, self._toggle_pretend, icon="mat", h=56),
        ]

    def _steps(self, probe: Probe) -> list[Widget]:
        measuring = self._measure_at is not None
        return [
            Text(say("Step {done} of {count}", done=probe.done + 1, count=len(STEPS)), 20, look.DIM, h=30),
            Bar(probe.done / len(STEPS)),
            Text(STEPS[probe.done], 28),
            Button(
                say("Hold still") if measuring else say("Ready"),
                None if measuring else self._ready,
                look.GREEN,
                h=72,
            ),
            Button(say("Cancel"), self._end_probe, h=56),
        ]

    def _show(self) -> None:
        mat = self.mat
        self._status.show(_PRETEND if self._pretend else mat.status if mat else _OFF)
        self.heat.show(mat.magnets if mat and mat.connected else None)

    def _tick(self) -> None:
        if not (mat := self.mat):
            return
        if any(event.kind is MagnetChange.ARRIVED for event in mat.poll(time.monotonic() - self._began)):
            self.app.sounds.play("stand")
        if mat.connected != self._connected:
            self._connected = mat.connected
            self._end_probe()
        self._show()
        probe, magnets = self._probe, mat.magnets
        if probe and magnets and self._measure_at is not None and magnets.sensors.scans >= self._measure_at:
            self._measure_at = None
            try:
                probe.measure(magnets.sensors)
            finally:
                self._probe = None if probe.verdict else probe
                self.refresh()
            self._conclude(mat, probe)

    def _conclude(self, mat: Mat, probe: Probe) -> None:
        if verdict := probe.verdict:
            if verdict.calibration:
                mat.keep(replace(mat.settings, calibration=verdict.calibration))
            title = say("The mat is calibrated") if verdict.calibration else say("Not calibrated")
            self.app.show(Notice(self.app, title, joined((verdict.advice, verdict.figures), "\n")))

    def _use(self, name: str | None) -> None:
        self._pretend, self._connected = None, False
        try:
            use_mat(self.app, name)
        finally:
            self.refresh()

    def _choose_port(self) -> None:
        names = [port.device for port in sorted(ports.list_ports(), key=lambda port: not port.is_board)[:7]]
        choices: list[tuple[Words, str]] = [
            (say("Find it by itself"), ports.AUTO),
            *((name, name) for name in names),
        ]
        self.app.show(
            Menu(self.app, say("The mat's port"), [(says, partial(self._use, n)) for says, n in choices])
        )

    def _toggle_pretend(self) -> None:
        self._pretend = None if self._pretend else Mat(EmulatedFeed(Board(practice, Build())), Settings())
        self._began = time.monotonic()
        self.refresh()

    def _calibrate(self) -> None:
        self._probe = Probe()
        self.refresh()

    def _ready(self) -> None:
        if self.mat and self.mat.magnets:
            sensors = self.mat.magnets.sensors
            self._measure_at = sensors.scans + round(1.5 * MEASURING_S * sensors.hello.rate)
        self.refresh()

    def _end_probe(self) -> None:
        self._probe = self._measure_at = None
        self.refresh()
