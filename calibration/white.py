"""The table's white balance. Attributes are told by colour, and a warm bulb turns Haos into Subterra."""

import cv2
import numpy as np

from calibration.arrays import Array
from calibration.rig import WHITE_LIMITS, Point, RigError
from companion.common.messages import translatable

_NOTICEABLE = 0.03
_DARKEST, _BRIGHTEST = 50, 250


def gains_for(white: Array) -> tuple[float, ...]:
    """The gains that turn some BGR pixels of white paper grey."""
    colour = np.median(white.reshape(-1, 3), axis=0)
    if colour.max() > _BRIGHTEST:
        raise RigError(translatable("the paper is too bright to show its colour; move it out of the glare"))
    if colour.mean() < _DARKEST:
        raise RigError(translatable("that spot is too dark to be white paper"))
    gains = colour.mean() / np.maximum(colour, 1)
    if not WHITE_LIMITS[0] <= gains.min() <= gains.max() <= WHITE_LIMITS[1]:
        raise RigError(translatable("that spot is too colourful to be white paper"))
    return tuple(gains.round(3).tolist())


def gains_at(picture: Array, pixel: Point) -> tuple[float, ...]:
    height, width = picture.shape[:2]
    if not (0 <= pixel[0] < width and 0 <= pixel[1] < height):
        raise RigError(
            translatable(
                "the spot {pixel:g},{other_pixel:g} is outside the {width}x{height} picture",
                pixel=pixel[0],
                other_pixel=pixel[1],
                width=width,
                height=height,
            )
        )
    side = max(width // 80, 3)
    return gains_for(cv2.getRectSubPix(picture, (side, side), pixel))


def balanced(picture: Array, gains: tuple[float, ...]) -> Array:
    if max(abs(gain - 1) for gain in gains) < _NOTICEABLE:
        return picture
    return cv2.transform(picture, np.diag(gains))
