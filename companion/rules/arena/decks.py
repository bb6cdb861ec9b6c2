"""Starting a game, and what a regular deck looks like."""

from collections.abc import Sequence

from companion.rules.pieces import HouseRules, Player, plain
from companion.rules.state import Game, Seat

_LEAST_OF_EACH = 3


def start(players: Sequence[Player], house: HouseRules | None = None) -> Game:
    """A new game, in which the first player rolls first. Raises ValueError if none can be played."""
    if not 2 <= len(players) <= 4:
        raise ValueError(f"Arena is for two to four players, not {len(players)}")
    if len({plain(player.name) for player in players}) < len(players):
        raise ValueError("two players have the same name")
    for player in players:
        if not player.bakugan:
            raise ValueError(f"{player.name} has no Bakugan to roll")
    if not any(player.gates for player in players):
        raise ValueError("nobody has a Gate Card to lay")
    seats = tuple(Seat(p, p.bakugan, len(p.gates), p.gates, p.abilities) for p in players)
    return Game(seats, house or HouseRules())


def irregularities(players: Sequence[Player]) -> list[str]:
    """How the decks differ from the book's. None of these stops a game."""
    found = []
    if len({(len(player.bakugan), len(player.gates)) for player in players}) > 1:
        found.append("the players do not have the same number of cards and Bakugan")
    for player in players:
        if min(len(player.bakugan), len(player.gates)) < _LEAST_OF_EACH:
            found.append(f"{player.name} has fewer than three cards or three Bakugan")
        if sum(card.special for card in player.gates) > 1:
            found.append(f"{player.name} has more than one Special Ability card")
    return found
