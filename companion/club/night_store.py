"""Keeping club nights. A night is read whole, changed, and written whole, in one transaction."""

import sqlite3
import time
from collections.abc import Callable, Sequence
from dataclasses import astuple, replace

from companion.club import running
from companion.club.night import ClubError, Entrant, GameResult, How, Kind, Night, Pairing, RoundClock
from companion.common.messages import translatable
from companion.common.typed_json import Node
from companion.history import History, Summary
from companion.history.renaming import to_rename
from companion.rules import RuleSet
from companion.rules.pieces import plain
from companion.store import DamagedError, Store

LONGEST_TITLE = 40


class Nights:
    """It holds nothing but its store, so the app, a command and the scoreboard always agree."""

    def __init__(self, store: Store) -> None:
        self._history = History(store)
        self._store = store

    def numbers(self, player: str | None = None) -> list[int]:
        """Newest first. All of them, or those that one player came to."""
        theirs = "WHERE ?1 IS NULL OR id IN (SELECT night FROM entrants WHERE plain(name) = plain(?1))"
        return [
            row[0] for row in self._store.read(f"SELECT id FROM nights {theirs} ORDER BY id DESC", (player,))
        ]

    def latest(self) -> Night | None:
        return next(map(self.night, self.numbers()), None)

    def night(self, number: int) -> Night:
        """With the results of the matches played for it since it was written, and the rounds that follow."""
        # One query, so that it is of one moment whoever else is writing.
        rows = self._store.read(
            """SELECT 0, 0, started, title, kind, rules, ended, minutes, clock_round, clock_ends,
                clock_paused_at, NULL, NULL, NULL FROM nights WHERE id = ?1
            UNION ALL SELECT 1, number, name, slot, left_as, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL,
                NULL FROM entrants WHERE night = ?1
            UNION ALL SELECT 2, number, round, first, second, after_match, match, how, winner, first_score,
                second_score, decided, former_match, at_table FROM pairings WHERE night = ?1
            ORDER BY 1, 2""",
            (number,),
        )
        if not rows:
            raise ClubError(translatable("there is no club night {number}", number=number))
        try:
            night = _night(number, rows)
            return running.drawn(night.with_pairings(self._refereed(night, each) for each in night.pairings))
        except (ValueError, TypeError, LookupError) as error:
            raise DamagedError(
                self._store.path, translatable("club night {number} cannot be read", number=number)
            ) from error

    def begin(self, plan: Night, names: Sequence[str]) -> Night:
        """`plan` gives the kind, the game, the title and the clock. The first named is the top seed."""
        plan = replace(plan, title=Node(plan.title, "the title").text(LONGEST_TITLE), started=time.time())
        with self._store.writing() as database:
            if (latest := self.latest()) and not latest.over:
                raise ClubError(translatable("{night} is still going on; end it first", night=latest.called))
            if latest:
                self._write(database, latest)
            return self._write(database, running.opened(plan, names))

    def change(self, number: int, happening: Callable[[Night], Night]) -> Night:
        """`happening` is one of those in running.py."""
        with self._store.writing() as database:
            before = self.night(number)
            after = happening(before)
            if before.over and not after.over and number != self.numbers()[0]:
                raise ClubError(
                    translatable("only the latest club night can be played on; correct the result instead")
                )
            return self._write(database, after)

    def call(self, number: int, one: str, other: str, table: int = 1) -> Night:
        """The next match that these two play is their game."""

        def call(night: Night) -> Night:
            last = self._store.read("SELECT coalesce(max(id), 0) FROM matches")[0][0]
            return running.called(night, night.pairing(one, other), last, time.time(), table)

        return self.change(number, call)

    def enter_result(
        self,
        number: int,
        winner: str,
        loser: str,
        scores: tuple[int, int] | None = None,
        *,
        draw: bool = False,
    ) -> Night:
        """From another table, or in place of a wrong one. `scores` are in the order of the names."""

        def enter(night: Night) -> Night:
            pairing, name = night.pairing(winner, loser), night.entrant(winner).name
            in_order = scores if not scores or name == pairing.first else (scores[1], scores[0])
            when = pairing.result.when if pairing.result else time.time()
            return running.decided(
                night, pairing, GameResult(None if draw else name, in_order, How.TYPED, when)
            )

        with self._store.writing():
            night = self.change(number, enter)
            if (match := night.pairing(winner, loser).match) in self._history.untallied():
                self._history.tally(match or 0)
        return night

    def take_back(self, number: int, one: str, other: str) -> Night:
        """The game is to be played after all, so any match that was played for it no longer counts."""

        def take_back(night: Night) -> Night:
            after = running.decided(night, pairing := night.pairing(one, other), None)
            if pairing.match:
                self._history.take_back(pairing.match)
            return after

        return self.change(number, take_back)

    def drop_out(self, number: int, name: str) -> Night:
        return self.change(number, lambda night: running.dropped_out(night, name))

    def delete(self, number: int) -> None:
        """The matches that were refereed in it stay in the history."""
        with self._store.writing() as database:
            database.execute("DELETE FROM nights WHERE id = ?", (number,))

    def delete_match(self, match: int) -> None:
        """If it was a night's game, the night keeps its result, which so still counts."""
        with self._store.writing():
            for number in self.numbers()[:1]:
                self.change(number, lambda night: night)
            self._history.delete(match)

    def has_match(self, match: int) -> bool:
        """Whether it gave a night's game its result."""
        latest = night.pairings if (night := self.latest()) else ()
        stored = self._store.read("SELECT 1 FROM pairings WHERE match = ? AND how IS NOT NULL", (match,))
        return bool(stored) or any(each.match == match and each.result for each in latest)

    def attendance(self) -> dict[str, float]:
        """When each player last came."""
        query = "SELECT name, max(started) FROM entrants JOIN nights ON id = night GROUP BY name"
        return {name: started for name, started in self._store.read(query)}  # noqa: C416

    def rename(self, old: str, new: str) -> None:
        with self._store.writing() as database:
            entrants = database.execute("SELECT night, name FROM entrants").fetchall()
            theirs = to_rename(entrants, old, new, translatable("both came to club night"))
            columns = ("entrants name", "pairings first", "pairings second", "pairings winner")
            for table, column in map(str.split, columns):
                database.executemany(
                    f"UPDATE {table} SET {column} = ? WHERE night = ? AND {column} = ?",
                    [(new, night, name) for night, name in theirs.items()],
                )

    def _refereed(self, night: Night, pairing: Pairing) -> Pairing:
        """The match is what counts, so a result is safe once its last move is, and an Undo takes it back."""
        if pairing.after_match is None or (night.ended and not pairing.result):
            return pairing
        pair = {plain(name): name for name in pairing.players}
        if pairing.match and pairing.result:
            matches = self._history.between(pairing.match, pairing.match)
            if not matches:
                return pairing
        else:
            matches = self._history.between(pairing.after_match + 1)
        unfinished = None
        for match in (each for each in matches if {plain(r.player) for r in each.results} == pair.keys()):
            result = _result_of(match, pair)
            if not match.finished:
                unfinished = match.number
            elif match.counts and (result.winner or night.kind is not Kind.KNOCKOUT):
                return replace(pairing, result=result, match=match.number)
        return replace(pairing, result=None, match=unfinished)

    def _write(self, database: sqlite3.Connection, night: Night) -> Night:
        database.execute("DELETE FROM nights WHERE id = ?", (night.number,))
        about = (night.started, night.title, night.kind, night.rules, night.ended, *astuple(night.clock))
        number = database.execute(
            "INSERT INTO nights VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", (night.number or None, *about)
        ).lastrowid
        assert number
        database.executemany(
            "INSERT INTO entrants VALUES (?, ?, ?, ?, ?)",
            [(number, count, *astuple(each)) for count, each in enumerate(night.entrants)],
        )
        database.executemany(
            "INSERT INTO pairings VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            [(number, count, *_pairing_row(each)) for count, each in enumerate(night.pairings)],
        )
        return replace(night, number=number)


