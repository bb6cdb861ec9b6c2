"""The magnet mat."""

import argparse
from pathlib import Path

from companion.cli.arguments.common import SOURCE, Commands, add_rig, command

_PORT = "a port, a pyserial URL or a recording; left out, the mat is looked for"


def add(commands: Commands) -> None:
    mat = commands.add_parser("mat", help="set up, try and watch the magnet mat")
    tasks = mat.add_subparsers(required=True, metavar="TASK")

    def task(name: str, about: str, *, port: bool = True, json: bool = True) -> argparse.ArgumentParser:
        added = command(tasks, name, about, module=f"mat.{name}", json=json)
        if port:
            added.add_argument("port", nargs="?", default="auto", metavar="PORT", help=_PORT)
        return added

    task("list", "list the serial ports, and which of them is a mat", port=False)
    watch = task("watch", "show a live heat map and what the mat feels")
    task("probe", "find out whether a sensor feels a real toy through a real card")
    task("calibrate", "measure the empty mat, a card and a toy, and keep the result")

    align = task("align", "find the mat in the camera's picture, from a few placed toys", port=False)
    align.add_argument("source", metavar="SOURCE", help=SOURCE)
    align.add_argument("--mat", default="auto", metavar="PORT", help=_PORT)
    add_rig(align)

    record = task("record", "write the mat's readings to a file")
    record.add_argument("--out", type=Path, required=True, metavar="FILE", help="a new .jsonl file")

    emulate = task("emulate", "run an emulated mat on a pseudo-terminal", port=False)
    for timed in (watch, record, emulate):
        timed.add_argument("--seconds", type=_seconds, default=float("inf"), help="stop after this long")

    firmware = task("firmware", "write the Arduino sketch into a folder", port=False, json=False)
    firmware.add_argument("folder", type=Path, nargs="?", default=Path(), metavar="FOLDER")


def _seconds(text: str) -> float:
    try:
        if float(text) > 0:
            return float(text)
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(f"{text!r} is not a number of seconds above 0")
