"""The players' own pictures of the pieces in a match."""

from collections.abc import Mapping

import cv2

from companion.collection import Collection
from companion.common.logs import passing_over
from companion.rules import Bakugan
from companion.rules.pieces import Piece
from companion.store import Store, StoreError
from models.pictures import Picture


def _readable(face: Picture) -> Picture:
    """Long side up. One that has been read has no alpha, and is the right way up however it is printed."""
    sideways = face.shape[1] > face.shape[0] and face.shape[2] == 4
    return cv2.rotate(face, cv2.ROTATE_90_CLOCKWISE) if sideways else face


class Photos:
    def __init__(self, store: Store) -> None:
        self.seen: Mapping[str, Picture] = {}  # The camera's picture of each gate's face.
        self._store = store
        self._kept: dict[str, Picture | None] = {}
        self._turned: dict[str, tuple[Picture, Picture]] = {}

    def of(self, piece: Piece) -> Picture | None:
        """From the collection."""
        piece = piece.to_keep if isinstance(piece, Bakugan) else piece
        if (key := repr(piece)) not in self._kept:
            self._kept[key] = None
            with passing_over(StoreError):
                self._kept[key] = Collection(self._store).photo(piece)
        return self._kept[key]

    def face(self, label: str) -> Picture | None:
        """The way round that the players last turned it."""
        if (seen := self.seen.get(label)) is None:
            return None
        was, turned = self._turned.get(label, (None, None))
        return turned if was is seen else _readable(seen)

    def turn(self, label: str, picture: Picture) -> None:
        if label in self.seen:
            self._turned[label] = self.seen[label], picture
