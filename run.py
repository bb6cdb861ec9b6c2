"""Sets Bakuref up in ./.venv and runs it: `python run.py demo`, `python run.py test`.

`lint` runs the static checks. Any other words go to the `bakuref` command.
"""

from __future__ import annotations  # An old Python must get as far as being told so.

import hashlib
import os
import platform
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
HOME = ROOT / ".venv"
SCRIPTS = HOME / ("Scripts" if os.name == "nt" else "bin")
PYTHONS = ("3.11", "3.12", "3.13", "3.14")
OLDEST_MACOS = {"x86_64": 14, "arm64": 13}  # For which every library has a wheel.
REQUIREMENTS = (ROOT / "pyproject.toml", ROOT / "constraints.txt")
EXTRAS = {"test": "test", "lint": "lint"}
LINTS = (["ruff", "check", "."], ["ruff", "format", "--check", "."], ["mypy"], ["lint-imports"])


def call(program: str, *arguments: str, at_root: bool = True) -> int:
    return subprocess.call([str(SCRIPTS / program), *arguments], cwd=ROOT if at_root else None)


def set_up(extra: str) -> None:
    """Installs only when the project's requirements, or its folder, have changed."""
    wanted = hashlib.sha256(os.fsencode(ROOT) + b"".join(map(Path.read_bytes, REQUIREMENTS))).hexdigest()
    stamp = HOME / f"installed-{extra or 'play'}"
    if stamp.exists() and stamp.read_text() == wanted:
        return
    print(f"Setting up {HOME}; this takes a minute the first time.", file=sys.stderr)
    try:
        venv.create(HOME, with_pip=True, symlinks=os.name != "nt")
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"Cannot create {HOME}: {error}\nOn Debian or Ubuntu, install python3-venv.")
    install = ["-m", "pip", "install", "--quiet", "--disable-pip-version-check", "-c", "constraints.txt"]
    if call("python", *install, "--editable", f".[{extra}]" if extra else "."):
        sys.exit("Installing failed; pip's message is above.")
    stamp.write_text(wanted)


def unsupported(system: str, machine: str, macos: str) -> str:
    """Why the libraries cannot be installed here, which pip would say only after failing to compile them."""
    if system == "win-arm64":
        return "Kivy and OpenCV have no build for Windows on ARM. Install the x64 Python, which runs there."
    if macos and int(macos.split(".")[0]) < (oldest := OLDEST_MACOS.get(machine, 0)):
        return f"On this Mac, Bakuref's libraries need macOS {oldest} or later, and this is {macos}."
    return ""


def main(words: list[str]) -> int:
    python = ".".join(map(str, sys.version_info[:2]))
    if python not in PYTHONS:
        sys.exit(f"Bakuref needs Python {PYTHONS[0]} to {PYTHONS[-1]}, and this is {python}.")
    if cause := unsupported(sysconfig.get_platform(), platform.machine(), platform.mac_ver()[0]):
        sys.exit(cause)
    task = words[0] if words else ""
    set_up(EXTRAS.get(task, ""))
    if task == "test":
        return call("python", "-m", "pytest", "--numprocesses=auto", "--dist=loadfile", *words[1:])
    if task == "lint":
        return max(call(*command) for command in LINTS)
    return call("bakuref", *(words or ["--help"]), at_root=False)


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
