"""Pieces and decks."""

import json
import random
import time
import unicodedata
from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from operator import index
from typing import TYPE_CHECKING

from companion.catalogue.piece_json import PieceReader, piece_fields, written_piece
from companion.collection import own_columns
from companion.collection.own_columns import MOST_HEADINGS, Own
from companion.collection.sorts import Sort, completes, identity, summary
from companion.collection.tables import NUMBER, TOPIC
from companion.common.errors import InputError
from companion.common.messages import translatable
from companion.common.typed_json import Node
from companion.rules import AbilityCard, Bakugan, GateCard, Player, SupportPiece
from companion.rules.pieces import Piece, plain
from companion.store import DamagedError, Store

if TYPE_CHECKING:
    from companion.collection.looks import Looks
    from models.pictures import Picture

MOST_PIECES = 10_000
MOST_COPIES = 999
MOST_IN_DECK = 100
LONGEST_DECK_NAME = 40
# A spreadsheet would turn an id with digits or vowels into a number, a date or a word.
ID_LETTERS, ID_LENGTH = "bcdfghjkmnpqrstvwxz", 7


class CollectionError(InputError):
    """Something that the collection does not have, or has no room for."""


@dataclass(frozen=True)
class Item:
    """A piece that is owned, or else `wanted` and on the wish list."""

    id: str
    piece: Piece
    copies: int = 1
    wanted: bool = False
    own: Own = field(default_factory=dict, hash=False)

    @property
    def sort(self) -> Sort:
        return Sort.of(self.piece)

    @property
    def owned(self) -> int:
        return 0 if self.wanted else self.copies

    def checked(self) -> "Item":
        if not 0 < self.copies <= MOST_COPIES:
            raise CollectionError(
                translatable(
                    "{name}: the number of copies is from 1 to {most_copies}",
                    name=self.piece.name,
                    most_copies=MOST_COPIES,
                )
            )
        return self


@dataclass(frozen=True)
class Deck:
    name: str
    items: tuple[Item, ...]


