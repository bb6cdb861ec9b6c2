"""The referee's recogniser: the collection, which keeps all that a game shows."""

import logging
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field

from companion.catalogue import Card
from companion.collection.collection import Collection, Item
from companion.collection.looks import digest
from companion.collection.sorts import Sort
from companion.common.errors import InputError
from companion.rules import AbilityCard, Bakugan, GateCard
from companion.rules.pieces import Piece, plain
from companion.store import Preferences, Store
from models.pictures import Picture
from vision.recognition.verdict import Verdict

_LAID = "cards laid"  # The preference that lists each player's latest gates.
_MOST_LAID = 12
_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Met:
    """A piece that a game has shown."""

    piece: Piece
    face: Picture | None = field(default=None, compare=False)
    picked: GateCard | None = None  # The card as it was named or read, before more of it was typed.
    laid_by: str = ""


class Memory:
    """One for each match."""

    def __init__(self, store: Store) -> None:
        self._collection, self._preferences = Collection(store), Preferences(store)
        self._looks = self._collection.looks
        self._met: dict[str, tuple[Met, bool]] = {}  # And whether it had a face.
        self._items: dict[str, str] = {}  # The id of each.
        self._added: set[str] = set()

    def which_card(self, face: Picture, expected: Sequence[Card]) -> Verdict[Card]:
        in_decks = {item.id: card for card in expected for item in self._collection.alike(card)}
        album = self._looks.album()
        found = album.recognise(face, in_decks)
        if not found.sure:
            anywhere = album.recognise(face)
            found = anywhere if anywhere.likely else found
        cards = [in_decks.get(id) or self._card(id) for id in found.likely]
        distinct = tuple(card for n, card in enumerate(cards) if card not in cards[:n])
        return Verdict(distinct, found.sure)

    def known_cards(self) -> list[Card]:
        items = (*self._collection.items(sort=Sort.GATE), *self._collection.items(sort=Sort.ABILITY))
        return [item.piece for item in items if isinstance(item.piece, GateCard | AbilityCard)]

    def known_toys(self) -> list[Bakugan]:
        return [e.piece for e in self._collection.items(sort=Sort.BAKUGAN) if isinstance(e.piece, Bakugan)]

    def laid_before(self, player: str) -> list[GateCard]:
        """The gates that the player has shown in games, the latest first."""
        items = map(self._collection.item, self._laid().get(plain(player), ()))
        return [item.piece for item in items if item and isinstance(item.piece, GateCard)]

    def toy_looks(self, bakugan: Bakugan, is_open: bool) -> list[Picture]:
        item = self._collection.find(bakugan)
        return self._looks.of(item.id, closed=not is_open) if item else []

    def learn_toy(self, bakugan: Bakugan, cutout: Picture, is_open: bool) -> None:
        with self._learning():
            if item := self._collection.find(bakugan):
                self._looks.add_toy(item.id, cutout, digest(cutout), closed=not is_open)

    def remember(self, met: Mapping[str, Met]) -> None:
        """Each key stands for one piece throughout the match. A slip that is put right leaves nothing."""
        now = {key: (each, each.face is not None) for key, each in met.items()}
        if now == self._met:
            return
        changed, self._met = [key for key in now if now[key] != self._met.get(key)], now
        with self._learning():
            items, added = {key: id for key, id in self._items.items() if key in met}, set(self._added)
            for key in changed:
                taken = {id for other, id in items.items() if other != key}
                item = self._kept(met[key], items.get(key), taken)
                items[key] = (item or self._collection.put(met[key].piece)).id
                added |= set() if item else {items[key]}
                self._note(met[key], items[key])
            for id in added - set(items.values()):
                if item := self._collection.item(id):
                    self._collection.remove(item)
            self._items, self._added = items, added & set(items.values())

    def _kept(self, met: Met, was: str | None, taken: set[str]) -> Item | None:
        """The item that it is, with whatever more is now known of it."""
        card = met.piece
        if not isinstance(card, GateCard):
            return self._collection.keep(card) if self._collection.alike(card) else None
        same = [e for e in self._collection.namesakes(card) if isinstance(e.piece, GateCard)]
        if was in self._added and was not in taken:
            # This match made the item, so an answer that is taken back goes from it too.
            old = next((e for e in same if e.id == was), None)
            if old and not self._collection.find(card):
                return self._collection.put(card, old.copies, old.id)
        for item in sorted(same, key=lambda item: (item.id != was, item.piece != met.picked)):
            assert isinstance(item.piece, GateCard)
            if item.piece.may_be(card) and self._is_that_one(item, met, was, taken):
                fuller = item.piece.filled_from(card)
                return item if fuller == item.piece else self._collection.put(fuller, item.copies, item.id)
        return None

    def _is_that_one(self, item: Item, met: Met, was: str | None, taken: set[str]) -> bool:
        """Two half-entered cards may agree so far, and yet be two."""
        card, known = met.piece, item.piece
        assert isinstance(card, GateCard)
        assert isinstance(known, GateCard)
        if item.id == was or card.number or not (card.unknown or known.unknown):
            return True
        if item.id in taken:
            return False
        if met.face is not None and self._looks.count(item.id):
            return bool(self._looks.album().recognise(met.face, {item.id}).likely)
        return known in (met.picked, card) or not card.nameless

    def _note(self, met: Met, id: str) -> None:
        if met.face is not None:
            self._looks.add_face(id, met.face, digest(met.face))
        if met.laid_by:
            laid = {name: [each for each in ids if each != id] for name, ids in self._laid().items()}
            laid[plain(met.laid_by)] = [id, *laid.get(plain(met.laid_by), ())][:_MOST_LAID]
            self._preferences.set(_LAID, laid)

    def _laid(self) -> dict[str, list[str]]:
        laid = self._preferences.get(_LAID, {})
        lists = laid.items() if isinstance(laid, dict) else ()
        return {name: list(map(str, ids)) for name, ids in lists if isinstance(ids, list)}

    @contextmanager
    def _learning(self) -> Iterator[None]:
        """A full disk or a full collection must not stop a game. The question is merely asked again."""
        try:
            with self._collection.store.writing():
                yield
        except InputError as error:
            _log.warning("A piece could not be learned: %s", error)

    def _card(self, id: str) -> Card:
        item = self._collection.item(id)
        assert item
        assert isinstance(item.piece, GateCard | AbilityCard)
        return item.piece
