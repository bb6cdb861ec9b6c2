"""The camera's calls against the true events."""

import math
from dataclasses import dataclass, field

from calibration.rig import Point
from companion.judging.truth import Event, Truth
from companion.live.loop import Moment
from vision.observations import Kind

ROLLS = (Kind.STAND, Kind.MISS)
_OF_CARDS = (Kind.CARD_LAID, Kind.CARD_FLIPPED, Kind.CARD_TAKEN)
_JUDGED = (*ROLLS, *_OF_CARDS, Kind.KNOCKED_OFF, Kind.PLACED)
_NEAR_MM = 28  # Under half a card's width, so that a call fits one card alone.
_PILE_MM = 90
_LATEST_S = 3.0


@dataclass
class Calls:
    """Notes each call as it is made. With no rig its millimetres are its own, so it goes by pixels."""

    truth: Truth
    made: list[Event] = field(default_factory=list)
    until: float = 0.0

    def see(self, moment: Moment) -> None:
        self.until = moment.t
        for seen in (each for each in moment.seen if each.kind in _JUDGED and not each.felt):
            at, card = (self.true_place(moment, each) if each else None for each in (seen.at, seen.card))
            self.made.append(Event(seen.kind, seen.t, seen.t, at, card, seen.is_open, seen.sure))

    def true_place(self, moment: Moment, at: Point) -> Point:
        return self.truth.place_of(moment.scene.view.to_pixel(at))


@dataclass(frozen=True)
class CallMarks:
    events: int
    uncalled: list[Event]
    false: list[Event]  # A roll that was called as doubtful is a question, and is not among them.

    @property
    def sure_and_wrong(self) -> list[Event]:
        return [call for call in self.false if call.kind in ROLLS]


def mark_calls(calls: Calls) -> CallMarks:
    """Watching stops when the game is decided, so what was under way then or came later is left out."""
    spare, events, uncalled = list(calls.made), 0, []
    for true in (each for each in calls.truth.events if each.sure and each.kind in _JUDGED):
        if call := next((each for each in spare if _agrees(each, true)), None):
            spare.remove(call)
        elif true.t + _LATEST_S > calls.until:
            continue
        else:
            uncalled.append(true)
        events += 1
    false = [e for e in spare if (e.sure or e.kind not in ROLLS) and not _is_excused(e, calls.truth)]
    return CallMarks(events, uncalled, false)


def _agrees(call: Event, true: Event) -> bool:
    places = () if true.kind is Kind.MISS else ((call.at, true.at), (call.card, true.card))
    return (
        call.kind is true.kind
        and true.began <= call.t <= true.t + _LATEST_S
        and all(not wanted or (said and math.dist(said, wanted) < _NEAR_MM) for said, wanted in places)
        and (true.kind is not Kind.STAND or true.open in (None, call.open))
    )


def _is_excused(call: Event, truth: Truth) -> bool:
    """What is said of a won pile, or of a card that was turned over in the hand."""
    piled = any(call.at and math.dist(call.at, pile) < _PILE_MM for pile in truth.piles)
    return (call.kind in _OF_CARDS and piled) or any(not e.sure and _agrees(call, e) for e in truth.events)
