"""Whether something card-like, where no card was known, is a card."""

from collections import deque
from dataclasses import dataclass, replace

import numpy as np

from calibration.outline import Outline
from models.pictures import Picture, Points
from vision.detection.edges import centred, fit_edges, is_part_of_table
from vision.detection.segmenter import CardSighting, Segmenter, second_look
from vision.masks import grown, widened
from vision.plan import Plan
from vision.settings import Settings
from vision.tracking.backdrop import Backdrop
from vision.tracking.card_pictures import ALL_BUT_THE_FRAME, agreement, sought
from vision.tracking.doubt import chance_of, log_odds_of
from vision.tracking.look import Look

_SAME_SIGHTING_MM = 14
_CARD_CELLS = 5
_SIZE_SLACK = 0.33  # Of the logarithm of either side.
_MOST_UNMOVED = 10
_FAMILIAR_SHARE = 0.08
_KNOWN_BACK = 0.01  # The probability that it is a face all the same.
# A thing that nobody was seen to lay, and that is like no other card, may be printed on the mat.
_MOST_UNMOVED_ODDS = 2.0


@dataclass(frozen=True, eq=False)
class Arrival:
    outline: Outline
    sketch: Picture
    face_up: float
    chance: float
    brought: bool  # The table has changed there.


@dataclass(eq=False)
class _Refusal:
    at: Points
    brought: bool
    due: bool = False  # For another try.


