"""The array type that calibration works in, and points through a homography."""

from typing import Any, TypeAlias

import cv2
import numpy as np
from numpy.typing import ArrayLike, NDArray

from calibration.rig import Size

Array: TypeAlias = NDArray[Any]


def mapped(matrix: Array, points: ArrayLike) -> Array:
    """Points of any shape ending in 2, through a 3x3 map."""
    given = np.asarray(points, np.float64)
    if not given.size:
        return given
    return cv2.perspectiveTransform(given.reshape(1, -1, 2), matrix).reshape(given.shape)


def size_of(picture: Array) -> Size:
    return picture.shape[1], picture.shape[0]


def grey(picture: Array) -> Array:
    return picture if picture.ndim == 2 else cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY)


def grid(size: Size) -> Array:
    """The x and y of every pixel of a picture."""
    return np.dstack(np.meshgrid(np.arange(size[0], dtype=float), np.arange(size[1], dtype=float)))


def scaling(factors: ArrayLike) -> Array:
    """The 3x3 map from a picture's pixels to those of a resized copy."""
    across, down = np.multiply(factors, (1, 1)).tolist()
    return np.array([[across, 0, (across - 1) / 2], [0, down, (down - 1) / 2], [0, 0, 1]])


def rectangle(size: ArrayLike) -> Array:
    """The corners of a rectangle at the origin, in a rig's order."""
    return np.asarray(np.array([[0.0, 0], [1, 0], [1, 1], [0, 1]]) * size)
