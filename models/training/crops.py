"""Compose labelled training crops from photo cut-outs and rendered parts."""

from collections.abc import Mapping, Sequence

import cv2
import numpy as np

from models.classes import ATTRIBUTES, CLASSES, CROP_MM, CROP_PX, HAND, toy_class
from models.pictures import Picture, Points
from models.scene.cards import card_back, card_face, cut_card, poster
from models.scene.hands import hand
from models.scene.sprites import Random, Sprite, any_colour, clouds, paste, to_bytes
from models.scene.tables import TABLES, table_top
from models.scene.toys import Figure
from models.training.photos import Photo

Label = tuple[int, float, float, float, float]  # Class, then centre and size as parts of the crop.

_SIDE = CROP_PX * 3 // 2  # Drawn large and then shrunk, as a camera's pixels average the scene.
_RENDERED_FIGURES = 900
_MIN_SHOWING = 0.3
_COLOUR_ODDS = (0.14, 0.14, 0.15, 0.18, 0.26, 0.13)  # More of the toys that hide best.


class CropMaker:
    def __init__(
        self,
        cutouts: Mapping[Photo, Picture],
        backs: Sequence[Picture],
        backdrops: Sequence[Picture],
        random: Random,
        figures: int = _RENDERED_FIGURES,
    ) -> None:
        self._random = random
        self._photos: dict[int, list[Picture]] = {}
        for photo, picture in cutouts.items():
            self._photos.setdefault(toy_class(photo.attribute, photo.open), []).append(picture)
        self._rendered: dict[int, list[Sprite]] = {}
        for n in range(figures):
            figure = Figure(ATTRIBUTES[n % len(ATTRIBUTES)], random)
            elevation = np.radians(random.uniform(22, 90))
            for is_open, sprite in enumerate(
                (
                    figure.closed(elevation, random.normal(0, 2, 3)),
                    figure.open(elevation, random.uniform(0, 7)),
                )
            ):
                self._rendered.setdefault(toy_class(figure.attribute, bool(is_open)), []).append(sprite)
        count = max(figures // 6, 5)
        self._tables = [table_top(TABLES[n % len(TABLES)], (320, 320), random) for n in range(2 * count)]
        self._backdrops = list(backdrops) or self._tables
        drawn = [card_back(random, dark=n % 2 == 0) for n in range(count)]
        drawn += [card_face(f"Gate {n}", {}, 50 * n, random) for n in range(count)]
        drawn += [poster(random) for _ in range(3 * count)]
        self._cards = [cut_card(art, (90, 142)) for art in drawn]
        self._backs = [cut_card(art, (90, 142)) for art in backs] or self._cards
        self._hands = [hand(random) for _ in range(count)]

    def crop(self, random: Random) -> tuple[Picture, list[Label]]:
        self._random = random
        scale = _SIDE / CROP_MM * random.uniform(0.82, 1.22)
        squash = np.sin(np.radians(random.uniform(25, 100)))
        scene = self._ground(scale, squash)
        owners = np.zeros((_SIDE, _SIDE), np.uint8)
        shadow = (random.uniform(-9, 9), random.uniform(-5, 9), random.uniform(0.1, 0.55))
        drawn: list[tuple[int, int, Picture]] = []

        def draw(kind: int, sprite: Sprite, at: Points, degrees: float, smear: Points) -> None:
            mapping = sprite.placing(at, scale, degrees)
            pasted = paste(scene, sprite.picture, mapping, shadow=shadow, smear=(smear[0], smear[1]))
            if pasted:
                window, cover = pasted
                whole = np.zeros_like(owners)
                whole[window] = cover > 100
                area = np.count_nonzero(sprite.picture[..., 3]) * (scale / sprite.px_per_mm) ** 2
                drawn.append((kind, 2500 if kind == HAND else int(area), whole))
                owners[whole > 0] = len(drawn)

        for at in self._spots(scale, squash):
            is_open = random.random() < 0.58
            kind = toy_class(str(random.choice(ATTRIBUTES, p=_COLOUR_ODDS)), is_open)
            rolling = not is_open and random.random() < 0.45
            sprite, degrees = self._toy(kind, is_open=is_open, overhead=squash > 0.9, rolling=rolling)
            draw(kind, sprite, at, degrees, random.normal(0, 13, 2) * rolling)
        if random.random() < 0.16:
            arm = self._hands[random.integers(len(self._hands))]
            draw(HAND, arm, random.uniform(0, _SIDE, 2), random.uniform(0, 360), random.normal(0, 5, 2))
        labels = []
        for number, (kind, area, whole) in enumerate(drawn, 1):
            if np.count_nonzero(owners == number) >= _MIN_SHOWING * area:
                x, y, width, height = (part / _SIDE for part in cv2.boundingRect(whole))
                labels.append((kind, x + width / 2, y + height / 2, width, height))
        return self._photograph(scene), labels

    def _spots(self, scale: float, squash: float) -> list[Points]:
        """Where toys stand, far ones first: they crowd each other but do not intersect."""
        spots: list[Points] = []
        for _ in range(self._random.choice([0, 1, 2, 3, 4, 5], p=[0.08, 0.2, 0.25, 0.22, 0.15, 0.1])):
            at = self._random.uniform(0.04, 0.96, 2) * _SIDE
            if all(np.hypot(*((at - other) / [1, squash])) > 30 * scale for other in spots):
                spots.append(at)
        return sorted(spots, key=lambda at: at[1])

    def _toy(self, kind: int, *, is_open: bool, overhead: bool, rolling: bool) -> tuple[Sprite, float]:
        random = self._random
        photos = self._photos.get(kind)
        if photos and random.random() < (0.72 if is_open else 0.45):
            picture = photos[random.integers(len(photos))]
            if is_open and random.random() < 0.25:
                picture = _crossbred(picture, photos[random.integers(len(photos))], random)
            if CLASSES[kind].endswith("darkus"):
                # A black shell has no hue to lose, and its trim comes in every colour.
                picture = np.ascontiguousarray(picture[..., [*random.permutation(3), 3]])
            height, width = picture.shape[:2]
            span = random.uniform(40, 76) if is_open else random.uniform(27, 34)
            stretch = random.uniform(0.88, 1.14) if is_open else 1
            shrink = span * 1.5 / max(height, width)
            size = (int(width * shrink * stretch), int(height * shrink))
            picture = cv2.resize(picture, size, interpolation=cv2.INTER_AREA)
        else:
            picture = self._rendered[kind][random.integers(len(self._rendered[kind]))].picture
        if random.random() < 0.5:
            picture = cv2.flip(picture, 1)
        if rolling and random.random() < 0.6:
            picture = _spun(picture, random.uniform(20, 120))
        gain = random.uniform(0.75, 1.35) * random.uniform(0.95, 1.05, 3)
        picture = cv2.transform(picture, np.diag([*gain, 1]))
        degrees = random.uniform(0, 360) if overhead or not is_open else random.normal(0, 12)
        return Sprite(picture, (picture.shape[1] / 2, picture.shape[0] / 2), 1.5), degrees

    def _ground(self, scale: float, squash: float) -> Picture:
        """A table with a block of cards on it, seen at an angle."""
        random = self._random
        tilt = np.array([[1, 0, _SIDE / 2], [0, squash, _SIDE / 2], [0, 0, 1]])

        def plane(picture: Picture, px_per_mm: float, at: Points, degrees: float) -> Points:
            middle = (picture.shape[1] / 2, picture.shape[0] / 2)
            return np.asarray(tilt @ Sprite(picture, middle, px_per_mm).placing(at, scale, degrees))

        tops = self._backdrops if random.random() < 0.3 else self._tables
        top = tops[random.integers(len(tops))]
        mapping = plane(
            top,
            random.uniform(0.8, 1.6),
            random.uniform(-0.5, 0.5, 2) * top.shape[1::-1],
            random.uniform(0, 360),
        )
        scene = cv2.warpAffine(top, mapping[:2], (_SIDE, _SIDE), borderMode=cv2.BORDER_REFLECT)
        arts = self._backs if random.random() < 0.5 else self._cards
        back, degrees = arts[random.integers(len(arts))], random.uniform(0, 360)
        turn = cv2.getRotationMatrix2D((0, 0), degrees, scale)[:, :2]
        origin, fill = random.uniform(-0.5, 0.5, 2), random.choice([0, 0.35, 0.6, 0.9, 0.9])
        for cell in np.ndindex(3, 3):
            if random.random() < fill:
                art = back if random.random() < 0.8 else self._cards[random.integers(len(self._cards))]
                at = turn @ ((np.array(cell) - 1 + origin) * [61, 96])
                paste(
                    scene, art, plane(art, 1.5, at, degrees + random.normal(0, 3) + 180 * random.integers(2))
                )
        if random.random() < 0.12:
            self._clutter(scene)
        return scene

    def _clutter(self, scene: Picture) -> None:
        """Flat things of a toy's size and colour: coins, counters, pens."""
        random = self._random
        for _ in range(random.integers(1, 4)):
            x, y, width, height = random.integers([0, 0, 6, 6], [_SIDE, _SIDE, 30, 30]).tolist()
            if random.random() < 0.5:
                cv2.ellipse(scene, (x, y), (width, height), 0, 0, 360, any_colour(random), -1, cv2.LINE_AA)
            else:
                cv2.line(scene, (x, y), (x + 3 * width, y + 4 * height - 60), any_colour(random), width)

    def _photograph(self, scene: Picture) -> Picture:
        """Glare, dim or coloured light, a soft lens and sensor noise."""
        random, size = self._random, (CROP_PX, CROP_PX)
        seen = int(CROP_PX * min(random.uniform(0.55, 1.5), 1))
        picture = cv2.resize(scene, (seen, seen), interpolation=cv2.INTER_AREA)
        picture = cv2.resize(picture, size).astype(np.float32)
        if random.random() < 0.3:
            picture = cv2.GaussianBlur(picture, (0, 0), random.uniform(0.4, 1.1))
        if random.random() < 0.15:
            picture += np.maximum(clouds(random, size, 70, 70), 0)[..., None] * random.uniform(20, 70)
        warmth = random.normal(0.03, 0.08)
        light = np.exp(random.uniform(-0.95, 0.35)) * np.array(
            [1 - warmth, random.normal(1, 0.02), 1 + warmth]
        )
        picture *= (1 + 0.08 * clouds(random, size, 100, 100))[..., None] * light.astype(np.float32)
        return to_bytes(picture + random.standard_normal((*size, 1), np.float32) * random.uniform(0, 6))


def _crossbred(toy: Picture, other: Picture, random: Random) -> Picture:
    """A shape that no photo has: one toy with another's limbs sticking out from behind it."""
    behind = cv2.resize(np.rot90(other, int(random.integers(4))).copy(), toy.shape[1::-1])
    return np.where(toy[..., 3:] > 0, toy, behind)


def _spun(ball: Picture, degrees: float) -> Picture:
    """A ball's markings, blurred by its own spin during the exposure."""
    height, width = ball.shape[:2]
    turns = (cv2.getRotationMatrix2D((width / 2, height / 2), a, 1) for a in np.linspace(0, degrees, 5))
    views = [cv2.warpAffine(ball, turn, (width, height), borderMode=cv2.BORDER_REFLECT) for turn in turns]
    return np.dstack([to_bytes(np.mean(views, axis=0))[..., :3], ball[..., 3]])
