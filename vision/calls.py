"""Turning rolls and the toys at rest into stands, misses and knock-offs."""

from dataclasses import dataclass, replace

import numpy as np

from calibration.rig import Point
from models.classes import ATTRIBUTES
from models.pictures import Points
from vision.cards import Card, Cards
from vision.detector import CLEARLY, Detection
from vision.events import CardAtRest, Kind, Layout, TableEvent, ToyAtRest
from vision.toys import SLIDE_MM, Comings, Toy
from vision.tracks import Track

_LATE_OPENING_S = 0.6
_CUT_SHORT_S = 0.5
_SURELY_CLOSED, _PLAINLY = 0.03, 0.6


@dataclass(frozen=True)
class _Waiting:
    """A closed ball on a card, which gets a moment more to open."""

    until: float
    toy: Toy
    roll: Track | None
    knocked: list[TableEvent]


class Caller:
    def __init__(self, cards: Cards) -> None:
        self._cards = cards
        self._waiting: _Waiting | None = None

    @property
    def waiting(self) -> bool:
        return self._waiting is not None

    def overdue(self, t: float) -> float:
        """For how long a closed ball's call has been due; negative if none is."""
        return t - self._waiting.until if self._waiting else -1

    def stop_waiting(self, t: float) -> list[TableEvent]:
        waiting, self._waiting = self._waiting, None
        if not waiting:
            return []
        return [
            *(replace(each, t=t) for each in waiting.knocked),
            self._landing(t, waiting.toy, waiting.roll),
        ]

    def call(self, t: float, comings: Comings, rolls: list[Track], still_since: float) -> list[TableEvent]:
        shots: list[tuple[Track | None, Toy | None]] = [(roll, comings.rolled.get(roll)) for roll in rolls]
        if not rolls and (untracked := self._untracked(comings)):
            shots = [(None, untracked)]
        others = [toy for toy in comings.new if all(toy is not rolled for _, rolled in shots)]
        events = self._openings(t, comings) + self._placings(t, others)
        for roll, toy in shots:
            hit = [gone for gone in comings.gone if roll is _nearest(rolls, gone)]
            knocked = self._knocks(t, hit, others, toy)
            events += self.stop_waiting(t)
            if toy and not toy.seen.is_open and self._landing(t, toy, roll).kind is Kind.STAND:
                self._waiting = _Waiting(still_since + _LATE_OPENING_S, toy, roll, knocked)
            elif toy:
                events += [*knocked, self._landing(t, toy, roll)]
            elif roll:
                events += [*knocked, self.miss(t, roll, sure=self._had_no_chance(roll))]
        return events

    def miss(self, t: float, roll: Track, *, sure: bool) -> TableEvent:
        """For a ball that is not to be seen at rest."""
        card = None if sure else self._cards.under(roll.end)[0]
        call = TableEvent(t, Kind.MISS, sure, colours=_odds(roll.colours), heading=roll.heading)
        return replace(call, other_card_id=card.id if card else None, picture=roll.picture)

    def layout(self, toys: list[Toy]) -> Layout:
        return Layout(
            tuple(
                CardAtRest(card.id, card.centre, card.face_up, card.outline) for card in self._cards.on_field
            ),
            tuple(
                ToyAtRest(_point(toy.at), toy.card_id, toy.seen.is_open, _odds(toy.colours)) for toy in toys
            ),
        )

    def _had_no_chance(self, roll: Track) -> bool:
        """For a ball that vanished: it was off the cards, and not on its way to one."""
        ahead = roll.last.at + np.outer(np.linspace(0, _CUT_SHORT_S, 6), roll.velocity)
        return all(self._cards.under(at)[1] < -SLIDE_MM for at in (roll.end, *ahead))

    def _untracked(self, comings: Comings) -> Toy | None:
        """A toy that got onto a card from nowhere, with no hand near, was rolled too fast to follow."""
        moved = [toy for toy in comings.gone if not toy.handled]
        landed = [toy for toy in comings.new if not toy.handled and self._cards.under(toy.at)[1] > 0]
        if len(comings.new) <= len(moved) and all(toy.is_among(moved) for toy in landed):
            return None
        return max(landed, key=lambda toy: toy.seen.strength, default=None)

    def _knocks(self, t: float, gone: list[Toy], others: list[Toy], rolled: Toy | None) -> list[TableEvent]:
        def ousted(toy: Toy) -> bool:
            """Whatever a hand nearby may have done, the rolled toy has its very place."""
            return rolled is not None and bool(np.linalg.norm(rolled.at - toy.at) < SLIDE_MM)

        return [
            # It is only certain when the toy turns up somewhere else.
            replace(_toy_event(t, Kind.KNOCKED_OFF, toy, card), sure=toy.is_among(others) and not toy.handled)
            for toy in gone
            if (card := self._cards.numbered(toy.card_id))
            and (not toy.handled or ousted(toy))
            and not toy.is_among([other for other in others if other.card_id == card.id])
        ]

    def _openings(self, t: float, comings: Comings) -> list[TableEvent]:
        events = []
        for toy in comings.opened:
            if self._waiting and self._waiting.toy is toy:
                events += self.stop_waiting(t)
            elif (card := self._cards.numbered(toy.card_id)) and not toy.handled:
                events.append(_toy_event(t, Kind.OPENED, toy, card))
        return events

    def _placings(self, t: float, toys: list[Toy]) -> list[TableEvent]:
        events = []
        for toy in toys:
            card, depth = self._cards.under(toy.at)
            if card and depth > -toy.error / 2:
                toy.card_id = card.id
                if toy.handled:
                    events.append(_toy_event(t, Kind.PLACED, toy, card))
        return events

    def _landing(self, t: float, toy: Toy, roll: Track | None) -> TableEvent:
        """The call for a rolled toy at rest."""
        (card, depth), is_open = self._cards.under(toy.at), toy.seen.is_open
        # Only steel opens a ball, so an open one at a card's very edge is more likely on it.
        if not card or depth < (-toy.error if is_open else 0):
            toy.card_id = None
            # An open toy far from any card may mean that a card went unseen, unless it came off one.
            skidded = roll is not None and any(self._cards.under(s.at)[1] > 0 for s in roll.sightings)
            sure = (skidded or toy.seen.open_odds < CLEARLY) and depth < -(SLIDE_MM if is_open else toy.error)
            call, other = _toy_event(t, Kind.MISS, toy, None), card
        else:
            toy.card_id = card.id
            sure = depth > toy.error and _beyond_doubt(toy.seen) and roll is not None
            neighbour, beyond = self._cards.under(toy.at, but=card)
            call = _toy_event(t, Kind.STAND, toy, card)
            other = neighbour if beyond > -2 * toy.error else None
        heading = roll.heading if roll else None
        return replace(
            call, sure=sure, heading=heading, other_card_id=other.id if other and not sure else None
        )


def _beyond_doubt(seen: Detection) -> bool:
    """Steel nearly always opens a ball, and a real closed one is seen very plainly, so closed takes more."""
    return seen.open_odds > CLEARLY or (seen.open_odds < _SURELY_CLOSED and seen.strength > _PLAINLY)


def _nearest(rolls: list[Track], toy: Toy) -> Track | None:
    return min(rolls, key=lambda roll: roll.nearest_to(toy.at), default=None)


def _point(at: Points) -> Point:
    return float(at[0]), float(at[1])


def _odds(colours: Points) -> dict[str, float]:
    return dict(zip(ATTRIBUTES, (colours / colours.sum()).tolist(), strict=True))


def _toy_event(t: float, kind: Kind, toy: Toy, card: Card | None) -> TableEvent:
    event = TableEvent(t, kind, colours=_odds(toy.colours), picture=toy.picture, behind=toy.behind)
    if not card:
        return event
    return replace(event, at=_point(toy.at), card=card.centre, card_id=card.id, open=toy.seen.is_open)
