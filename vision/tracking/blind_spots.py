"""What cannot be explained. It makes calls unsure, and tells the players what to do."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import dist

from calibration.outline import Outline
from companion.common.messages import translatable
from models.pictures import Points
from vision.observations import SURE, Kind, Observation

NO_CARD = translatable("I see no Gate Card. If one is down, tap it in the picture")
OPENED_ON_NOTHING = translatable("A toy opened where I see no card. If one is there, tap it in the picture")
UNKNOWN_THING = translatable(
    "Something lies there that I cannot make out. If it is a Gate Card, tap it in the picture"
)
RESTLESS = translatable("Light or shadows are moving all over the table. Shade it, or steady the camera")

_DOUBTFUL = 0.9 * SURE
_IN_THE_WAY_MM = 200  # From the field's middle.
_CLEAR_OF_CARDS_MM = 15  # An open toy's box can put it so far from where it stands.
_SUSPECTED_MM = (190, 190)  # A card under a toy may lie any way round it, and have neighbours.
_MOST_SPOTS = 12


@dataclass(frozen=True)
class _Spot:
    place: Outline
    why: str


class BlindSpots:
    def __init__(self) -> None:
        self.why = ""  # Empty while the view is known to be good.
        self._spots: list[_Spot] = []  # Where a card may lie unseen.
        self._doubted: _Spot | None = None  # The one that has come into the game.
        self._rolled_at_nothing = False

    def left_by_a_hand(self, thing: Outline, middle: Points, cards: Sequence[Outline]) -> None:
        """Mugs and phones are left about in every game, so one matters only where the first card would go."""
        spot = self._suspect(thing, UNKNOWN_THING)
        if not cards and dist(thing.centre, middle) < _IN_THE_WAY_MM:
            self._doubted = spot

    def cleared(self, place: Outline) -> None:
        """A card is found there, or the table shows again."""
        self._spots = [spot for spot in self._spots if place.depth(spot.place.centre) < -_CLEAR_OF_CARDS_MM]

    def missed(self, at: Points | None, cards: Sequence[Outline], *, opened: bool) -> None:
        """`at` is where the ball stopped, if it did."""
        self._rolled_at_nothing = not cards
        if at is None:
            return
        if opened and all(card.depth(at) < -_CLEAR_OF_CARDS_MM for card in cards):
            self._doubted = self._suspect(Outline(at[0], at[1], _SUSPECTED_MM, 0), OPENED_ON_NOTHING)
        else:
            self._doubted = next((spot for spot in self._spots if spot.place.depth(at) > 0), self._doubted)

    def judge(self, t: float, events: list[Observation], *, restless: bool) -> list[Observation]:
        """The same events, less sure while there is doubt, with word of any change in it."""
        if any(e.kind is Kind.CARD_LAID or (e.kind is Kind.STAND and e.is_open and e.sure) for e in events):
            self._doubted, self._rolled_at_nothing = None, False  # The game is in view after all.
        self._doubted = self._doubted if self._doubted in self._spots else None
        was = self.why
        self.why = (
            RESTLESS
            if restless
            else self._doubted.why
            if self._doubted
            else NO_CARD * self._rolled_at_nothing
        )
        if self.why:
            events = [replace(e, chance=min(e.chance, _DOUBTFUL)) if e.is_call else e for e in events]
        if self.why == was:
            return events
        return [Observation(t, Kind.VIEW_DOUBTED if self.why else Kind.VIEW_TRUSTED, why=self.why), *events]

    def _suspect(self, place: Outline, why: str) -> _Spot:
        self._spots = [*self._spots[-_MOST_SPOTS:], spot := _Spot(place, why)]
        return spot
