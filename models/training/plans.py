"""Compose labelled pieces of a table's plan, for the segmenter."""

from copy import copy
from dataclasses import dataclass

import cv2
import numpy as np

from calibration.arrays import grid
from models.classes import (
    BEYOND_PHOTO,
    CARDS,
    CELL_PX,
    FACES,
    HANDS,
    PLAN_MM_PER_PX,
    SEGMENTER_OUTPUTS,
    SHAPE,
    TOYS,
    Example,
    shape_code,
)
from models.pictures import Picture, Points
from models.scene.sprites import Random, Sprite, any_colour, paste
from models.training.card_art import glossy
from models.training.exposure import photographed
from models.training.materials import CARD_PX, Stock
from models.training.sheet import CELL_MIDDLES, CELLS, FINE, SIDE, in_cells
from models.training.toybox import one_of

TRUST = SEGMENTER_OUTPUTS  # A label's last channel: how much a cell can know of its card's shape and side.


@dataclass(frozen=True)
class _Card:
    mapping: Points  # From its art's pixels.
    face_up: bool


def plan_piece(stock: Stock, random: Random) -> Example:
    return _Piece(stock, random).compose()


def _turned(degrees: float) -> Points:
    return np.asarray(cv2.getRotationMatrix2D((0, 0), degrees, 1)[:, :2])


