"""The real bridge, on pseudo-terminals and a local socket that the tests make."""

import errno
import os
import socket
import threading
from contextlib import ExitStack, closing
from pathlib import Path

import pytest
import serial

from firmware_bridge import link, ports
from firmware_bridge.emulator import Ball, Board, Build
from firmware_bridge.magnets import MagnetChange
from firmware_bridge.opening import open_mat
from firmware_bridge.ports import MatError, Port
from firmware_bridge.pseudo_terminal import PseudoTerminal
from tests.support.mats import until

NANO = (0x1A86, 0x7523, None)


@pytest.fixture
def kept():
    with ExitStack() as stack:
        yield lambda thing: stack.enter_context(closing(thing))


@pytest.fixture
def mute():
    """A port on which nothing speaks, and its other end."""
    near, far = os.openpty()
    yield os.ttyname(far), near
    os.close(near), os.close(far)


def settled(mat):
    until(mat.poll, lambda _: mat.connected and mat.magnets.sensors.scans > 30 and not mat.magnets.stirring)


@pytest.mark.parametrize("named", [False, True])
def test_a_mat_that_comes_back_under_another_name_has_the_right_state(kept, plugged_in, tmp_path, named):
    things = []
    board = Board(lambda _: things, Build())
    first, spare = PseudoTerminal(board, boot_s=0.1), kept(PseudoTerminal(Board(lambda _: [], Build())))
    name = tmp_path / "ttyUSB0"
    name.symlink_to(first.port)
    plugged_in += [Port(spare.port, "A modem", (0x1199, 1, None)), Port(first.port, "Nano", NANO)]
    mat = kept(open_mat(str(name) if named else "auto"))
    settled(mat)
    things[:] = [Ball((48, 48))]
    until(mat.poll, lambda _: mat.magnets.resting)

    again = kept(PseudoTerminal(Board(lambda _: things, Build())))  # Made first, so that its name differs.
    name.unlink(), plugged_in.pop(), first.close()
    until(mat.poll, lambda _: not mat.connected)
    things[:] = [Ball((120, 96))]
    plugged_in.append(Port(again.port, "Nano", NANO))
    events = until(mat.poll, lambda events: len(events) == 2)
    assert [event.kind for event in events] == [MagnetChange.LEFT, MagnetChange.ARRIVED]
    assert mat.magnets.resting[0].at == pytest.approx((120, 96), abs=5)


def test_a_board_that_is_no_mat_is_left_alone_and_never_written_to(kept, plugged_in, mute, monkeypatch):
    opened, unopened, patient = [], ports.unopened, link.BOOT_S
    monkeypatch.setattr(link, "BOOT_S", 0.05)
    monkeypatch.setattr(ports, "unopened", lambda name: opened.append(name) or unopened(name))
    plugged_in.append(Port(mute[0], "A printer", (0x2341, 1, "P")))
    mat = kept(open_mat("auto"))
    until(mat.poll, lambda _: "flash the sketch" in mat.status)
    monkeypatch.setattr(link, "BOOT_S", patient)
    plugged_in.append(Port(kept(PseudoTerminal(Board(lambda _: [], Build()))).port, "Nano", NANO))
    until(mat.poll, lambda _: mat.connected)
    assert opened.count(mute[0]) == 1
    os.set_blocking(mute[1], False)
    with pytest.raises(BlockingIOError):
        os.read(mute[1], 1)


def test_a_mat_that_falls_silent_is_reported(kept, mute, monkeypatch):
    board, mat = Board(lambda _: [], Build()), kept(open_mat(mute[0]))
    until(lambda t: os.write(mute[1], board.scan(0)) and mat.poll(t), lambda _: mat.connected)
    monkeypatch.setattr(link, "_SILENCE_S", 0.05)
    os.write(mute[1], board.scan(0))
    said = set()
    take = mat.feed.take
    until(lambda t: said.update(getattr(m, "advice", "") for _, m in take(t)) or [], lambda _: said - {""})
    assert any("fallen silent" in advice for advice in said)


def test_a_url_works_too(kept):
    board, server = Board(lambda _: [], Build()), kept(socket.create_server(("127.0.0.1", 0)))
    mat = kept(open_mat(f"socket://127.0.0.1:{server.getsockname()[1]}"))
    server.settimeout(300)
    line = kept(server.accept()[0])
    until(lambda t: line.send(board.scan(0)) and mat.poll(t), lambda _: mat.connected)
    assert mat.magnets.sensors.hello == board.build.hello


def test_missing_and_busy_ports_each_get_their_fix(kept, tmp_path, mute):
    kept(serial.Serial(mute[0], exclusive=True))
    for name, fix in (
        (tmp_path / "ttyUSB9", "plug the mat in"),
        (mute[0], "serial monitor"),
        ("auto", "cable"),
    ):
        mat = kept(open_mat(str(name)))
        until(mat.poll, lambda _, mat=mat: mat.trouble)
        assert fix in mat.status


@pytest.mark.parametrize(
    ("error", "fix"),
    [
        # As pyserial raises them on Linux and macOS, and then on Windows.
        ((errno.EACCES, "could not open port"), "dialout"),
        ((errno.EBUSY, "could not open port"), "in use"),
        (("could not open port 'COM3': PermissionError(13, 'Zugriff verweigert', None, 5)",), "in use"),
        (("could not open port 'COM3': FileNotFoundError(2, 'Not found', None, 2)",), "not there"),
        (("Cannot configure port. Original message: PermissionError(13, 'Failed', None, 31)",), "driver"),
    ],
)
def test_each_platforms_errors_are_told_apart(error, fix):
    assert fix in ports.advice_for("port", serial.SerialException(*error))


@pytest.mark.parametrize(
    ("listed", "typed", "same"),
    [
        ("COM3", "com3", True),
        ("COM12", r"\\.\COM12", True),
        ("COM1", "COM12", False),
        ("/dev/cu.usbserial-110", "/dev/tty.usbserial-110", True),
        ("/dev/ttyUSB0", "/dev/ttyUSB1", False),
    ],
)
def test_a_port_is_known_by_each_name_that_its_platform_gives_it(listed, typed, same):
    assert Port(listed, "Nano", NANO).is_named(typed) == same


@pytest.mark.parametrize("name", ["nonsense://x", "socket://127.0.0.1", "hwgrep://(", "", "x" * 300])
def test_a_name_that_can_never_work_is_refused_at_once(name):
    with pytest.raises(MatError):
        open_mat(name)


def test_an_unread_link_is_bounded_and_closing_it_leaves_nothing(kept, monkeypatch):
    monkeypatch.setattr(link, "_QUEUED", 8)
    terminal = kept(PseudoTerminal(Board(lambda _: [], Build())))
    files = len(list(Path("/dev/fd").iterdir()))
    with closing(link.Link(terminal.port)) as line:
        until(lambda _: [], lambda _: line.health.frames > 20)
        assert len(line.take(0)) <= 8
    until(lambda _: [], lambda _: all(thread.name != "mat" for thread in threading.enumerate()))
    assert len(list(Path("/dev/fd").iterdir())) <= files
