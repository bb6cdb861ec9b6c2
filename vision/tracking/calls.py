"""Rolls and the toys at rest as stands, misses, knock-offs and placings."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from math import dist

import numpy as np

from calibration.rig import Point
from models.classes import ATTRIBUTES
from models.pictures import Points
from vision.observations import SURE, Kind, Observation, ToyAtRest, likeliest_card
from vision.settings import Settings
from vision.stabilise.steady_frame import BALL_RADIUS_MM
from vision.tracking.card_tracker import CardTracker
from vision.tracking.odds import chance_of, log_odds_of
from vision.tracking.snapshot import Snapshot
from vision.tracking.toy import OPENS_OFF_CARDS, Toy
from vision.tracking.toy_tracker import Changes, Landing
from vision.tracking.track import Track

# Even samples of a place's error, in standard deviations. Its tail is heavier than a normal one's.
_RANKS = (np.arange(200) + 0.5) / 200
_SPREAD = (
    np.sqrt(6 * (_RANKS ** (-1 / 3) - 1))[:, None]
    * np.c_[np.cos(2.39996 * 200 * _RANKS), np.sin(2.39996 * 200 * _RANKS)]
)
_OPENING_S = 0.8
_FLYING_S = 1.2
_SNATCHED_MM = 6
_HOPS_OFF = 0.07  # The share of open toys at the edge of a card whose base is beside it.
_SEAM_MM = 6  # Its magnet is off its middle, and it may have dragged one card under the other.
_PULL_ODDS = (0, 7), (1, 3.5)  # Millimetres that a card moved, and how much likelier it is to hold the toy.
_SWING_S, _SWING_MM = 0.4, 45  # A lopsided toy may pause so near a card, and roll back onto it.
_UNCHANGED = 0.7  # A correlation.
_OPENED_UNSEEN = 0.4  # That a ball has or will, if it no longer looks as it did.
_AHEAD_MM, _SWERVING = (0, 50, 100, 160), 0.1
_WORTH_SAYING = 0.75  # A toy that came with no roll is only in the table at rest, if it is less likely.
_BORNE_OUT = 6
_UNSEEN_ROLL = 0.8  # That a toy which came from nowhere was rolled.


@dataclass(frozen=True)
class _Waiting:
    """What may be a closed ball on a card gets a moment to open, and a toy beside one to be drawn onto it."""

    until: float
    toy: Toy
    call: Callable[[Snapshot, Toy], Observation]
    knocked: list[Observation]


class Caller:
    def __init__(self, cards: CardTracker, settings: Settings) -> None:
        self._cards, self._settings = cards, settings
        self._waiting: _Waiting | None = None
        self._rolled = -np.inf

    @property
    def waiting(self) -> bool:
        return self._waiting is not None

    def due(self, look: Snapshot, *, hurried: bool) -> list[Observation]:
        """The waiting call, once its moment is up. If it stirs just then, it may be opening."""
        if not (waiting := self._waiting):
            return []
        stirring = (
            waiting.toy.disturbed
            or not look.segmentation.quiet[look.plan.near(waiting.toy.seen.middle, 25)].all()
        )
        if look.t < waiting.until + stirring * _OPENING_S and (stirring or not hurried):
            return []
        return self.stop_waiting(look)

    def stop_waiting(self, look: Snapshot) -> list[Observation]:
        waiting, self._waiting = self._waiting, None
        if not waiting:
            return []
        if waiting.toy.open < 0.5 and waiting.toy.likeness(look) < _UNCHANGED:
            waiting.toy.open = max(waiting.toy.open, _OPENED_UNSEEN)
        return [
            *(replace(each, t=look.t) for each in waiting.knocked),
            waiting.call(look, waiting.toy),
        ]

    def call(self, look: Snapshot, changes: Changes) -> list[Observation]:
        events = []
        for toy in changes.opened:
            if self._waiting and self._waiting.toy is toy:
                events += self.stop_waiting(look)
            elif not toy.called and look.t - toy.since < self._settings.longest_wait_s:
                events += self._unseen_roll(look, toy, toy.open)  # Closed, it was too faint to be believed.
            elif (event := self._toy_event(look, Kind.OPENED, toy, toy.open)).card_id:
                events.append(event)
        for toy, chance in changes.brought:
            if chance > _WORTH_SAYING and (event := self._toy_event(look, Kind.PLACED, toy, chance)).card_id:
                toy.called = True
                events += [
                    *self.stop_waiting(look),
                    replace(event, heading=look.segmentation.reach(toy.at, look.t)),
                ]
        for roll, landing in changes.landed.items():
            hit = (
                self._toy_event(look, Kind.KNOCKED_OFF, toy, odds)
                for toy, by, odds in changes.knocked
                if by is roll
            )
            knocked = [replace(each, on_cards={}) for each in hit if each.card_id]
            events += self.stop_waiting(look)
            outcome = partial(self._outcome, roll=roll, landing=landing)
            if landing.toy and (wait_s := self._wait_s(look, landing.toy, roll, landing)):
                until = _stopped_at(roll, landing.toy, look) + wait_s
                self._waiting = _Waiting(until, landing.toy, outcome, knocked)
            else:
                events += [*knocked, outcome(look, landing.toy)]
        self._rolled = look.t if any(roll.struck for roll in changes.landed) else self._rolled
        # Just after a collision, or with another, a toy that turns up may be one that was knocked.
        for toy, chance in changes.flew if len(changes.flew) == 1 else ():
            shot = look.segmentation.touched(look.plan.near(toy.at, self._settings.nearby_mm), look.t)
            if look.t - self._rolled > (_FLYING_S if shot else self._settings.longest_wait_s):
                events += self._unseen_roll(look, toy, chance)
        return events

    def _wait_s(self, look: Snapshot, toy: Toy, roll: Track, landing: Landing) -> float:
        call, toy.called = self._landing(look, toy, roll, landing), True
        if call.kind is Kind.STAND:
            return 0 if toy.open > SURE else self._settings.late_opening_s
        return _SWING_S if self._cards.depth(toy.at) > -_SWING_MM else 0

    def _outcome(self, look: Snapshot, toy: Toy | None, roll: Track, landing: Landing) -> Observation:
        call = self._landing(look, toy, roll, landing) if toy else self._unseen(look, roll, landing.chance)
        if call.kind is Kind.MISS:
            opened = bool(toy and toy.open > SURE and not self._has_skidded(roll))
            outlines = [card.outline for card in self._cards.in_play]
            self._cards.blind_spots.missed(toy.at if toy else None, outlines, opened=opened)
        return call

    def _unseen_roll(self, look: Snapshot, toy: Toy, chance: float) -> list[Observation]:
        """A toy has come with no hand on it."""
        waiting = self._waiting
        if (
            waiting
            and chance > 0.5
            and dist(toy.at, waiting.toy.at) < self._settings.nearby_mm
            and toy.colours @ waiting.toy.colours > 0.4
        ):  # The same one has swung back, or hopped as it opened.
            until = look.t + self._settings.late_opening_s * (toy.open < 0.5)
            self._waiting, toy.called = replace(waiting, toy=toy, until=until), True
            return []

        def stand(look: Snapshot, toy: Toy) -> Observation:
            call = self._toy_event(look, Kind.STAND, toy, chance * _UNSEEN_ROLL)
            return replace(call, heading=look.segmentation.reach(toy.at, look.t))

        if chance < _WORTH_SAYING or not (call := stand(look, toy)).card_id or call.probability < 0.4:
            return []
        events, toy.called = self.stop_waiting(look), True
        if call.is_open:
            self._rolled = look.t  # It may have hit another.
            return [*events, call]
        self._waiting = _Waiting(look.t + self._settings.late_opening_s, toy, stand, [])
        return events

    def at_rest(self, toy: Toy) -> ToyAtRest:
        return ToyAtRest(
            _point(toy.at),
            self._on_cards(toy.at, toy.error, toy.open, toy.dragged),
            toy.open,
            _named(toy.colours),
            toy.chance,
            toy.error,
        )

    def _on_cards(
        self, at: Points, error: float, is_open: float, dragged: Mapping[int, float]
    ) -> dict[int, float]:
        cards = [card for card in self._cards.in_play if card.outline.depth(at) > -6 * error]
        if not cards:
            return {}
        depths = np.array([card.outline.depths(at + error * _SPREAD) for card in cards])
        # Which of two cards holds an open toy is less sure than where it stands.
        either = at + np.hypot(error, _SEAM_MM * is_open) * _SPREAD
        holder = np.argmax([card.outline.depths(either) for card in cards], 0)
        # A ball bridges the crack between two cards, and an open toy's magnet draws it onto one that is near.
        on = depths.max(0) > -1 - _SNATCHED_MM * is_open
        counts = np.bincount(holder[on], minlength=len(cards))
        # The card that holds the magnet is the one that it pulls along.
        pulls = counts * np.interp([dragged.get(card.id, 0) for card in cards], *_PULL_ODDS)
        counts = pulls * counts.sum() / max(pulls.sum(), 1)
        total = on.sum() + (~on).sum() * (1 - is_open * (1 - OPENS_OFF_CARDS))
        overhangs = (on & (depths.max(0) < _SNATCHED_MM / 2)).sum() / max(on.sum(), 1)
        sure = 0.998 - _HOPS_OFF * is_open * overhangs
        return {
            card.id: round(float(sure * n / total), 4) for card, n in zip(cards, counts, strict=True) if n
        }

    def _toy_event(self, look: Snapshot, kind: Kind, toy: Toy, chance: float) -> Observation:
        on_cards = self._on_cards(toy.at, toy.error, toy.open, toy.dragged)
        card = next((card for card in self._cards.in_play if card.id == likeliest_card(on_cards)), None)
        picture, behind = look.close_ups(toy.at)
        event = Observation(
            look.t,
            kind,
            chance,
            on_cards=on_cards,
            colours=_named(toy.colours),
            picture=picture,
            behind=behind,
        )
        if not card:
            return event
        return replace(
            event,
            at=_point(toy.at),
            error_mm=toy.error,
            card_id=card.id,
            card=_point(card.outline.centre),
            open=toy.open,
        )

    def _landing(self, look: Snapshot, toy: Toy, roll: Track, landing: Landing) -> Observation:
        shoves = {card.id: card.shoved for card in self._cards.in_play}
        toy.dragged = {card: far for card, (t, far) in shoves.items() if t > roll.sightings[0].t}
        # A toy that is there now bears out a roll that was barely seen.
        chance = chance_of(log_odds_of(roll.chance) + _BORNE_OUT * toy.seen.strength * roll.came_freely)
        event = self._toy_event(look, Kind.STAND, toy, max(chance, roll.chance))
        on_cards = {card: landing.chance * odds for card, odds in event.on_cards.items()}
        rivals = [(self._on_cards(at, toy.error, toy.open, {}), chance) for at, chance in landing.elsewhere]
        gone = 1 - landing.chance - sum(chance for _, chance in rivals)
        for cards, chance in (*rivals, (self._on_its_way(roll, 0.45), max(gone, 0))):
            for card in cards.keys() - {event.card_id}:
                on_cards[card] = on_cards.get(card, 0) + chance * cards[card]
        event = replace(event, on_cards=on_cards)
        if not event.card_id:
            # Only steel opens a ball, so an open toy off the cards may mean that a card went unseen.
            event = replace(
                event,
                kind=Kind.MISS,
                chance=event.chance * (1 - 0.3 * toy.open * (not self._has_skidded(roll))),
            )
        return replace(
            event, heading=roll.heading, hidden_s=max(look.t - roll.last.t - self._settings.longest_gap_s, 0)
        )

    def _has_skidded(self, roll: Track) -> bool:
        """It crossed a card, which may have opened it."""
        return any(self._cards.depth(each.at) > 0 for each in roll.sightings)

    def _unseen(self, look: Snapshot, roll: Track, chance: float) -> Observation:
        event = Observation(
            look.t, Kind.MISS, roll.chance, on_cards=self._on_its_way(roll, 0.45 - 0.2 * chance)
        )
        hidden_s = 0 if roll.away else look.t - roll.last.t
        return replace(
            event, colours=_named(roll.colours), heading=roll.heading, hidden_s=hidden_s, picture=roll.picture
        )

    def _on_its_way(self, roll: Track, most: float) -> dict[int, float]:
        """A ball that is not to be seen at rest may have been taken from a card, or on its way to one."""
        on_cards: dict[int, float] = {}
        for ahead in () if roll.away else _AHEAD_MM:
            for card, odds in self._on_cards(
                roll.end + ahead * np.array(roll.heading), 12 + _SWERVING * ahead, 0, {}
            ).items():
                on_cards[card] = max(on_cards.get(card, 0), odds)
        doubt = most / max(sum(on_cards.values()), 1)
        return {card: doubt * odds for card, odds in on_cards.items()}


def _stopped_at(roll: Track, toy: Toy, look: Snapshot) -> float:
    """A ball that was lost on its way stopped when its resting place last stirred."""
    if np.linalg.norm(toy.at - roll.last.at) < BALL_RADIUS_MM:
        return roll.moved_at
    return float(
        look.segmentation.gate.moved_at[look.plan.near(toy.seen.middle, 25)].max(initial=roll.moved_at)
    )


def _point(at: Points) -> Point:
    return float(at[0]), float(at[1])


def _named(colours: Points) -> dict[str, float]:
    return dict(zip(ATTRIBUTES, (colours / colours.sum()).tolist(), strict=True))
