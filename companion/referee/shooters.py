"""Who rolled, and which Bakugan: from the turn, the decks, the colour and the direction."""

import math
from collections.abc import Mapping

from calibration.rig import Point
from companion.rules.pieces import Bakugan
from companion.rules.state import Game

# Costs are minus the logarithm of how often a thing happens.
_UNSEEN_MISS = 3.0
_WRONG_END = 4.5
_WRONG_USUAL_END = 1.5  # Until someone has rolled, the rig's ends are only a convention.
_COLOUR_DOUBT = 0.01
_CLEARLY = 0.75


def shootable(game: Game, seat: int) -> tuple[Bakugan, ...]:
    if game.battle:
        return tuple(fighter.bakugan for fighter in game.battle.fighters if fighter.seat == seat)
    return game.seats[seat].hand


def which_bakugan(game: Game, colours: Mapping[str, float]) -> tuple[Bakugan, bool]:
    """The likeliest ball of the player whose turn it is, and whether that is beyond doubt."""
    odds = {b: colours.get(b.attribute, 0) + _COLOUR_DOUBT for b in shootable(game, game.turn)}
    best = max(odds, key=odds.__getitem__)
    return best, odds[best] >= _CLEARLY * sum(odds.values())


class Shooters:
    def __init__(self) -> None:
        self._headings: dict[int, Point] = {}

    def skipped(self, game: Game, colours: Mapping[str, float], heading: Point | None) -> int:
        """How many players' misses must have gone unseen for this roll to be in turn."""
        order = [seat for seat in game.round_from(game.turn) if shootable(game, seat)]

        def cost(skips: int) -> float:
            seat = order[skips]
            colour = max(colours.get(b.attribute, 0) for b in shootable(game, seat)) + _COLOUR_DOUBT
            return skips * _UNSEEN_MISS - math.log(colour) + self._end_cost(game, seat, heading)

        return min(range(len(order)), key=cost)

    def note(self, game: Game, heading: Point | None) -> None:
        """The player whose turn it is rolled this way."""
        if heading:
            self._headings[game.turn] = heading

    def _end_cost(self, game: Game, seat: int, heading: Point | None) -> float:
        usual, cost = self._headings.get(seat), _WRONG_END
        if not usual and len(game.seats) == 2:
            usual, cost = (1 - 2 * seat, 0), _WRONG_USUAL_END
        return cost if heading and usual and heading[0] * usual[0] + heading[1] * usual[1] < 0 else 0
