"""History as rows, for CSV and for `bakuref history --json`; and a match as a file."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from companion.collection import Collection
from companion.collection.sets import sets_owned
from companion.common.exports import export_bytes
from companion.common.files import json_bytes
from companion.common.spreadsheet import write_rows
from companion.history.ledger import Summary, local_time
from companion.history.matches import History, StoredMatch
from companion.history.standings import Standing
from companion.history.statistics import By, Record, ratings_over_time, records
from companion.match_file import match_fields, move_fields

# The columns that tell namesakes apart, and the part of a `Used` that each holds.
_DETAILS = {By.TOY: {"attribute": "detail", "g": "figure"}, By.CARD: {"sort": "sort", "number": "detail"}}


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


def statistics_rows(history: History, by: By, player: str | None = None) -> Rows:
    """Each rate comes with the counts that it is made from."""
    if by is By.SET:
        sets = sets_owned(Collection(history.store))
        return Rows(
            ("set", "owned", "wanted", "size", "share"), [(*e, round(e.owned / e.size, 3)) for e in sets]
        )
    if by is By.RATING:
        return Rows(
            ("player", "played", "match", "result", "elo"),
            [
                (each.player, local_time(each.when).isoformat(), each.match, each.verdict, each.elo)
                for each in ratings_over_time(history.outcomes(), player)
            ],
        )
    details = _DETAILS.get(by, {})
    return Rows(
        (
            "player",
            "name",
            *details,
            "games",
            "won",
            "drawn",
            "lost",
            "win_rate",
            "rolls",
            "stands",
            "stand_rate",
        ),
        [
            (
                *(e.player, e.used.name, *(getattr(e.used, part) for part in details.values())),
                *(e.games, e.won, e.drawn, e.lost, round(e.win_rate, 3)),
                *(e.rolls, e.stands, e.stand_rate and round(e.stand_rate, 3)),
            )
            for e in records(history, by, player)
        ],
    )


def write_match(path: Path, match: StoredMatch) -> None:
    export_bytes(path, json_bytes(match_fields(match.start, (stored.move for stored in match.moves))))


def write_csv(path: Path, rows: Rows) -> None:
    write_rows(path, rows.columns, rows.values)
