"""Starting Kivy on our terms, or saying why there can be no window."""

import ctypes
import logging
import os
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from calibration.rig import Rig
from companion.common.errors import InputError
from companion.live.loop import Table
from companion.match_file import Match
from companion.referee.recognising import Faces
from firmware_bridge.mat import Mat
from vision.sources import Source

_GL_ADVICE = "on Debian or Ubuntu, install libgl1 and libgl1-mesa-dri"
_WAYLAND_ADVICE = "Kivy's own build has no Wayland, so install xwayland and log in again"


class NoScreenError(InputError):
    """The app cannot be shown here."""


@dataclass(frozen=True)
class Launch:
    """What the app is started with. Whatever is left out, the players choose in it."""

    source: Callable[[], Source] | None = None
    rig: Rig | None = None
    match: Match | None = None
    faces: Faces = ()
    mat: Mat | None = None
    device_camera: Callable[[], Source] | None = None
    demo: Callable[[], Table] | None = None
    full_screen: bool = False
    recordings: Path | None = None
    phone: bool = False
    scoreboard: bool = False
    controls: bool = False


def open_window() -> None:
    if _desktop_linux():
        _choose_display()
    # Kivy would otherwise take our arguments and standard error, and write to the home folder.
    os.environ.update(KIVY_NO_ARGS="1", KIVY_NO_CONFIG="1", KIVY_NO_FILELOG="1", KIVY_LOG_MODE="PYTHON")
    os.environ.setdefault("KIVY_WINDOW", "sdl2")
    logging.getLogger("kivy").addHandler(logging.NullHandler())
    from kivy.config import Config

    Config.set("kivy", "exit_on_escape", "0")
    # Our shapes have smooth edges of their own, and multisampling doubles the cost of a frame.
    Config.set("graphics", "multisamples", "0")
    if "ANDROID_ARGUMENT" not in os.environ:
        Config.set("graphics", "width", "1280")
        Config.set("graphics", "height", "800")
        Config.set("input", "mouse", "mouse,disable_multitouch")
    if _desktop_linux():
        # SDL reports touches already; reading the device too makes each tap count twice.
        Config.remove_option("input", "%(name)s")
    from kivy.core.window import Window

    if Window is None:
        advice = _WAYLAND_ADVICE if os.environ.get("SDL_VIDEODRIVER") == "wayland" else _GL_ADVICE
        raise NoScreenError(f"no window could be opened on the display ({advice})")
    if "ANDROID_ARGUMENT" not in os.environ:
        from companion.ui.window_fit import fit_window_to_screen

        fit_window_to_screen()


def _desktop_linux() -> bool:
    return sys.platform == "linux" and "ANDROID_ARGUMENT" not in os.environ


def _choose_display() -> None:
    # Left to choose, SDL falls back on a window that nobody can see.
    if os.environ.get("DISPLAY"):
        os.environ.setdefault("SDL_VIDEODRIVER", "x11")
    elif os.environ.get("WAYLAND_DISPLAY"):
        os.environ.setdefault("SDL_VIDEODRIVER", "wayland")
    elif not os.environ.get("SDL_VIDEODRIVER"):
        raise NoScreenError("there is no display")
    try:
        ctypes.CDLL("libGL.so.1")
    except OSError:
        raise NoScreenError(f"the system's OpenGL library is missing ({_GL_ADVICE})") from None
