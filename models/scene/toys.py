"""Made-up 3D toys, built of ellipsoids and ray-traced from any elevation."""

from dataclasses import dataclass
from typing import Protocol

import cv2
import numpy as np

from models.pictures import Picture, Points
from models.scene.sprites import Colour, Random, Sprite, to_bytes

# BGR shell colours, each a range from one moulding to another.
SHELLS: dict[str, tuple[Colour, Colour]] = {
    "pyrus": ((25, 22, 165), (45, 55, 235)),
    "aquos": ((150, 55, 15), (215, 115, 45)),
    "subterra": ((45, 105, 165), (95, 175, 235)),
    "haos": ((150, 156, 160), (228, 234, 238)),
    "darkus": ((18, 16, 18), (62, 56, 58)),
    "ventus": ((55, 150, 30), (160, 185, 35)),
}
_TRIMS = ((200, 200, 205), (235, 235, 235), (40, 190, 230), (150, 50, 130), (45, 45, 45), (40, 110, 220))
_PX_PER_MM = 1.5
_SIDE = 180


@dataclass(frozen=True)
class _Part:
    centre: Points
    axes: Points  # Maps the unit sphere onto the part.
    colour: Points


def _turn(vector: Points | tuple[float, float, float]) -> Points:
    return cv2.Rodrigues(np.asarray(vector, np.float64))[0]


class Shape(Protocol):
    """How one toy looks. Sprites are anchored where it touches the table, and angles are in radians."""

    attribute: str
    radius: float

    def closed(self, elevation: float, spin: Points) -> Sprite:
        """The ball, turned by the rotation vector `spin`."""

    def open(self, elevation: float, facing: float) -> Sprite:
        """The standing toy. An elevation of a right angle is overhead."""


