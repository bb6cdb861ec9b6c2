"""The photos that training draws on, and the stock of tables, cards, arms and toys made from them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import cv2
import numpy as np

from calibration.arrays import rectangle
from companion.common.errors import InputError
from models.classes import ATTRIBUTES
from models.pictures import Picture, fitted, read_picture
from models.scene.cards import cut_card
from models.scene.sprites import Random, to_bytes
from models.scene.tables import BOLD_TABLES, TABLES, table_top
from models.training.arms import any_arm
from models.training.card_art import any_back, any_face, recoloured
from models.training.photos import Photo, pictures_in, rows_of
from models.training.toybox import Toybox, one_of

_BOX = ("xmin", "ymin", "xmax", "ymax")
_PHOTO_PX = 640
_TABLE_PX = (400, 400)
CARD_PX = (90, 142)


@dataclass(frozen=True)
class Materials:
    cutouts: Mapping[Photo, Picture] = field(default_factory=dict)
    backs: Sequence[Picture] = ()
    backdrops: Sequence[Picture] = ()  # They may show cards, though no toy.
    tables: Sequence[Picture] = ()  # Bare.
    faces: Sequence[Picture] = ()
    hands: Sequence[Picture] = ()


def pictures(folder: Path | None, *, alpha: bool = False) -> list[Picture]:
    found = [read_picture(file, alpha=alpha) for file in pictures_in(folder)] if folder else []
    return [fitted(each, _PHOTO_PX) for each in found if not alpha or each.shape[2:] == (4,)]


def boxed_cards(folder: Path | None) -> tuple[list[Picture], list[Picture]]:
    """The pale cards that a folder's `boxes.csv` marks, and the bare table beside them."""
    boxes: dict[Path, list[list[int]]] = {}
    if folder and (folder / "boxes.csv").exists():
        for row in rows_of(folder / "boxes.csv", "file", *_BOX):
            if not all(row[side].isdecimal() for side in _BOX):
                raise InputError(f"{folder / 'boxes.csv'}: a box of {row['file']} is not four whole numbers")
            boxes.setdefault(folder / row["file"], []).append([int(row[side]) for side in _BOX])
    faces, tables = [], []
    for file, marked in boxes.items():
        photo = read_picture(file)
        faces += [face for x, y, x1, y1 in marked if (face := _card_in(photo[y:y1, x:x1])) is not None]
        (left, top), (right, bottom) = np.min(marked, 0)[:2] - 12, np.max(marked, 0)[2:] + 12
        sides = photo[: max(top, 0)], photo[bottom:], photo[:, : max(left, 0)], photo[:, right:]
        tables += [side for side in sides if min(side.shape[:2]) > 100]
    return faces, tables


def _card_in(box: Picture) -> Picture | None:
    pale = cv2.threshold(box.min(2), 0, 255, cv2.THRESH_OTSU)[1]
    contour = max(cv2.findContours(pale, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0], key=cv2.contourArea)
    corners = cv2.boxPoints(cv2.minAreaRect(contour))
    first, second = np.linalg.norm(corners[1:3] - corners[:2], axis=1)
    if (
        cv2.contourArea(contour) < 0.9 * first * second
        or not 1.25 < max(first, second) / min(first, second) < 1.7
    ):
        return None
    mapping = cv2.getPerspectiveTransform(
        np.roll(corners, int(first > second), 0), rectangle((120, 190)).astype(np.float32)
    )
    return cv2.warpPerspective(box, mapping, (120, 190), borderMode=cv2.BORDER_REPLICATE)


class Stock:
    """`count` sets how many of each thing are made up. Cards are BGRA, of CARD_PX."""

    def __init__(self, materials: Materials, random: Random, count: int) -> None:
        self.materials = materials
        self.toys = Toybox(materials.cutouts, random, max(4 * count, 12))
        kinds = (*TABLES, *BOLD_TABLES, "mat", "mat", "mat", "oak", "tiles", "wood")
        self._tables = [table_top(kinds[n % len(kinds)], _TABLE_PX, random) for n in range(3 * count)]
        self.arms = [any_arm(list(materials.hands), random) for _ in range(3 * count)]

        def toy() -> Picture:
            return self.toys.toy(
                random, str(random.choice(ATTRIBUTES)), is_open=random.random() < 0.75
            ).picture

        backs = [any_back(random) for _ in range(3 * count)]
        backs += [recoloured(back, random) for back in materials.backs for _ in range(count // 4)]
        faces = [*(any_face(random, toy) for _ in range(5 * count)), *materials.faces, *materials.faces]
        self._backs, self._faces, self._real_backs = (
            [cut_card(art, CARD_PX) for art in arts] for arts in (backs, faces, materials.backs)
        )

    def table(self, random: Random) -> Picture:
        if not self.materials.tables or random.random() < 0.55:
            return one_of(self._tables, random)
        top = one_of(self.materials.tables, random)
        if random.random() < 0.5:
            return top
        mean, contrast = np.array(cv2.mean(top)[:3]), random.uniform(0.7, 2.2)
        tinted = mean * random.uniform(0.3, 1.2) * random.uniform(0.8, 1.2, 3)
        return to_bytes(cv2.transform(top, np.c_[contrast * np.eye(3), tinted - contrast * mean]))

    def back(self, random: Random, real: float) -> Picture:
        """`real` is the chance of a photo of a real one."""
        return one_of(
            self._real_backs if self._real_backs and random.random() < real else self._backs, random
        )

    def face(self, random: Random) -> Picture:
        return one_of(self._faces, random)
