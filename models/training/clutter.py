"""What lies on a family's table and is neither a card nor a toy."""

from collections.abc import Sequence

import cv2
import numpy as np

from models.pictures import Picture, fitted
from models.scene.sprites import Random, Sprite, any_colour
from models.scene.things import mug, support_piece
from models.training.card_art import any_picture

# Flat, square-cornered things that are not of a card's size: a phone, a remote, a book, a coaster, a note.
_FLAT_MM = ((72, 150), (76, 162), (45, 170), (130, 200), (150, 210), (100, 100), (76, 76), (22, 45))


def any_clutter(things: Sequence[Picture], art: Sequence[Picture], random: Random) -> Sprite:
    """At a pixel a millimetre. Nothing round has a ball's size: only what it does could tell it from one."""
    kind = random.random()
    if kind < 0.1:
        return mug(random.uniform(0.6, 1.5), random)
    if kind < 0.17:
        return support_piece(random)
    if kind < 0.5 and things:
        picture = things[int(random.integers(len(things)))]
        picture = fitted(
            picture if picture.shape[2] == 4 else cv2.cvtColor(picture, cv2.COLOR_BGR2BGRA),
            random.uniform(65, 200),
        )
    elif kind < 0.75:
        width, length = (
            (_FLAT_MM[random.integers(len(_FLAT_MM))] * random.uniform(0.95, 1.1, 2)).astype(int).tolist()
        )
        picture = cv2.cvtColor(any_picture(art, (width, length), random), cv2.COLOR_BGR2BGRA)
        if random.random() < 0.55:
            picture[..., :3] = any_colour(random, *random.choice([(0, 30), (0, 30), (215, 250), (0, 255)]))
    else:
        picture = _small_things(random)
    return Sprite(picture, (picture.shape[1] / 2, len(picture) / 2), 1)


def _small_things(random: Random) -> Picture:
    """Coins and counters, which are flat; pens; and dice and bricks."""
    picture = np.zeros((140, 140, 4), np.uint8)
    for _ in range(random.integers(1, 4)):
        (x, y), ink, kind = (
            random.integers(20, 120, 2).tolist(),
            np.array(any_colour(random)),
            random.random(),
        )
        if kind < 0.35:
            cv2.ellipse(picture, (x, y), random.integers(5, 19, 2).tolist(), 0, 0, 360, (*ink, 255), -1)
        elif kind < 0.65:
            cv2.line(picture, (x, y), (140 - x, 140 - y), (*ink, 255), int(random.integers(4, 12)))
        else:
            side, degrees = random.uniform(12, 24), random.uniform(0, 90)
            for up, shade in ((0, 0.6), (3, 0.7), (6, 1)):
                corners = cv2.boxPoints(((x, y - up), (side, side), degrees)).astype(np.int32)
                cv2.fillConvexPoly(picture, corners, (*shade * ink, 255))
            for spot in (
                np.array([x, y - 6]) + random.uniform(-0.3, 0.3, (random.integers(6), 2)) * side
            ).astype(int):
                cv2.circle(picture, spot.tolist(), 1, (*255 - ink, 255), -1)
    return picture
