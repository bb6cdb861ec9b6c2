"""A collector's sheets as rows of cells under our own column names. All else is kept as text."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from companion.collection.collection import ID_LENGTH, ID_LETTERS, MOST_IN_DECK
from companion.collection.columns import PIECE_COLUMNS, comparable
from companion.collection.headings import DECK, LABEL, OWNED, SOLD, STATUS, WANTED, meanings, rank
from companion.collection.holding import Holding, blank_means, count_in, has_remark, holding, list_called
from companion.collection.labels import labelled, look_of
from companion.common.files import FileError
from companion.common.spreadsheet import Sheet, read_sheets
from companion.rules import SupportKind

_TOTAL = re.compile(r"(grand |sub-?)?totals?:?|sum:?", re.IGNORECASE)
_OUR_ID = re.compile(f"[{ID_LETTERS}]{{{ID_LENGTH}}}", re.IGNORECASE)


@dataclass
class Row:
    place: str
    cells: dict[str, str]  # The piece's columns that the sheet has, blank cells too.
    own: dict[str, str]  # The collector's own, likewise.
    headings: dict[str, str]  # What the sheet calls each of our columns.
    deck_names: tuple[str, ...]  # Those that the sheet has a column for.
    id: str = ""  # Blank unless it is one of ours.
    copies: int | None = None  # None where it is not said.
    wanted: bool | None = None  # Likewise.
    decks: Counter[str] = field(default_factory=Counter)
    implied: dict[str, str] = field(default_factory=dict)  # What its tab or headings say, if it does not.

    def keep(self, column: str, cell: str) -> None:
        """As the collector's own, since it says more than our column holds."""
        self.own[self.headings.get(column) or column.title()] = cell


def read_rows(path: Path, warnings: list[str]) -> list[Row]:
    sheets = read_sheets(path, rank)
    if not any(sheet.headings for sheet in sheets):
        raise FileError(f"{path}: no row of headings with 'name' or 'number' was found; is it a CSV file?")
    rows: list[Row] = []
    for sheet in sheets:
        whole = list_called(sheet.title) or (list_called(path.stem) if len(sheets) == 1 else None)
        if whole is Holding.GONE and len(sheets) > 1:
            warnings.append(f"{sheet.place}: left out, as a list of pieces that are gone")
        elif sheet.headings:
            if whole is Holding.WANTED and len(sheets) == 1:
                warnings.append(f"{sheet.place}: by its name, it is taken to be a wish list")
            rows += _SheetReader(sheet, whole is Holding.WANTED, warnings).rows()
        elif sheet.rows:
            warnings.append(f"{sheet.place}: left out, since it has no heading 'name' or 'number'")
    if sheets[0].western and (
        odd := next((n for r in rows if not (n := r.cells.get("name", "")).isascii()), "")
    ):
        warnings.append(f"{path}: if a name such as {odd!r:.40} is misspelt, save the sheet as UTF-8")
    return rows


