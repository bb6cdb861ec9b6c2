"""Turning a roll and the toys at rest into stands, misses and knock-offs."""

from dataclasses import replace

import numpy as np

from calibration.rig import Point
from models.classes import ATTRIBUTES
from models.pictures import Points
from vision.cards import Card, Cards
from vision.events import Kind, TableEvent
from vision.rolls import Track
from vision.toys import Toy

_TRACKED_ERROR_MM = 3.0
_BOXED_ERROR_MM = 8.0
_SLIDE_MM = 24
_CLEARLY = 0.8


def _point(at: Points) -> Point:
    return float(at[0]), float(at[1])


def _odds(colours: Points) -> dict[str, float]:
    return dict(zip(ATTRIBUTES, (colours / colours.sum()).tolist(), strict=True))


def toy_event(t: float, kind: Kind, toy: Toy, card: Card) -> TableEvent:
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


def landing(t: float, toy: Toy, roll: Track | None, cards: Cards) -> TableEvent:
    """The call for a rolled toy at rest. Sharpens the toy's place and colour with the roll's."""
    error = _BOXED_ERROR_MM if toy.seen.is_open else _TRACKED_ERROR_MM
    if roll:
        toy.colours = toy.colours + roll.colours
        toy.colours /= toy.colours.sum()
        if toy.seen.is_open and (stopped := _where_it_stopped(roll, toy.at)) is not None:
            toy.at, error = stopped, _TRACKED_ERROR_MM
    card, depth = cards.under(toy.at)
    heading = roll.heading if roll else None
    # Only steel opens a ball, so an open one at a card's very edge is more likely on it.
    if not card or depth < (-error if toy.seen.is_open else 0):
        sure = depth < -error and not toy.seen.is_open and roll is not None
        return TableEvent(t, Kind.MISS, sure, colours=_odds(toy.colours), heading=heading)
    toy.card_id = card.id
    plain = max(toy.seen.open_odds, 1 - toy.seen.open_odds) > _CLEARLY
    return replace(toy_event(t, Kind.STAND, toy, card), sure=depth > error and plain, heading=heading)


def unseen_landing(t: float, roll: Track, cards: Cards) -> TableEvent:
    """The call for a roll after which no new toy was found."""
    card, depth = cards.under(roll.last.at)
    if card and depth > 0:
        at = _point(roll.last.at)
        return TableEvent(
            t, Kind.STAND, False, at, card.centre, card.id, True, _odds(roll.colours), roll.heading
        )
    return miss(t, roll, sure=depth < -_SLIDE_MM)


def _where_it_stopped(roll: Track, boxed: Points) -> Points | None:
    """An open toy's box is lopsided, but it stands where the ball stopped.

    That is within one more step of the last place where it was seen closed.
    """
    before, last = roll.certain[-2:]
    step = last.at - before.at
    further = np.clip((boxed - last.at) @ step / max(step @ step, 1e-6), 0, 1)
    stopped = last.at + further * step
    return stopped if np.linalg.norm(stopped - boxed) < _SLIDE_MM else None
