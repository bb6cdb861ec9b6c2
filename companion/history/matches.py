"""Reading stored matches."""

import json
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime
from itertools import groupby

from companion import rules
from companion.common.errors import InputError
from companion.formats.match_file import parse_match, parse_move
from companion.rules import Game, IllegalMoveError, Move, RuleSet
from companion.store import DamagedError, Store, Topic

_TOPIC = Topic(
    "history",
    (
        """
        CREATE TABLE matches (
            id INTEGER PRIMARY KEY AUTOINCREMENT, started REAL NOT NULL, rules TEXT NOT NULL,
            teams INTEGER NOT NULL, finished INTEGER NOT NULL DEFAULT 0);
        CREATE TABLE setups (
            match INTEGER PRIMARY KEY REFERENCES matches ON DELETE CASCADE, setup TEXT NOT NULL);
        CREATE TABLE moves (
            match INTEGER REFERENCES matches ON DELETE CASCADE, number INTEGER, move TEXT NOT NULL,
            origin TEXT NOT NULL, made REAL NOT NULL, PRIMARY KEY (match, number)) WITHOUT ROWID;
        CREATE TABLE results (
            match INTEGER REFERENCES matches ON DELETE CASCADE, seat INTEGER, player TEXT NOT NULL,
            score INTEGER NOT NULL, won INTEGER NOT NULL, PRIMARY KEY (match, seat)) WITHOUT ROWID;
        CREATE TABLE rolls (
            player TEXT, toy TEXT, attribute TEXT, g INTEGER,
            match INTEGER REFERENCES matches ON DELETE CASCADE,
            rolls INTEGER NOT NULL, stands INTEGER NOT NULL,
            PRIMARY KEY (player, toy, attribute, g, match)) WITHOUT ROWID;
        CREATE INDEX rolls_by_match ON rolls (match);
        """,
    ),
)
# Apart, and made only when a match is played, so that older matches can be read from a disk that is full.
JOURNALS = Topic(
    "journals",
    (
        """
        CREATE TABLE journal (
            match INTEGER REFERENCES matches ON DELETE CASCADE, number INTEGER, line TEXT NOT NULL,
            PRIMARY KEY (match, number));
        """,
    ),
)


@dataclass(frozen=True)
class Result:
    player: str
    score: int
    won: bool

    @property
    def rank(self) -> tuple[bool, int]:
        """Higher is better. Those who share a win are level, whatever they scored."""
        return self.won, 0 if self.won else self.score


@dataclass(frozen=True)
class Summary:
    number: int
    started: datetime
    rules: RuleSet
    finished: bool
    results: tuple[Result, ...]


@dataclass(frozen=True, order=True)
class Appearance:
    match: int
    started: float


@dataclass(frozen=True)
class StoredMove:
    move: Move
    origin: str
    made: float  # Seconds since 1970.


@dataclass(frozen=True)
class StoredMatch:
    number: int
    start: Game
    moves: tuple[StoredMove, ...]

    def games(self) -> Iterator[Game]:
        """The game after each move."""
        game = self.start
        for count, stored in enumerate(self.moves, 1):
            try:
                game = rules.apply(game, stored.move)
            except IllegalMoveError as error:
                raise InputError(f"match {self.number}, move {count}: {error}") from None
            yield game

    @property
    def end(self) -> Game:
        """Its decks hold what was learnt of their toys."""
        return [self.start, *self.games()][-1]


def local_time(seconds: float) -> datetime:
    return datetime.fromtimestamp(round(seconds), UTC).astimezone()


class History:
    def __init__(self, store: Store) -> None:
        store.use(_TOPIC)
        self.store = store

    def count(self) -> int:
        return int(self.store.read("SELECT count(*) FROM matches")[0][0])

    def recent(self, most: int | None = None, skip: int = 0) -> list[Summary]:
        """Newest first."""
        return self._summaries("ORDER BY id DESC LIMIT ? OFFSET ?", -1 if most is None else most, skip)[::-1]

    def between(self, first: int, last: int = sys.maxsize) -> list[Summary]:
        """Those with these numbers, oldest first."""
        return self._summaries("WHERE id BETWEEN ? AND ?", first, last)

    def appearances(self) -> dict[str, Appearance]:
        """The latest match under each name, in the order of their first."""
        rows = self.store.read(
            """SELECT player, last, started FROM (
                SELECT player, min(4 * match + seat) AS first, max(match) AS last FROM results GROUP BY player
            ) JOIN matches ON id = last ORDER BY first"""
        )
        return {player: Appearance(match, started) for player, match, started in rows}

    def _summaries(self, among: str, *values: int) -> list[Summary]:
        rows = self.store.read(
            f"""SELECT id, started, rules, finished, player, score, won
            FROM (SELECT * FROM matches {among}) JOIN results ON match = id ORDER BY id, seat""",
            values,
        )
        return [
            Summary(
                number,
                local_time(started),
                RuleSet(game),
                bool(finished),
                tuple(Result(row["player"], row["score"], bool(row["won"])) for row in results),
            )
            for (number, started, game, finished), results in groupby(rows, key=lambda row: row[:4])
        ]

    def match(self, number: int) -> StoredMatch:
        setups = self.store.read("SELECT setup FROM setups WHERE match = ?", (number,))
        if not setups:
            raise InputError(f"there is no match {number}")
        rows = self.store.read("SELECT * FROM moves WHERE match = ? ORDER BY number", (number,))
        place = f"match {number}"
        try:
            moves = (
                StoredMove(parse_move(json.loads(r["move"]), place), r["origin"], r["made"]) for r in rows
            )
            setup = json.loads(setups[0][0])
            # The first release did not name its edition of the rules.
            setup = {"edition": 1} | setup if isinstance(setup, dict) else setup
            return StoredMatch(number, parse_match(setup, place).start, tuple(moves))
        except json.JSONDecodeError:
            raise DamagedError(self.store.path, f"{place} cannot be read") from None

    def journal(self, number: int) -> list[str]:
        """What that match's referee was told. Only the latest matches have it."""
        if not self.store.has(JOURNALS):
            return []
        self.store.use(JOURNALS)
        rows = self.store.read("SELECT line FROM journal WHERE match = ? ORDER BY number", (number,))
        return [row[0] for row in rows]

    def delete(self, number: int) -> None:
        with self.store.writing() as database:
            database.execute("DELETE FROM matches WHERE id = ?", (number,))