class Figure:
    """One toy, the same from every side, as a ball and popped open."""

    def __init__(self, attribute: str, random: Random) -> None:
        self.attribute = attribute
        self.radius = float(random.choice([14.0, 16.0]))
        dull, bright = np.array(SHELLS[attribute])
        self._shell = dull + (bright - dull) * random.random() + random.normal(0, 4, 3)
        self._trim = np.array(_TRIMS[random.integers(len(_TRIMS))], float)
        planes = random.normal(size=(9, 3))
        self._planes = planes / np.linalg.norm(planes, axis=1, keepdims=True)
        self._cuts = np.r_[random.uniform(-0.7, 0.7, 6), random.uniform(0.84, 0.98, 3)]
        self._light = np.r_[random.uniform(-0.6, 0.6), random.uniform(0, 0.7), 0.8]
        self._light /= np.linalg.norm(self._light)
        self._gloss = random.uniform(40, 190)
        self._limbs = self._build(random)

    def closed(self, elevation: float, spin: Points) -> Sprite:
        ball = _Part(np.array([0, 0, self.radius]), _turn(spin) * self.radius, self._shell)
        return self._trace([ball], elevation, 0)

    def open(self, elevation: float, facing: float) -> Sprite:
        return self._trace(self._limbs, elevation, facing)

    def _build(self, random: Random) -> list[_Part]:
        r = self.radius
        body = np.diag(r * random.uniform(0.72, 1.0, 3))
        parts = [_Part(np.array([0, 0, r]), body, self._shell)]
        reach = 0.7 if random.random() < 0.25 else 1  # Some species stay nearly round.

        def limb(root: Points, way: Points, joints: int, girth: float, *, pair: bool) -> None:
            for _ in range(joints):
                way = way / np.linalg.norm(way)
                half = r * reach * random.uniform(0.3, 0.58)
                side = np.cross(way, random.normal(size=3))
                side /= np.linalg.norm(side)
                thin = random.uniform(0.3, 1) * girth
                axes = np.c_[way * half * 1.15, side * girth * r, np.cross(way, side) * thin * r]
                colour = self._trim if random.random() < 0.15 else self._shell
                centre = root + way * half
                centre[2] = max(centre[2], 3)
                for mirror in ([1, 1, 1], [-1, 1, 1])[: 1 + pair]:
                    shade = random.uniform(0.75, 1.05)
                    parts.append(_Part(centre * mirror, np.diag(mirror) @ axes, colour * shade))
                root, way, girth = root + way * half * 1.5, way + random.normal(0, 0.55, 3), girth * 0.75

        def about(x: float, y: float, z: float, spread: float = 0.3) -> Points:
            return np.asarray(random.normal([x, y, z], spread))

        limb(r * np.array([0, -0.2, 1.5]), about(0, -0.4, 1) * [0, 1, 1], 2, 0.48, pair=False)
        limb(r * np.array([0.15, -0.4, 2.1]), about(0.5, -0.3, 1), 1, 0.14, pair=True)
        limb(r * np.array([0.6, 0.1, 1.25]), about(1, 0.2, 0.4), int(random.integers(1, 3)), 0.6, pair=True)
        limb(r * np.array([0.45, -0.4, 0.3]), about(0.4, -1, 0, 0.2), 1, 0.28, pair=True)
        for _ in range(random.integers(1, 4)):
            way = about(0.3, 0.3, 0.2, 0.8)
            root = np.array([0, 0, r]) + 0.6 * r * way / np.linalg.norm(way)
            limb(root, way, int(random.integers(1, 3)), 0.3, pair=random.random() < 0.6)
        return parts

    def _trace(self, parts: list[_Part], elevation: float, facing: float) -> Sprite:
        sin, cos = np.sin(elevation), np.cos(elevation)
        # Rows: the picture's right, its up, and towards the camera.
        view = np.array([[1, 0, 0], [0, sin, cos], [0, -cos, sin]]) @ _turn((0, 0, facing))
        anchor = np.array([_SIDE / 2, _SIDE / 2 + 24 * cos * _PX_PER_MM])
        picture = np.zeros((_SIDE, _SIDE, 4), np.float32)
        depth = np.full((_SIDE, _SIDE), -np.inf)
        for part in parts:
            centre, axes = view @ part.centre, view @ part.axes
            middle = anchor + centre[:2] * [1, -1] * _PX_PER_MM
            reach = np.linalg.norm(axes[:2], axis=1) * _PX_PER_MM + 1
            (left, top), (right, bottom) = np.clip([middle - reach, middle + reach + 1], 0, _SIDE).astype(int)
            rows, columns = np.mgrid[top:bottom, left:right].reshape(2, -1)
            inverse = np.linalg.inv(axes)
            start = np.c_[columns - middle[0], middle[1] - rows] / _PX_PER_MM @ inverse[:, :2].T
            ray = inverse[:, 2]
            along, length = start @ ray, ray @ ray
            room = along**2 - length * ((start**2).sum(1) - 1)
            height = (np.sqrt(np.maximum(room, 0)) - along) / length
            hit = (room > 0) & (height + centre[2] > depth[rows, columns])
            surface = start[hit] + height[hit, None] * ray
            depth[rows[hit], columns[hit]] = height[hit] + centre[2]
            picture[rows[hit], columns[hit], :3] = self._paint(part, surface, surface @ inverse)
            picture[rows[hit], columns[hit], 3] = 255
        x, y, width, tall = cv2.boundingRect(to_bytes(picture[..., 3]))
        cropped = to_bytes(picture[y : y + tall, x : x + width])
        return Sprite(cropped, (anchor[0] - x, anchor[1] - y), _PX_PER_MM)

    def _paint(self, part: _Part, surface: Points, normal: Points) -> Picture:
        normal = normal / np.linalg.norm(normal, axis=1, keepdims=True)
        offsets = surface @ self._planes.T - self._cuts
        colour = np.where((offsets[:, 6:] > 0).any(1, keepdims=True), self._trim, part.colour)
        seam = np.where((np.abs(offsets[:, :6]) < 0.025).any(1), 0.6, 1)
        lit = np.maximum(normal @ self._light, 0)
        halfway = self._light + np.array([0, 0, 1])
        shine = np.maximum(normal @ (halfway / np.linalg.norm(halfway)), 0) ** 50 * self._gloss
        return np.asarray(colour * (seam * (0.42 + 0.62 * lit))[:, None] + shine[:, None])
