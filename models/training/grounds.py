"""What lies behind the toys in a training crop."""

import cv2
import numpy as np

from models.pictures import Picture, Points
from models.scene.sprites import Random, Sprite, any_colour, clouds, paste, to_bytes
from models.training.card_art import glossy
from models.training.materials import Stock
from models.training.sheet import SIDE
from models.training.toybox import one_of


def _top(stock: Stock, random: Random, backdrop: float) -> Picture:
    backdrops = stock.materials.backdrops
    return one_of(backdrops, random) if backdrops and random.random() < backdrop else stock.table(random)


def field(stock: Stock, random: Random, scale: float, squash: float) -> tuple[Picture, Picture]:
    """A table with a block of cards on it, seen at an angle: now, and before a card came, turned or slid."""
    tilt = np.array([[1, 0, SIDE / 2], [0, squash, SIDE / 2], [0, 0, 1]])

    def plane(picture: Picture, px_per_mm: float, at: Points, degrees: float) -> Points:
        middle = (picture.shape[1] / 2, picture.shape[0] / 2)
        return np.asarray(tilt @ Sprite(picture, middle, px_per_mm).placing(at, scale, degrees))

    top = _top(stock, random, 0.1)
    shift = random.uniform(-0.5, 0.5, 2) * top.shape[1::-1]
    mapping = plane(top, random.uniform(0.8, 1.6), shift, random.uniform(0, 360))
    scene = cv2.warpAffine(top, mapping[:2], (SIDE, SIDE), borderMode=cv2.BORDER_REFLECT)
    back, degrees = stock.back(random), random.uniform(0, 360)
    turn = cv2.getRotationMatrix2D((0, 0), degrees, scale)[:, :2]
    origin, fill = random.uniform(-0.5, 0.5, 2), random.choice([0, 0.35, 0.6, 0.9, 0.9])
    places = [
        turn @ ((np.array(cell) - 1 + origin) * [61, 96])
        for cell in np.ndindex(3, 3)
        if random.random() < fill
    ]
    places = sorted(
        (at for at in places if np.abs(at * [1, squash]).max() < 0.8 * SIDE), key=lambda at: -np.hypot(*at)
    )
    earlier, changed = scene, random.random() < 0.4
    for n, at in enumerate(places, 1):
        is_the_changed_one = changed and n == len(places)
        art = back if random.random() < (0.5 if is_the_changed_one else 0.8) else stock.face(random)
        art = glossy(art, random) if random.random() < 0.15 else art
        askew = degrees + random.normal(0, 3) + 180 * random.integers(2)
        if is_the_changed_one:
            earlier = scene.copy()
            if (was := (None, back, art, art)[random.integers(4)]) is not None:
                paste(earlier, was, plane(was, 1.5, at + random.normal(0, 6, 2), askew + random.normal(0, 3)))
        paste(scene, art, plane(art, 1.5, at, askew))
    earlier = earlier.copy()
    if random.random() < 0.16:
        thing = stock.clutter[random.integers(len(stock.clutter))]
        mapping = thing.placing(random.uniform(0, SIDE, 2), scale, random.uniform(0, 360))
        for each in (scene, earlier)[: random.integers(1, 3)]:
            paste(each, thing.picture, mapping, shadow=(3, 3, 0.3))
    return scene, earlier


def room(stock: Stock, random: Random) -> Picture:
    """Where people photograph a toy: anywhere at all, against a plain sheet, or on a shelf against a wall."""
    kind = random.random()
    if kind < 0.12:
        return field(stock, random, random.uniform(0.5, 3), random.uniform(0.4, 1))[0]
    if kind < 0.24:
        return np.full(
            (SIDE, SIDE, 3), any_colour(random, *random.choice([(0, 30), (225, 255), (0, 255)])), np.uint8
        )
    top = _top(stock, random, kind < 0.45)
    side = round(min(top.shape[:2]) * random.uniform(0.4, 1))
    y, x = random.integers(np.array(top.shape[:2]) - side + 1)
    scene = cv2.resize(np.rot90(top[y : y + side, x : x + side], int(random.integers(4))), (SIDE, SIDE))
    if kind > 0.72:
        horizon = int(random.uniform(0.25, 0.75) * SIDE)
        wall = random.uniform(70, 210) + np.array(any_colour(random, -25, 25), np.float32)
        scene[:horizon] = to_bytes(wall * (1 + 0.06 * clouds(random, (SIDE, horizon), 120, 120))[..., None])
        far = (SIDE, horizon + int(random.integers(-4, 5)))
        cv2.line(scene, (0, horizon), far, any_colour(random, 0, 70), int(random.integers(1, 3)))
    return scene
