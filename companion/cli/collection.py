"""`bakuref collection`."""

import sys
from argparse import Namespace
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import TYPE_CHECKING

from companion.catalogue.piece_json import piece_fields
from companion.cli.output import ending_in, refuse_unused, show, show_all, warn
from companion.cli.typed_fields import typed_fields
from companion.collection import Collection, CollectionError, Deck, Item, Sort
from companion.collection.collection import one_named
from companion.collection.columns import columns_of, corrected, piece_from, sort_told
from companion.collection.exchange import export_csv, import_sheet
from companion.collection.own_columns import changed
from companion.collection.sorts import summary
from companion.common.errors import InputError
from companion.common.typed_json import Node
from companion.rules.pieces import Piece
from companion.store import Store

if TYPE_CHECKING:
    from models.pictures import Picture


def run(options: Namespace) -> None:
    only_reads = options.task in ("list", "export") or (
        options.task == "deck" and not (options.pieces or options.remove)
    )
    with Store.open_to_read() if only_reads else Store.open() as store:
        _TASKS[options.task](Collection(store), options)


def _show(item: Item, options: Namespace, verb: str = "") -> None:
    _show_all([item], options, verb)


def _show_all(items: Iterable[Item], options: Namespace, verb: str = "") -> None:
    def fields(item: Item) -> dict[str, object]:
        more = {"wanted": item.wanted, "own": item.own}
        about = {"id": item.id, "sort": item.sort, "copies": item.owned} | piece_fields(item.piece)
        return about | {name: value for name, value in more.items() if value}

    def line(item: Item) -> str:
        copies = " (wanted)" if item.wanted else f" x{item.copies}" * (item.copies > 1)
        own = "".join(f"  {heading}: {' '.join(cell.split())}" for heading, cell in item.own.items())
        return f"{verb}{item.id}  {item.sort:<8} {_described(item.piece)}{copies}{own}"

    show_all(options.json, map(fields, items), map(line, items))


def _described(piece: Piece) -> str:
    return f"{piece.name} ({about})" if (about := summary(piece)) else piece.name


def _piece(cells: dict[str, str], like: Piece | None = None) -> Piece:
    piece, warnings = corrected(like, cells, "the piece") if like else piece_from(cells, "the piece")
    if unused := [name for name, cell in cells.items() if cell and name not in columns_of(Sort.of(piece))]:
        raise InputError(f"a {Sort.of(piece).label} has no {' or '.join(unused)}; nothing was done")
    warn(warnings)
    return piece


def _copies(cells: dict[str, str], usual: int = 1) -> int:
    return Node(cells["copies"], "copies").number(least=1) if cells.get("copies") else usual


def _list(collection: Collection, options: Namespace) -> None:
    if not (items := collection.items(" ".join(options.words), wanted=options.wanted)):
        empty = "the wish list is empty" if options.wanted else "the collection is empty"
        warn(["no piece mentions that" if options.words and len(collection) else empty])
    _show_all(items, options)


def _add(collection: Collection, options: Namespace) -> None:
    cells, own, wanted = typed_fields(options.fields, collection)
    photo, face = _photo_and_face(options.photo, cells) if options.photo else (None, None)
    piece = _piece(cells)
    with collection.store.writing():
        item = collection.add(piece, _copies(cells), wanted=bool(wanted), own=own)
        if face is not None:
            collection.looks.add_scan(item.id, face)
        elif photo is not None:
            collection.looks.set_portrait(item.id, photo)
    _show(item, options, "Added ")


def _photo_and_face(source: str, cells: dict[str, str]) -> "tuple[Picture, Picture | None]":
    """It gives a toy's cells their attribute. Only the tasks that have a picture load OpenCV."""
    from companion.cli.sources import one_picture
    from vision.detection.detector import Detector
    from vision.detection.identifying import identify, portrait
    from vision.recognition.scanning.reading import scan_face

    photo, sort = one_picture(source), sort_told(cells)
    if sort is Sort.BAKUGAN:
        if toy := identify(photo, Detector()):
            cells.setdefault("attribute", toy.attribute)
            return portrait(photo, toy), None
        if "attribute" not in cells:
            raise InputError(f"{source}: no toy was found in it, so give attribute= too")
    return photo, scan_face(photo) if sort and sort.is_card else None


