"""Following balls from the hand until they stop or leave."""

from dataclasses import replace
from math import dist

import numpy as np

from models.classes import CARDS, CELL_PX, HANDS, PLAN_MM_PER_PX, TOYS
from models.pictures import Points
from vision.detection.detector import Detector
from vision.detection.segmenter import Segmenter
from vision.detection.toys import ToySighting, toys_near
from vision.motion.gate import Blob
from vision.plan import CELL_MM, Plan
from vision.settings import Settings
from vision.stabilise.steady_frame import SteadyFrame
from vision.tracking.card_tracker import CardTracker
from vision.tracking.toy import Toy
from vision.tracking.track import Sighting, Track

_BLOB_BALLS = (0.2, 9)  # In dim light, a fast ball is a long streak.
_MOST_LEADS = 6
_WATCHED_MM = 30  # So near a card, the detector looks at the ball in every frame.
_ENOUGH_VOTES = 3
_OWN_MM = 45  # Movement this near a ball is that ball's.
_REBOUND_S, _REBOUND_MM = 1.2, 130
_AROUND_CELLS = 12
_BALL_CROP_PX = 96  # Where a ball is is known well, and this takes half as long as a whole crop.
_LONGEST = 200
_BESIDE_ARM_MM = 28
_STREAK_MM = 60  # From its middle.
_CARRIED_MM, _CARRIED_MM_S = 150, 400
_NEXT_FRAMES_S = 0.08
_SHADOW_MM = 26  # How far its shadow can draw a blur from the ball.


