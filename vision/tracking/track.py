"""One ball's path across the table."""

from dataclasses import dataclass, field, replace
from itertools import pairwise
from math import dist

import numpy as np

from calibration.rig import Point
from models.classes import ATTRIBUTES
from models.pictures import Picture, Points
from vision.detection.toys import ToySighting
from vision.tracking.odds import chance_of

_CREEP_MM = 4
_ROLLING_ON_S = 0.3
_USUAL_STEP_MM = 55
_SHORT_MM = 90  # Few rolls are seen for less.


def nearest_on_step(at: Points, start: Points, step: Points) -> Points:
    """The point nearest to `at` on the way from `start` to `start + step`."""
    return np.asarray(start + step * np.clip((at - start) @ step / max(step @ step, 1e-6), 0, 1))


@dataclass(frozen=True, eq=False)
class Sighting:
    t: float
    at: Points
    plain: bool = True  # Whether what moved there had a ball's shape, and was clear of arms.
    ball: ToySighting | None = None  # None where the detector saw no ball, or was not asked.
    smear: Points | None = None  # As a blob's.

    def worth_after(self, last: "Sighting") -> float:
        """Chance flickers line up more easily the farther apart they may be, but do not streak that way."""
        step = self.at - last.at
        far = float(np.hypot(*step))
        if self.smear is not None and far > _USUAL_STEP_MM / 2:
            along = abs(self.smear @ step) / far
            if along > 0.95 * np.hypot(*self.smear) and 0.4 < along / far < 1.3:
                return 1.5
        return _USUAL_STEP_MM / max(far, _USUAL_STEP_MM)


