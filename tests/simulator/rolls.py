"""Watching one roll to its end, and reading what happened from the simulator's own state."""

from dataclasses import dataclass

import numpy as np

from models.scene.stage import FIELD_MM
from tests.simulator import measures
from tests.simulator.cards import Card
from tests.simulator.things import TICKS_A_SECOND
from tests.simulator.toys import Toy

_LONGEST_S = 5.0
_PATIENCE_S = 1.1  # After which players fetch a ball that is rolling nowhere.


def card_under(toy, cards):
    """The top card under the point where the toy touches down. Over a crack, the nearer card."""
    at, raised = toy.at, toy.at[2] > toy.radius + measures.CARD_THICK_MM / 2
    under = [card for card in cards if card.depth(at) > 0]
    if under:
        return max(under, key=lambda card: card.at[2])
    bridged = [card for card in cards if raised and card.depth(at) > -measures.FOOT_MM]
    return max(bridged, key=lambda card: card.depth(at)) if len(bridged) > 1 else None


@dataclass(frozen=True)
class Landing:
    t: float  # When it stopped, or left the field.
    card: Card | None
    how: list  # What was out of the ordinary, for grouping failures by cause.


def follow(world, lens, toy, cards):
    began, before = world.tick, {thing: thing.at.copy() for thing in world.loose if thing is not toy}
    left, entered = None, False
    while not world.asleep and (age := world.t - began / TICKS_A_SECOND) < _LONGEST_S:
        world.advance()
        for each in [e for e in world.loose if isinstance(e, Toy) and _is_gone(e, lens)]:
            world.remove(each)
            each.pose = None
        inside = toy.pose is not None and (np.abs(toy.at[:2]) < np.array(FIELD_MM) / 2).all()
        entered, left = entered or inside, None if inside or not entered else left or world.t
        others_rest = all(world.is_still(each) for each in world.loose if each is not toy)
        if others_rest and age > _PATIENCE_S and _is_astray(toy, cards):
            break
    card = None if toy.pose is None else card_under(toy, cards)
    how = _how(toy, card, cards, before, [toy.seen(tick) for tick in range(began + 1, world.tick + 1)], began)
    return Landing(left or min(toy.last_moved, world.t), card, how)


def _is_gone(toy, lens):
    return not lens.sees(toy.at, 45) and toy.at[:2] @ toy.speeds[:2] > 0


def _is_astray(toy, cards):
    if toy.pose is None:
        return True
    ahead = (toy.at + seconds * toy.speeds[:3] * [1, 1, 0] for seconds in np.linspace(0, 1.5, 16))
    return all(card.depth(at) < -2 * toy.radius for at in ahead for card in cards)


def _closest(other, path, began):
    pairs = ((seen, other.seen(tick)) for tick, seen in enumerate(path, began + 1))
    return min((np.linalg.norm(a.pose[:3] - b.pose[:3]) for a, b in pairs if a and b), default=np.inf)


def _how(toy, card, cards, before, path, began):
    moved = {e: np.inf if e.pose is None else np.linalg.norm(e.at - at) for e, at in before.items()}
    opening = None if toy.opened is None else max(round(toy.opened * TICKS_A_SECOND) - began - 1, 0)
    heights = [] if opening is None else [seen.pose[2] - toy.radius for seen in path[opening:] if seen]
    depths = sorted(each.depth(toy.at) for each in cards) if toy.pose is not None else []
    signs = {
        "hit a toy": any(
            far > 2 and _closest(each, path, began) < toy.radius + each.radius + 6
            for each, far in moved.items()
            if isinstance(each, Toy)
        ),
        "dragged a card": any(far > 8 for each, far in moved.items() if isinstance(each, Card)),
        "opened late": toy.opened is not None and toy.delay_s > measures.LATCH_S[1],
        "failed to open": toy.tripped is not None and toy.opened is None,
        "opened in flight": bool(heights) and heights[0] > 3.5,
        "hopped": bool(heights) and max(heights) > 8,
        "fell over": toy.opened is not None and toy.pose is not None and toy.axes[2, 2] < 0.7,
        "opened and left the cards": toy.opened is not None and not card,
        "on an edge": bool(depths) and abs(depths[-1]) < measures.FOOT_MM,
        "on two cards": len(depths) > 1 and depths[-2] > -measures.FOOT_MM,
    }
    return [name for name, shown in signs.items() if shown]
