"""Turning a roll and the toys at rest into stands, misses and knock-offs."""

from dataclasses import dataclass, replace

import numpy as np

from calibration.rig import Point
from models.classes import ATTRIBUTES
from models.pictures import Points
from vision.cards import Card, Cards
from vision.events import Kind, TableEvent
from vision.rolls import Track, nearest_on_step
from vision.toys import Comings, Toy

_TRACKED_ERROR_MM = 3.0
_BOXED_ERROR_MM = 8.0
_SLIDE_MM = 24
_CLEARLY = 0.85
_LATE_OPENING_S = 0.6


@dataclass(frozen=True)
class _Waiting:
    """A closed ball on a card, which gets a moment more to open."""

    until: float
    toy: Toy
    events: list[TableEvent]  # The stand comes last.


class Caller:
    def __init__(self, cards: Cards) -> None:
        self._cards = cards
        self._waiting: _Waiting | None = None

    def overdue(self, t: float) -> float:
        """For how long a closed ball's call has been due; negative if none is."""
        return t - self._waiting.until if self._waiting else -1

    def stop_waiting(self, t: float) -> list[TableEvent]:
        waiting, self._waiting = self._waiting, None
        if not waiting:
            return []
        *knocked, stand = (replace(event, t=t) for event in waiting.events)
        return [*knocked, replace(stand, open=waiting.toy.seen.is_open)]

    def call(self, t: float, comings: Comings, roll: Track | None, still_since: float) -> list[TableEvent]:
        rolled = comings.rolled if roll else self._untracked(comings)
        others = [toy for toy in comings.new if toy is not rolled]
        events = self._openings(t, comings) + self._placings(t, others)
        if rolled:
            call = _landing(t, rolled, roll, self._cards)
        elif roll:
            call = miss(t, roll, sure=self._cards.under(roll.end)[1] < -_SLIDE_MM)
        else:
            return events
        knocked = [
            # It is only certain when the toy turns up somewhere else.
            replace(_toy_event(t, Kind.KNOCKED_OFF, toy, card), sure=toy.is_among(others))
            for toy in comings.gone
            if (card := self._card_of(toy))
            and not toy.handled
            and not toy.is_among([other for other in others if other.card_id == card.id])
        ]
        events += self.stop_waiting(t)
        if rolled and call.kind is Kind.STAND and not call.open:
            self._waiting = _Waiting(still_since + _LATE_OPENING_S, rolled, [*knocked, call])
            return events
        return [*events, *knocked, call]

    def _card_of(self, toy: Toy) -> Card | None:
        return next((card for card in self._cards.on_field if card.id == toy.card_id), None)

    def _untracked(self, comings: Comings) -> Toy | None:
        """A toy that got onto a card with no hand near was rolled, even if too fast to follow."""
        landed = (toy for toy in comings.new if not toy.handled and self._cards.under(toy.at)[1] > 0)
        return max(landed, key=lambda toy: toy.seen.strength, default=None)

    def _openings(self, t: float, comings: Comings) -> list[TableEvent]:
        events = []
        for toy in comings.opened:
            if self._waiting and self._waiting.toy is toy:
                events += self.stop_waiting(t)
            elif (card := self._card_of(toy)) and not toy.handled:
                events.append(_toy_event(t, Kind.OPENED, toy, card))
        return events

    def _placings(self, t: float, toys: list[Toy]) -> list[TableEvent]:
        events = []
        for toy in toys:
            card, depth = self._cards.under(toy.at)
            if card and depth > 0:
                toy.card_id = card.id
                if toy.handled:
                    events.append(_toy_event(t, Kind.PLACED, toy, card))
        return events


def _point(at: Points) -> Point:
    return float(at[0]), float(at[1])


def _odds(colours: Points) -> dict[str, float]:
    return dict(zip(ATTRIBUTES, (colours / colours.sum()).tolist(), strict=True))


def _toy_event(t: float, kind: Kind, toy: Toy, card: Card) -> TableEvent:
    return TableEvent(
        t,
        kind,
        at=_point(toy.at),
        card=card.centre,
        card_id=card.id,
        open=toy.seen.is_open,
        colours=_odds(toy.colours),
    )


def miss(t: float, roll: Track, *, sure: bool) -> TableEvent:
    return TableEvent(t, Kind.MISS, sure, colours=_odds(roll.colours), heading=roll.heading)


def _landing(t: float, toy: Toy, roll: Track | None, cards: Cards) -> TableEvent:
    """The call for a rolled toy at rest. Sharpens the toy's place and colour with the roll's."""
    error = _BOXED_ERROR_MM if toy.seen.is_open else _TRACKED_ERROR_MM
    if roll:
        toy.colours = toy.colours * toy.seen.strength + roll.colours
        toy.colours /= toy.colours.sum()
        if toy.seen.is_open and (stopped := _where_it_stopped(roll, toy.at)) is not None:
            toy.at, error = stopped, _TRACKED_ERROR_MM
    card, depth = cards.under(toy.at)
    heading = roll.heading if roll else None
    # Only steel opens a ball, so an open one at a card's very edge is more likely on it.
    if not card or depth < (-error if toy.seen.is_open else 0):
        # An open toy far from any card may mean that a card went unseen.
        sure = toy.seen.open_odds < _CLEARLY and depth < (-_SLIDE_MM if toy.seen.is_open else -error)
        return TableEvent(t, Kind.MISS, sure, colours=_odds(toy.colours), heading=heading)
    toy.card_id = card.id
    plain = max(toy.seen.open_odds, 1 - toy.seen.open_odds) > _CLEARLY
    return replace(_toy_event(t, Kind.STAND, toy, card), sure=depth > error and plain, heading=heading)


def _where_it_stopped(roll: Track, boxed: Points) -> Points | None:
    """An open toy's box is lopsided, but it stands where the ball stopped.

    That is within one more step of the last place where it was seen closed.
    """
    before, last = roll.certain[-2:]
    stopped = nearest_on_step(boxed, last.at, last.at - before.at)
    return stopped if np.linalg.norm(stopped - boxed) < _SLIDE_MM else None
