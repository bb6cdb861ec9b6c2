"""Wins, ratings and stand rates, from finished matches. A name's letter case and spacing do not count."""

from collections import Counter
from dataclasses import dataclass
from functools import cache
from itertools import groupby

from companion.history import elo
from companion.history.matches import History
from companion.rules.pieces import plain


@dataclass(frozen=True)
class Standing:
    player: str
    elo: int
    played: int
    wins: int


@dataclass(frozen=True)
class ToyRecord:
    player: str
    toy: str
    attribute: str
    g: int
    rolls: int
    stands: int

    @property
    def stand_rate(self) -> float:
        return self.stands / self.rolls


def standings(history: History) -> list[Standing]:
    """Highest rating first. Worked out afresh, so that undoing or deleting a match leaves nothing stale."""
    rows = history.store.read(
        """SELECT id, teams, player, won, score FROM matches JOIN results ON match = id
        WHERE finished ORDER BY id"""
    )
    key, ratings = cache(plain), dict[str, float]()
    for (_, teams), results in groupby(rows, key=lambda row: row[:2]):
        elo.rate(ratings, {key(player): (won, score) for _, _, player, won, score in results}, teams)
    names = {key(row[2]): row[2] for row in rows}
    played, wins = Counter(key(row[2]) for row in rows), Counter(key(row[2]) for row in rows if row[3])
    best_first = sorted(ratings, key=lambda each: -ratings[each])
    return [Standing(names[each], round(ratings[each]), played[each], wins[each]) for each in best_first]


def toy_records(history: History) -> list[ToyRecord]:
    """Most rolled first."""
    records: dict[tuple[str, str, str, int], ToyRecord] = {}
    for player, toy, attribute, g, rolls, stands in history.store.read(
        """SELECT player, toy, attribute, g, sum(rolls), sum(stands) FROM rolls
        GROUP BY player, toy, attribute, g"""
    ):
        key = (plain(player), plain(toy), attribute, g)
        if before := records.get(key):
            rolls, stands = rolls + before.rolls, stands + before.stands
        records[key] = ToyRecord(player, toy, attribute, g, rolls, stands)
    return sorted(records.values(), key=lambda record: -record.rolls)
