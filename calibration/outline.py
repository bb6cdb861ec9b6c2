"""A card's place on the table."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from calibration.arrays import Array, mapped


@dataclass(frozen=True)
class Outline:
    """A card's place: its centre, its width and length, and how far it is turned."""

    x: float
    y: float
    size: tuple[float, float]
    degrees: float

    @classmethod
    def of_corners(cls, corners: Array) -> "Outline":
        """The rectangle nearest to four corners that come in order."""
        first, second, third, fourth = corners
        across, along = sorted(
            ((second + third - first - fourth) / 2, (third + fourth - first - second) / 2), key=np.linalg.norm
        )
        size = float(np.linalg.norm(across)), float(np.linalg.norm(along))
        x, y = corners.mean(0).tolist()
        return cls(x, y, size, float(np.degrees(np.arctan2(-along[0], along[1]))))

    @property
    def centre(self) -> Array:
        return np.array([self.x, self.y])

    @cached_property
    def axes(self) -> Array:
        """Unit vectors across and along the card, as rows."""
        sin, cos = np.sin(np.radians(self.degrees)), np.cos(np.radians(self.degrees))
        return np.array([[cos, sin], [-sin, cos]])

    @cached_property
    def _across(self) -> list[float]:
        """As plain numbers, which are several times quicker one at a time."""
        return list(self.axes[0].tolist())

    def corners(self, pad: float = 0) -> Array:
        signs = np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]])
        return np.asarray(self.centre + (signs * (np.array(self.size) / 2 + pad)) @ self.axes)

    def depth(self, at: Array) -> float:
        """How far inside the nearest edge a point is; negative outside."""
        (cos, sin), x, y = self._across, float(at[0]) - self.x, float(at[1]) - self.y
        return min(self.size[0] / 2 - abs(x * cos + y * sin), self.size[1] / 2 - abs(y * cos - x * sin))

    def depths(self, places: Array) -> Array:
        (cos, sin), x, y = self._across, places[..., 0] - self.x, places[..., 1] - self.y
        return np.asarray(
            np.minimum(
                self.size[0] / 2 - np.abs(x * cos + y * sin), self.size[1] / 2 - np.abs(y * cos - x * sin)
            )
        )

    def shifted(self, across_along: Array) -> "Outline":
        x, y = (self.centre + across_along @ self.axes).tolist()
        return Outline(x, y, self.size, self.degrees)

    def through(self, matrix: Array) -> "Outline":
        """The same card after a 3x3 map of the table's millimetres."""
        return Outline.of_corners(mapped(matrix, self.corners()))

    def onto_table(self, size: tuple[int, int], pad: float = 0) -> Array:
        """The 3x3 map to the table from an upright picture of the card, with `pad` millimetres all round."""
        steps = self.axes * ((np.array(self.size) + 2 * pad) / size)[:, None]
        return np.vstack([np.c_[steps.T, self.centre - (np.array(size) - 1) / 2 @ steps], [0, 0, 1]])
