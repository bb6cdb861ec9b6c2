"""Whether something card-like, where no card was known, is a card."""

from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass, replace

import cv2
import numpy as np

from calibration.outline import Outline
from models.classes import CARDS
from models.pictures import Picture, Points
from vision.detection.edges import card_around, centred, fit_edges, is_part_of_table
from vision.detection.segmenter import CardSighting, Segmenter, second_look
from vision.lessons import Lessons
from vision.masks import grown, shrunk, widened
from vision.plan import CELL_MM, PIXEL_MM, Plan
from vision.settings import Settings
from vision.tracking.background import Background
from vision.tracking.odds import chance_of, log_odds_of
from vision.tracking.sketch import ALL_BUT_THE_FRAME, SIZE, Sketch, agreement, sought
from vision.tracking.snapshot import Snapshot

_SAME_SIGHTING_MM = 14
_CARD_CELLS = 5
_SIZE_SLACK = 0.33  # Of the logarithm of either side.
_OVERLAP_MM = 6
_SMALLEST = 0.4  # Of a card: less is not worth a word.
_SQUARE = 0.85  # The share of its box that a rectangle fills, at so few pixels.
_MOST_SOUGHT = 4  # Of earlier games' backs.
_MOST_UNMOVED = 10
_KNOWN_BACK = 0.01  # The probability that it is a face all the same.
# A thing that nobody was seen to lay, and that is like no other card, may be printed on the mat.
_MOST_UNMOVED_ODDS = 2.0


@dataclass(frozen=True, eq=False)
class Candidate:
    outline: Outline
    sketch: Sketch
    face_up: float
    chance: float
    brought: bool  # The table has changed there.


@dataclass(eq=False)
class _Refusal:
    at: Points
    brought: bool
    due: bool = False  # For another try.


