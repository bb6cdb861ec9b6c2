"""Passing on to the memory of cards and toys what the players' taps have shown."""

from companion.referee.record import Entry, Record
from companion.rules import AbilityCard, Game, GateCard, Move, Play, Reveal, Roll
from companion.rules.flow.playing import playable
from companion.rules.naming import answering_to


class Teacher:
    def __init__(self) -> None:
        self._cards: dict[str, GateCard | None] = {}  # As last known, by gate. None is yet to be taught.

    def tapped(self, record: Record, move: Move) -> None:
        """To be called before the move is made."""
        if isinstance(move, Reveal):
            self._cards[move.gate] = None
        elif isinstance(move, Play) and record.loose_face is not None:
            held = playable(record.game, record.game.seat_of(move.player))
            card = answering_to(move.card, held)[0] if isinstance(move.card, str) else move.card
            if isinstance(card, AbilityCard):
                record.recognition.learn_card(record.loose_face, card)
        if not isinstance(move, Reveal):
            record.loose_face = None

    def follow(self, record: Record) -> None:
        """Teaches a card that was named by a tap, and again whenever more of its numbers are entered."""
        game = record.game
        for gate in (*game.field, *game.won_gates, *game.gone) if not game.choice else ():
            if gate.card and gate.label in record.faces:
                was = self._cards.get(gate.label, gate.card)
                if was is None or (was != gate.card and was.name == gate.card.name):
                    record.recognition.learn_card(record.faces[gate.label], gate.card)
                self._cards[gate.label] = gate.card

    def corrected(self, record: Record, before: Game, old: Entry, move: Move | None) -> None:
        if isinstance(move, Reveal):
            self._cards[move.gate] = None
        if not (old.event and isinstance(old.move, Roll) and isinstance(move, Roll)):
            return
        ball = answering_to(move.bakugan, before.seats[before.seat_of(move.player)].player.bakugan)[0]
        if move.bakugan != old.move.bakugan:
            record.recognition.learn_toy(old.event, ball)
        if move.gate and old.event.open is False and not before.closed_ball_stands:
            record.recognition.correct(old.event, ball, is_open=True)
