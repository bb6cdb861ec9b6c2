"""What differs from the table as last looked at, and what moves. It says when and where, and never what."""

from collections import deque
from dataclasses import dataclass

import cv2
import numpy as np

from models.pictures import Picture, Points
from vision.masks import difference, grown, shrunk, widened
from vision.motion.dapple import is_scattered
from vision.motion.shade import is_broad, relit
from vision.patterns import likeness
from vision.plan import PIXEL_MM, Plan
from vision.settings import Settings

_MOTION_S = 0.055
_SPECK_PX = 11
_FULL_RANGE = 240
_MOST_NOISE = 5  # More than this between two frames is a change of light.
_BALL_MM2 = 700
_SUDDEN_PX, _SEEN_THROUGH = 2500, 0.5
_ARM_PAUSE_S = 0.6  # A hand that is still for longer is looked at.
_LINGERING_S = 0.13  # No hand can reach a place, let go and leave in less.
_ONLY_CARDS = 0.9
NEVER = -1e9


@dataclass(frozen=True, eq=False)
class Blob:
    """Something small that moves."""

    at: Points  # Where its middle falls on the table, which for a ball is beyond where it touches.
    balls: float  # Its area, in balls.
    compact: bool  # As a ball is, though speed and its shadow draw it out.
    smear: Points  # The way in which it is longer than it is wide, and by how many millimetres.
    whole: bool  # At the edge of the view, the tip of an arm has a ball's shape.


