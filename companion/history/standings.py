"""Wins, ratings and stand rates, from finished matches. A name's letter case and spacing do not count."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from companion.history.elo import START, rate
from companion.history.matches import History, Result
from companion.rules.pieces import plain


@dataclass(frozen=True)
class Outcome:
    """How a finished game came out."""

    when: float  # Seconds since 1970.
    results: tuple[Result, ...]
    teams: bool = False
    match: int | None = None

    @property
    def drawn(self) -> bool:
        return all(each.won for each in self.results)


@dataclass(frozen=True)
class Standing:
    player: str
    elo: int = round(START)
    played: int = 0
    wins: int = 0  # With the draws, which are wins that everyone shared.
    draws: int = 0

    @property
    def outright_wins(self) -> int:
        return self.wins - self.draws

    @property
    def losses(self) -> int:
        return self.played - self.wins


@dataclass(frozen=True)
class Rivalry:
    rival: str
    won: int
    drawn: int
    lost: int

    @property
    def played(self) -> int:
        return self.won + self.drawn + self.lost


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


def outcomes(history: History) -> list[Outcome]:
    """Of every finished match, oldest first."""
    rows = history.store.read(
        """SELECT id, started, teams, player, score, won FROM matches JOIN results ON match = id
        WHERE finished ORDER BY id, seat"""
    )
    return [
        Outcome(started, tuple(Result(row[3], row[4], bool(row[5])) for row in results), bool(teams), number)
        for (number, started, teams), results in groupby(rows, key=lambda row: row[:3])
    ]


def standings(games: Sequence[Outcome]) -> list[Standing]:
    """Highest rating first. Worked out afresh, so that undoing or deleting a match leaves nothing stale."""
    ratings, names = dict[str, float](), dict[str, str]()
    played, wins, draws = Counter[str](), Counter[str](), Counter[str]()
    for game in games:
        rate(ratings, {plain(each.player): each.rank for each in game.results}, game.teams)
        for each in game.results:
            names[key := plain(each.player)] = each.player
            played[key] += 1
            wins[key] += each.won
            draws[key] += game.drawn
    best_first = sorted(ratings, key=lambda key: -ratings[key])
    return [
        Standing(names[key], round(ratings[key]), played[key], wins[key], draws[key]) for key in best_first
    ]


def placed(ranked: Sequence[Standing]) -> list[tuple[int, Standing]]:
    """Each with their place. Equal records share one, though the order of their games parts their ratings."""
    records = [(each.played, each.wins, each.draws) for each in ranked]
    best = {record: each.elo for record, each in reversed(list(zip(records, ranked, strict=True)))}
    ratings = sorted((best[record] for record in records), reverse=True)
    places = [ratings.index(best[record]) + 1 for record in records]
    return sorted(zip(places, ranked, strict=True), key=lambda each: each[0])


def rivalries(games: Sequence[Outcome], player: str) -> list[Rivalry]:
    """Most played first. In a game of three or four, each pair of rivals meets."""
    names, tallies = dict[str, str](), defaultdict[str, Counter[int]](Counter)
    for game in games:
        if mine := next((each for each in game.results if plain(each.player) == plain(player)), None):
            for other in game.results:
                if other is not mine and not (game.teams and other.won == mine.won):
                    names[plain(other.player)] = other.player
                    tallies[plain(other.player)][(mine.rank > other.rank) - (mine.rank < other.rank)] += 1
    found = [Rivalry(names[key], tally[1], tally[0], tally[-1]) for key, tally in tallies.items()]
    return sorted(found, key=lambda each: -each.played)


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


def tally_words(won: int, drawn: int, lost: int) -> str:
    """Such as "3 wins, 1 loss"."""
    counts = ((won, "win", "s"), (drawn, "draw", "s"), (lost, "loss", "es"))
    return ", ".join(f"{n} {word}{ending * (n != 1)}" for n, word, ending in counts if n) or "no games yet"


def record_words(record: Standing) -> str:
    return tally_words(record.outright_wins, record.draws, record.losses)
