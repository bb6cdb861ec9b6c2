"""Tying the cards on the table to the game's gates, and naming them when they are flipped."""

from collections.abc import Sequence
from itertools import count
from typing import TypeAlias

from companion.referee.record import Record
from companion.rules import arena
from companion.rules.moves import Lay
from companion.rules.naming import short_name
from companion.rules.pieces import GateCard
from companion.rules.state import Gate
from models.pictures import Picture
from vision.faces import recognise, upright

Faces: TypeAlias = Sequence[tuple[int, GateCard, Picture]]  # By seat.


class CardBook:
    def __init__(self, record: Record, faces: Faces) -> None:
        self._record = record
        self._labels = (f"g{n}" for n in count(1))
        self.gates: dict[int, str] = {}  # The camera's card ids, for cards on the table.
        self.flipped: dict[int, Picture] = {}
        self._pictures = {
            (seat, short_name(card, record.game.seats[seat].player.gates)): upright(picture)
            for seat, card, picture in faces
        }

    def gate_for(self, card_id: int) -> str | None:
        """The card's gate, laying it if need be. None when the rules have no place for it."""
        if card_id not in self.gates:
            game = self._record.game
            unplaced = [gate.label for gate in game.field if gate.label not in self.gates.values()]
            if unplaced:
                self.gates[card_id] = unplaced[0]
            elif layers := arena.layers(game):
                self.gates[card_id] = self.lay(
                    max(layers, key=self._in_hand) if arena.opening_layers(game) else layers[0]
                )
        return self.gates.get(card_id)

    def _in_hand(self, seat: int) -> int:
        """Less than nothing by the number laid, so that opening cards go round the table."""
        each = self._record.game.seats[seat]
        return each.cards_in_hand - len(each.player.gates)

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

    def reveal(self, gate: Gate, face: Picture | None) -> None:
        moves = arena.reveals(self._record.game, gate)
        pictures = {key: self._pictures[key] for key in moves if key in self._pictures}
        matches = [] if face is None else recognise(face, pictures)
        # With no match, it is likelier a card that has no picture.
        likely = matches or [key for key in moves if key not in pictures] or list(moves)
        if len({name for _, name in likely}) == 1 or not matches:
            # Both decks may hold the same card, and then the layer's is the one.
            likely.sort(key=lambda key: key[0] != gate.laid_by)
        guess = moves[likely[0]]
        if len({name for _, name in likely}) > 1:
            self._record.ask("Which card is it?", guess.card)
        self._record.make(guess)
