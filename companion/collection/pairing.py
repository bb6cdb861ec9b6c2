"""Which of the collection's pieces each row of a sheet speaks of."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product

from companion.catalogue.piece_json import UNKNOWN
from companion.collection import own_columns
from companion.collection.collection import Item, to_choose_from
from companion.collection.columns import cells_of, comparable, corrected, sort_told
from companion.collection.row_pieces import corrected_piece, new_piece
from companion.collection.sheet_rows import Row
from companion.collection.sorts import identity
from companion.common.files import FileError
from companion.rules import Bakugan
from companion.rules.pieces import Detail, Piece, plain


@dataclass
class Entry:
    """What the sheet makes of one piece."""

    row: Row
    piece: Piece | None  # None while the row is too little to make one of.
    item: Item | None = None
    refusal: FileError | None = None

    @property
    def wanted(self) -> bool:
        """A row with an id changes nothing that it does not state."""
        return (
            self.item.wanted
            if self.item and self.row.id and self.row.wanted is None
            else bool(self.row.wanted)
        )

    @cached_property
    def described(self) -> Hashable:
        cells = self.row.cells
        return identity(self.piece) if self.piece else tuple((e, comparable(e, cells[e])) for e in cells)

    @property
    def key(self) -> Hashable:
        """Equal for rows that list the very same thing."""
        return self.described, own_columns.comparable(self.row.own), self.wanted

    def absorb(self, other: "Entry") -> None:
        """A piece that is listed twice is owned twice."""
        self.row.copies = (self.row.copies or 1) + (other.row.copies or 1)
        self.row.decks.update(other.row.decks)
        self.row.deck_names = tuple(dict.fromkeys((*self.row.deck_names, *other.row.deck_names)))


def entries(rows: Sequence[Row], items: Sequence[Item], warnings: list[str]) -> list[Entry]:
    """In the sheet's order, with no two for one item."""
    found = _read(rows, {item.id: item for item in items}, warnings)
    if all(entry.item for entry in found):
        return found
    shelf = _Shelf(items, {entry.item.id for entry in found if entry.item})
    for way in (shelf.with_the_same_notes, shelf.the_same, shelf.agreeing):
        shelf.pair(found, way, lambda entry, item: entry.wanted == item.wanted)
    for way in (shelf.the_same, shelf.agreeing):
        shelf.pair(found, way, lambda entry, _: not entry.wanted)  # A wish has come true.
    kept = []
    for entry in _merged(found):
        if not entry.item and entry.wanted and shelf.free([*shelf.the_same(entry), *shelf.agreeing(entry)]):
            warnings.append(f"{entry.row.place}: it is in the collection, and stays there as owned")
        elif entry.piece:
            kept.append(entry)
        elif entry.wanted:
            warnings.append(f"{entry.refusal}. It is not owned, and is left out")
        else:
            raise entry.refusal or AssertionError
    return kept


def _read(rows: Iterable[Row], by_id: dict[str, Item], warnings: list[str]) -> list[Entry]:
    found: dict[Hashable, Entry] = {}
    for row in rows:
        if row.id in found:
            raise FileError(f"{row.place}: an earlier row has the id {row.id}; leave a new piece's blank")
        if item := by_id.get(row.id):
            entry = Entry(row, corrected_piece(row, item, warnings), item)
        else:
            try:
                entry = Entry(row, new_piece(row, warnings))
            except FileError as error:
                entry = Entry(row, None, refusal=error)
        if (first := found.setdefault(row.id or entry.key, entry)) is not entry:
            first.absorb(entry)
    return list(found.values())


def _merged(found: Sequence[Entry]) -> list[Entry]:
    """A row that was typed below an export's, for the same thing, is one more of it."""
    if not any(entry.row.id for entry in found):
        first, kept = {}, list(found)
    else:
        first, kept = (
            {entry.key: entry for entry in sorted(found, key=lambda e: (bool(e.item), bool(e.row.id)))},
            [],
        )
    for entry in found if first else ():
        if entry.item or (twin := first[entry.key]) is entry or (entry.row.id and twin.row.id):
            kept.append(entry)
        else:
            twin.absorb(entry)
    # Copies that were counted together are now listed one by one.
    listed = Counter((entry.described, entry.wanted) for entry in kept)
    for entry in kept:
        entry.row.copies = entry.row.copies or (1 if listed[entry.described, entry.wanted] > 1 else None)
    return kept


