"""The toys at rest on the table: which stayed, which left and which are new."""

from dataclasses import dataclass
from itertools import product

import cv2
import numpy as np

from calibration.view import View
from models.classes import ATTRIBUTES, CROP_MM
from models.pictures import Picture, Points
from vision.detector import BALL_RADIUS_MM, Detection, Detector, overlap
from vision.likeness import best_match
from vision.masks import share

_STRONG = 0.4
_UNMOVED = 0.8  # Likeness to its own earlier picture.
_SHOVE_MM = 7
_SLIDE_MM = 22
_APART_MM = 24  # Two toys cannot stand closer.
_TILE_MM = 0.55 * CROP_MM


def within(mask: Picture, box: Points, view: View) -> Picture:
    """The part of a frame, or of its mask at any size, inside a box of the frame's pixels."""
    size = np.array(mask.shape[1::-1])
    (left, top), (right, bottom) = np.clip(np.rint(box * size / view.picture), 0, size).astype(int)
    return mask[top:bottom, left:right]


def _core(box: Points) -> Points:
    return np.asarray(box.mean(0) + 0.7 * (box - box.mean(0)))


@dataclass(eq=False)
class Toy:
    at: Points
    seen: Detection
    colours: Points
    picture: Picture | None = None  # The middle of its box, at the last look.
    card_id: int | None = None

    @property
    def attribute(self) -> str:
        return ATTRIBUTES[int(self.colours.argmax())]

    def silhouette(self, view: View) -> Points:
        """The piece of table that it hides."""
        (left, top), (right, bottom) = self.seen.box
        middle = self.seen.centre
        square = np.array([[left, top], [right, top], [right, bottom], [left, bottom]])
        # A box with its corners cut off, since no toy fills them.
        rim = [
            middle + 1.08 * (0.78 * square[n] + 0.22 * square[(n + step) % 4] - middle)
            for n in range(4)
            for step in (-1, 1)
        ]
        return view.to_table(np.array(rim))


@dataclass(frozen=True)
class Comings:
    new: list[Toy]
    gone: list[Toy]
    opened: list[Toy]


