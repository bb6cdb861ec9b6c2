"""The toys on the table, tied from look to look."""

from collections import deque
from dataclasses import dataclass, field, replace
from math import dist

import cv2
import numpy as np

from models.classes import ATTRIBUTES, TOYS
from models.pictures import Picture, Points
from vision.detection.detector import Detector
from vision.detection.toys import ToySighting, confirmed, toys_around, toys_near
from vision.masks import share, widened
from vision.observations import SURE
from vision.plan import Plan
from vision.settings import Settings
from vision.stabilise.steady_frame import BALL_RADIUS_MM
from vision.tracking.card_tracker import CardTracker
from vision.tracking.match_costs import MatchCosts, What
from vision.tracking.odds import chance_of
from vision.tracking.snapshot import Snapshot
from vision.tracking.toy import Toy, cells_behind, portrait, presumed, presumed_at
from vision.tracking.track import Track

_GRIP_CELLS = 3
_TAP_MM = 25  # How far a finger misses.


@dataclass(frozen=True)
class Landing:
    toy: Toy | None  # None if it is not to be seen.
    chance: float
    elsewhere: list[tuple[Points, float]]  # Where else it may be, and how likely that is.


@dataclass(frozen=True)
class Changes:
    """Each comes with its probability."""

    landed: dict[Track, Landing] = field(default_factory=dict)
    knocked: list[tuple[Toy, Track, float]] = field(default_factory=list)
    brought: list[tuple[Toy, float]] = field(default_factory=list)  # By a hand.
    flew: list[tuple[Toy, float]] = field(default_factory=list)  # With no hand near, and no roll seen.
    opened: list[Toy] = field(default_factory=list)