class _SheetReader:
    def __init__(self, sheet: Sheet, wish_list: bool, warnings: list[str]) -> None:
        self._sheet, self._wish_list, self._warnings = sheet, wish_list, warnings
        columns = meanings(sheet, warnings)
        self._width = len(columns)
        self._at = {meaning: n for n, (meaning, _) in enumerate(columns) if meaning and meaning != LABEL}
        self._headings = {meaning: columns[n][1] for meaning, n in self._at.items()}
        self._pieces = [(name, n) for name, n in self._at.items() if name in PIECE_COLUMNS]
        self._decks = [name for name in self._at if name.startswith(DECK)]
        self._deck_names = tuple(name.removeprefix(DECK) for name in self._decks)
        self._labels = [(own, n) for n, (meaning, own) in enumerate(columns) if meaning == LABEL]
        self._own = [(own, n) for n, (meaning, own) in enumerate(columns) if own and not meaning]
        self._blank = {
            name: blank_means(row[n] for _, row in sheet.rows if len(row) > n and row != sheet.headings)
            for name, n in self._at.items()
            if name in (OWNED, STATUS)
        }
        self._implied = labelled(self._headings.get("name", "")) | labelled(sheet.title)

    def rows(self) -> Iterator[Row]:
        sheet = self._sheet
        for number, written in sheet.rows:
            place = f"{sheet.place}, row {number}"
            if any(written[len(sheet.headings) :]) and not sheet.title:
                raise FileError(f"{place}: it has more cells than there are headings; is a comma unquoted?")
            if written != sheet.headings and (
                row := self._row(written + [""] * (self._width - len(written)), place)
            ):
                yield row

    def _row(self, written: list[str], place: str) -> Row | None:
        said = {name: written[n] for name, n in self._at.items()}
        cells, own = ({name: written[n] for name, n in part} for part in (self._pieces, self._own))
        row = Row(place, cells, own, self._headings, self._deck_names, implied=self._implied)
        if _OUR_ID.fullmatch(id := said.get("id", "")):
            row.id = id.lower()
        elif id:
            row.keep("id", id)
        if not (row.id or any(cells.values())):
            if any(own.values()):
                self._warnings.append(f"{place}: left out, since it names no piece")
            return None
        self._take_looks(row)
        for heading, n in self._labels:
            if written[n] and not _take_label(cells, written[n], f"{place}, {heading!r}"):
                own[heading] = written[n]
        if _TOTAL.fullmatch(next(filter(None, written))) and not (
            cells.get("attribute") or cells.get("kind")
        ):
            self._warnings.append(f"{place}: left out, as a row of totals")
            return None
        if (held := self._holding(row, said)) is Holding.GONE:
            self._warnings.append(f"{place}: left out, as neither owned nor wanted")
            return None
        row.wanted = held and held is not Holding.OWNED
        for name in filter(said.__getitem__, self._decks):
            count = count_in(said[name], f"{place}, {name!r}")
            row.decks[name.removeprefix(DECK)] = 1 if count is None else min(count, MOST_IN_DECK + 1)
        return row

    def _take_looks(self, row: Row) -> None:
        """Collectors put a toy's finish and its attribute in one column or the other."""
        for column in ("treatment", "attribute"):
            if not (cell := row.cells.get(column)):
                continue
            look = look_of(cell)
            if look.cells or column == "treatment":
                row.cells |= {column: ""}
                row.cells |= {name: value for name, value in look.cells.items() if not row.cells.get(name)}
                if not look.whole or any(comparable(e, row.cells[e]) != v for e, v in look.cells.items()):
                    row.keep(column, cell)
                    taken = " ".join(row.cells[name] for name in look.cells) or "no special finish"
                    self._warnings.append(f"{self._sheet.place}: {cell!r:.40} counts as {taken}, and is kept")

    def _holding(self, row: Row, said: dict[str, str]) -> Holding | None:
        """Also takes the number of copies. None if the row says nothing of it."""
        counts = {
            count_in(said[name], f"{row.place}, {name!r}") for name in (OWNED, "copies") if said.get(name)
        }
        if len(counts - {None, 0}) > 1:
            raise FileError(f"{row.place}: 'owned' and 'copies' give different numbers; remove or rename one")
        row.copies = max(counts - {None}, default=None) or None  # type: ignore[type-var]
        words = [holding(said.get(name, "")) for name in (STATUS, OWNED, "copies")]
        for name in (OWNED, STATUS):
            if has_remark(said.get(name, "")):
                row.keep(name, said[name])
        if said.get(STATUS) and not words[0]:
            row.keep(STATUS, said[STATUS])
            self._warnings.append(f"{self._sheet.place}: {said[STATUS]!r:.40} is taken to mean owned")
        wants, sold = (
            holding(said.get(name) or "no") is not Holding.NOT_OWNED and said[name] != "0"
            for name in (WANTED, SOLD)
        )
        if Holding.GONE in words or sold:
            return Holding.GONE
        has = said.get(OWNED) or said.get(STATUS)
        unticked = not (has or counts) and Holding.NOT_OWNED in self._blank.values()
        if Holding.WANTED in words or (wants and not has) or (self._wish_list and not has):
            return Holding.WANTED
        if 0 in counts or Holding.NOT_OWNED in words or unticked:
            # Beside a column of wishes, the rest is only a checklist.
            return Holding.WANTED if wants or WANTED not in said else Holding.GONE
        if wants:
            row.keep(WANTED, said[WANTED])
        return Holding.OWNED if has or counts else None


def _take_label(cells: dict[str, str], label: str, place: str) -> bool:
    told = labelled(label)
    if (
        (cells.get("g") or cells.get("attribute"))
        and told.get("kind") not in (None, *SupportKind)
        and "sort" not in told
    ):
        return False  # A toy's colour, and not a card's.
    for name, value in told.items():
        if (stated := cells.get(name)) and comparable(name, stated) != comparable(name, value):
            if name in ("kind", "treatment"):
                return False
            raise FileError(f"{place}: the {name} is {label!r:.40} here and {stated!r:.40} in another column")
    cells |= {name: value for name, value in told.items() if not cells.get(name)}
    return bool(told)
