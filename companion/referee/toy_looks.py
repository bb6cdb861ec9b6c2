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
        """Only where colour leaves a doubt."""
        if seen.kind not in (Kind.STAND, Kind.MISS, Kind.PLACED) or (cutout := cutout_of(seen)) is None:
            return ()
        toys = {
            (seat, prices.look_name(ball)): ball
            for seat, piles in enumerate(game.seats)
            for ball in piles.player.bakugan
        }
        looks = {key: self._of(*key, ball, bool(seen.is_open)) for key, ball in toys.items()}
        alike = {
            key: looks[key]
            for key, ball in toys.items()
            if ball.any_colour
            or prices.wrong_colour(ball, seen.colours) < _PLAUSIBLE
            or figures.is_same(cutout, looks[key])
        }
        found = []
        if (verdict := figures.tell_apart(cutout, alike)).likely:
            best = verdict.likely[0]
            found += [Likeness(*best, verdict.sure, of_all=True)] * figures.is_same(cutout, alike[best])
        # Closed, two balls of one colour look too much the same to bet a battle on.
        for seat in range(len(game.seats)) if seen.is_open else ():
            own = {key: each for key, each in alike.items() if key[0] == seat and toys[key].colour}
            if len(own) > 1 and (verdict := figures.tell_apart(cutout, own)).sure:
                found.append(Likeness(*verdict.likely[0], sure=True))
        return tuple(found)

    def _of(self, seat: int, name: str, ball: Bakugan, is_open: bool) -> list[Picture]:
        now = (each for each in self._looks.values() if (each.seat, each.name) == (seat, name))
        stored = () if ball.unknown else self._stored(ball.to_keep, is_open)
        return [*(each.cutout for each in now if each.open == is_open), *stored]
