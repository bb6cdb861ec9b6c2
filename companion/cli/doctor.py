"""`bakuref doctor`."""

import logging
import platform
import sqlite3
from argparse import Namespace
from contextlib import closing
from dataclasses import asdict
from importlib.metadata import PackageNotFoundError, packages_distributions, version
from itertools import takewhile

import cv2

from calibration import profiles
from calibration.rig import Rig
from companion import __version__
from companion.cli.calibrate.saving import described_board
from companion.cli.output import show, warn
from companion.cli.sources import open_source
from companion.common.logs import log_path
from vision.health import Checkup
from vision.sources import WARM_UP_S, Frame, cameras, is_picture, one_picture


def run(options: Namespace) -> None:
    rig, found = profiles.load(options.rig), cameras.find_cameras()
    if len(providers := set(packages_distributions().get("cv2", ()))) > 1:
        warn([f"{' and '.join(sorted(providers))} clash: uninstall them all, then install Bakuref again"])
    none = f"No camera was found: {cameras.advice()} For a phone's camera app, give its address."
    lines = [f"Camera {camera.number}: {camera.name}" for camera in found] or [none]
    versions = _versions()
    about = [", ".join(f"{name} {each}" for name, each in versions.items()), f"The log: {log_path()}"]
    logging.getLogger(__name__).info("%s", about[0])
    show(
        options.json,
        {"cameras": [asdict(camera) for camera in found], "versions": versions, "log": str(log_path())},
        about + (lines if found or not options.source else []),
    )
    if options.source is None and not found:
        return
    for finding in _checkup(options.source or str(found[0].number), rig, options).findings():
        line = f"{finding.title:<12}{finding.says:<22}{finding.verdict:<8}{finding.advice}"
        fields = {"check": finding.name, "value": finding.value, "verdict": finding.verdict}
        show(options.json, fields | {"advice": finding.advice}, [line.rstrip()])


def _versions() -> dict[str, str]:
    return {
        "bakuref": __version__,
        "python": platform.python_version(),
        "system": platform.platform(),
        "opencv": cv2.__version__,
        "sqlite": sqlite3.sqlite_version,
        **{name: _installed(name) for name in ("numpy", "kivy", "pyserial", "openpyxl")},
    }


def _installed(name: str) -> str:
    try:
        return version(name)
    except PackageNotFoundError:
        return "missing"


def _checkup(name: str, rig: Rig, options: Namespace) -> Checkup:
    board = described_board(options)
    if is_picture(name):
        return Checkup(rig, Frame(0, one_picture(name)), board)
    source = open_source(name, rig)
    with closing(source.frames()) as frames:
        first = next(frame for frame in frames if not source.live or frame.t >= WARM_UP_S)
        checkup = Checkup(rig, first, board)
        for frame in takewhile(lambda frame: frame.t - first.t < options.seconds, frames):
            checkup.see(frame)
    return checkup
