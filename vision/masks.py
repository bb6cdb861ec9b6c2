"""Small helpers for masks, which here are pictures of 0 and 255."""

from functools import cache

import cv2
import numpy as np

from models.pictures import Picture


@cache
def _square(radius: int) -> Picture:
    return np.ones((2 * radius + 1,) * 2, np.uint8)


def grown(mask: Picture, radius: float) -> Picture:
    return cv2.dilate(mask, _square(round(radius)))


def shrunk(mask: Picture, radius: float) -> Picture:
    return cv2.erode(mask, _square(round(radius)))


def widened(cells: Picture, radius: int = 1) -> Picture:
    """As `grown`, for cells that are true or false."""
    return np.asarray(grown(cells.view(np.uint8), radius).view(bool))


def where(condition: Picture) -> Picture:
    return condition.astype(np.uint8) * np.uint8(255)


def difference(picture: Picture, other: Picture) -> Picture:
    """How far two colour pictures differ, in the channel where they differ most."""
    blue, green, red = cv2.split(cv2.absdiff(picture, other))
    return cv2.max(cv2.max(blue, green), red)


def share(mask: Picture, of: Picture | None = None) -> float:
    """The part of `of`, or of the whole, that the mask covers."""
    if of is None:
        return int(np.count_nonzero(mask)) / max(mask.size, 1)
    return int(np.count_nonzero(mask & of)) / max(int(np.count_nonzero(of)), 1)
