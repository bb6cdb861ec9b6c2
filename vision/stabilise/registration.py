"""How the camera has moved since the table was last looked at: sway, a tap on the tablet, or a knock."""

from collections.abc import Iterator
from functools import cached_property

import cv2
import numpy as np

from calibration.arrays import size_of
from models.pictures import Picture, Points
from vision.stabilise.landmarks import Fit, Landmarks, smooth_grey

CONVINCING = 0.6  # The share of landmarks in place.
_CLEARLY_BETTER = 0.2
_CARDS_ASTRAY = 0.15  # Cards count for half of a share.
_ONE_CARD = 0.25
_HALVINGS = 2
_SENTRIES, _UNMOVED_PX = 100, 0.1
_TURNS = (0, -4, 4, -9, 9, -15, 15)
_SWAY_PX, _JOLT_PX = 3, 12  # Less than a card is wide, since backs are all alike.
_FEWEST_MATCHES = 12


class Reference:
    """The table as last looked at. `usable` leaves out hands, and what is beyond the picture."""

    def __init__(self, plan: Picture, usable: Picture, cards: Picture) -> None:
        self._grey, self._usable, self._cards = smooth_grey(plan), usable, cards
        self._landmarks = Landmarks(self._grey, usable, cards)
        x, y = self._landmarks.spots[:_SENTRIES].clip(1, np.array(size_of(plan)) - 2).T
        green = plan[..., 1].astype(np.float32)
        self._sentries = y, x, np.ones_like(x)
        self._levels, self._slopes = (
            green[y, x],
            np.hypot(green[y, x + 1] - green[y, x - 1], green[y + 1, x] - green[y - 1, x]) / 2,
        )

    @property
    def featureless(self) -> bool:
        return self._landmarks.few

    @property
    def patterned(self) -> bool:
        return not self.featureless and self._landmarks.on_table

    def rests_on_cards(self, plan: Picture) -> bool:
        """Whether only the cards could show a move: the table is plain, or its stripes are in place."""
        if not self.patterned:
            return True
        return (
            self._landmarks.striped
            and self._landmarks.fitted(smooth_grey(plan), np.eye(3), 0).table_share > CONVINCING
        )

    def seems_in_place(self, plan: Picture) -> bool:
        """A test that costs next to nothing: single pixels on edges keep their levels."""
        levels = plan[self._sentries].astype(np.float32)
        gain = np.sort(self._levels / (levels + 0.01))[len(levels) // 2] if len(levels) else 1
        return bool(
            (np.abs(levels * gain - self._levels) < 1 + _UNMOVED_PX * self._slopes).sum() >= 0.6 * len(levels)
        )

    def register(self, plan: Picture, turns: Points, least_area_px: float, *, far: bool) -> Fit:
        """No shift at all, unless one is better.

        `turns` are what panning, tilting and rolling do to the plan. `far` searches all of it, which is slow.
        """
        if self.featureless:
            return Fit(np.eye(3), 1, 1, 0, 0)
        grey = smooth_grey(plan)
        best = self._landmarks.fitted(grey, np.eye(3), 6, None if self._landmarks.on_table else turns)
        if best.area_px < least_area_px:
            best = self._landmarks.fitted(grey, np.eye(3), 0)
        if best.moved_px > _UNMOVED_PX and best.table_share > max(CONVINCING, best.share + _CARDS_ASTRAY):
            best = self._onto_cards(grey, best)
        # On a plain table, a single card in its place shows that the camera is too.
        if (
            best.share > (CONVINCING + _CLEARLY_BETTER / 2 if self.patterned else _ONE_CARD)
            or best.table_share > CONVINCING
        ):
            return best
        bar = max(best.share + _CLEARLY_BETTER, CONVINCING if far else CONVINCING / 2)
        # Card backs are all alike, so the table's own landmarks have to be for the move too.
        table_bar = best.table_share + _CLEARLY_BETTER if self._landmarks.on_table else -1
        for start in self._far_guesses(grey) if far else self._near_guesses(grey):
            fit = self._landmarks.fitted(grey, start, 8, None if far or self.patterned else turns)
            if (
                fit.share > bar
                and fit.table_share > table_bar
                and fit.area_px > least_area_px
                and 0.4 < np.linalg.det(fit.shift / fit.shift[2, 2]) < 2.5
            ):
                best, bar = fit, fit.share
        return best if best.share > CONVINCING / 2 else Fit(np.eye(3), best.share, 0, 0, 0)

    def _onto_cards(self, grey: Picture, best: Fit) -> Fit:
        """A jolt can put a checked cloth a whole check out, and then only the cards are not in place."""
        for start in self._by_cards_within(grey, _JOLT_PX):
            fit = self._landmarks.fitted(grey, start, 8)
            if fit.table_share > CONVINCING and fit.share > best.share + _CARDS_ASTRAY:
                return fit
        return best

    @cached_property
    def _halved(self) -> list[Landmarks]:
        levels, grey = [], self._grey
        for _ in range(_HALVINGS):
            grey = cv2.pyrDown(grey)
            levels.append(
                Landmarks(grey, *(cv2.resize(mask, size_of(grey)) for mask in (self._usable, self._cards)))
            )
        return levels

    def _coarsely(self, grey: Picture, shift: Points) -> Points:
        greys = [grey := cv2.pyrDown(grey) for _ in range(_HALVINGS)]
        for level in reversed(range(_HALVINGS)):
            if not self._halved[level].few:
                halve = np.diag([0.5 ** (level + 1)] * 2 + [1])
                fit = self._halved[level].fitted(greys[level], halve @ shift @ np.linalg.inv(halve), 5)
                shift = np.linalg.inv(halve) @ fit.shift @ halve if fit.share > CONVINCING / 2 else shift
        return shift

    def _far_guesses(self, grey: Picture) -> Iterator[Points]:
        for guess in (np.eye(3), *self._by_features(grey), *self._by_cards(grey, _TURNS)):
            yield from (guess, self._coarsely(grey, guess))

    def _near_guesses(self, grey: Picture) -> Iterator[Points]:
        yield self._coarsely(grey, np.eye(3))
        if not self.patterned:  # A card or two are too small to be found in a coarse picture.
            yield from self._by_cards_within(grey, _SWAY_PX)

    def _by_cards_within(self, grey: Picture, reach_px: float) -> list[Points]:
        """Where the cards have gone without turning, if that is so near."""
        return [shift for shift in self._by_cards(grey, (0,)) if np.abs(shift[:2, 2]).max() <= reach_px]

    def _by_features(self, grey: Picture) -> Iterator[Points]:
        finder = cv2.ORB.create(500, nlevels=2, edgeThreshold=15, patchSize=15, fastThreshold=5)
        (old, old_looks), (new, new_looks) = (
            finder.detectAndCompute(cv2.equalizeHist(each), self._usable) for each in (self._grey, grey)
        )
        if min(len(old), len(new)) >= _FEWEST_MATCHES:
            pairs = cv2.BFMatcher(cv2.NORM_HAMMING).knnMatch(old_looks, new_looks, k=2)
            ends = np.array(
                [(old[a.queryIdx].pt, new[a.trainIdx].pt) for a, b in pairs if a.distance < 0.8 * b.distance]
            )
            if (
                len(ends) >= _FEWEST_MATCHES
                and (shift := cv2.findHomography(ends[:, 0], ends[:, 1], cv2.RANSAC, 2)[0]) is not None
            ):
                yield shift

    def _by_cards(self, grey: Picture, turns: tuple[int, ...]) -> list[Points]:
        """The likeliest places of all the cards together."""
        x, y, width, height = cv2.boundingRect(self._cards)
        size = min(width + 8, grey.shape[1]), min(height + 8, grey.shape[0])
        places = []
        for degrees in turns if width else ():
            cut = cv2.getRotationMatrix2D((x + width / 2, y + height / 2), degrees, 1)
            cut[:, 2] -= x - 4, y - 4
            pattern = cv2.warpAffine(self._grey, cut, size, borderMode=cv2.BORDER_REPLICATE)
            _, score, _, corner = cv2.minMaxLoc(cv2.matchTemplate(grey, pattern, cv2.TM_CCOEFF_NORMED))
            cut[:, 2] += corner
            places.append((score, np.vstack([cut, (0, 0, 1)])))
        return [shift for score, shift in sorted(places, key=lambda place: -place[0])[:2] if score > 0.5]
