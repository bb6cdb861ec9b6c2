"""Frames in, table events out: follow motion cheaply, wait for rest, then look closely."""

from dataclasses import replace

import cv2
import numpy as np

from calibration.rig import Rig
from calibration.view import View
from models.pictures import Points
from vision.change import Blob, Change, ChangeFinder
from vision.detector import Detection, Detector
from vision.events import TableEvent
from vision.fidgets import Fidgets
from vision.flicker import Flicker
from vision.looking import Look, within
from vision.masks import grown
from vision.misses import Runaway
from vision.plan import plan_of
from vision.rolls import RollTracker
from vision.sources import Frame
from vision.tabletop import Tabletop

_LIVELY_EVERY_S = 1 / 40  # Faster cameras add cost but no knowledge.
_IDLE_EVERY_S = 0.048
_SETTLING_S = 0.3
_REST_S = 0.06
_REST_AFTER_HAND_S = 0.2
_OPENING_S = 1.0  # The most that a closed ball's call waits for movement to end.
_RESTLESS_S = 3.0  # The longest that anything may hold up a look.
_KNOCKED_MM = 280
_NEIGHBOUR_MM = 80
_IN_THE_WAY_MM = 150
_RETRY_S = 0.4


class Watcher:
    """Decides when to look. What a look means is for the `Tabletop` to say."""

    def __init__(self, rig: Rig, first: Frame, detector: Detector | None = None) -> None:
        height, width = first.picture.shape[:2]
        self._detector = detector or Detector()
        self.view = View.of(rig.resized((width, height)))
        self._table = Tabletop(plan_of(first.picture, self.view), rig.card_mm, self._detector)
        self.cards, self.toys = self._table.cards, self._table.toys
        self.hand_in_view = False
        self.upheaval = False  # Most of the picture changed: no calls until it is back, or `resume`.
        self.lost = False  # Kept by `vision.watching`, for the screen.
        self._begin(first)

    @property
    def paths(self) -> list[Points]:
        """Where each ball now rolling has been, in table millimetres."""
        return [np.array([sighting.at for sighting in roll.sightings]) for roll in self._rolls.rolls]

    @property
    def balls(self) -> list[Points]:
        """The boxes of the closed balls last seen rolling."""
        return [s.ball.box for roll in self._rolls.rolls[:1] for s in roll.sightings if s.ball]

    def resume(self, view: View, rest: Frame) -> None:
        """Starts again from the table as last seen, shown in `view`. Hands may have changed it since."""
        self.toys.follow_camera(self.view, view, rest.picture)
        self.view = view
        self._begin(rest)
        self._changes.suppose_touched()

    def replot(self, view: View) -> None:
        """The camera has not moved, but its view is better known. For a calm table and the same field."""
        better = self.view.onto(view)
        self.cards.replot(better)
        self.toys.replot(better)
        self.view = view
        self._rolls = RollTracker(view, self._detector)

    def _begin(self, frame: Frame) -> None:
        self._flicker = Flicker(frame.picture)
        self._fidgets = Fidgets()
        self._changes = ChangeFinder(self.view, frame)
        self._rolls = RollTracker(self.view, self._detector)
        self.calm = frame  # The last frame in which the camera was known to be in place.
        self._before = frame.picture  # The table at rest, without what has yet to be looked at.
        self._began = self._stirred = self._clear = self._retry = self._due = frame.t
        self._looked = -np.inf

    def wants(self, t: float) -> bool:
        """Whether `see` would make any use of a frame of that time."""
        return t >= self._due

    def see(self, frame: Frame) -> list[TableEvent]:
        if not self.wants(frame.t):
            return []
        t, frame = frame.t, replace(frame, picture=self._flicker.steadied(frame.picture))
        change = self._changes.see(frame)
        self.upheaval = change.upheaval
        if change.upheaval:
            self._rolls.end()
            return []
        self._note(frame, change)
        events = self._take_stock() if t - self._began > _SETTLING_S else []
        if self._table.caller.overdue(t) >= (_OPENING_S if change.blobs else 0) or self._rolls.rolls:
            events += self._table.caller.stop_waiting(t)
        if not change.resting.any():
            self._clear = t
            events += self._gone_by(t, change)
        elif self._ready(t, change):
            events += self._look(frame, change)
        lively = self._rolls.rolls or change.moving or self._clear < t
        self._due = t + (_LIVELY_EVERY_S if lively else _IDLE_EVERY_S)
        unsettled = bool(self._rolls.rolls) or self._clear < t
        return events + self._table.at_rest(t, self._before, self.view, events, unsettled=unsettled)

    def finish(self, t: float) -> list[TableEvent]:
        """The calls still owed when the source ends."""
        return self._table.caller.stop_waiting(t)

    def _note(self, frame: Frame, change: Change) -> None:
        self.hand_in_view = bool(change.hidden.any())
        if not (self.hand_in_view or change.blobs or change.lingering):
            self.calm, self._before = frame, frame.picture
        self._rolls.follow(frame, change, self.toys.on_table)
        moving = [b for b in change.moving if not self._fidgets.is_one(frame.t, self.view.to_table(b.centre))]
        if any(self._matters(blob, change) for blob in moving):
            self._stirred = frame.t

    def _take_stock(self) -> list[TableEvent]:
        """Once, when the camera has settled: the game may have begun without it."""
        self._began = np.inf
        return [] if self.cards.on_field else self._table.discover(self._clear, self.view, self.calm.picture)

    def _matters(self, blob: Blob, change: Change) -> bool:
        """Whether to wait for this movement. One across the table holds nothing up."""
        if blob.beside_arm:
            return False
        rolls, at = self._rolls.rolls, self.view.to_table(blob.centre)
        if any(np.linalg.norm(at - roll.last.at) < _KNOCKED_MM for roll in rolls):
            return True
        reach = (_KNOCKED_MM if rolls else _NEIGHBOUR_MM) * self.view.px_per_mm(self.view.middle)
        return bool(within(change.resting, blob.centre + np.array([[-reach], [reach]]), self.view).any())

    def _runaways(self, change: Change) -> list[Runaway]:
        return [Runaway(roll, self.view, self.cards, change) for roll in self._rolls.rolls]

    def _ready(self, t: float, change: Change) -> bool:
        if t < self._retry:
            return False
        if t - self._clear > _RESTLESS_S:
            return True
        by_hand = not self._rolls.rolls and (change.resting & change.touched).any()
        rested = t - max(self._stirred, self._clear) >= (_REST_AFTER_HAND_S if by_hand else _REST_S)
        return rested and not any(each.may_land_unseen for each in self._runaways(change))

    def _gone_by(self, t: float, change: Change) -> list[TableEvent]:
        """A miss for the earliest ball, if it left the field or vanished."""
        for first in self._runaways(change)[:1]:
            stirring = t == self._stirred and len(self._rolls.rolls) == 1
            if (sure := first.surely_missed(t, self.toys.on_table, stirring=stirring)) is not None:
                self._rolls.give_up(first.roll)
                return [self._table.caller.miss(t, first.roll, sure=sure)]
        return []

    def _in_the_way(self, found: list[Detection]) -> list[Detection]:
        """A ball that has come to rest on a card need not wait for what is far from it."""
        ends = np.array([roll.end for roll in self._rolls.rolls])
        if not ends.size or any(self.cards.under(end)[1] <= 0 for end in ends):
            return found
        return [
            each
            for each in found
            if np.linalg.norm(ends - self.view.to_table(each.centre), axis=1).min() < _IN_THE_WAY_MM
        ]

    def _look(self, frame: Frame, change: Change) -> list[TableEvent]:
        t, patient = frame.t, frame.t - self._clear < _RESTLESS_S
        look = Look(t, self.view, frame.picture, self._before, change.resting, change.touched, change.hidden)
        if (patient and look.blurred()) or (
            look.shows_hand(self._in_the_way(found := look.scan(self._detector))) and patient
        ):
            self._retry = t + _RETRY_S
            return []
        if not self.cards.on_field and self.calm.t > self._looked:
            # A camera's first frames are the worst record of the bare table.
            self.cards.start_afresh(plan_of(self.calm.picture, self.view))
        rolls = [each.roll for each in self._runaways(change) if not each.is_being_aimed]
        events = self._table.update(look, found, rolls, self._stirred)
        region = grown(change.resting, 1)
        self._changes.accept(region)
        self._before = cv2.copyTo(frame.picture, cv2.resize(region, self.view.picture), self._before.copy())
        if self._rolls.rolls:
            self._rolls.end()
        self._clear = self._looked = t
        return events
