"""Cards on their way off the field: faces read in the hand, and won piles."""

from collections import deque
from collections.abc import Callable
from dataclasses import replace
from math import dist

import numpy as np

from calibration.outline import Outline
from models.classes import CARDS, FACES
from models.pictures import Points
from vision.detection.edges import fit_edges
from vision.detection.segmenter import Segmenter, cards_among, second_look
from vision.observations import Kind, Observation
from vision.settings import Settings
from vision.tracking.card import Card
from vision.tracking.card_candidates import Candidate
from vision.tracking.sketch import Sketch
from vision.tracking.snapshot import Snapshot

_SHOWN_EVERY_S = 0.7


class WonCards:
    """`cards` is always all that lie on the table."""

    def __init__(self, segmenter: Segmenter, settings: Settings) -> None:
        self.taken: deque[Card] = deque(maxlen=6)
        self._carried: tuple[float, Card] | None = None  # The last one and when, until a face is put down.
        self._segmenter, self._settings = segmenter, settings
        self._shown = -np.inf

    def picked_up(self, t: float, card: Card) -> None:
        self._carried = t, card
        self.taken.append(card)

    def put_down(
        self, look: Snapshot, at: Outline, chance: float, cards: list[Card], *, piled: bool
    ) -> Observation:
        """A face has come to lie there. So the next that does is not the card that was just taken."""
        shown, self._carried = self._shown_at(look, at, chance, cards), None
        return replace(shown, piled=piled)

    def lifted_from(self, t: float, cards: list[Card]) -> list[Points]:
        """The places of the cards that a hand may have just picked up."""
        lifted = [card for card in cards if card.disturbed is not None and not card.piled]
        return [card.outline.centre for card in (*self._in_hand(t, self._settings.covered_s), *lifted)]

    def is_piled(self, new: Candidate, look: Snapshot, cards: list[Card]) -> bool:
        """Away from the game, and just taken from it."""
        gates, at = [card for card in cards if not card.piled], new.outline.centre
        played_for = (card for card in self.taken if card.stood_on or card.face_up < 0.5)
        places = [card.outline for card in (*gates, *played_for)]
        carried = self._in_hand(look.t, self._settings.carried_s) or any(
            card.disturbed is not None and card.place_looks_empty(look) for card in gates
        )
        apart = all(place.depth(at) < -self._settings.nearby_mm for place in places)
        # A card that is carried towards the middle is on its way into the game.
        middle = look.frame.view.middle
        outer = any(dist(at, middle) > dist(place.centre, middle) for place in places)
        return bool(carried) and apart and (outer or new.face_up > 0.5)

    def sort_out_decks(self, new: Card, cards: list[Card]) -> None:
        """Gates touch. So a back is a deck for as long as it lies alone, while hands lay others elsewhere."""

        def is_beside(card: Card, other: Card) -> bool:
            return other is not card and card.outline.depth(other.outline.centre) > -self._settings.nearby_mm

        gates = [card for card in cards if not card.piled]
        alone = [card for card in gates if not any(is_beside(card, other) for other in gates)]
        for card in cards if new.brought and new.face_up <= 0.5 else ():
            if card is not new and not card.stood_on and card.face_up <= 0.5:
                deck = card in alone and not (card.brought and new in alone)
                card.piled = deck or (card.piled and not is_beside(card, new))

    def read_in_hand(
        self, look: Snapshot, cards: list[Card], is_back: Callable[[Sketch], bool]
    ) -> list[Observation]:
        """For a frame that the segmenter has just seen."""
        segmentation = look.segmentation
        faces = (segmentation.with_moving[..., CARDS] > 0.3) & (segmentation.with_moving[..., FACES] > 0.5)
        if look.t - self._shown < _SHOWN_EVERY_S or not segmentation.hand_near(faces, look.t):
            return []
        for seen in cards_among(segmentation.with_moving, look.plan.places, segmentation.visible):
            lying = any(card.face_up > 0.5 and card.outline.depth(seen.centre) > 15 for card in cards)
            held = segmentation.hand_near(look.cells_of(Outline.of_corners(seen.corners), 6), look.t)
            if min(seen.face_up, seen.share, seen.shown) > 0.55 and held and not lying:
                again = second_look(look.frame, seen.corners, self._segmenter)
                if again and min(again.share, again.face_up) > 0.55:
                    outline, self._shown = Outline.of_corners(fit_edges(look.frame, again.corners)[0]), look.t
                    if not is_back(look.sketch_of(outline)):
                        return [self._shown_at(look, outline, again.share * again.face_up, cards)]
        return []

    def _shown_at(self, look: Snapshot, outline: Outline, chance: float, cards: list[Card]) -> Observation:
        """The face is of the card that left its place last, if that is plain."""
        lifted = [card for card in cards if card.disturbed is not None and not card.piled]
        origins = (
            [card for card in lifted if card.place_looks_empty(look)]
            or self._in_hand(look.t, self._settings.carried_s)
            or [card for card in lifted if card.outline.depth(outline.centre) > 0]
        )
        return Observation(
            look.t,
            Kind.CARD_SHOWN,
            chance,
            (outline.x, outline.y),
            card_id=origins[0].id if len(origins) == 1 else None,
            heading=look.segmentation.reach(outline.centre, look.t),
            face_up=1,
            face=look.face(outline, look.plan.covered_by([])),
        )

    def _in_hand(self, t: float, longest_s: float) -> list[Card]:
        return [self._carried[1]] if self._carried and t - self._carried[0] < longest_s else []
