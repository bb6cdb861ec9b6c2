"""The pictures of each piece: a portrait to show, and a few looks to recognise it by."""

import hashlib
from functools import partial

import numpy as np

from companion.collection.tables import packed, unpacked
from companion.store import Store
from models.pictures import Picture, fitted
from vision.recognition.faces import THUMBNAIL_PX, Album, thumbnail, upright

MOST_FACES = 4
MOST_TOY_LOOKS = 10
_PORTRAIT_PX = 380
_CLOSED = "closed:"  # Begins the digest of a toy's look as a ball.
_OF_ONE_STATE = f"FROM looks WHERE piece = ? AND (digest LIKE '{_CLOSED}%') = ? ORDER BY id"


def digest(picture: Picture) -> str:
    return hashlib.sha256(picture.tobytes()).hexdigest()[:16]


class Looks:
    """Pieces go by their ids."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._album: Album[str] = Album()
        self._albums_looks: tuple[object, ...] = ()

    def portrait(self, piece: str) -> Picture | None:
        """Its photo, or else how it first looked on the table. BGR or BGRA."""
        rows = self._store.read("SELECT picture FROM portraits WHERE piece = ?", (piece,))
        rows = rows or self._store.read(f"SELECT picture {_OF_ONE_STATE} LIMIT 1", (piece, False))
        return unpacked(rows[0][0]) if rows else None

    def set_portrait(self, piece: str, photo: Picture) -> None:
        small = fitted(photo, min(max(photo.shape), _PORTRAIT_PX))
        with self._store.writing() as database:
            database.execute("REPLACE INTO portraits VALUES (?, ?)", (piece, packed(small, ".jpg")))

    def add_scan(self, piece: str, face: Picture) -> None:
        """A card's straightened face, to show and to recognise."""
        with self._store.writing():
            self.set_portrait(piece, face)
            self.add_face(piece, face, digest(face))

    def add_face(self, piece: str, face: Picture, seen_as: str) -> None:
        self._add(piece, seen_as, thumbnail(face).tobytes(), upright(face), MOST_FACES)

    def add_toy(self, piece: str, cutout: Picture, seen_as: str, *, closed: bool = False) -> None:
        self._add(piece, _CLOSED * closed + seen_as, None, cutout, MOST_TOY_LOOKS)

    def of(self, piece: str, *, closed: bool = False) -> list[Picture]:
        rows = self._store.read(f"SELECT picture {_OF_ONE_STATE}", (piece, closed))
        return [unpacked(row[0]) for row in rows]

    def count(self, piece: str) -> int:
        return int(self._store.read("SELECT count(*) FROM looks WHERE piece = ?", (piece,))[0][0])

    def album(self) -> Album[str]:
        """Every face. It is made again only when the faces have changed."""
        faces = "FROM looks WHERE thumbnail IS NOT NULL"
        if (now := tuple(self._store.read(f"SELECT count(*), max(id) {faces}")[0])) != self._albums_looks:
            self._album, self._albums_looks = Album(), now
            for look, piece, small in self._store.read(f"SELECT id, piece, thumbnail {faces}"):
                picture = np.frombuffer(small, np.uint8).reshape(*THUMBNAIL_PX[::-1], 4)
                self._album.add_stored(piece, picture, partial(self._picture, look))
        return self._album

    def _picture(self, look: int) -> Picture:
        return unpacked(self._store.read("SELECT picture FROM looks WHERE id = ?", (look,))[0][0])

    def _add(self, piece: str, seen_as: str, small: bytes | None, picture: Picture, most: int) -> None:
        """A picture belongs to one piece, so naming it again undoes a slip. The first look always stays."""
        with self._store.writing() as database:
            database.execute("DELETE FROM looks WHERE digest = ?", (seen_as,))
            database.execute(
                "INSERT INTO looks VALUES (NULL, ?, ?, ?, ?)", (piece, seen_as, small, packed(picture))
            )
            state = piece, seen_as.startswith(_CLOSED)
            kept = database.execute(f"SELECT id {_OF_ONE_STATE}", state).fetchall()
            database.executemany("DELETE FROM looks WHERE id = ?", kept[1 : 1 - most])
