"""Passing on to the memory all that a game has shown: its cards, its toys, and how they look."""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from companion.collection.memory import Met
from companion.referee import doubts, prices
from companion.referee.belief import Belief
from companion.referee.evidence import FIRST_ROLLER, Constraints, Origin
from companion.referee.hypothesis import UNNAMED, Hypothesis, Link
from companion.referee.intake import Intake
from companion.referee.recognising import Recogniser
from companion.referee.toy_looks import Look, ToyLooks, cutout_of
from companion.rules import Bakugan, Game, GateCard, Move, Play, Roll
from companion.rules.flow.laying import laid
from companion.rules.flow.playing import playable
from companion.rules.legal import UNLISTED_GATE
from companion.rules.naming import answering_to
from models.pictures import Picture

_AGREED = 0.95  # The probability of whose toy a roll was, from which its look is learnt.


class Teacher:
    """`memory` is None where nobody is there to put a mistake right, and nothing is then stored."""

    def __init__(self, memory: Recogniser | None, intake: Intake, toys: ToyLooks) -> None:
        self.loose_face: Picture | None = None  # A card laid face up that nobody has named.
        self._memory, self._intake, self._toys = memory, intake, toys
        self._ability_faces: dict[str, Picture] = {}
        self._rolls: dict[int, tuple[int, Bakugan] | None] = {}  # What each was last taught as.

    def tapped(self, game: Game, move: Move) -> None:
        face, self.loose_face = self.loose_face, None
        if isinstance(move, Play) and face is not None:
            held = playable(game, game.seat_of(move.player))
            card = answering_to(move.card, held)[0] if isinstance(move.card, str) else move.card
            self._ability_faces[card.name] = face

    def follow(self, shown: Hypothesis, belief: Belief) -> None:
        if self._memory:
            self._memory.remember(dict(self._met(shown, belief.constraints)))
        self._learn_looks(shown, belief)

    def _met(self, shown: Hypothesis, said: Constraints) -> Iterator[tuple[str, Met]]:
        game, guessed = shown.game, {link.entry.subject: link for link in reversed(shown.guesses)}
        for number, seat in enumerate(game.seats):
            for slot, toy in enumerate(seat.player.bakugan if game.last_roller is not None else ()):
                if toy.g and not toy.unknown and not any(_is_about(link, toy) for link in guessed.values()):
                    yield f"toy {number} {slot}", Met(toy.to_keep)
            for card in seat.spent:
                face = self._ability_faces.get(card.name)
                if card.number or card in seat.player.abilities or face is not None:
                    yield f"ability {card.name}", Met(card, face)
        for gate in laid(game):
            note, refs = shown.note(gate.label), shown.refs(gate.label)
            read = note.read_as.likely[0] if note.read_as and note.read_as.sure else None
            given = next((said.named[ref] for ref in refs if ref in said.named), read)
            # As it stood before anything on it was guessed.
            before = (link.before for subject, link in guessed.items() if subject and subject.gate in refs)
            cards = [each.gate(gate.label).card for each in before if each]
            told = max([*filter(None, cards)], key=lambda each: len(each.unknown), default=gate.card)
            if told and isinstance(given, GateCard) and told.name not in (UNNAMED.name, UNLISTED_GATE.name):
                face = None if note.face_step is None else self._intake.faces.get(note.face_step)
                yield f"gate {gate.label}", Met(told, face, given, game.seats[gate.laid_by].name)

    def _learn_looks(self, shown: Hypothesis, belief: Belief) -> None:
        """Nobody is asked: a roll teaches its toy's look once the close histories agree on whose it was."""
        pictured = {step for step, seen in self._intake.pictured.items() if seen.open is not None}
        first = shown.rolls.first
        unowned = self._memory and first and first.by_turn and FIRST_ROLLER not in belief.constraints.answers
        if not pictured or unowned:
            return
        ours = _rolls_since(shown, min(pictured))
        rivals = [(_rolls_since(each, min(pictured)), weight) for each, weight in doubts.weighed(belief.beam)]
        for step in pictured:
            agreed = sum(weight for rolls, weight in rivals if rolls.get(step) == ours.get(step)) > _AGREED
            toy = _toy_called(shown.game, *ours[step]) if agreed and step in ours else None
            if self._rolls.get(step) != toy:
                self._rolls[step] = toy
                self._teach(step, toy)
        self._rolls = {step: toy for step, toy in self._rolls.items() if step in pictured}

    def _teach(self, step: int, toy: tuple[int, Bakugan] | None) -> None:
        seen = self._intake.pictured[step]
        if not toy or (cutout := cutout_of(seen)) is None:
            self._toys.learn(step, None)
            return
        seat, ball = toy
        self._toys.learn(step, Look(seat, prices.look_name(ball), bool(seen.is_open), cutout))
        if self._memory and ball.g and not ball.unknown:
            self._memory.learn_toy(ball.to_keep, cutout, bool(seen.is_open))


def _is_about(guess: Link, toy: Bakugan) -> bool:
    """Whether the toy's attribute is only a guess."""
    choice = guess.before.choice if guess.before else None
    return bool(choice and choice.toy and choice.options and choice.toy.name == toy.name)


def _rolls_since(hypothesis: Hypothesis, step: int) -> dict[int, tuple[str, str]]:
    entries = takewhile(lambda entry: entry.step >= step, (link.entry for link in hypothesis.links()))
    return {
        entry.step: (entry.move.player, entry.move.bakugan)
        for entry in entries
        if isinstance(entry.move, Roll) and entry.origin is not Origin.INFERRED
        if entry.move.gate or _tells_its_toy(hypothesis.game, entry.move)
    }


def _tells_its_toy(game: Game, miss: Roll) -> bool:
    """Where the rules do not care which ball missed, one is picked by its colour, which must then do."""
    toy = _toy_called(game, miss.player, miss.bakugan)
    deck: Sequence[Bakugan] = game.seats[toy[0]].player.bakugan if toy else ()
    return bool(toy and all(e.colour not in (None, toy[1].colour) for e in deck if e is not toy[1]))


def _toy_called(game: Game, player: str, name: str) -> tuple[int, Bakugan] | None:
    seat = game.seat_of(player)
    found = answering_to(name, game.seats[seat].player.bakugan)
    return (seat, found[0]) if found and found[0].colour else None
