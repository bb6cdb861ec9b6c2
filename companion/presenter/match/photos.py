"""The players' own pictures of the pieces in a match."""

import cv2

from companion.collection import Collection
from companion.common.logs import passing_over
from companion.rules import Bakugan
from companion.rules.pieces import Piece
from companion.store import Store, StoreError
from models.pictures import Picture


def readable(face: Picture | None) -> Picture | None:
    """Long side up. One that has been read has no alpha, and is the right way up however it is printed."""
    if face is not None and face.shape[1] > face.shape[0] and face.shape[2] == 4:
        return cv2.rotate(face, cv2.ROTATE_90_CLOCKWISE)
    return face


class Photos:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._kept: dict[str, Picture | None] = {}

    def of(self, piece: Piece) -> Picture | None:
        """From the collection."""
        piece = piece.to_keep if isinstance(piece, Bakugan) else piece
        if (key := repr(piece)) not in self._kept:
            self._kept[key] = None
            with passing_over(StoreError):
                self._kept[key] = Collection(self._store).photo(piece)
        return self._kept[key]