class Toys:
    def __init__(self, detector: Detector) -> None:
        self.on_table: list[Toy] = []
        self._detector = detector

    def scan(self, picture: Picture, changed: Picture, view: View) -> list[Detection]:
        """Every toy and hand in the changed places, each from the crop that it is most central in."""
        zoom = np.array(view.picture) / changed.shape[::-1]
        _, _, stats, _ = cv2.connectedComponentsWithStats(changed)
        found: list[tuple[float, Detection]] = []
        for part in stats[1:]:
            corner, size = part[:2] * zoom, part[2:4] * zoom
            scale = view.px_per_mm(view.to_table(corner + size / 2))
            across, down = np.clip(np.ceil(size / (_TILE_MM * scale)), 1, 8).astype(int)
            for cell in product(range(across), range(down)):
                centre = corner + size * (np.array(cell) + 0.5) / (across, down)
                for each in self._detector.look(picture, centre, scale):
                    found.append((float(np.abs(each.box - centre).max()) / scale, each))
        kept: list[Detection] = []
        for _, each in sorted(found, key=lambda pair: pair[0] / CROP_MM - 0.3 * pair[1].strength):
            if each.strength > _STRONG and not any(_same(each, other) for other in kept):
                kept.append(each)
        return kept

    def update(
        self, picture: Picture, changed: Picture, found: list[Detection], view: View, roll: Toy | None
    ) -> Comings:
        """`roll` is what a rolled ball was last seen as, if one is expected."""
        found = [each for each in found if not each.is_hand]
        doubtful = [toy for toy in self.on_table if not self._unmoved(toy, picture, changed, view)]
        for toy in self.on_table:
            if toy not in doubtful:
                twin = min(found, key=lambda each: float(np.abs(each.box - toy.seen.box).sum()), default=None)
                found = [each for each in found if each is not twin or not _same(each, toy.seen)]
        new = [
            Toy(each.contact(view), each, each.colours)
            for each in found
            if share(within(changed, _core(each.box), view)) > 0.2
            and not self._part_of_another(each, doubtful)
        ]
        rolled = min(new, key=lambda toy: mismatch(toy, roll), default=None) if roll else None
        gone, opened = [], []
        for toy in doubtful:
            again = min(
                (each for each in new if each is not rolled),
                key=lambda each: mismatch(each, toy),
                default=None,
            )
            if again and _could_be(again, toy, view):
                new.remove(again)
                if again.seen.is_open and not toy.seen.is_open:
                    opened.append(toy)
                elif np.linalg.norm(again.at - toy.seen.contact(view)) > _SHOVE_MM:
                    toy.at = again.at
                toy.seen = again.seen
            elif not _behind(toy, new, changed, view):
                gone.append(toy)
        self.on_table = [toy for toy in self.on_table if toy not in gone] + new
        for toy in self.on_table:
            if toy.picture is None or within(changed, toy.seen.box, view).any():
                toy.picture = within(picture, _core(toy.seen.box), view).copy()
        return Comings(sorted(new, key=lambda toy: toy is not rolled), gone, opened)

    def follow_camera(self, old: View, new: View, picture: Picture) -> None:
        """The camera has moved, and every box moves with it."""
        for toy in self.on_table:
            shift = new.to_pixel(toy.at, BALL_RADIUS_MM) - old.to_pixel(toy.at, BALL_RADIUS_MM)
            toy.seen = Detection(toy.seen.box + shift, toy.seen.scores)
            toy.picture = within(picture, _core(toy.seen.box), new).copy()

    def _part_of_another(self, found: Detection, doubtful: list[Toy]) -> bool:
        """A wing or a head of a toy that has not moved, boxed by itself."""
        return any(
            toy not in doubtful
            and overlap(found.box, toy.seen.box) > 0.85
            and found.colours @ toy.colours > 0.5
            for toy in self.on_table
        )

    @staticmethod
    def _unmoved(toy: Toy, picture: Picture, changed: Picture, view: View) -> bool:
        core = _core(toy.seen.box)
        if toy.picture is None or share(within(changed, core, view)) < 0.1:
            return True
        pad = _SHOVE_MM * view.px_per_mm(toy.at)
        scene = within(picture, core + np.array([[-pad], [pad]]), view)
        if not toy.picture.size or any(np.less(scene.shape, toy.picture.shape)):
            return False
        return best_match(scene, toy.picture)[0] > _UNMOVED


def _same(one: Detection, other: Detection) -> bool:
    if one.is_hand or other.is_hand:
        return one.is_hand and other.is_hand and overlap(one.box, other.box) > 0.9
    size = np.maximum(one.box[1] - one.box[0], other.box[1] - other.box[0])
    apart = float(np.linalg.norm((one.centre - other.centre) / size))
    alike = float(one.colours @ other.colours) > 0.4
    return apart < 0.22 or (overlap(one.box, other.box) > 0.75 and alike)


def mismatch(toy: Toy, other: Toy) -> float:
    """About 1 for a toy's width of distance, and 2 for another colour."""
    return float(np.linalg.norm(toy.at - other.at) / 30 + 2 * (1 - toy.colours @ other.colours))


def _could_be(now: Toy, before: Toy, view: View) -> bool:
    distance = np.linalg.norm(now.at - before.seen.contact(view))
    return bool(distance < (_SLIDE_MM if now.colours @ before.colours > 0.15 else _SHOVE_MM))


def _behind(toy: Toy, new: list[Toy], changed: Picture, view: View) -> bool:
    """Whether a toy that was not found again is only hidden by a newcomer."""
    over = [other for other in new if overlap(other.seen.box, toy.seen.box) > 0.15]
    if not over or any(np.linalg.norm(other.at - toy.at) < _APART_MM for other in over):
        return False
    return not any(other not in over and other.colours @ toy.colours > 0.4 for other in new)