class MotionGate:
    """Times are kept for each cell of the plan."""

    def __init__(
        self, plan: Plan, t: float, first: Picture, inside: Picture, foreshortening: float, settings: Settings
    ) -> None:
        self._plan, self._settings = plan, settings
        self._upright_mm2 = (
            PIXEL_MM**2 * foreshortening
        )  # Of a thing that stands, for each pixel that it hides.
        self.rest, self.picture, self._known = first.copy(), first, inside.copy()
        self._recent = deque([(t, first)])
        self._noise = 0.0
        self.white = self._new_white = self._top = np.full(3, 255.0)
        self._limit = self._limit_for(self.rest, 1)
        cells = plan.cells[::-1]
        self.changed = np.zeros(cells, bool)
        self.changed_pixels = np.zeros_like(inside)
        self.changed_share = 0.0
        self.moved_at, self.arm_at, self._arm_since, self.lingered_at = np.full((4, *cells), NEVER)
        self._changed_at = np.full(cells, t)  # When each cell began to differ.
        self.arm_from = np.zeros((*cells, 2))  # The middle of the arm that was last over each cell.
        self.blobs: list[Blob] = []
        # While a ball rolls, it, a toy that it hit and their shadows may together be an arm's size.
        self.rolling = False
        # So may cards that a ball shoves, but an arm reaches in to them.
        self.by_cards = np.zeros(cells, bool)
        self._count, self._seeing_through = 0, False  # Of the changed pixels; whether a shadow is among them.
        self.t = self._calm_at = t
        self.scattered = False  # Whether things have changed all over the table.

    @property
    def restless(self) -> bool:
        return self.t - self._calm_at > self._settings.longest_wait_s

    @property
    def arm_in_view(self) -> bool:
        return bool(self.arm_at.max() >= self.t)

    def still(self) -> Picture:
        """The cells that can be looked at: an even sleeve moves unseen, so cells on an arm have to wait."""
        still_for = self.t - grown(self.moved_at, 1)
        by_arm = widened(self.t - self.arm_at < self._settings.still_s)
        # A fan must not hold the game up.
        restless = self.changed & (self.t - self._changed_at > self._settings.longest_wait_s)
        return np.asarray(
            (still_for >= np.where(by_arm, self._settings.still_by_arm_s, self._settings.still_s))
            | (restless & ~by_arm)
        )

    def see(self, t: float, picture: Picture, inside: Picture, white: Points) -> None:
        """What is brighter than `white`, now or at rest, was clipped and cannot be compared."""
        self.t, self.picture, self.blobs = t, picture, []
        self._recent.append((t, picture))
        while self._recent[1][0] <= t - _MOTION_S:
            self._recent.popleft()
        self._new_white, self._top = white, np.minimum(white, self.white)
        differs = (
            cv2.compare(self._difference(picture, self.rest), self._limit, cv2.CMP_GT) & inside & self._known
        )
        self.changed_pixels = cv2.medianBlur(differs, 3)
        count = cv2.countNonZero(self.changed_pixels)
        self.changed_share = count / max(cv2.countNonZero(inside), 1)
        self.scattered = is_scattered(self.changed_pixels)
        self._calm_at = self._calm_at if self.scattered else t
        # It is dear, so an arm's own shadow, which creeps in, is seen through only while a ball rolls.
        self._seeing_through |= self.rolling or count - self._count > _SUDDEN_PX
        self._changed_at[~self.changed], self._count = t, count
        self.changed = np.zeros_like(self.changed)
        if count >= _SPECK_PX:
            self._sort()

    def accept(self, cells: Picture, inside: Picture) -> Picture:
        """The cells have been looked at, and are now the table at rest. Gives their changed pixels."""
        pixels = self._plan.in_pixels(cells)
        cv2.copyTo(self.picture, pixels, self.rest)
        self.white = self._new_white if cells.mean() > 0.9 else self._top
        self._known = cv2.copyTo(inside, pixels, self._known)
        noise = float(np.median(difference(*(p[::5, ::5] for p in (self.picture, self._recent[0][1])))))
        self._noise = min(noise, self._noise + 1, _MOST_NOISE)
        self._limit = self._limit_for(self.rest, 1)
        self.changed = self.changed & ~cells
        return np.asarray(self.changed_pixels & pixels)

    def start_again(self, picture: Picture, inside: Picture) -> None:
        self.rest, self._known, self.white = picture.copy(), inside.copy(), np.full(3, 255.0)
        self._limit = self._limit_for(self.rest, 1)

    def _difference(self, one: Picture, other: Picture) -> Picture:
        if self._top.min() < _FULL_RANGE:
            clipping = np.tile(self._top.astype(np.uint8), (1, one.shape[1], 1))
            one, other = np.minimum(one, clipping), np.minimum(other, clipping)
        return difference(one, other)

    def _limit_for(self, picture: Picture, of_edges: float) -> Picture:
        edges = difference(grown(picture, 1), shrunk(picture, 1))
        floor = max(self._settings.faintest_change_level, 3.5 * self._noise)
        return cv2.convertScaleAbs(edges, alpha=of_edges * self._settings.shimmer_share, beta=floor)

    def _sort(self) -> None:
        """Splits the change into shadows, arms, blobs and what lies still."""
        joined = shrunk(grown(self.changed_pixels, 1), 1)
        stirred, kept, shade = np.zeros((3, *joined.shape), np.uint8)
        x, y, width, height = cv2.boundingRect(joined)
        around = (slice(max(y - 3, 0), y + height + 3), slice(max(x - 3, 0), x + width + 3))
        now, earlier = self.picture[around], self._recent[0][1][around]
        stirred[around] = cv2.medianBlur(
            cv2.compare(self._difference(now, earlier), self._limit_for(now, 2), cv2.CMP_GT), 3
        )
        shade[around] = self._shade(joined[around], around)
        by_shade = grown(shade, 1)
        for contour in cv2.findContours(joined & ~shade, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
            x, y, width, height = cv2.boundingRect(contour)
            if width * height < _SPECK_PX:
                continue
            window = (slice(y, y + height), slice(x, x + width))
            part: Picture = cv2.drawContours(
                np.zeros((height, width), np.uint8), [contour], 0, (255,), -1, offset=(-x, -y)
            )
            moments = cv2.moments(part, binaryImage=True)
            if (area := moments["m00"]) < _SPECK_PX:
                continue
            kept[window] |= part
            if np.count_nonzero(stirred[window] & part) > max(_SPECK_PX / 3, 0.015 * area):
                at = self._plan.to_table(np.array([x + moments["m10"] / area, y + moments["m01"] / area]))
                rim = self._known[max(y - 1, 0) : y + height + 1, max(x - 1, 0) : x + width + 1]
                whole = rim.shape == (height + 2, width + 2) and bool(rim.all())
                self._note_moving(at, area, contour, shaded=bool(by_shade[window].any()), whole=whole)
        self.changed, self._seeing_through = self._plan.in_cells(kept | shade), bool(shade.any())
        self.moved_at[self._plan.in_cells(stirred & grown(kept, 2))] = self.t

    def _shade(self, changed: Picture, window: tuple[slice, slice]) -> Picture:
        """The changed pixels that are only in another light, if together they are broader than an arm."""
        if self._seeing_through and is_broad(changed):
            now, rest = self.picture[window], self.rest[window]
            left = self._difference(now, relit(rest, now))
            things: Picture = cv2.medianBlur(cv2.compare(left, self._limit[window], cv2.CMP_GT), 3)
            # An arm of the table's own hue hides the grain, which shows through a shadow.
            if (
                is_broad(dimmed := changed & ~things)
                and likeness(now, rest, shrunk(dimmed, 4)) > _SEEN_THROUGH
            ):
                return np.asarray(changed & ~grown(things, 1))
        return np.zeros_like(changed)

    def _note_moving(self, at: Points, area_px: float, contour: Points, *, shaded: bool, whole: bool) -> None:
        if area_px * self._upright_mm2 < self._settings.arm_mm2 * (2 if self.rolling else 1):
            sides = np.diff(cv2.boxPoints(cv2.minAreaRect(contour))[:3], axis=0)
            across, along = sorted(np.hypot(*sides.T).tolist())
            smear = PIXEL_MM * sides[np.hypot(*sides.T).argmax()] * (1 - across / max(along, 1))
            compact = area_px > 0.5 * (across + 1) * (along + 1) and along + 1 < 4.5 * (across + 1)
            # The tip of a moving shadow can be left over, in a ball's shape.
            self.blobs.append(
                Blob(at, area_px * self._upright_mm2 / _BALL_MM2, compact and not shaded, smear, whole)
            )
            return
        arm = self._plan.in_cells(cv2.drawContours(np.zeros_like(self._known), [contour], 0, (255,), -1))
        self._arm_since[arm & (self.t - self.arm_at > _ARM_PAUSE_S)] = self.t
        self.arm_at[arm], self.arm_from[widened(arm, 2)] = self.t, at
        if not whole or (arm & self.by_cards).sum() < _ONLY_CARDS * arm.sum():
            self.lingered_at[arm & (self.t - self._arm_since > _LINGERING_S)] = self.t
