"""The whole collection as a sheet, with a column for each deck."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from pathlib import Path

from companion.collection.collection import Collection, CollectionError, Item, to_choose_from
from companion.collection.columns import (
    COLUMNS,
    FIRST,
    cells_of,
    comparable,
    corrected,
    piece_from,
    sort_told,
)
from companion.collection.headings import DECK
from companion.collection.sheet_rows import Row, read_rows
from companion.collection.sorts import identity
from companion.common.files import FileError
from companion.formats.spreadsheet import write_rows
from companion.rules.pieces import Piece

_MOST_WARNINGS = 30


@dataclass
class Imported:
    added: int = 0
    changed: int = 0
    same: int = 0
    changes: list[str] = field(default_factory=list)  # To the pieces and decks that were there.
    warnings: list[str] = field(default_factory=list)

    def __str__(self) -> str:
        return f"{self.added} added, {self.changed} changed, {self.same} already there"


@dataclass
class _Entry:
    """What the sheet makes of one piece."""

    row: Row
    piece: Piece
    owned: Item | None


def export_csv(collection: Collection, path: Path) -> int:
    decks = {DECK + deck.name: Counter(item.id for item in deck.items) for deck in collection.decks()}
    rows = [
        cells_of(item.piece)
        | {"id": item.id, "copies": item.copies}
        | {name: held[item.id] for name, held in decks.items() if held[item.id]}
        for item in collection.items()
    ]
    used = {*FIRST, *(name for row in rows for name in row)}
    header = [*(name for name in COLUMNS if name in used), *decks]
    write_rows(path, header, ([row.get(name, "") for name in header] for row in rows))
    return len(rows)


def import_sheet(collection: Collection, path: Path) -> Imported:
    """All or nothing. It changes only what the sheet has a column and a row for, and removes no piece."""
    done = Imported()
    rows = read_rows(path, done.warnings)
    # Matched before the lock is taken, which a game may be waiting for.
    before = collection.items()
    entries = _entries(rows, before, done.warnings)
    with collection.store.writing():
        if (now := collection.items()) != before:
            raise CollectionError(f"the collection changed while {path} was read; import it again")
        decks: dict[str, dict[str, int]] = defaultdict(dict)
        items = {item.id: item for item in now}
        for entry in entries:
            item = _take(collection, entry, done)
            items[item.id] = item
            for deck, count in entry.row.decks.items():
                decks[deck][item.id] = count
        for deck, counts in decks.items():
            if any(counts.values()):
                _change_deck(collection, deck, counts, items, done)
    warnings = list(dict.fromkeys(done.warnings))
    more = [f"{path}: and {len(warnings) - _MOST_WARNINGS} more warnings"] * (len(warnings) > _MOST_WARNINGS)
    done.warnings = warnings[:_MOST_WARNINGS] + more
    return done


def _entries(rows: list[Row], items: list[Item], warnings: list[str]) -> list[_Entry]:
    """A piece that is listed twice is owned twice."""
    shelf, merged = _Shelf(items), dict[str, _Entry]()
    for row in rows:
        entry = shelf.entry(row, warnings)
        kept = merged.setdefault(entry.owned.id if entry.owned else row.id or identity(entry.piece), entry)
        if (first := kept.row) is not row:
            if row.id and first.id:
                raise FileError(f"{row.place}: an earlier row has the id {row.id}; leave a new piece's blank")
            if row.id:
                kept.piece = entry.piece
            first.copies, first.id = (first.copies or 1) + (row.copies or 1), first.id or row.id
            first.decks.update(row.decks)
    return list(merged.values())


class _Shelf:
    """Finds the owned piece that a row speaks of."""

    def __init__(self, items: list[Item]) -> None:
        self._items = items
        self._by_id = {item.id: item for item in items}
        self._by_identity = {identity(item.piece): item for item in reversed(items)}
        self._by_cells: dict[tuple[str, ...], dict[tuple[str, ...], list[Item]]] = {}

    def entry(self, row: Row, warnings: list[str]) -> _Entry:
        if owned := self._by_id.get(row.id):
            if row.cells.get("sort") and sort_told(row.cells) not in (None, owned.sort):
                raise FileError(
                    f"{row.place}: {row.id} is the id of another sort of piece; leave a new one's blank"
                )
            stated = {name: cell for name, cell in row.cells.items() if cell or name not in ("sort", "name")}
            piece, more = corrected(owned.piece, stated, row.place)
            warnings += more
            return _Entry(row, piece, owned)
        try:
            piece, more = piece_from(row.cells, row.place, whole=bool(row.id))
        except FileError as error:
            if owned := self._agreeing(row):
                return _Entry(row, owned.piece, owned)
            raise FileError(f"{error}{_unread(row, error)}") from None
        warnings += more
        if owned := self._by_identity.get(identity(piece)):
            return _Entry(row, owned.piece, owned)
        owned = None if row.id else self._agreeing(row)
        return _Entry(row, owned.piece if owned else piece, owned)

    def _agreeing(self, row: Row) -> Item | None:
        """The piece that is as the row says, and has more to it than the sheet has columns for."""
        if not (row.cells.get("name") or row.cells.get("number")):
            return None
        columns = tuple(name for name in sorted(row.cells) if name != "sort")
        if columns not in self._by_cells:
            index = self._by_cells[columns] = defaultdict[tuple[str, ...], list[Item]](list)
            for item in self._items:
                cells = cells_of(item.piece)
                index[tuple(comparable(name, str(cells.get(name, ""))) for name in columns)].append(item)
        alike = self._by_cells[columns].get(tuple(comparable(name, row.cells[name]) for name in columns), [])
        sort = sort_told(row.cells) if row.cells.get("sort") else None
        if len(alike := [item for item in alike if sort in (None, item.sort)]) > 1:
            raise FileError(f"{row.place}: it may mean {to_choose_from(alike)}; say which in a column 'id'")
        return next(iter(alike), None)


def _unread(row: Row, error: FileError) -> str:
    lacking = next((name for name in COLUMNS if f"{name!r} is missing" in str(error)), "sort")
    if not row.unread or lacking in row.cells or repr(lacking) not in str(error):
        return ""
    choices = " or ".join(f"{each!r:.40}" for each in row.unread[:8])
    return f"; if it is under {choices}, head that column {lacking!r}"


def _take(collection: Collection, entry: _Entry, done: Imported) -> Item:
    row, piece, owned = entry.row, entry.piece, entry.owned
    copies = row.copies or (owned.copies if owned else 1)
    if owned and (owned.piece, owned.copies) == (piece, copies):
        done.same += 1
        return owned
    try:
        item = collection.put(piece, copies, owned.id if owned else row.id)
    except CollectionError as error:
        raise FileError(f"{row.place}: {error}") from None
    done.added += not owned
    done.changed += bool(owned)
    if owned:
        old, new = ({"copies": each.copies} | cells_of(each.piece) for each in (owned, item))
        parts = [
            f"{name} from {old.get(name, 'blank')} to {new.get(name, 'blank')}"
            for name in COLUMNS
            if old.get(name) != new.get(name)
        ]
        done.changes.append(f"{owned.piece.name}: {', '.join(parts)}")
    return item


def _change_deck(
    collection: Collection, name: str, counts: dict[str, int], items: dict[str, Item], done: Imported
) -> None:
    """Pieces that the sheet does not list stay in the deck."""
    deck = collection.deck(name)
    old = Counter(item.id for item in deck.items) if deck else Counter()
    new = Counter({**old, **counts})
    if new != old:
        collection.save_deck(deck.name if deck else name, [items[id] for id in new.elements()])
    if new != old and deck:
        parts = [f"{items[id].piece.name} joins" for id in (new - old).elements()]
        parts += [f"{items[id].piece.name} leaves" for id in (old - new).elements()]
        done.changes.append(f"The deck {deck.name}: {', '.join(parts)}")
