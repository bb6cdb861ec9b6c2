"""Reading stored matches."""

import json
import logging
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

from companion import rules
from companion.common.errors import InputError
from companion.common.messages import translatable
from companion.history import ledger
from companion.history.ledger import Outcome, Summary
from companion.history.migrations import OptionIds, with_edition
from companion.history.renaming import renamed, to_rename
from companion.history.tables import JOURNALS, MATCHES, NIGHTS
from companion.history.tallies import write_tallies
from companion.match_file import move_fields, parse_match, parse_move
from companion.rules import Game, IllegalMoveError, Move
from companion.rules.pieces import plain
from companion.store import DamagedError, Store

# A checksum of a match's setup and moves. While it holds, a backup need not read them to know them sound.
SEAL = """(
    SELECT crc32(CAST(setup || (
        SELECT coalesce(group_concat(move, ''), '') FROM moves WHERE moves.match = matches.id) AS BLOB))
    FROM setups WHERE setups.match = matches.id)"""
_TALLIED_AT_ONCE = 50  # So few that a game's moves never wait long for the database.
_log = logging.getLogger(__name__)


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
    respelt: bool = False  # It is stored under other names than these, or with English for its options' ids.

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


class History:
    def __init__(self, store: Store) -> None:
        store.use(MATCHES)
        store.use(NIGHTS)
        self.store = store

    def count(self) -> int:
        return int(self.store.read("SELECT count(*) FROM matches")[0][0])

    def recent(self, most: int | None = None, skip: int = 0) -> list[Summary]:
        """Newest first."""
        among = "ORDER BY id DESC LIMIT ? OFFSET ?"
        return ledger.summaries(self.store, among, -1 if most is None else most, skip)[::-1]

    def between(self, first: int, last: int = sys.maxsize) -> list[Summary]:
        """Those with these numbers, oldest first."""
        return ledger.summaries(self.store, "WHERE id BETWEEN ? AND ?", first, last)

    def summary(self, number: int) -> Summary:
        if not (found := self.between(number, number)):
            raise InputError(f"there is no match {number}")
        return found[0]

    def outcomes(self) -> list[Outcome]:
        """Every game that counts, with those typed in at club nights, oldest first."""
        return ledger.outcomes(self.store)

    def appearances(self) -> dict[str, Appearance]:
        """The latest match under each name, in the order of their first."""
        rows = self.store.read(
            """SELECT player, last, started FROM (
                SELECT player, min(4 * match + seat) AS first, max(match) AS last FROM results GROUP BY player
            ) JOIN matches ON id = last ORDER BY first"""
        )
        return {player: Appearance(match, started) for player, match, started in rows}

    def match(self, number: int) -> StoredMatch:
        return self._read(number)[0]

    def journal(self, number: int) -> list[str]:
        """What that match's referee was told. Only the latest matches have it."""
        if not self.store.has(JOURNALS):
            return []
        self.store.use(JOURNALS)
        rows = self.store.read("SELECT line FROM journal WHERE match = ? ORDER BY number", (number,))
        if not (rows and (respell := self._read(number)[1])):
            return [row[0] for row in rows]
        try:
            return [json.dumps(respell(json.loads(row[0])), separators=(",", ":")) for row in rows]
        except json.JSONDecodeError:
            raise DamagedError(self.store.path, f"the journal of match {number} cannot be read") from None

    def check(self) -> None:
        """Reads every match that is not just as it was written."""
        for (number,) in self.store.read(f"SELECT id FROM matches WHERE seal IS NOT {SEAL} OR seal IS NULL"):
            self.match(number)

    def rename(self, old: str, new: str) -> None:
        with self.store.writing() as database:
            seats = database.execute("SELECT match, player FROM results").fetchall()
            theirs = to_rename(seats, old, new, translatable("both played in match"))
            database.executemany(
                "UPDATE results SET player = ? WHERE match = ? AND player = ?",
                [(new, *each) for each in theirs.items()],
            )

    def take_back(self, number: int) -> None:
        """Its moves stay. If they reached a result, it no longer counts."""
        with self.store.writing() as database:
            database.execute("UPDATE matches SET taken_back = finished WHERE id = ?", (number,))

    def delete(self, number: int) -> None:
        with self.store.writing() as database:
            database.execute("DELETE FROM matches WHERE id = ?", (number,))

    def untallied(self) -> list[int]:
        """Those that count and that an earlier release stored, of which only the toys' rolls were kept."""
        typed = "SELECT match FROM pairings WHERE how = 'typed'"
        query = f"SELECT id FROM matches WHERE NOT tallied AND (finished OR id IN ({typed}))"
        return [row[0] for row in self.store.read(query)]

    def tally_old_matches(self) -> None:
        """Each is replayed, once for all."""
        numbers = self.untallied()
        for first in range(0, len(numbers), _TALLIED_AT_ONCE):
            self.store.derive(partial(self.tally, *numbers[first : first + _TALLIED_AT_ONCE]))

    def tally(self, *numbers: int) -> None:
        with self.store.writing() as database:
            for number in numbers:
                try:
                    match = self.match(number)
                    write_tallies(database, number, match.start, [e.move for e in match.moves], match.end)
                except InputError as error:
                    _log.warning("Match %d is left out of the statistics: %s", number, error)
                database.execute("UPDATE matches SET tallied = 1 WHERE id = ?", (number,))

    def _read(self, number: int) -> tuple[StoredMatch, Callable[[Any], Any] | None]:
        """With what brings a line of its journal up to date, if any needs it."""
        with self.store.reading():
            setups = self.store.read("SELECT setup FROM setups WHERE match = ?", (number,))
            rows = self.store.read("SELECT * FROM moves WHERE match = ? ORDER BY number", (number,))
            seats = self.store.read(
                "SELECT player, score FROM results WHERE match = ? ORDER BY seat", (number,)
            )
        place = f"match {number}"
        if not setups:
            raise InputError(f"there is no {place}")
        try:
            setup, written = json.loads(setups[0][0]), [json.loads(row["move"]) for row in rows]
        except json.JSONDecodeError:
            raise DamagedError(self.store.path, f"{place} cannot be read") from None
        setup = with_edition(setup)
        start, stored = parse_match(setup, place).start, [parse_move(each, place) for each in written]
        options = OptionIds.of(start, stored, [row["score"] for row in seats])
        moves, now = options.moves, (row["player"] for row in seats)
        names = {plain(s.name): name for s, name in zip(start.seats, now, strict=False) if s.name != name}
        if names:
            start = parse_match(renamed(setup, names), place).start
            moves = [parse_move(renamed(move_fields(each), names), place) for each in moves]
        played = (StoredMove(move, row["origin"], row["made"]) for move, row in zip(moves, rows, strict=True))
        match = StoredMatch(number, start, tuple(played), bool(names) or moves != stored)
        return match, (
            lambda line: renamed(options.in_journal(line), names)
        ) if names or options.choices else None
