"""Wins and stand rates by toy, card, deck and rival, and ratings over time."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from companion.collection import Collection, Sort
from companion.history.elo import rate
from companion.history.ledger import Outcome, WinOrLoss
from companion.history.matches import History
from companion.history.standings import meetings
from companion.history.tallies import DECK, Used, deck_used
from companion.rules.pieces import plain

RIVAL = "rival"
_WON, _LOST = WinOrLoss.WON, WinOrLoss.LOST  # An enum's members are slow to look up, once for each row.


class By(StrEnum):
    TOY = "toys"
    CARD = "cards"
    DECK = "decks"
    RIVAL = "rivals"
    RATING = "rating"
    SET = "sets"


_SORTS = {By.TOY: (Sort.BAKUGAN,), By.CARD: (Sort.GATE, Sort.ABILITY, Sort.SUPPORT), By.DECK: (DECK,)}


@dataclass
class Record:
    """One player's games with one piece or deck, or against one rival."""

    player: str
    used: Used
    won: int = 0
    drawn: int = 0
    lost: int = 0
    rolls: int = 0
    stands: int = 0

    @property
    def games(self) -> int:
        return self.won + self.drawn + self.lost

    @property
    def win_rate(self) -> float:
        return self.won / self.games

    @property
    def stand_rate(self) -> float | None:
        """None where every game was played at another table."""
        return self.stands / self.rolls if self.rolls else None

    def count(self, verdict: WinOrLoss | None, rolls: int, stands: int) -> None:
        if verdict is _WON:
            self.won += 1
        elif verdict is _LOST:
            self.lost += 1
        else:
            self.drawn += 1
        self.rolls += rolls
        self.stands += stands


class Rating(NamedTuple):
    """A player's, after one game."""

    player: str
    when: float
    match: int | None
    verdict: WinOrLoss | None
    elo: int


class _Records:
    """Letter case and spacing part no records. The latest spelling is shown."""

    def __init__(self) -> None:
        self._by_key: dict[tuple[object, ...], Record] = {}
        self._as_spelt: dict[tuple[object, ...], Record] = {}

    def of(self, player: str, used: tuple[str, str, str, int]) -> Record:
        if not (record := self._as_spelt.get((player, used))):
            key = plain(player), used[0], plain(used[1]), *used[2:]
            record = self._as_spelt[player, used] = self._by_key.setdefault(
                key, Record(player, spelt := Used(*used))
            )
            record.player, record.used = player, spelt
        return record

    def most_played_first(self) -> list[Record]:
        return sorted(
            self._by_key.values(), key=lambda each: (-each.games, -each.rolls, each.player, each.used)
        )


def records(history: History, by: By, player: str | None = None) -> list[Record]:
    """By toy, card, deck or rival. For all but toys, call `History.tally_old_matches` first."""
    found, wanted = _Records(), player and plain(player)
    with history.store.reading():
        games = history.outcomes()
        rows = _tallies(history, _SORTS.get(by, (DECK,)), wanted)
    if by is By.RIVAL:
        _count_rivals(found, games, {row[:2]: row[6:] for row in rows}, wanted)
        return found.most_played_first()
    results = {game.match: game.results for game in games}
    named = _deck_namer(Collection(history.store)) if by is By.DECK else None
    for row in rows:
        if seats := results.get(row[0]):
            result = seats[row[1]]
            used = named(result.player, Used(*row[2:6])) if named else row[2:6]
            found.of(result.player, used).count(result.verdict, row[6], row[7])
    return found.most_played_first()


def ratings_over_time(games: Iterable[Outcome], player: str | None = None) -> list[Rating]:
    ratings, found = dict[str, float](), []
    for game in games:
        rate(ratings, game)
        found += [
            Rating(each.player, game.when, game.match, each.verdict, round(ratings[plain(each.player)]))
            for each in game.results
            if not player or plain(each.player) == plain(player)
        ]
    return found


def _tallies(
    history: History, sorts: Sequence[str], player: str | None
) -> list[tuple[int, int, str, str, str, int, int, int]]:
    theirs = (
        "(SELECT match, seat FROM results WHERE plain(player) = ?) CROSS JOIN tallies USING (match, seat)"
    )
    query = f"SELECT * FROM {theirs if player else 'tallies'} WHERE sort IN ({','.join('?' * len(sorts))})"
    return history.store.read_tuples(query, [player, *sorts] if player else sorts)


def _count_rivals(
    found: _Records,
    games: Iterable[Outcome],
    rolled: dict[tuple[int, int], tuple[int, int]],
    wanted: str | None,
) -> None:
    for game in games:
        for seat, result in enumerate(game.results):
            if wanted in (None, plain(result.player)):
                rolls, stands = rolled.get((game.match or 0, seat), (0, 0))
                for rival, verdict in meetings(game, seat):
                    found.of(result.player, (RIVAL, rival, "", 0)).count(verdict, rolls, stands)


def _deck_namer(collection: Collection) -> Callable[[str, Used], Used]:
    """What was brought goes by the saved deck with those very pieces, or else the one with those toys."""
    by_toys = defaultdict[tuple[str, str], list[tuple[str, int]]](list)
    for deck in collection.decks():
        used = deck_used(collection.player(deck, deck.name))
        by_toys[plain(used.name), used.detail].append((deck.name, used.figure))

    def named(player: str, used: Used) -> Used:
        decks = by_toys.get((plain(used.name), used.detail), [])
        names = [name for name, figure in decks if figure == used.figure] or [
            n for n, _ in decks if len(decks) == 1
        ]
        name = min(names, key=lambda name: plain(name) != plain(player), default=used.name)
        return Used(DECK, name, used.detail, 0)

    return named
