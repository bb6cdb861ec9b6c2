"""Frames in, table events out: follow motion cheaply, wait for rest, then look closely."""

from dataclasses import replace

import numpy as np

from calibration.rig import Rig
from calibration.view import View
from models.pictures import Points
from vision import calls
from vision.cards import Cards
from vision.change import Blob, Change, ChangeFinder
from vision.detector import BALL_RADIUS_MM, Detector
from vision.events import TableEvent
from vision.looking import Look, within
from vision.masks import grown, share
from vision.plan import plan_of
from vision.rolls import RollTracker, Track
from vision.sources import Frame
from vision.survey import Silhouettes, Surveyor
from vision.toys import Comings, Toys

_REST_S = 0.06
_REST_AFTER_HAND_S = 0.2
_OPENING_S = 1.0  # The most that a closed ball's call waits for movement to end.
_LOST_S = 0.5
_RESTLESS_S = 3.0  # The longest that anything may hold up a look.
_KNOCKED_MM = 280
_LINE_MM = 100
_NEIGHBOUR_MM = 80
_RETRY_S = 0.4
_NEAR_CARD_MM = 45
_UNMISTAKABLE = 0.85
_WELL_ON_MM = 6


class Watcher:
    """The first frame should show the field with no card on it."""

    def __init__(self, rig: Rig, first: Frame, detector: Detector | None = None) -> None:
        height, width = first.picture.shape[:2]
        self._detector = detector or Detector()
        self.view = View.of(rig.resized((width, height)))
        self._surveyor = Surveyor(plan_of(first.picture, self.view), rig.card_mm)
        self.cards = Cards(self._surveyor)
        self.toys = Toys(self._detector)
        self.hand_in_view = False
        self.upheaval = False  # Most of the picture changed: no calls until it is back, or `resume`.
        self.lost = False  # Kept by `vision.watching`, for the screen.
        self._caller = calls.Caller(self.cards)
        self._begin(first)

    @property
    def balls(self) -> list[Points]:
        """The boxes of the closed balls last seen rolling."""
        roll = self._rolls.roll
        return [sighting.ball.box for sighting in roll.sightings if sighting.ball] if roll else []

    def resume(self, view: View, rest: Frame) -> None:
        """Starts again from the table as last seen, shown in `view`. Hands may have changed it since."""
        self.toys.follow_camera(self.view, view, rest.picture)
        self.view = view
        self._begin(rest)
        self._changes.suppose_touched()

    def replot(self, view: View) -> None:
        """The camera has not moved, but its view is better known. For a calm table and the same field."""
        better = self.view.onto(view)
        self._surveyor.replot(better)
        self.cards.replot(better)
        self.toys.replot(better)
        self.view = view
        self._rolls = RollTracker(view, self._detector)

    def _begin(self, frame: Frame) -> None:
        self._changes = ChangeFinder(self.view, frame)
        self._rolls = RollTracker(self.view, self._detector)
        self.calm = frame  # The last frame in which the camera was known to be in place.
        self._stirred = self._clear = self._retry = frame.t
        self._looked = -np.inf

    def see(self, frame: Frame) -> list[TableEvent]:
        change = self._changes.see(frame)
        self.upheaval = change.upheaval
        if change.upheaval:
            self._rolls.end()
            return []
        events: list[TableEvent] = []
        self.hand_in_view = bool(change.hidden.any())
        resting = bool(change.resting.any())
        if not (self.hand_in_view or change.blobs or change.lingering):
            self.calm = frame
        if not resting:
            self._clear = frame.t
        toys = self.toys.on_table
        closed, standing = [t.at for t in toys if not t.seen.is_open], [t.at for t in toys if t.card_id]
        self._rolls.follow(frame, change, closed, standing)
        roll = self._rolls.roll
        if any(self._matters(blob, change, roll) for blob in change.moving):
            self._stirred = frame.t
        overdue = self._caller.overdue(frame.t)
        if overdue >= (_OPENING_S if change.blobs else 0) or roll:
            events += self._caller.stop_waiting(frame.t)
        if resting and self._ready(frame.t, change, roll):
            events += self._look(frame, change, roll)
        elif roll and not resting and (missed := self._gone_by(frame.t, change, roll)):
            self._rolls.end()
            events.append(missed)
        return events

    def finish(self, t: float) -> list[TableEvent]:
        """The calls still owed when the source ends."""
        return self._caller.stop_waiting(t)

    def _matters(self, blob: Blob, change: Change, roll: Track | None) -> bool:
        """Whether to wait for this movement. A fan or a fidget across the table holds nothing up."""
        if blob.beside_arm:
            return False
        if roll and np.linalg.norm(self.view.to_table(blob.centre) - roll.last.at) < _KNOCKED_MM:
            return True
        reach = (_KNOCKED_MM if roll else _NEIGHBOUR_MM) * self.view.px_per_mm(self.view.middle)
        return bool(within(change.resting, blob.centre + np.array([[-reach], [reach]]), self.view).any())

    def _ready(self, t: float, change: Change, roll: Track | None) -> bool:
        if t < self._retry:
            return False
        if t - self._clear > _RESTLESS_S:
            return True
        pause = _REST_AFTER_HAND_S if not roll and (change.resting & change.touched).any() else _REST_S
        return t - max(self._stirred, self._clear) >= pause and not (roll and self._in_hand(change, roll))

    def _in_hand(self, change: Change, roll: Track) -> bool:
        spot = self.view.to_pixel(roll.last.at, BALL_RADIUS_MM) + np.array([[-6], [6]])
        return share(within(change.hidden, spot, self.view)) > 0.5

    def _at_the_line(self, roll: Track) -> bool:
        """A ball that stops just after coming in is being aimed, by a hand too faint to see."""
        inward = float((self.view.middle - roll.end) @ roll.heading) > 0
        near_edge = not self.view.on_field(roll.end - _LINE_MM * np.array(roll.heading))
        return inward and near_edge and self.cards.under(roll.end)[1] < -_NEAR_CARD_MM

    def _gone_by(self, t: float, change: Change, roll: Track) -> TableEvent | None:
        """A miss for a ball that left the field, or vanished, instead of coming to rest."""
        at, velocity = roll.last.at, roll.velocity
        unseen = t - roll.last.t
        others = any(
            np.linalg.norm(self.view.to_table(blob.centre) - at) > _NEIGHBOUR_MM for blob in change.blobs
        )
        brushed = any(toy.card_id and roll.nearest_to(toy.at) < _NEAR_CARD_MM for toy in self.toys.on_table)
        if brushed and others and unseen < _RESTLESS_S:
            return None  # It may have knocked that toy off, which shows once all is still.
        _, depth = self.cards.under(at)
        ahead = at + 0.2 * velocity
        leaving = velocity @ (at - self.view.middle) > 0
        if leaving and not self.view.on_field(at):
            return calls.miss(t, roll, sure=True)
        if depth < -_NEAR_CARD_MM and unseen > 0.1 and t > self._stirred:
            out = not (self.view.on_field(ahead) and self.view.in_picture(self.view.to_pixel(ahead)))
            past = all(velocity @ (card.outline.centre - at) < 0 for card in self.cards.on_field)
            if (leaving and out) or unseen > _LOST_S:
                return calls.miss(t, roll, sure=past or (leaving and out))
        if unseen > (_RESTLESS_S if change.blobs or self._in_hand(change, roll) else _LOST_S):
            return calls.miss(t, roll, sure=False)
        return None

    def _look(self, frame: Frame, change: Change, roll: Track | None) -> list[TableEvent]:
        t, region = frame.t, grown(change.resting, 1)
        look = Look(t, self.view, frame.picture, change.resting, change.touched, change.hidden)
        found = look.scan(self._detector)
        if t - self._clear < _RESTLESS_S and (look.shows_hand(found) or look.blurred(self.calm.picture)):
            self._retry = t + _RETRY_S
            return []
        if not self.cards.on_field and self.calm.t > self._looked:
            # A camera's first frames are the worst record of the bare table.
            self._surveyor.start_afresh(plan_of(self.calm.picture, self.view))
        if roll and self._at_the_line(roll):
            self._rolls.end()
            roll = None
        comings = self.toys.update(look, found, roll)
        events, comings = self._look_at_cards(look, comings)
        if events:
            events = self._caller.stop_waiting(t) + events
        self._changes.accept(region)
        if roll:
            self._rolls.end()
        self._clear = self._looked = t
        return events + self._caller.call(t, comings, roll, self._stirred)

    def _look_at_cards(self, look: Look, comings: Comings) -> tuple[list[TableEvent], Comings]:
        """Also drops the new toys that were only the art of a card just laid or flipped."""
        old = [toy for toy in self.toys.on_table if toy not in comings.new]
        new = [toy for toy in comings.new if toy is comings.rolled or toy.seen.strength > _UNMISTAKABLE]
        faint = [toy for toy in comings.new if toy not in new]
        hiding = Silhouettes(*([toy.silhouette(self.view) for toy in toys] for toys in (old, new, faint)))
        ridden = {toy.card_id for toy in old if self.cards.under(toy.at)[1] > _WELL_ON_MM}
        events = self.cards.update(look, hiding, ridden)
        renewed = {event.card_id for event in events}
        art = [toy for toy in faint if (card := self.cards.under(toy.at)[0]) and card.id in renewed]
        self.toys.forget(art)
        return events, replace(comings, new=[toy for toy in comings.new if toy not in art])
