"""Printing for people or for programs."""

import json
import logging
import re
import sys
from argparse import Namespace
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Never

from companion.common.errors import InputError
from companion.common.passwords import without_passwords

if TYPE_CHECKING:
    from tqdm import tqdm

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_log = logging.getLogger(__name__)


def clock(t: float) -> str:
    minutes, tenths = divmod(round(t * 10), 600)
    return f"{minutes}:{tenths / 10:04.1f}"


def printable(text: str) -> str:
    """A name from a file or a device must not drive the terminal."""
    return _CONTROL.sub(lambda control: ascii(control[0])[1:-1], text)


def complain(message: str) -> None:
    _log.warning("%s", message)
    print(f"bakuref: {printable(without_passwords(message))}", file=sys.stderr)


def warn(warnings: Iterable[str]) -> None:
    for warning in warnings:
        _log.info("Warned: %s", warning)
        print(f"bakuref: warning: {printable(without_passwords(warning))}", file=sys.stderr)


def show(as_json: bool, fields: Mapping[str, object], lines: Iterable[str]) -> None:
    """Prints one or the other, above any progress bar and without waiting for a buffer to fill."""
    bars = sys.modules.get("tqdm")
    for line in [json.dumps(fields)] if as_json else map(printable, lines):
        (bars.tqdm.write if bars else print)(line)
    sys.stdout.flush()


def show_all(as_json: bool, objects: Iterable[Mapping[str, object]], lines: Iterable[str]) -> None:
    """As `show`, for a long list."""
    shown = map(json.dumps, objects) if as_json else map(printable, lines)
    sys.stdout.writelines(f"{line}\n" for line in shown)


def show_rows(columns: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """As JSON."""
    show_all(True, (dict(zip(columns, row, strict=True)) for row in rows), ())


def progress(seconds: float | None) -> "tqdm[Never]":
    """A bar on a terminal's standard error, for a source whose length is known."""
    from tqdm import tqdm

    layout = "{percentage:3.0f}% |{bar}| {n:.0f}/{total:.0f} s"
    return tqdm(total=seconds, disable=None if seconds else True, bar_format=layout, leave=False)


def advance(bar: "tqdm[Never]", t: float) -> None:
    if bar.total:
        bar.update(min(t, bar.total) - bar.n)


def ending_in(path: Path, *endings: str) -> Path:
    """The name of a file that is to be written."""
    if path.suffix.lower() not in endings:
        raise InputError(f"{path}: the name must end in {' or '.join(endings)}")
    return path


def refuse_unused(options: Namespace, flags: str, because: str) -> None:
    """A command that ignored one of these would do something other than it was asked to."""
    if given := [f"--{name}" for name in flags.split() if getattr(options, name) not in (None, False)]:
        raise InputError(f"{' and '.join(given)} cannot be used {because}; nothing was done")
