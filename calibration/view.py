"""The camera's view of the table: pixels to millimetres and back, also above the surface."""

from copy import copy
from dataclasses import replace

import cv2
import numpy as np
from numpy.typing import ArrayLike

from calibration.arrays import Array, grid, mapped, rectangle, scaling, size_of
from calibration.distortion import Distortion
from calibration.rig import Lens, Point, Rig, RigError, Side, Size
from companion.common.messages import translatable

USUAL_FOCAL = 0.85  # In picture widths: about 60 degrees across.
_OVERHEAD = np.radians(74)
_COARSE = 8
_NO_CAMERA = 0.15  # A misfit that takes a side about a third too long.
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
        # `aspect` is a pixel's width over its height.
        self._foot, self._height, self.aspect, self.misfit = _camera_position(matrix, picture, lens)

    @classmethod
    def of(cls, rig: Rig) -> "View":
        """For a rig that has corners."""
        corners = Distortion(rig.lens, rig.picture).straightened(rig.corners)
        matrix = cv2.getPerspectiveTransform(
            rectangle(rig.field_mm).astype(np.float32), corners.astype(np.float32)
        )
        return cls(matrix, rig.picture, rig.field_mm, rig.lens, rig.seats)

    def swayed(self, shift: Array) -> "View":
        """After the camera has turned where it stands, so that the table seems to go through a 3x3 map."""
        view = copy(self)
        view.matrix = self.matrix @ shift
        view._inverse = np.linalg.inv(view.matrix)
        return view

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

    def from_above(self, picture: Array, onto_table: Array, size: Size, outside: int | None = None) -> Array:
        """A flat piece of the table, out of a frame or a frame's mask at any size.

        `onto_table` is the 3x3 map from the pixels of the result to millimetres. What is out of the
        picture has the level `outside`, or else that of the picture's edge.
        """
        resized = scaling(np.array(size_of(picture)) / self.picture)
        border, level = cv2.BORDER_REPLICATE if outside is None else cv2.BORDER_CONSTANT, (outside or 0,) * 3
        if self.lens is None:
            how = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
            return cv2.warpPerspective(
                picture, resized @ self.matrix @ onto_table, size, None, how, border, level
            )
        # The map is smooth, so it is worked out for one pixel in 64.
        coarse = _COARSE * grid((size[0] // _COARSE + 2, size[1] // _COARSE + 2))
        places = mapped(resized, self.to_pixel(mapped(onto_table, coarse))).astype(np.float32)
        fine = cv2.warpAffine(places, _COARSE * np.eye(2, 3), size)
        return cv2.remap(picture, fine[..., 0], fine[..., 1], cv2.INTER_LINEAR, None, border, level)

    def px_per_mm(self, at: ArrayLike) -> float:
        """The scale of an upright thing, which unlike the table is not foreshortened, in pixels' heights."""
        (a, b), (c, d) = self._stretch(at) * (self.aspect, 1)
        return float(np.hypot(a + d, b - c) + np.hypot(a - d, b + c)) / 2

    def upright(self, at: ArrayLike) -> Array:
        """The 2x2 map to pixels from millimetres right and down, on a sheet that faces the camera at `at`."""
        way = (self.to_pixel(self.middle) - self.to_pixel(self.middle, 50)) * (self.aspect, 1)
        # Cameras are mounted square, and from overhead no way is up.
        low = self.elevation(self.middle) < _OVERHEAD
        x, y = np.sign(way) * (np.abs(way) == np.abs(way).max()) if low else (0, 1)
        return np.asarray(self.px_per_mm(at) * np.array([[y, x], [-x, y]]) / [[self.aspect], [1]])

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


def check_sides(rig: Rig) -> None:
    """Raises RigError for corners that fit a camera only with the field's length and width swapped."""
    length, width = rig.field_mm
    misfit, swapped = (View.of(each).misfit for each in (rig, replace(rig, field_mm=(width, length))))
    if misfit > _NO_CAMERA and swapped < misfit / 10:
        raise RigError(
            translatable(
                "no camera would see a field of {length:g}x{width:g} mm like that. Are the sides "
                "swapped? From corner 1 to 2 looks like {width:g} mm, and from 2 to 3 like {length:g}",
                length=length,
                width=width,
            )
        )


def pixel_aspects(picture: Size) -> list[tuple[float, float]]:
    """What a pixel's width over its height may be, each with twice minus the logarithm of its odds."""
    long, short = max(picture), min(picture)
    television = long in (352, 704, 720) and short in (240, 288, 480, 576)
    shown = {long / short: 6.0 * television}
    if long / short < 1.6:
        shown = {16 / 9: 6.0 * (not television), 4 / 3: 8.0 * (not television)} | shown
    return [
        ((shape * short / long) ** (1 if long == picture[0] else -1), cost) for shape, cost in shown.items()
    ]


def _camera_position(matrix: Array, picture: Size, lens: Lens | None) -> tuple[Array, float, float, float]:
    """The spot beneath the camera, its height, its pixels' aspect, and how far it is from any real camera.

    The right focal length makes the table's axes square and equal. From overhead every length
    does, so a weak pull towards the usual one settles it.
    """
    x, y = lens.centre if lens else (picture[0] / 2, picture[1] / 2)
    centred = np.array([[1, 0, -x], [0, 1, -y], [0, 0, 1]]) @ matrix
    zooms = [lens.focal / max(picture)] if lens else np.geomspace(0.45, 2.5, 240)
    aspects = [(1.0, 0.0)] if lens else pixel_aspects(picture)
    zoom, aspect, cost = np.array([(zoom, *aspect) for zoom in zooms for aspect in aspects]).T
    focal = zoom * np.maximum(picture[0] * aspect, picture[1])
    poses = np.stack([aspect / focal, 1 / focal, np.ones_like(focal)], 1)[..., None] * centred
    poses /= np.linalg.norm(poses[..., :2], axis=1).mean(1)[:, None, None]
    misfit = ((poses[..., :2].mT @ poses[..., :2] - np.eye(2)) ** 2).sum((1, 2))
    best = int((misfit + 1e-4 * np.log(zoom / USUAL_FOCAL) ** 2 + 2e-3 * cost).argmin())
    across, along, origin = poses[best].T
    position = np.linalg.solve(np.column_stack([across, along, np.cross(across, along)]), -origin)
    return position[:2], max(abs(float(position[2])), 100.0), float(aspect[best]), float(misfit[best])
