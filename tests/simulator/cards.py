"""Cards as stiff plates. A card's x runs along it, and its back is towards z."""

import cv2
import numpy as np

from models.scene.cards import card_back, poster
from models.scene.sprites import any_colour, clouds, to_bytes
from models.scene.toys import SHELLS
from tests.simulator import measures
from tests.simulator.mjcf import inertial, material, mesh, tag
from tests.simulator.things import Thing
from tests.simulator.turns import Z, axes

_CORNER_MM = 3
_BACK_PX = (240, 380)


class Card(Thing):
    def __init__(self, size_mm, back, face, grams, *, steel):
        super().__init__()
        self.half = np.array([size_mm[1], size_mm[0], measures.CARD_THICK_MM]) / 2
        self.back, self.face, self.steel, self._grams = back, face, steel, grams

    def depth(self, at):
        """How far inside its outline a place is. Outside, it is negative."""
        own = np.abs((at - self.at) @ self.axes)[:2] - self.half[:2]
        return float(-own.max() if own.max() < 0 else -np.linalg.norm(np.maximum(own, 0)))

    def corners(self, pose):
        return pose[:3] + ([[-1, -1, 0], [1, -1, 0], [1, 1, 0], [-1, 1, 0]] * self.half) @ axes(pose[3:7]).T

    def pictures(self):
        return {f"{self.name}back": self.back, f"{self.name}face": self.face}

    def assets(self):
        quarter = np.linspace(0, np.pi / 2, 4)
        rim = [
            (self.half[:2] - _CORNER_MM) * corner + _CORNER_MM * np.array([np.cos(angle), np.sin(angle)])
            for n, corner in enumerate(([1, 1], [-1, 1], [-1, -1], [1, -1]))
            for angle in quarter + n * np.pi / 2
        ]
        rim, said = np.array([*rim, rim[0]]), []
        for name, up in zip(self.pictures(), (1, -1), strict=True):
            rings = ((0, self.half[2]), (0.992, self.half[2]), (1, 0))
            points = np.array([np.c_[share * rim, np.full(len(rim), up * z)] for share, z in rings])
            places = 0.5 + 0.497 * points[..., 1::-1] / self.half[1::-1] * (up, 1)
            said.append(mesh(name, (points, np.broadcast_to(up * Z, points.shape), places)))
            said.append(material(name, (255, 255, 255), texture=name))
        return "".join(said)

    def drawn(self):
        sides = (tag("geom", type="mesh", mesh=name, material=name) for name in self.pictures())
        return tag("body", tag("freejoint"), inertial(self._grams, (0, 0, 0), 25), *sides, name=self.name)

    def solid(self, bit):
        return tag("body", tag("freejoint"), self._plate(mass=self._grams), name=self.name)

    def obstacle(self):
        return self._plate(pos=self.at, quat=self.pose[3:7])

    def _plate(self, **more):
        sliding, rolling = measures.CARD_FRICTION
        return tag("geom", type="box", size=self.half, friction=(sliding, 0.5, rolling), **more)


def any_back(random):
    """Nobody here has seen a real one: a sleeve, a wheel of discs, busy art, or a crest of rings."""
    kind = random.random()
    if kind < 0.2:
        colour = np.array(any_colour(random, *random.choice([(10, 40), (20, 230)])))
        return to_bytes(colour * (1 + 0.03 * clouds(random, _BACK_PX, 60, 60))[..., None])
    if kind < 0.45:
        return card_back(random, dark=kind < 0.37)
    if kind < 0.55:
        return poster(random)
    glow, ink = np.array(any_colour(random, 20, 220)), any_colour(random, 120)
    down, across = np.ogrid[-1.5 : 1.5 : _BACK_PX[1] * 1j, -1 : 1 : _BACK_PX[0] * 1j]
    flames = np.exp(-random.uniform(0.3, 1.5) * (down**2 + across**2)) * (
        1 + 0.3 * clouds(random, _BACK_PX, 14, 30)
    )
    back, middle = to_bytes(14 + flames[..., None] * glow), np.array(_BACK_PX) // 2
    for radius in random.integers(25, 112, 3).tolist():
        cv2.circle(back, middle.tolist(), radius, ink, int(random.integers(1, 6)), cv2.LINE_AA)
    for n, (_, colour) in enumerate(SHELLS.values()):
        at = (middle + 78 * np.array([np.sin(n * np.pi / 3), np.cos(n * np.pi / 3)])).astype(int).tolist()
        cv2.circle(back, at, 20, colour, -1, cv2.LINE_AA)
        cv2.drawMarker(back, at, (15, 15, 15), n, 22, 3)
    cv2.putText(back, "GATE CARD", (36, 46), cv2.FONT_HERSHEY_TRIPLEX, 0.95, ink, 2, cv2.LINE_AA)
    return cv2.rectangle(back, (0, 0), _BACK_PX, any_colour(random, 0, 120), int(random.integers(6, 24)))