def _result_of(match: Summary, pair: dict[str, str]) -> GameResult:
    results = {plain(each.player): each for each in match.results}
    first, second = (results[key].score for key in pair)
    winner = next((name for key, name in pair.items() if results[key].won), None)
    return GameResult(winner, (first, second), How.REFEREED, match.when)


def _pairing_row(pairing: Pairing) -> tuple[object, ...]:
    result = pairing.result
    cells = (result.how, result.winner, *(result.scores or (None, None)), result.when) if result else ()
    matches = pairing.after_match, pairing.match
    return (
        pairing.round,
        *pairing.players,
        *matches,
        *(cells or [None] * 5),
        pairing.former_match,
        pairing.table,
    )


def _night(number: int, rows: Sequence[sqlite3.Row]) -> Night:
    heading, entrants, pairings = ([row[2:] for row in rows if row[0] == table] for table in range(3))
    ((started, title, kind, rules, ended, *clock, _, _, _),) = heading
    names = {row[0] for row in entrants}
    games = []
    for round, first, second, after_match, match, how, winner, one, other, when, former, table in pairings:
        if not {first, second} <= names or winner not in (first, second, None):
            raise ValueError(translatable("a pairing names a stranger"))
        result = GameResult(winner, None if one is None else (one, other), How(how), when) if how else None
        games.append(Pairing(round, first, second, result, after_match, match, former, table))
    return Night(
        Kind(kind),
        RuleSet(rules),
        tuple(Entrant(*row[:3]) for row in entrants),
        tuple(games),
        RoundClock(*clock),
        title,
        bool(ended),
        started,
        number,
    )
