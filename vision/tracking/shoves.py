"""Keeping a card's outline and picture true while hands and magnets push it about."""

from dataclasses import replace

import numpy as np

from calibration.outline import Outline
from models.pictures import Picture
from vision.detection.edges import centred
from vision.detection.segmenter import CardSighting
from vision.masks import share
from vision.settings import Settings
from vision.tracking.card import Card
from vision.tracking.sketch import Agreement, agreement, sought
from vision.tracking.snapshot import Snapshot

_MISPLACED_MM, _ONE_PLACE_MM = 3, 12
_DRAGGED_MM = 60  # How far a ball may pull its card.
_TWISTS = range(-30, 31, 10)  # Degrees.
_MOST_TWIST = 0.7  # A cosine.


def dragged_to(card: Card, strangers: list[CardSighting]) -> CardSighting | None:
    near = (each for each in strangers if card.apart(each.centre) < _DRAGGED_MM)
    return min(near, key=lambda each: card.apart(each.centre), default=None)


def best_place(
    card: Card, seen: CardSighting | None, cards: list[Card], look: Snapshot, settings: Settings
) -> tuple[Outline, Agreement]:
    """Where it was, where the segmenter has it, or where a magnet has dragged and turned it."""
    places = [card.outline]
    if seen:
        sighted = _at_its_size(card, seen)
        moved = np.linalg.norm(sighted.corners()[:, None] - card.outline.corners(), axis=2).min(1).max()
        # Two plain cards that touch are seen as one, across them both, and it would fit anywhere.
        across = card.sketch.plainness and abs(sighted.axes[0] @ card.outline.axes[0]) < _MOST_TWIST
        places += [sighted] if moved > _MISPLACED_MM and not across else []
    fits = [(each, agreement(look.sketch_of(each), card.sketch)) for each in reversed(places)]
    lost = max(fit.share for _, fit in fits) < 2 * settings.same_picture_share
    if lost and not card.sketch.plainness and look.toy_cover(card.outline) > 0.03:
        dragged = sought(look.frame, places[-1], card.sketch, _TWISTS)
        fits.append((dragged, agreement(look.sketch_of(dragged), card.sketch)))
    # Backs are all alike, so its neighbour fits just as well.
    others = [each for each in cards if each is not card]
    free = (
        fit
        for fit in fits
        if fit[0] is card.outline or all(each.apart(fit[0].centre) > _ONE_PLACE_MM for each in others)
    )
    return max(free, key=lambda each: each[1].share)


def redraw(card: Card, was: Outline, cards: list[Card], look: Snapshot, settings: Settings) -> None:
    """A shoved card takes its art along, and leaves the table or a neighbour showing."""
    ground, changed = look.segmentation.ground, look.plan.covered_by([was.corners(), card.outline.corners()])
    ground.restore(look.segmentation.bare, changed)
    for each in sorted(cards, key=lambda each: each is card):
        if each.outline.depth(card.outline.centre) > -settings.nearby_mm:
            ground.draw(each.sketch, each.outline, changed)


def refresh(card: Card, seen: CardSighting, empty: Picture, look: Snapshot) -> None:
    """Cuts its picture out again, but only where no toy can be, or that would become part of it."""
    due = card.outdated and card.disturbed is None and seen.share > 0.9
    if due and share(empty, look.plan.covered_by([card.outline.corners()])) > 0.97:
        misplaced = card.apart(seen.centre) > _MISPLACED_MM
        place = centred(look.frame, _at_its_size(card, seen)) if misplaced else card.outline
        card.settle(place, look.sketch_of(place))
        card.outdated = False


def _at_its_size(card: Card, seen: CardSighting) -> Outline:
    return replace(Outline.of_corners(seen.corners), size=card.outline.size)