def _edit(collection: Collection, options: Namespace) -> None:
    item, (cells, own, wanted) = collection.named(options.piece), typed_fields(options.fields, collection)
    if Sort.of(piece := _piece(cells, item.piece)) is not item.sort:
        raise CollectionError("a piece's sort cannot be changed; remove it, and add the other")
    own = changed(item.own, own)
    _show(collection.put(piece, _copies(cells, item.copies), item.id, wanted=wanted, own=own), options)


def _remove(collection: Collection, options: Namespace) -> None:
    collection.remove(item := collection.named(options.piece))
    _show(item, options, "Removed ")


def _scan(collection: Collection, options: Namespace) -> None:
    from companion.cli.sources import one_picture
    from companion.collection.scans import proposed
    from vision.recognition.scanning.reading import scan
    from vision.recognition.scanning.text import can_read

    (cells, own, wanted), reading = typed_fields(options.fields, collection), scan(one_picture(options.photo))
    if not can_read():
        warn(["cards cannot be read on this system; docs/tablets.md says why"])
    card = _piece(cells, proposed(reading, Sort.ABILITY if cells.get("sort") == Sort.ABILITY else Sort.GATE))
    check = sorted(reading.doubtful - cells.keys())
    said = [f"Read: {_described(card)}", *(f"Check the {name.title()} bonus." for name in check)]
    show(options.json, piece_fields(card) | {"doubtful": check}, said)
    if options.json or not sys.stdin.isatty():
        warn(["nothing is kept: a reading is confirmed at a terminal or in the app"])
    elif input("Is that right? [y/N] ").strip().lower() in ("y", "yes"):
        with collection.store.writing():
            item = collection.add(card, wanted=True) if wanted else collection.keep(card)
            item = collection.put(
                item.piece, _copies(cells, item.copies), item.id, own=changed(item.own, own)
            )
            collection.looks.add_scan(item.id, reading.face)
        _show(item, options, "Added ")
    else:
        print("Nothing is kept. To put a number right, repeat the command with, say, pyrus=150.")


def _deck(collection: Collection, options: Namespace) -> None:
    if options.name is None:
        refuse_unused(options, "add remove", "with no deck's NAME")
        for each in collection.decks():
            names = [item.piece.name for item in each.items]
            show(options.json, {"deck": each.name, "pieces": names}, [f"{each.name}: {', '.join(names)}"])
        return
    if options.pieces:
        with collection.store.writing():
            _change_deck(collection, options)
    else:
        refuse_unused(options, "add", "with no PIECE")
    deck = _named_deck(collection, options.name)
    if options.remove and not options.pieces:
        collection.remove_deck(deck.name)
        show(options.json, {"removed": deck.name}, [f"Removed the deck {deck.name}."])
    else:
        _show_all([replace(item, copies=1) for item in deck.items], options)


def _named_deck(collection: Collection, name: str) -> Deck:
    if not (deck := collection.deck(name)):
        raise CollectionError(f"there is no deck called {name!r}")
    return deck


def _change_deck(collection: Collection, options: Namespace) -> None:
    if options.remove:
        deck = _named_deck(collection, options.name)
        items = list(deck.items)
        for name in options.pieces:
            items.remove(one_named(name, items, f"the deck {deck.name}"))
        collection.save_deck(deck.name, items)
        return
    deck = collection.deck(options.name) or Deck(options.name, ())
    items = [collection.named(name) for name in options.pieces]
    if options.add:
        collection.save_deck(deck.name, [*deck.items, *items])
    else:
        collection.save_deck(options.name, items)
        if gone := [item.piece.name for item in deck.items if item not in items]:
            warn([f"no longer in the deck: {', '.join(gone)}. --add would have kept them"])


def _import(collection: Collection, options: Namespace) -> None:
    done = import_sheet(collection, options.file)
    warn(done.warnings)
    counts = {"added": done.added, "wished": done.wished, "changed": done.changed, "same": done.same}
    show(options.json, counts | {"changes": done.changes, "own_columns": done.own_headings}, done.lines)


def _export(collection: Collection, options: Namespace) -> None:
    count = export_csv(collection, ending_in(options.file, ".csv"))
    show(options.json, {"pieces": count}, [f"Wrote {count} pieces to {options.file}."])


_TASKS: dict[str, Callable[[Collection, Namespace], None]] = {
    "list": _list,
    "add": _add,
    "edit": _edit,
    "remove": _remove,
    "scan": _scan,
    "deck": _deck,
    "import": _import,
    "export": _export,
}
