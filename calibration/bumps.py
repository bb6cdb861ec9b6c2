"""Finding the table again after the whole picture has changed."""

from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from calibration.view import View

_FEATURES = 2000
_LEAST_AGREEING = 30


def realigned(view: View, before: NDArray[Any], after: NDArray[Any]) -> View | None:
    """The view in which `after` shows the table that `before` did, or None if it does not."""
    finder = cv2.ORB.create(_FEATURES, fastThreshold=8)
    (old_points, old_looks), (new_points, new_looks) = (
        finder.detectAndCompute(cv2.equalizeHist(cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY)), None)
        for picture in (before, after)
    )
    if min(len(old_points), len(new_points)) < _LEAST_AGREEING:
        return None
    # A checked cloth matches itself anywhere, so only features with one clear partner count.
    pairs = cv2.BFMatcher(cv2.NORM_HAMMING).knnMatch(old_looks, new_looks, k=2)
    matches = [best for best, second in pairs if best.distance < 0.75 * second.distance]
    if len(matches) < _LEAST_AGREEING:
        return None
    old = np.array([old_points[match.queryIdx].pt for match in matches])
    new = np.array([new_points[match.trainIdx].pt for match in matches])
    moved, agreeing = cv2.findHomography(old, new, cv2.RANSAC, 2.0)
    if moved is None or agreeing.sum() < max(_LEAST_AGREEING, len(matches) / 3):
        return None
    if np.median(np.linalg.norm(new - old, axis=1)[agreeing.ravel() > 0]) < 1:
        return view
    return view.moved(moved)
