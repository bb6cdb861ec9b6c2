"""Tying the cards on the table to the game's gates, and naming them when they are flipped."""

from collections.abc import Sequence
from itertools import count
from typing import TypeAlias

from companion.referee.record import Record
from companion.referee.second_thoughts import other_layers, rethink
from companion.rules import arena
from companion.rules.moves import Lay
from companion.rules.naming import answering_to, short_name
from companion.rules.pieces import AbilityCard, GateCard
from companion.rules.state import Gate
from models.pictures import Picture
from vision.faces import ranked, recognise, upright

Faces: TypeAlias = Sequence[tuple[int, GateCard | AbilityCard, Picture]]  # By seat.


class CardBook:
    def __init__(self, record: Record, faces: Faces) -> None:
        self._record = record
        self._labels = (f"g{n}" for n in count(1))
        self.gates: dict[int, str] = {}  # The camera's card ids, for cards on the table.
        self.flipped: dict[int, Picture] = {}
        self._pictures = {
            (seat, short_name(card, record.game.seats[seat].player.gates)): upright(picture)
            for seat, card, picture in faces
            if isinstance(card, GateCard)
        }

    def gate_for(self, card_id: int) -> str | None:
        """The card's gate, laying it if need be. None when the rules have no place for it."""
        if card_id not in self.gates:
            unplaced = [
                gate.label for gate in self._record.game.field if gate.label not in self.gates.values()
            ]
            if not unplaced:
                rethink(self._record, lambda game: bool(arena.layers(game)), other_layers(self._record))
            if label := unplaced[0] if unplaced else self._lay_likeliest():
                self.gates[card_id] = label
        return self.gates.get(card_id)

    def _lay_likeliest(self) -> str | None:
        game = self._record.game
        layers = arena.layers(game)
        if arena.opening_layers(game):
            # Opening cards usually go round the table.
            layers.sort(key=lambda seat: len(game.seats[seat].player.gates) - game.seats[seat].cards_in_hand)
        return self.lay(layers[0]) if layers else None

    def lay(self, seat: int) -> str:
        label = next(self._labels)
        self._record.make(Lay(self._record.game.seats[seat].name, label))
        return label

    def lay_unseen(self) -> None:
        """Lays the cards without which nobody could be rolling."""
        record = self._record
        while (arena.opening_layers(record.game) or not record.game.field) and (
            layers := arena.layers(record.game)
        ):
            record.ask(f"Has {record.game.seats[layers[0]].name} laid a card that was not seen?", "yes")
            self.lay(layers[0])

    def reveal_seen(self) -> None:
        """Names every card that is face up on the table and that the rules let be known."""
        for card_id, face in self.flipped.items():
            for gate in arena.revealable(self._record.game):
                if gate.label == self.gates.get(card_id):
                    self.reveal(gate, face)

    def shown_late(self, face: Picture) -> bool:
        """Names a card that was scooped up face down, if this is its face."""
        for gate in self._record.game.unread:
            if gate.label not in self.gates.values() and recognise(face, self._pictures_for(gate)):
                self.reveal(gate, face)
                return True
        return False

    def _pictures_for(self, gate: Gate) -> dict[tuple[int, str], Picture]:
        return {
            key: self._pictures[key]
            for key in arena.reveals(self._record.game, gate)
            if key in self._pictures
        }

    def reveal(self, gate: Gate, face: Picture | None) -> None:
        game = self._record.game
        moves, pictures = arena.reveals(game, gate), self._pictures_for(gate)
        likely = [] if face is None else recognise(face, pictures)
        if not likely:
            # With no match, a card that has no picture is likelier than the nearest picture.
            nearest = list(pictures) if face is None else list(ranked(face, pictures))
            likely = [key for key in moves if key not in pictures] or nearest
        cards = [answering_to(name, game.seats[seat].unseen)[0] for seat, name in likely]
        # Both decks may hold the very same card, and then the layer's is the one.
        twins = [key for key, card in zip(likely, cards, strict=True) if card == cards[0]]
        guess = moves[min(twins, key=lambda key: key[0] != gate.laid_by)]
        if len(twins) < len(likely):
            self._record.ask("Which card is it?", str(guess.card))
        self._record.make(guess)
