"""Made-up things that share the table with a game."""

import cv2
import numpy as np

from models.scene.sprites import Random, Sprite, any_colour

_MUG_MM = (82, 95)


def mug(elevation: float, random: Random) -> Sprite:
    """Anchored at the middle of its base."""
    across, tall = _MUG_MM[0], round(_MUG_MM[1] * np.cos(elevation))
    axes = (across // 2, round(across / 2 * np.sin(elevation)))
    picture = np.zeros((tall + 2 * axes[1] + 4, across + 34, 4), np.uint8)
    glaze, x, top = np.array(any_colour(random, 60, 245)), across // 2 + 2, axes[1] + 2
    cv2.ellipse(
        picture, (across + 4, top + tall // 2), (22, 8 + tall // 4), 0, 0, 360, (*0.8 * glaze, 255), 8
    )
    for down in range(tall, -1, -1):
        cv2.ellipse(picture, (x, top + down), axes, 0, 0, 360, (*glaze * (1 - 0.003 * down), 255), -1)
    cv2.ellipse(picture, (x, top), (axes[0] - 5, axes[1] - 4), 0, 0, 360, (20, 40, 70, 255), -1)
    return Sprite(picture, (x, top + tall), 1)


def support_piece(random: Random) -> Sprite:
    """An angular lump of plastic, about as big as a ball."""
    picture, colour = np.zeros((44, 44, 4), np.uint8), np.array(any_colour(random, 60))
    for shade in (0.6, 0.8, 1):
        corners = cv2.convexHull(random.integers(2, 42, (7, 2)).astype(np.int32))
        cv2.fillConvexPoly(picture, corners, (*shade * colour, 255))
    return Sprite(picture, (22, 30), 1)
