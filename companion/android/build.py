"""From a clone, lays the app out under build/android and runs Buildozer there. It has never been built.

    pip install buildozer cython
    python -m companion.android.build debug deploy run

The recipe follows the source of python-for-android 2026.5.9 and Buildozer 1.6.0. Desktop tests run the app
against stand-ins for Android, and check that it imports only what the recipe names. There:

- Kivy's camera is the source, since OpenCV cannot open it.
- OpenCV is 4.12, on which CI runs the demo. tests/vision and tests/calibration can be run on it too.
- Data lies in the app's external files folder. It outlasts updates, and a computer can reach its log.
  Uninstalling deletes it, so backups and exports go through Android's own file picker.
- There is no command line, training, reading of cards or served page, whose libraries have no recipe.
- There is no mat or network camera: pyserial cannot reach Android's USB, and OpenCV has no FFmpeg.
"""

import shutil
import subprocess
import sys
from pathlib import Path

_HERE = Path(__file__).resolve().parent
_ROOT = _HERE.parents[1]
_PACKAGES = ("calibration", "companion", "firmware_bridge", "models", "vision")
PURE_WHEELS = ("chardet",)
_NOT_FOR_PLAY = shutil.ignore_patterns("__pycache__", "*.pt", "training", "bakuref_mat", "android", "cli")


def lay_out(folder: Path) -> None:
    """Buildozer wants main.py at the top of one folder that holds the app and nothing else."""
    app = folder / "app"
    shutil.rmtree(app, ignore_errors=True)
    for package in _PACKAGES:
        shutil.copytree(_ROOT / package, app / package, ignore=_NOT_FOR_PLAY)
    for file in (_HERE / "main.py", _ROOT / "LICENSE"):
        shutil.copy(file, app)
    shutil.copy(_HERE / "buildozer.spec", folder)


def add_pure_wheels(folder: Path) -> None:
    """Python-for-android would take the wheel that is compiled for the computer that builds the app."""
    pure = ["--platform", "any", "--only-binary", ":all:", "--no-deps", "--no-compile"]
    into = ["--target", str(folder / "app"), "--constraint", str(_ROOT / "constraints.txt")]
    subprocess.run([sys.executable, "-m", "pip", "install", *pure, *into, *PURE_WHEELS], check=True)


if __name__ == "__main__":
    if not shutil.which("buildozer"):
        sys.exit("Buildozer is needed: pip install buildozer cython")
    build = _ROOT / "build" / "android"
    lay_out(build)
    add_pure_wheels(build)
    sys.exit(subprocess.call(["buildozer", "android", *(sys.argv[1:] or ["debug"])], cwd=build))
