"""A pinhole camera that looks at the middle of the field."""

import numpy as np
from numpy.typing import ArrayLike

from models.pictures import Points


class Pinhole:
    def __init__(
        self, size: tuple[int, int], field_mm: tuple[int, int], elevation: float, turn: float = 0
    ) -> None:
        """Angles are in degrees. It backs away until the whole field is in the picture."""
        self.size, self.field_mm = size, field_mm
        up, around = np.radians([elevation, turn])
        # x runs right and y towards the camera, as in the picture; z is up.
        back = np.array([np.sin(around) * np.cos(up), np.cos(around) * np.cos(up), np.sin(up)])
        right = np.array([np.cos(around), -np.sin(around), 0])
        self._axes = np.array([right, np.cross(back, right), -back])
        self._focal = 0.9 * size[0]
        for distance in range(500, 5000, 10):
            self._eye = np.array([*field_mm, 0]) / 2 + distance * back
            if (np.abs(self.corners / size - 0.5) < 0.49).all():
                break

    @property
    def corners(self) -> Points:
        return np.array(
            [self.pixel(np.multiply(corner, self.field_mm)) for corner in ((0, 0), (1, 0), (1, 1), (0, 1))]
        )

    def plane(self, height: float = 0) -> Points:
        """The 3x3 map from millimetres on a level plane to pixels."""
        lens = np.array([[self._focal, 0, self.size[0] / 2], [0, self._focal, self.size[1] / 2], [0, 0, 1]])
        return np.asarray(
            lens @ self._axes @ np.column_stack([[1, 0, 0], [0, 1, 0], [0, 0, height] - self._eye])
        )

    def pixel(self, at: ArrayLike, height: float = 0) -> Points:
        seen = self.plane(height) @ np.append(at, 1)
        return np.asarray(seen[:2] / seen[2])

    def px_per_mm(self, at: ArrayLike, height: float = 0) -> float:
        return float(self._focal / (self._axes[2] @ (np.append(at, height) - self._eye)))

    def elevation(self, at: ArrayLike) -> float:
        return float(np.arctan2(self._eye[2], np.linalg.norm(self._eye[:2] - at)))

    def lean(self, at: ArrayLike) -> float:
        """How many degrees anticlockwise an upright thing appears to lean."""
        right, down = self.pixel(at, 20) - self.pixel(at)
        return float(np.degrees(np.arctan2(-right, -down)))
