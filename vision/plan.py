"""The table as seen from straight above, at one pixel a millimetre."""

from collections.abc import Iterable
from dataclasses import dataclass

import cv2
import numpy as np

from calibration.arrays import mapped
from calibration.view import View
from models.pictures import Picture, Points

MARGIN_MM = 70  # Around the field, so that a card on its edge is seen whole.
_ONTO_TABLE = np.array([[1, 0, -MARGIN_MM], [0, 1, -MARGIN_MM], [0, 0, 1]])


@dataclass(frozen=True)
class Outline:
    """A card's place: its centre, its width and length, and how far it is turned."""

    x: float
    y: float
    size: tuple[int, int]
    degrees: float

    @property
    def centre(self) -> Points:
        return np.array([self.x, self.y])

    @property
    def axes(self) -> Points:
        """Unit vectors across and along the card, as rows."""
        sin, cos = np.sin(np.radians(self.degrees)), np.cos(np.radians(self.degrees))
        return np.array([[cos, sin], [-sin, cos]])

    def corners(self, pad: float = 0) -> Points:
        signs = np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]])
        return np.asarray(self.centre + (signs * (np.array(self.size) / 2 + pad)) @ self.axes)

    def depth(self, at: Points) -> float:
        """How far inside the nearest edge a point is; negative outside."""
        return float((np.array(self.size) / 2 - np.abs(self.axes @ (at - self.centre))).min())

    def shifted(self, across_along: Points) -> "Outline":
        x, y = (self.centre + across_along @ self.axes).tolist()
        return Outline(x, y, self.size, self.degrees)

    def through(self, matrix: Points) -> "Outline":
        """The same card after a 3x3 map of the table's millimetres."""
        first, second, third, fourth = corners = mapped(matrix, self.corners())
        across, along = (second + third - first - fourth) / 2, (third + fourth - first - second) / 2
        size = round(np.linalg.norm(across)), round(np.linalg.norm(along))
        x, y = corners.mean(0).tolist()
        return Outline(x, y, size, float(np.degrees(np.arctan2(-along[0], along[1]))))

    def cut(self, plan: Picture, pad: int = 0) -> Picture:
        """The card's own upright picture out of a plan, with `pad` more all round."""
        size = (self.size[0] + 2 * pad, self.size[1] + 2 * pad)
        corner = self.centre + MARGIN_MM - (np.array(size) - 1) / 2 @ self.axes
        matrix = np.column_stack([self.axes.T, corner])
        return cv2.warpAffine(plan, matrix, size, flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP)

    def photographed(self, frame: Picture, view: View, px_per_mm: int) -> Picture:
        """The card's upright picture straight from a frame, which may hold more detail than a plan."""
        width, length = (side * px_per_mm for side in self.size)
        steps = self.axes / px_per_mm
        corner = self.centre - (np.array([width, length]) - 1) / 2 @ steps
        return view.from_above(
            frame, np.vstack([np.column_stack([steps.T, corner]), [0, 0, 1]]), (width, length)
        )


def plan_size(view: View) -> tuple[int, int]:
    return round(view.field_mm[0]) + 2 * MARGIN_MM, round(view.field_mm[1]) + 2 * MARGIN_MM


def plan_of(picture: Picture, view: View, outside: int = 0) -> Picture:
    """A frame, or a mask of a frame at any size, as a plan."""
    if picture.ndim == 3 and view.px_per_mm(view.middle) > 2:
        picture = cv2.pyrDown(picture)
    return view.from_above(picture, _ONTO_TABLE, plan_size(view), outside)


def replotted(plan: Picture, better: Points) -> Picture:
    """A plan after a 3x3 map of the table's millimetres."""
    matrix = np.linalg.inv(_ONTO_TABLE) @ better @ _ONTO_TABLE
    return cv2.warpPerspective(plan, matrix, plan.shape[1::-1], borderMode=cv2.BORDER_REPLICATE)


def covered_by(shapes: Iterable[Points], like: Picture) -> Picture:
    """A plan's mask of convex shapes that are given in table millimetres."""
    mask = np.zeros(like.shape[:2], np.uint8)
    for shape in shapes:
        cv2.fillConvexPoly(mask, np.rint(shape + MARGIN_MM).astype(np.int32), 255)
    return mask