class Collection:
    """It holds nothing but its store, so any number of them agree."""

    def __init__(self, store: Store) -> None:
        store.use(TOPIC)
        self.store = store

    @cached_property
    def looks(self) -> "Looks":
        from companion.collection.looks import Looks  # With OpenCV, which most commands never need.

        return Looks(self.store)

    def __len__(self) -> int:
        return int(self.store.read("SELECT count(*) FROM pieces")[0][0])

    def items(self, words: str = "", sort: Sort | None = None, *, wanted: bool | None = False) -> list[Item]:
        """Those that mention every word, by sort and name. The wish list if `wanted`; None is both."""
        sought = _searchable(words).split()
        found = [
            item
            for each in ([sort] if sort else Sort)
            for item in self._where(
                "sort = ? AND wanted IS NOT ?", each, None if wanted is None else not wanted
            )
        ]
        return [e for e in found if all(map(_mentions(e).__contains__, sought))] if sought else found

    def own_headings(self) -> list[str]:
        """Those that any piece has, in the collector's order."""
        query = """SELECT key FROM pieces, json_each(CASE WHEN json_valid(own) THEN own END) AS cell
            GROUP BY key ORDER BY min(pieces.rowid * 1000000 + cell.id)"""
        spelt: dict[str, str] = {}
        for (heading,) in self.store.read(query):
            spelt.setdefault(plain(heading), heading)
        return list(spelt.values())

    def item(self, id: str) -> Item | None:
        return next(iter(self._where("id = ?", id)), None)

    def namesakes(self, piece: Piece, *, wanted: bool = False) -> list[Item]:
        return self._where("name = ? AND sort = ? AND wanted = ?", plain(piece.name), Sort.of(piece), wanted)

    def find(self, piece: Piece) -> Item | None:
        return next((item for item in self.namesakes(piece) if identity(item.piece) == identity(piece)), None)

    def alike(self, piece: Piece) -> list[Item]:
        """Those that may be that piece, with more or less known of it."""
        return [e for e in self.namesakes(piece) if completes(piece, e.piece) or completes(e.piece, piece)]

    def photo(self, piece: Piece) -> "Picture | None":
        """The player's own picture of a piece in a game."""
        return next(
            (found for e in self.alike(piece) if (found := self.looks.portrait(e.id)) is not None), None
        )

    def named(self, name: str) -> Item:
        """The one item with that id, name or card number."""
        # A toy's name may have its attribute before it, and its G and finish after.
        words = plain(name).split()
        names = [" ".join(words[first : len(words) - last]) for first in (0, 1, 2) for last in (0, 1, 2)]
        test = f"id = ? OR {NUMBER} = ? OR name IN ({','.join('?' * len(names))})"
        return one_named(name, self._where(test, plain(name), plain(name), *names), "the collection")

    def keep(self, piece: Piece) -> Item:
        """The item that is that piece, added if there is none. A toy's record learns what it did not know."""
        with self.store.writing():
            if item := self.find(piece):
                return item
            if isinstance(piece, Bakugan) and len(alike := self.alike(piece)) == 1:
                (item,) = alike
                return self.put(piece, item.copies, item.id) if completes(piece, item.piece) else item
            return self.put(piece)

    def add(self, piece: Piece, copies: int = 1, *, wanted: bool = False, own: Own | None = None) -> Item:
        """More copies of one that is owned, unless its `own` columns differ. It grants a wish for it."""
        with self.store.writing():
            notes = own_columns.comparable(own or {})
            twins = [e for e in self.namesakes(piece, wanted=wanted) if identity(e.piece) == identity(piece)]
            if twin := next((e for e in twins if own_columns.comparable(e.own) == notes), None):
                return twin if wanted else self.put(twin.piece, twin.copies + copies, twin.id)
            wishes = (e for e in self.namesakes(piece, wanted=True) if completes(piece, e.piece))
            wish = next(wishes, None) or Item("", piece)
            return self.put(
                piece, copies, wish.id, wanted=wanted, own=own_columns.changed(wish.own, own or {})
            )

    def put(
        self,
        piece: Piece,
        copies: int = 1,
        id: str | None = None,
        *,
        wanted: bool | None = None,
        own: Own | None = None,
    ) -> Item:
        """A new item, or a correction of the one with that id, which keeps all that is not given."""
        sort = Sort.of(piece)
        piece = sort.read(Node(piece_fields(piece), f"the {sort.label}"), PieceReader())
        with self.store.writing():
            was = (id and self.item(id)) or Item(id or self.unused_id(), piece)
            own = was.own if own is None else own_columns.changed({}, own)
            item = replace(
                was, piece=piece, copies=copies, wanted=was.wanted if wanted is None else wanted, own=own
            )
            self.write([item.checked()])
        return item

    def write(self, items: Sequence[Item]) -> None:
        """Items whose pieces have been through a PieceReader. One that is wanted leaves its decks."""
        with self.store.writing() as database:
            database.executemany(
                "INSERT INTO pieces VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT (id) DO UPDATE SET"
                " (name, fields, copies, wanted, own) = (?3, ?4, ?5, ?6, ?7)",
                [
                    (
                        e.id,
                        e.sort,
                        plain(e.piece.name),
                        json.dumps(piece_fields(e.piece)),
                        e.copies,
                        e.wanted,
                        json.dumps(e.own),
                    )
                    for e in items
                ],
            )
            database.executemany(
                "DELETE FROM deck_pieces WHERE piece = ?", [(e.id,) for e in items if e.wanted]
            )
            if len(self) > MOST_PIECES:
                raise CollectionError(
                    translatable(
                        "a collection holds {most_pieces} different pieces at most", most_pieces=MOST_PIECES
                    )
                )
            if any(item.own for item in items) and len(self.own_headings()) > MOST_HEADINGS:
                raise CollectionError(
                    translatable(
                        "a collection has {most_headings} columns of your own at most",
                        most_headings=MOST_HEADINGS,
                    )
                )

    def unused_id(self, also_taken: Container[str] = ()) -> str:
        drawn = iter(_new_id, None)
        return next(id for id in drawn if id not in also_taken and not self.item(id))

    def remove(self, item: Item) -> None:
        """With its pictures, and from every deck."""
        with self.store.writing() as database:
            database.execute("DELETE FROM pieces WHERE id = ?", (item.id,))

    def decks(self) -> list[Deck]:
        return [self._deck(*row) for row in self.store.read("SELECT key, name FROM decks ORDER BY key")]

    def deck_names(self) -> list[str]:
        return [row[0] for row in self.store.read("SELECT name FROM decks ORDER BY key")]

    def deck(self, name: str) -> Deck | None:
        rows = self.store.read("SELECT key, name FROM decks WHERE key = ?", (plain(name),))
        return self._deck(*rows[0]) if rows else None

    def save_deck(self, name: str, items: Sequence[Item]) -> Deck:
        """It takes the place of any deck of that name."""
        if wish := next((item for item in items if item.wanted), None):
            raise CollectionError(
                translatable(
                    "{name} is on the wish list, and a deck holds only what is owned", name=wish.piece.name
                )
            )
        name = Node(name, "the deck's name").text(LONGEST_DECK_NAME)
        if len(items) > MOST_IN_DECK:
            raise CollectionError(
                translatable(
                    "{name}: a deck holds {most_in_deck} pieces at most", name=name, most_in_deck=MOST_IN_DECK
                )
            )
        with self.store.writing() as database:
            self.remove_deck(name)
            database.execute("INSERT INTO decks VALUES (?, ?, ?)", (plain(name), name, time.time()))
            database.executemany(
                "INSERT INTO deck_pieces VALUES (?, ?)", [(plain(name), e.id) for e in items]
            )
        return self._deck(plain(name), name)

    def rename_deck(self, old: str, new: str) -> Deck:
        with self.store.writing() as database:
            if not (deck := self.deck(old)):
                raise CollectionError(translatable("there is no deck called {old!r}", old=old))
            if plain(new) != plain(old) and self.deck(new):
                raise CollectionError(translatable("You have a deck called {new} already.", new=new))
            changed = self.deck_changed(old)
            self.remove_deck(old)
            deck = self.save_deck(new, deck.items)
            database.execute("UPDATE decks SET changed = ? WHERE key = ?", (changed, plain(deck.name)))
        return deck

    def deck_changed(self, name: str) -> float:
        """When it was last saved, or 0."""
        return float(self.store.read("SELECT total(changed) FROM decks WHERE key = ?", (plain(name),))[0][0])

    def keep_deck(self, name: str, pieces: Iterable[Piece]) -> Deck:
        """Saves a deck, and adds any of its pieces that are not owned yet."""
        with self.store.writing():
            return self.save_deck(name, [self.keep(piece) for piece in pieces])

    def remove_deck(self, name: str) -> None:
        with self.store.writing() as database:
            database.execute("DELETE FROM decks WHERE key = ?", (plain(name),))

    def player(self, deck: Deck, name: str) -> Player:
        pieces = [item.piece for item in deck.items]
        return Player(
            name,
            tuple(piece for piece in pieces if isinstance(piece, Bakugan)),
            tuple(piece for piece in pieces if isinstance(piece, GateCard)),
            tuple(piece for piece in pieces if isinstance(piece, AbilityCard)),
            tuple(piece for piece in pieces if isinstance(piece, SupportPiece)),
        )

    def _deck(self, key: str, name: str) -> Deck:
        rows = self.store.read(
            "SELECT id, sort, fields, copies, wanted, own FROM deck_pieces JOIN pieces ON id = piece"
            " WHERE deck = ? ORDER BY deck_pieces.rowid",
            (key,),
        )
        return Deck(name, tuple(self._item(*row) for row in rows))

    def _where(self, test: str, *values: object) -> list[Item]:
        query = f"SELECT id, sort, fields, copies, wanted, own FROM pieces WHERE {test} ORDER BY +name, rowid"
        return [self._item(*row) for row in self.store.read_tuples(query, values)]

    def _item(self, id: str, sort: str, fields: str, copies: int, wanted: int, own: str) -> Item:
        try:
            return Item(id, _read(sort, fields), index(copies), bool(wanted), _own(own))
        except (ValueError, TypeError, AttributeError) as error:
            raise DamagedError(
                self.store.path, translatable("the piece {id} cannot be read", id=id)
            ) from error


