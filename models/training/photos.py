"""A folder of toy photos: their labels, and which species are kept out of training."""

import csv
import re
import zlib
from dataclasses import dataclass, replace
from itertools import zip_longest
from pathlib import Path

from companion.common.errors import InputError
from companion.common.files import encoding_of, read_bytes, text_of
from models.classes import ATTRIBUTES

# Licensed figures are painted as their character, so their colour says nothing.
_REPAINTED = ("captain-america", "iron-man", "spider-man", "wolverine", "red-skull")
_STATES = ("open", "closed")
_ENDINGS = (".jpg", ".jpeg", ".png", ".webp", ".bmp")


@dataclass(frozen=True)
class Photo:
    path: Path
    open: bool
    attribute: str | None  # None where its colour does not show it.
    species: str

    @property
    def held_out(self) -> bool:
        """One species in six is only ever measured on. Balls have none, so each counts as one."""
        return is_held_out(self.species or self.path.name)


def is_held_out(name: str) -> bool:
    return zlib.crc32(name.encode()) % 6 == 0


def pictures_in(folder: Path) -> list[Path]:
    found = [f for f in sorted(folder.rglob("*")) if f.suffix.lower() in _ENDINGS and f.name[0] != "."]
    if not found:
        raise InputError(f"{folder}: not a folder with pictures in it")
    return found


def read_photos(folder: Path) -> list[Photo]:
    """Labelled by `labels.csv` or else by their names."""
    labels = folder / "labels.csv"
    photos = _listed(labels) if labels.exists() else [_named(file, folder) for file in pictures_in(folder)]
    repainted = [photo for photo in photos if any(name in photo.species for name in _REPAINTED)]
    return [replace(photo, attribute=None) if photo in repainted else photo for photo in photos]


def _named(file: Path, folder: Path) -> Photo:
    words = re.findall(r"[^\W\d_]+", str(file.relative_to(folder).with_suffix("")).lower())
    attributes = {word for word in words if word in ATTRIBUTES}
    if len(attributes) != 1:
        raise InputError(f"{file}: its name or folder must give one attribute, as in pyrus-dragonoid.jpg")
    species = "-".join(word for word in words if word not in (*ATTRIBUTES, *_STATES))
    return Photo(file, "closed" not in words, attributes.pop(), species)


def rows_of(sheet: Path, *columns: str) -> list[dict[str, str]]:
    data = read_bytes(sheet)
    header, *rows = csv.reader(text_of(data, encoding_of(data, sheet), sheet).splitlines())
    header = [name.strip().lower() for name in header]
    if missing := [name for name in columns if name not in header]:
        raise InputError(f"{sheet}: it has no column {missing[0]!r}; separate its columns with commas")
    return [dict(zip_longest(header, map(str.strip, row), fillvalue="")) for row in rows if any(row)]


def _listed(labels: Path) -> list[Photo]:
    return [
        Photo(
            labels.parent / row["file"],
            row["state"] == "open",
            row["attribute"] if row["plain"] == "1" else None,
            row["species"],
        )
        for row in rows_of(labels, "file", "state", "attribute", "species", "plain")
        if row["attribute"] in ATTRIBUTES
    ]
