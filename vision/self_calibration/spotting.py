"""Finding cards before the picture's scale and slant are known: the segmenter is tried on several guesses."""

from dataclasses import dataclass
from itertools import cycle, islice

import cv2
import numpy as np

from calibration.arrays import size_of
from calibration.outline import Outline
from calibration.rig import Size
from calibration.view import View
from models.classes import HANDS
from models.pictures import Picture, Points
from vision.detection.edges import fit_edges, is_part_of_table, unslanted
from vision.detection.segmenter import Segmenter, cards_among, second_look
from vision.masks import difference, share
from vision.plan import Plan
from vision.sources import Frame
from vision.stabilise.steady_frame import Pyramid, SteadyFrame

# Millimetres along the picture's longer side, and how much the table is foreshortened across and down it.
_GUESSES = (
    *((900, 1, 1.15), (580, 1, 1.1), (900, 1, 1.8), (370, 1, 1), (1300, 1, 1.2), (580, 1, 1.7)),
    *((900, 1.6, 1), (240, 1, 1), (580, 1.6, 1)),
)
_EVERY_S = 0.15
_PLAINLY = 0.85  # The share of a card's cells that agree on it, at a second look.
_FAINTEST_EDGES = 0.3
_SAME_PLACE = 0.03  # Of a card's diagonal.
_THUMBNAIL = (192, 108)


@dataclass(frozen=True, eq=False)
class Spotted:
    corners: Points  # In the frame's pixels, clockwise.
    arm: Points | None  # The middle of where hands were last seen.
    arrived: bool = True  # It was not there at first, so it is no part of a printed mat.


def guessed_view(picture: Size, span_mm: float = 900, across: float = 1, down: float = 1) -> View:
    scales = max(picture) / span_mm / np.array([across, down])
    length, width = (picture / scales).tolist()
    return View(np.diag([*scales, 1]), picture, (length, width))


class CardSpotter:
    """Gives a card each time that it is seen in the same place as the time before, with no hand on it."""

    def __init__(self, frame: Frame, segmenter: Segmenter | None = None) -> None:
        self._segmenter, self._size = segmenter or Segmenter(), size_of(frame.picture)
        self._views = [guessed_view(self._size, *guess) for guess in _GUESSES]
        self._turns = cycle(self._views)
        self._good: View | None = None  # The guess that found a card last.
        self._candidates: list[Points] = []
        self._known: list[Points] = []
        self._arm: Points | None = None
        self._thumbnail: Picture | None = None
        self._first = _thumbnail(Pyramid(frame.picture), self._size)
        self._untried, self._arrivals = 0, 0
        self.due = frame.t

    def see(self, frame: Frame) -> list[Spotted]:
        if frame.t < self.due or size_of(frame.picture) != self._size:
            return []
        self.due, pyramid = frame.t + _EVERY_S, Pyramid(frame.picture)
        thumbnail = _thumbnail(pyramid, self._size)
        if changed := self._thumbnail is None or (difference(thumbnail, self._thumbnail) > 20).sum() > 12:
            self._thumbnail, self._untried = thumbnail, len(self._views)
        steady = SteadyFrame(frame.t, pyramid, self._views[0])
        spotted = [
            again
            for each in self._candidates
            if (again := self._verified(steady, each)) is not None and _same(again, each)
        ]
        self._known, self._candidates = [*self._known, *spotted][-20:], []
        # While other guesses go untried, something card-like that was put down first could mislead for ever.
        views = [self._good] if self._good and (changed or self._untried == len(self._views) - 1) else []
        if self._untried and self._arrivals < 2:
            views += islice(self._turns, 2 - len(views))
        self._untried = max(self._untried - 1, 0)
        for view in views:
            self._search(SteadyFrame(frame.t, pyramid, view), steady)
        found = [Spotted(corners, self._arm, self._has_arrived(corners, thumbnail)) for corners in spotted]
        self._arrivals += sum(each.arrived for each in found)
        return found

    def _has_arrived(self, corners: Points, thumbnail: Picture) -> bool:
        """A picture on a card comes with all that is round it, and so does not count."""
        middle = corners.mean(0)
        card, near, far = (
            cv2.fillConvexPoly(np.zeros(_THUMBNAIL[::-1], np.uint8), shape.astype(np.int32), 1) > 0
            for scale in (1, 1.2, 1.6)
            for shape in [np.rint((middle + scale * (corners - middle)) * _THUMBNAIL / self._size)]
        )
        first = cv2.convertScaleAbs(
            self._first, alpha=float(np.median((thumbnail + 1.0) / (self._first + 1.0)))
        )
        changed = difference(thumbnail, first) > 20
        return share(changed, card) > 0.5 and share(changed, far & ~near) < 0.65

    def _search(self, guess: SteadyFrame, steady: SteadyFrame) -> None:
        plan = Plan.of(guess.view, guess.view.middle)
        cells, _ = self._segmenter.look(guess, plan, np.ones(plan.cells[::-1], bool))
        hands = cells[..., HANDS] > 0.5
        for seen in cards_among(cells, plan.places)[:6]:
            pixels = guess.view.to_pixel(seen.corners)
            if seen.share > 0.4 and not any(
                _is_on(pixels, other) for other in (*self._known, *self._candidates)
            ):
                held = (hands & (Outline.of_corners(seen.corners).depths(plan.places) > -10)).any()
                if not held and (corners := self._verified(steady, pixels)) is not None:
                    self._candidates.append(corners)
                    self._good = guess.view
        if hands.sum() > 20 and guess.view is (self._good or guess.view):
            self._arm = guess.view.to_pixel(plan.places[hands].mean(0))

    def _verified(self, steady: SteadyFrame, pixels: Points) -> Points | None:
        seen, corners = None, steady.view.to_table(pixels)
        for _ in range(2):
            if not (seen := second_look(steady, corners, self._segmenter)):
                return None
            corners = seen.corners
        corners, edges = fit_edges(steady, unslanted(steady, corners))
        plain = seen and seen.share > _PLAINLY and seen.shown > 0.85 and edges > _FAINTEST_EDGES
        return steady.view.to_pixel(corners) if plain and not is_part_of_table(steady, corners) else None


def _thumbnail(pyramid: Pyramid, size: Size) -> Picture:
    return cv2.resize(pyramid.shrunk(max(size) / 300), _THUMBNAIL, interpolation=cv2.INTER_AREA)


def _is_on(corners: Points, card: Points) -> bool:
    """A known card may be a picture printed on a far larger one, or two that touch."""
    outline = card.astype(np.float32)
    inside = cv2.pointPolygonTest(outline, corners.mean(0).tolist(), measureDist=False) > 0
    size = cv2.contourArea(corners.astype(np.float32)) / cv2.contourArea(outline)
    return inside and size < 2 and not 0.35 < size < 0.62


def _same(corners: Points, other: Points) -> bool:
    return bool(
        np.linalg.norm(corners.mean(0) - other.mean(0)) < _SAME_PLACE * np.linalg.norm(other[2] - other[0])
    )
