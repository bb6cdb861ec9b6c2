"""A jointed hand and arm. It follows a planned path and carries what it grips; it does not collide."""

from collections import deque
from dataclasses import dataclass

import numpy as np

from models.scene.hands import skin
from models.scene.sprites import any_colour, clouds, to_bytes
from tests.simulator.mjcf import inertial, material, tag
from tests.simulator.things import TICKS_A_SECOND, Thing
from tests.simulator.turns import X, Y, Z, axes, bearing, turned, unit

# A grown-up's hand, in millimetres from the wrist. x points along it, and y towards the thumb.
_FINGERS = ((84, 24, 1.0, 0.05), (88, 5, 1.08, 0.0), (84, -13, 1.0, -0.07), (76, -29, 0.8, -0.17))
_BONES, _THUMB_BONES = (40, 25, 19), (38, 31, 24)
_GRIP = np.array([104, 14, -78])  # Between the tips of the thumb and the first two fingers.
_BENDS = np.radians([[10, 16, 10], [36, 36, 20]])  # Of each finger, open and gripping.
_THUMB_BENDS = np.radians([[16, 6, 6], [34, 14, 12]])
_THUMB_SPREAD = np.radians([42, -4])


def smoothly(share):
    return share**3 * (10 - 15 * share + 6 * share**2)


@dataclass
class Move:
    to: object  # Where the grip goes, or a function that follows something which is moving.
    seconds: float
    curl: float  # From 0, open, to 1, gripping.
    arc: float = 0.0
    roll: float = 0.0  # Of the wrist.
    turn: object = None  # The rotation vector by which what it holds is turned.
    ease: object = smoothly
    leaves: bool = False  # It ends out of the picture, with whatever it holds.


class Arm(Thing):
    """Its pose is where it grips, the roll of its wrist and the curl of its fingers."""

    def __init__(self, home, random):
        super().__init__()
        self.home, self.held = home, None
        self._size, self._side = random.uniform(0.72, 1.0), int(random.choice([1, 1, 1, -1]))
        outwards = unit(home * [1, 1, 0])
        self._shoulder = home + 260 * outwards + self._side * random.uniform(40, 170) * np.cross(Z, outwards)
        self._wrist = random.normal(0, 0.12)
        self._loose = random.uniform(-0.45, 0.1)  # How much less the last two fingers curl.
        self._sleeve = random.choice([0.15, 0.5, 1.0])  # The bare share of the forearm.
        self._skin = to_bytes(skin(random) * (1 + 0.035 * clouds(random, (64, 64), 7, 7))[..., None])
        stripes = (np.arange(64) // random.choice([4, 8, 64]) % 2)[:, None, None]
        cloth = np.where(stripes, any_colour(random, 15, 235), any_colour(random, 15, 235))
        self._cloth = to_bytes(cloth * (1 + 0.09 * clouds(random, (64, 64), 14, 3))[..., None])
        self._moves, self._began, self._ticks_in = deque(), None, 0
        self._grip = np.zeros(3)

    @property
    def busy(self):
        return bool(self._moves)

    def appear(self):
        """Or, if it is on its way out with nothing, turns back."""
        self._moves.clear()
        self._began = None
        if self.pose is None:
            self.pose = np.array([*self.home, 0, 0.4])

    def plan(self, *moves):
        self._moves.extend(moves)

    def hold(self, thing, grip=(0, 0, 0)):
        """`grip` is the place on the thing, in its own axes."""
        self.held, thing.holder, self._grip = thing, self, np.array(grip, float)

    def release(self):
        thing, self.held = self.held, None
        thing.holder = None
        return thing

    def advance(self):
        if not self._moves:
            return
        move, held = self._moves[0], self.held
        if self._began is None:
            self._began, self._ticks_in = (self.pose.copy(), held and held.pose[3:7].copy()), 0
        self._ticks_in += 1
        (start, facing), done = self._began, min(self._ticks_in / TICKS_A_SECOND / move.seconds, 1)
        share, end = move.ease(done), move.to() if callable(move.to) else move.to
        self.pose = start + share * (np.array([*end, move.roll, move.curl]) - start)
        self.pose[2] += move.arc * np.sin(np.pi * share)
        if held:
            if move.turn is not None:
                held.pose[3:7] = turned(share * move.turn, start=facing)
            held.pose[:3] = self.at - held.axes @ self._grip
        if done == 1:
            self._moves.popleft()
            self._began = None
            if move.leaves:
                self.pose = None
                if held:
                    self.release().pose = None

    def qpos(self, pose):
        roll, curl, side = pose[3], pose[4], self._side
        heading = bearing(pose[:3] - self._shoulder)
        hand = turned(X * roll, Z * (heading + self._wrist))
        wrist = pose[:3] + 7 * Z - axes(hand) @ (_GRIP * [1, side, 1] * self._size)
        fingers = [
            _BENDS[0] + (_BENDS[1] - _BENDS[0]) * (curl + self._loose * max(n - 1, 0) / 2) for n in range(4)
        ]
        spread = side * (_THUMB_SPREAD[0] + curl * np.diff(_THUMB_SPREAD))
        thumb = _THUMB_BENDS[0] + curl * (_THUMB_BENDS[1] - _THUMB_BENDS[0])
        elbow = side * np.clip(1.1 - np.linalg.norm(wrist - self._shoulder) / 700, 0.05, 0.6)
        return np.concatenate(
            [wrist, hand, *fingers, spread, thumb, wrist, turned(Y * 0.16, Z * heading), [-elbow]]
        )

    def pictures(self):
        return {f"{self.name}skin": self._skin, f"{self.name}cloth": self._cloth}

    def assets(self):
        return "".join(material(name, (255, 255, 255), 0.1, 0.1, texture=name) for name in self.pictures())

    def drawn(self):
        scale = self._size * np.array([1, self._side, 1])

        def flesh(start, end, radius, cover="skin"):
            ends = scale * np.array([start, end])
            return tag(
                "geom", type="capsule", size=radius * self._size, fromto=ends, material=self.name + cover
            )

        def digit(root, bones, radius, *joints, **how):
            rest = [digit((bones[0], 0, 0), bones[1:], 0.92 * radius)] if bones[1:] else []
            bone = flesh((0, 0, 0), (bones[0] - 5 * (not rest), 0, 0), radius)
            return tag("body", *joints, tag("joint", axis=Y), bone, *rest, pos=scale * root, **how)

        palm = [flesh((8, 0.5 * y, 0), (x - 5, y, -1), 14) for x, y, *_ in _FINGERS]
        fingers = [
            digit((x, y, 0), [length * bone for bone in _BONES], 9.3, quat=turned(Z * splay * self._side))
            for x, y, length, splay in _FINGERS
        ]
        thumb = digit((20, 24, -8), _THUMB_BONES, 12, tag("joint", axis=Z))
        cuff = -250 * self._sleeve
        upper = tag(
            "body",
            tag("joint", axis=Z),
            flesh((0, 0, 0), (-520, 0, 90), 43, "cloth"),
            pos=scale * (-270, 0, 0),
        )
        forearm = [flesh((-4, side * 9, 0), (-250, side * 14, 0), 18) for side in (-1, 1)]
        forearm += [flesh((-95, 0, 0), (-260, 0, 0), 30), flesh((cuff - 35, 0, 0), (-290, 0, 0), 38, "cloth")]
        return tag(
            "body", tag("freejoint"), inertial(400, (0, 0, 0), 40), *palm, *fingers, thumb, name=self.name
        ) + tag("body", tag("freejoint"), *forearm, upper)
