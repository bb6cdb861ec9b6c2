"""Small patches of a plan, and the shift of the whole plan that puts most of them back in place.

A patch may be a mere edge, as on straight wood grain, and then it speaks only for the way across that edge.
"""

from dataclasses import dataclass

import cv2
import numpy as np

from calibration.arrays import grid, mapped, size_of
from models.pictures import Picture, Points

_PATCH = (grid((7, 7)) - 3).reshape(-1, 2).astype(np.float32)
_PATCH_INVERSE = np.linalg.pinv(_PATCH)
_TILE_PX = 10
_MOST, FEWEST = 130, 6
_FAINTEST = 2.5  # The spread of a patch's levels; a fainter one is mostly noise.
_LEAST_BENT = 0.25
_ALIKE = 0.8
_STRIPED = 0.025
# How firmly each term of a shift is held at nothing: turn, stretch and shear, then move, then perspective.
_STIFFNESS = np.diag([0.01, 0.01, 0.01, 0.01, 0.001, 0.001, 0.1, 0.1])


@dataclass(frozen=True, eq=False)
class Fit:
    shift: Points  # 3x3, from the reference's pixels to the picture's.
    share: float  # Of the landmarks that are then in place.
    table_share: float  # The same of those that are not on cards, which hands seldom cover or move.
    area_px: float  # Over which those are spread.
    moved_px: float  # How far they went.


def smooth_grey(plan: Picture) -> Picture:
    return cv2.GaussianBlur(cv2.cvtColor(plan, cv2.COLOR_BGR2GRAY), (3, 3), 0)


def _sampled(grey: Picture, spots: Points) -> Points:
    places = spots[:, None].astype(np.float32) + _PATCH
    levels = cv2.remap(grey, places, None, cv2.INTER_LINEAR, None, cv2.BORDER_REPLICATE).astype(np.float32)
    return np.asarray(levels - levels.mean(1, keepdims=True))


def _telling_terms(firmness: Points) -> Points:
    """Stripes tell nothing of a move along them, and a fit that was free to make one would wander."""
    (weak, strong), ways = np.linalg.eigh(firmness)
    if weak > _STRIPED * strong:
        return np.eye(8)
    x, y = ways[:, 1]
    across = [[x, 0, y, 0, 0, 0, 0, 0], [0, x, 0, y, 0, 0, 0, 0], [0, 0, 0, 0, x, y, 0, 0]]
    return np.vstack([across, np.eye(8)[6:]])


