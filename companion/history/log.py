"""Storing a match as it is played."""

import json
import sqlite3
import threading
import time
from collections.abc import Sequence
from typing import TYPE_CHECKING

from companion import rules
from companion.history.matches import SEAL, History, StoredMatch
from companion.history.tables import JOURNALS
from companion.history.tallies import write_tallies
from companion.match_file import match_fields, move_fields
from companion.rules import Game, Move

if TYPE_CHECKING:
    from companion.referee.journal import Line

MOST_JOURNAL_BYTES = 2_000_000  # For one match. A usual game takes a tenth of it.
JOURNALS_KEPT = 100
_UNSAVED_LINES = 20  # So many may wait for the next move to take them to the disk.


class MatchLog:
    """A match gets its number with its first move, so one that never began leaves no trace."""

    def __init__(self, history: History, start: Game, resumed: StoredMatch | None = None) -> None:
        self.number = resumed.number if resumed else None
        self.journal = history.journal(resumed.number) if resumed else []
        self._store, self._start = history.store, start
        self._saved = [(each.move, each.origin) for each in resumed.moves] if resumed else []
        self._saved_lines, self._bytes = len(self.journal), sum(map(len, self.journal))
        self._turn, self._respelt = threading.Lock(), resumed if resumed and resumed.respelt else None

    def note(self, line: "Line") -> None:
        from companion.referee.journal_json import (
            line_text,
        )  # With OpenCV, which a reader of History never needs.

        if self._bytes <= MOST_JOURNAL_BYTES:
            self._bytes += len(text := line_text(line))
            self.journal += [text] if self._bytes <= MOST_JOURNAL_BYTES else []

    def save(self, moves: Sequence[tuple[Move, str]], game: Game, *, flush: bool = False) -> None:
        """Makes the stored match these moves and origins, which led to `game`.

        After a StoreError, the next save makes up for the one that failed.
        """
        with self._turn:
            lines = self.journal[self._saved_lines :]
            if list(moves) != self._saved or (self.number and len(lines) > (0 if flush else _UNSAVED_LINES)):
                self._write(moves, game, lines)

    def _write(self, moves: Sequence[tuple[Move, str]], game: Game, lines: Sequence[str]) -> None:
        pairs = zip(moves, self._saved, strict=False)
        same = next(
            (at for at, (new, old) in enumerate(pairs) if new != old), min(len(moves), len(self._saved))
        )
        self._store.use(JOURNALS)
        with self._store.writing() as database:
            number = self.number or self._begin(database)
            if self._respelt:
                self._respell(database, self._respelt)
            database.execute("DELETE FROM moves WHERE match = ? AND number > ?", (number, same))
            database.executemany(
                "INSERT INTO moves VALUES (?, ?, ?, ?, ?)",
                [
                    (number, count, json.dumps(move_fields(move)), origin, time.time())
                    for count, (move, origin) in enumerate(moves[same:], same + 1)
                ],
            )
            database.executemany(
                "REPLACE INTO journal VALUES (?, ?, ?)",
                [(number, count, line) for count, line in enumerate(lines, self._saved_lines + 1)],
            )
            _summarise(database, number, self._start, game, [move for move, _ in moves])
        self.number, self._saved, self._saved_lines = number, list(moves), self._saved_lines + len(lines)
        self._respelt = None

    def _respell(self, database: sqlite3.Connection, match: StoredMatch) -> None:
        """New moves bear the players' present names, so the old ones must too."""
        setup = json.dumps(match_fields(match.start))
        database.execute("UPDATE setups SET setup = ? WHERE match = ?", (setup, match.number))
        database.executemany(
            "UPDATE moves SET move = ? WHERE match = ? AND number = ?",
            [(json.dumps(move_fields(e.move)), match.number, n) for n, e in enumerate(match.moves, 1)],
        )
        database.executemany(
            "UPDATE journal SET line = ? WHERE match = ? AND number = ?",
            [(line, match.number, n) for n, line in enumerate(self.journal[: self._saved_lines], 1)],
        )

    def _begin(self, database: sqlite3.Connection) -> int:
        row = (time.time(), self._start.rules, self._start.house.teams)
        number = database.execute(
            "INSERT INTO matches (started, rules, teams) VALUES (?, ?, ?)", row
        ).lastrowid
        assert number
        database.execute("INSERT INTO setups VALUES (?, ?)", (number, json.dumps(match_fields(self._start))))
        database.execute("DELETE FROM journal WHERE match <= ?", (number - JOURNALS_KEPT,))
        return number


def _summarise(
    database: sqlite3.Connection, number: int, start: Game, game: Game, moves: Sequence[Move]
) -> None:
    """Keeps what lists and standings need, so that they replay no match."""
    winners, gave_up = rules.winners(game), {seat: order for order, seat in enumerate(game.conceded, 1)}
    database.execute(
        f"UPDATE matches SET finished = ?1, tallied = ?1, seal = {SEAL} WHERE id = ?2",
        (game.finished, number),
    )
    database.executemany(
        "INSERT INTO results VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT (match, seat) DO UPDATE"
        " SET score = excluded.score, won = excluded.won, conceded = excluded.conceded",
        [
            (number, seat, each.player, each.total, each.player in winners, gave_up.get(seat, 0))
            for seat, each in enumerate(rules.scores(game))
        ],
    )
    if game.finished:
        write_tallies(database, number, start, moves, game)