class CardCandidates:
    def __init__(
        self,
        plan: Plan,
        bare: Background,
        segmenter: Segmenter,
        size: Points,
        lessons: Lessons,
        settings: Settings,
    ) -> None:
        self.bare = bare  # The table with no card on it.
        self.backs: deque[Candidate] = deque(maxlen=4)  # Of this game.
        self._lessons, self._unjudged = lessons, np.zeros(plan.cells[::-1], bool)
        self._proven = [Sketch(cv2.resize(each, SIZE), np.ones(SIZE[::-1], bool)) for each in lessons.backs]
        self._segmenter, self._size, self._settings = segmenter, size, settings
        self._refused: list[_Refusal] = []  # Their places have not changed since.

    def examine(self, seen: CardSighting, look: Snapshot, toys: Picture, others: int) -> Candidate | None:
        """`others` counts the unknown things that look plainly like cards. A tiled table has many."""
        outline, refusal = Outline.of_corners(seen.corners), self._refusal(seen)
        if refusal and not refusal.due:
            return None
        self._refused = [each for each in self._refused if each is not refusal]
        covered = self._covered(look, outline, toys)
        touched = refusal.brought if refusal else look.segmentation.touched(look.cells_of(outline, 4), look.t)
        brought = touched if covered is None else covered > (0.35 if touched else 0.9)
        new = None
        if brought or others <= _MOST_UNMOVED:
            least = self._settings.card_share if brought else self._settings.unchanged_card_share
            if fit := self._fitted(seen, look, least, brought=brought):
                outline, odds, face_up = fit
                odds += brought * (3 * max((covered or 0) - 0.5, 0) - 4 * look.toy_cover(outline))
                new = self._arrival(look, outline, odds, face_up, brought=brought) if odds > 0 else None
        if (brought or others <= _MOST_UNMOVED) and not (new and new.face_up == _KNOWN_BACK):
            new = self._back_near(outline, look, seen.share, brought=brought) or new
        if new and new.sketch.plainness and not _is_wholly_seen(new.outline, look):
            new = None  # With no print, only all four edges tell a card from a piece of the floor.
        if not new:
            self.refuse(seen.centre, brought=brought)
        return new

    def vouched_for(self, seen: CardSighting, look: Snapshot) -> Candidate | None:
        """For one that a ball has opened on, which shows that it is a back."""
        fit = self._fitted(seen, look, self._settings.card_share, brought=True)
        if not fit or fit[1] < 0:
            return None
        outline, odds, _ = fit
        chance = chance_of(min(odds, _MOST_UNMOVED_ODDS))
        return Candidate(outline, look.sketch_of(outline), _KNOWN_BACK, chance, brought=False)

    def other_half(self, both: Candidate, known: Outline, back: Sketch, look: Snapshot) -> Candidate | None:
        """Two plain cards that touch look like one, which lies midway between them."""
        x, y = (2 * both.outline.centre - known.centre).tolist()
        if not back.plainness or known.depth(np.array([x, y])) > 0:
            return None
        place = centred(look.frame, replace(known, x=x, y=y))
        sketch, covered = look.sketch_of(place), self._covered(look, place, None)
        whole = (covered or 0) > _SQUARE and agreement(sketch, back).share > ALL_BUT_THE_FRAME
        return replace(both, outline=place, sketch=sketch) if whole else None

    def refuse(self, at: Points, *, brought: bool = False) -> None:
        self._refused.append(_Refusal(at, brought))

    def disturb(self, look: Snapshot, changed: Picture) -> None:
        self._refused = [each for each in self._refused if not changed[look.plan.near(each.at, 50)].any()]
        self._unjudged |= changed

    def recheck(self, beside: Outline | None = None) -> None:
        for each in self._refused:
            each.due |= beside is None or beside.depth(each.at) > -self._size[1]

    def is_back(self, sketch: Sketch) -> bool:
        least = 1.5 * self._settings.same_picture_share
        return any(agreement(sketch, back.sketch).share > least for back in self.backs)

    def learn_back(self, new: Candidate) -> None:
        if not _is_among(new.sketch, (back.sketch for back in self.backs)):
            self.backs.append(new)

    def keep_back(self, sketch: Sketch) -> None:
        """For later games. A face must never be kept as one, so this is for a card that a ball opened on."""
        if sketch.shown.all() and not _is_among(sketch, self._proven):
            self._proven.append(sketch)
            self._lessons.learned(sketch.picture)

    def pointed_out(self, at: Points, look: Snapshot) -> Candidate:
        outline = centred(look.frame, card_around(look.frame, at, self._size))
        return Candidate(outline, look.sketch_of(outline), _KNOWN_BACK, 1 - _KNOWN_BACK, brought=True)

    def forget_under(self, look: Snapshot, card: Outline) -> None:
        """A card that was there at first has been taken for the table."""
        if (self._covered(look, card, None) or 0) < 0.5:
            self.bare.forget(look.plan.covered_by([card.corners(4)]))

    def learn_bare(
        self, look: Snapshot, empty: Picture, cards: list[Outline], seen: list[CardSighting]
    ) -> list[Candidate | Outline]:
        """`empty` masks where there is no hand and no toy. Gives what has come there, and is unnamed."""
        plan = look.plan
        undecided = [each.corners for each in seen if not self._refusal(each)]
        empty = empty & ~grown(plan.covered_by([*(card.corners() for card in cards), *undecided]), 1)
        # Part of a card that a hand still covers may not be known for one.
        by_hand = widened(look.segmentation.hands | ~look.segmentation.quiet, _CARD_CELLS)
        due = self._unjudged & ~by_hand & plan.in_cells(empty, 0.9)
        found: list[Candidate | Outline] = []
        if due.sum() * CELL_MM**2 > _SMALLEST * self._size.prod():
            within = empty & plan.in_pixels(widened(self._unjudged))
            for patch in self.bare.patches(look.rest, within, _SMALLEST * self._size.prod()):
                if by_hand[cells := look.cells_of(patch.outline, CELL_MM / 2)].any():
                    by_hand |= cells
                    continue
                card = (
                    self._by_its_patch(patch.outline, look, cards)
                    if patch.filled > _SQUARE and patch.edged
                    else None
                )
                card = card or self._back_near(patch.outline, look, 0, brought=True)
                found += [card] if card else [patch.outline] * patch.edged
        self._unjudged &= by_hand
        kept = plan.covered_by(each.outline.corners(4) for each in found if isinstance(each, Candidate))
        # A card that was missed would pass for the table from then on, and be missed for good.
        kept |= plan.in_pixels(widened(look.segmentation.cells[..., CARDS] > 0.5)) & self.bare.known
        self.bare.learn(look.rest, shrunk(empty, 1) & ~plan.in_pixels(by_hand) & ~kept)
        return found

    def _refusal(self, seen: CardSighting) -> _Refusal | None:
        near = (each for each in self._refused if np.linalg.norm(each.at - seen.centre) < _SAME_SIGHTING_MM)
        return next(near, None)

    def _covered(self, look: Snapshot, outline: Outline, toys: Picture | None) -> float | None:
        """The share of a place that differs from the bare table. A plain card's only pattern is its edge."""
        covered = self.bare.covered(look.rest, outline.corners(-4), toys)
        return 0 if covered and self.bare.has_pattern_of(look.rest, outline.corners(4)) else covered

    def _fitted(
        self, seen: CardSighting, look: Snapshot, least: float, *, brought: bool
    ) -> tuple[Outline, float, float] | None:
        """After a second look: its outline, the log odds of a card, and the probability of a face."""
        again = second_look(look.frame, seen.corners, self._segmenter) if seen.share > 2 * least - 1 else None
        # A second look that finds nothing is only a vote against.
        if not (again := again or (brought and replace(seen, share=seen.share / 2)) or None):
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

    def _by_its_patch(self, patch: Outline, look: Snapshot, cards: list[Outline]) -> Candidate | None:
        """Whatever the segmenter makes of it, what a hand left is a card if it has the size and the edges."""
        corners, edges = fit_edges(look.frame, patch.corners(PIXEL_MM / 2))
        outline = Outline.of_corners(corners)
        # Where it lies on another of its colour, that part of it does not show.
        overlaps = any(card.depths(outline.corners(_OVERLAP_MM)).max() > -_OVERLAP_MM for card in cards)
        short, long = np.sort(np.log(outline.size / self._size))
        if edges < 0.4 or max(-short / (1 + overlaps), abs(long)) > _SIZE_SLACK / 2:
            return None
        return self._arrival(look, outline, _MOST_UNMOVED_ODDS, 0.5, brought=True)

    def _back_near(
        self, sighted: Outline, look: Snapshot, share: float, *, brought: bool
    ) -> Candidate | None:
        """A toy in front, or a table of its colour, misleads the segmenter. A known back can be sought."""
        usual = replace(sighted, size=(self._size[0], self._size[1]))
        known = self.backs or [
            Candidate(usual, each, _KNOWN_BACK, 1, brought=True) for each in self._proven[-_MOST_SOUGHT:]
        ]
        for back in (e for e in known if not e.sketch.plainness and (brought or e.brought or share > 0.8)):
            place = sought(look.frame, replace(sighted, size=back.outline.size), back.sketch)
            sketch = look.sketch_of(place)
            if (fit := agreement(sketch, back.sketch).share) > 2 * self._settings.same_picture_share:
                return Candidate(
                    place, sketch, _KNOWN_BACK, min(chance_of(8 * fit - 1), back.chance), brought
                )
        return None

    def _arrival(
        self, look: Snapshot, outline: Outline, odds: float, face_up: float, *, brought: bool
    ) -> Candidate:
        """Backs differ from set to set, but those of one game are mostly alike, and it begins with them."""
        sketch = look.sketch_of(outline)
        if _is_among(sketch, self._proven):
            return Candidate(outline, sketch, _KNOWN_BACK, chance_of(odds + 2), brought)
        if self.is_back(sketch):
            return Candidate(outline, sketch, _KNOWN_BACK, chance_of(odds), brought)
        face_up = chance_of(log_odds_of(face_up, 3) + (0 if self.backs else -1))
        return Candidate(
            outline, sketch, face_up, chance_of(odds if brought else min(odds, _MOST_UNMOVED_ODDS)), brought
        )


def _is_wholly_seen(outline: Outline, look: Snapshot) -> bool:
    return all(map(look.frame.view.in_picture, look.frame.view.to_pixel(outline.corners(6))))


def _is_among(sketch: Sketch, known: Iterable[Sketch]) -> bool:
    return any(agreement(sketch, each).share > ALL_BUT_THE_FRAME for each in known)
