"""The collection's part of the store."""

from typing import TYPE_CHECKING

from companion.collection.mended import SINCE_EDITION_1, mending
from companion.store import Topic

if TYPE_CHECKING:
    from models.pictures import Picture

# A card's number, spelt just as its index is.
NUMBER = "CASE WHEN json_valid(fields) THEN lower(json_extract(fields, '$.number')) END"

TOPIC = Topic(
    "collection",
    (
        """
        CREATE TABLE pieces (
            id TEXT PRIMARY KEY, sort TEXT NOT NULL, name TEXT NOT NULL,
            fields TEXT NOT NULL, copies INTEGER NOT NULL
        );
        CREATE INDEX pieces_by_name ON pieces (name);
        CREATE TABLE portraits (
            piece TEXT PRIMARY KEY REFERENCES pieces ON DELETE CASCADE, picture BLOB NOT NULL
        );
        CREATE TABLE looks (
            id INTEGER PRIMARY KEY AUTOINCREMENT, piece TEXT NOT NULL REFERENCES pieces ON DELETE CASCADE,
            digest TEXT NOT NULL, thumbnail BLOB, picture BLOB NOT NULL
        );
        CREATE INDEX looks_by_piece ON looks (piece);
        CREATE INDEX looks_by_digest ON looks (digest);
        CREATE INDEX faces ON looks (id, piece, thumbnail) WHERE thumbnail IS NOT NULL;
        CREATE TABLE decks (key TEXT PRIMARY KEY, name TEXT NOT NULL);
        CREATE TABLE deck_pieces (
            deck TEXT NOT NULL REFERENCES decks ON DELETE CASCADE,
            piece TEXT NOT NULL REFERENCES pieces ON DELETE CASCADE
        );
        CREATE INDEX deck_pieces_by_piece ON deck_pieces (piece);
        CREATE TABLE corrections (
            id INTEGER PRIMARY KEY AUTOINCREMENT, digest TEXT NOT NULL UNIQUE,
            attribute TEXT, open INTEGER, picture BLOB NOT NULL, behind BLOB
        )
        """,
        mending(SINCE_EDITION_1),
        """
        ALTER TABLE decks ADD COLUMN changed REAL NOT NULL DEFAULT 0;
        ALTER TABLE pieces ADD COLUMN wanted INTEGER NOT NULL DEFAULT 0;
        ALTER TABLE pieces ADD COLUMN own TEXT NOT NULL DEFAULT '{}';
        CREATE INDEX pieces_by_number ON pieces (
            CASE WHEN json_valid(fields) THEN lower(json_extract(fields, '$.number')) END);
        """,
    ),
)


def packed(picture: "Picture", ending: str = ".png") -> bytes:
    import cv2

    return cv2.imencode(ending, picture)[1].tobytes()


def unpacked(data: bytes) -> "Picture":
    import cv2
    import numpy as np

    return np.asarray(cv2.imdecode(np.frombuffer(data, np.uint8), cv2.IMREAD_UNCHANGED))
