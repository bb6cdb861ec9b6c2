import sys
import threading
from contextlib import closing
from unittest.mock import Mock

import pytest
from kivy.app import App

from companion.ui.device_camera import TabletCamera, device_camera
from tests.support.android import Lens, jnius
from vision.sources import SourceError, locks

RED, BLUE = (30, 30, 200), (200, 30, 30)


@pytest.fixture
def android(monkeypatch):
    def fit(lens, rotation=0):
        monkeypatch.setitem(sys.modules, "android", system := Mock())
        system.mActivity.getWindowManager().getDefaultDisplay().getRotation.return_value = rotation
        monkeypatch.setitem(sys.modules, "jnius", jnius(lens))
        monkeypatch.setattr(App, "_running_app", None)
        monkeypatch.setattr("companion.ui.device_camera._ASLEEP_S", 180)
        monkeypatch.setattr("vision.sources.live.FIRST_FRAME_S", 180)
        App()
        return lens

    yield fit
    sys.modules.pop("kivy.core.camera.camera_android", None)


def test_frames_come_in_colour_and_again_after_a_pause(screen, android):
    lens, frames, done = android(Lens()), [], threading.Event()

    def watch():
        with closing(device_camera().frames()) as coming:
            while not done.is_set():
                frames.append(next(coming))

    def shows(colour):
        lens.film(colour)
        return frames and frames[-1].picture[0, 0].tolist() == pytest.approx(colour, abs=3)

    threading.Thread(target=watch, daemon=True).start()
    screen.wait(lambda: shows(RED))
    assert frames[-1].picture.shape == (720, 1280, 3)
    assert App.get_running_app().dispatch("on_pause")
    assert not lens.held
    screen.wait(lambda: shows(BLUE))
    done.set()
    screen.wait(lambda: not lens.held)


@pytest.mark.filterwarnings("ignore::pytest.PytestUnraisableExceptionWarning")  # Kivy's own clearing up.
def test_an_older_camera_gets_a_smaller_size(screen, android):
    lens = android(Lens(sizes=[(640, 480)]))
    source = device_camera()
    lens.film(RED)
    with closing(source.frames()) as frames:
        assert next(frames).picture.shape == (480, 640, 3)
    screen.wait(lambda: not lens.held)


@pytest.mark.parametrize(
    ("facing", "rotation", "shape", "mark"),
    [(0, 0, (1280, 720), (-1, 0)), (0, 1, (720, 1280), (-1, -1)), (1, 1, (720, 1280), (0, 0))],
)
def test_frames_are_upright_and_the_settings_lock_once_settled(
    screen, android, monkeypatch, facing, rotation, shape, mark
):
    monkeypatch.setattr(locks, "_SETTLING_S", -1)
    monkeypatch.setattr("companion.ui.device_camera._FROZEN_S", 180)
    lens = android(Lens(), rotation)
    lens.orientation, lens.facing = 90, facing
    camera = TabletCamera()
    lens.film(RED)
    picture = camera.read()
    assert (picture.shape[:2], picture[mark].min() > 250) == (shape, True)
    screen.wait(lambda: lens.locked == {"exposure": True, "white": True, "focus": True})
    camera.release()
    screen.wait(lambda: not lens.held)


def test_a_refused_permission_names_the_fix(android):
    android(Lens()).allowed = False
    with pytest.raises(SourceError, match="Android's settings"):
        device_camera()
