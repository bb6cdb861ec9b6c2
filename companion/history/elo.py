"""Elo ratings. In a game of three or four, each pair of rivals meets, and the meetings add up to one game."""

from collections.abc import MutableMapping
from itertools import combinations

from companion.history.ledger import Outcome
from companion.rules.pieces import plain

START = 1000.0
_K = 32


def rate(ratings: MutableMapping[str, float], game: Outcome) -> None:
    """Updates `ratings`, which go by `plain` names."""
    names, ranks = [plain(each.player) for each in game.results], [each.rank for each in game.results]
    before = [ratings.setdefault(name, START) for name in names]
    pairs = [pair for pair in combinations(range(len(names)), 2) if game.are_rivals(*pair)]
    for one, other in pairs:
        expected = 1 / (1 + 10 ** ((before[other] - before[one]) / 400))
        got = 0.5 if ranks[one] == ranks[other] else float(ranks[one] > ranks[other])
        change = _K * (got - expected) * len(names) / (2 * len(pairs))
        ratings[names[one]] += change
        ratings[names[other]] -= change
