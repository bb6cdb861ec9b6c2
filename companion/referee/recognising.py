"""Which card a face is, and which Bakugan a toy is: from the match's own pictures, then from memory."""

from collections.abc import Sequence
from typing import Protocol, TypeAlias

from companion.referee import likelihoods as prices
from companion.referee.evidence import Card, Likeness
from companion.rules import Bakugan, Game
from models.pictures import Picture
from vision.observations import Kind, Observation
from vision.recognition.faces import Album
from vision.recognition.verdict import Verdict

Faces: TypeAlias = Sequence[tuple[int, Card, Picture]]  # By seat.

_PLAUSIBLE = 2.0  # The price of a colour that a toy may well be.
_PERHAPS_A_FACE = 0.1


class Recogniser(Protocol):
    """A memory of cards and toys. It is taught only what players have said, never a guess."""

    def which_card(self, face: Picture, expected: Sequence[Card]) -> Verdict[Card]:
        """Among `expected` first, then among all that it knows."""

    def learn_card(self, face: Picture, card: Card) -> None:
        """Called again for one face as more of the card's numbers are entered."""

    def which_toy(self, seen: Observation, among: Sequence[Bakugan]) -> Verdict[Bakugan]: ...

    def learn_toy(self, seen: Observation, bakugan: Bakugan) -> None: ...

    def corrected(self, seen: Observation, bakugan: Bakugan | None, is_open: bool | None) -> None:
        """What a call's picture really shows: that Bakugan or none, open or closed if that is known."""


class Recognition:
    """Each picture is looked at once, for all histories alike."""

    def __init__(self, start: Game, faces: Faces, memory: Recogniser | None) -> None:
        self._players, self._memory = [seat.player for seat in start.seats], memory
        self._cards: list[Card] = []
        self._album: Album[int] = Album()
        for _, card, picture in faces:
            if card not in self._cards:
                self._cards.append(card)
            self._album.add(self._cards.index(card), picture)
        self._gates: list[Card] = [card for player in self._players for card in player.gates]
        self._listed = self._gates + [card for player in self._players for card in player.abilities]
        unlisted = any(player.unlisted_gates for player in self._players)
        self._all_pictured = not unlisted and all(card in self._cards for card in self._gates)

    def face(self, seen: Observation) -> Verdict[Card] | None:
        if seen.face is None or (seen.kind is Kind.CARD_LAID and seen.face_up < _PERHAPS_A_FACE):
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

    def likenesses(self, seen: Observation) -> tuple[Likeness, ...]:
        """Only where colour cannot tell a deck's Bakugan apart."""
        if not self._memory or seen.picture is None or not seen.is_open:
            return ()
        found = []
        for seat, player in enumerate(self._players):
            balls = {ball.to_keep: ball for ball in player.bakugan if not ball.unknown}
            alike = [b for b in balls if b.any_colour or prices.wrong_colour(b, seen.colours) < _PLAUSIBLE]
            if len(alike) > 1 and (verdict := self._memory.which_toy(seen, alike)).likely:
                found.append(Likeness(seat, balls[verdict.likely[0]].names[-1], verdict.sure))
        return tuple(found)
