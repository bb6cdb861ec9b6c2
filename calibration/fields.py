"""Marking a field out on a known plane, where nobody gave its corners."""

from dataclasses import replace
from itertools import product

import numpy as np

from calibration.arrays import Array, rectangle
from calibration.distortion import Distortion
from calibration.rig import FIELD_LIMITS_MM, Point, Rig, RigError
from calibration.view import View
from companion.common.messages import translatable

_OVERHANG = 0.2  # Of the picture, by which a corner may be out of view.
_STEP_MM = 20


def field_view(rig: Rig, plane: Array, middle: Array, along: Array, field_mm: Point) -> View:
    """A field round `middle` whose x runs `along`. Both are in the millimetres that `plane` maps."""
    return View(_placed(plane, middle, along, field_mm), rig.picture, field_mm, rig.lens, rig.seats)


def field_in_view(rig: Rig, plane: Array, middle: Array, along: Array) -> Rig:
    """The rig with corners, and with as much of its field as the camera nearly sees."""
    sides = (np.arange(side, FIELD_LIMITS_MM[0] - 1, -_STEP_MM).tolist() for side in rig.field_mm)
    distortion = Distortion(rig.lens, rig.picture)
    for size in sorted(product(*sides), key=lambda size: -size[0] * size[1]):
        field_mm = float(size[0]), float(size[1])
        matrix = _placed(plane, middle, along, field_mm)
        seen = np.column_stack([rectangle(field_mm), np.ones(4)]) @ matrix.T
        pixels = distortion.bent(seen[:, :2] / seen[:, 2:])
        in_front = np.ptp(np.sign(seen[:, 2])) == 0
        if in_front and (np.abs(pixels / rig.picture - 0.5) < 0.5 + _OVERHANG).all():
            corners = tuple((x, y) for x, y in pixels.round(3).tolist())
            return replace(rig, corners=corners, field_mm=field_mm)
    raise RigError(translatable("the camera sees too little of the table; move it back"))


def _placed(plane: Array, middle: Array, along: Array, field_mm: Point) -> Array:
    cos, sin = along / np.linalg.norm(along)
    turn = np.array([[cos, -sin], [sin, cos]])
    return np.asarray(plane @ np.vstack([np.column_stack([turn, middle - turn @ field_mm / 2]), (0, 0, 1)]))
