import ctypes.util
import os
import shutil
import subprocess
import sys

import pytest

from companion.ui.launch import open_window


@pytest.fixture(scope="package")
def window():
    """Kivy's one window; on Linux, on a virtual screen that ends with this process."""
    with pytest.MonkeyPatch.context() as patch:
        if sys.platform == "linux":
            if not (shutil.which("Xvfb") and ctypes.util.find_library("GL")):
                needs = "screen tests need the packages xvfb, libgl1 and libgl1-mesa-dri"
                (pytest.fail if os.environ.get("CI") else pytest.skip)(needs)
            command = [
                "Xvfb",
                "-displayfd",
                "1",
                "-terminate",
                "-nolisten",
                "tcp",
                "-screen",
                "0",
                "1280x800x24",
            ]
            server = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
            patch.setenv("DISPLAY", f":{server.stdout.readline().strip()}")
            patch.setenv("SDL_VIDEODRIVER", "x11")
        open_window()
        from kivy.core.window import Window

        yield Window