class _Piece:
    def __init__(self, stock: Stock, random: Random) -> None:
        self._stock, self._random = stock, random
        self._scale = FINE / PLAN_MM_PER_PX * np.exp(random.normal(0, 0.14))
        # With no rig the plan is only a guess, so some are still foreshortened.
        way, squash = _turned(random.uniform(0, 360)), random.uniform(0.68, 1) if random.random() < 0.3 else 1
        self._flat = self._scale * way @ np.diag([1, squash]) @ way.T
        self._upright = way @ np.diag([1, 1 / np.sin(np.radians(random.uniform(28, 100)))])
        self._shadow = (random.uniform(-6, 6), random.uniform(-6, 6), random.uniform(0.1, 0.6))
        self._scene = self._surface()
        if random.random() < 0.25:  # The table's edge, a mat or a board, at times with a rim.
            box = (self._anywhere().tolist(), (random.uniform(1.1, 3, 2) * SIDE).tolist(), self._angle())
            corners = cv2.boxPoints(box).astype(np.int32)
            cv2.copyTo(
                self._surface(),
                cv2.fillConvexPoly(np.zeros((SIDE, SIDE), np.uint8), corners, 1),
                self._scene,
            )
            if random.random() < 0.5:
                cv2.polylines(self._scene, [corners], True, any_colour(random), int(random.integers(1, 28)))
        self._owners, self._hands, self._toys = np.zeros((3, SIDE, SIDE), np.uint8)
        self._cards: list[_Card] = []

    def compose(self) -> Example:
        random, when = self._random, self._random.random()
        if random.random() < 0.1:
            self._leave_clutter()
        # The earlier picture is the first of the game. Mostly the table is bare then, but not always.
        earlier: Picture | None = self._with_other_things() if when < 0.14 else self._scene.copy()
        half_laid = self._lay_cards()
        earlier = half_laid if when > 0.88 else earlier
        crowd = not self._cards and random.random() < 0.2  # Things in rows must not pass for a card's art.
        for _ in range(
            random.integers(6, 14) if crowd else random.choice([0, 1, 2, 3, 5], p=[0.3, 0.2, 0.2, 0.17, 0.13])
        ):
            self._stand_toy()
        if random.random() < (0.06 if self._cards else 0.3):
            self._leave_clutter()
        for _ in range(random.choice(3, p=[0.55, 0.38, 0.07])):
            self._reach_in()
        pictures = photographed(
            self._scene, None if 0.7 < when < 0.88 else earlier, random, dimmest=0.45, warmth=0.13
        )
        if random.random() < 0.15:
            self._cut_off([each for each in pictures if each is not None])
        return Example(*pictures, self._labels())

    def _with_other_things(self) -> Picture:
        """The same table with cards, toys or a hand that have gone since."""
        other = copy(self)
        other._scene, other._cards = self._scene.copy(), []
        other._owners, other._hands, other._toys = np.zeros((3, SIDE, SIDE), np.uint8)
        other._lay_cards()
        for add in (other._stand_toy, other._reach_in, other._leave_clutter):
            if self._random.random() < 0.35:
                add()
        return other._scene

    def _leave_clutter(self) -> None:
        thing = self._stock.clutter[self._random.integers(len(self._stock.clutter))]
        self._draw(thing.picture, thing.placing(self._anywhere(), self._scale, self._angle()), None)

    def _surface(self) -> Picture:
        random = self._random
        top, zoom = (
            self._stock.table(random),
            random.uniform(0.6, 1.7) * (random.uniform(1, 4, 2) if random.random() < 0.2 else np.ones(2)),
        )
        mapping = self._placing(top, self._anywhere(), self._flat @ _turned(self._angle()) * zoom)
        return cv2.warpAffine(top, mapping[:2], (SIDE, SIDE), borderMode=cv2.BORDER_REFLECT)

    def _anywhere(self) -> Points:
        return self._random.uniform(0, SIDE, 2)

    def _angle(self) -> float:
        random = self._random
        return float(
            random.uniform(0, 360) if random.random() < 0.6 else 90 * random.integers(4) + random.normal(0, 3)
        )

    @staticmethod
    def _placing(picture: Picture, at: Points, linear: Points) -> Points:
        middle = (np.array(picture.shape[1::-1]) - 1) / 2
        return np.vstack([np.c_[linear, at - linear @ middle], [0, 0, 1]])

    def _lay_cards(self) -> Picture:
        """A block, tidy or askew, and at times a pile. Gives the scene when some of them were down."""
        random, stock = self._random, self._stock
        size = np.array([random.uniform(56, 67), random.uniform(86, 98)])
        backs, faces = (
            [stock.back(random) for _ in range(random.choice([1, 1, 2]))],
            random.choice([0, 0.2, 0.2, 0.3, 1]),
        )
        fill = random.choice([0, 0.15, 0.35, 0.6, 0.85], p=[0.24, 0.2, 0.24, 0.18, 0.14])
        untidy, degrees = random.choice([0.4, 1, 6]), self._angle()
        pitch, origin = size + random.uniform(0, 4) + 1.5 * untidy, random.normal(SIDE / 2, SIDE / 6, 2)
        places = [
            origin
            + self._flat
            @ _turned(degrees)
            @ ((np.array(cell) - [1.5, 1]) * pitch + random.normal(0, untidy, 2))
            for cell in np.ndindex(4, 3)
            if random.random() < fill
        ]
        half_laid, down = self._scene.copy(), random.integers(len(places) + 1)
        for n, at in enumerate(random.permutation(places) if places else (), 1):
            face_up = random.random() < faces
            turn = degrees + random.normal(0, 1.5 * untidy) + 180 * random.integers(2)
            self._lay(
                stock.face(random) if face_up else one_of(backs, random), at, size, turn, face_up=face_up
            )
            half_laid = self._scene.copy() if n == down else half_laid
        pile = self._anywhere()
        for _ in range(random.integers(1, 4) if 0 < fill < 0.5 and random.random() < 0.3 else 0):
            self._lay(
                stock.face(random),
                pile + random.normal(0, 6, 2),
                size,
                degrees + random.normal(0, 14),
                face_up=True,
            )
        return half_laid

    def _lay(self, art: Picture, at: Points, size: Points, degrees: float, *, face_up: bool) -> None:
        mapping = self._placing(art, at, self._flat @ _turned(degrees) @ np.diag(size / CARD_PX))
        art = glossy(art, self._random) if self._random.random() < 0.2 else art
        edge = (0.8, 0.8, 0.4) if self._random.random() < 0.3 else None
        if pasted := paste(self._scene, art, mapping, shadow=edge):
            self._cards.append(_Card(mapping, face_up))
            self._owners[pasted[0]][pasted[1] > 100] = len(self._cards)
            self._hands[pasted[0]][pasted[1] > 127] = self._toys[pasted[0]][pasted[1] > 127] = 0

    def _draw(self, picture: Picture, mapping: Points, mask: Picture | None, smear: float = 0) -> None:
        streak = self._random.normal(0, smear, 2).clip(-40, 40)
        if pasted := paste(self._scene, picture, mapping, shadow=self._shadow, smear=tuple(streak)):
            covered = pasted[1] > (60 if mask is self._toys else 127)
            self._toys[pasted[0]][covered] = 0
            if mask is not self._toys:
                self._owners[pasted[0]][covered] = 0
            if mask is not None:
                mask[pasted[0]][covered] = 1

    def _stand_toy(self) -> None:
        random = self._random
        toy = self._stock.toys.toy(random, is_open=(is_open := random.random() < 0.6)).sprite
        at = self._anywhere()
        if self._cards and random.random() < 0.75:
            at = self._cards[random.integers(len(self._cards))].mapping[:2] @ [
                *random.uniform(-0.35, 1.35, 2) * CARD_PX,
                1,
            ]
        linear = self._upright * self._scale / toy.px_per_mm
        self._draw(
            toy.picture,
            self._placing(toy.picture, at, linear),
            self._toys,
            0 if is_open else random.choice([0, 20]),
        )

    def _reach_in(self) -> None:
        random = self._random
        arm: Sprite = self._stock.arms[random.integers(len(self._stock.arms))]
        degrees, scale, tip = (
            random.uniform(0, 360),
            self._scale * random.uniform(0.85, 1.35),
            self._anywhere(),
        )
        if random.random() < 0.3:  # Only the forearm or the sleeve is in the piece.
            tip -= _turned(degrees) @ [random.uniform(60, 300) * scale, 0]
        elif random.random() < 0.35:
            face_up = random.random() < 0.7
            art = self._stock.face(random) if face_up else self._stock.back(random)
            size = np.array([60 * random.uniform(0.7, 1), 92]) * random.uniform(1, 1.3)
            self._lay(art, tip + random.normal(0, 14, 2), size, random.uniform(0, 360), face_up=face_up)
        self._shadow = (2 * self._shadow[0], 2 * self._shadow[1], self._shadow[2])
        self._draw(arm.picture, arm.placing(tip, scale, degrees), self._hands, smear=random.choice([0, 0, 8]))

    def _cut_off(self, pictures: list[Picture]) -> None:
        """The edge of the camera's picture."""
        way = _turned(self._angle())[0]
        beyond = (grid((SIDE, SIDE)) - SIDE / 2) @ way > self._random.uniform(0.1, 0.5) * SIDE
        self._owners[beyond] = self._hands[beyond] = self._toys[beyond] = 0
        for picture in pictures:
            picture[cv2.resize(beyond.astype(np.uint8), picture.shape[:2]) > 0] = BEYOND_PHOTO

    def _labels(self) -> Picture:
        labels = np.zeros((CELLS, CELLS, SEGMENTER_OUTPUTS + 1), np.float32)
        labels[..., HANDS], labels[..., TOYS] = in_cells(self._hands), in_cells(self._toys)
        for number, card in enumerate(self._cards, 1):
            cover, linear = in_cells(self._owners == number), card.mapping[:2, :2] / FINE
            labels[..., CARDS] += cover
            own = cover > 0.5
            centre = (card.mapping[:2] @ [*(np.array(CARD_PX) - 1) / 2, 1] + 0.5) / FINE
            short, long = (linear * CARD_PX / 2).T
            shown = cover.sum() * CELL_PX**2 / (abs(np.linalg.det(linear)) * np.prod(CARD_PX))
            labels[own, SHAPE] = shape_code(centre - CELL_MIDDLES[own], long, short)
            labels[own, FACES], labels[own, TRUST] = card.face_up, cover[own] ** 2 * min(1.4 * shown, 1)
        return labels
