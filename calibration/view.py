"""The camera's view of the table: pixels to millimetres and back, also above the surface."""

from functools import lru_cache

import cv2
import numpy as np
from numpy.typing import ArrayLike

from calibration.arrays import Array, grid, mapped, rectangle, scaling, size_of
from calibration.distortion import Distortion
from calibration.rig import Lens, Point, Rig, Side, Size

USUAL_FOCAL = 0.85  # In picture widths: about 60 degrees across.
_INWARDS = {Side.LEFT: (1, 0), Side.RIGHT: (-1, 0), Side.TOP: (0, 1), Side.BOTTOM: (0, -1)}


class View:
    def __init__(
        self,
        matrix: Array,
        picture: Size,
        field_mm: Point,
        lens: Lens | None = None,
        seats: tuple[Side, ...] = (),
    ) -> None:
        self.matrix = matrix  # Table to straightened pixels, which are the picture's only with no lens.
        self.picture = picture
        self.field_mm = field_mm
        self.lens = lens
        self.distortion = Distortion(lens, picture)
        self.middle = np.array(field_mm) / 2
        self._seats = seats
        self._inverse = np.linalg.inv(matrix)
        self._foot, self._height = _camera_position(matrix, picture, lens)
        self._bent_map = lru_cache(4)(self._trace)

    @classmethod
    def of(cls, rig: Rig) -> "View":
        """For a rig that has corners."""
        corners = Distortion(rig.lens, rig.picture).straightened(rig.corners)
        matrix = cv2.getPerspectiveTransform(
            rectangle(rig.field_mm).astype(np.float32), corners.astype(np.float32)
        )
        return cls(matrix, rig.picture, rig.field_mm, rig.lens, rig.seats)

    def moved(self, motion: Array) -> "View":
        """The view after the straightened picture has gone through a 3x3 map."""
        return View(motion @ self.matrix, self.picture, self.field_mm, self.lens, self._seats)

    def to_pixel(self, at: ArrayLike, height: float = 0) -> Array:
        """Where a point `height` millimetres above `at` is seen."""
        shadow = self._foot + (np.asarray(at) - self._foot) / (1 - height / self._height)
        return self.distortion.bent(mapped(self.matrix, shadow))

    def to_table(self, pixel: ArrayLike, height: float = 0) -> Array:
        """The spot beneath a point that is seen at `pixel` and known to be `height` up."""
        shadow = mapped(self._inverse, self.distortion.straightened(pixel))
        return np.asarray(self._foot + (shadow - self._foot) * (1 - height / self._height))

    def onto(self, other: "View") -> Array:
        """The 3x3 map from this view's millimetres to those of another reading of the same picture."""
        return np.asarray(other._inverse @ self.matrix)

    def from_above(self, picture: Array, onto_table: Array, size: Size, outside: int = 0) -> Array:
        """A flat piece of the table, out of a frame or a frame's mask at any size.

        `onto_table` is the 3x3 map from the pixels of the result to millimetres.
        """
        resized = scaling(np.array(size_of(picture)) / self.picture)
        how = cv2.INTER_LINEAR if picture.ndim == 3 else cv2.INTER_NEAREST
        if self.lens is None:
            matrix, how = resized @ self.matrix @ onto_table, how | cv2.WARP_INVERSE_MAP
            return cv2.warpPerspective(picture, matrix, size, flags=how, borderValue=(outside,))
        places = cv2.transform(self._bent_map(tuple(onto_table.flat), size), resized[:2])
        return cv2.remap(picture, places[..., 0], places[..., 1], how, borderValue=(outside,))

    def px_per_mm(self, at: ArrayLike) -> float:
        """The scale of an upright thing, which unlike the table is not foreshortened."""
        return float(np.linalg.norm(self._stretch(at), 2))

    def elevation(self, at: ArrayLike) -> float:
        """The camera's angle above the table, in radians, as seen from `at`."""
        return float(np.arctan2(self._height, np.linalg.norm(np.asarray(at) - self._foot)))

    @property
    def headings(self) -> list[Point]:
        """The unit direction in which each seat rolls, in turn order; empty where seats were not set."""
        ways = (np.linalg.solve(self._stretch(self.middle).T, _INWARDS[side]) for side in self._seats)
        return [(float(x / np.hypot(x, y)), float(y / np.hypot(x, y))) for x, y in ways]

    @property
    def mirrored(self) -> bool:
        """Whether the corners were given anticlockwise, so that a map of the table reads backwards."""
        return bool(np.linalg.det(self._stretch(self.middle)) < 0)

    def on_field(self, at: ArrayLike, margin: float = 0) -> bool:
        return bool((np.abs(np.asarray(at) - self.middle) <= self.middle + margin).all())

    def in_picture(self, pixel: Array) -> bool:
        return bool((pixel >= 0).all() and (pixel < self.picture).all())

    def _stretch(self, at: ArrayLike) -> Array:
        pixels = self.to_pixel(np.asarray(at) + np.array([[0, 0], [1, 0], [0, 1]]))
        return np.asarray(pixels[1:] - pixels[0])

    def _trace(self, onto_table: tuple[float, ...], size: Size) -> Array:
        return self.to_pixel(mapped(np.reshape(onto_table, (3, 3)), grid(size))).astype(np.float32)


def _camera_position(matrix: Array, picture: Size, lens: Lens | None) -> tuple[Array, float]:
    """The spot beneath the camera, and its height.

    The right focal length makes the table's axes square and equal. From overhead every length
    does, so a weak pull towards the usual one settles it.
    """
    x, y = lens.centre if lens else (picture[0] / 2, picture[1] / 2)

    def pose(focal: float) -> Array:
        columns = np.linalg.solve(np.array([[focal, 0, x], [0, focal, y], [0, 0, 1]]), matrix)
        return np.asarray(columns / np.linalg.norm(columns[:, :2], axis=0).mean())

    def misfit(focal: float) -> float:
        axes = pose(focal)[:, :2]
        unusual = np.log(focal / (USUAL_FOCAL * max(picture)))
        return float(((axes.T @ axes - np.eye(2)) ** 2).sum() + 1e-4 * unusual**2)

    focal = lens.focal if lens else min(np.geomspace(0.45, 2.5, 60) * max(picture), key=misfit)
    across, along, origin = pose(focal).T
    position = np.linalg.solve(np.column_stack([across, along, np.cross(across, along)]), -origin)
    return position[:2], max(abs(float(position[2])), 100.0)
