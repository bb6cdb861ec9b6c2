"""Who rolled, and which Bakugan: from the turn, the decks, the colour and the direction."""

import math
from collections.abc import Mapping, Sequence

from calibration.rig import Point
from companion.referee.record import Record
from companion.rules import Bakugan, Game, Treatment
from companion.rules.effects.counts import rollable

# Costs are minus the logarithm of how often a thing happens.
_UNSEEN_MISS = 3.0
_WRONG_END = 4.5
_WRONG_USUAL_END = 1.5  # Until someone has rolled, the rig's ends are only a convention.
_COLOUR_DOUBT = 0.01
_ODD_FINISH = 0.15  # A special treatment may look like any colour.
_CLEARLY = 0.75


def shootable(game: Game, seat: int) -> tuple[Bakugan, ...]:
    """What the seat would roll from, were the turn to come round to it."""
    if game.battle and game.battle.fury is None and seat not in game.battle.to_shoot:
        return ()
    if game.book.one_ball and seat != game.turn:
        return ()  # Whoever misses rolls again, so no miss could have passed the turn.
    return rollable(game, seat) or (() if game.battle else game.seats[seat].used)


def odds(ball: Bakugan, colours: Mapping[str, float]) -> float:
    odd = ball.treatment in (Treatment.CLEAR, Treatment.PEARL, Treatment.OTHER)
    return colours.get(ball.attribute, 0) + (_ODD_FINISH if odd else _COLOUR_DOUBT)


def likeliest(among: Sequence[Bakugan], colours: Mapping[str, float]) -> tuple[list[Bakugan], bool]:
    """The balls, likeliest first, and whether the first is beyond doubt."""
    chances = {ball: odds(ball, colours) for ball in among}
    ranked = sorted(chances, key=lambda ball: -chances[ball])
    return ranked, chances[ranked[0]] >= _CLEARLY * sum(chances.values())


def skipped(record: Record, colours: Mapping[str, float], heading: Point | None) -> list[int]:
    """The seats in turn, up to the one that likeliest made this roll."""
    game = record.game
    order = [seat for seat in game.round_from(game.turn) if shootable(game, seat)]

    def cost(skips: int) -> float:
        colour = max(odds(ball, colours) for ball in shootable(game, order[skips]))
        return skips * _UNSEEN_MISS - math.log(colour) + _end_cost(record, order[skips], heading)

    return order[: min(range(len(order)), key=cost, default=0) + 1]


def _end_cost(record: Record, seat: int, heading: Point | None) -> float:
    usual, cost = record.headings.get(seat), _WRONG_END
    if not usual and len(record.game.seats) == 2:
        usual, cost = (1 - 2 * seat, 0), _WRONG_USUAL_END
    return cost if heading and usual and heading[0] * usual[0] + heading[1] * usual[1] < 0 else 0
