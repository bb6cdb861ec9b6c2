"""Kivy's one window; on Linux, on a virtual screen that ends with this process."""

import ctypes.util
import os
import shutil
import subprocess
import sys

import pytest

from companion.ui.launch import open_window

NEEDS = "screen tests need the packages xvfb, libgl1 and libgl1-mesa-dri"
_XVFB = "Xvfb -displayfd 1 -terminate -nolisten tcp -screen 0 2560x2560x24"
_servers = []


def available():
    return sys.platform != "linux" or bool(shutil.which("Xvfb") and ctypes.util.find_library("GL"))


def open_test_window():
    """Gives the environment in which another process can use the same screen."""
    environment = {"SDL_AUDIODRIVER": "dummy"}
    os.environ.update(environment)  # The loudspeaker is opened later, by the first sound.
    if sys.platform == "linux":
        if not _servers:
            server = subprocess.Popen(
                _XVFB.split(), stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
            )
            _servers.append((server, server.stdout.readline().strip()))
        environment |= {"DISPLAY": f":{_servers[0][1]}", "SDL_VIDEODRIVER": "x11"}
    with pytest.MonkeyPatch.context() as patch:
        for name, value in environment.items():
            patch.setenv(name, value)
        open_window()
    return environment
