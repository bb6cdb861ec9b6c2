"""A report of a wrong call: one file with a match, its journal and the log. It holds no picture."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from companion import __version__
from companion.common.exports import export_bytes
from companion.common.files import read_json
from companion.common.logs import log_path
from companion.common.passwords import without_passwords
from companion.common.private_paths import without_own_paths
from companion.common.typed_json import Node
from companion.history.migrations import OptionIds
from companion.match_file import Match, match_fields, parse_match
from companion.referee.journal import Line
from companion.referee.journal_json import parse_line
from companion.rules import Game, Move

FORMAT, VERSION = "bakuref-report", 1
_MOST_BYTES = 10_000_000
_MOST_LINES = 50_000
_LOG_LINES = 1000


@dataclass(frozen=True)
class Report:
    match: Match  # With its moves as the players left them.
    journal: list[Line]


def write_report(path: Path, start: Game, moves: Iterable[Move], journal: Sequence[str]) -> None:
    report = {
        "format": FORMAT,
        "version": VERSION,
        "bakuref": __version__,
        "match": match_fields(start, moves),
        "journal": [json.loads(line) for line in journal],
        "log": _log(),
    }
    export_bytes(path, json.dumps(report).encode())


def _log() -> list[str]:
    """An earlier release may have let a password into it."""
    try:
        text = log_path().read_text("utf-8", "replace")
    except OSError as error:
        return [f"The log could not be read: {error.strerror}"]
    return [without_own_paths(without_passwords(line)) for line in text.splitlines()[-_LOG_LINES:]]


def read_report(path: Path) -> Report:
    """Raises FileError, naming the place and the cause."""
    root = Node(read_json(path, _MOST_BYTES), str(path))
    given = root.fields()
    if given.text("format") != FORMAT:
        root.refuse("this is not a report of a wrong call")
    if given["version"].number() != VERSION:
        given["version"].refuse(f"this Bakuref reads version {VERSION}; a later one needs a newer Bakuref")
    match = parse_match(given["match"].value, given["match"].place)
    options = OptionIds.of(match.start, match.moves)
    nodes = given["journal"].each("line", _MOST_LINES)
    lines = [parse_line(options.in_journal(node.value), node.place) for node in nodes]
    return Report(replace(match, moves=options.moves), lines)
