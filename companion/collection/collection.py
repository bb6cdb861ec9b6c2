"""Pieces and decks."""

import json
import secrets
import time
from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from operator import index

from companion.collection.looks import Looks
from companion.collection.sorts import Sort, completes, identity, summary
from companion.collection.tables import TOPIC
from companion.common.errors import InputError
from companion.common.files import parse_json
from companion.formats.piece_json import PieceReader, piece_fields
from companion.formats.typed_json import Node
from companion.rules import AbilityCard, Bakugan, GateCard, Player, SupportPiece
from companion.rules.pieces import Piece, plain
from companion.store import DamagedError, Store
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
    """A piece that is owned."""

    id: str
    piece: Piece
    copies: int = 1

    @property
    def sort(self) -> Sort:
        return Sort.of(self.piece)


@dataclass(frozen=True)
class Deck:
    name: str
    items: tuple[Item, ...]


class Collection:
    """It holds nothing but its store, so any number of them agree."""

    def __init__(self, store: Store) -> None:
        store.use(TOPIC)
        self.store = store
        self.looks = Looks(store)

    def __len__(self) -> int:
        return int(self.store.read("SELECT count(*) FROM pieces")[0][0])

    def items(self, words: str = "", sort: Sort | None = None) -> list[Item]:
        """Those that mention every word, by sort and name."""
        found = self._where("sort = ?", sort) if sort else self._where("1")
        wanted = plain(words).split()
        found = [item for item in found if all(word in _mentions(item) for word in wanted)]
        return sorted(found, key=lambda item: list(Sort).index(item.sort))

    def item(self, id: str) -> Item | None:
        return next(iter(self._where("id = ?", id)), None)

    def namesakes(self, piece: Piece) -> list[Item]:
        return self._where("name = ? AND sort = ?", plain(piece.name), Sort.of(piece))

    def find(self, piece: Piece) -> Item | None:
        return next((item for item in self.namesakes(piece) if identity(item.piece) == identity(piece)), None)

    def alike(self, piece: Piece) -> list[Item]:
        """Those that may be that piece, with more or fewer of its bonuses known."""
        return [e for e in self.namesakes(piece) if completes(piece, e.piece) or completes(e.piece, piece)]

    def photo(self, piece: Piece) -> Picture | None:
        """The player's own picture of a piece in a game."""
        return next(
            (found for e in self.alike(piece) if (found := self.looks.portrait(e.id)) is not None), None
        )

    def named(self, name: str) -> Item:
        """The one item with that id, name or card number."""
        # A card's number is the only name that has no index.
        test = "id = ?1 OR name = ?1 OR instr(?1, name) OR plain(json_extract(fields, '$.number')) = ?1"
        return one_named(name, self._where(test, plain(name)), "the collection")

    def keep(self, piece: Piece) -> Item:
        """The item that is that piece, added if there is none."""
        with self.store.writing():
            return self.find(piece) or self.put(piece)

    def add(self, piece: Piece, copies: int = 1) -> Item:
        """More copies, if it is owned already."""
        with self.store.writing():
            owned = self.find(piece)
            return (
                self.put(owned.piece, owned.copies + copies, owned.id) if owned else self.put(piece, copies)
            )

    def put(self, piece: Piece, copies: int = 1, id: str | None = None) -> Item:
        """A new item, or a correction of the one with that id, which keeps its pictures and its decks."""
        if not 0 < copies <= MOST_COPIES:
            raise CollectionError(f"{piece.name}: the number of copies is from 1 to {MOST_COPIES}")
        sort, fields = Sort.of(piece), json.dumps(piece_fields(piece))
        with self.store.writing() as database:
            item = Item(id or self.unused_id(), _read(sort, fields), copies)
            if not self.item(item.id) and len(self) >= MOST_PIECES:
                raise CollectionError(f"a collection holds {MOST_PIECES} different pieces at most")
            database.execute(
                "INSERT INTO pieces (id, sort, name, fields, copies) VALUES (?, ?, ?, ?, ?)"
                " ON CONFLICT (id) DO UPDATE"
                " SET name = excluded.name, fields = excluded.fields, copies = excluded.copies",
                (item.id, sort, plain(item.piece.name), fields, copies),
            )
        return item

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
        name = Node(name, "the deck's name").text(LONGEST_DECK_NAME)
        if len(items) > MOST_IN_DECK:
            raise CollectionError(f"{name}: a deck holds {MOST_IN_DECK} pieces at most")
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
                raise CollectionError(f"there is no deck called {old!r}")
            if plain(new) != plain(old) and self.deck(new):
                raise CollectionError(f"You have a deck called {new} already.")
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
            "SELECT id, sort, fields, copies FROM deck_pieces JOIN pieces ON id = piece"
            " WHERE deck = ? ORDER BY deck_pieces.rowid",
            (key,),
        )
        return Deck(name, tuple(self._item(*row) for row in rows))

    def _where(self, test: str, *values: str) -> list[Item]:
        query = f"SELECT id, sort, fields, copies FROM pieces WHERE {test} ORDER BY name, rowid"
        return [self._item(*row) for row in self.store.read(query, values)]

    def _item(self, id: str, sort: str, fields: str, copies: int) -> Item:
        try:
            return Item(id, _read(Sort(sort), fields), index(copies))
        except (ValueError, TypeError) as error:
            raise DamagedError(self.store.path, f"the piece {id} cannot be read") from error


def one_named(name: str, among: Iterable[Item], holder: str) -> Item:
    """By its id, name or card number."""
    found = {item.id: item for item in among if plain(name) in (item.id, *item.piece.plain_names)}
    if not found:
        raise CollectionError(f"{holder} has no {name!r}")
    if len(found) > 1:
        raise CollectionError(
            f"{holder} has several called {name!r}; say {to_choose_from([*found.values()])}"
        )
    return found.popitem()[1]


def to_choose_from(items: Sequence[Item]) -> str:
    return " or ".join(f"{item.id} ({summary(item.piece)})" for item in items[:8])


def _new_id() -> str:
    return "".join(secrets.choice(ID_LETTERS) for _ in range(ID_LENGTH))


@lru_cache(MOST_PIECES)
def _read(sort: Sort, fields: str) -> Piece:
    return sort.read(Node(parse_json(fields, sort), f"the {sort.label}"), PieceReader())


def _mentions(item: Item) -> str:
    more = (getattr(item.piece, part, None) or "" for part in ("text", "doubles"))
    return plain(" ".join((item.piece.name, item.sort.label, summary(item.piece), *more)))
