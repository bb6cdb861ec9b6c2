"""Taking out patches of sun or shade that wander all over the table, as under a tree.

They make every place brighter or darker by about the same step, which is learnt from the patches themselves.
"""

from collections import deque

import cv2
import numpy as np

from models.pictures import Picture, Points
from vision.masks import difference, grown, share, shrunk, where
from vision.patterns import likeness

_FAINTEST = 16
_FEWEST_PATCHES, _LEAST_SHARE, _LEAST_SPREAD = 9, 0.03, 0.6
_SAME_GRAIN = 0.45  # A correlation.
_ALIKE = 0.97  # The cosine between two patches' steps.
_SLACK, _DEEPEST = 9, 1.25
_CLIPPED = 246
_GONE_S, _EVERY_S = 5.0, 0.15
_REMEMBERED, _PX_A_PATCH = 20, 40
_DARK = np.float32(8)


def is_scattered(changed: Picture) -> bool:
    """Whether a mask has many solid patches, far apart. Hands are few, and a slipped view leaves lines."""
    if cv2.countNonZero(changed) < _LEAST_SHARE * changed.size:
        return False
    patches = cv2.findContours(shrunk(changed, 1), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
    starts = [patch[0] for patch in patches if cv2.contourArea(patch) > 6]
    return (
        len(starts) >= _FEWEST_PATCHES
        and (np.ptp(starts, axis=0) > _LEAST_SPREAD * np.array(changed.shape[::-1])).all()
    )


class Dapple:
    def __init__(self) -> None:
        self._steps: Points | None = None  # From shade to sun: in levels, and as a logarithm.
        self._measured: deque[tuple[Points, Points]] = deque(maxlen=_REMEMBERED)
        self._tried = self._moved = -np.inf
        self._last: Picture | None = None

    @property
    def active(self) -> bool:
        return self._steps is not None

    def is_due(self, t: float) -> bool:
        return t - self._tried > _EVERY_S

    def learn(self, t: float, now: Picture, rest: Picture) -> bool:
        """Whether the two differ by such patches, through which the table's grain stays in its place."""
        self._tried, changed = t, _changed(now, rest)
        if not is_scattered(changed):
            return False
        inner, even = _of_each_patch(shrunk(changed, 1)), ~(grown(changed, 3) & ~shrunk(changed, 3))
        sun, shade = (each(now[inner], rest[inner]) + _DARK for each in (np.maximum, np.minimum))
        steps = sun - shade
        deep = steps.sum(1) >= np.median(steps.sum(1))
        step = np.median(steps[deep], axis=0)
        alike = steps @ step > _ALIKE * np.linalg.norm(steps, axis=1) * np.linalg.norm(step)
        grainy = share(where(difference(grown(rest, 1), shrunk(rest, 1)) > _FAINTEST / 2), even) > 0.1
        if alike.mean() < 0.6 or (grainy and likeness(now, rest, even) < _SAME_GRAIN):
            return False
        self._measured.append((step, np.median(np.log(sun / shade)[deep], axis=0)))
        self._steps, self._moved = np.median(self._measured, axis=0), t
        return True

    def without(self, t: float, now: Picture, rest: Picture) -> Picture:
        """The picture, as it is at rest wherever only the light differs."""
        if self._steps is None:
            return now
        if self._last is None or share(_changed(now, self._last)) > _LEAST_SHARE / 3:
            self._last, self._moved = now, t
        if t - self._moved > _GONE_S:
            self._steps = None
            self._measured.clear()
            return now
        differs = np.flatnonzero(difference(now, rest) > _SLACK)
        new, old = (each.reshape(-1, 3)[differs] + _DARK for each in (now, rest))
        known = np.where(np.maximum(new, old) - _DARK < _CLIPPED, np.float32(1), np.float32(0.01))
        # A reflection adds light, and sun on a matt table multiplies it.
        added = _is_along(new - old, self._steps[0], known, 1)
        multiplied = _is_along(np.log(new / old), self._steps[1], known, np.minimum(new, old))
        light = np.full(now.shape[:2], 255, np.uint8)
        light.flat[differs[~(added | multiplied)]] = 0
        return cv2.copyTo(rest, shrunk(cv2.medianBlur(light, 3), 1), now.copy())


def _changed(now: Picture, before: Picture) -> Picture:
    return where(difference(now, before) > _FAINTEST)


def _of_each_patch(mask: Picture) -> tuple[Points, ...]:
    """The rows and columns of some pixels, no more of a large patch than of a small one: it may be an arm."""
    _, labels, sizes, _ = cv2.connectedComponentsWithStats(mask)
    rows, columns = np.nonzero(mask)
    every = 1 + np.take(sizes[:, cv2.CC_STAT_AREA], labels[rows, columns].astype(int)) // _PX_A_PATCH
    picked = np.arange(len(rows)) % every == 0
    return rows[picked], columns[picked]


def _is_along(changes: Points, step: Points, known: Points, levels: Points | float) -> Points:
    """Whether each change is some part of the step, either way. `levels` turns a misfit into levels."""
    parts = ((changes * known) @ step / (known @ step**2)).clip(-_DEEPEST, _DEEPEST)
    misfit = np.abs((changes - np.outer(parts, step)) * known * levels)
    return np.asarray(np.maximum(np.maximum(misfit[:, 0], misfit[:, 1]), misfit[:, 2]) < _SLACK)
