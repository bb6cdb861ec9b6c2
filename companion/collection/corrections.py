"""Crops of the calls that players put right, kept for tuning the detector to this table."""

from collections.abc import Iterator
from dataclasses import dataclass

from companion.collection.looks import digest
from companion.collection.tables import TOPIC, packed, unpacked
from companion.store import Store
from models.classes import CROP_PX
from models.pictures import Picture, fitted

MOST_BYTES = 20_000_000
_SIZE = "length(picture) + coalesce(length(behind), 0)"


@dataclass(frozen=True, eq=False)
class Correction:
    """What the middle of a crop really shows. With no attribute, it is no toy."""

    number: int
    picture: Picture
    behind: Picture | None  # The same square before the toy came.
    attribute: str | None
    open: bool


class Corrections:
    def __init__(self, store: Store) -> None:
        store.use(TOPIC)
        self._store = store

    def __iter__(self) -> Iterator[Correction]:
        rows = self._store.read("SELECT id, picture, behind, attribute, open FROM corrections ORDER BY id")
        for number, picture, behind, attribute, is_open in rows:
            yield Correction(number, unpacked(picture), behind and unpacked(behind), attribute, bool(is_open))

    def size(self) -> tuple[int, int]:
        """How many there are, and their bytes."""
        ((count, size),) = self._store.read(f"SELECT count(*), coalesce(sum({_SIZE}), 0) FROM corrections")
        return count, size

    def keep(self, picture: Picture, behind: Picture | None, attribute: str | None, is_open: bool) -> None:
        """The last word on a picture stands, and the oldest make room."""
        crops = [None if each is None else packed(fitted(each, CROP_PX)) for each in (picture, behind)]
        with self._store.writing() as database:
            database.execute(
                "REPLACE INTO corrections VALUES (NULL, ?, ?, ?, ?, ?)",
                (digest(picture), attribute, is_open, *crops),
            )
            while self.size()[1] > MOST_BYTES:
                database.execute("DELETE FROM corrections WHERE id = (SELECT min(id) FROM corrections)")
