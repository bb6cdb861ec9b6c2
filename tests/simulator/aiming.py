"""How a player picks a line and lets a ball go. What happens next is up to the physics."""

import math
from dataclasses import dataclass

import numpy as np

from tests.simulator import measures
from tests.simulator.turns import X, Y, Z, bearing, towards, turned

_LINES_TRIED = 12


@dataclass(frozen=True)
class Skill:
    """The spread of each error. All are guesses."""

    aim: float  # Radians.
    tilt: float  # Of the magnet's circle, from upright.
    timing_mm: float  # Of the place at which the magnet comes down.
    speed: float  # The usual one, in millimetres a second.

    @classmethod
    def any(cls, random):
        clumsy = random.random()
        aim, tilt = np.radians([2 + 4.5 * clumsy, 6 + 15 * clumsy])
        return cls(aim, tilt, 8 + 25 * clumsy, random.uniform(450, 800))


@dataclass(frozen=True)
class Shot:
    start: np.ndarray
    facing: np.ndarray
    velocity: np.ndarray
    spin: np.ndarray
    delay_s: float  # Of the latch.


def shot_at(card, toy, forward, others, skill, friction, random, *, smashing=None):
    """`others` are the toys in the way. `smashing` is one that the player means to knock off."""
    lines = [_line(card, forward, random, smashing) for _ in range(_LINES_TRIED)]
    target, heading, run_up = max(lines, key=lambda line: 0 if smashing else _room(line, others))
    start = target - run_up * towards(heading)
    start[2] = toy.radius + random.uniform(0.5, 4)
    speed = skill.speed * random.lognormal(0, 0.13) * (1.8 if smashing else 1)
    speed = math.sqrt(speed**2 + 1.4 * 9810 * friction[1] / toy.radius * run_up * 0.6)  # Harder on cloth.
    heading += random.normal(0, skill.aim)
    phase = (run_up + random.normal(0, skill.timing_mm)) / toy.radius
    facing = turned(X * phase, Y * random.normal(0, skill.tilt), Z * (heading - np.pi / 2))
    spin = np.cross(Z, towards(heading)) * speed / toy.radius * random.uniform(0.85, 1.05)
    return Shot(start, facing, speed * towards(heading), spin + Z * random.normal(0, 1.5), _delay(random))


def _line(card, forward, random, smashing):
    spot = card.at + card.axes @ (random.uniform(-0.62, 0.62, 3) * card.half)
    run_up = 2 * card.half[0] * (measures.SHOOTING_CARDS + random.uniform(0.4, 0.9))
    return (
        (smashing.at if smashing else spot) * [1, 1, 0],
        bearing(forward) + random.uniform(-0.25, 0.25),
        run_up,
    )


def _room(line, others):
    """How far the ball would pass from the nearest toy, up to all that it needs."""
    target, heading, run_up = line
    way, gaps = towards(heading), [42.0]
    for other in others:
        offset = other.at * [1, 1, 0] - target
        gaps.append(np.linalg.norm(offset - way * np.clip(offset @ way, -run_up, 0)))
    return min(gaps)


def _delay(random):
    luck = random.random()
    if luck < measures.JAMMED_SHARE:
        return math.inf
    late = luck < measures.JAMMED_SHARE + measures.LATE_SHARE
    return random.uniform(*(measures.LATE_LATCH_S if late else measures.LATCH_S))
