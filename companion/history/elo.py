"""Elo ratings. In a game of three or four, each pair of rivals meets, and the meetings add up to one game."""

from collections.abc import Mapping, MutableMapping
from itertools import combinations

START = 1000.0
_K = 32


def rate(
    ratings: MutableMapping[str, float], places: Mapping[str, tuple[bool, int]], teams: bool = False
) -> None:
    """Updates `ratings` by one match. A place is whether the player won, then their score."""
    pairs = [
        pair for pair in combinations(places, 2) if not teams or places[pair[0]][0] != places[pair[1]][0]
    ]
    changes = dict.fromkeys(places, 0.0)
    for one, other in pairs:
        expected = 1 / (1 + 10 ** ((ratings.get(other, START) - ratings.get(one, START)) / 400))
        got = 0.5 if places[one] == places[other] else float(places[one] > places[other])
        change = _K * (got - expected) * len(places) / (2 * len(pairs))
        changes[one] += change
        changes[other] -= change
    for player, change in changes.items():
        ratings[player] = ratings.get(player, START) + change
