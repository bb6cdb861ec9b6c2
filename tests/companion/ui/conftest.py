import os

import pytest

from companion.store import Store
from tests.companion.ui import display

# Importing a screen needs the window, so it is opened before the tests are collected.
if display.available():
    display.open_test_window()
elif os.environ.get("CI"):
    raise RuntimeError(display.NEEDS)
else:
    pytest.skip(display.NEEDS, allow_module_level=True)


@pytest.fixture
def screen():
    """A finger on an app with an empty store and no page yet."""
    from tests.companion.ui.finger import Screen

    with Store.open() as store, Screen(store) as driven:
        yield driven


@pytest.fixture
def players():
    """Players in front of the home page."""
    from tests.companion.ui.players import Players

    with Store.open() as store, Players(store) as driven:
        yield driven


@pytest.fixture
def camera(players, monkeypatch):
    from tests.companion.ui.scripted_camera import Camera

    return Camera(players, monkeypatch)


@pytest.fixture
def stepped_camera(players):
    """Makes a camera on a director's scene."""
    from tests.companion.ui.cameras import SteppedCamera

    made = []

    def make(director, fps=20):
        made.append(SteppedCamera(players, director, fps))
        return made[-1]

    yield make
    for camera in made:
        camera.release()
