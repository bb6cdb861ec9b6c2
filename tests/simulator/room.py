"""The table, its lamp and the phone that looks at it."""

from dataclasses import dataclass

import numpy as np

from models.scene.camera import Pinhole
from models.scene.stage import FIELD_MM
from tests.simulator import measures
from tests.simulator.turns import Z, towards

_WOODS = ("wood", "wood", "wood", "oak", "oak")
_CLOTHS = ("felt", "felt", "felt", "checks", "stripes", "flowers", "mat")
_TROUBLES = {"sway": 0.1, "taps": 0.12, "held": 0.05, "shadow": 0.1, "dapple": 0.03, "exposure": 0.08}
_TROUBLES |= {"dropped frames": 0.05}
_FLIP = np.array([1, -1, 1])
_NEAREST_MM = 60


class Lens(Pinhole):
    """The tests' camera, in the simulator's axes."""

    def __init__(self, size, elevation, turn):
        super().__init__(size, FIELD_MM, elevation, turn)
        self.focal, self.axes = self._focal, self._axes * _FLIP  # Its right, its down and its forward.
        self.eye = (self._eye - [FIELD_MM[0] / 2, FIELD_MM[1] / 2, 0]) * _FLIP

    def project(self, points):
        """Their pixels, and the pixels to a millimetre at each."""
        own = (points - self.eye) @ self.axes.T
        scale = self.focal / np.maximum(own[..., 2], _NEAREST_MM)
        return own[..., :2] * scale[..., None] + np.array(self.size) / 2, scale

    def sees(self, at, margin_mm):
        pixel, scale = self.project(at)
        return bool(
            (np.abs(pixel - np.array(self.size) / 2) < np.array(self.size) / 2 + margin_mm * scale).all()
        )


@dataclass(frozen=True)
class Room:
    size: tuple
    fps: int
    elevation: float
    turn: float
    table: str
    card_mm: tuple
    lamp: tuple  # Where it hangs.
    lamp_width: float  # In radians, which makes shadows soft.
    direct: float  # Its share of the light.
    warmth: float  # What the phone's white balance leaves.
    shutter_s: float
    readout_s: float  # From a frame's first row to its last.
    noise: float
    quantiser: int  # Of H.264.
    troubles: tuple

    @classmethod
    def any(cls, random):
        upright, dim = random.random() < 0.1, random.random()
        turn = 180 * random.integers(2) + random.normal(0, random.choice([5, 5, 18])) + 90 * upright
        lamp = towards(random.uniform(0, 2 * np.pi)) * random.uniform(250, 1200) + Z * random.uniform(
            1100, 1800
        )
        return cls(
            size=(1080, 1920) if upright else (1920, 1080),
            fps=24 if dim > 0.25 else 30,
            elevation=round(random.uniform(65 if upright else 42, 90), 1),
            turn=round(float(turn), 1),
            table=str(random.choice(_WOODS + _CLOTHS)),
            card_mm=tuple(random.choice(measures.CARDS_MM).tolist()),
            lamp=tuple(lamp.round().tolist()),
            lamp_width=round(random.uniform(0.02, 0.16), 3),
            direct=round(random.uniform(0.22, 0.55), 2),
            warmth=round(random.normal(0.025, 0.04), 3),
            shutter_s=round(1 / 200 * 5**dim, 4),
            readout_s=round(random.uniform(0.012, 0.03), 3),
            noise=round(1 + 1.3 * dim, 1),
            quantiser=int(random.integers(25, 28) + dim),
            troubles=tuple(name for name, odds in _TROUBLES.items() if random.random() < odds),
        )

    @property
    def is_wood(self):
        return self.table in _WOODS

    @property
    def friction(self):
        return measures.WOOD_FRICTION if self.is_wood else measures.CLOTH_FRICTION

    def lens(self):
        return Lens(self.size, self.elevation, self.turn)
