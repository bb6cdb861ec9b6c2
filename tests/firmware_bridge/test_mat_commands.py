import json
import threading
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import pytest

from companion.cli.mat import calibrate
from firmware_bridge.emulator import Ball, Board, Build, EmulatedFeed, Steel, practice
from firmware_bridge.mat import Mat
from firmware_bridge.ports import Port
from firmware_bridge.pseudo_terminal import PseudoTerminal
from firmware_bridge.settings import Settings, read_settings

RECORDING = Path(__file__).with_name("recording-v1.jsonl")


@pytest.fixture
def terminal():
    with closing(PseudoTerminal(Board(lambda _: [], Build()))) as made:
        yield made


@pytest.fixture
def _driven_clock(monkeypatch):
    """The commands' time passes only as they sleep."""
    now = SimpleNamespace(t=0)
    clock = SimpleNamespace(monotonic=lambda: now.t, sleep=lambda s: setattr(now, "t", now.t + s))
    monkeypatch.setattr("companion.cli.mat.listening.time", clock)


def lines(output):
    return [json.loads(line) for line in output.splitlines()]


def test_list_names_the_mat_and_tries_no_other_kind_of_device(bakuref, plugged_in, terminal, tmp_path):
    plugged_in += [
        Port(terminal.port, "Uno", (0x2341, 0x43, "A")),
        Port(str(tmp_path / "ttyS0"), "n/a", None),
    ]
    mat, other = lines(bakuref("mat", "list", "--json")[1])
    assert (mat["mat"], mat["says"]) == (True, "Emulated mat: 8x8 sensors, 24x24 mm apart")
    assert (other["mat"], "not tried" in other["says"]) == (False, True)


@pytest.mark.parametrize("task", ["watch", "probe", "calibrate"])
def test_a_missing_mat_is_an_error_with_its_fix(bakuref, task):
    status, output, errors = bakuref("mat", task)
    assert (status, output) == (2, "")
    assert "plug it in" in errors


def test_watch_plays_a_recording(bakuref):
    status, output, _ = bakuref("mat", "watch", RECORDING, "--json")
    arrived = next(line for line in lines(output) if line["event"] == "arrived")
    assert (status, arrived["at"][0]) == (0, pytest.approx(24, abs=6))
    assert "COM3 was unplugged" in output


@pytest.mark.usefixtures("_driven_clock")
def test_watch_draws_a_heat_map_on_a_terminal(bakuref, monkeypatch):
    monkeypatch.setattr("sys.stdout.isatty", lambda: True)
    assert "  15 " in bakuref("mat", "watch", RECORDING)[1]


def test_a_recording_holds_the_mats_scans_and_never_replaces_a_file(bakuref, terminal, tmp_path):
    path = tmp_path / "mat.jsonl"
    (result,) = lines(bakuref("mat", "record", RECORDING, "--out", path, "--json")[1])
    written = lines(path.read_text())
    assert result["scans"] == sum("readings" in line for line in written) > 15
    assert "magnet arrived" in bakuref("mat", "watch", path)[1]
    status, _, errors = bakuref("mat", "record", terminal.port, "--out", path, "--seconds", "0.1")
    assert (status, "exists" in errors, lines(path.read_text())) == (2, True, written)


@pytest.mark.parametrize(("through", "status"), [(0.5, 0), (0.01, 2)])
@pytest.mark.usefixtures("_driven_clock")
def test_calibrate_keeps_only_what_works(bakuref, monkeypatch, through, status):
    things, card = [], Steel((72, 72))
    steps = iter([[], [card], *([card, Ball((x, y))] for x, y in ((72, 72), (82, 72), (82, 82)))])
    mat = Mat(EmulatedFeed(Board(lambda _: things, Build(through_card=through))), Settings())

    def press_enter():
        things[:] = next(steps)
        return "\n"

    monkeypatch.setattr("sys.stdin", SimpleNamespace(readline=press_enter))
    monkeypatch.setattr(calibrate, "open_mat", lambda _: mat)
    assert bakuref("mat", "calibrate")[0] == status
    assert (read_settings().calibration is not None) == (status == 0)


def test_the_emulated_mat_names_its_port_and_acts_out_two_stands(bakuref):
    (line,) = lines(bakuref("mat", "emulate", "--seconds", "0.05", "--json")[1])
    assert line["port"].startswith("/dev/")
    assert all(thread.name != "board" for thread in threading.enumerate())
    events = Mat(EmulatedFeed(Board(practice, Build())), Settings()).poll(16)
    assert [event.kind for event in events] == ["passed", "arrived", "arrived", "left", "left"]


def test_firmware_writes_the_sketch_and_spares_an_edited_one(bakuref, tmp_path):
    assert bakuref("mat", "firmware", tmp_path)[0] == 0
    assert {path.name for path in (tmp_path / "bakuref_mat").iterdir()} == {"bakuref_mat.ino", "layout.h"}
    assert bakuref("mat", "firmware", tmp_path)[0] == 2
