"""Which of some known cards a flipped card is."""

from collections.abc import Mapping
from typing import TypeVar

import cv2

from models.pictures import Picture
from vision.likeness import likeness

Key = TypeVar("Key")

_CONVINCING = 0.55
_CLEAR_LEAD = 0.12
_KEPT_PX = (120, 186)


def upright(picture: Picture) -> Picture:
    """A card's picture, long side up and no larger than matching needs."""
    if picture.shape[1] > picture.shape[0]:
        picture = cv2.rotate(picture, cv2.ROTATE_90_CLOCKWISE)
    return cv2.resize(picture, _KEPT_PX, interpolation=cv2.INTER_AREA)


def ranked(face: Picture, known: Mapping[Key, Picture]) -> dict[Key, float]:
    """How alike each known card is, likeliest first."""
    scores = ((key, likeness(face, picture)) for key, picture in known.items())
    return dict(sorted(scores, key=lambda pair: -pair[1]))


def recognise(face: Picture, known: Mapping[Key, Picture]) -> list[Key]:
    """The cards that it may be, likeliest first: one when sure, none when it is like none."""
    scores = ranked(face, known)
    best = max(scores.values(), default=0)
    return [key for key, score in scores.items() if best >= _CONVINCING and score > best - _CLEAR_LEAD]