class RollTracker:
    def __init__(
        self, detector: Detector, segmenter: Segmenter, cards: CardTracker, settings: Settings
    ) -> None:
        self.rolls: list[Track] = []  # Yet to be called, in the order of shooting.
        self._detector, self._segmenter, self._cards, self._settings = detector, segmenter, cards, settings
        self._leads: list[Track] = []  # Things that move, and may be rolls.
        self._called: list[Track] = []  # Misses, which may roll on.
        self._t = 0.0  # Of the last frame.

    @property
    def lively(self) -> bool:
        return bool(self.rolls or self._leads)

    @property
    def urgent(self) -> bool:
        """Whether every frame counts: a ball is rolling, or something with a ball's shape has set out."""
        slowest, gap = self._settings.slowest_roll_mm_s, self._settings.longest_gap_s
        return bool(self.rolls) or any(
            lead.last.plain
            and self._t - lead.in_hand_at > gap
            and (lead.last.t == self._t if len(lead.sightings) == 1 else np.hypot(*lead.velocity) > slowest)
            for lead in self._leads
        )

    def finish(self, roll: Track) -> None:
        self.rolls.remove(roll)
        self._called.append(roll)

    def follow(self, frame: SteadyFrame, blobs: list[Blob], arms: Points, standing: list[Toy]) -> None:
        """`arms` holds the places under moving arms, and `standing` the toys on cards."""
        t, gap = frame.t, self._settings.longest_gap_s
        sized = [blob for blob in blobs if _BLOB_BALLS[0] < blob.balls < _BLOB_BALLS[1]]
        places = [
            Sighting(
                t,
                frame.beneath(blob.at),
                blob.compact
                and len(blobs) <= _MOST_LEADS
                and (blob.whole or self._may_be_leaving(blob, t))
                and not (np.abs(arms - blob.at).max(1) < _BESIDE_ARM_MM).any(),
                smear=blob.smear if blob.balls > 1 else None,
            )
            for blob in sized
        ]
        # One sighting has no course, so after a few frames anything could pass for its second.
        self._leads = [
            lead
            for lead in self._leads
            if t - lead.last.t < gap
            and (len(lead.sightings) > 1 or t - lead.last.t < _NEXT_FRAMES_S or lead.last.t == self._t)
        ]
        self._called = [roll for roll in self._called if t - roll.last.t < _REBOUND_S]
        # The longest leads choose first, and then those that have the least way to go.
        self._leads.sort(
            key=lambda lead: (
                -len(lead.sightings),
                min((dist(lead.last.at, e.at) for e in places), default=0),
            )
        )
        for track in (*self.rolls, *self._called, *self._leads):
            if t - track.last.t < gap or track.last.t == self._t:  # Frames that never came do not count.
                places = self._extend(track, frame, places, standing)
        self._t = t
        self._leads += [Track([each]) for each in places[: max(_MOST_LEADS - len(self._leads), 0)]]
        for lead in [lead for lead in self._leads if lead.last.t == t]:
            lead.drop_false_start()
            if lead.is_brisk(self._settings.slowest_roll_mm_s) or self._has_landed(lead):
                self._consider(lead, frame, standing)
        for roll in list(self.rolls):
            aiming = self._may_be_aiming(roll, frame)
            roll.away = not aiming and self._is_away(roll, frame)
            if aiming and t - roll.moved_at >= self._settings.still_s:
                self.rolls.remove(roll)

    def _may_be_leaving(self, blob: Blob, t: float) -> bool:
        """What is cut by the edge of the view is a ball only if one was plain to see there just before."""
        tracks = (
            track for track in (*self.rolls, *self._leads) if track.last.plain and track.last.t == self._t
        )
        return any(self._off_course(track, t, blob.at) < 1 for track in tracks)

    def _extend(
        self, track: Track, frame: SteadyFrame, places: list[Sighting], standing: list[Toy]
    ) -> list[Sighting]:
        """Gives the moving places that are left for others."""
        t, is_roll = frame.t, track in self.rolls
        moved = min(
            places, key=lambda each: self._off_course(track, t, each.at + track.from_blur), default=None
        )
        # Amid other movement, only what is right on a roll's course is its ball.
        leeway = 0.5 if moved and is_roll and not moved.plain else 1
        if moved and self._off_course(track, t, moved.at + track.from_blur) >= leeway:
            moved = None
        blur = moved and replace(moved, at=moved.at + track.from_blur)
        if is_roll and not track.struck:
            ahead = track.expected(t)
            if any(dist(ahead, toy.at) < self._settings.touch_mm for toy in standing):
                track.struck_at = ahead
        seen = None if is_roll and track.struck else blur
        toy = self._detected(track, frame, blur, standing) if self._is_worth_a_look(track, blur, t) else None
        if toy and track.may_be(toy):
            seen = Sighting(t, toy.at, bool(moved and moved.plain), toy)
            if moved and not track.balls and dist(toy.at, moved.at) < _SHADOW_MM:
                track.place_blurs(toy.at - moved.at)
            track.picture = frame.upright(toy.at)[0] if track.picture is None else track.picture
        elif toy and is_roll and track.has_become(toy):
            track.popped_at = t
        if not seen or (is_roll and not seen.plain and track.would_hurry(seen)):
            return places  # A ball that speeds up beside an arm has been snatched.
        track.sightings = [*track.sightings[-_LONGEST:], seen]
        own_mm = 0 if track in self._leads else _OWN_MM
        return [each for each in places if each is not moved and dist(each.at, seen.at) > own_mm]

    def _off_course(self, track: Track, t: float, at: Points) -> float:
        return track.off_course(t, at, self._settings.fastest_roll_mm_s)

    def _detected(
        self, track: Track, frame: SteadyFrame, blur: Sighting | None, standing: list[Toy]
    ) -> ToySighting | None:
        """The toy that best carries the track on, of those that were not already standing there."""
        near = blur.at if blur else (track.expected(frame.t) + track.last.at) / 2
        found = [
            (toy, off_course)
            for toy in toys_near(frame, near, self._detector, side=_BALL_CROP_PX)
            if toy.strength > 0.3
            and (off_course := self._off_course(track, frame.t, toy.at)) < 1.5
            and not any(toy.is_same(other.seen) and abs(toy.open - other.open) < 0.5 for other in standing)
            and (track in self.rolls or dist(toy.at, near) < _SHADOW_MM)
        ]
        fits = {toy: toy.strength + toy.colours @ track.colours - off_course for toy, off_course in found}
        return max(fits, key=fits.__getitem__, default=None)

    def _is_worth_a_look(self, track: Track, blur: Sighting | None, t: float) -> bool:
        if track in self._called or track.popped or t - track.in_hand_at < self._settings.longest_gap_s:
            return False
        if track in self._leads:
            step = 0 if blur is None else dist(blur.at, track.last.at) / (t - track.last.t)
            return (
                bool(step > self._settings.slowest_roll_mm_s)
                and track.last.plain
                and len(track.sightings) < 3 * _ENOUGH_VOTES
            )
        if t - track.moved_at > self._settings.still_s:
            return False
        wanting = len(track.balls) < _ENOUGH_VOTES and len(track.sightings) < 4 * _ENOUGH_VOTES
        return blur is None or wanting or track.struck or self._cards.depth(blur.at) > -_WATCHED_MM

    def _has_landed(self, lead: Track) -> bool:
        """A shot from close by is over before it shows a course. But a ball came, by itself, onto a card."""
        return lead.came_freely and self._cards.depth(lead.last.at) > 0

    def _consider(self, lead: Track, frame: SteadyFrame, standing: list[Toy]) -> None:
        """Makes a roll of it, or more of an earlier one, or lets it be."""
        if (lead.chance < 0.6 and not self._has_landed(lead)) or not any(
            self._is_in_reach(each.at, frame) for each in lead.sightings[-3:]
        ):
            return
        if self._is_in_hand(lead.last.at, frame):
            lead.in_hand_at, lead.sightings = frame.t, lead.sightings[-1:]
            return
        if earlier := next(
            (roll for roll in (*self.rolls, *self._called) if self._goes_on(roll, lead)), None
        ):
            since = max(lead.sightings[0].t, earlier.proven_at + 1e-3)
            earlier.sightings = [e for e in earlier.sightings if e.t < since] + [
                e for e in lead.sightings if e.t >= since
            ]
        elif self._is_shot(lead, standing):
            self.rolls.append(lead)
        else:
            return
        self._leads.remove(lead)

    def _is_in_reach(self, at: Points, frame: SteadyFrame) -> bool:
        """With no rig, the field may at first have been laid out round a deck."""
        return frame.view.on_field(at) or self._cards.depth(at) > -self._settings.past_cards_mm

    def _is_in_hand(self, at: Points, frame: SteadyFrame) -> bool:
        """A hand of the table's own colour shows no motion, but the ball or card that it carries does."""
        middle = frame.behind(at)
        around = Plan(middle - _AROUND_CELLS * CELL_MM / 2, (_AROUND_CELLS, _AROUND_CELLS))
        cells = self._segmenter.cells(
            *frame.flat_pair(around.onto_table(PLAN_MM_PER_PX), (_AROUND_CELLS * CELL_PX,) * 2)
        )
        hands = (cells[..., HANDS] > 0.5) & (cells[..., HANDS] > cells[..., TOYS])
        there = cells[around.near(middle, 18)]
        card = there[:, CARDS].mean() > 0.6 > 2 * there[:, TOYS].max() and self._cards.depth(at) < -_OWN_MM
        # A fast ball's streak can pass for a hand, but not for one with a wrist.
        hand = hands[around.near(middle, 30)].any() and hands[~around.near(middle, _STREAK_MM)].any()
        return bool(card or hand)

    def _goes_on(self, roll: Track, lead: Track) -> bool:
        """The same ball, found again after it was lost, deflected, or stopped by a wall."""
        first = lead.sightings[0]
        # What it has followed since it was last plainly a ball may be a shadow.
        if lead.last.t <= (roll.proven_at if lead.balls else roll.last.t) or lead.colours @ roll.colours < (
            0.4 if roll.struck else 0.15
        ):
            return False
        if roll.struck and roll.would_hurry(first):  # It is the toy that flies.
            return False
        near = (
            min(np.linalg.norm(first.at - at) for at in (roll.last.at, roll.expected(first.t))) < _REBOUND_MM
        )
        return bool(near and (roll in self._called or not roll.popped))

    def _is_shot(self, lead: Track, standing: list[Toy]) -> bool:
        """Not a toy that was knocked, nor a ball on its way out."""
        start, cards = lead.sightings[0].at, self._cards.in_play
        plainly_a_ball = bool(lead.balls) and not (self.rolls or self._called)
        if not plainly_a_ball and any(dist(start, toy.at) < self._settings.touch_mm for toy in standing):
            return False
        if (
            any(roll.struck for roll in (*self.rolls, *self._called))
            and self._cards.depth(start) > -self._settings.nearby_mm
        ):
            return False
        inward = (
            not cards
            or self._has_landed(lead)
            or bool((np.mean([card.outline.centre for card in cards], 0) - start) @ lead.heading > 0)
        )
        return inward or (not (self.rolls or self._called) and lead.chance > 0.95)

    def _may_be_aiming(self, roll: Track, frame: SteadyFrame) -> bool:
        """A hand that goes unseen may carry a ball a short way before it shoots, but not out of sight."""
        at, nearby = roll.last.at, self._settings.nearby_mm
        # On a patterned cloth a ball's blur has no ball's shape, so less of its way counts as free.
        if max(roll.free_travel, roll.travel / 2) > _CARRIED_MM or self._cards.depth(at) > -nearby:
            return False
        gone = roll.balls and roll.last.t < frame.t and np.hypot(*roll.velocity) > _CARRIED_MM_S
        return not (gone and self._is_away(roll, frame))

    def _is_away(self, roll: Track, frame: SteadyFrame) -> bool:
        at, velocity, view = roll.last.at, roll.velocity, frame.view
        cards = self._cards.in_play
        if (
            any(velocity @ (card.outline.centre - at) > 0 for card in cards)
            or self._cards.depth(at) > -_WATCHED_MM
        ):
            return False
        ahead = at + 0.1 * velocity
        leaving = velocity @ (at - view.middle) > 0 and not (
            view.on_field(ahead) and view.in_picture(view.to_pixel(ahead))
        )
        return bool(
            leaving
            or (
                cards
                and self._cards.depth(at) < -self._settings.past_cards_mm
                and np.dot(velocity, roll.heading) > 0
            )
        )
