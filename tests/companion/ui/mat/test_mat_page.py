from types import SimpleNamespace

import pytest

from companion.ui.mat import page as mat_page
from companion.ui.mat.choice import resume_mat
from companion.ui.mat.page import MatPage
from firmware_bridge import ports
from firmware_bridge.emulator import Ball, Board, Build, EmulatedFeed, Steel
from firmware_bridge.mat import Mat
from firmware_bridge.settings import Settings, read_settings


@pytest.fixture
def now(monkeypatch):
    """The page's clock, which the test moves. No real port is listed."""
    clock = SimpleNamespace(t=0)
    monkeypatch.setattr(mat_page, "time", SimpleNamespace(monotonic=lambda: clock.t))
    monkeypatch.setattr(ports, "list_ports", list)
    return clock


def test_a_pretend_mat_shows_both_stands_and_is_never_used_in_games(screen, now):
    page = screen.open(MatPage(screen.app))
    assert "Calibrate" not in screen.targets()
    screen.tap("Try a pretend mat")
    now.t = 10
    screen.wait(lambda: len(page.heat.rings) == 2)
    assert min(page.heat.shades) < 0 < max(page.heat.shades)
    assert screen.app.mat is None
    screen.check("mat")


def test_switching_the_mat_on_gives_the_fix_and_is_remembered(screen, now):
    screen.open(MatPage(screen.app))
    screen.tap("Use the mat in games")
    screen.wait(lambda: screen.says("plug it in"))
    screen.app.mat.close()
    screen.app.mat = None
    resume_mat(screen.app)
    assert screen.app.mat
    screen.tap("Use the mat in games")
    resume_mat(screen.app)
    assert screen.app.mat is None


def test_calibrating_takes_six_taps_and_is_kept(screen, now):
    things, card = [], Steel((72, 72))
    screen.app.mat = Mat(EmulatedFeed(Board(lambda _: things, Build())), Settings())
    screen.open(MatPage(screen.app))
    screen.wait(lambda: "Calibrate" in screen.targets())
    screen.tap("Calibrate")
    for things[:] in ([], [card], *([card, Ball(at)] for at in ((72, 72), (82, 72), (82, 82)))):
        if len(things) == 1:
            screen.check("mat-calibrating")
        screen.tap("Ready")
        now.t += 1
        screen.wait(lambda: not screen.says("Hold still"))
    assert screen.says("felt clearly")
    assert (screen.taps, read_settings().calibration) == (6, screen.app.mat.magnets.calibration)
    assert read_settings().calibration
