"""Backs and faces of every sort, so that a network learns what a card is and not what one looks like."""

from collections.abc import Callable, Sequence

import cv2
import numpy as np

from models.pictures import Picture, fitted
from models.scene.cards import card_back, card_face, poster
from models.scene.faces import Design, Print, printed
from models.scene.sprites import Colour, Random, Sprite, any_colour, clouds, paste, to_bytes
from models.scene.tables import table_top, words

_SIZE = (120, 190)


def any_picture(art: Sequence[Picture], size: tuple[int, int], random: Random) -> Picture:
    """A piece of a painting or photo, or cut-out figures on a ground."""
    picture = cv2.resize(poster(random), size) if random.random() < 0.3 else _plain(size, random)
    for _ in range(random.integers(1, 4) if art else 0):
        chosen = art[int(random.integers(len(art)))]
        if chosen.shape[2] == 3:
            cut = (
                np.multiply(size, min(np.divide(chosen.shape[1::-1], size))) * random.uniform(0.3, 1)
            ).astype(int)
            x, y = random.integers(np.array(chosen.shape[1::-1]) - cut + 1)
            picture = cv2.resize(chosen[y : y + cut[1], x : x + cut[0]], size, interpolation=cv2.INTER_AREA)
        else:
            chosen = fitted(chosen, max(size) * random.uniform(0.45, 1.2))
            sprite = Sprite(chosen, (chosen.shape[1] / 2, len(chosen) / 2), 1)
            paste(picture, chosen, sprite.placing(np.multiply(size, random.normal(0.5, 0.1, 2)), 1))
    return recoloured(picture, random) if random.random() < 0.3 else picture


def _any_ink(random: Random) -> Colour:
    """Black, white and grey are as common as all the colours together."""
    low, high = ((0, 45), (205, 255), (60, 200), (0, 255))[random.choice(4, p=[0.22, 0.15, 0.1, 0.53])]
    if high - low < 255:
        blue, green, red = (random.uniform(low, high) + random.normal(0, 4, 3)).clip(0, 255).tolist()
        return blue, green, red
    return any_colour(random)


def _plain(size: tuple[int, int], random: Random) -> Picture:
    shade = 1 + random.choice([0, 0, 0.05, 0.25]) * clouds(random, size, *random.uniform(3, 150, 2))
    return to_bytes(shade[..., None] * np.array(_any_ink(random), np.float32))


