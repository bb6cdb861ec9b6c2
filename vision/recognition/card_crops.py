"""The sharpest sight of one face, cut out of full-size frames as they go by."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from calibration.arrays import mapped
from calibration.outline import Outline
from models.pictures import Picture, Points
from vision.observations import Kind, Observation
from vision.pipeline import Scene
from vision.recognition.scanning.held import read_held_card, text_in
from vision.recognition.scanning.reading import CARD_PX, MARGIN_PX, CardScan, read_card
from vision.sources import Frame

_SIZE = CARD_PX[0] + 2 * MARGIN_PX, CARD_PX[1] + 2 * MARGIN_PX
_IN_HAND_MM = 85  # How far round a face in a hand its card may reach.
_HELD_UP_MM = 130  # A card of 95 mm looks this long once it is well above the table.
_SMALL, _THUMBNAIL = (12, 18), (10, 10)
_CHANGED = 25  # Levels, in any one part of the card.
_FRAMES_IN_HAND = 4  # After which the card may be anywhere.
# Each try cuts a little differently, in millimetres, since the networks' slips go with the cut.
_NUDGES = ((0, 0), (0.7, 0.4), (-0.5, -0.9))


@dataclass(frozen=True, eq=False)
class CardCrop:
    picture: Picture
    hidden: Picture | None  # None for a card in a hand, which has yet to be found in the picture.

    @cached_property
    def small(self) -> Picture:
        return cv2.resize(self.picture, _SMALL, interpolation=cv2.INTER_AREA)

    @cached_property
    def sharpness(self) -> float:
        grey = cv2.cvtColor(self.picture[::2, ::2], cv2.COLOR_BGR2GRAY)
        return float(np.abs(cv2.Laplacian(grey, cv2.CV_16S)).mean())

    def differs_from(self, other: "CardCrop | None") -> bool:
        return not other or int(cv2.absdiff(self.small, other.small).max()) > _CHANGED

    def read(self) -> CardScan | None:
        if self.hidden is None:
            return read_held_card(self.picture, text_in(self.picture))
        return read_card(self.picture, self.hidden)


class SharpestCrop:
    def __init__(self, seen: Observation) -> None:
        self.tries, self.stilled = 0, False
        self.lying = seen.kind is not Kind.CARD_SHOWN
        self._seen, self._frames = seen, 0
        self._scene: Scene | None = None
        self._best: CardCrop | None = None
        self._latest: CardCrop | None = None
        self._tried: CardCrop | None = None

    def see(self, frame: Frame, scene: Scene) -> None:
        """A frame in which the card has just changed may have a hand crossing it, and is passed over."""
        self._frames += 1
        self._scene, before, self._latest = scene, self._latest, self._cut(lambda: frame.picture, scene)
        if not (new := self._latest) or (self.lying and self._frames > 1 and new.differs_from(before)):
            return
        if not self._best or new.sharpness > self._best.sharpness:
            self._best = new

    def take(self, *, only_if_new: bool) -> CardCrop | None:
        """The sharpest since the last that was taken."""
        best, self._best = self._best, None
        if not best or (only_if_new and not best.differs_from(self._tried)):
            return None
        self.tries, self._tried = self.tries + 1, best
        return best

    def in_still(self, still: Picture) -> CardCrop | None:
        """A still has more pixels than the frames, and may also show more or less of the table."""
        crop = self._cut(lambda: still, self._scene) if self._scene else None
        return crop if crop and not crop.differs_from(self._latest) else None

    def _cut(self, frame: Callable[[], Picture], scene: Scene) -> CardCrop | None:
        """A frame's pixels are fetched only if the card is in it."""
        seen, view = self._seen, scene.view
        if not self.lying:
            if not seen.at or self._frames > _FRAMES_IN_HAND:
                return None
            side = round(2 * _IN_HAND_MM * view.px_per_mm(seen.at))
            return CardCrop(cv2.getRectSubPix(frame(), (side, side), view.to_pixel(seen.at).tolist()), None)
        card = next((each for each in scene.table.cards if each.id == seen.card_id), None)
        if not card or scene.blind or (card.hidden and self._frames > 1):
            return None
        outline = card.outline.shifted(np.array(_NUDGES[self.tries % len(_NUDGES)]))
        padded = np.multiply(outline.size, _SIZE) / CARD_PX
        onto_table = Outline(outline.x, outline.y, (padded[0], padded[1]), outline.degrees).onto_table(_SIZE)
        hidden = np.zeros(_SIZE[::-1], np.uint8)
        for toy in scene.hidden_by_toys:
            corners = np.clip(mapped(np.linalg.inv(onto_table), toy), -1e4, 1e4)
            cv2.fillConvexPoly(hidden, cv2.convexHull(corners.astype(np.int32)), 1)
        picture = view.from_above(frame(), onto_table, _SIZE)
        if view.mirrored:
            picture, hidden = cv2.flip(picture, 1), cv2.flip(hidden, 1)
        return CardCrop(picture, hidden)


def thumbnail(frame: Frame) -> Picture:
    small = frame.pyramid.shrunk(max(frame.pyramid.size) / 100)
    return cv2.resize(small, _THUMBNAIL, interpolation=cv2.INTER_AREA)


def is_steady(now: Picture, before: Picture | None) -> bool:
    """Of two thumbnails, in which a hand that only trembles stays the same."""
    return before is not None and int(cv2.absdiff(now, before).max()) <= _CHANGED


def lying_faces(scene: Scene) -> list[Points]:
    """The corners in the frame of each card that lies face up, and that no hand is over."""
    cards = (card for card in scene.table.cards if card.face_up > 0.5 and not card.hidden)
    return [scene.view.to_pixel(card.outline.corners(4)) for card in cards]


def held_up_px(scene: Scene) -> float:
    """The length in the frame from which a card is being held up."""
    return _HELD_UP_MM * scene.view.px_per_mm(scene.view.middle)
