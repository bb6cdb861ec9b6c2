"""What differs from the table at rest, found cheaply on a small picture."""

from collections import deque
from dataclasses import dataclass

import cv2
import numpy as np

from calibration.arrays import rectangle
from calibration.view import View
from models.pictures import Picture, Points
from vision.light import Light
from vision.masks import difference, grown, parts, share, shrunk, where
from vision.sources import Frame

_PX_PER_MM = 0.38  # About eleven pixels across a ball.
_FAINTEST = 11
_SHIMMER, _TREMOR = 0.12, 0.3  # Of an edge's contrast: what is no change, and what is no motion.
_MOTION_S = 0.09
_REFRESH_S = 0.5
_LINGER_S = 2.0
_HOVER_S = 12.0  # Over the cards, a still hand must not be taken for a flip or a toy.
_CARDS_MM = (260, 220)
_SPECK_MM2 = 110
_BALL_MM2 = 700
_HAND_MM2 = 16_000
_REACH_MM = 22  # How far from an arm's outline its fingers and shadow may be.
_UPHEAVAL = 0.4


@dataclass(frozen=True, eq=False)
class Blob:
    """Something changed that no arm is attached to."""

    centre: Points  # In the frame's pixels.
    balls: float  # Its area, in balls.
    moving: bool
    beside_arm: bool


@dataclass(frozen=True, eq=False)
class Change:
    """Masks are at the small picture's size."""

    blobs: list[Blob]
    resting: Picture  # Changed, still, and clear of arms: ready to be looked at.
    hidden: Picture  # Under or beside an arm.
    touched: Picture  # Was hidden while it changed.
    upheaval: bool = False  # Most of the picture differs.
    lingering: bool = False  # Something at the edge is taken for table, and may be an arm.

    @property
    def moving(self) -> list[Blob]:
        return [blob for blob in self.blobs if blob.moving]


def _edges(picture: Picture) -> Picture:
    return difference(grown(picture, 1), shrunk(picture, 1))