@dataclass(eq=False)
class Track:
    sightings: list[Sighting] = field(default_factory=list)
    picture: Picture | None = None  # Round the ball, where it was seen plainly.
    struck_at: Points | None = None  # Where its course came to a standing toy.
    popped_at: float | None = None  # When it was first seen open.
    away: bool = False  # It can reach no card any more.
    in_hand_at: float = -np.inf  # When a hand was last seen on it.
    from_blur: Points = field(default_factory=lambda: np.zeros(2))  # To the ball, as its shadow moves too.

    def place_blurs(self, from_blur: Points) -> None:
        """For the first time that the ball is seen within its blur."""
        shift, self.from_blur = from_blur - self.from_blur, from_blur
        self.sightings = [replace(each, at=each.at + shift) for each in self.sightings]

    @property
    def last(self) -> Sighting:
        return self.sightings[-1]

    @property
    def struck(self) -> bool:
        """Then what moves on from there may be the other toy."""
        return self.struck_at is not None

    @property
    def popped(self) -> bool:
        return self.popped_at is not None

    @property
    def last_stretch(self) -> Points:
        """From where it was last seen closed, as far as it may have rolled on before it stopped."""
        plain = [each for each in self.sightings if each.ball]
        if len(plain) < 2:
            return np.asarray(self.velocity * _ROLLING_ON_S)
        before, last = plain[-2:]
        unseen_s = min((self.popped_at or np.inf) - last.t, _ROLLING_ON_S)
        step = last.at - before.at
        return np.asarray(step * (np.hypot(*step) > _CREEP_MM / 2) * max(unseen_s, 0) / (last.t - before.t))

    @property
    def seen_to_stop(self) -> bool:
        """Whether the detector saw it come to rest, or all but."""
        return len(self.balls) > 2 and dist(self.balls[-1].at, self.balls[-2].at) < 2 * _CREEP_MM

    @property
    def proven_at(self) -> float:
        """When the detector last saw it."""
        return next((each.t for each in reversed(self.sightings) if each.ball), self.sightings[0].t)

    @property
    def came_freely(self) -> bool:
        """Whether it was plainly a ball, clear of any arm, from the moment that it was seen."""
        first, plain = (
            self.sightings[0],
            [each.ball.strength for each in self.sightings if each.ball and each.plain],
        )
        return first.plain and (max(plain, default=0) > 0.8 or sum(plain) > 1.2) and self.in_hand_at < 0

    @property
    def balls(self) -> list[ToySighting]:
        return [each.ball for each in self.sightings if each.ball]

    @property
    def velocity(self) -> Points:
        earlier = self.sightings[-3:][0]
        return np.asarray((self.last.at - earlier.at) / max(self.last.t - earlier.t, 1e-3))

    @property
    def heading(self) -> Point:
        way = self.sightings[:8][-1].at - self.sightings[0].at
        x, y = (way / max(float(np.linalg.norm(way)), 1e-3)).tolist()
        return x, y

    @property
    def moved_at(self) -> float:
        """When it came to where it was last seen."""
        there = self.last.t
        for each in reversed(self.sightings):
            if np.linalg.norm(each.at - self.last.at) > _CREEP_MM:
                break
            there = each.t
        return there

    @property
    def colours(self) -> Points:
        total = np.sum([ball.colours * ball.strength**2 for ball in self.balls], axis=0) + np.full(
            len(ATTRIBUTES), 0.01
        )
        return np.asarray(total / total.sum())

    @property
    def chance(self) -> float:
        """That it is a ball. A blur that keeps its course is likely one, whatever the detector says."""
        balls = sum(each.ball.strength * (1 if each.plain else 0.6) for each in self.sightings if each.ball)
        steps = self.sightings[0].plain + sum(
            two.worth_after(one) for one, two in pairwise(self.sightings) if two.plain
        )
        odds = 2 * min(balls, 3) + 0.6 * min(steps, 7) - 2 + min((self.travel - _SHORT_MM) / 20, 0.3)
        return chance_of(odds)

    @property
    def travel(self) -> float:
        """How far it has been from its start."""
        return max(float(np.hypot(*(each.at - self.sightings[0].at))) for each in self.sightings[::-3])

    @property
    def free_travel(self) -> float:
        """How far it has come clear of any arm."""
        return sum(dist(one.at, two.at) for one, two in pairwise(self.sightings) if two.plain)

    def may_be(self, toy: ToySighting) -> bool:
        """Whether that can be its ball, still closed. Past a standing toy, the colour has to fit too."""
        if self.seen_to_stop and dist(toy.at, self.balls[-1].at) > 5 * _CREEP_MM:
            return False  # It is a round part of the opened toy.
        return toy.open < 0.5 and not (self.struck and toy.colours @ self.colours < 0.3)

    def has_become(self, toy: ToySighting) -> bool:
        """Whether that is plainly its ball, popped open."""
        return bool(toy.open > 0.8 and toy.strength > 0.6 and toy.colours @ self.colours > 0.4)

    def drop_false_start(self) -> None:
        """Chance flickers that were joined to it lie across its course, or too far back."""
        while len(self.sightings) > 3 and not self.sightings[0].ball:
            first, second, _, fourth = self.sightings[:4]
            start, onwards = ((b.at - a.at) / (b.t - a.t) for a, b in ((first, second), (second, fourth)))
            speed, later = np.hypot(*start), np.hypot(*onwards)
            if start @ onwards >= 0.7 * speed * later and speed < 2.5 * later:
                break
            del self.sightings[0]

    def would_hurry(self, to: Sighting) -> bool:
        """Whether it would have to go well beyond its usual speed to get there."""
        usual = self.travel / max(self.last.t - self.sightings[0].t, 1e-3)
        return bool(np.linalg.norm(to.at - self.last.at) > _CREEP_MM + 1.4 * usual * (to.t - self.last.t))

    def is_brisk(self, slowest: float) -> bool:
        """Whether its last few steps were quick, straight and even, as those of chance flickers are not."""
        recent = self.sightings[-5:]
        if len(recent) < 3:
            return False
        places, times = (
            np.array([each.at for each in recent]),
            np.array([each.t for each in recent]) - recent[0].t,
        )
        way = places[-1] - places[0]
        travel = float(np.hypot(*way))
        astray = np.linalg.norm(places - places[0] - np.outer(times / times[-1], way), axis=1).max()
        # What is plainly a ball may hop, or stop short.
        leeway = 0.35 if sum(bool(each.ball and each.plain) for each in recent) > 1 else 0.16
        return bool(travel > max(25, slowest * times[-1]) and astray < 4 + leeway * travel)

    @property
    def end(self) -> Points:
        """Its last place. A blur close to the last true sighting is only the toy popping open."""
        plain = next((each.at for each in reversed(self.sightings) if each.ball), self.last.at)
        return plain if np.linalg.norm(plain - self.last.at) < 30 else self.last.at

    def nearest_to(self, at: Points) -> float:
        path = [*(each.at for each in self.sightings), self.expected(self.last.t + 0.03)]
        nearest = min(dist(nearest_on_step(at, a, b - a), at) for a, b in pairwise(path))
        return nearest if self.struck_at is None else min(nearest, dist(self.struck_at, at))

    def expected(self, t: float) -> Points:
        return np.asarray(self.last.at + self.velocity * min(t - self.last.t, _ROLLING_ON_S))

    def off_course(self, t: float, at: Points, fastest: float) -> float:
        """Below 1 where the ball could be. It may have stopped dead or bounced, but hardly speeds up."""
        if len(self.sightings) == 1:
            return float(np.linalg.norm(at - self.last.at)) / (10 + fastest * (t - self.last.t))
        step = self.expected(t) - self.last.at
        return float(
            np.linalg.norm(at - nearest_on_step(at, self.last.at, step)) / (20 + 0.5 * np.linalg.norm(step))
        )
