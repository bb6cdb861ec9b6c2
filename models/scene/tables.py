"""Made-up table tops, at one pixel a millimetre."""

import cv2
import numpy as np

from models.pictures import Picture
from models.scene.sprites import Random, any_colour, clouds, to_bytes

TABLES = ("wood", "felt", "carpet", "checks", "stone")


def table_top(kind: str, size: tuple[int, int], random: Random) -> Picture:
    fine = clouds(random, size, 1.5, 1.5)
    colour = np.array(any_colour(random, 25, 225), np.float32)
    if kind == "wood":
        grain = np.sin(5 * clouds(random, size, 420, 38)) + clouds(random, size, 70, 2.5)
        shade = 1 + random.uniform(0.03, 0.16) * grain + 0.02 * fine
        tint = [random.uniform(0.15, 0.65), random.uniform(0.55, 0.8), 1]
        colour = np.array(tint, np.float32) * random.uniform(60, 225)
    elif kind == "felt":
        shade = 1 + 0.02 * fine + 0.02 * clouds(random, size, 90, 90)
    elif kind == "carpet":
        shade = 1 + random.uniform(0.06, 0.2) * (clouds(random, size, 3, 3) + 0.5 * fine)
        colour = 0.3 * colour + 0.7 * np.array([0.75, 0.9, 1], np.float32) * random.uniform(60, 200)
    elif kind == "stone":
        shade = 1 - 0.25 * np.exp(-30 * clouds(random, size, 80, 60) ** 2) + 0.03 * fine
        colour = 0.15 * colour + random.uniform(20, 200)
    else:
        pitch = random.uniform(10, 40)
        down, across = np.ogrid[: size[1], : size[0]]
        dye = ((down // pitch % 2 + across // pitch % 2) / 2).astype(np.float32)[..., None]
        cloth = 228 * (1 - dye) + colour * dye
        return to_bytes(cv2.GaussianBlur(cloth * (1 + 0.02 * fine[..., None]), (0, 0), 0.7))
    return to_bytes(shade[..., None] * colour)
