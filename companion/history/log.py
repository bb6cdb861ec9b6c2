"""Storing a match as it is played."""

import json
import sqlite3
import threading
import time
from collections import Counter
from collections.abc import Sequence

from companion import rules
from companion.formats.journal import line_text
from companion.formats.match_file import match_fields, move_fields
from companion.history.matches import JOURNALS, History, StoredMatch
from companion.referee.journal import Line
from companion.rules import Game, Move
from companion.rules.engine import toys_rolled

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
        self._turn = threading.Lock()

    def note(self, line: Line) -> None:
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
    winners = rules.winners(game)
    database.execute("UPDATE matches SET finished = ? WHERE id = ?", (game.finished, number))
    database.executemany(
        "REPLACE INTO results VALUES (?, ?, ?, ?, ?)",
        [(number, seat, s.player, s.total, s.player in winners) for seat, s in enumerate(rules.scores(game))],
    )
    rolls: Counter[tuple[str, str, str, int]] = Counter()
    stands = rolls.copy()
    for roll, toy in toys_rolled(start, moves) if game.finished else ():
        if not toy.unknown:
            key = (game.seats[game.seat_of(roll.player)].name, toy.label, toy.attribute, toy.g)
            rolls[key] += 1
            stands[key] += roll.gate is not None
    database.execute("DELETE FROM rolls WHERE match = ?", (number,))
    database.executemany(
        "INSERT INTO rolls VALUES (?, ?, ?, ?, ?, ?, ?)",
        [(*key, number, rolls[key], stands[key]) for key in rolls],
    )
