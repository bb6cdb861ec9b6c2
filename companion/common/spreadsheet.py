"""Sheets as spreadsheets save and open them: CSV both ways, and .xlsx to read."""

import csv
import io
import logging
import re
import warnings
import zipfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from datetime import datetime, time
from itertools import islice
from pathlib import Path
from typing import Any

from companion.common.errors import InputError
from companion.common.exports import export_bytes
from companion.common.files import WESTERN, FileError, encoding_of, read_bytes, text_of

MOST_BYTES = 8_000_000
MOST_UNPACKED_BYTES = 30_000_000
MOST_ROWS = 20_000
MOST_COLUMNS = 200
MOST_TABS = 30
_MOST_ABOVE_HEADINGS = 50
_LONGEST_HEADINGS = 20_000
_FORMULA = re.compile(r"'*[=+\-@\t\r]")
_LAYOUT = re.compile(r"([$£€¥] ?)?([#,]*0+)(?:\.(0+))?( ?[$£€¥%])?")
_ZIP, _OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_log = logging.getLogger(__name__)

Rank = Callable[[Sequence[str]], int]  # How much a row is like the headings; 0 if not at all.


@dataclass(frozen=True)
class Sheet:
    """A CSV file, or one tab of a workbook."""

    place: str
    title: str
    headings: list[str]  # Empty if none were found.
    rows: list[tuple[int, list[str]]]  # Those below the headings that are not blank, with their numbers.
    western: bool = False  # Not saved as Unicode, so its letters were taken to be Western European.


def write_rows(path: Path, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    text = io.StringIO()
    csv.writer(text).writerows([cell and _as_text(cell) for cell in row] for row in (header, *rows))
    # Without the byte order mark, Excel misreads names in other scripts.
    export_bytes(path, text.getvalue().encode("utf-8-sig"))


def read_sheets(path: Path, rank: Rank) -> list[Sheet]:
    data = read_bytes(path, MOST_BYTES)
    if data.startswith((_ZIP, _OLD_OFFICE)):
        return _workbook(data, path, rank)
    encoding = encoding_of(data, path)
    rows = _filled(_csv_rows(text_of(data, encoding, path), path, rank), str(path), MOST_ROWS)
    return [Sheet(str(path), "", *_under_headings(rows, rank), encoding == WESTERN)]


def _csv_rows(text: str, path: Path, rank: Rank) -> Iterator[list[str]]:
    lines, count = io.StringIO(text.rstrip(" \t\r\n,;"), None), 0
    try:
        for row in csv.reader(lines, delimiter=_delimiter(text, rank), skipinitialspace=True, strict=True):
            count += 1
            yield row
    except csv.Error as error:
        raise FileError(f"{path}, row {count + 1}: a quotation mark is out of place ({error})") from None


def _delimiter(text: str, rank: Rank) -> str:
    """Titles, notes and ragged rows mislead the sniffer, so it sees only a heading that we know."""
    top = islice(io.StringIO(text[:_LONGEST_HEADINGS], None), _MOST_ABOVE_HEADINGS)
    line = max(
        (re.findall(r"[,;\t]?[^,;\t]+", line.replace('"', ""))[:MOST_COLUMNS] for line in top),
        key=_bare(rank),
    )
    at = next((n for n in range(len(line)) if _bare(rank)(line[: n + 1])), 0)
    sample = "".join(line[at : at + (1 if at else 2)])
    return csv.Sniffer().sniff(sample, ",;\t").delimiter if set(sample) & set(",;\t") else ","


def _bare(rank: Rank) -> Rank:
    return lambda cells: rank([cell.strip(",; \t\n") for cell in cells])


def _workbook(data: bytes, path: Path, rank: Rank) -> list[Sheet]:
    try:
        with warnings.catch_warnings(action="ignore"):  # Of styles and extensions that we do not need.
            return list(_tabs(io.BytesIO(data), path, rank))
    except InputError:
        raise
    except Exception:  # openpyxl lets through whatever its zip and XML readers raise.
        _log.info("%s cannot be read", path, exc_info=True)
        raise FileError(
            f"{path}: it is damaged, locked or in another format; save it as .xlsx or as a CSV file"
        ) from None


def _tabs(file: io.BytesIO, path: Path, rank: Rank) -> Iterator[Sheet]:
    import openpyxl

    with zipfile.ZipFile(file) as archive:
        if sum(member.file_size for member in archive.infolist()) > MOST_UNPACKED_BYTES:
            raise FileError(f"{path}: it unpacks to more than {MOST_UNPACKED_BYTES // 10**6} MB")
    with closing(openpyxl.load_workbook(file, read_only=True, data_only=True, keep_links=False)) as book:
        tabs, room = [tab for tab in book.worksheets if tab.sheet_state == "visible"], MOST_ROWS
        if len(tabs) > MOST_TABS:
            raise FileError(f"{path}: it has more than {MOST_TABS} tabs")
        for tab in tabs:
            place = f"{path}, tab {tab.title!r}" if len(tabs) > 1 else str(path)
            tab.reset_dimensions()  # Some programs state a wrong size.
            values = islice(tab.iter_rows(), 10 * MOST_ROWS)  # Formats may run to the foot.
            rows = _filled(
                ([_shown(cell) for cell in row[: MOST_COLUMNS + 1]] for row in values), place, room
            )
            room -= len(rows)
            yield Sheet(place, tab.title, *_under_headings(rows, rank))


def _shown(cell: Any) -> str:
    """Much as the spreadsheet shows it, so that a price of $4.50 does not become 4.5."""
    if isinstance(value := cell.value, datetime):
        return str(value.date() if value.time() == time() else value)
    if isinstance(value, bool) or not isinstance(value, int | float):
        return "" if value is None else str(value)
    # Leaves the sign of [$£-809], and drops colours and padding.
    layout = re.sub(
        r"\[\$([^-\]]*)[^\]]*\]|\[.*?\]|[_*].|[\"\\]", r"\1", cell.number_format.partition(";")[0]
    )
    if not (parts := _LAYOUT.fullmatch(layout)):
        return f"{value:.15g}"
    before, whole, decimals, after = parts.groups("")
    value *= 100 if after == "%" else 1
    shown = f"{value:0{whole.count('0')}.{len(decimals)}f}"
    return before + (shown if float(shown) == round(value, 9) else f"{value:.15g}") + after


def _filled(rows: Iterable[list[str]], place: str, most: int) -> list[tuple[int, list[str]]]:
    filled = []
    for number, row in enumerate(rows, 1):
        if any(row[MOST_COLUMNS:]):
            raise FileError(f"{place}, row {number}: it has more than {MOST_COLUMNS} columns")
        if any(cells := [cell and _as_typed(cell.strip()) for cell in row[:MOST_COLUMNS]]):
            filled.append((number, cells))
        if len(filled) > most or number > 10 * MOST_ROWS:
            raise FileError(f"{place}: it has more than {MOST_ROWS} rows")
    return filled


def _under_headings(
    rows: list[tuple[int, list[str]]], rank: Rank
) -> tuple[list[str], list[tuple[int, list[str]]]]:
    ranks = [rank(row) for _, row in rows[:_MOST_ABOVE_HEADINGS]]
    if not any(ranks):
        return [], rows
    at = ranks.index(max(ranks))
    return rows[at][1], rows[at + 1 :]


def _as_text(value: object) -> object:
    return f"'{value}" if isinstance(value, str) and _FORMULA.match(value) else value


def _as_typed(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell
