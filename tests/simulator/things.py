"""Whatever may be on the table, and the record of where it has been."""

from bisect import bisect_right
from itertools import count
from typing import NamedTuple

import numpy as np

from models.scene.sprites import any_colour
from models.scene.stage import FIELD_MM
from tests.simulator.mjcf import SHADING, inertial, material, tag
from tests.simulator.turns import UPRIGHT, axes

TICKS_A_SECOND = 120  # Every frame rate that is filmed divides it.
# The least change of place, quaternion and joint. A magnet at the steel's edge buzzes between the two.
_DRAWN_AGAIN, _ASTIR = (0.15, 0.006, 0.15), (0.6, 0.025, 0.15)
_numbers = count()


def on_field(at):
    """The clip format's millimetres, which run from a corner with y the other way."""
    return [round(FIELD_MM[0] / 2 + float(at[0]), 1), round(FIELD_MM[1] / 2 - float(at[1]), 1)]


def _differ(pose, other, least):
    if pose is None or other is None:
        return pose is not other
    change = np.abs(pose - other)
    return change[:3].max() > least[0] or change[3:7].max() > least[1] or change[7:].max(initial=0) > least[2]


class Seen(NamedTuple):
    pose: np.ndarray
    holder: "Thing | None"


class Thing:
    """Its `pose` is a place, a quaternion and then its joints, or None while it is out of the picture."""

    joints = 0

    def __init__(self):
        self.name = f"thing{next(_numbers)}"
        self.pose, self.holder = None, None
        self.speeds = np.zeros(6 + self.joints)
        self._ticks, self._record = [-np.inf], [None]
        self.last_moved, self._rest = -np.inf, None

    def put(self, at, facing=UPRIGHT):
        joints = np.zeros(self.joints) if self.pose is None else self.pose[7:]
        self.pose = np.concatenate([at, facing, joints])

    @property
    def at(self):
        return self.pose[:3]

    @property
    def axes(self):
        return axes(self.pose[3:7])

    def note(self, tick):
        """A solver's last tremors are left out, so that what rests is drawn once."""
        last = self._record[-1]
        if _differ(self.pose, last and last.pose, _DRAWN_AGAIN) or (last and last.holder is not self.holder):
            self._ticks.append(tick)
            self._record.append(None if self.pose is None else Seen(self.pose.copy(), self.holder))
            if self.holder or _differ(self.pose, self._rest, _ASTIR):
                self.last_moved, self._rest = (
                    tick / TICKS_A_SECOND,
                    self._record[-1] and self._record[-1].pose,
                )

    def seen(self, tick):
        return self._record[bisect_right(self._ticks, tick) - 1]

    def qpos(self, pose):
        return pose

    def pictures(self):
        """Its textures, by name."""
        return {}


class Mug(Thing):
    radius, half_height = 41, 47

    def __init__(self, random):
        super().__init__()
        self._glaze = any_colour(random, 60, 245)

    def assets(self):
        return material(self.name, self._glaze, 0.7, 0.7) + material(f"{self.name}tea", (20, 40, 70), 0.5)

    def drawn(self):
        size, handle = (self.radius, self.half_height), ((40, 0, 30), (64, 0, 20), (62, 0, -15), (40, 0, -28))
        return tag(
            "body",
            tag("freejoint"),
            inertial(300, (0, 0, 0), 30),
            tag("geom", type="cylinder", size=size, material=self.name),
            tag("geom", type="cylinder", size=(36, 1), pos=(0, 0, 46.3), material=f"{self.name}tea"),
            *(
                tag("geom", type="capsule", size=5, fromto=handle[n : n + 2], material=self.name)
                for n in range(3)
            ),
            tag("geom", type="capsule", size=(self.radius, 35), group=SHADING),
            name=self.name,
        )

    def obstacle(self):
        return tag("geom", type="cylinder", size=(self.radius, self.half_height), pos=self.at)
