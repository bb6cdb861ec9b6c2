"""Which of the known cards a face is: a quick sift of thumbnails, then a close look at the likeliest."""

from collections.abc import Callable, Container
from dataclasses import dataclass
from typing import Generic

import cv2
import numpy as np

from models.pictures import Picture, Points
from vision.recognition.overlay import FACE_PX, OFF_PX, Overlay, overlay
from vision.recognition.verdict import Key, Verdict

THUMBNAIL_PX = (12, 19)

_KEPT_PX = (120, 190)
_CLOSE_LOOKS = 8
_WORTH_A_LOOK = 0.55  # Of the best thumbnail's score.
_EITHER_WAY = 0.8
_ALIKE = 0.6  # The fit of a poor view of the same card, but also of a card that shares its frame.
_MUCH_HIDDEN, _FIT_IF_HIDDEN = 0.62, 0.55  # With a toy in the way, a poorer fit is worth asking about.
_STANDING_OUT = 0.18
_SAME = 0.72
_FLAWLESS = 1.85
_CLEAR_LEAD = 0.7
_FAR_AHEAD = 0.25  # In fit.
_PASSABLE = 0.4  # The fit that will do for a face that has to be one of a few.


def upright(picture: Picture) -> Picture:
    """A card's picture in BGRA, long side up and no larger than matching needs."""
    if picture.shape[1] > picture.shape[0]:
        picture = cv2.rotate(picture, cv2.ROTATE_90_CLOCKWISE)
    picture = picture if picture.shape[0] <= _KEPT_PX[1] else _sized(picture, _KEPT_PX)
    return picture if picture.shape[2] == 4 else cv2.cvtColor(picture, cv2.COLOR_BGR2BGRA)


def thumbnail(picture: Picture) -> Picture:
    return _sized(upright(picture), THUMBNAIL_PX)


@dataclass(frozen=True)
class _View(Generic[Key]):
    key: Key
    thumbnail: Picture
    picture: Callable[[], Picture]


class Album(Generic[Key]):
    """Known faces, with any number of pictures of each."""

    def __init__(self) -> None:
        self._views: list[_View[Key]] = []
        self._sketches = np.empty((0, 0), np.float32)

    def add(self, key: Key, picture: Picture) -> None:
        kept = upright(picture)
        self.add_stored(key, thumbnail(kept), lambda: kept)

    def add_stored(self, key: Key, small: Picture, fetch: Callable[[], Picture]) -> None:
        """A picture that is fetched only when its thumbnail is among the likeliest."""
        self._views.append(_View(key, small, fetch))

    def recognise(
        self, face: Picture, among: Container[Key] | None = None, *, closed: bool = False
    ) -> Verdict[Key]:
        """With `closed` the face has to be a known one, so the clear best will do, however flawed."""
        looks, crowded = self._looks(_sized(upright(face), FACE_PX), among)
        if not looks:
            return Verdict()
        (key, best), *others = looks
        if not (best.fit > _PASSABLE if closed else _alike(best) or _stands_out([look for _, look in looks])):
            return Verdict()
        rivals = [other for other, look in others if not _beats(best, look)]
        # A flaw may be all that marks a twin which is not in the album.
        if not rivals and not crowded and (closed or (best.fit > _SAME and best.flaw < _FLAWLESS)):
            return Verdict((key,), sure=True)
        near = (
            other for other, look in others if other in rivals or look.fit > _ALIKE or _fits_what_shows(look)
        )
        return Verdict((key, *near))

    def _looks(self, face: Picture, among: Container[Key] | None) -> tuple[list[tuple[Key, Overlay]], bool]:
        """Each likely card's best overlay, best first, and whether there were too many twins to look at."""
        rows = [n for n, view in enumerate(self._views) if among is None or view.key in among]
        if not rows:
            return [], False
        if len(self._sketches) != len(self._views):
            self._sketches = _sketches(np.stack([view.thumbnail for view in self._views]))
        scores = (self._sketches @ _nudged(face).T)[rows].reshape(len(rows), 2, -1).max(2)
        either = scores.max(1)
        order = np.argsort(-either, kind="stable")[: (either >= _WORTH_A_LOOK * either.max()).sum()]
        best: dict[Key, Overlay] = {}
        fit = 0.0
        for n in order[:_CLOSE_LOOKS]:
            view = self._views[rows[n]]
            known = _sized(upright(view.picture()), FACE_PX)
            ways = [way for way in (0, 1) if scores[n, way] >= _EITHER_WAY * scores[n].max()] or [0]
            look = max((overlay(face, _turned(known, way)) for way in ways), key=lambda each: each.fit)
            if view.key not in best or _merit(look) > _merit(best[view.key]):
                best[view.key] = look
            fit = look.fit
        unseen = any(self._views[rows[n]].key not in best for n in order[_CLOSE_LOOKS : 2 * _CLOSE_LOOKS])
        return sorted(best.items(), key=lambda pair: -_merit(pair[1])), unseen and fit > _SAME


def _merit(look: Overlay) -> float:
    return look.fit - 0.02 * min(look.flaw, 5)


def _alike(look: Overlay) -> bool:
    return look.fit > _SAME or (look.fit > _ALIKE and look.flaw < 1.5 * _FLAWLESS)


def _fits_what_shows(look: Overlay) -> bool:
    return bool(look.shared.mean() < _MUCH_HIDDEN and look.fit > _FIT_IF_HIDDEN)


def _stands_out(looks: list[Overlay]) -> bool:
    """Cards that only share a frame with the face all fit about as well as each other."""
    best, *others = looks
    return _fits_what_shows(best) and all(best.fit - other.fit > _STANDING_OUT for other in others)


def _beats(best: Overlay, rival: Overlay) -> bool:
    refuted = best.flaw < _FLAWLESS < rival.flaw / 2
    return refuted or best.fit - rival.fit > _FAR_AHEAD or best.lead_over(rival) > _CLEAR_LEAD


def _sized(picture: Picture, size: tuple[int, int]) -> Picture:
    return cv2.resize(picture, size, interpolation=cv2.INTER_AREA)


def _turned(picture: Picture, half_turns: int) -> Picture:
    return cv2.rotate(picture, cv2.ROTATE_180) if half_turns else picture


def _nudged(face: Picture) -> Points:
    """Sketches of the face either way up, and shifted as a card's outline may have been."""
    padded, starts = np.pad(face, ((OFF_PX,), (OFF_PX,), (0,)), "edge"), range(2, 2 * OFF_PX, 3)
    shifted = [padded[y : y + FACE_PX[1], x : x + FACE_PX[0]] for y in starts for x in starts]
    return _sketches(np.stack([thumbnail(_turned(each, way)) for way in (0, 1) for each in shifted]))


def _sketches(thumbnails: Picture) -> Points:
    """Unit vectors of the steps in colour between neighbours, which light and glare leave nearly alone."""
    inner = thumbnails[:, 1:-1, 1:-1]
    colour, shown = inner[..., :3].astype(np.float32), inner[..., 3:] > 250
    colour -= 0.6 * colour.mean(3, keepdims=True)  # Frames are in light and dark; art is in colour.
    down = np.diff(colour, axis=1) * (shown[:, 1:] & shown[:, :-1])
    across = np.diff(colour, axis=2) * (shown[:, :, 1:] & shown[:, :, :-1])
    steps = np.hstack([each.reshape(len(inner), -1) for each in (down, across)])
    steps /= np.sqrt(np.abs(steps) + 1)
    return np.asarray(steps / (np.linalg.norm(steps, axis=1, keepdims=True) + 1e-6))
