"""Wins and ratings, worked out afresh from the ledger. A name's letter case and spacing do not count."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from companion.common.messages import Words, counted, joined, say
from companion.history.elo import START, rate
from companion.history.ledger import Outcome, WinOrLoss
from companion.rules.pieces import plain


@dataclass(frozen=True)
class Standing:
    player: str
    elo: int = round(START)
    wins: int = 0
    draws: int = 0
    losses: int = 0

    @property
    def played(self) -> int:
        return self.wins + self.draws + self.losses


@dataclass(frozen=True)
class Rivalry:
    rival: str
    won: int
    drawn: int
    lost: int

    @property
    def played(self) -> int:
        return self.won + self.drawn + self.lost


def standings(games: Sequence[Outcome]) -> list[Standing]:
    """Highest rating first."""
    ratings, names, counts = dict[str, float](), dict[str, str](), Counter[tuple[str, WinOrLoss | None]]()
    for game in games:
        rate(ratings, game)
        for each in game.results:
            names[key := plain(each.player)] = each.player
            counts[key, each.verdict] += 1
    return [
        Standing(names[key], round(ratings[key]), *(counts[key, verdict] for verdict in WinOrLoss))
        for key in sorted(ratings, key=lambda key: -ratings[key])
    ]


def placed(ranked: Sequence[Standing]) -> list[tuple[int, Standing]]:
    """Each with their place. Equal records share one, though the order of their games parts their ratings."""
    records = [(each.played, each.wins, each.draws) for each in ranked]
    best = {record: each.elo for record, each in reversed(list(zip(records, ranked, strict=True)))}
    ratings = sorted((best[record] for record in records), reverse=True)
    places = [ratings.index(best[record]) + 1 for record in records]
    return sorted(zip(places, ranked, strict=True), key=lambda each: each[0])


def meetings(game: Outcome, seat: int) -> Iterator[tuple[str, WinOrLoss]]:
    """How that seat did against each rival. In a game of three or four, each pair of rivals meets."""
    mine = game.results[seat].rank
    for other, result in enumerate(game.results):
        if game.are_rivals(seat, other):
            theirs = result.rank
            yield (
                result.player,
                WinOrLoss.DREW if mine == theirs else WinOrLoss.WON if mine > theirs else WinOrLoss.LOST,
            )


def rivalries(games: Sequence[Outcome], player: str) -> list[Rivalry]:
    """Most played first."""
    names, tallies, key = dict[str, str](), defaultdict[str, Counter[WinOrLoss]](Counter), plain(player)
    for game in games:
        for seat, result in enumerate(game.results):
            for rival, verdict in meetings(game, seat) if plain(result.player) == key else ():
                names[plain(rival)] = rival
                tallies[plain(rival)][verdict] += 1
    found = [Rivalry(names[key], *(tally[each] for each in WinOrLoss)) for key, tally in tallies.items()]
    return sorted(found, key=lambda each: -each.played)


def tally_words(won: int, drawn: int, lost: int) -> Words:
    """Such as "3 wins, 1 loss"."""
    counts = (
        counted("{count} win", "{count} wins", won),
        counted("{count} draw", "{count} draws", drawn),
        counted("{count} loss", "{count} losses", lost),
    )
    return joined(each for each in counts if each.fields["count"]) or say("no games yet")


def record_words(record: Standing) -> Words:
    return tally_words(record.wins, record.draws, record.losses)
