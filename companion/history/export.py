"""History as rows, for CSV and for `bakuref history --json`; and a match as a file."""

from collections.abc import Iterable, Sequence
from dataclasses import astuple, dataclass
from pathlib import Path

from companion.common.exports import export_bytes
from companion.common.files import json_bytes
from companion.formats.match_file import match_fields, move_fields
from companion.formats.spreadsheet import write_rows
from companion.history.matches import History, StoredMatch, Summary, local_time
from companion.history.standings import Standing, toy_records


@dataclass(frozen=True)
class Rows:
    columns: tuple[str, ...]
    values: Sequence[tuple[object, ...]]


def match_rows(matches: Iterable[Summary]) -> Rows:
    """One for each player of each match."""
    return Rows(
        ("match", "started", "rules", "finished", "player", "score", "won"),
        [
            (each.number, each.started.isoformat(), each.rules.value, each.finished, *astuple(result))
            for each in matches
            for result in each.results
        ],
    )


def move_rows(match: StoredMatch) -> Rows:
    values = []
    for count, (stored, game) in enumerate(zip(match.moves, match.games(), strict=True), 1):
        fields, made = move_fields(stored.move), local_time(stored.made).isoformat()
        values.append((count, made, stored.origin, fields["do"], fields.get("player"), ". ".join(game.news)))
    return Rows(("move", "made", "origin", "do", "player", "says"), values)


def player_rows(standings: Iterable[Standing]) -> Rows:
    return Rows(("player", "elo", "played", "wins"), [(s.player, s.elo, s.played, s.wins) for s in standings])


def toy_rows(history: History) -> Rows:
    return Rows(
        ("player", "toy", "attribute", "g", "rolls", "stands", "stand_rate"),
        [(*astuple(each), round(each.stand_rate, 3)) for each in toy_records(history)],
    )


def write_match(path: Path, match: StoredMatch) -> None:
    export_bytes(path, json_bytes(match_fields(match.start, (stored.move for stored in match.moves))))


def write_csv(path: Path, rows: Rows) -> None:
    write_rows(path, rows.columns, rows.values)
