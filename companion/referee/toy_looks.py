"""How each toy looks on this table, open and closed, so that it is known again whatever its colour."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from companion.referee import prices
from companion.referee.evidence import Likeness
from companion.rules import Bakugan, Game
from models.pictures import Picture
from vision.observations import Kind, Observation
from vision.recognition import figures

Stored = Callable[[Bakugan, bool], Sequence[Picture]]  # A toy's looks from earlier games, open or not.

_PLAUSIBLE = 2.0  # The price of a colour that a toy may well be.
_SAME = 1.0  # The log odds from which a toy of another colour hardly ever looks so alike.
_MOST_LOOKS = 120


@dataclass(frozen=True)
class Look:
    seat: int
    name: str
    open: bool
    cutout: Picture


def cutout_of(seen: Observation) -> Picture | None:
    if seen.picture is None or seen.behind is None or seen.open is None:
        return None
    return figures.cut_out(seen.picture, seen.behind)


class ToyLooks:
    def __init__(self, stored: Stored = lambda *_: ()) -> None:
        self._stored = stored
        self._looks: dict[int, Look] = {}  # By the step of the roll, which may yet be put down to another.

    def learn(self, step: int, look: Look | None) -> None:
        self._looks.pop(step, None)
        if look:
            self._looks = dict(list(self._looks.items())[1 - _MOST_LOOKS :]) | {step: look}

    def likenesses(self, seen: Observation, game: Game) -> tuple[Likeness, ...]:
        """Of the toys that it may be."""
        if seen.kind not in (Kind.STAND, Kind.MISS, Kind.PLACED) or (cutout := cutout_of(seen)) is None:
            return ()
        found: dict[tuple[int, str], float] = {}
        for seat, piles in enumerate(game.seats):
            for ball in (each for each in piles.player.bakugan if each.colour):
                looks = self._of(seat, name := prices.look_name(ball), ball, bool(seen.is_open))
                odds = figures.same_toy_odds(cutout, looks) if looks else 0.0
                if odds > _SAME or prices.wrong_colour(ball, seen.colours) < _PLAUSIBLE:
                    found[seat, name] = odds
        if not any(found.values()):
            return ()
        # Closed, two balls of one colour look much more alike.
        weight = 1 if seen.is_open else 0.5
        unmet = {seat for (seat, _), odds in found.items() if not odds}
        return tuple(
            Likeness(
                seat,
                name,
                round(weight * (prices.tempered(odds) if seat in unmet else odds), 2),
                odds > _SAME,
            )
            for (seat, name), odds in found.items()
        )

    def _of(self, seat: int, name: str, ball: Bakugan, is_open: bool) -> list[Picture]:
        now = (each for each in self._looks.values() if (each.seat, each.name) == (seat, name))
        stored = () if ball.unknown else self._stored(ball.to_keep, is_open)
        return [*(each.cutout for each in now if each.open == is_open), *stored]
