"""Finding cards before the picture's scale and slant are known: the segmenter is tried on several guesses."""

from dataclasses import dataclass
from itertools import cycle, islice

import cv2
import numpy as np

from calibration.outline import Outline
from calibration.rig import USUAL_CARD_MM, Size
from calibration.view import View
from models.classes import HANDS
from models.pictures import Points
from vision.detection.edges import card_around, fit_edges, is_part_of_table, unslanted
from vision.detection.segmenter import Segmenter, cards_among, second_look
from vision.plan import Plan
from vision.self_calibration.change import Change
from vision.sources import Frame
from vision.stabilise.steady_frame import FirstPicture, SteadyFrame

# Millimetres along the picture's longer side, and how much the table is foreshortened across and down it.
_GUESSES = (
    *((900, 1, 1.15), (580, 1, 1.1), (900, 1, 1.8), (370, 1, 1), (1300, 1, 1.2), (580, 1, 1.7)),
    *((900, 1.6, 1), (240, 1, 1), (580, 1.6, 1)),
)
_USUAL = np.sort(USUAL_CARD_MM)
_EVERY_S = 0.15
_PLAINLY, _LIKELY = 0.85, 0.7  # The share of a card's cells that agree on it, at a second look.
_FAINTEST_EDGES = 0.3
_SMALLEST = 0.06  # A card's diagonal, as a share of the picture. Any smaller, and a die would pass for one.
_SAME_PLACE = 0.03  # Of a card's diagonal.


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
        self._segmenter, self._size = segmenter or Segmenter(), frame.pyramid.size
        self._views = [guessed_view(self._size, *guess) for guess in _GUESSES]
        self._turns = cycle(self._views)
        self._good: View | None = None  # The guess that found a card last.
        self._candidates: list[Points] = []
        self._known: list[Points] = []
        self._arm: Points | None = None
        self._change = Change(frame.pyramid)
        self._first = FirstPicture(frame.pyramid)
        self._untried = self._patience = len(self._views)  # In looks.
        self._arrivals = 0
        self.due = frame.t

    def see(self, frame: Frame, first: FirstPicture | None = None) -> list[Spotted]:
        """`first` is for a camera that may have swayed."""
        if frame.t < self.due or frame.pyramid.size != self._size:
            return []
        self.due, self._first = frame.t + _EVERY_S, first or self._first
        if stirred := self._change.see(frame.pyramid, self._first, self._known):
            self._untried = len(self._views)
        steady = self._guess(frame, self._views[0])
        found = self._confirmed(steady)
        for patch in self._change.patches() if self._untried else ():
            self._try(patch, steady)
        # While other guesses go untried, something card-like that was put down first could mislead for ever.
        views = [self._good] if self._good and (stirred or self._untried == len(self._views) - 1) else []
        if self._untried and self._arrivals < 2:
            views += islice(self._turns, 2 - len(views))
        self._untried = max(self._untried - 1, 0)
        for view in views:
            self._search(self._guess(frame, view), steady)
        return found

    def pointed_out(self, frame: Frame, pixel: Points) -> Spotted | None:
        """A player has tapped a card. Whatever the segmenter says, it is the plainest rectangle there."""
        steady = self._guess(frame, self._views[0])
        shapes = [each for each in self._change.patches() if holds(each, pixel)] or [
            view.to_pixel(card_around(self._guess(frame, view), view.to_table(pixel), _USUAL).corners())
            for view in self._views
        ]
        fits = (fit_edges(steady, unslanted(steady, steady.view.to_table(each))) for each in shapes)
        plain = [(steady.view.to_pixel(corners), edges) for corners, edges in fits if edges > _FAINTEST_EDGES]
        if not (plain := [each for each in plain if holds(each[0], pixel)]):
            return None
        # Print has plain edges too, but shorter ones.
        corners = max(plain, key=lambda each: each[1] ** 4 * cv2.contourArea(each[0].astype(np.float32)))[0]
        self._known.append(corners)
        return Spotted(corners, self._arm)

    def _guess(self, frame: Frame, view: View) -> SteadyFrame:
        return SteadyFrame(frame.t, frame.pyramid, view, first=self._first.under(view))

    def _confirmed(self, steady: SteadyFrame) -> list[Spotted]:
        candidates, self._candidates, found = self._candidates, [], []
        for each in candidates:
            corners = self._verified(steady, each)
            if corners is None or not _same(corners, each) or any(_is_on(corners, k) for k in self._known):
                continue
            # It may be a letter on a card, and that card gets its chance first.
            if self._change.is_amid(corners) and self._patience and not self._arrivals:
                self._candidates.append(corners)
            else:
                found.append(Spotted(corners, self._arm, self._change.outlines(corners)))
        self._patience = self._patience - 1 if self._candidates else len(self._views)
        self._arrivals += sum(each.arrived for each in found)
        self._known = [*self._known, *(each.corners for each in found)][-20:]
        return found

    def _search(self, guess: SteadyFrame, steady: SteadyFrame) -> None:
        plan = Plan.of(guess.view, guess.view.middle)
        cells, _ = self._segmenter.look(guess, plan, np.ones(plan.cells[::-1], bool))
        hands = cells[..., HANDS] > 0.5
        for seen in cards_among(cells, plan.places)[:6]:
            held = (hands & (Outline.of_corners(seen.corners).depths(plan.places) > -10)).any()
            if seen.share > 0.4 and not held and self._try(guess.view.to_pixel(seen.corners), steady):
                self._good = guess.view
        if hands.sum() > 20 and guess.view is (self._good or guess.view):
            self._arm = guess.view.to_pixel(plan.places[hands].mean(0))

    def _try(self, pixels: Points, steady: SteadyFrame) -> bool:
        def is_new(corners: Points) -> bool:
            return not any(_is_on(corners, other) for other in (*self._known, *self._candidates))

        large = np.linalg.norm(pixels[2:] - pixels[:2], axis=1).max() > _SMALLEST * max(self._size)
        corners = self._verified(steady, pixels) if large and is_new(pixels) else None
        if corners is None or not is_new(corners):
            return False
        self._candidates.append(corners)
        return True

    def _verified(self, steady: SteadyFrame, pixels: Points) -> Points | None:
        """Where the change outlines a card, its edges place it better than the segmenter does."""
        seen, corners, outlined = None, steady.view.to_table(pixels), self._change.outlines(pixels, 0.8)
        if outlined:
            corners = unslanted(steady, corners)
        for _ in range(1 if outlined else 2):
            if not (seen := second_look(steady, corners, self._segmenter)):
                return None
            corners = corners if outlined else seen.corners
        near, edges = fit_edges(steady, corners)
        plain = seen and seen.share > (_LIKELY if outlined else _PLAINLY) and seen.shown > 0.85
        # A black card on a black table shows no edge, but its print was not there before.
        stands_out = self._change.outlines(pixels, 0.25) or (
            edges > _FAINTEST_EDGES and not is_part_of_table(steady, near)
        )
        if not (plain and stands_out):
            return None
        # Only now may the search widen, since a wide one finds edges round anything.
        return steady.view.to_pixel(near if outlined else fit_edges(steady, unslanted(steady, corners))[0])


def holds(corners: Points, pixel: Points) -> bool:
    return cv2.pointPolygonTest(corners.astype(np.float32), pixel.tolist(), measureDist=False) > 0


def _is_on(corners: Points, card: Points) -> bool:
    """A known card may be a picture printed on a far larger one, or two that touch."""
    size = cv2.contourArea(corners.astype(np.float32)) / cv2.contourArea(card.astype(np.float32))
    return holds(card, corners.mean(0)) and size < 2 and not 0.35 < size < 0.62


def _same(corners: Points, other: Points) -> bool:
    return bool(
        np.linalg.norm(corners.mean(0) - other.mean(0)) < _SAME_PLACE * np.linalg.norm(other[2] - other[0])
    )
