"""One ball's path across the table."""

from dataclasses import dataclass, field

import numpy as np

from calibration.rig import Point
from models.classes import ATTRIBUTES
from models.pictures import Picture, Points
from vision.detector import BALL_RADIUS_MM, Detection

GAP_S = 0.16  # The longest that a ball may go unseen before its course is forgotten.
_FASTEST_MM_S = 3500
_SLOWEST_START_MM_S = 90
_LEAST_TRAVEL_MM = 40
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
    picture: Picture | None = None  # Round the ball, where it was last seen plainly.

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
        if len(recent) == 2 and min(s.ball.strength for s in recent if s.ball) > _PLAINLY:
            recent = self.sightings[-4:]  # A slow camera gets few chances, and blurs some of them.
        if len(recent) < 3 or not self.last.ball:
            return False
        steps = np.diff([sighting.at for sighting in recent], axis=0)
        speeds = np.linalg.norm(steps, axis=1) / np.diff([sighting.t for sighting in recent])
        travel = np.linalg.norm(steps.sum(0))
        straight = travel > 0.85 * np.linalg.norm(steps, axis=1).sum()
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

    @property
    def caught_at(self) -> Points | None:
        """Where it stopped and then set off again, as only a hand makes a ball do."""
        places, times = np.array([s.at for s in self.sightings]), np.array([s.t for s in self.sightings])
        brisk = (
            np.linalg.norm(np.diff(places, axis=0), axis=1) / np.diff(times).clip(1e-3) > _SLOWEST_START_MM_S
        )
        for n in range(2, len(brisk) - 3):
            if not brisk[n : n + 2].any() and min(brisk[:n].sum(), brisk[n:].sum()) >= 2:
                return np.asarray(places[n])
        return None

    def nearest_to(self, at: Points) -> float:
        path = np.array([*(sighting.at for sighting in self.sightings), self.expected(self.last.t + 0.03)])
        return float(np.linalg.norm(path - at, axis=1).min())

    def expected(self, t: float) -> Points:
        return np.asarray(self.last.at + self.velocity * min(t - self.last.t, GAP_S))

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
        faint_and_late = ball and sighting.t - self.last.t > GAP_S / 2
        return self.off_course(sighting.t, sighting.at) < 1 and not faint_and_late
