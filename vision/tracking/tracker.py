"""Deciding when and where to look, and passing each look to the trackers in turn."""

from dataclasses import replace

import numpy as np

from calibration.arrays import mapped, rectangle
from models.classes import TOYS
from models.pictures import Picture, Points
from vision.detection.detector import Detector
from vision.detection.segmenter import Segmenter
from vision.lessons import Lessons
from vision.masks import grown, widened
from vision.motion.gate import MotionGate
from vision.observations import Kind, Layout, Observation
from vision.plan import Plan
from vision.settings import Settings
from vision.stabilise.steady_frame import SteadyFrame
from vision.tracking.calls import Caller
from vision.tracking.card_tracker import CardTracker
from vision.tracking.roll_tracker import RollTracker
from vision.tracking.segmentation import Segmentation
from vision.tracking.snapshot import Snapshot
from vision.tracking.toy import cells_behind
from vision.tracking.toy_tracker import ToyTracker
from vision.tracking.track import Track

_FLUNG_MM, _FLUNG_S = 280, 1.0
_BEHIND_A_TOY_S = 0.4
_AROUND_MM = 50
_TUMBLE_MM = 90  # How far a toy may go from where it was last known for a ball.
_GLANCE_MM = 170
_SHOVE_MM = 35


class TableTracker:
    def __init__(
        self,
        plan: Plan,
        gate: MotionGate,
        first: SteadyFrame,
        card_mm: Points,
        networks: tuple[Detector, Segmenter],
        lessons: Lessons,
        settings: Settings,
    ) -> None:
        detector, segmenter = networks
        self._plan, self._gate, self._settings = plan, gate, settings
        self.segmentation = Segmentation(plan, gate, segmenter, settings)
        self.cards = CardTracker(plan, self.segmentation.bare, segmenter, card_mm, lessons, settings)
        self.toys = ToyTracker(plan, detector, self.cards, settings)
        self.rolls = RollTracker(detector, segmenter, self.cards, settings)
        self._caller = Caller(self.cards, settings)
        self._look = Snapshot(first, self.segmentation)
        self._before = first
        self._looked = self._judged = self._glanced = self._surveyed = -np.inf
        self._active = first.t  # When anything last changed.
        self._news = self._called = self._rechecking = False
        self.layout = self._reported = Layout()
        self._near_cards = np.zeros_like(self.segmentation.clear)
        self.renewed = False  # Whether the last frame renewed the picture of the table at rest.

    @property
    def idle(self) -> bool:
        """Nothing is owed, so a frame like the last one needs no attention."""
        pending = self.rolls.lively or self._caller.waiting or self._gate.changed.any() or self._news
        return not (pending or self._look.t - self._active < 2 * self._settings.still_s)

    def survey_due(self, t: float) -> bool:
        return t - self._surveyed > self._settings.survey_every_s * (
            1 if self._active > self._surveyed else 5
        )

    def see(self, frame: SteadyFrame, inside: Picture) -> list[Observation]:
        t, gate, frame = frame.t, self._gate, replace(frame, before=self._before)
        self._look = look = Snapshot(frame, self.segmentation)
        self._active = t if gate.changed.any() else self._active
        self.rolls.follow(
            frame,
            gate.blobs,
            self._plan.places[gate.arm_at >= t],
            self.toys.standing() if gate.blobs or self.rolls.lively else [],
        )
        gate.rolling = bool(self.rolls.rolls)
        self.renewed = looked = self._look_again(look, inside)
        self.segmentation.keep_up(t)
        ended = self._ended(look)
        events = []
        waiting = (
            self.cards.waiting or self.toys.unscanned.any() or any(toy.disturbed for toy in self.toys.all)
        )
        if looked or ended or (waiting and t - self._judged >= self._settings.look_every_s):
            events = self._judge(look, ended, looked=looked)
        events += self._caller.due(look, hurried=bool(self.rolls.rolls))
        if not (
            self.rolls.rolls or self._caller.waiting or (~self.segmentation.clear & self._near_cards).any()
        ):
            self._before = replace(frame, before=None)
        events = self.cards.blind_spots.judge(t, events, restless=gate.restless)
        return events + self._at_rest(look, events)

    def pointed_out(self, pixel: Points) -> list[Observation]:
        """A player has tapped the picture, where a card or a toy may have been missed."""
        look, at = self._look, self._look.frame.view.to_table(pixel)
        if self.cards.depth(at) > 0:
            self.toys.pointed_out(at, look)  # The same tap tells the referee, so there is nothing to call.
            return []
        events = self.cards.pointed_out(at, look)
        events += self._judge(look, [], looked=False) if events else []
        return self.cards.blind_spots.judge(look.t, events, restless=self._gate.restless)

    def finish(self) -> list[Observation]:
        """The calls still owed when the source ends."""
        events = self._judge(self._look, list(self.rolls.rolls), looked=False) if self.rolls.rolls else []
        events += self._caller.stop_waiting(self._look) + self.cards.finish(self._look)
        return self.cards.blind_spots.judge(self._look.t, events, restless=self._gate.restless)

    def start_again(self) -> None:
        """All is to be looked at afresh, in a light that nothing remembered will match."""
        everywhere = np.full(self._plan.size[::-1], 255, np.uint8)
        self.segmentation.known = np.zeros_like(self.segmentation.known)
        self.cards.disturb(self._look, self._plan.in_cells(everywhere))
        self.toys.disturb(everywhere)
        self.segmentation.ground.forget(everywhere)
        self.segmentation.bare.learn(self._gate.rest, everywhere)
        self.segmentation.bare.forget(
            self._plan.covered_by(card.outline.corners(4) for card in self.cards.all)
        )

    def take_over(self, old: "TableTracker", better: Points) -> None:
        """Goes on from another's cards and toys, after a 3x3 map of the table's millimetres."""
        self.cards.take_over(old.cards, better, self._look)
        for toy in old.toys.all:
            toy.at, toy.seen = mapped(better, toy.at), toy.seen.through(better)
        self.toys.all, self._reported = old.toys.all, old._reported
        lying = (card for card in self.cards.all if card.disturbed is None and not card.hidden)
        art = self._plan.covered_by(card.outline.corners() for card in lying) & ~grown(self.toys.mask(), 1)
        self.segmentation.ground.learn(self._gate.rest, art)  # Or some of it might be found as a toy.

    def _look_again(self, look: Snapshot, inside: Picture) -> bool:
        t, gate, settings = look.t, self._gate, self._settings
        if t - self._looked < (settings.rolling_every_s if self.rolls.rolls else settings.look_every_s):
            return False
        wanted = gate.changed | ~self.segmentation.known
        wanted &= wanted.any() and gate.still()
        if rolls := self.rolls.rolls:  # Only what the next call waits for.
            over = rolls[0].away or t - rolls[0].moved_at > settings.still_s / 2
            near = self._plan.near(rolls[0].end, _FLUNG_MM + _AROUND_MM) | self._near_cards
            wanted &= (near | rolls[0].struck) & over
        whole = self.survey_due(t) and not (self.rolls.lively or gate.arm_in_view)
        if t - self._glanced > settings.glance_every_s and not rolls:
            # A hand of the table's colour may leave unseen.
            if (
                unmoved := self.segmentation.hands & ~gate.changed & widened(self._near_cards, 3)
            ).any() and not gate.arm_in_view:
                wanted, self._glanced = wanted | unmoved, t
            for at in self.cards.won.lifted_from(t, self.cards.all):
                if (arm := self._plan.near(at, _GLANCE_MM) & (gate.arm_at >= t)).any():
                    wanted, self._glanced = wanted | widened(arm, 2) & self._plan.near(at, _GLANCE_MM), t
        if not (whole or wanted.any()):
            return False
        self.toys.unscanned |= ~self.segmentation.known
        changed = self.segmentation.look(look.frame, wanted | whole, inside)
        self.cards.disturb(look, self._plan.in_cells(changed))
        self.toys.disturb(changed)
        self._looked, self._surveyed = t, t if whole else self._surveyed
        self._rechecking = whole
        return True

    def _ended(self, look: Snapshot) -> list[Track]:
        """The earliest rolls that are over, and whose outcome can be seen."""
        ended = []
        for roll in self.rolls.rolls:
            if not self._is_over(roll, look):
                break
            ended.append(roll)
        return ended

    def _is_over(self, roll: Track, look: Snapshot) -> bool:
        t, settings, segmentation = look.t, self._settings, self.segmentation
        still_for = t - roll.moved_at
        if still_for > settings.longest_wait_s:
            return True
        unseen_s = _BEHIND_A_TOY_S if roll.struck else settings.longest_gap_s
        if not roll.away and still_for < (settings.still_s if roll.popped or roll.last.t == t else unseen_s):
            return False
        touched = [toy for toy in self.toys.standing() if roll.nearest_to(toy.at) < settings.touch_mm]
        cells = np.zeros_like(segmentation.clear)
        for toy in touched:
            cells |= cells_behind(toy.seen, self._plan)
        by_hand = widened(segmentation.hands | (t - self._gate.arm_at < settings.still_by_arm_s))
        # A ball that was lost on its way may be under a hand farther on, unless it was past the cards.
        for at in () if roll.away else np.linspace(roll.end, roll.end + 1.5 * roll.last_stretch, 5):
            there = self._plan.near(look.frame.behind(at, 20), 22)
            cells |= (
                there if self.cards.depth(at) > -_AROUND_MM or self._is_inbound(roll) else there & ~by_hand
            )
        if not roll.away and still_for < _FLUNG_S and self.cards.depth(roll.end) > -_AROUND_MM:
            cells |= self._plan.near(roll.end, _TUMBLE_MM) & self._gate.changed & ~by_hand
        if touched and still_for < _FLUNG_S:  # Whether it knocked a toy off shows once that has come to rest.
            flung = self._plan.near(touched[0].at, _FLUNG_MM) & self._gate.changed & ~by_hand
            for other in self.rolls.rolls:
                flung &= ~self._plan.near(other.last.at, settings.touch_mm) | (
                    other is roll and not roll.away
                )
            if flung.any():
                return False
        return bool(segmentation.clear[cells].all())

    def _is_inbound(self, roll: Track) -> bool:
        return any(np.dot(roll.heading, card.outline.centre - roll.end) > 0 for card in self.cards.in_play)

    def _judge(self, look: Snapshot, ended: list[Track], *, looked: bool) -> list[Observation]:
        self._judged, self._news, segmentation = look.t, True, self.segmentation
        staying = self.toys.mask_of_staying(look)
        events = self.cards.update(look, staying, looked=looked, rolling=bool(self.rolls.rolls))
        if any(event.is_call for event in events):
            events = self._caller.stop_waiting(look) + events
        # What a hand has just put down may have art that passes for a toy.
        renewed = self._plan.covered_by(card.corners(4) for card in self.cards.renewed)
        segmentation.ground.learn(look.rest, renewed & ~staying)
        if looked and self._rechecking:
            self.toys.recheck(look)
            self.cards.recheck(look.t)
        rolling = [roll for roll in self.rolls.rolls if roll not in ended]
        if ended or not any(roll.struck for roll in rolling):  # A toy that it knocked is judged with it.
            changes = self.toys.update(look, ended, rolling)
            rolled = [each.toy for each in changes.landed.values()] + [t for t in changes.opened if t.called]
            for toy in (toy for toy in rolled if toy and toy.open > 0.5):
                events += self.cards.stood_on(toy.at, look)
            events += self._caller.call(look, changes)
        for roll in ended:
            self.rolls.finish(roll)
        empty = self._plan.in_pixels(
            segmentation.clear & ~widened(segmentation.cells[..., TOYS] > 0.4) & ~self.toys.unscanned
        ) & ~grown(self.toys.mask(), 1)
        self.segmentation.ground.learn(look.rest, empty)
        events += self.cards.learn_bare(look, empty)
        self._near_cards, self._gate.by_cards = np.zeros((2, *segmentation.clear.shape), bool)
        for card in self.cards.in_play:
            self._gate.by_cards |= look.cells_of(card.outline, _SHOVE_MM)
            self._near_cards |= self._plan.near(card.outline.centre, _AROUND_MM + 20)
        self.layout = Layout(
            tuple(card.at_rest() for card in self.cards.all), tuple(map(self._caller.at_rest, self.toys.all))
        )
        return events

    def _at_rest(self, look: Snapshot, called: list[Observation]) -> list[Observation]:
        """The whole table, once every call about its last change has been made."""
        self._called |= any(event.is_call for event in called)
        pending = any(card.disturbed is not None or card.hidden for card in self.cards.in_play)
        pending |= (
            any(toy.disturbed for toy in self.toys.standing())
            or self._caller.waiting
            or bool(self.rolls.rolls)
        )
        if not self._news or pending or (self.toys.unscanned & self._near_cards).any():
            return []
        self._news = False
        if _gist(self.layout) == _gist(self._reported) and not self._called:
            return []
        self._reported, self._called = self.layout, False
        view = look.frame.view
        rims = [card.outline.corners(_AROUND_MM) for card in self.cards.in_play] or [rectangle(view.field_mm)]
        pixels = view.to_pixel(np.concatenate(rims))
        (left, top), (right, bottom) = np.maximum([pixels.min(0), pixels.max(0)], 0).astype(int)
        around = look.frame.pyramid.shrunk(1)[top:bottom, left:right]
        return [
            Observation(
                look.t, Kind.AT_REST, table=self.layout, picture=around.copy() if around.size else None
            )
        ]


def _gist(layout: Layout) -> object:
    """What has to differ for a table at rest to be news."""
    cards = [(card.id, card.face_up > 0.5) for card in layout.cards]
    return cards, [(toy.card_id, toy.open > 0.5, toy.attribute) for toy in layout.toys if toy.card_id]
