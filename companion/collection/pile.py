"""Entering a pile of cards: each is read, matched and kept, with no tap where the matcher is sure."""

from collections.abc import Sequence
from dataclasses import dataclass

from companion.catalogue import Card
from companion.catalogue.matching import identified
from companion.collection.collection import Collection
from companion.collection.memory import Memory
from companion.collection.scans import clues_in, proposed
from companion.collection.sorts import Sort
from models.pictures import Picture
from vision.recognition.scanning.held import read_held_card, text_in
from vision.recognition.scanning.reading import CardScan

_MOST_READINGS = 3  # Of one card, after which it is set aside to be checked.
_GONE_AFTER = 2  # Looks with no card in them. One may be only a blur.


@dataclass(frozen=True, eq=False)
class Scanned:
    card: Card
    reading: CardScan
    sure: bool


def scanned(readings: Sequence[CardScan], sort: Sort, known: Sequence[Card]) -> Scanned:
    """A card that is not in a list is sure only with every number legible."""
    verdict = identified(clues_in(readings), known=known)
    if verdict.sure and not verdict.hints:
        card = verdict.likely[0]
        if card.number or card in known or not getattr(card, "unknown", None):
            return Scanned(card, readings[-1], sure=True)
    return Scanned(proposed(readings[-1], sort, known), readings[-1], sure=False)


class Pile:
    """A card that is shown twice is two copies. One that was owned already is only photographed."""

    def __init__(self, collection: Collection, sort: Sort) -> None:
        self.cards: list[Scanned] = []
        self._collection, self._sort = collection, sort
        self._known = Memory(collection.store).known_cards()
        self._readings: list[CardScan] = []
        self._in_view: Scanned | None = None
        self._empty_looks = 0

    def add(self, readings: Sequence[CardScan]) -> None:
        """Each is another card, as in one photo of many."""
        self.cards += [scanned([each], self._sort, self._known) for each in readings]

    def look(self, frame: Picture) -> None:
        """At a camera that is shown one card after another."""
        reading = read_held_card(frame, text_in(frame))
        if not reading or not (reading.titles or any(reading.bonuses.values())):
            self._empty_looks += 1
            if self._empty_looks >= _GONE_AFTER:
                self._in_view, self._readings = None, []
            return
        self._empty_looks, alone = 0, scanned([reading], self._sort, self._known)
        if (shown := self._in_view) and (not alone.sure or alone.card.name == shown.card.name):
            if alone.sure and not shown.sure and shown in self.cards:
                self.cards[self.cards.index(shown)] = self._in_view = alone
            return
        self._readings = [reading] if alone.sure else [*self._readings, reading]
        found = scanned(self._readings, self._sort, self._known)
        if found.sure or len(self._readings) >= _MOST_READINGS:
            self.cards.append(found)
            self._in_view, self._readings = found, []

    def keep(self) -> None:
        """Those that are sure. The rest stay in `cards`."""
        collection, sure = self._collection, [each for each in self.cards if each.sure]
        cards = [each.card for each in sure]
        with collection.store.writing():
            for each in sure:
                item = collection.keep(each.card)
                collection.put(item.piece, max(item.copies, cards.count(each.card)), item.id)
                if each.reading.framed:
                    collection.looks.add_scan(item.id, each.reading.face)
        self.cards = [each for each in self.cards if each not in sure]
