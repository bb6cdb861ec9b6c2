"""Who beat whom. History, the roster, ratings, statistics and club nights all read it here.

A game's result is stored once: by its match's moves, or where it was typed in at a club night, which then
outranks the match. Nothing is copied from one to the other, so they cannot disagree.
"""

import heapq
import sqlite3
from collections.abc import Sequence
from datetime import UTC, datetime
from enum import StrEnum
from itertools import groupby
from operator import attrgetter, itemgetter
from typing import NamedTuple

from companion.rules import RuleSet
from companion.rules.pieces import plain
from companion.store import Store

# A night keeps the result of a match that is deleted, since later rounds rest on it.
_ENTERED = """
    SELECT match, decided, first, second, winner, first_score, second_score,
        match IN (SELECT id FROM matches) AS stored
    FROM pairings WHERE how = 'typed' OR (how = 'refereed' AND NOT stored)"""


class WinOrLoss(StrEnum):
    WON = "won"
    DREW = "drew"  # Everyone was level. Those who are level above another player have all won.
    LOST = "lost"


class Result(NamedTuple):
    player: str
    score: int
    verdict: WinOrLoss | None  # None while the game counts for nothing.
    conceded: int = 0  # Higher for one who held out longer.

    @property
    def won(self) -> bool:
        return self.verdict is WinOrLoss.WON

    @property
    def rank(self) -> tuple[int, int]:
        """Higher is better. One who gave up is below all who played on, whatever the scores."""
        if self.verdict is not WinOrLoss.LOST:
            return 2, 0
        return (0, self.conceded) if self.conceded else (1, self.score)


class Outcome(NamedTuple):
    """How a game that counts came out."""

    when: float  # Seconds since 1970.
    results: tuple[Result, ...]  # By seat.
    teams: bool = False
    match: int | None = None

    def are_rivals(self, seat: int, other: int) -> bool:
        """Partners sit opposite."""
        return (seat - other) % 2 == 1 if self.teams else seat != other


class Summary(NamedTuple):
    """A stored match."""

    number: int
    when: float
    rules: RuleSet
    finished: bool
    results: tuple[Result, ...]
    teams: bool
    typed: bool  # Its result was typed in.
    taken_back: bool  # So it counts for nothing.

    @property
    def started(self) -> datetime:
        return local_time(self.when)

    @property
    def counts(self) -> bool:
        return self.finished and not self.taken_back

    @property
    def winners(self) -> list[str]:
        """All of the players in a draw, as the rules name them."""
        return [each.player for each in self.results if each.verdict in (WinOrLoss.WON, WinOrLoss.DREW)]


def local_time(seconds: float) -> datetime:
    return datetime.fromtimestamp(round(seconds), UTC).astimezone()


def summaries(store: Store, among: str = "", *values: int) -> list[Summary]:
    """Oldest first. `among` is the SQL that picks the matches."""
    with store.reading():
        rows = store.read(
            f"""SELECT id, started, rules, finished, teams, taken_back, player, score, won, conceded
            FROM (SELECT * FROM matches {among}) JOIN results ON match = id ORDER BY id, seat""",
            values,
        )
        span = (rows[0][0], rows[-1][0]) if rows else (0, 0)
        typed = {
            e["match"]: e for e in store.read(f"SELECT * FROM ({_ENTERED}) WHERE match BETWEEN ? AND ?", span)
        }
    return [_summary(list(seats), typed.get(number)) for number, seats in groupby(rows, itemgetter(0))]


def outcomes(store: Store) -> list[Outcome]:
    """Oldest first. A walkover is no game."""
    with store.reading():
        played = [Outcome(e.when, e.results, e.teams, e.number) for e in summaries(store) if e.counts]
        rows = store.read(f"SELECT * FROM ({_ENTERED}) WHERE stored IS NOT 1 ORDER BY decided")
    elsewhere = [
        Outcome(row["decided"], _entered(row, (row["first"], row["second"]), (0, 0))) for row in rows
    ]
    return list(heapq.merge(played, elsewhere, key=attrgetter("when")))


def _summary(seats: Sequence[sqlite3.Row], typed: sqlite3.Row | None) -> Summary:
    number, when, rules, finished, teams, taken_back = seats[0][:6]
    if typed:
        results = _entered(typed, [row["player"] for row in seats], [row["score"] for row in seats])
        return Summary(number, when, RuleSet(rules), True, results, False, True, False)
    top: WinOrLoss | None = WinOrLoss.DREW if all(row[8] for row in seats) else WinOrLoss.WON
    top, rest = (top, WinOrLoss.LOST) if finished and not taken_back else (None, None)
    results = tuple([Result(row[6], row[7], top if row[8] else rest, row[9]) for row in seats])
    return Summary(
        number, when, RuleSet(rules), bool(finished), results, bool(teams), False, bool(taken_back)
    )


def _entered(row: sqlite3.Row, players: Sequence[str], scores: Sequence[int]) -> tuple[Result, ...]:
    """`scores` stand where none were typed."""
    results = []
    for player, score in zip(players, scores, strict=True):
        side = "first" if plain(player) == plain(row["first"]) else "second"
        verdict = {None: WinOrLoss.DREW, row[side]: WinOrLoss.WON}.get(row["winner"], WinOrLoss.LOST)
        results.append(
            Result(player, score if row[f"{side}_score"] is None else row[f"{side}_score"], verdict)
        )
    return tuple(results)
