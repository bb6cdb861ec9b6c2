"""The referee's recogniser: the collection, taught by what players say during a game."""

import logging
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from companion.catalogue import Card
from companion.collection.collection import Collection, Item
from companion.collection.corrections import Corrections
from companion.collection.looks import digest
from companion.collection.sorts import completes
from companion.common.errors import InputError
from companion.rules import AbilityCard, Bakugan, GateCard
from companion.rules.legal import UNLISTED_GATE
from companion.store import Store
from models.pictures import Picture
from vision.observations import Observation
from vision.recognition import figures
from vision.recognition.verdict import Verdict

_PLAUSIBLE = 0.1  # The least probability of a colour that a toy may be.
_log = logging.getLogger(__name__)


class Memory:
    """One for each match."""

    def __init__(self, store: Store) -> None:
        self._collection = Collection(store)
        self._looks = self._collection.looks
        self._corrections = Corrections(store)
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

    def learn_card(self, face: Picture, card: Card) -> None:
        if card.name == UNLISTED_GATE.name:
            return
        with self._learning():
            seen_as = digest(face)
            was = self._looks.owner(seen_as)
            item = self._item_for(face, card, was)
            if item is None:
                item = self._collection.put(card)
                self._added.add(item.id)
            elif completes(card, item.piece):
                self._collection.put(card, item.copies, item.id)
            self._looks.add_face(item.id, face, seen_as)
            # A slip that is put right leaves no card behind.
            if was in self._added and not self._looks.count(was):
                self._collection.remove(Item(was, card))

    def which_toy(self, seen: Observation, among: Sequence[Bakugan]) -> Verdict[Bakugan]:
        if (cutout := _cutout(seen)) is None:
            return Verdict()
        plausible = (
            ball for ball in among if seen.colours.get(ball.attribute, 0) > _PLAUSIBLE or ball.any_colour
        )
        items = {ball: self._collection.find(ball) for ball in plausible}
        return figures.tell_apart(
            cutout, {ball: self._looks.of(e.id) if e else [] for ball, e in items.items()}
        )

    def learn_toy(self, seen: Observation, bakugan: Bakugan) -> None:
        if seen.picture is not None and (cutout := _cutout(seen)) is not None:
            with self._learning():
                self._looks.add_toy(self._collection.keep(bakugan).id, cutout, digest(seen.picture))

    def corrected(self, seen: Observation, bakugan: Bakugan | None, is_open: bool | None) -> None:
        # A special finish is not of its attribute's colour, and would teach the detector a wrong one.
        if seen.picture is not None and not (bakugan and bakugan.any_colour):
            with self._learning():
                is_open = bool(seen.is_open if is_open is None else is_open)
                attribute = bakugan.attribute if bakugan else None
                self._corrections.keep(seen.picture, seen.behind, attribute, is_open)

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

    def _item_for(self, face: Picture, card: Card, was: str | None) -> Item | None:
        """Two half-entered cards may agree so far, and then only their faces tell whether they are one."""
        same = self._collection.alike(card)
        alike = self._looks.album().recognise(face, {item.id for item in same})

        def fits(item: Item) -> bool:
            whole = not (getattr(card, "unknown", None) or getattr(item.piece, "unknown", None))
            return bool(whole or card.number or item.id in alike.likely or not self._looks.count(item.id))

        return next(filter(fits, sorted(same, key=lambda item: item.id != was)), None)


def _cutout(seen: Observation) -> Picture | None:
    """Closed, every ball of a colour looks the same."""
    if seen.picture is None or seen.behind is None or not seen.is_open:
        return None
    return figures.cut_out(seen.picture, seen.behind)
