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
_PLAINLY = 0.55
_BOUNCE = 3.5


def nearest_on_step(at: Points, start: Points, step: Points) -> Points:
    """The point nearest to `at` on the way from `start` to `start + step`."""
    return np.asarray(start + step * np.clip((at - start) @ step / max(step @ step, 1e-6), 0, 1))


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
        recent = self.certain[-6:]
        if len(recent) < 3 or not self.last.ball:
            return False
        steps = np.diff([sighting.at for sighting in recent], axis=0)
        speeds = np.linalg.norm(steps, axis=1) / np.diff([sighting.t for sighting in recent])
        travel = np.linalg.norm(steps.sum(0))
        straight = travel > 0.9 * np.linalg.norm(steps, axis=1).sum()
        # A camera may repeat a frame now and then, so not every step has to be a stride.
        return bool(
            straight
            and travel > _LEAST_TRAVEL_MM
            and (speeds > _SLOWEST_START_MM_S).sum() >= max(2, len(speeds) / 2)
        )

    @property
    def end(self) -> Points:
        """Its last place. A blur close to the last true sighting is only the toy popping open."""
        certain = self.certain[-1].at
        return certain if np.linalg.norm(certain - self.last.at) < 2 * BALL_RADIUS_MM else self.last.at

    def nearest_to(self, at: Points) -> float:
        path = np.array([*(sighting.at for sighting in self.sightings), self.expected(self.last.t + 0.03)])
        return float(np.linalg.norm(path - at, axis=1).min())

    def expected(self, t: float) -> Points:
        return np.asarray(self.last.at + self.velocity * min(t - self.last.t, _GAP_S))

    def off_course(self, t: float, at: Points) -> float:
        """Below 1 where the ball could be. It may have stopped dead, but hardly speeds up."""
        if len(self.sightings) == 1:
            return float(np.linalg.norm(at - self.last.at)) / (10 + _FASTEST_MM_S * (t - self.last.t))
        step = self.expected(t) - self.last.at
        on_the_way = nearest_on_step(at, self.last.at, step)
        return float(np.linalg.norm(at - on_the_way) / (10 + 0.2 * np.linalg.norm(step)))

    @property
    def slack(self) -> float:
        """How far off course a young track's next sighting may be, its speed being a rough guess."""
        return 1 if len(self.sightings) == 1 else _BOUNCE

    def accepts(self, sighting: Sighting) -> bool:
        """A faint sighting has to be on course. The ball itself, seen plainly, may have bounced."""
        ball = sighting.ball
        if ball and ball.strength > _PLAINLY and ball.colours @ self.colours > 0.3:
            return self.off_course(sighting.t, sighting.at) < _BOUNCE
        faint_and_late = ball and sighting.t - self.last.t > _GAP_S / 2
        return self.off_course(sighting.t, sighting.at) < 1 and not faint_and_late


class RollTracker:
    def __init__(self, view: View, detector: Detector) -> None:
        self.roll: Track | None = None
        self._view = view
        self._detector = detector
        self._leads: list[Track] = []
        self._looked = -np.inf

    def follow(self, frame: Frame, change: Change, resting: list[Points], standing: list[Points]) -> None:
        """`resting` holds the places of closed balls at rest, and `standing` of toys on cards."""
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
        self.roll = next(
            (lead for lead in self._leads if lead.is_roll and self._is_shot(lead, standing)), None
        )

    def _is_shot(self, lead: Track, standing: list[Points]) -> bool:
        """Neither a toy carried off by an unseen hand, nor a ball still going after its miss."""
        start = lead.sightings[0].at
        if any(np.linalg.norm(start - at) < 3 * BALL_RADIUS_MM for at in standing):
            return False
        return self._view.on_field(start) or float((self._view.middle - start) @ lead.heading) > 0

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
                return
