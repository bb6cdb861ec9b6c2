"""Telling a player's shadow from the things that move in it."""

import cv2
import numpy as np

from models.pictures import Picture

_BROAD_PX = 29
_BALL_PX = 15  # A median this wide loses a ball, and keeps a shadow's edge.
_DARKEST = 0.4
_LEVELS_A_STOP = 64


def relit(before: Picture, now: Picture) -> Picture:
    """The earlier picture in the light of the later one."""
    blue, green, red = cv2.split((now + np.float32(2)) / (before + np.float32(2)))
    middle = np.clip(blue, np.minimum(green, red), np.maximum(green, red))  # One channel may be clipped.
    stops = np.log2(np.clip(middle, _DARKEST, 1 / _DARKEST))
    usual = cv2.medianBlur((128 + _LEVELS_A_STOP * stops).astype(np.uint8), _BALL_PX)
    gain = np.exp2((usual - np.float32(127.5)) / _LEVELS_A_STOP)
    return cv2.multiply(before, cv2.merge([gain] * 3), dtype=cv2.CV_8U)


def is_broad(mask: Picture) -> bool:
    """Whether it nearly fills a square somewhere that no arm would."""
    if cv2.countNonZero(mask) < _BROAD_PX**2:
        return False
    return bool(cv2.blur(mask, (_BROAD_PX, _BROAD_PX), borderType=cv2.BORDER_CONSTANT).max() > 230)
