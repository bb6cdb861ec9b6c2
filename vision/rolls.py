"""Following balls from the hand until they stop."""

import numpy as np

from calibration.view import View
from models.classes import CROP_MM
from models.pictures import Points, square
from vision.change import Blob, Change
from vision.detector import BALL_RADIUS_MM, Detector, overlap
from vision.sources import Frame
from vision.toys import Toy
from vision.tracks import GAP_S, Sighting, Track

_BLOB_BALLS = (0.15, 6)
_MOST_LEADS = 3
_OWN_MM = 50  # Movement this near a rolling ball is that ball's.
_CLEAR_MM = 110  # A second shot starts at least this far from what the first may have stirred up.
_REBOUND_S, _REBOUND_MM = 1.5, 160
_ALIKE = 0.5


class RollTracker:
    def __init__(self, view: View, detector: Detector) -> None:
        self.rolls: list[Track] = []  # In the order of shooting.
        self._view = view
        self._detector = detector
        self._leads: list[Track] = []
        self._missed: Track | None = None

    def follow(self, frame: Frame, change: Change, toys: list[Toy]) -> None:
        resting = [toy.at for toy in toys if not toy.seen.is_open]
        blobs = [blob for blob in change.moving if _BLOB_BALLS[0] < blob.balls < _BLOB_BALLS[1]]
        for roll in self.rolls:
            others = [other.expected(frame.t) for other in self.rolls if other is not roll]
            if frame.t - roll.last.t < GAP_S or any(
                self._apart(b, roll.end) < CROP_MM for b in change.moving
            ):
                self._extend(roll, frame, blobs, resting + others)
        if self.rolls:
            taken = [*(roll.last.at for roll in self.rolls), *(toy.at for toy in toys)]
            blobs = [blob for blob in blobs if all(self._apart(blob, at) > _OWN_MM for at in taken)]
        self._leads = [lead for lead in self._leads if frame.t - lead.last.t < GAP_S]
        for blob in sorted(blobs, key=lambda blob: abs(np.log(blob.balls)))[:_MOST_LEADS]:
            self._link(self._sight(frame, blob, resting))
        for lead in [lead for lead in self._leads if lead.is_roll]:
            self._promote(lead, toys)

    def end(self) -> None:
        self.rolls, self._leads = [], []

    def give_up(self, roll: Track) -> None:
        """It has been called a miss, and may well roll on."""
        self.rolls.remove(roll)
        self._missed = roll

    def _apart(self, blob: Blob, at: Points) -> float:
        return float(np.linalg.norm(self._view.to_table(blob.centre, BALL_RADIUS_MM) - at))

    def _promote(self, lead: Track, toys: list[Toy]) -> None:
        if earlier := next((roll for roll in self.rolls if _goes_on_from(roll, lead)), None):
            earlier.sightings += lead.sightings
        elif self._missed and _rebounds_from(self._missed, lead):
            self._missed = lead
            return
        elif self._is_shot(lead, toys):
            self.rolls.append(lead)
        else:
            return
        self._leads.remove(lead)

    def _is_shot(self, lead: Track, toys: list[Toy]) -> bool:
        """Not a toy that was knocked or carried off by an unseen hand, nor a ball on its way out."""
        start = lead.sightings[0].at
        inward = float((self._view.middle - start) @ lead.heading) > 0
        if self.rolls:
            return inward and all(np.linalg.norm(start - toy.at) > _CLEAR_MM for toy in toys)
        if any(toy.card_id and np.linalg.norm(start - toy.at) < 3 * BALL_RADIUS_MM for toy in toys):
            return False
        return inward or self._view.on_field(start)

    def _balls(self, frame: Frame, near: Points, resting: list[Points]) -> list[Sighting]:
        pixel = self._view.to_pixel(near, BALL_RADIUS_MM)
        found = self._detector.look(frame.picture, pixel, self._view.px_per_mm(near))
        hands = [each.box for each in found if each.is_hand and each.strength > 0.5]
        balls = [
            Sighting(frame.t, each.contact(self._view), each)
            for each in found
            if not each.is_hand and not each.is_open and all(overlap(each.box, hand) < 0.3 for hand in hands)
        ]
        return [ball for ball in balls if all(np.linalg.norm(ball.at - at) > 10 for at in resting)]

    def _sight(self, frame: Frame, blob: Blob, resting: list[Points]) -> Sighting:
        at = self._view.to_table(blob.centre, BALL_RADIUS_MM)
        balls = [] if blob.beside_arm else self._balls(frame, at, resting)
        return next(
            (ball for ball in balls if np.linalg.norm(ball.at - at) < 25), Sighting(frame.t, at, None)
        )

    def _link(self, sighting: Sighting) -> None:
        waiting = [lead for lead in self._leads if lead.last.t < sighting.t]
        # A lead with one sighting accepts nearly anything, so it only gets what others refuse.
        fitting = [lead for lead in waiting if lead.off_course(sighting.t, sighting.at) < lead.slack]
        lead = min(
            fitting,
            key=lambda lead: (len(lead.sightings) == 1, lead.off_course(sighting.t, sighting.at)),
            default=None,
        )
        if lead:
            lead.sightings = [*lead.sightings[-30:], sighting]
        else:
            self._leads.append(Track([sighting]))

    def _extend(self, roll: Track, frame: Frame, blobs: list[Blob], resting: list[Points]) -> None:
        ahead = roll.expected(frame.t)
        blurs = [
            Sighting(frame.t, self._view.to_table(b.centre, BALL_RADIUS_MM), None)
            for b in blobs
            if b.balls < 3
        ]
        for candidates in (self._balls(frame, (ahead + roll.last.at) / 2, resting), blurs):
            if fitting := [each for each in candidates if roll.accepts(each)]:
                roll.sightings.append(min(fitting, key=lambda each: roll.off_course(each.t, each.at)))
                break
        if roll.last.t == frame.t and roll.last.ball:
            side = CROP_MM * self._view.px_per_mm(roll.last.at)
            roll.picture = square(frame.picture, roll.last.ball.centre, side)


def _goes_on_from(roll: Track, lead: Track) -> bool:
    """The same ball, found again after it was lost or deflected."""
    first = lead.sightings[0]
    near = np.linalg.norm(first.at - roll.expected(first.t)) < _CLEAR_MM
    ahead = (first.at - roll.last.at) @ roll.heading > 0 and np.dot(roll.heading, lead.heading) > 0.5
    return bool(first.t > roll.last.t and (near or ahead) and lead.colours @ roll.colours > _ALIKE / 2)


def _rebounds_from(missed: Track, lead: Track) -> bool:
    if lead is missed:
        return True
    first = lead.sightings[0]
    soon, near = first.t - missed.last.t < _REBOUND_S, np.linalg.norm(first.at - missed.last.at) < _REBOUND_MM
    return bool(soon and near and lead.colours @ missed.colours > _ALIKE)
