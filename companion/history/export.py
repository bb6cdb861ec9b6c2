"""Writing history out as files."""

from pathlib import Path

from calibration.files import write_json
from companion.history.matches import StoredMatch
from companion.history.tables import Rows
from companion.match_file import match_fields
from companion.spreadsheet import write_rows


def write_match(path: Path, match: StoredMatch) -> None:
    write_json(path, match_fields(match.start, (stored.move for stored in match.moves)))


def write_csv(path: Path, rows: Rows) -> None:
    write_rows(path, rows.columns, rows.values)
