"""Lays the app out under build/android and runs Buildozer there: `python android/build.py debug`."""

import shutil
import subprocess
import sys
from pathlib import Path

_HERE = Path(__file__).resolve().parent
_PACKAGES = ("calibration", "companion", "firmware_bridge", "models", "vision")
_NOT_FOR_PLAY = shutil.ignore_patterns("__pycache__", "*.pt", "training", "bakuref_mat")


def lay_out(folder: Path) -> None:
    """Buildozer wants main.py at the top of one folder that holds the app and nothing else."""
    app = folder / "app"
    shutil.rmtree(app, ignore_errors=True)
    for package in _PACKAGES:
        shutil.copytree(_HERE.parent / package, app / package, ignore=_NOT_FOR_PLAY)
    for file in (_HERE / "main.py", _HERE.parent / "LICENSE"):
        shutil.copy(file, app)
    for file in (_HERE / "buildozer.spec", _HERE.parent / "pyproject.toml"):
        shutil.copy(file, folder)


if __name__ == "__main__":
    if not shutil.which("buildozer"):
        sys.exit("Buildozer is needed: see docs/tablets.md")
    build = _HERE.parent / "build" / "android"
    lay_out(build)
    sys.exit(subprocess.call(["buildozer", "android", *(sys.argv[1:] or ["debug"])], cwd=build))
