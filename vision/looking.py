"""A close look, with the detector, at the places that have come to rest."""

from dataclasses import dataclass
from itertools import product

import cv2
import numpy as np

from calibration.view import View
from models.classes import CROP_MM
from models.pictures import Picture, Points, square
from vision.detector import BALL_RADIUS_MM, Detection, Detector, overlap
from vision.masks import grown, share
from vision.outgrowth import outgrowth

_TILE_MM = 0.55 * CROP_MM
_MOST_TILES_ACROSS = 8
_EXPECTED_MM = 40
_FAINTEST_EXPECTED = 0.05
_LEAST_CHANGE_MM2 = 140


def _zoom(mask: Picture, view: View) -> Points:
    """How many of the frame's pixels one of the mask's spans, across and down."""
    return np.asarray(view.picture / np.array(mask.shape[1::-1]))


def within(mask: Picture, box: Points, view: View) -> Picture:
    """The part of a frame, or of its mask at any size, inside a box of the frame's pixels."""
    (left, top), (right, bottom) = np.maximum(np.rint(box / _zoom(mask, view)), 0).astype(int)
    return mask[top:bottom, left:right]


def _crispness(rows: Picture, mask: Picture) -> float:
    """How far pixels stand from the mean of their two neighbours, for the brightness."""
    smooth = cv2.addWeighted(rows[:, 2:], 0.5, rows[:, :-2], 0.5, 0)
    return float(cv2.mean(cv2.absdiff(smooth, rows[:, 1:-1]), mask)[0] / (rows.mean() + 1))


@dataclass(frozen=True, eq=False)
class Look:
    """A frame, the table as it was before the change, and masks, which may be smaller than both."""

    t: float
    view: View
    picture: Picture
    before: Picture
    changed: Picture
    touched: Picture
    hidden: Picture

    def handled(self, box: Points) -> bool:
        return share(within(self.touched, box, self.view)) > 0.3

    def close_ups(self, pixel: Points) -> tuple[Picture, Picture]:
        """The square of CROP_MM round a pixel, now and before."""
        side = CROP_MM * self.view.px_per_mm(self.view.to_table(pixel, BALL_RADIUS_MM))
        return square(self.picture, pixel, side), square(self.before, pixel, side)

    def shows_hand(self, found: list[Detection]) -> bool:
        """An arm of the table's own colour shows only in pieces, which pass for things at rest."""
        hands = (each.box for each in found if each.is_hand and each.strength > 0.6)
        return any(share(within(self.changed, box, self.view)) > 0.25 for box in hands)

    def blurred(self) -> bool:
        """Whether autofocus is hunting, judged on some rows where nothing has changed."""
        rows = [picture[::8, :, 1].copy() for picture in (self.picture, self.before)]
        same = cv2.resize(~grown(self.changed | self.hidden, 3), rows[0].shape[::-1])[:, 2:]
        now, before = (_crispness(each, same) for each in rows)
        return bool(now < 0.4 * before)

    def expecting(self, at: Points, colours: Points, detector: Detector) -> Detection | None:
        """The toy where a roll ended. So much speaks for one that a faint sighting will do, or none."""
        scale, pixel = self.view.px_per_mm(at), self.view.to_pixel(at, BALL_RADIUS_MM)
        zoom = _zoom(self.changed, self.view)
        changed = np.argwhere(self.changed)[:, ::-1] * zoom
        near = changed[np.linalg.norm(changed - pixel, axis=1) < _EXPECTED_MM * scale]
        if len(near) * zoom.prod() / scale**2 < _LEAST_CHANGE_MM2:
            return None
        faint = detector.look(self.picture, near.mean(0), scale, _FAINTEST_EXPECTED)
        fitting = (
            e
            for e in faint
            if not e.is_hand and np.linalg.norm(e.contact(self.view) - at) < _EXPECTED_MM * 0.6
        )
        return next(fitting, Detection.presumed(near.mean(0), scale, colours))

    def judged(self, first: Detection, detector: Detector) -> Detection:
        """The same toy, with all that can be learnt about whether it is open."""
        scale = self.view.px_per_mm(first.contact(self.view))
        seen = detector.confirmed(self.picture, first, scale)
        beyond = outgrowth(*self.close_ups(seen.centre))
        judged = seen.leaning_open(beyond.evidence)
        if judged.is_open and not first.is_open:  # The network boxed only a round part of it.
            return Detection(seen.centre + beyond.box * scale, judged.scores)
        return judged

    def scan(self, detector: Detector) -> list[Detection]:
        """Every toy and hand in the changed places, each from the crop that it is most central in."""
        zoom = _zoom(self.changed, self.view)
        # Pieces that lie close together share their crops.
        gap = 6 * self.view.px_per_mm(self.view.middle) / zoom[0]
        _, _, stats, _ = cv2.connectedComponentsWithStats(grown(self.changed, gap))
        found: list[tuple[float, Detection]] = []
        for part in stats[1:]:
            corner, size = (part[:2] + round(gap)) * zoom, np.maximum(part[2:4] - 2 * round(gap), 1) * zoom
            at = self.view.to_table(corner + size / 2)
            if not self.view.on_field(at, margin=CROP_MM):
                continue
            scale = self.view.px_per_mm(at)
            across, down = np.clip(np.ceil(size / (_TILE_MM * scale)), 1, _MOST_TILES_ACROSS).astype(int)
            for cell in product(range(across), range(down)):
                tile = corner + size * (np.array(cell) + np.array([[0], [1]])) / (across, down)
                if within(self.changed, tile, self.view).any():
                    for each in detector.look(self.picture, tile.mean(0), scale):
                        found.append((float(np.abs(each.box - tile.mean(0)).max()) / scale, each))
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
