"""What every topic's commands are made from."""

import argparse
import re
from collections.abc import Callable
from pathlib import Path
from typing import TypeAlias

from calibration.rig import Point

Commands: TypeAlias = "argparse._SubParsersAction[argparse.ArgumentParser]"
NewTask: TypeAlias = Callable[[str, str], argparse.ArgumentParser]  # From its name and its help.

SOURCE = "a video file, a camera number, a stream URL or the word phone"
_NUMBER = r"\s*(-?\d+(?:\.\d+)?)\s*"


def command(
    under: Commands, name: str, about: str, *, module: str | None = None, json: bool = True
) -> argparse.ArgumentParser:
    """A command that calls `run(options)` in the `companion.cli` module of its name."""
    added = under.add_parser(name, help=about, description=about, allow_abbrev=False)
    added.set_defaults(command=module or name)
    if json:
        added.add_argument("--json", action="store_true", help="print one JSON object a line")
    add_verbose(added)
    return added


def with_tasks(under: Commands, module: str, about: str) -> NewTask:
    """A command with several tasks, all run by one module, which finds the name in `options.task`."""
    tasks = under.add_parser(module, help=about).add_subparsers(required=True, metavar="TASK")

    def task(name: str, about: str) -> argparse.ArgumentParser:
        added = command(tasks, name, about, module=module)
        added.set_defaults(task=name)
        return added

    return task


def add_verbose(parser: argparse.ArgumentParser) -> None:
    """With no default, so that a command does not undo a `--verbose` that came before it."""
    about = "log in detail, and to standard error too"
    parser.add_argument("--verbose", action="store_true", default=argparse.SUPPRESS, help=about)


def add_rig(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--rig", type=Path, help="a rig file or profile, from `bakuref calibrate`")


def add_mat(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--mat", nargs="?", const="auto", metavar="PORT", help="use the magnet mat: a port, a URL, or found"
    )


def add_scoreboard(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--scoreboard", action="store_true", help="serve a page for a TV, phones or OBS")


def whole_number(least: int, most: int) -> Callable[[str], int]:
    def number(text: str) -> int:
        if not (re.fullmatch("[0-9]{1,20}", text) and least <= int(text) <= most):
            raise argparse.ArgumentTypeError(f"{text!r} is not a whole number from {least} to {most}")
        return int(text)

    return number


count = whole_number(1, 10**12)


def point(text: str) -> Point:
    if not (typed := re.fullmatch(rf"\(?{_NUMBER},{_NUMBER}\)?", text)):
        raise argparse.ArgumentTypeError(f"{text!r} is not a pixel such as 120,45")
    return float(typed[1]), float(typed[2])


def size(text: str) -> Point:
    if not (typed := re.fullmatch(rf"{_NUMBER}[x*\N{{MULTIPLICATION SIGN}}]{_NUMBER}(?:mm)?", text.lower())):
        raise argparse.ArgumentTypeError(f"{text!r} is not a size in millimetres such as 760x400")
    return float(typed[1]), float(typed[2])