def one_named(name: str, among: Iterable[Item], holder: str) -> Item:
    """By its id, name or card number."""
    found = {item.id: item for item in among if plain(name) in (item.id, *item.piece.plain_names)}
    if not found:
        raise CollectionError(translatable("{holder} has no {name!r}", holder=holder, name=name))
    if len(found) > 1:
        raise CollectionError(
            translatable(
                "{holder} has several called {name!r}; say {value}",
                holder=holder,
                name=name,
                value=to_choose_from([*found.values()]),
            )
        )
    return found.popitem()[1]


def to_choose_from(items: Sequence[Item]) -> str:
    def told_by(item: Item) -> str:
        return ", ".join(
            [summary(item.piece), *["wanted"] * item.wanted, *(f"{e:.20}" for e in item.own.values())][:4]
        )

    return " or ".join(f"{item.id} ({told_by(item)})" for item in items[:8])


def _new_id() -> str:
    return "".join(random.choices(ID_LETTERS, k=ID_LENGTH))


@lru_cache(MOST_PIECES)
def _read(sort: str, fields: str) -> Piece:
    return written_piece(Sort(sort).kind, json.loads(fields))


def _own(written: str) -> Own:
    return {} if written == "{}" else {heading: cell.strip() for heading, cell in json.loads(written).items()}


def _mentions(item: Item) -> str:
    more = (getattr(item.piece, part, None) or "" for part in ("text", "doubles"))
    own = (f"{heading} {cell}" for heading, cell in item.own.items())
    return _searchable(" ".join((item.piece.name, item.sort.label, summary(item.piece), *more, *own)))


def _searchable(text: str) -> str:
    """Accents do not count, however they were typed."""
    if not text.isascii():
        text = "".join(
            each for each in unicodedata.normalize("NFKD", text) if not "\u0300" <= each <= "\u036f"
        )
    return text.casefold()
