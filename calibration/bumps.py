"""Working out how a knocked camera moved, from the table before and after.

A checked cloth and a row of card backs both match themselves in many places. So several guesses are
sharpened in turn, and each is judged by how much of the table, and of the cards, it puts in place.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

import cv2
import numpy as np

from calibration.arrays import Array, grid, mapped, scaling, size_of
from calibration.landmarks import Landmarks, alike, distinct_spots, patches, small_grey
from calibration.view import USUAL_FOCAL, View

_FEWEST = 8
_FEWEST_MATCHES = 25
_CONVINCING, _PLAIN = 0.62, 0.8
_TURNS = (0, -5, 5, -11, 11, -18, 18)
_PLACES_TRIED = 3
_COARSE = 8
_WIDE = 0.15  # Of the picture: landmarks spread this far can tell its perspective.


@dataclass(frozen=True, eq=False)
class Motion:
    matrix: Array  # Between straightened pixels.
    pixels: float  # How far the landmarks went, at the picture's full size.
    area_mm2: float  # Of the piece of table on which they were found again.


def camera_motion(
    view: View, before: Landmarks, picture: Array, cards: Sequence[Array], *, far: bool = True
) -> Motion | None:
    """None if the picture does not show that table. `cards` holds each card's corners in millimetres.

    Without `far`, only a small motion is looked for, which is several times quicker.
    """
    search = _Search(view, before, small_grey(picture), cards)
    best, best_score = None, 0.0
    for guess, unique in islice(search.guesses(), None if far else 1):
        if (motion := search.sharpened(guess)) is None:
            continue
        table, on_cards = search.agreement(motion.matrix)
        trusted = unique or motion.pixels < 1 or on_cards is None
        convincing = (on_cards or 0) > _CONVINCING or (trusted and table > _CONVINCING)
        if convincing and table + (on_cards or 0) > best_score:
            best, best_score = motion, table + (on_cards or 0)
            if table > _CONVINCING and (on_cards is None or on_cards > _PLAIN):
                break
    return best


def after_motion(view: View, old: Array, motion: Array, new: Array) -> Array:
    """An old picture, of any size, as the moved camera would have taken it. `new` fills the gaps."""
    resized = scaling(np.array(size_of(old)) / view.picture)
    if view.lens is None:
        matrix = resized @ motion @ np.linalg.inv(resized)
        return cv2.warpPerspective(old, matrix, size_of(old), new.copy(), borderMode=cv2.BORDER_TRANSPARENT)
    # The map is smooth, so it is worked out for one pixel in 64.
    coarse = _COARSE * grid((old.shape[1] // _COARSE + 2, old.shape[0] // _COARSE + 2))
    straight = view.distortion.straightened(mapped(np.linalg.inv(resized), coarse))
    places = mapped(resized, view.distortion.bent(mapped(np.linalg.inv(motion), straight)))
    fine = cv2.warpAffine(places.astype(np.float32), _COARSE * np.eye(2, 3), size_of(old))
    return cv2.remap(old, fine[..., 0], fine[..., 1], cv2.INTER_LINEAR, new.copy(), cv2.BORDER_TRANSPARENT)


class _Search:
    def __init__(self, view: View, before: Landmarks, after: Array, cards: Sequence[Array]) -> None:
        self._view, self._before, self._after = view, before.small, after
        self._shrink = scaling(np.array(size_of(after)) / view.picture)
        self._cards = np.zeros_like(after)
        for card in cards:
            cv2.fillConvexPoly(self._cards, mapped(self._shrink, view.to_pixel(card)).astype(np.int32), 255)
        on_cards = distinct_spots(before.small, 60, self._cards)
        self._spots = self._straight(np.vstack([before.spots, on_cards]))
        self._on_card = np.arange(len(self._spots)) >= len(before.spots)

    def guesses(self) -> Iterator[tuple[Array, bool]]:
        """Rough motions, cheapest first, and whether each rests on features that occur only once."""
        if len(self._spots) < _FEWEST:
            return
        yield np.eye(3), False
        if (matched := self._by_features()) is not None:
            yield matched, True
        for placed in self._by_cards():
            yield placed, False

    def sharpened(self, matrix: Array) -> Motion | None:
        for levels in (3, 1, 1):
            expected, spots, shown = self._expected(matrix)
            if shown.sum() < _FEWEST:
                return None
            old = spots[shown].astype(np.float32)
            new = cv2.calcOpticalFlowPyrLK(
                expected, _lit_like(self._after, expected), old, old.copy(), winSize=(15, 15), maxLevel=levels
            )[0].reshape(-1, 2)
            found = alike(patches(expected, old), patches(self._after, new))
            start, end = self._spots[shown][found], self._straight(new[found])
            if (fit := self._fitted(start, end)) is None:
                return None
            matrix, start = fit
        table = self._view.to_table(self._view.distortion.bent(start)).astype(np.float32)
        pixels = float(np.quantile(np.linalg.norm(mapped(matrix, start) - start, axis=1), 0.8))
        return Motion(matrix, pixels, cv2.contourArea(cv2.convexHull(table)))

    def agreement(self, matrix: Array) -> tuple[float, float | None]:
        """The shares in place: of all the landmarks still in view, and of all on the cards."""
        expected, spots, shown = self._expected(matrix)
        found = shown & alike(patches(expected, spots), patches(self._after, spots))
        on_cards = float(found[self._on_card].mean()) if self._on_card.sum() >= _FEWEST else None
        return float(found.sum() / max(shown.sum(), len(shown) / 3)), on_cards

    def _straight(self, spots: Array) -> Array:
        return self._view.distortion.straightened(mapped(np.linalg.inv(self._shrink), spots))

    def _expected(self, matrix: Array) -> tuple[Array, Array, Array]:
        """The small picture after that motion, the landmarks in it, and which of them are in view."""
        spots = mapped(self._shrink, self._view.distortion.bent(mapped(matrix, self._spots)))
        shown = np.asarray(((spots > 4) & (spots < np.subtract(size_of(self._after), 5))).all(1))
        return (
            after_motion(self._view, self._before, matrix, np.full_like(self._after, self._after.mean())),
            spots,
            shown,
        )

    def _fitted(self, start: Array, end: Array) -> tuple[Array, Array] | None:
        """The motion that most of the pairs agree on, and those pairs' starts."""
        if len(start) < _FEWEST:
            return None
        matrix, agreeing = cv2.findHomography(start, end, cv2.RANSAC, 1.2 / self._shrink[0, 0])
        if matrix is None or agreeing.sum() < _FEWEST:
            return None
        start, end = start[agreeing.ravel() > 0], end[agreeing.ravel() > 0]
        if cv2.contourArea(cv2.convexHull(start.astype(np.float32))) < _WIDE * np.prod(self._view.picture):
            matrix = self._swivel(start, end)
        plausible = np.isfinite(matrix).all() and 0.25 < np.linalg.det(matrix / matrix[2, 2]) < 4
        return (matrix, start) if plausible else None

    def _swivel(self, start: Array, end: Array) -> Array:
        """A knock mostly turns a camera where it stands, which gives a cluster its perspective."""
        lens, (width, height) = self._view.lens, self._view.picture
        focal = lens.focal if lens else USUAL_FOCAL * max(width, height)
        camera = np.array([[focal, 0, width / 2], [0, focal, height / 2], [0, 0, 1]])
        old, new = (
            np.column_stack([each, np.ones(len(each))]) @ np.linalg.inv(camera).T for each in (start, end)
        )
        old, new = (rays / np.linalg.norm(rays, axis=1, keepdims=True) for rays in (old, new))
        left, _, right = np.linalg.svd(new.T @ old)
        turn = camera @ left @ right @ np.linalg.inv(camera)
        rest = np.linalg.lstsq(np.column_stack([mapped(turn, start), np.ones(len(start))]), end)[0]
        return np.asarray(np.vstack([rest.T, (0, 0, 1)]) @ turn)

    def _by_features(self) -> Array | None:
        finder = cv2.ORB.create(1000, nlevels=4, fastThreshold=8)
        (old, old_looks), (new, new_looks) = (
            finder.detectAndCompute(cv2.equalizeHist(each), None) for each in (self._before, self._after)
        )
        if min(len(old), len(new)) < _FEWEST_MATCHES:
            return None
        pairs = cv2.BFMatcher(cv2.NORM_HAMMING).knnMatch(old_looks, new_looks, k=2)
        matches = [best for best, second in pairs if best.distance < 0.75 * second.distance]
        fit = self._fitted(
            self._straight(np.reshape([old[match.queryIdx].pt for match in matches], (-1, 2))),
            self._straight(np.reshape([new[match.trainIdx].pt for match in matches], (-1, 2))),
        )
        return fit[0] if fit and len(fit[1]) >= _FEWEST_MATCHES else None

    def _by_cards(self) -> list[Array]:
        """The likeliest places of all the cards together, at half the small size."""
        before, after = cv2.pyrDown(self._before), cv2.pyrDown(self._after)
        x, y, width, height = (side // 2 for side in cv2.boundingRect(self._cards))
        if min(width, height) < 6:
            return []
        size = min(width + 6, after.shape[1]), min(height + 6, after.shape[0])
        places = []
        for degrees in _TURNS:
            cut = cv2.getRotationMatrix2D((x + width / 2, y + height / 2), degrees, 1)
            cut[:, 2] -= x - 3, y - 3
            pattern = cv2.warpAffine(before, cut, size, borderMode=cv2.BORDER_REPLICATE)
            _, score, _, corner = cv2.minMaxLoc(cv2.matchTemplate(after, pattern, cv2.TM_CCOEFF_NORMED))
            cut[:, 2] += corner
            places.append((score, np.vstack([cut, (0, 0, 1)])))
        halve = np.diag([0.5, 0.5, 1]) @ self._shrink
        likeliest = sorted(places, key=lambda place: -place[0])[:_PLACES_TRIED]
        return [np.linalg.inv(halve) @ matrix @ halve for score, matrix in likeliest if score > 0.4]


def _lit_like(picture: Array, other: Array) -> Array:
    """Optical flow takes a change of exposure for movement."""
    return cv2.convertScaleAbs(picture, alpha=(other.mean() + 1) / (picture.mean() + 1))