class _Shelf:
    """Each way of matching looks only among a row's namesakes, so that the work grows with the sheet."""

    def __init__(self, items: Iterable[Item], taken: set[str]) -> None:
        self._taken, self._named = taken, defaultdict[str, list[Item]](list)
        self._indexes: dict[tuple[str, tuple[str, ...]], dict[Hashable, list[Item]]] = {}
        for item in items:
            self._named[plain(item.piece.name)].append(item)
            if number := getattr(item.piece, "number", None):
                self._named[f"#{plain(number)}"].append(item)

    def free(self, items: Iterable[Item]) -> list[Item]:
        return [item for item in items if item.id not in self._taken]

    def pair(
        self, found: Sequence[Entry], way: Callable[[Entry], list[Item]], fits: Callable[[Entry, Item], bool]
    ) -> None:
        waiting = Counter(entry.described for entry in found if not entry.item)
        for entry in (each for each in found if not each.item):
            if not (items := [item for item in self.free(way(entry)) if fits(entry, item)]):
                continue
            own = own_columns.comparable(entry.row.own)
            shared = [len(own & own_columns.comparable(item.own)) for item in items]
            best = [item for item, count in zip(items, shared, strict=True) if count == max(shared)]
            changes = own or entry.row.copies or any(entry.row.decks.values()) or way == self.agreeing
            if len(best) > waiting[entry.described] and changes and way != self.with_the_same_notes:
                raise FileError(
                    f"{entry.row.place}: it may mean {to_choose_from(best)}; say which in a column 'id'"
                )
            waiting[entry.described] -= 1
            entry.item, entry.piece = best[0], _filled_in(best[0].piece, entry.row)
            self._taken.add(best[0].id)

    def the_same(self, entry: Entry) -> list[Item]:
        if not entry.piece:
            return []
        return self._index(plain(entry.piece.name), (), lambda item: identity(item.piece)).get(
            entry.described, []
        )

    def with_the_same_notes(self, entry: Entry) -> list[Item]:
        if not entry.piece:
            return []
        index = self._index(
            plain(entry.piece.name), ("own",), lambda e: (identity(e.piece), own_columns.comparable(e.own))
        )
        return index.get((entry.described, own_columns.comparable(entry.row.own)), [])

    def agreeing(self, entry: Entry) -> list[Item]:
        """Those that are as the row says, and have more to them than it says, or less that is known."""
        row = entry.row
        name = plain(row.cells.get("name", "")) or "#" + comparable("number", row.cells.get("number", ""))
        if row.id or name not in self._named:
            return []
        cells = {
            column: comparable(column, cell)
            for column, cell in sorted(row.cells.items())
            if column != "sort" and (cell.strip(UNKNOWN) or column not in (*Detail, "name"))
        }

        def key(item: Item) -> Hashable:
            its = cells_of(item.piece)
            return tuple(comparable(column, str(its.get(column, ""))) for column in cells)

        index = self._index(name, ("cells", *cells), key)
        keys = product(
            *((cell, UNKNOWN) if column in tuple(Detail) else (cell,) for column, cell in cells.items())
        )
        sort = sort_told(row.cells) if row.cells.get("sort") or entry.piece else None
        return [item for each in keys for item in index.get(each, ()) if sort in (None, item.sort)]

    def _index(
        self, name: str, by: tuple[str, ...], key: Callable[[Item], Hashable]
    ) -> dict[Hashable, list[Item]]:
        if (name, by) not in self._indexes:
            index = self._indexes[name, by] = defaultdict[Hashable, list[Item]](list)
            for item in self._named.get(name, ()):
                index[key(item)].append(item)
        return self._indexes[name, by]


def _filled_in(piece: Piece, row: Row) -> Piece:
    """With what the row tells of a toy that was not known."""
    unknown = piece.unknown if isinstance(piece, Bakugan) else ()
    told = {str(detail): row.cells[detail] for detail in unknown if row.cells.get(detail)}
    return corrected(piece, told, row.place)[0] if told else piece