class Arrivals:
    def __init__(
        self, plan: Plan, bare: Backdrop, segmenter: Segmenter, size: Points, settings: Settings
    ) -> None:
        self.bare = bare  # The table with no card on it.
        self.at_first = Backdrop(plan)  # The first picture, whatever lay in it.
        self.backs: deque[Arrival] = deque(maxlen=4)
        self._segmenter, self._size, self._settings = segmenter, size, settings
        self._refused: list[_Refusal] = []  # Their places have not changed since.

    def examine(
        self, seen: CardSighting, look: Look, toys: Picture, cards: Picture, others: int
    ) -> Arrival | None:
        """`others` counts the unknown things that look plainly like cards. A tiled table has many."""
        outline, refusal = Outline.of_corners(seen.corners), self._refusal(seen)
        if refusal and not refusal.due:
            return None
        self._refused = [each for each in self._refused if each is not refusal]
        # What was taken for the table before needs more to be a card now, or some look would pass by chance.
        familiar = self.bare.has_pattern_of(look.rest, outline.corners(-4))
        covered = 0 if familiar else self._covered(look, outline, toys)
        touched = refusal.brought if refusal else look.survey.touched(look.cells_of(outline, 4), look.t)
        brought = touched if covered is None else covered > (0.35 if touched else 0.9)
        new = None
        if brought or others <= _MOST_UNMOVED:
            least = self._settings.card_share if brought else self._settings.unchanged_card_share
            if fit := self._fitted(seen, look, least + _FAMILIAR_SHARE * familiar, brought=brought):
                outline, odds, face_up = fit
                odds += brought * (3 * max((covered or 0) - 0.5, 0) - 4 * look.toy_cover(outline))
                new = self._arrival(look, outline, odds, face_up, brought=brought) if odds > 0 else None
            if brought and not new:
                new = self._by_its_patch(seen, look, toys | cards)
            if not (new and new.face_up == _KNOWN_BACK):
                new = self._back_near(outline, look, seen.share, brought=brought) or new
        if not new:
            self.refuse(seen.centre, brought=brought)
        return new

    def vouched_for(self, seen: CardSighting, look: Look) -> Arrival | None:
        """For one that a ball has opened on, which shows that it is a back."""
        fit = self._fitted(seen, look, self._settings.card_share, brought=True)
        if not fit or fit[1] < 0:
            return None
        outline, odds, _ = fit
        chance = chance_of(min(odds, _MOST_UNMOVED_ODDS))
        return Arrival(outline, look.sketch_of(outline), _KNOWN_BACK, chance, brought=False)

    def refuse(self, at: Points, *, brought: bool = False) -> None:
        self._refused.append(_Refusal(at, brought))

    def disturb(self, look: Look, changed: Picture) -> None:
        self._refused = [each for each in self._refused if not changed[look.plan.near(each.at, 50)].any()]

    def recheck(self, beside: Outline | None = None) -> None:
        for each in self._refused:
            each.due |= beside is None or beside.depth(each.at) > -self._size[1]

    def is_back(self, sketch: Picture) -> bool:
        least = 1.5 * self._settings.same_picture_share
        return any(agreement(sketch, back.sketch).share > least for back in self.backs)

    def learn_back(self, new: Arrival) -> None:
        if all(agreement(new.sketch, back.sketch).share < ALL_BUT_THE_FRAME for back in self.backs):
            self.backs.append(new)

    def recall_bare(self, look: Look, card: Outline) -> None:
        """Where the table under a card was never learnt, the first picture may show it."""
        if (self.at_first.covered(look.rest, card.corners(-4)) or 0) > 0.6:
            self.bare.fill_from(self.at_first, look.plan.covered_by([card.corners(4)]))

    def learn_bare(self, look: Look, empty: Picture, cards: list[Outline], seen: list[CardSighting]) -> None:
        """`empty` masks where there is no hand and no toy. What was refused for good is part of the table."""
        undecided = [each.corners for each in seen if not (refusal := self._refusal(each)) or refusal.brought]
        covered = look.plan.covered_by([*(card.corners() for card in cards), *undecided])
        # Part of a card that a hand still covers may not be known for one.
        by_hand = look.plan.in_pixels(widened(look.survey.hands, _CARD_CELLS))
        self.bare.learn(look.rest, empty & ~grown(covered, 2) & ~by_hand)

    def _refusal(self, seen: CardSighting) -> _Refusal | None:
        near = (each for each in self._refused if np.linalg.norm(each.at - seen.centre) < _SAME_SIGHTING_MM)
        return next(near, None)

    def _covered(self, look: Look, outline: Outline, toys: Picture) -> float | None:
        """The share of a place that differs from the bare table, or else from the first picture."""
        inner = outline.corners(-4)
        for backdrop in (self.bare, self.at_first):
            if (covered := backdrop.covered(look.rest, inner, toys)) is not None:
                return 0 if backdrop.has_pattern_of(look.rest, inner) else covered
        return None

    def _fitted(
        self, seen: CardSighting, look: Look, least: float, *, brought: bool
    ) -> tuple[Outline, float, float] | None:
        """After a second look: its outline, the log odds of a card, and the probability of a face."""
        again = second_look(look.frame, seen.corners, self._segmenter) if seen.share > 2 * least - 1 else None
        if not again:
            return None
        corners, edges = fit_edges(look.frame, again.corners)
        fitted, sighted = Outline.of_corners(corners), Outline.of_corners(seen.corners)
        width, length = np.mean([fitted.size, sighted.size], 0).tolist()
        outline = centred(look.frame, replace(fitted, x=sighted.x, y=sighted.y, size=(width, length)))
        sized = np.abs(np.log(outline.size / self._size)).max() < _SIZE_SLACK
        if not sized or (not brought and is_part_of_table(look.frame, corners)):
            return None
        odds = 20 * ((seen.share + again.share) / 2 - least) + 6 * min(edges - 0.4, 0.15)
        return outline, odds, (seen.face_up + again.face_up) / 2

    def _by_its_patch(self, seen: CardSighting, look: Look, known: Picture) -> Arrival | None:
        """Strange art can split the segmenter's votes. What a hand has left still has a card's edges."""
        within = look.plan.in_pixels(look.plan.near(seen.centre, 1.2 * self._size[1])) & ~known
        backdrops = (each.patch(look.rest, seen.centre, within) for each in (self.bare, self.at_first))
        if not (patch := next((each for each in backdrops if each), None)):
            return None
        corners, edges = fit_edges(look.frame, patch.corners())
        outline = Outline.of_corners(corners)
        if edges < 0.4 or np.abs(np.log(outline.size / self._size)).max() > _SIZE_SLACK / 2:
            return None
        if look.survey.hands[look.cells_of(outline)].any() or is_part_of_table(look.frame, corners):
            return None
        return self._arrival(look, outline, 4 * seen.share - 1.5, seen.face_up, brought=True)

    def _back_near(self, sighted: Outline, look: Look, share: float, *, brought: bool) -> Arrival | None:
        """A toy in front, or a dark neighbour, misleads the segmenter; but a known back can be looked for."""
        for back in (back for back in self.backs if brought or back.brought or share > 0.9):
            place = sought(look.frame, replace(sighted, size=back.outline.size), back.sketch)
            sketch = look.sketch_of(place)
            if (fit := agreement(sketch, back.sketch).share) > 2 * self._settings.same_picture_share:
                return Arrival(place, sketch, _KNOWN_BACK, min(chance_of(8 * fit - 1), back.chance), brought)
        return None

    def _arrival(
        self, look: Look, outline: Outline, odds: float, face_up: float, *, brought: bool
    ) -> Arrival:
        """Backs differ from set to set, but those of one game are mostly alike, and it begins with them."""
        sketch = look.sketch_of(outline)
        if self.is_back(sketch):
            return Arrival(outline, sketch, _KNOWN_BACK, chance_of(odds), brought)
        face_up = chance_of(log_odds_of(face_up, 3) + (1.5 if self.backs else -1))
        return Arrival(
            outline, sketch, face_up, chance_of(odds if brought else min(odds, _MOST_UNMOVED_ODDS)), brought
        )
