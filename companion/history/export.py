"""Writing history out as files."""

import csv
import os
from itertools import count
from pathlib import Path

from platformdirs import user_documents_path

from calibration.files import FileError, write_json
from calibration.home import data_folder
from companion.history.matches import StoredMatch
from companion.history.tables import Rows
from companion.match_file import match_fields
from companion.store.errors import make_folder

_FORMULA = ("=", "+", "-", "@", "\t", "\r")


def export_path(name: str) -> Path:
    """A place where people will find it, under a name that replaces nothing."""
    folder = (
        data_folder() / "exports" if os.environ.get("BAKUREF_HOME") else user_documents_path() / "Bakuref"
    )
    make_folder(folder)
    first = folder / name
    paths = (first.with_stem(f"{first.stem}-{n}") if n > 1 else first for n in count(1))
    return next(path for path in paths if not path.exists())


def write_match(path: Path, match: StoredMatch) -> None:
    write_json(path, match_fields(match.start, (stored.move for stored in match.moves)))


def write_csv(path: Path, rows: Rows) -> None:
    try:
        # Without the byte order mark, Excel misreads names in other scripts.
        with path.open("w", encoding="utf-8-sig", newline="") as file:
            csv.writer(file).writerows([rows.columns, *(map(_as_text, row) for row in rows.values)])
    except OSError as error:
        raise FileError(f"{path}: cannot write it: {error.strerror}") from None


def _as_text(value: object) -> object:
    return f"'{value}" if isinstance(value, str) and value.startswith(_FORMULA) else value
