"""The folder of toy photos: its labels, and which species are kept out of training."""

import csv
import zlib
from dataclasses import dataclass
from pathlib import Path

from models.classes import ATTRIBUTES

# Licensed figures are painted as their character, so their colour says nothing.
_REPAINTED = ("captain-america", "iron-man", "spider-man", "wolverine", "red-skull")
_COLUMNS = ("file", "state", "attribute", "species", "plain")


@dataclass(frozen=True)
class Photo:
    path: Path
    open: bool
    attribute: str
    species: str

    @property
    def held_out(self) -> bool:
        """One species in six is only ever measured on. Balls have none, so each counts as one."""
        return zlib.crc32((self.species or self.path.name).encode()) % 6 == 0


def read_photos(folder: Path) -> list[Photo]:
    """The photos in `labels.csv` whose toy wears its attribute's usual colour."""
    labels = folder / "labels.csv"
    with labels.open(encoding="utf-8-sig", newline="") as file:
        reader = csv.DictReader(file)
        if missing := set(_COLUMNS) - set(reader.fieldnames or ()):
            raise ValueError(f"{labels}: no column named {', '.join(sorted(missing))}")
        return [
            Photo(folder / row["file"], row["state"] == "open", row["attribute"], row["species"])
            for row in reader
            if row["plain"] == "1"
            and row["attribute"] in ATTRIBUTES
            and not any(name in row["species"] for name in _REPAINTED)
        ]
