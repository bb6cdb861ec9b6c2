"""The cards on the table, tied from look to look: laid, shoved, flipped and taken."""

from dataclasses import replace
from itertools import count, product

import numpy as np

from calibration.outline import Outline
from models.pictures import Picture, Points
from vision.detection.edges import centred, fit_edges
from vision.detection.segmenter import CardSighting, Segmenter, cards_among
from vision.lessons import Lessons
from vision.masks import share
from vision.observations import SURE, Kind, Observation
from vision.plan import Plan
from vision.settings import Settings
from vision.tracking.background import Background
from vision.tracking.blind_spots import BlindSpots
from vision.tracking.card import Card
from vision.tracking.card_candidates import Candidate, CardCandidates
from vision.tracking.odds import chance_of, log_odds_of
from vision.tracking.shoves import best_place, dragged_to, redraw, refresh
from vision.tracking.sketch import ALL_BUT_THE_FRAME, agreement, is_one_colour, sought
from vision.tracking.snapshot import Snapshot
from vision.tracking.won_cards import WonCards

_SAME_PLACE_MM = 26
_TOUCHING_MM = 24  # Children lay cards askew, and a warning is only worth giving for a plain gap.
_GRIP_MM = 26  # A hand so near a card may be holding it.
_SHOVED_MM = 1.5
_OVERHANG_MM = 12  # How far beside a card a thing that is on it may seem to be.
_BARE = 0.35  # The most of a place that may differ from the table, where no card is.
_FAINTEST = 0.3  # A sighting's share.
_SECOND_THOUGHT_S = 0.3
_EITHER_SIDE = 0.5  # A sleeve's art passes for a face, but balls are rolled at backs.


