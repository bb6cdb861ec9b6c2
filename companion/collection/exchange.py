"""The whole collection as a sheet, with the collector's own columns and one for each deck."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from companion.collection import own_columns
from companion.collection.collection import Collection, CollectionError, Item
from companion.collection.columns import COLUMNS, FIRST, cells_of
from companion.collection.headings import DECK, exported_heading
from companion.collection.own_columns import OwnColumnError
from companion.collection.pairing import Entry, entries
from companion.collection.sheet_rows import read_rows
from companion.common.files import FileError
from companion.common.messages import joined, say, translatable
from companion.common.spreadsheet import write_rows
from companion.rules.pieces import plain

_MOST_WARNINGS = 30


@dataclass
class Imported:
    added: int = 0
    wished: int = 0  # Added to the wish list.
    changed: int = 0
    same: int = 0
    changes: list[str] = field(default_factory=list)  # To the pieces and decks that were there.
    own_headings: list[str] = field(default_factory=list)  # Those that are new to the collection.
    warnings: list[str] = field(default_factory=list)

    def __str__(self) -> str:
        return self.lines[0]

    @property
    def lines(self) -> list[str]:
        wished = say("{count} put on the wish list", count=self.wished) if self.wished else ""
        added = joined((say("{count} added", count=self.added), wished))
        counts = translatable(
            "{added}, {changed} changed, {same} already there",
            added=added,
            changed=self.changed,
            same=self.same,
        )
        own = translatable("Kept as your own columns: {headings}", headings=", ".join(self.own_headings))
        return [counts, *[own] * bool(self.own_headings), *self.changes]


def export_csv(collection: Collection, path: Path) -> int:
    """A piece on the wish list has 0 copies."""
    with collection.store.reading():
        items, decks = collection.items(wanted=None), collection.decks()
        own = {plain(heading): exported_heading(heading) for heading in collection.own_headings()}
    rows = {item.id: cells_of(item.piece) | {"id": item.id, "copies": item.owned} for item in items}
    used = {*FIRST, *(name for row in rows.values() for name in row)}
    for item in items:
        rows[item.id] |= {own[plain(heading)]: cell for heading, cell in item.own.items()}
    for deck in decks:
        for id, count in Counter(item.id for item in deck.items).items():
            rows[id][DECK + deck.name] = count
    header = [*(name for name in COLUMNS if name in used), *own.values(), *(DECK + e.name for e in decks)]
    write_rows(path, header, ([row.get(name, "") for name in header] for row in rows.values()))
    return len(rows)


def import_sheet(collection: Collection, path: Path) -> Imported:
    """All or nothing. It changes only what the sheet has a column and a row for, and removes no piece."""
    done = Imported()
    rows = read_rows(path, done.warnings)
    # Matched before the lock is taken, which a game may be waiting for.
    version = collection.store.version()
    items = {item.id: item for item in collection.items(wanted=None)}
    found = entries(rows, list(items.values()), done.warnings)
    with collection.store.writing():
        if collection.store.version() != version and collection.items(wanted=None) != list(items.values()):
            raise CollectionError(f"the collection changed while {path} was read; import it again")
        _take(collection, found, items, done)
    warnings = list(dict.fromkeys(done.warnings))
    more = [f"{path}: and {len(warnings) - _MOST_WARNINGS} more warnings"] * (len(warnings) > _MOST_WARNINGS)
    done.warnings = warnings[:_MOST_WARNINGS] + more
    return done


def _take(collection: Collection, found: Iterable[Entry], items: dict[str, Item], done: Imported) -> None:
    listed = {entry.row.id for entry in found}
    decks, to_write = defaultdict[str, dict[str, int]](dict), []
    listed_for = defaultdict[tuple[str, ...], set[str]](set)  # The pieces under each tab's deck columns.
    for entry in found:
        row = entry.row
        try:
            item = _item(entry, entry.item.id if entry.item else row.id or collection.unused_id(listed))
        except (CollectionError, OwnColumnError) as error:
            raise FileError(f"{row.place}: {error}") from None
        listed.add(item.id)
        if item != entry.item:
            to_write.append(item)
        _count(entry.item, item, done)
        items[item.id] = item
        listed_for[row.deck_names].add(item.id)
        for deck, count in row.decks.items():
            decks[deck][item.id] = 0 if item.wanted else count
        if item.wanted and any(row.decks.values()):
            done.warnings.append(f"{row.place}: it is not owned, so it is put in no deck")
    if to_write:
        headings = collection.own_headings()
        collection.write(to_write)
        done.own_headings = [each for each in collection.own_headings() if each not in headings]
    for name in dict.fromkeys(name for names in listed_for for name in names):
        tabs = [ids for names, ids in listed_for.items() if name in names]
        _change_deck(collection, name, decks[name], tabs, items, done)


def _item(entry: Entry, id: str) -> Item:
    row, was = entry.row, entry.item
    assert entry.piece
    # Only a row with an id clears what it leaves blank.
    cells = row.own if row.id else {heading: cell for heading, cell in row.own.items() if cell}
    own = was.own if was and cells == was.own else own_columns.changed(was.own if was else {}, cells)
    copies = row.copies or (was.copies if was and was.wanted == entry.wanted else 1)
    return Item(id, entry.piece, 1 if entry.wanted else copies, entry.wanted, own).checked()


def _count(was: Item | None, item: Item, done: Imported) -> None:
    if not was:
        done.added += not item.wanted
        done.wished += item.wanted
    elif was == item:
        done.same += 1
    else:
        old, new = (
            {"copies": e.owned} | cells_of(e.piece) | {f" {h}": c for h, c in e.own.items()}
            for e in (was, item)
        )
        blank = say("blank")
        parts = [
            say(
                "{column} from {old} to {new}",
                column=name.strip(),
                old=old.get(name, blank),
                new=new.get(name, blank),
            )
            for name in old | new
            if old.get(name) != new.get(name)
        ]
        done.changed += 1
        done.changes.append(translatable("{piece}: {changes}", piece=was.piece.name, changes=joined(parts)))


def _change_deck(
    collection: Collection,
    name: str,
    counts: dict[str, int],
    listed: Sequence[set[str]],
    items: Mapping[str, Item],
    done: Imported,
) -> None:
    """Pieces that the sheet does not list stay in the deck."""
    deck = collection.deck(name)
    old = Counter(item.id for item in deck.items) if deck else Counter()
    staying = {id: 0 if any(id in ids for ids in listed) else count for id, count in old.items()}
    new = +Counter(staying | counts)
    if new != old:
        collection.save_deck(deck.name if deck else name, [items[id] for id in new.elements()])
    if new != old and deck:
        parts = [say("{piece} joins", piece=items[id].piece.name) for id in (new - old).elements()]
        parts += [say("{piece} leaves", piece=items[id].piece.name) for id in (old - new).elements()]
        done.changes.append(translatable("The deck {deck}: {changes}", deck=deck.name, changes=joined(parts)))
