"""A close look, with the detector, at the places that have come to rest."""

from dataclasses import dataclass
from itertools import product

import cv2
import numpy as np

from calibration.view import View
from models.classes import CROP_MM
from models.pictures import Picture, Points
from vision.detector import BALL_RADIUS_MM, Detection, Detector, overlap
from vision.masks import grown, share

_TILE_MM = 0.55 * CROP_MM
_MOST_TILES_ACROSS = 8
_EXPECTED_MM = 40
_FAINTEST_EXPECTED = 0.05
_LEAST_CHANGE_PX = 20


def within(mask: Picture, box: Points, view: View) -> Picture:
    """The part of a frame, or of its mask at any size, inside a box of the frame's pixels."""
    size = np.array(mask.shape[1::-1])
    (left, top), (right, bottom) = np.clip(np.rint(box * size / view.picture), 0, size).astype(int)
    return mask[top:bottom, left:right]


@dataclass(frozen=True, eq=False)
class Look:
    """A frame and masks of it, which may be smaller than it."""

    t: float
    view: View
    picture: Picture
    changed: Picture
    touched: Picture
    hidden: Picture

    def handled(self, box: Points) -> bool:
        return share(within(self.touched, box, self.view)) > 0.3

    def shows_hand(self, found: list[Detection]) -> bool:
        """An arm of the table's own colour shows only in pieces, which pass for things at rest."""
        hands = (each.box for each in found if each.is_hand and each.strength > 0.6)
        return any(share(within(self.changed, box, self.view)) > 0.25 for box in hands)

    def blurred(self, usual: Picture) -> bool:
        """Whether autofocus is hunting, judged where nothing has changed."""
        same = cv2.resize(grown(self.changed | self.hidden, 3), usual.shape[1::-1]) == 0
        if not same.any():
            return False
        now, before = (
            np.abs(cv2.Laplacian(np.ascontiguousarray(picture[..., 1]), cv2.CV_16S)[same][::7]).mean()
            / (picture[::8, ::8, 1].mean() + 1)
            for picture in (self.picture, usual)
        )
        return bool(now < 0.4 * before)

    def expecting(self, at: Points, colours: Points, detector: Detector) -> Detection | None:
        """The toy where a roll ended. So much speaks for one that a faint sighting will do, or none."""
        scale, pixel = self.view.px_per_mm(at), self.view.to_pixel(at, BALL_RADIUS_MM)
        changed = np.argwhere(self.changed)[:, ::-1] * np.array(self.view.picture) / self.changed.shape[::-1]
        near = changed[np.linalg.norm(changed - pixel, axis=1) < _EXPECTED_MM * scale]
        if len(near) < _LEAST_CHANGE_PX:
            return None
        faint = detector.look(self.picture, near.mean(0), scale, _FAINTEST_EXPECTED)
        fitting = (
            e
            for e in faint
            if not e.is_hand and np.linalg.norm(e.contact(self.view) - at) < _EXPECTED_MM * 0.6
        )
        return next(fitting, Detection.presumed(near.mean(0), scale, colours))

    def scan(self, detector: Detector) -> list[Detection]:
        """Every toy and hand in the changed places, each from the crop that it is most central in."""
        zoom = np.array(self.view.picture) / self.changed.shape[::-1]
        _, _, stats, _ = cv2.connectedComponentsWithStats(self.changed)
        found: list[tuple[float, Detection]] = []
        for part in stats[1:]:
            corner, size = part[:2] * zoom, part[2:4] * zoom
            at = self.view.to_table(corner + size / 2)
            if not self.view.on_field(at, margin=CROP_MM):
                continue
            scale = self.view.px_per_mm(at)
            across, down = np.clip(np.ceil(size / (_TILE_MM * scale)), 1, _MOST_TILES_ACROSS).astype(int)
            for cell in product(range(across), range(down)):
                centre = corner + size * (np.array(cell) + 0.5) / (across, down)
                for each in detector.look(self.picture, centre, scale):
                    found.append((float(np.abs(each.box - centre).max()) / scale, each))
        kept: list[Detection] = []
        for _, each in sorted(found, key=lambda pair: pair[0] / CROP_MM - 0.5 * pair[1].strength):
            if not any(same_thing(each, other) for other in kept):
                kept.append(each)
        return kept


def same_thing(one: Detection, other: Detection) -> bool:
    if one.is_hand or other.is_hand:
        return one.is_hand and other.is_hand and overlap(one.box, other.box) > 0.9
    size = np.maximum(one.box[1] - one.box[0], other.box[1] - other.box[0])
    apart = float(np.linalg.norm((one.centre - other.centre) / size))
    alike = float(one.colours @ other.colours) > 0.4
    return apart < 0.22 or (overlap(one.box, other.box) > 0.75 and alike)
