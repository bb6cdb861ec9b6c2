"""The camera's view of the table: pixels to millimetres and back, also above the surface."""

from typing import Any, TypeAlias

import cv2
import numpy as np
from numpy.typing import ArrayLike, NDArray

from calibration.rig import Rig

_Array: TypeAlias = NDArray[Any]

_USUAL_FOCAL = 0.85  # In picture widths: about 60 degrees across.


def mapped(matrix: _Array, points: ArrayLike) -> _Array:
    """Points of any shape ending in 2, through a 3x3 map."""
    given = np.asarray(points, np.float64)
    return cv2.perspectiveTransform(given.reshape(1, -1, 2), matrix).reshape(given.shape)


class View:
    def __init__(self, matrix: _Array, picture: tuple[int, int], field_mm: tuple[float, float]) -> None:
        self.matrix = matrix  # Table to pixels.
        self.picture = picture
        self.field_mm = field_mm
        self.middle = np.array(field_mm) / 2
        self._inverse = np.linalg.inv(matrix)
        self._foot, self._height = _camera_position(matrix, picture)

    @classmethod
    def of(cls, rig: Rig) -> "View":
        table = np.array([[0, 0], [1, 0], [1, 1], [0, 1]]) * rig.field_mm
        matrix = cv2.getPerspectiveTransform(table.astype(np.float32), np.array(rig.corners, np.float32))
        return cls(matrix, rig.picture, rig.field_mm)

    def to_pixel(self, at: ArrayLike, height: float = 0) -> _Array:
        """Where a point `height` millimetres above `at` is seen."""
        return mapped(self.matrix, self._foot + (np.asarray(at) - self._foot) / (1 - height / self._height))

    def to_table(self, pixel: ArrayLike, height: float = 0) -> _Array:
        """The spot beneath a point that is seen at `pixel` and known to be `height` up."""
        return np.asarray(
            self._foot + (mapped(self._inverse, pixel) - self._foot) * (1 - height / self._height)
        )

    def px_per_mm(self, at: ArrayLike) -> float:
        """The scale of an upright thing, which unlike the table is not foreshortened."""
        return float(np.linalg.norm(self._stretch(at), 2))

    def elevation(self, at: ArrayLike) -> float:
        """The camera's angle above the table, in radians, as seen from `at`."""
        return float(np.arctan2(self._height, np.linalg.norm(np.asarray(at) - self._foot)))

    @property
    def mirrored(self) -> bool:
        """Whether the corners were given anticlockwise, so that a map of the table reads backwards."""
        return bool(np.linalg.det(self._stretch(self.middle)) < 0)

    def on_field(self, at: ArrayLike, margin: float = 0) -> bool:
        return bool((np.abs(np.asarray(at) - self.middle) <= self.middle + margin).all())

    def in_picture(self, pixel: _Array) -> bool:
        return bool((pixel >= 0).all() and (pixel < self.picture).all())

    def _stretch(self, at: ArrayLike) -> _Array:
        pixels = self.to_pixel(np.asarray(at) + np.array([[0, 0], [1, 0], [0, 1]]))
        return np.asarray(pixels[1:] - pixels[0])


def _camera_position(matrix: _Array, picture: tuple[int, int]) -> tuple[_Array, float]:
    """The spot beneath the camera, and its height.

    The right focal length makes the table's axes square and equal. From overhead every length
    does, so a weak pull towards the usual one settles it.
    """

    def pose(focal: float) -> _Array:
        lens = np.array([[focal, 0, picture[0] / 2], [0, focal, picture[1] / 2], [0, 0, 1]])
        columns = np.linalg.solve(lens, matrix)
        return np.asarray(columns / np.linalg.norm(columns[:, :2], axis=0).mean())

    def misfit(focal: float) -> float:
        axes = pose(focal)[:, :2]
        unusual = np.log(focal / (_USUAL_FOCAL * max(picture)))
        return float(((axes.T @ axes - np.eye(2)) ** 2).sum() + 1e-4 * unusual**2)

    across, along, origin = pose(min(np.geomspace(0.45, 2.5, 60) * max(picture), key=misfit)).T
    position = np.linalg.solve(np.column_stack([across, along, np.cross(across, along)]), -origin)
    return position[:2], max(abs(float(position[2])), 100.0)