class ToyTracker:
    def __init__(self, plan: Plan, detector: Detector, cards: CardTracker, settings: Settings) -> None:
        self.all: list[Toy] = []
        self.unscanned = np.zeros(plan.cells[::-1], bool)  # Changed, and not yet searched for toys.
        self._changed = plan.covered_by([])
        self._plan, self._detector, self._cards, self._settings = plan, detector, cards, settings
        self._lifted: deque[tuple[float, Toy]] = deque(maxlen=2)  # Off a card, and when.

    def mask(self) -> Picture:
        return self._plan.covered_by(toy.seen.silhouette for toy in self.all)

    def mask_of_staying(self, look: Snapshot) -> Picture:
        """Before they are judged: those that have not been disturbed, or that the segmenter still sees."""
        toylike = look.segmentation.cells[..., TOYS]
        toys = (
            toy
            for toy in self.all
            if not toy.disturbed or toylike[cells_behind(toy.seen, self._plan)].max(initial=0) > 0.5
        )
        return self._plan.covered_by(toy.seen.silhouette for toy in toys)

    def standing(self) -> list[Toy]:
        return [toy for toy in self.all if self._cards.depth(toy.at) > -toy.error]

    def disturb(self, changed: Picture) -> None:
        """Notes the pixels that differ from how they were last looked at."""
        self.unscanned |= self._plan.in_cells(changed)
        self._changed |= changed
        for toy in self.all:
            toy.disturbed |= share(changed, self._plan.covered_by([toy.seen.core(0.8)])) > 0.15

    def recheck(self, look: Snapshot) -> None:
        """So that a toy that was missed is found, and a phantom goes away."""
        unknown = self._on_cards(look) & ~widened(self._plan.in_cells(self.mask()))
        self.unscanned |= (look.segmentation.cells[..., TOYS] > 0.5) & unknown
        for toy in self.all:
            toy.disturbed |= toy.chance < SURE

    def update(self, look: Snapshot, ended: list[Track], rolling: list[Track]) -> Changes:
        """`ended` are the rolls to account for. What the `rolling` ones may yet touch is left for later."""
        free, touch = self._free(look, ended, rolling), self._settings.touch_mm
        moved = (toy for toy in self.all if toy.disturbed and free[cells_behind(toy.seen, self._plan)].all())
        judged = [toy for toy in moved if all(roll.nearest_to(toy.at) > touch for roll in rolling)]
        places = [roll.end for roll in ended if not roll.away]
        places += map(look.frame.beneath, [*(toy.seen.middle for toy in judged), *self._suspects(look, free)])
        self.unscanned &= ~free
        found = []
        for seen in toys_around(look.frame, places, self._detector):
            cells = cells_behind(seen, self._plan)
            if any(seen.is_same(toy.seen) for toy in self.all if toy not in judged):
                continue
            if free[cells].sum() > 0.7 * cells.sum():
                found.append(seen)
            else:
                self.unscanned |= cells
        changes = self._account_for(look, found, ended, judged)
        self._changed &= self._plan.in_pixels(widened(self.unscanned, 2) | ~free)
        return changes

    def pointed_out(self, place: Points, look: Snapshot) -> None:
        """A tap on a card makes the faintest sign of an open toy there enough."""
        at = look.frame.beneath(place)
        faint = [
            e for e in toys_near(look.frame, at, self._detector, faintest=0.02) if dist(e.at, at) < _TAP_MM
        ]
        if look.segmentation.cells[self._plan.near(place, _TAP_MM), TOYS].max(initial=0) > 0.2:
            faint.append(presumed_at(at, look, 1, np.full(len(ATTRIBUTES), 1 / len(ATTRIBUTES))))
        seen = max(faint, key=lambda each: each.strength, default=None)
        if seen and not any(seen.overlap(toy.seen) > 0.4 for toy in self.all):
            self.all.append(Toy.sighted(replace(seen, strength=0, open=0.99), 0.99, look))

    def _free(self, look: Snapshot, ended: list[Track], rolling: list[Track]) -> Picture:
        free = look.segmentation.clear & ~self._cards.in_the_air  # Art can pass for a toy.
        if not ended:  # Fingers hide behind the toy that they hold.
            free &= ~widened(look.segmentation.hands, _GRIP_CELLS)
        for card in self._cards.in_play if not ended else ():
            if card.hidden and card.disturbed is not None:  # It may be in the air, over its own shadow.
                free &= ~look.cells_of(card.outline, 8)
        for roll in rolling:
            free &= ~self._plan.near(roll.last.at, 2 * self._settings.touch_mm)
        return free

    def _on_cards(self, look: Snapshot) -> Picture:
        cells = np.zeros_like(self.unscanned)
        for card in self._cards.in_play:
            cells |= look.cells_of(card.outline, 20)
        return cells

    def _suspects(self, look: Snapshot, free: Picture) -> list[Points]:
        """Where the segmenter sees a toy, or something unknown hides a card."""
        if not (self.unscanned & free).any():
            return []
        plan, segmentation, spots = self._plan, look.segmentation, []
        hidden = (
            self.unscanned
            & self._on_cards(look)
            & ~segmentation.ground.shows(look.rest)
            & ~plan.in_cells(self.mask(), 0.3)
        )
        toylike = np.maximum(
            segmentation.cells[..., TOYS] * widened(self.unscanned),
            0.45 * cv2.blur(hidden.astype(np.float32), (3, 3)),
        )
        toylike *= free
        while toylike.max() > 0.22:
            near = plan.near(plan.places[np.unravel_index(toylike.argmax(), toylike.shape)], 40)
            spots.append(toylike[near] @ plan.places[near] / toylike[near].sum())
            toylike[near] = 0
        return spots

    def _account_for(
        self, look: Snapshot, found: list[ToySighting], ended: list[Track], judged: list[Toy]
    ) -> Changes:
        in_hand = [toy for t, toy in self._lifted if look.t - t < self._settings.carried_s]
        fates = MatchCosts(
            look, found, [toy for toy in self.all if toy not in judged], in_hand, self._changed
        )
        changes, touch = Changes(), self._settings.touch_mm
        hits = {toy: min(ended, key=lambda roll: roll.nearest_to(toy.at), default=None) for toy in judged}
        assignments = fates.weighed(
            {roll: self._is_by_card(roll.end) for roll in ended},
            {toy: _chance_of_hit(roll, toy, touch) if roll else 0 for toy, roll in hits.items()},
        )
        for toy, by in hits.items():
            fate, chance = assignments.of(toy)
            seen = None if fate.sighting is None else found[fate.sighting]
            if fate.what is What.STAYED:
                # A doubtful toy that looks no plainer than before is no likelier than before.
                plain = 0 if fate.sighting is None else chance_of(fates.odds[fate.sighting] - 1)
                toy.disturbed, toy.chance = False, max(min(chance, max(plain, toy.chance)), toy.chance * SURE)
                was_at = toy.at
                changes.opened.extend([toy] * bool(seen and self._see_again(toy, seen, look)))
                changes.brought.extend([(toy, toy.chance)] * self._has_changed_cards(toy, was_at, look))
                continue
            self.all.remove(toy)
            if fate.what is What.LIFTED and toy.open > 0.5 and self._is_by_card(toy.at):
                self._lifted.append((look.t, toy))
            if seen and fate.sighting is not None:
                self.all.append(Toy.sighted(seen, chance_of(fates.odds[fate.sighting]), look))
            if fate.what is What.KNOCKED and by and self._has_left_its_card(toy, seen):
                changes.knocked.append((toy, by, chance))
        for roll in ended:
            fate, chance = assignments.of(roll)
            seen = presumed(roll, look) if fate.sighting is None else found[fate.sighting]
            if landed := self._add(seen, chance, look) if fate.what is What.LANDED else None:
                landed.end(roll)
            elsewhere = assignments.elsewhere(roll)
            if landed:
                chance -= sum(odds for _, odds in elsewhere)
            changes.landed[roll] = Landing(landed, chance, elsewhere)
        for n, seen in enumerate(found):
            fate, chance = assignments.of(n)
            if fate.what is not What.NOTHING:
                toy = self._add(seen, chance, look, arrived=fate.what is not What.FOUND)
                changes.brought.extend([(toy, chance)] * (fate.what is What.BROUGHT))
                changes.flew.extend([(toy, chance)] * (fate.what is What.FLEW))
        return changes

    def _is_by_card(self, at: Points) -> bool:
        return self._cards.depth(at) > -1.5 * BALL_RADIUS_MM

    def _has_changed_cards(self, toy: Toy, was_at: Points, look: Snapshot) -> bool:
        """A hand has moved it a short way, onto the next card."""
        return (
            dist(toy.at, was_at) > 1.5 * BALL_RADIUS_MM
            and look.segmentation.touched(cells_behind(toy.seen, self._plan), look.t)
            and any(
                card.outline.depth(toy.at) > 0 > card.outline.depth(was_at) + toy.error
                for card in self._cards.in_play
            )
        )

    def _has_left_its_card(self, toy: Toy, now: ToySighting | None) -> bool:
        card = max(
            (card.outline for card in self._cards.in_play), key=lambda card: card.depth(toy.at), default=None
        )
        return bool(card and card.depth(toy.at) > -toy.error and not (now and card.depth(now.at) > 0))

    def _is_fresh(self, toy: Toy, look: Snapshot) -> bool:
        """Long after it came, a change round a ball is more likely its neighbour's doing."""
        return look.t - toy.since < self._settings.longest_wait_s

    def _see_again(self, toy: Toy, seen: ToySighting, look: Snapshot) -> bool:
        """Takes in a new sighting of a known toy, and says whether it has popped open."""
        was_open, shift, toy.seen = toy.open > 0.5, seen.middle - toy.seen.middle, seen
        toy.portrait = portrait(seen, look)
        may_open = seen.open > 0.5 or self._is_fresh(toy, look)
        if not was_open and may_open and self._is_by_card(seen.at):
            toy.seen = confirmed(look.frame, seen, self._detector)
            toy.judge_opening(look)
        opens = not was_open and toy.open > 0.5
        if opens:  # That moves its box, and it may hop or have crept on.
            error = Toy.sighted(toy.seen, toy.chance, look).error
            if dist(toy.seen.at, toy.at) > 1.5 * error:
                toy.at, toy.error = toy.seen.at, error
        elif dist(shift, (0, 0)) > toy.error:
            toy.at = toy.at + shift
        return opens

    def _add(self, seen: ToySighting, chance: float, look: Snapshot, *, arrived: bool = True) -> Toy:
        close = bool(seen.strength) and self._is_by_card(seen.at)
        toy = Toy.sighted(confirmed(look.frame, seen, self._detector) if close else seen, chance, look)
        if close and arrived:
            toy.judge_opening(look)
        self.all.append(toy)
        return toy


def _chance_of_hit(roll: Track, toy: Toy, touch_mm: float) -> float:
    return float(np.interp(roll.nearest_to(toy.at), (BALL_RADIUS_MM, touch_mm), (1, 0.1), right=0))
