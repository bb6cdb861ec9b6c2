"""Passing on to the memory of cards and toys what the players' taps and answers have shown."""

from companion.referee import subjects
from companion.referee.evidence import Constraints, Subject, Topic
from companion.referee.hypothesis import Entry, Hypothesis
from companion.referee.intake import Intake
from companion.referee.recognising import Recogniser
from companion.rules import AbilityCard, Game, GateCard, Move, Play, Roll
from companion.rules.flow.laying import laid
from companion.rules.flow.playing import playable
from companion.rules.naming import answering_to
from models.pictures import Picture


class Teacher:
    def __init__(self, memory: Recogniser | None, intake: Intake) -> None:
        self.loose_face: Picture | None = None  # A card laid face up that nobody has named.
        self._memory, self._intake = memory, intake
        self._taught: dict[int, GateCard] = {}  # By the step of the face.

    def tapped(self, game: Game, move: Move) -> None:
        face, self.loose_face = self.loose_face, None
        if self._memory and isinstance(move, Play) and face is not None:
            held = playable(game, game.seat_of(move.player))
            card = answering_to(move.card, held)[0] if isinstance(move.card, str) else move.card
            if isinstance(card, AbilityCard):
                self._memory.learn_card(face, card)

    def follow(self, shown: Hypothesis, said: Constraints) -> None:
        """Teaches each card that the players have named, and again whenever they type more of its numbers."""
        if not self._memory or shown.game.choice:
            return
        vouched = {
            shown.label(ref)
            for ref in (*said.named, *(s.gate for s in said.answers if s.topic is Topic.BONUS))
        }
        vouched -= {shown.label(link.entry.subject.gate) for link in shown.guesses if link.entry.subject}
        for gate in laid(shown.game) if vouched else ():
            step = shown.note(gate.label).face_step
            known = gate.label in vouched and step in self._intake.faces
            if known and step is not None and gate.card and self._taught.get(step) != gate.card:
                self._taught[step] = gate.card
                self._memory.learn_card(self._intake.faces[step], gate.card)

    def corrected(self, game: Game, old: Entry, move: Move | None) -> None:
        if isinstance(old.move, Roll) and isinstance(move, Roll):
            self._toy(game, old.step, move, new=move.bakugan != old.move.bakugan)

    def answered(self, shown: Hypothesis, subject: Subject, value: str) -> None:
        if subject.topic is Topic.RIDER and value:
            entry = subjects.rider_entry(shown, shown.label(subject.gate), subject.seat or 0)
            if entry and isinstance(entry.move, Roll) and entry.move.bakugan == value:
                self._toy(shown.game, entry.step, entry.move, new=True)

    def _toy(self, game: Game, step: int, roll: Roll, *, new: bool) -> None:
        if not (self._memory and (seen := self._intake.pictured.get(step))):
            return
        found = answering_to(roll.bakugan, game.seats[game.seat_of(roll.player)].player.bakugan)
        if not (found and (ball := found[0]).colour):
            return
        if new and ball.g:
            self._memory.learn_toy(seen, ball.to_keep)
        opened = bool(roll.gate) and seen.is_open is False and not game.closed_ball_stands
        if new or opened:
            self._memory.corrected(seen, ball, opened or None)