def any_back(art: Sequence[Picture], random: Random) -> Picture:
    kind = random.random()
    if kind < 0.24:
        return _plain(_SIZE, random)
    if kind < 0.36:
        return card_back(random, dark=kind < 0.3)
    if kind < 0.45:  # A fine pattern, as on playing cards.
        cloth = table_top(str(random.choice(["checks", "flowers", "stripes"])), (360, 570), random)
        return _bordered(cv2.resize(cloth, _SIZE, interpolation=cv2.INTER_AREA), random, 1)
    back = any_picture(art, _SIZE, random)
    if kind < 0.65:  # An emblem, the same either way up.
        quarter = cv2.resize(back, (_SIZE[0] // 2, _SIZE[1] // 2), interpolation=cv2.INTER_AREA)
        back = cv2.copyMakeBorder(quarter, 0, _SIZE[1] // 2, 0, _SIZE[0] // 2, cv2.BORDER_REFLECT)
        for radius in sorted(random.uniform(15, 58, random.integers(1, 4)), reverse=True):
            axes = (int(radius), int(radius * random.choice([1, 1.5])))
            cv2.ellipse(back, (60, 95), axes, 0, 0, 360, any_colour(random), int(random.choice([-1, 3])))
    if random.random() < 0.5:
        cv2.putText(
            back, words(random), (18, int(random.choice([102, 30, 170]))), 2, 0.6, _any_ink(random), 2
        )
    ink = min(random.uniform(0.05, 1.9), 1)
    return _bordered(cv2.addWeighted(back, ink, _plain(_SIZE, random), 1 - ink, 0), random, 0.45)


def any_face(art: Sequence[Picture], random: Random, toy: Callable[[], Picture]) -> Picture:
    """`toy` gives BGRA pictures of toys and balls, which are redrawn as art."""
    kind = random.random()
    if kind < 0.15:
        return _playing_card(random)
    if kind < 0.4:
        face = printed(Print.any(random), Design.any(random), 2)
    elif kind < 0.46:
        face = card_face(words(random), {}, 100, random)
    else:
        face = poster(random) if kind < 0.6 else any_picture(art, _SIZE, random)
    face = cv2.resize(face, _SIZE, interpolation=cv2.INTER_AREA)
    if random.random() < 0.3:
        _draw_monster(face[22 : int(random.integers(120, 170)), 8:-8], toy(), random)
    if kind > 0.46:
        _number(face, random)
    return _bordered(face, random, 0.4)


def sleeved(card: Picture, random: Random) -> Picture:
    """A BGRA card in a clear sleeve, whose slack edges let the table through."""
    left, right, top, bottom = random.integers(1, [4, 4, 8, 3]).tolist()
    sleeve = np.full_like(card, (*[random.uniform(150, 250)] * 3, random.uniform(25, 130)))
    inner = sleeve[top:-bottom, left:-right]
    inner[..., :3] = cv2.convertScaleAbs(
        cv2.resize(card[..., :3], inner.shape[1::-1]), alpha=0.92, beta=random.uniform(0, 30)
    )
    inner[..., 3] = 255
    return sleeve


def glossy(card: Picture, random: Random) -> Picture:
    """A lamp's reflection, broad on a flat card and broken on a sleeve."""
    gloss = clouds(random, card.shape[1::-1], *random.uniform(25, 160, 2)) - np.float32(
        random.uniform(0, 0.8)
    )
    white = cv2.convertScaleAbs(np.maximum(gloss, 0), alpha=random.uniform(15, 110))
    return cv2.add(card, cv2.merge([white, white, white, 0 * white]))


def recoloured(art: Picture, random: Random) -> Picture:
    shuffled = np.ascontiguousarray(art[..., random.permutation(3)])
    return to_bytes((255 - shuffled if random.random() < 0.25 else shuffled) * random.uniform(0.6, 1.2, 3))


def _bordered(art: Picture, random: Random, chance: float) -> Picture:
    if random.random() < chance:
        cv2.rectangle(art, (0, 0), _SIZE, _any_ink(random), int(random.integers(5, 20)))
    return art


def _draw_monster(window: Picture, toy: Picture, random: Random) -> None:
    """Flat colours, an inked outline and a glow: what tells print from plastic."""
    toy = cv2.copyMakeBorder(toy, 6, 6, 6, 6, cv2.BORDER_CONSTANT)
    drawn = np.dstack([cv2.medianBlur(toy[..., :3].copy(), 5) // 64 * 64 + 40, toy[..., 3]])
    glow = np.dstack(
        [np.full_like(toy[..., :3], any_colour(random)), cv2.dilate(toy[..., 3], np.ones((7, 7)))]
    )
    edges = cv2.Canny(toy[..., :3].copy(), 150, 400) > 0
    drawn[edges, :3] = 15
    sprite = Sprite(drawn, (toy.shape[1] / 2, toy.shape[0] / 2), max(toy.shape))
    at = np.array(window.shape[1::-1]) * random.uniform(0.3, 0.7, 2)
    mapping = sprite.placing(at, random.uniform(90, 200), random.normal(0, 20))
    for layer in (glow, drawn):
        paste(window, layer, mapping)


def _number(face: Picture, random: Random) -> None:
    """A name, a column of discs and a box of text."""
    if random.random() < 0.7:
        cv2.rectangle(face, (0, 0), (120, 20), any_colour(random, 0, 110), -1)
    cv2.putText(face, words(random), (14, 15), 0, 0.45, (240, 240, 240), 1)
    if random.random() < 0.7:
        x = int(random.choice([17, 17, 103]))
        for row in range(6):
            cv2.circle(face, (x, 38 + 25 * row), 11, any_colour(random), -1)
            cv2.circle(face, (x, 38 + 25 * row), 11, (235, 235, 235), 1)
            cv2.putText(face, str(10 * random.integers(20)), (x - 9, 42 + 25 * row), 0, 0.3, (255,) * 3, 1)
    if random.random() < 0.6:
        top = int(random.integers(125, 160))
        cv2.rectangle(face, (30, top), (112, top + 26), any_colour(random, 190), -1)
        cv2.putText(face, words(random), (34, top + 17), 0, 0.4, (20, 20, 20), 1)


def _playing_card(random: Random) -> Picture:
    face = np.full((190, 120, 3), any_colour(random, 225), np.uint8)
    ink = (30, 25, 200) if random.random() < 0.5 else (25, 20, 20)
    index, half = random.uniform(0.6, 2), face[:95]
    cv2.putText(half, words(random)[0], (6, round(8 + 22 * index)), 2, index, ink, round(3 * index))
    for _ in range(random.integers(1, 6)):
        x, y = random.choice([30, 60, 92]), random.choice([28, 60, 92])
        pip = random.uniform(9, 9 + 7 * index) * np.array([[0, -1.2], [1, 0], [0, 1.2], [-1, 0]]) + (x, y)
        cv2.fillConvexPoly(half, pip.astype(np.int32), ink)
    if random.random() < 0.3:
        half[35:, 25:95] = poster(random)[40:100, 40:110]
    face[95:] = half[::-1, ::-1]
    return face
