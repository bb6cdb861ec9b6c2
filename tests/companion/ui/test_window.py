"""Opening the window on screens that are not the usual one."""

import os
import subprocess
import sys

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="It needs a virtual screen")
OPEN = """
from companion.ui.launch import NoScreenError, open_window
try:
    open_window()
except NoScreenError as error:
    raise SystemExit(print(error))
from kivy.core.window import Window
print(tuple(Window.size), tuple(Window._win.window_size), (Window.left, Window.top))
"""


def opened(*before, **environment):
    ours = {name: value for name, value in os.environ.items() if name not in ("DISPLAY", "SDL_VIDEODRIVER")}
    words = [*before, sys.executable, "-c", OPEN]
    return subprocess.run(words, env=ours | environment, capture_output=True, text=True, check=False).stdout


def test_it_fits_a_small_screen():
    assert (
        opened("xvfb-run", "--auto-servernum", "--server-args=-screen 0 1024x600x24")
        == "(1024, 600) (1024, 600) (0, 0)\n"
    )


def test_a_desktop_with_only_wayland_is_told_what_to_install():
    assert "xwayland" in opened(WAYLAND_DISPLAY="none-of-ours")
