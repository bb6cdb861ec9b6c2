"""What differs from the table at rest, found cheaply on a small picture."""

from collections import deque
from dataclasses import dataclass

import cv2
import numpy as np

from calibration.view import View
from models.pictures import Picture, Points
from vision.light import relit
from vision.masks import difference, grown, parts, share, shrunk
from vision.sources import Frame

_PX_PER_MM = 0.38  # About eleven pixels across a ball.
_FAINTEST = 11
_MOTION_S = 0.09
_REFRESH_S = 0.5
_LINGER_S = 2.0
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
    still: bool = True

    @property
    def moving(self) -> list[Blob]:
        return [blob for blob in self.blobs if blob.moving]


class ChangeFinder:
    def __init__(self, view: View, frame: Frame) -> None:
        scale = view.px_per_mm(view.middle)
        step = max(round(scale / _PX_PER_MM), 1)
        self._size = (view.picture[0] // step, view.picture[1] // step)
        self._zoom = np.array(view.picture) / self._size
        self._px_per_mm = scale / step
        self._rest = self._small = self._shrink(frame.picture)
        self._behind: Picture | None = None  # The rest picture from before an arm lingered on it.
        self._nothing = np.zeros(self._size[::-1], np.uint8)
        self._touched = self._unlooked = self._nothing
        self._recent = deque([(frame.t, self._small)])
        self._refreshed = self._arm_moved = frame.t
        self._noise = 0.0
        self._set_limit()

    def see(self, frame: Frame) -> Change:
        small = self._small = self._shrink(frame.picture)
        self._recent.append((frame.t, small))
        while self._recent[1][0] <= frame.t - _MOTION_S:
            self._recent.popleft()
        rest = relit(self._rest, small, self._px_per_mm)
        changed = self._differs(small, rest)
        if self._behind is not None:
            changed = self._uncover(self._behind, changed)
        if frame.t - self._refreshed > _REFRESH_S:
            self._refresh(frame.t, rest, changed)
        if cv2.countNonZero(changed) < _SPECK_MM2 * self._px_per_mm**2 and not self._unlooked.any():
            self._touched, self._arm_moved = self._nothing, frame.t
            return Change([], self._nothing, self._nothing, self._nothing)
        motion = self._differs(small, relit(self._recent[0][1], small, self._px_per_mm))
        if share(changed) > _UPHEAVAL:
            return Change(
                [], self._nothing, ~self._nothing, self._touched, upheaval=True, still=share(motion) < 0.15
            )
        return self._sort(frame.t, changed, motion)

    def accept(self, region: Picture) -> None:
        """The region has been looked at, and is the table at rest from now on."""
        self._absorb(region)
        self._unlooked = self._unlooked & ~region

    def _absorb(self, region: Picture) -> None:
        self._rest = relit(self._rest, self._small, self._px_per_mm).copy()
        cv2.copyTo(self._small, region, self._rest)
        self._set_limit()

    def _shrink(self, picture: Picture) -> Picture:
        # Two halvings are much quicker than one averaging over a larger step.
        double = cv2.resize(picture, (2 * self._size[0], 2 * self._size[1]))
        return cv2.resize(double, self._size, interpolation=cv2.INTER_AREA)

    def _set_limit(self) -> None:
        """Sharp edges shimmer on a real camera, so they must differ by more."""
        grey = cv2.cvtColor(self._rest, cv2.COLOR_BGR2GRAY)
        edges = grown(grey, 1) - shrunk(grey, 1)
        self._limit = cv2.convertScaleAbs(edges, alpha=0.1, beta=max(_FAINTEST, 3.5 * self._noise))

    def _differs(self, picture: Picture, other: Picture) -> Picture:
        return cv2.medianBlur(cv2.compare(difference(picture, other), self._limit, cv2.CMP_GT), 3)

    def _refresh(self, t: float, rest: Picture, changed: Picture) -> None:
        """Follow slow drift wherever nothing is going on."""
        self._refreshed = t
        if share(changed) < _UPHEAVAL:
            self._noise = float(np.median(difference(self._small, rest)[::4, ::4]))
            self._absorb(~grown(changed, 2 * _REACH_MM * self._px_per_mm))

    def _uncover(self, behind: Picture, changed: Picture) -> Picture:
        """Where a lingering arm has gone, the table that comes back is no change."""
        back = changed & ~self._differs(self._small, relit(behind, self._small, self._px_per_mm))
        if back.any():
            self._absorb(back)
        return np.asarray(changed & ~back)

    def _sort(self, t: float, changed: Picture, motion: Picture) -> Change:
        """Split the change into arms, which reach in from the picture's edge, and all else."""
        joined = shrunk(grown(changed, 2), 2)
        count, labels, stats, centres = cv2.connectedComponentsWithStats(joined)
        area = stats[:, cv2.CC_STAT_AREA] / self._px_per_mm**2
        stirring = np.bincount(labels[motion > 0], minlength=count) / self._px_per_mm**2
        moving = stirring > np.maximum(_SPECK_MM2 / 3, 0.02 * area)
        real = (area >= _SPECK_MM2) & (np.arange(count) > 0)
        at_edge = (stats[:, :2] <= 1).any(1) | (stats[:, :2] + stats[:, 2:4] >= np.array(self._size) - 1).any(
            1
        )
        is_arm = real & ((at_edge & (area > 2.5 * _BALL_MM2)) | (moving & (area > _HAND_MM2)))
        arms = parts(is_arm, labels)
        if not is_arm.any() or (moving & is_arm).any():
            self._arm_moved = t
        elif t - self._arm_moved > _LINGER_S:
            self._let_linger(t, arms)
        hidden = grown(arms, _REACH_MM * self._px_per_mm) if is_arm.any() else self._nothing
        self._touched = hidden | (self._touched & grown(joined | self._unlooked, _REACH_MM * self._px_per_mm))
        beside = np.bincount(labels[hidden > 0], minlength=count) > 0
        free = real & ~is_arm
        blobs = [
            Blob((centres[n] + 0.5) * self._zoom, area[n] / _BALL_MM2, bool(moving[n]), bool(beside[n]))
            for n in np.flatnonzero(free)
        ]
        resting = parts(free & ~moving & ~beside, labels) | (self._unlooked & ~hidden)
        return Change(blobs, resting, hidden, self._touched)

    def _let_linger(self, t: float, arms: Picture) -> None:
        """A resting elbow, a mug or a hard shadow must not hold up the game for ever."""
        self._behind, self._arm_moved = self._rest, t
        self._unlooked = self._unlooked | arms
        self._absorb(grown(arms, 1))
