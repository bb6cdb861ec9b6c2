"""The photos that training draws on, and the stock of tables, cards, arms and toys made from them."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

import cv2
import numpy as np

from calibration.arrays import rectangle
from companion.common.errors import InputError
from models.pictures import Picture, PictureError, fitted, read_picture
from models.scene.cards import cut_card
from models.scene.sprites import Random, to_bytes
from models.scene.tables import BOLD_TABLES, TABLES, table_top
from models.training.arms import any_arm
from models.training.card_art import any_back, any_face, any_picture, recoloured, sleeved
from models.training.clutter import any_clutter
from models.training.photos import Photo, is_held_out, pictures_in, rows_of
from models.training.toybox import Toybox, one_of

_BOX = ("xmin", "ymin", "xmax", "ymax")
_PHOTO_PX = 640
_TABLE_PX = (400, 400)
CARD_PX = (90, 142)
_FIGURE_PX = 220
_ART_BYTES, _MOST_A_FOLDER = range(12_000, 4_000_000), 700


@dataclass(frozen=True)
class Materials:
    cutouts: Mapping[Photo, Picture] = field(default_factory=dict)
    backs: Sequence[Picture] = ()
    backdrops: Sequence[Picture] = ()  # They may show cards, though no toy.
    tables: Sequence[Picture] = ()  # Bare.
    faces: Sequence[Picture] = ()
    hands: Sequence[Picture] = ()
    art: Sequence[Picture] = ()  # Paintings and photos; or, in BGRA, cut-out figures.
    things: Sequence[Picture] = ()  # Cut-outs of what lies about in a home.


def pictures(folder: Path | None, *, alpha: bool = False, held_out: bool | None = None) -> list[Picture]:
    """With `held_out`, only the one in six that is never trained on, or only the others."""
    files = [f for f in pictures_in(folder) if held_out in (None, is_held_out(f.name))] if folder else []
    found = [read_picture(file, alpha=alpha) for file in files]
    return [fitted(each, _PHOTO_PX) for each in found if not alpha or each.shape[2:] == (4,)]


def artwork(folders: Sequence[Path], *, held_out: bool) -> list[Picture]:
    """BGRA where a picture is cut out. A large folder is sampled, and icons and vast files are left out."""
    found = []
    for folder in folders:
        files = [
            f
            for f in pictures_in(folder)
            if is_held_out(f.name) == held_out and f.stat().st_size in _ART_BYTES
        ]
        for file in files[:: len(files) // _MOST_A_FOLDER + 1]:
            with suppress(PictureError):
                picture = read_picture(file, alpha=True)
                if (
                    picture.ndim == 3
                    and picture.dtype == np.uint8
                    and 3 * min(picture.shape[:2]) > max(picture.shape)
                ):
                    is_cut_out = picture.shape[2] == 4 and picture[..., 3].mean() < 250
                    found.append(
                        fitted(picture, _FIGURE_PX) if is_cut_out else fitted(picture[..., :3], _PHOTO_PX)
                    )
    return found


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
        self.toys = Toybox(materials.cutouts, random, count)
        # Figures outnumber whole pictures, which are what a mat or a card's ground is printed with.
        scenes = [each for each in materials.art if each.shape[2] == 3]
        art = [*materials.art, *scenes * (len(materials.art) // (3 * len(scenes) + 1))]
        kinds = (*TABLES, *BOLD_TABLES, "felt", "mat", "mat", "oak", "tiles", "wood")
        self._tables = [table_top(kinds[n % len(kinds)], _TABLE_PX, random) for n in range(3 * count)]
        self._tables += [any_picture(scenes or art, _TABLE_PX, random) for _ in range(count // 2)]
        self.arms = [any_arm(list(materials.hands), random) for _ in range(2 * count)]
        self.clutter = [any_clutter(materials.things, art, random) for _ in range(4 * count)]

        def toy() -> Picture:
            return self.toys.toy(random, is_open=random.random() < 0.75).sprite.picture

        backs = [any_back(art, random) for _ in range(12 * count)]
        backs += [recoloured(back, random) for back in materials.backs for _ in range(count // 4)]
        faces = [*(any_face(art, random, toy) for _ in range(8 * count)), *materials.faces, *materials.faces]
        self._backs, self._faces, self._real_backs = (
            [
                sleeved(card, random) if random.random() < share else card
                for card in (cut_card(e, CARD_PX) for e in arts)
            ]
            for arts, share in ((backs, 0.15), (faces, 0.15), (materials.backs, 0))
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

    def back(self, random: Random) -> Picture:
        return one_of(self._real_backs if self._real_backs and random.random() < 0.2 else self._backs, random)

    def face(self, random: Random) -> Picture:
        return one_of(self._faces, random)
