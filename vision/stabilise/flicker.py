"""Taking out the bands that a lamp on the mains rolls down a rolling shutter's picture."""

import cv2
import numpy as np

from models.pictures import Picture, Points, rows_scaled

_STRIPS, _ROWS, _SAMPLES = 6, 48, 3
_BANDS = np.arange(1.2, 8, 0.1)  # How many a picture may hold.
_FAINTEST, _DEEPEST = 0.018, 0.3
_FOLLOWING = 0.02
_EVERY_S, _LINGER_S = 0.25, 3.0  # How often bands are looked for, unless some were seen so lately.


def _as_on_sensor(picture: Picture) -> Picture:
    """A sensor's rows run along the picture's longer side."""
    return picture if picture.shape[1] >= len(picture) else cv2.transpose(picture)


def _strips(picture: Picture) -> Points:
    """The logarithm of each row's brightness, in a few strips side by side."""
    picture = _as_on_sensor(picture)
    sampled = cv2.cvtColor(cv2.resize(picture, (8 * _STRIPS, _SAMPLES * _ROWS)), cv2.COLOR_BGR2GRAY)
    return np.log(cv2.resize(sampled + np.float32(4), (_STRIPS, _ROWS), interpolation=cv2.INTER_AREA).T)


def _waves(bands: Points, rows: int) -> Points:
    """For each number of bands and each row: a sine, a cosine and a level."""
    turns = 2 * np.pi * np.outer(bands, np.arange(rows) + 0.5) / rows
    return np.stack([np.sin(turns), np.cos(turns), np.ones_like(turns)], -1)


_WAVES = _waves(_BANDS, _ROWS)


class Flicker:
    def __init__(self, t: float, first: Picture) -> None:
        self._usual = _strips(first)
        self._tried = self._banded = t  # At first, every frame is tried.

    def steadied(self, t: float, picture: Picture) -> Picture:
        """Bands are one even wave down the whole picture, which no arm, shadow or jolted edge is."""
        if t - self._banded > _LINGER_S and t - self._tried < _EVERY_S:
            return picture
        profiles, self._tried = _strips(picture) - self._usual, t
        self._usual += _FOLLOWING * profiles
        profile = np.median(profiles - np.median(profiles, 1, keepdims=True), 0)
        if np.median(np.abs(profile)) < _FAINTEST / 2:
            return picture
        best, wave, misfit = _best_wave(profile)
        if not max(_FAINTEST, 4 * misfit) < np.hypot(*wave) < _DEEPEST:
            return picture
        self._banded, lying = t, _as_on_sensor(picture)
        even = rows_scaled(lying, np.exp(-_waves(_BANDS[[best]], len(lying))[0, :, :2] @ wave))
        return even if lying is picture else cv2.transpose(even)


def _best_wave(profile: Points) -> tuple[int, Points, float]:
    """Which of `_WAVES` fits most rows, its sine and cosine, and how far it usually misses."""
    weights = np.ones((len(_BANDS), _ROWS))
    for _ in range(3):
        weighed = _WAVES.mT * weights[:, None]
        terms = np.linalg.solve(weighed @ _WAVES, weighed @ profile[:, None])
        misses = np.abs(profile - (_WAVES @ terms)[..., 0])
        weights = 1 / (1 + (misses / _FAINTEST) ** 2)
    best = int(weights.sum(1).argmax())
    return best, terms[best, :2, 0], float(np.median(misses[best]))