class CardTracker:
    def __init__(
        self,
        plan: Plan,
        bare: Background,
        segmenter: Segmenter,
        size: Points,
        lessons: Lessons,
        settings: Settings,
    ) -> None:
        self.all: list[Card] = []
        self.candidates, self.won = (
            CardCandidates(plan, bare, segmenter, size, lessons, settings),
            WonCards(segmenter, settings),
        )
        self.blind_spots = BlindSpots()
        self.waiting = False  # For a clear view of something.
        self.renewed: list[Outline] = []  # Where the last update saw a hand put down a new picture.
        self.in_the_air = np.zeros(plan.cells[::-1], bool)  # The cells behind cards that a hand holds.
        self._settings, self._ids = settings, count(1)
        self._held_since: float | None = None
        self._sightings: list[CardSighting] = []  # At the last look.
        self._toys = plan.covered_by([])

    @property
    def in_play(self) -> list[Card]:
        return [card for card in self.all if not card.piled]

    def depth(self, at: Points) -> float:
        """How far inside a card in play a place is; negative off them."""
        return max((card.outline.depth(at) for card in self.in_play), default=-np.inf)

    def disturb(self, look: Snapshot, changed: Picture) -> None:
        """Notes the cells that differ from how they were last looked at."""
        for card in self.all:
            if card.disturbed is None and changed[look.cells_of(card.outline)].sum() > 1:
                card.disturbed = look.t
        self.candidates.disturb(look, changed)

    def recheck(self, t: float) -> None:
        """So that a card that was missed is found, and one that only toys vouched for goes."""
        self.candidates.recheck()
        for card in set(self.all) - self._pairs().keys():
            card.disturbed = card.disturbed or t

    def update(self, look: Snapshot, toys: Picture, *, looked: bool, rolling: bool) -> list[Observation]:
        """`toys` masks those that are still there.

        With `looked`, the segmenter has just seen this frame. While a ball is `rolling`, nobody lays,
        flips or takes a card, but the ball may drag one.
        """
        segmentation, self._toys, self.renewed = look.segmentation, toys, []
        if looked:
            found = cards_among(segmentation.cells, look.plan.places, segmentation.visible)
            self._sightings = [each for each in found if each.share > _FAINTEST]
        pairs = self._pairs()
        strangers = [each for each in self._sightings if each not in pairs.values() and each.shown > 0.5]
        held = [each for each in strangers if self._is_held(each, look)]
        lying = [each for each in strangers if each not in held and not rolling and _is_quiet(each, look)]
        self._held_since = (self._held_since or look.t) if held else None
        plain = sum(each.share > self._settings.unchanged_card_share for each in strangers)
        candidates = [new for each in lying if (new := self.candidates.examine(each, look, toys, plain))]
        events = (
            self.won.read_in_hand(look, self.all, self.candidates.is_back) if looked and not rolling else []
        )
        self.in_the_air = np.zeros_like(segmentation.clear)
        for each in held:
            self.in_the_air |= look.cells_of(Outline.of_corners(each.corners), 8)
        clear = segmentation.clear & ~self.in_the_air
        for card in list(self.all):
            was, cells = card.outline, look.cells_of(card.outline)
            card.hidden = bool((~clear[cells]).sum() > 0.12 * cells.sum())
            if card.disturbed is None:
                doubted = card not in pairs and card.chance < SURE and not (card.brought or rolling)
                if doubted and self._toy_share(card.outline, look) < 0.1:
                    events += self._take(card, look, 1)  # Nothing has happened to it, so it never was a card.
            elif not card.hidden:
                seen = pairs.get(card) or (dragged_to(card, strangers) if rolling else None)
                if not self._is_still_there(card, seen, look) and not rolling:
                    events += self._follow(card, seen, candidates, look)
            if (shoved := card.apart(was.centre)) > _SHOVED_MM:
                card.shoved = look.t, shoved
                redraw(card, was, self.all, look, self._settings)
        unsettled = bool(candidates) or any(card.disturbed is not None for card in self.all)
        self.waiting = unsettled or len(lying) < len(strangers)
        for new in sorted(
            candidates, key=lambda new: (new.face_up > 0.5, new.outline.y // 30, new.outline.x)
        ):
            events += self._lay(new, look)
        return events

    def stood_on(self, at: Points, look: Snapshot) -> list[Observation]:
        """Only steel opens a ball, so this is in the game, though it seemed put aside or no card."""
        events = []
        for seen in self._sightings if all(card.outline.depth(at) < 0 for card in self.all) else ():
            under = Outline.of_corners(seen.corners).depth(at) > 0 and seen not in self._pairs().values()
            if under and (new := self.candidates.vouched_for(seen, look)):
                events += self._lay(new, look)
        card = max(self.all, key=lambda card: card.outline.depth(at), default=None)
        if not card or card.outline.depth(at) < -_OVERHANG_MM:
            return events
        if card.face_up < 0.5:
            self.candidates.keep_back(card.sketch)
            card.stood_on = True
            if card.piled:
                card.piled = False
                laid = self._laid(card, look)
                events.append(laid if laid.touching else replace(laid, chance=0.6 * laid.chance))
        elif not (card.piled or card.stood_on):
            card.face_up, card.stood_on = _EITHER_SIDE, True
        return events

    def pointed_out(self, at: Points, look: Snapshot) -> list[Observation]:
        """A finger may also slip, so a card has to have edges, unless the players were asked to tap one."""
        new = self.candidates.pointed_out(at, look)
        edges = fit_edges(look.frame, new.outline.corners())[1]
        overlaps = any(card.outline.depth(new.outline.centre) > 0 for card in self.in_play)
        won = any(card.outline.depth(at) > 0 and card.face_up > 0.5 for card in self.all)
        if overlaps or won or edges < (0.1 if self.blind_spots.why else 0.4):
            return []
        self.all = [card for card in self.all if card.outline.depth(at) < 0]  # It was taken for a pile.
        self.candidates.keep_back(new.sketch)
        return self._add(
            Card(next(self._ids), new.outline, new.sketch, new.face_up, new.chance, new.brought), look
        )

    def learn_bare(self, look: Snapshot, empty: Picture) -> list[Observation]:
        for card, seen in self._pairs().items():
            refresh(card, seen, empty, look)
        events, outlines = [], [card.outline for card in self.all]
        for new in self.candidates.learn_bare(look, empty, outlines, self._sightings):
            if isinstance(new, Candidate):
                events += self._lay(new, look)
            else:
                self.blind_spots.left_by_a_hand(new, look.frame.view.middle, outlines)
        return events

    def finish(self, look: Snapshot) -> list[Observation]:
        """The source has ended, so no hand can be waited for: a card is gone if the table shows there."""
        events = []
        # One that was played for, and is still face down, may only be on its way over.
        for card in (card for card in self.in_play if card.face_up > 0.5 or not card.stood_on):
            covered = self.candidates.bare.covered(look.segmentation.gate.picture, card.outline.corners(-5))
            if (
                covered is not None
                and covered < 0.5
                and not look.segmentation.clear[look.cells_of(card.outline)].all()
            ):
                events += self._take(card, look, 0.85 - covered / 2)
            elif card.missing and card.place_looks_empty(look) and self._toy_share(card.outline, look) < 0.3:
                events += self._take(card, look, 0.7)  # It was not there at the last clear look.
        return events

    def take_over(self, old: "CardTracker", better: Points, look: Snapshot) -> None:
        self.all, self._ids = old.all, old._ids
        self.candidates.backs, self.won = old.candidates.backs, old.won
        for card in (*self.all, *self.won.taken):
            card.outline = card.outline.through(better)
            self.candidates.forget_under(look, card.outline)
        # A picture that was cut out in a poor view no longer matches its card.
        for card in (card for card in self.all if card.disturbed is None and not card.hidden):
            card.sketch = look.sketch_of(card.outline)

    def _pairs(self) -> dict[Card, CardSighting]:
        pairs: dict[Card, CardSighting] = {}
        for card, seen in sorted(
            product(self.all, self._sightings), key=lambda pair: pair[0].apart(pair[1].centre)
        ):
            if card.apart(seen.centre) < _SAME_PLACE_MM and card not in pairs and seen not in pairs.values():
                pairs[card] = seen
        return pairs

    def _is_held(self, seen: CardSighting, look: Snapshot) -> bool:
        """A hand may also just rest beside a card, so in the end one that shows its back is let lie."""
        waited = look.t - (self._held_since or look.t) > self._settings.longest_wait_s
        near = look.cells_of(Outline.of_corners(seen.corners), _GRIP_MM)
        return bool(look.segmentation.hands[near].any()) and not (waited and seen.face_up < 0.5)

    def _toy_share(self, outline: Outline, look: Snapshot) -> float:
        return share(self._toys, look.plan.covered_by([outline.corners()]))

    def _is_still_there(self, card: Card, seen: CardSighting | None, look: Snapshot) -> bool:
        """Follows a shove. Under toys, its own picture places a card better than the segmenter can."""
        place, fit = best_place(card, seen, self.all, look, self._settings)
        if card.sketch.plainness and not seen:  # A plain table is very like a plain card.
            covered = self.candidates.bare.covered(look.rest, place.corners(-5))
            if is_one_colour(card.sketch.colour, look.table_colour) if covered is None else covered < 0.5:
                return False
        # Faces share a frame, so one more on a pile matches in part.
        if fit.share < (ALL_BUT_THE_FRAME if card.piled else self._settings.same_picture_share):
            return False
        card.settle(fit.placing(place))
        card.outdated = True
        return True

    def _follow(
        self, card: Card, seen: CardSighting | None, candidates: list[Candidate], look: Snapshot
    ) -> list[Observation]:
        """What became of a card whose picture is not in its place."""
        if seen and self._is_held(seen, look):
            return []
        if seen and not self._shows_the_table(place := Outline.of_corners(seen.corners), look):
            return self._replace(card, place, seen.face_up, look)
        moved = [new for new in candidates if self._has_left(card, new.outline, look)]
        for new in sorted(moved, key=lambda new: card.apart(new.outline.centre)):
            apart = card.apart(new.outline.centre) / self._settings.nearby_mm
            if apart < 1 and agreement(new.sketch, card.sketch).share > self._settings.same_picture_share:
                candidates.remove(new)
                card.settle(new.outline, new.sketch)
                return []
            if apart < 0.6:
                candidates.remove(new)
                return self._replace(card, new.outline, new.face_up, look)
        return self._look_for(card, look)

    def _shows_the_table(self, place: Outline, look: Snapshot) -> bool:
        """Print on a mat can pass for a card."""
        covered = self.candidates.bare.covered(look.rest, place.corners(-5), self._toys)
        return covered is not None and covered < _BARE

    def _has_left(self, card: Card, to: Outline, look: Snapshot) -> bool:
        """Backs are all alike, so one nearby is this card only if nothing hides its old place."""
        others = (each.outline for each in self.all if each is not card and each.disturbed is None)
        hidden = self._toys | look.plan.covered_by(each.corners(4) for each in (to, *others))
        return (self.candidates.bare.covered(look.rest, card.outline.corners(-5), hidden) or 0) < 0.5

    def _replace(self, card: Card, place: Outline, looks_face_up: float, look: Snapshot) -> list[Observation]:
        """Another picture lies in a card's place: its face, another card, or only toys that hide it."""
        place = centred(look.frame, replace(place, size=card.outline.size))
        if not card.sketch.plainness and card.face_up < 0.5:  # It may only have been placed badly.
            near = sought(look.frame, place, card.sketch)
            if agreement(look.sketch_of(near), card.sketch).share > 2 * self._settings.same_picture_share:
                card.settle(near)
                return []
        sketch, hiding = look.sketch_of(place), max(look.toy_cover(place), self._toy_share(place, look))
        is_back = self.candidates.is_back(sketch)
        touched = look.segmentation.handled(look.cells_of(place), look.t)
        # A shadow or a glint changes a plain card's whole picture, so there the segmenter has more say.
        looks = log_odds_of(looks_face_up, 6 if card.sketch.plainness else 2)
        odds = (4 if touched else -1) + looks * (not is_back)
        # A toy may stand in front of a face, but one that has come onto a back explains the change.
        odds -= 12 * max(hiding - 0.2, 0) + 30 * hiding * (1 - looks_face_up) * (not is_back)
        alike = (sketch.plainness and card.sketch.plainness) or (is_back and card.face_up < 0.5)
        if odds < 0 or alike:
            card.settle(*((place, sketch) if hiding < 0.05 else (card.outline, None)))
            return []
        self.renewed.append(place)
        chance, was = chance_of(odds), card.face_up
        # The next went down before the place was seen empty.
        if not card.piled and (is_back or (was > SURE and card.stood_on and chance > SURE)):
            new = Candidate(
                place, sketch, 0.01 if is_back else min(looks_face_up, SURE), chance, brought=True
            )
            return self._take(card, look, chance) + self._lay(new, look)
        if was == _EITHER_SIDE and chance > SURE:  # It has been turned over, so that was its back.
            self.candidates.learn_back(Candidate(card.outline, card.sketch, 0.01, card.chance, card.brought))
            was = 0
        card.outline, card.face_up = place, 0.01 if is_back else chance
        flipped = card.observed(Kind.CARD_FLIPPED, look, chance * (1 - was / 3), self._toys)
        card.settle(place, sketch)
        if card.piled or was > SURE:
            return [] if is_back else [self.won.put_down(look, place, chance, self.all, piled=card.piled)]
        return [flipped]

    def _look_for(self, card: Card, look: Snapshot) -> list[Observation]:
        """A card is taken when the table shows in its place, and not when something unknown covers it."""
        if not card.missing:
            # A sleeve or a sheet of paper would hide the table round it too.
            place = self._toys | look.plan.covered_by([card.outline.corners(6)])
            around = look.segmentation.ground.covered(look.rest, card.outline.corners(_GRIP_MM), place)
            card.missing, card.maybe_covered = look.t, (around or 0) > 0.25
        covered = self.candidates.bare.covered(look.rest, card.outline.corners(-5), self._toys)
        under_toys = self._toy_share(card.outline, look)
        touched = look.segmentation.touched(look.cells_of(card.outline), card.missing)
        # Where toys hide most of it, the strip that shows is bare as soon as a ball drags the card.
        if covered is not None and covered < _BARE and under_toys < (0.75 if touched else 0.45):
            return self._take(card, look, 0.995)
        if (
            (covered or 0) > 0.6
            and not card.maybe_covered
            and fit_edges(look.frame, card.outline.corners())[1] > 0.4
        ):
            return self._replace(card, card.outline, 0.5, look)  # Its face blends with the table.
        doubtful = card.maybe_covered and covered is not None
        if look.t - card.missing < (self._settings.covered_s if doubtful else _SECOND_THOUGHT_S):
            return []
        # A hand may have lifted the toys too, and they are judged only after the cards.
        shows = min(under_toys, look.toy_cover(card.outline)) < 0.5 if touched else under_toys < 0.3
        if shows and card.place_looks_empty(look):
            return self._take(card, look, 0.97 if touched and not doubtful else 0.8)
        card.settle(card.outline)
        return []

    def _take(self, card: Card, look: Snapshot, chance: float) -> list[Observation]:
        self.all.remove(card)
        if card.piled:
            return []
        self.won.picked_up(look.t, card)
        return [card.observed(Kind.CARD_TAKEN, look, min(chance, card.chance), self._toys)]

    def _lay(self, new: Candidate, look: Snapshot) -> list[Observation]:
        new = self._parted(new, look)
        place, gates = new.outline, self.in_play
        under = [card for card in gates if card.outline.depth(place.centre) > 0]
        piled = not under and self.won.is_piled(new, look, self.all)
        shown = (
            [self.won.put_down(look, place, new.chance, self.all, piled=piled)] if new.face_up > 0.5 else []
        )
        # It is on top of one, or halves of two; or else it is one that has yet to be followed here.
        if under:
            if all(card.disturbed is None for card in under):
                self.candidates.refuse(place.centre)
            return shown * new.brought
        card = Card(next(self._ids), place, new.sketch, new.face_up, new.chance, new.brought, piled)
        for twin in (each for each in gates if agreement(new.sketch, each.sketch).share > ALL_BUT_THE_FRAME):
            # Only backs are all the same.
            if twin.face_up < SURE or not (twin.disturbed or twin.stood_on or piled):
                twin.face_up = card.face_up = min(twin.face_up, card.face_up, 0.05)
                twin.chance = card.chance = max(twin.chance, card.chance, 0.97)
            elif twin.disturbed is not None:  # A face that is being slid along.
                if card.piled:
                    return self._take(twin, look, new.chance) + shown
                twin.settle(place, new.sketch)
                return []
        return self._add(card, look) or shown

    def _parted(self, new: Candidate, look: Snapshot) -> Candidate:
        for card in self.in_play:
            if card.outline.depth(new.outline.centre) > -_OVERHANG_MM:
                half = self.candidates.other_half(new, card.outline, card.sketch, look)
                if half and self.depth(half.outline.centre) < 0:
                    return half
        return new

    def _add(self, card: Card, look: Snapshot) -> list[Observation]:
        self.all.append(card)
        self.candidates.forget_under(look, card.outline)
        self.candidates.recheck(card.outline)  # One that came with it is now plainer.
        self.blind_spots.cleared(card.outline)
        self.renewed += [card.outline] * card.brought
        if card.piled:
            return []
        self.won.sort_out_decks(card, self.all)
        if card.face_up < 0.5 and look.toy_cover(card.outline) < 0.1:
            self.candidates.learn_back(
                Candidate(card.outline, card.sketch, card.face_up, card.chance, card.brought)
            )
        return [self._laid(card, look)]

    def _laid(self, card: Card, look: Snapshot) -> Observation:
        others = [each.outline for each in self.in_play if each is not card]
        touching = not others or any(_side_by_side(card.outline, each) for each in others)
        return replace(card.observed(Kind.CARD_LAID, look, card.chance, self._toys), touching=touching)


def _is_quiet(seen: CardSighting, look: Snapshot) -> bool:
    cells = look.cells_of(Outline.of_corners(seen.corners), 4)
    return bool((~look.segmentation.quiet[cells]).sum() <= 0.05 * cells.sum())


def _side_by_side(outline: Outline, other: Outline) -> bool:
    offset = np.abs(outline.axes @ (other.centre - outline.centre))
    return bool(np.linalg.norm(offset - np.diag(outline.size), axis=1).min() < _TOUCHING_MM)
