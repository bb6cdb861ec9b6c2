"""A card's four corners, to a fraction of a pixel, from pictures of before and after it was laid."""

import cv2
import numpy as np

from models.pictures import Picture, Points
from vision.masks import difference, grown, shrunk, where

_FAINTEST = 7
_LEAST_FILLED = 0.75
_PIECES = 8  # Of each side, measured apart.
_ROUNDED = 0.1  # Of a side, at each end.
_FINE = 0.5  # Pixels between samples across an edge.
_CROOKED = 0.012  # Of the card's size: how far the pieces of a side may be from its line.
_SHORTEST_PX = 12


def card_corners(before: Picture, after: Picture) -> Points | None:
    """Clockwise, for two crops of the same place with a rim of table round the change.

    None unless what changed has four straight, sharp sides.
    """
    change = difference(*(cv2.GaussianBlur(picture, (0, 0), 0.8) for picture in (before, after)))
    rim = np.concatenate([change[0], change[-1], change[:, 0], change[:, -1]])
    noise = float(np.median(rim))
    # A black border on dark wood needs a low threshold, and a shadow beside the card a high one.
    for level in (max(_FAINTEST, 3 * noise), max(3 * _FAINTEST, 6 * noise)):
        rough = _rough_corners(where(change > level))
        corners = None if rough is None else _sharpened(change.astype(np.float32), rough, noise)
        if corners is not None:
            return corners
    return None


def _rough_corners(mask: Picture) -> Points | None:
    reach = max(min(mask.shape) / 40, 1)
    solid = grown(shrunk(grown(cv2.medianBlur(mask, 3), reach), 2 * reach), reach)
    contours, _ = cv2.findContours(solid, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    if not contours:
        return None
    contour = max(contours, key=cv2.contourArea)
    hull = cv2.convexHull(contour).astype(np.float32)
    if len(hull) < 4 or cv2.contourArea(hull) < _SHORTEST_PX**2:
        return None
    corners = cv2.approxPolyN(hull, 4).reshape(-1, 2).astype(np.float32)
    area = cv2.contourArea(corners, oriented=True)
    if len(corners) != 4 or cv2.contourArea(contour) < _LEAST_FILLED * abs(area):
        return None
    return corners if area > 0 else corners[::-1]


def _sharpened(change: Picture, corners: Points, noise: float) -> Points | None:
    size = np.sqrt(cv2.contourArea(corners))
    for reach in (max(0.09 * size, 4), max(0.04 * size, 3)):
        ends = np.roll(corners, -1, 0)
        if np.linalg.norm(ends - corners, axis=1).min() < _SHORTEST_PX:
            return None
        sides = [_side(change, start, end, reach, noise) for start, end in zip(corners, ends, strict=True)]
        lines, crookedness = (np.array(column) for column in zip(*sides, strict=True))
        meetings = np.cross(np.roll(lines, 1, 0), lines)
        if not np.isfinite(crookedness).all() or np.abs(meetings[:, 2]).min() < 0.2:
            return None
        corners = meetings[:, :2] / meetings[:, 2:]
    return corners if crookedness.max() < max(_CROOKED * size, 0.5) else None


def _side(change: Picture, start: Points, end: Points, reach: float, noise: float) -> tuple[Points, float]:
    """The line of the edge near a side, and how far its pieces are from that line."""
    length = np.linalg.norm(end - start)
    along = (end - start) / length
    inwards = np.array([-along[1], along[0]])
    steps = np.linspace(_ROUNDED, 1 - _ROUNDED, _PIECES * max(round(length / _PIECES), 2)) * length
    depths = np.arange(-reach, reach, _FINE)
    places = (start + steps[:, None, None] * along + depths[:, None] * inwards).astype(np.float32)
    strip = cv2.remap(change, places[..., 0], places[..., 1], cv2.INTER_LINEAR, None, cv2.BORDER_REPLICATE)
    profiles = strip.reshape(_PIECES, -1, len(depths)).mean(1)
    found = np.array([_first_rise(profile, max(noise, 2)) for profile in profiles])
    seen = np.isfinite(found)
    if seen.sum() < 0.7 * _PIECES:
        return np.zeros(3), np.inf
    at, depth = steps.reshape(_PIECES, -1).mean(1)[seen], depths[0] + _FINE * found[seen]
    # The median of the slopes between pairs ignores a piece that met a nick or a neighbour.
    first, second = np.triu_indices(len(at), 1)
    slope = np.median((depth[second] - depth[first]) / (at[second] - at[first]))
    offset = np.median(depth - slope * at)
    normal = inwards - slope * along
    line = np.r_[normal, -normal @ start - offset]
    return line, float(np.quantile(np.abs(depth - slope * at - offset), 0.7))


def _first_rise(profile: Points, least: float) -> float:
    """Where the outermost clear step is, in samples; the card's art may make larger ones further in."""
    rise = profile[4:] - profile[:-4]
    left, middle, right = rise[:-2], rise[1:-1], rise[2:]
    peaks = np.flatnonzero((middle > left) & (middle >= right) & (middle > max(0.25 * rise.max(), least)))
    if not len(peaks):
        return np.nan
    n = peaks[0]
    return float(n + 3 + (left[n] - right[n]) / (2 * (left[n] - 2 * middle[n] + right[n])))
