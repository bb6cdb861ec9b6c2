"""Which card a face is: from the match's own pictures, from memory, and from its print."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Protocol, TypeAlias

from companion.catalogue.matching import firm_hsp, identified
from companion.collection.memory import Met
from companion.collection.scans import clues_in
from companion.referee.evidence import Card
from companion.referee.prices import same_card
from companion.rules import AbilityCard, Bakugan, Game, GateCard
from models.pictures import Picture
from vision.observations import Kind, Observation
from vision.recognition.faces import Album
from vision.recognition.scanning.reading import CardScan
from vision.recognition.verdict import Verdict

Faces: TypeAlias = Sequence[tuple[int, Card, Picture]]  # By seat.

_PERHAPS_A_FACE = 0.1


class Recogniser(Protocol):
    """A memory of cards and toys. It is taught what was said or plainly seen, never a guess."""

    def which_card(self, face: Picture, expected: Sequence[Card]) -> Verdict[Card]:
        """By its picture: among `expected` first, then among all that it knows."""

    def known_cards(self) -> Sequence[Card]: ...

    def toy_looks(self, bakugan: Bakugan, is_open: bool) -> Sequence[Picture]: ...

    def remember(self, met: Mapping[str, Met]) -> None:
        """All that the match has shown so far. It is called again as more is known, or is put right."""

    def learn_toy(self, bakugan: Bakugan, cutout: Picture, is_open: bool) -> None: ...


@dataclass
class Study:
    """One face whose print is being read."""

    step: int
    flipped: bool
    pictured: Verdict[Card]  # What its picture alone says.
    verdict: Verdict[Card]
    readings: list[CardScan] = field(default_factory=list)

    @property
    def settled(self) -> bool:
        card = self.verdict.likely[0] if self.readings and self.verdict.sure else None
        return bool(card and not getattr(card, "unknown", None))


def shows_a_face(seen: Observation) -> bool:
    return seen.face is not None and not (seen.kind is Kind.CARD_LAID and seen.face_up < _PERHAPS_A_FACE)


class Recognition:
    """Each picture is looked at once, for all histories alike."""

    def __init__(self, start: Game, faces: Faces, memory: Recogniser | None) -> None:
        players, self._memory = [seat.player for seat in start.seats], memory
        self._cards: list[Card] = []
        self._album: Album[int] = Album()
        for _, card, picture in faces:
            if card not in self._cards:
                self._cards.append(card)
            self._album.add(self._cards.index(card), picture)
        self._gates: list[Card] = [card for player in players for card in player.gates]
        self._listed = self._gates + [card for player in players for card in player.abilities]
        self._all_listed = not any(player.unlisted_gates for player in players)
        self._all_pictured = self._all_listed and all(card in self._cards for card in self._gates)
        self._counts_hsp = start.rules.counts_hsp
        self._toys = [toy.name for player in players for toy in player.bakugan if not toy.nameless]
        self._read: list[Card] = []  # In this match, so that a card is the same one each time it is seen.

    def face(self, seen: Observation) -> Verdict[Card] | None:
        """By its picture."""
        if seen.face is None or not shows_a_face(seen):
            return None
        # A card that is turned over where it lies can only be a gate.
        flipped = seen.kind is Kind.CARD_FLIPPED
        expected = self._gates if flipped else self._listed
        among = {number for number, card in enumerate(self._cards) if card in expected}
        found = self._album.recognise(seen.face, among, closed=flipped and self._all_pictured)
        verdict = Verdict(tuple(self._cards[number] for number in found.likely), found.sure)
        if not verdict.likely and not flipped and self._all_pictured and seen.kind is Kind.CARD_SHOWN:
            # A blurred face that has to be one of a few is still a hint.
            hint = self._album.recognise(seen.face, among, closed=True)
            verdict = Verdict(tuple(self._cards[number] for number in hint.likely))
        if verdict.sure or not self._memory:
            return verdict
        remembered = self._memory.which_card(seen.face, expected)
        return remembered if remembered.sure or not verdict.likely else verdict

    def worth_reading(self, pictured: Verdict[Card], *, in_hand: bool) -> bool:
        """A picture is proof only among listed cards: any other may be a twin with other numbers."""
        if in_hand and self._all_pictured:
            return False  # Print in a moving hand is dear to read, and less plain than its picture.
        return not (pictured.sure and self._all_listed and pictured.likely[0] in self._listed)

    def by_print(
        self, readings: Sequence[CardScan], pictured: Verdict[Card], *, gate: bool = False
    ) -> Verdict[Card]:
        """From every reading of one face so far. It may be known to be a `gate`'s."""
        clues, known = clues_in(readings, self._toys), self._memory.known_cards() if self._memory else ()
        sorts = (GateCard,) if gate else (GateCard, AbilityCard)
        verdict = identified(clues, self._listed, [*self._read, *known], pictured.likely, sorts)
        card = verdict.likely[0] if verdict.likely else None
        if self._all_listed and not isinstance(card, AbilityCard):
            # Among the few cards of listed decks, the belief weighs a doubt better than a question would.
            listed = [each for each in self._listed for like in verdict.likely if like.names == each.names]
            if listed or pictured.likely or not verdict.sure:
                return Verdict(tuple(listed), verdict.sure) if listed else pictured
        if isinstance(card, AbilityCard) and not verdict.sure:
            return pictured
        met = (*self._listed, *self._read, *known)
        new = isinstance(card, GateCard) and not card.number and not any(same_card(card, e) for e in met)
        if new and self._counts_hsp and firm_hsp(clues) is None:
            return replace(verdict, sure=False, to_confirm=True)
        if card and verdict.sure:
            self._read = [card, *(each for each in self._read if not same_card(each, card))]
        return verdict