class Landmarks:
    def __init__(self, grey: Picture, usable: Picture, cards: Picture) -> None:
        """A checked cloth matches itself in many places, so those on `cards` count as much as all others."""
        slopes = [cv2.Sobel(grey, cv2.CV_32F, *way, scale=1 / 8) for way in ((1, 0), (0, 1))]
        energy = cv2.blur(cv2.magnitude(slopes[0], slopes[1]), (5, 5)) * (
            cv2.erode(usable, np.ones((7, 7)), borderValue=0) > 0
        )
        across, down = np.array(size_of(grey)) // _TILE_PX
        tiles: Picture = energy[: down * _TILE_PX, : across * _TILE_PX].reshape(
            down, _TILE_PX, across, _TILE_PX
        )
        tiles = tiles.transpose(0, 2, 1, 3).reshape(down * across, -1)
        spots = (
            grid((across, down)).reshape(-1, 2) * _TILE_PX + np.c_[divmod(tiles.argmax(1), _TILE_PX)[::-1]]
        ).astype(int)
        on_card, strength = cards[spots[:, 1], spots[:, 0]] > 0, tiles.max(1)
        chosen = np.argsort(-strength * (1 + 9 * on_card))[:_MOST]
        patches = _sampled(grey, spots[chosen])
        # An even slope, as of a soft shadow or a lamp's bands, looks the same from anywhere along it.
        spread, bent = patches.std(1), (patches - patches @ _PATCH @ _PATCH_INVERSE).std(1)
        distinct = (spread > _FAINTEST) & (bent > _LEAST_BENT * spread) & (strength[chosen] > 0)
        self.spots, on_card, patches = spots[chosen][distinct], on_card[chosen][distinct], patches[distinct]
        self._size, self._on_table = np.array(size_of(grey)), ~on_card
        self._on_card = (
            on_card if on_card.sum() >= FEWEST and (~on_card).sum() >= FEWEST else np.zeros_like(on_card)
        )
        if len(self.spots) < FEWEST:
            return
        norms = np.linalg.norm(patches, axis=1, keepdims=True)
        self._patches = patches / norms
        self._slopes = np.stack([_sampled(slope, self.spots) / norms for slope in slopes], 1)
        middle, reach = self.spots.mean(0), self._size.max() / 2
        self._to_unit = np.array([[1, 0, -middle[0]], [0, 1, -middle[1]], [0, 0, reach]]) / reach
        x, y = mapped(self._to_unit, self.spots).T
        one, none = np.ones_like(x), np.zeros_like(x)
        terms = [[x, y, none, none, one, none, -x * x, -x * y], [none, none, x, y, none, one, -x * y, -y * y]]
        self._terms = np.array(terms).transpose(2, 0, 1)
        self._firmness = (self._terms.mT @ (self._slopes @ self._slopes.mT) @ self._terms).reshape(-1, 64)
        self._telling = _telling_terms((self._slopes @ self._slopes.mT).sum(0))
        self.striped = len(_telling_terms((self._slopes @ self._slopes.mT)[self._on_table].sum(0))) < 8

    @property
    def few(self) -> bool:
        return len(self.spots) < FEWEST

    @property
    def on_table(self) -> bool:
        return bool(self._on_table.sum() > 5 * FEWEST)

    def fitted(self, grey: Picture, shift: Points, steps: int, ways: Points | None = None) -> Fit:
        """Gauss-Newton from `shift`, which has to be right to a pixel or two.

        `ways` limits it to some small 3x3 changes, where the landmarks are too few to speak for all.
        """
        free = self._telling if ways is None else self._terms_of(ways)
        likeness, patches, shown = self._compare(grey, shift)
        at_first = likeness
        for _ in range(steps):
            usual = 1 - float(np.sort(likeness[shown])[2 * shown.sum() // 3]) if shown.any() else 1
            weights = shown * (likeness > 0.2) / (1 + ((1 - likeness) / (2 * usual + 0.02)) ** 2)
            pull = (self._slopes @ (self._patches - patches)[..., None] * weights[:, None, None]).ravel()
            firmness = free @ ((weights @ self._firmness).reshape(8, 8) + _STIFFNESS) @ free.T
            a, b, c, d, x, y, e, f = (
                np.linalg.solve(firmness, free @ (pull @ self._terms.reshape(-1, 8)))
                @ free
                * self._to_unit[0, 0]
            )
            step = (
                np.linalg.inv(self._to_unit)
                @ np.array([[1 + a, b, x], [c, 1 + d, y], [e, f, 1]])
                @ self._to_unit
            )
            shift = shift @ step
            if max(abs(a), abs(d), abs(b), abs(x), abs(y)) < 0.04 * self._to_unit[0, 0]:
                break
            likeness, patches, shown = self._compare(grey, shift)
        found = shown & (likeness > _ALIKE)
        kinds = [kind for kind in (self._on_card, ~self._on_card) if kind.any()]
        share = np.mean([found[kind].sum() / max(shown[kind].sum(), kind.sum() / 2) for kind in kinds])
        table = float(found[self._on_table].mean()) if self.on_table else 0
        # Those that lay better before speak against the shift: one card is sliding, and not the camera.
        against = (at_first > _ALIKE) & (1 - likeness > 2 * (1 - at_first) + 0.01)
        if found.sum() < max(FEWEST, 6 * against.sum()):
            return Fit(shift, float(share), table, 0, 0)
        spots = self.spots[found]
        steps_px = np.abs(mapped(shift, spots) - spots).max(1)
        moved = float(steps_px.max())
        # A turn of the camera about one thing that lies still can mimic the slide of another.
        spots = spots[steps_px >= min(0.4 * moved, np.sort(steps_px)[-FEWEST])]
        inner = spots[
            np.argsort(np.abs(spots - np.median(spots, 0)).sum(1))[: len(spots) - len(spots) // 7]
        ]  # Less strays.
        return Fit(
            shift, float(share), table, 12 * float(np.sqrt(abs(np.linalg.det(np.cov(inner.T))))), moved
        )

    def _terms_of(self, ways: Points) -> Points:
        unit = self._to_unit @ ways @ np.linalg.inv(self._to_unit)
        return np.asarray((unit - unit[:, 2:, 2:] * np.eye(3)).reshape(-1, 9)[:, [0, 1, 3, 4, 2, 5, 6, 7]])

    def _compare(self, grey: Picture, shift: Points) -> tuple[Points, Points, Points]:
        spots = mapped(shift, self.spots)
        patches = _sampled(grey, spots)
        patches /= np.sqrt(np.einsum("ij,ij->i", patches, patches))[:, None] + 1e-3
        shown = ((spots > 1) & (spots < self._size - 2)).all(1)
        return np.einsum("ij,ij->i", patches, self._patches), patches, shown
