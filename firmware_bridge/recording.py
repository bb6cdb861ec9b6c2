"""Recordings of a mat: one JSON object a line, to study or to play again."""

import json
import logging
import math
from collections.abc import Generator
from dataclasses import asdict
from pathlib import Path
from typing import Any, TextIO

import numpy as np

from companion.common.files import FileError, encoding_of
from firmware_bridge.mat import Feed
from firmware_bridge.protocol import Hello, LineHealth, Message, Readings, Trouble
from firmware_bridge.settings import check_heading, number

VERSION = 1
_FORMAT = "bakuref-mat-recording"
_LONGEST_LINE = 4096
_log = logging.getLogger(__name__)


class Recorder:
    """A feed that writes down what passes through it, with its times counted from `began`."""

    def __init__(self, feed: Feed, file: TextIO, hello: Hello, began: float) -> None:
        self.health = feed.health
        self.scans = 0
        self._feed, self._file, self._began = feed, file, began
        self._said: Hello | Trouble = hello
        print(json.dumps({"format": _FORMAT, "version": VERSION}), file=file)
        self._write(began, hello=asdict(hello))

    def take(self, t: float) -> list[tuple[float, Message]]:
        taken = self._feed.take(t)
        for came, message in taken:
            if isinstance(message, Readings):
                self.scans += 1
                self._write(came, readings=message.counts.tolist())
            elif isinstance(message, Hello) and message != self._said:
                self._said = message
                self._write(came, hello=asdict(message))
            elif isinstance(message, Trouble) and message != self._said:
                self._said = message
                self._write(came, trouble=message.advice[:500])
        return taken

    def close(self) -> None:
        self._feed.close()

    def _write(self, t: float, **fields: object) -> None:
        print(
            json.dumps({"t": round(max(t - self._began, 0), 3), **fields}, separators=(",", ":")),
            file=self._file,
        )


class Replay:
    """A feed from a recording, read a line at a time, whose time 0 is the caller's."""

    def __init__(self, path: Path) -> None:
        self.health = LineHealth()
        self.ended = False
        self._entries = _entries(path)
        self._next = next(self._entries, None)

    def take(self, t: float) -> list[tuple[float, Message]]:
        taken: list[tuple[float, Message]] = []
        while self._next and self._next[0] <= t:
            taken.append(self._next)
            self._next = next(self._entries, None)
        if not self._next and not taken:
            self.ended = True
            taken.append((t, Trouble("the recording has ended")))
        return taken

    def close(self) -> None:
        self._entries.close()


def _entries(path: Path) -> Generator[tuple[float, Message], None, None]:
    try:
        with path.open("rb") as probe:
            encoding = encoding_of(probe.read(_LONGEST_LINE), path)
        with path.open(encoding=encoding, errors="replace") as file:
            check_heading(_parsed(file.readline(_LONGEST_LINE).lstrip("\ufeff")), path, _FORMAT, VERSION)
            for count, line in enumerate(iter(lambda: file.readline(_LONGEST_LINE), ""), 2):
                try:
                    if line.strip():
                        yield _entry(_parsed(line))
                except (KeyError, TypeError, ValueError, OverflowError):
                    # Only the last line may be torn, as it is when the recorder was cut off.
                    if line.endswith("\n") or len(line) == _LONGEST_LINE:
                        raise FileError(f"{path}, line {count}: not an entry of a mat recording") from None
                    _log.info("%s ends in a torn line", path)
    except OSError as error:
        raise FileError(f"{path}: {error.strerror}") from None


def _parsed(line: str) -> object:
    try:
        return json.loads(line)
    except (ValueError, RecursionError):
        return None


def _entry(fields: Any) -> tuple[float, Message]:
    t = number(fields["t"])
    if "readings" in fields:
        return t, Readings(np.array([math.floor(number(each)) for each in fields["readings"]], np.uint16))
    if "trouble" in fields:
        return t, Trouble(_printable(fields["trouble"]))
    hello = fields["hello"]
    columns, rows, rate, scale = (int(number(hello[k])) for k in ("columns", "rows", "rate", "full_scale"))
    across, down = map(number, hello["pitch_mm"])
    return t, Hello(columns, rows, (across, down), rate, scale, _printable(hello["name"]))


def _printable(text: object) -> str:
    """As a real mat's words are, so that they cannot drive a terminal."""
    return "".join(letter if letter.isprintable() else "?" for letter in str(text))