class ChangeFinder:
    def __init__(self, view: View, frame: Frame) -> None:
        scale = view.px_per_mm(view.middle)
        step = max(round(scale / _PX_PER_MM), 1)
        self._size = (view.picture[0] // step, view.picture[1] // step)
        self._zoom = np.array(view.picture) / self._size
        self._px_per_mm = scale / step
        self._reach = _REACH_MM * self._px_per_mm
        self._rest = self._small = self._shrink(frame.picture)
        self._behind = self._rest  # The rest picture from before an arm lingered on it.
        self._nothing = np.zeros(self._size[::-1], np.uint8)
        self._touched = self._unlooked = self._lingered = self._nothing
        cards = view.to_pixel(view.middle + rectangle(_CARDS_MM) - np.divide(_CARDS_MM, 2)) / self._zoom
        self._over_cards = cv2.fillConvexPoly(self._nothing.copy(), cards.astype(np.int32), 255)
        self._moved = np.full(self._size[::-1], frame.t, np.float32)
        self._recent = deque([(frame.t, self._small)])
        self._refreshed = frame.t
        self._noise = 0.0
        self._limit = self._limit_for(self._rest)

    def see(self, frame: Frame) -> Change:
        self._small = self._shrink(frame.picture)
        self._recent.append((frame.t, self._small))
        while self._recent[1][0] <= frame.t - _MOTION_S:
            self._recent.popleft()
        changed = self._differs_from(self._rest, self._limit)
        if (changed & self._lingered).any():
            changed = self._uncover(changed)
        if cv2.countNonZero(changed) < _SPECK_MM2 * self._px_per_mm**2 and not self._unlooked.any():
            self._touched = self._nothing
            self._refresh(frame.t, changed)
            return Change(
                [], self._nothing, self._nothing, self._nothing, lingering=bool(self._lingered.any())
            )
        if share(changed) > _UPHEAVAL:
            return Change([], self._nothing, ~self._nothing, self._touched, upheaval=True)
        motion = self._motion(changed)
        self._moved[motion > 0] = frame.t
        self._refresh(frame.t, changed)
        return self._sort(frame.t, changed, motion)

    def accept(self, region: Picture) -> None:
        """The region has been looked at, and is the table at rest from now on."""
        self._absorb(region)
        self._lingered = self._lingered & (self._unlooked | ~region)
        self._unlooked = self._unlooked & ~region

    def suppose_touched(self) -> None:
        """Whatever differs in the next frame was done by a hand."""
        self._touched = ~self._nothing

    def _absorb(self, region: Picture) -> None:
        rest = Light(self._rest, self._small, self._px_per_mm).evenly().copy()
        self._rest = cv2.copyTo(self._small, region, rest)
        self._limit = self._limit_for(self._rest)

    def _shrink(self, picture: Picture) -> Picture:
        # Two halvings are much quicker than one averaging over a larger step.
        double = cv2.resize(picture, (2 * self._size[0], 2 * self._size[1]))
        return cv2.resize(double, self._size, interpolation=cv2.INTER_AREA)

    def _limit_for(self, picture: Picture, of_edge: float = _SHIMMER) -> Picture:
        """Sharp edges shimmer on a real camera, so they must differ by more."""
        return cv2.convertScaleAbs(_edges(picture), alpha=of_edge, beta=max(_FAINTEST, 3.5 * self._noise))

    def _motion(self, changed: Picture) -> Picture:
        """What has moved just now, in and around the change."""
        x, y, width, height = cv2.boundingRect(changed)
        window = (slice(max(y - 2, 0), y + height + 2), slice(max(x - 2, 0), x + width + 2))
        now, earlier = self._small[window], self._recent[0][1]
        brighter = cv2.mean(self._small, ~changed)[1] / max(cv2.mean(earlier, ~changed)[1], 1)
        gap = difference(now, cv2.convertScaleAbs(earlier[window], alpha=brighter))
        motion = self._nothing.copy()
        motion[window] = cv2.medianBlur(cv2.compare(gap, self._limit_for(now, _TREMOR), cv2.CMP_GT), 3)
        return motion

    def _differs_from(self, old: Picture, limit: Picture) -> Picture:
        def beyond_limit(picture: Picture) -> Picture:
            return cv2.compare(difference(self._small, picture), limit, cv2.CMP_GT)

        plainly = beyond_limit(old)
        if cv2.countNonZero(plainly) < _SPECK_MM2 * self._px_per_mm**2 / 2:
            return self._nothing
        relit = Light(old, self._small, self._px_per_mm).with_shadows()
        return cv2.medianBlur(plainly if relit is old else cv2.min(plainly, beyond_limit(relit)), 3)

    def _refresh(self, t: float, changed: Picture) -> None:
        """Follow slow drift, well away from anything going on: a faint arm may be attached to it."""
        if t - self._refreshed > _REFRESH_S:
            self._refreshed = t
            self._noise = float(np.median(difference(self._small, self._recent[0][1])[::4, ::4]))
            self._absorb(~grown(changed, 6 * self._reach))

    def _uncover(self, changed: Picture) -> Picture:
        """Where a lingering arm has gone, the table that comes back is no change."""
        back = grown(changed, 2) & self._lingered & ~grown(self._differs_from(self._behind, self._limit), 1)
        self._absorb(back)
        self._lingered = grown(shrunk(self._lingered & ~grown(back, 2), 3), 3)
        return np.asarray(changed & ~back)

    def _sort(self, t: float, changed: Picture, motion: Picture) -> Change:
        """Split the change into arms, which reach in from the picture's edge, and all else."""
        joined = shrunk(grown(changed, 2), 2)
        count, labels, stats, centres = cv2.connectedComponentsWithStats(joined)

        def area_of(mask: Picture) -> Points:
            return np.bincount(labels[mask > 0], minlength=count) / self._px_per_mm**2

        area = stats[:, cv2.CC_STAT_AREA] / self._px_per_mm**2
        stir = np.maximum(_SPECK_MM2 / 3, 0.02 * area)
        moving = area_of(motion) > stir
        real = (area >= _SPECK_MM2) & (np.arange(count) > 0)
        corners = stats[:, :2], stats[:, :2] + stats[:, 2:4]
        at_edge = ((corners[0] <= 1) | (corners[1] >= np.array(self._size) - 1)).any(1)
        is_arm = real & ((at_edge & (area > 2.5 * _BALL_MM2)) | (moving & (area > _HAND_MM2)))
        hidden = grown(parts(is_arm, labels), self._reach) if is_arm.any() else self._nothing
        for n in np.flatnonzero(is_arm & ~moving):
            if self._is_ghost(where(labels == n)):
                self._absorb(grown(where(labels == n), 2))
        if (lingering := is_arm & (area_of(self._moved > t - _LINGER_S) <= stir)).any():
            hovering = (area_of(self._over_cards) > _BALL_MM2) & (area_of(self._moved > t - _HOVER_S) > stir)
            if (lingering & ~hovering).any():
                self._let_linger(grown(parts(lingering & ~hovering, labels), 2))
        self._touched = hidden | (self._touched & grown(joined | self._unlooked, self._reach))
        beside, free = area_of(hidden) > 0, real & ~is_arm
        blobs = [
            Blob((centres[n] + 0.5) * self._zoom, area[n] / _BALL_MM2, bool(moving[n]), bool(beside[n]))
            for n in np.flatnonzero(free)
        ]
        resting = parts(free & ~moving & ~beside, labels) | (self._unlooked & ~hidden)
        return Change(blobs, resting, hidden, self._touched, lingering=bool(self._lingered.any()))

    def _is_ghost(self, shape: Picture) -> bool:
        """The outline is in the rest picture and not in this one: an arm that was there at the start."""
        rim = (grown(shape, 1) & ~shrunk(shape, 1)) > 0
        now, before = (_edges(cv2.blur(picture, (5, 5)))[rim].mean() for picture in (self._small, self._rest))
        return bool(now < 0.6 * before)

    def _let_linger(self, arms: Picture) -> None:
        """A resting elbow, a mug or a hard shadow must not hold up the game for ever."""
        self._behind = cv2.copyTo(self._behind, self._lingered, self._rest.copy())
        self._unlooked, self._lingered = self._unlooked | arms, self._lingered | arms
        self._absorb(arms)
