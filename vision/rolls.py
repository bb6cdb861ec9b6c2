"""Following a ball from the hand until it stops."""

from dataclasses import dataclass, field

import numpy as np

from calibration.rig import Point
from calibration.view import View
from models.classes import ATTRIBUTES
from models.pictures import Points
from vision.change import Blob, Change
from vision.detector import BALL_RADIUS_MM, Detection, Detector, overlap
from vision.sources import Frame

_FASTEST_MM_S = 3500
_SLOWEST_START_MM_S = 90
_LEAST_TRAVEL_MM = 40
_GAP_S = 0.16
_EVERY_S = 1 / 40  # Faster cameras add cost but no knowledge.
_BLOB_BALLS = (0.15, 6)
_MOST_LEADS = 3


@dataclass(frozen=True, eq=False)
class Sighting:
    t: float
    at: Points
    ball: Detection | None  # None when something moved there but the detector saw no ball.


@dataclass(eq=False)
class Track:
    sightings: list[Sighting] = field(default_factory=list)

    @property
    def last(self) -> Sighting:
        return self.sightings[-1]

    @property
    def certain(self) -> list[Sighting]:
        return [sighting for sighting in self.sightings if sighting.ball]

    @property
    def velocity(self) -> Points:
        earlier = self.sightings[-3:][0]
        return np.asarray((self.last.at - earlier.at) / max(self.last.t - earlier.t, 1e-3))

    @property
    def heading(self) -> Point:
        way = self.sightings[:6][-1].at - self.sightings[0].at
        x, y = (way / max(float(np.linalg.norm(way)), 1e-3)).tolist()
        return x, y

    @property
    def colours(self) -> Points:
        votes = [s.ball.colours * s.ball.strength**2 for s in self.sightings if s.ball]
        total = np.sum(votes, axis=0) + np.full(len(ATTRIBUTES), 1e-3)
        return np.asarray(total / total.sum())

    @property
    def is_roll(self) -> bool:
        """A ball, not a finger or a shadow, that goes briskly and straight."""
        recent = self.sightings[-8:]
        if len(recent) < 3 or sum(s.ball is not None for s in recent) < 2:
            return False
        points = np.array([sighting.at for sighting in recent])
        travel = np.linalg.norm(points[-1] - points[0])
        brisk = travel > max(_LEAST_TRAVEL_MM, _SLOWEST_START_MM_S * (recent[-1].t - recent[0].t))
        return bool(brisk and travel > 0.85 * np.linalg.norm(np.diff(points, axis=0), axis=1).sum())

    def expected(self, t: float) -> Points:
        return np.asarray(self.last.at + self.velocity * min(t - self.last.t, _GAP_S))

    def off_course(self, t: float, at: Points) -> float:
        """Below 1 where the ball could be. It may have stopped dead, but hardly speeds up."""
        if len(self.sightings) == 1:
            return float(np.linalg.norm(at - self.last.at)) / (10 + _FASTEST_MM_S * (t - self.last.t))
        ahead = self.expected(t)
        return float(np.linalg.norm(at - ahead) / (22 + np.linalg.norm(ahead - self.last.at)))


class RollTracker:
    def __init__(self, view: View, detector: Detector) -> None:
        self.roll: Track | None = None
        self._view = view
        self._detector = detector
        self._leads: list[Track] = []
        self._looked = -np.inf

    def follow(self, frame: Frame, change: Change, resting: list[Points]) -> None:
        """`resting` holds the places of balls that lay there before."""
        if frame.t - self._looked < _EVERY_S:
            return
        self._looked = frame.t
        blobs = [blob for blob in change.moving if _BLOB_BALLS[0] < blob.balls < _BLOB_BALLS[1]]
        if self.roll:
            if change.moving or frame.t - self.roll.last.t < _GAP_S:
                self._extend(self.roll, frame, blobs, resting)
            return
        self._leads = [lead for lead in self._leads if frame.t - lead.last.t < _GAP_S]
        for blob in sorted(blobs, key=lambda blob: abs(np.log(blob.balls)))[:_MOST_LEADS]:
            self._link(self._sight(frame, blob, resting))
        self.roll = next((lead for lead in self._leads if lead.is_roll), None)

    def end(self) -> None:
        self.roll, self._leads = None, []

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
        fitting = [lead for lead in waiting if lead.off_course(sighting.t, sighting.at) < 1]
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
            nearest = min(candidates, key=lambda each: roll.off_course(each.t, each.at), default=None)
            if nearest and roll.off_course(nearest.t, nearest.at) < 1:
                roll.sightings.append(nearest)
                return
