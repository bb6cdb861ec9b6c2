"""Printing for people or for programs."""

import json
import sys
from collections.abc import Iterable, Mapping
from typing import Never

from tqdm import tqdm


def clock(t: float) -> str:
    minutes, tenths = divmod(round(t * 10), 600)
    return f"{minutes}:{tenths / 10:04.1f}"


def warn(warnings: Iterable[str]) -> None:
    for warning in warnings:
        print(f"bakuref: warning: {warning}", file=sys.stderr)


def show(as_json: bool, fields: Mapping[str, object], lines: Iterable[str]) -> None:
    """Prints one or the other, above any progress bar and without waiting for a buffer to fill."""
    for line in [json.dumps(fields)] if as_json else lines:
        tqdm.write(line)
    sys.stdout.flush()


def progress(seconds: float | None) -> "tqdm[Never]":
    """A bar on a terminal's standard error, for a source whose length is known."""
    layout = "{percentage:3.0f}% |{bar}| {n:.0f}/{total:.0f} s"
    return tqdm(total=seconds, disable=None if seconds else True, bar_format=layout, leave=False)


def advance(bar: "tqdm[Never]", t: float) -> None:
    if bar.total:
        bar.update(min(t, bar.total) - bar.n)
