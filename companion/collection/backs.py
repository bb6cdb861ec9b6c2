"""The backs of the family's cards, as the camera has seen them."""

import logging

from companion.collection.tables import packed, unpacked
from companion.common.errors import InputError
from companion.store import Store, Topic
from models.pictures import Picture
from vision.lessons import Lessons

MOST_BACKS = 24
_TOPIC = Topic("backs", ("CREATE TABLE backs (id INTEGER PRIMARY KEY AUTOINCREMENT, picture BLOB NOT NULL)",))
_log = logging.getLogger(__name__)


def lessons_from(store: Store) -> Lessons:
    """For one game. A full or damaged disk must not stop it: the backs are merely learnt again."""

    def keep(back: Picture) -> None:
        try:
            store.use(_TOPIC)
            with store.writing() as database:
                newest = database.execute("INSERT INTO backs VALUES (NULL, ?)", (packed(back),)).lastrowid
                database.execute("DELETE FROM backs WHERE id <= ? - ?", (newest, MOST_BACKS))
        except InputError as error:
            _log.warning("A card's back could not be kept: %s", error)

    try:
        rows = store.read("SELECT picture FROM backs") if store.has(_TOPIC) else []
    except InputError as error:
        _log.warning("The cards' backs could not be read: %s", error)
        rows = []
    return Lessons([back for row in rows if (back := unpacked(row[0])).shape[2:] == (3,)], keep)
