"""The compiled firmware in simavr: voltages in, and through the real link to a game."""

import re
import subprocess
import time
from contextlib import ExitStack, closing
from pathlib import Path

import numpy as np
import pytest

import firmware_bridge
from companion.fusion import Fusion
from companion.referee.evidence import Origin
from companion.referee.referee import Referee
from companion.rules import Roll
from firmware_bridge.emulator import Ball, Board, Build, Steel
from firmware_bridge.opening import open_mat
from firmware_bridge.ports import Port
from firmware_bridge.protocol import Hello, Readings
from tests.support.decks import opened
from tests.support.mats import until
from tests.support.programs import needed

SKETCH = Path(firmware_bridge.__file__).with_name("bakuref_mat") / "bakuref_mat.ino"
AVR = "avr-g++ -mmcu=atmega328p -DF_CPU=16000000UL -std=gnu++11 -Os -x c++"
NANO = (0x1A86, 0x7523, None)


@pytest.fixture(scope="module")
def binaries(tmp_path_factory):
    needed("avr-g++", "gcc", "simavr")
    folder = tmp_path_factory.mktemp("firmware")
    firmware, simulator = folder / "mat.elf", folder / "simulated_board"
    subprocess.run([*AVR.split(), "-Wall", "-Wextra", "-Werror", SKETCH, "-o", firmware], check=True)
    source = Path(__file__).with_name("simulated_board.c")
    subprocess.run(["gcc", "-O2", "-I/usr/include/simavr", source, "-o", simulator, "-lsimavr"], check=True)
    return simulator, firmware


class Chip:
    """Its time passes only in `hold`."""

    def __init__(self, binaries):
        self._process = subprocess.Popen(binaries, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
        self.port = self._process.stdout.readline().strip()

    def hold(self, millivolts, seconds):
        print(seconds, *np.rint(millivolts).astype(int), file=self._process.stdin, flush=True)
        assert self._process.stdout.readline(), "the chip has crashed"

    def close(self):
        with self._process:
            self._process.kill()


@pytest.fixture
def plug(binaries, plugged_in):
    """Plugs in a new chip, under a name that none has had."""
    with ExitStack() as stack:

        def new_chip():
            chip = stack.enter_context(closing(Chip(binaries)))
            plugged_in[:] = [Port(chip.port, "Nano", NANO)]
            return chip

        yield new_chip


def test_every_sensor_is_read_in_its_place_sixty_times_a_second(plug):
    chip, millivolts = plug(), 400 + 65 * np.arange(64)
    with closing(open_mat("auto")) as mat:
        until(lambda t: chip.hold(millivolts, 0.05) or mat.poll(t), lambda _: mat.connected)
        sensors = mat.magnets.sensors
        assert sensors.hello == Hello()
        assert 5 * sensors.latest(1)[0] == pytest.approx(millivolts, abs=6)
        # The second is marked in the readings themselves, since they may come however late.
        chip.hold(millivolts[::-1], 1), chip.hold(millivolts, 0.1)
        marked = until(
            lambda t: [each.counts[0] > 2000 for _, each in mat.feed.take(t) if isinstance(each, Readings)],
            lambda marked: any(marked) and not marked[-1],
        )
        assert sum(marked) == pytest.approx(60, abs=1)
        assert (mat.feed.health.corrupt, mat.feed.health.lost) == (0, 0)


def test_a_loose_sensors_line_drains_in_time_through_the_manuals_resistor():
    manual = (SKETCH.parents[2] / "docs/mat.md").read_text("utf-8")
    kilohms = int(re.search(r"(\d+) kΩ resistor", manual)[1])
    waited_us, picofarads = map(int, re.search(r"SETTLE_US = (\d+).* (\d+) pF", SKETCH.read_text()).groups())
    assert 1024 * np.exp(-waited_us / (kilohms * picofarads / 1000)) < 1


class Evening:
    """A game with the mat alone, under two of the field's four cards."""

    def __init__(self, chip, mat):
        self.chip, self.things = chip, [Steel((84, 36)), Steel((84, 132))]
        self.referee, self._fusion = Referee(opened(), attended=True), Fusion(mat, camera=False)
        self._board, self._random = Board(lambda _: self.things, Build()), np.random.default_rng(0)

    def scan(self, t):
        self.chip.hold(5 * (self._board.levels(0) + self._random.normal(0, 0.5, 64)), 1 / 60)
        return [call for event in self._fusion.see(t, []) for call in self.referee.see(event)]

    def roll(self, x, y, *, north_down):
        for short in range(x + 40, 0, -10):
            self.things.append(Ball((x - short, y), north_down, roll=-short / 15))
            self.scan(time.monotonic())
            self.things.pop()
        self.things.append(Ball((x, y), north_down))
        return until(self.scan, lambda calls: any(call.move for call in calls))


def test_a_rolled_magnet_stands_in_a_game_which_outlasts_unplugging(plug):
    with closing(open_mat("auto")) as mat:
        evening = Evening(plug(), mat)
        referee = evening.referee
        until(evening.scan, lambda _: mat.connected and mat.magnets.sensors.scans > 30)
        evening.roll(105, 40, north_down=True)
        (first,) = referee.entries
        assert (first.move, first.origin) == (Roll("Red", "Drago", "a"), Origin.MAT)
        assert referee.places["a"] == pytest.approx((105, 40), abs=5)

        old, evening.chip = evening.chip, plug()
        old.close()
        until(mat.poll, lambda _: not mat.connected)
        until(evening.scan, lambda _: mat.connected and not mat.magnets.stirring)
        assert (referee.entries, len(mat.magnets.resting)) == ([first], 1)

        evening.roll(62, 34, north_down=False)
        assert referee.game.battle.gate == "a"
        assert [(each.move.player, each.move.gate) for each in referee.entries[1:]] == [("Blue", "a")]
