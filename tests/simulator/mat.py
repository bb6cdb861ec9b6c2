"""The same game as the mat's emulator feels it, written as a recording for `--mat`."""

import math

import numpy as np

from firmware_bridge.emulator import Ball, Board, Build, EmulatedFeed, Steel
from firmware_bridge.recording import Recorder
from tests.simulator.cards import Card
from tests.simulator.things import TICKS_A_SECOND
from tests.simulator.toys import Toy
from tests.simulator.turns import axes

_MAGNET_MM = 13  # From the middle of the emulator's ball.
_OUT_OF_REACH_MM = 200


def write_mat(path, world, random):
    """The mat lies under the middle of the field, and has to find that out for itself."""
    build = Build(seed=int(random.integers(2**31)))
    middle = build.hello.places.mean(0)
    magnets = {
        toy: (bool(random.integers(2)), random.uniform(0.8, 1.25))
        for toy in world.things
        if isinstance(toy, Toy)
    }
    gates, felt = [each for each in world.things if isinstance(each, Card) and each.steel], {}

    def feel(thing, pose):
        at = middle + pose[:2] * (1, -1)
        if isinstance(thing, Card):
            return Steel(tuple(at.tolist()), tuple(2 * thing.half[:2])) if pose[2] < 10 else None
        # The emulator's ball leans along x alone, so it is moved until its magnet is where this one's is.
        down = -axes(pose[3:7])[:, 2] * (1, -1, 1)
        roll = math.copysign(math.acos(np.clip(-down[2], -1, 1)), -down[0])
        at = at + (thing.radius - 2) * down[:2] + (_MAGNET_MM * math.sin(roll), 0)
        north_down, strength = magnets[thing]
        return Ball(tuple(at.tolist()), north_down, roll, max(pose[2] - thing.radius, 0), strength)

    def scene(t):
        for thing in (*gates, *magnets):
            if seen := thing.seen(round(t * TICKS_A_SECOND)):
                if id(seen) not in felt:
                    near = np.linalg.norm(seen.pose[:3]) < _OUT_OF_REACH_MM
                    felt[id(seen)] = feel(thing, seen.pose) if near else None
                yield from filter(None, [felt[id(seen)]])

    with path.open("w", encoding="utf-8") as file:
        Recorder(EmulatedFeed(Board(scene, build)), file, build.hello, 0).take(world.t)
