"""History as rows, for CSV and for `bakuref history --json`; and a match as a file."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from companion.common.exports import export_bytes
from companion.common.files import json_bytes
from companion.formats.match_file import match_fields, move_fields
from companion.formats.spreadsheet import write_rows
from companion.history.ledger import Summary, local_time
from companion.history.matches import History, StoredMatch
from companion.history.standings import Standing
from companion.history.statistics import By, Record, records


@dataclass(frozen=True)
class Rows:
    columns: tuple[str, ...]
    values: Sequence[tuple[object, ...]]


def match_rows(matches: Iterable[Summary]) -> Rows:
    """One for each player of each match."""
    return Rows(
        ("match", "started", "rules", "finished", "player", "score", "won", "result", "typed", "taken_back"),
        [
            (*about, result.player, result.score, result.won, result.verdict, each.typed, each.taken_back)
            for each in matches
            for about in [(each.number, each.started.isoformat(), each.rules.value, each.finished)]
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
    return Rows(
        ("player", "elo", "played", "wins", "draws", "losses"),
        [(s.player, s.elo, s.played, s.wins, s.draws, s.losses) for s in standings],
    )


def most_rolled(history: History) -> list[Record]:
    return sorted(records(history, By.TOY), key=lambda record: -record.rolls)


def toy_rows(toys: Iterable[Record]) -> Rows:
    return Rows(
        ("player", "toy", "attribute", "g", "rolls", "stands", "stand_rate"),
        [(e.player, *e.used[1:], e.rolls, e.stands, round(e.stands / e.rolls, 3)) for e in toys],
    )


def write_match(path: Path, match: StoredMatch) -> None:
    export_bytes(path, json_bytes(match_fields(match.start, (stored.move for stored in match.moves))))


def write_csv(path: Path, rows: Rows) -> None:
    write_rows(path, rows.columns, rows.values)
