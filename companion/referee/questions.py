"""The questions that are open: when one is asked, how long it stays, and which answer is the guess."""

from collections.abc import Iterator
from dataclasses import replace

from companion.referee import doubts, subjects
from companion.referee.belief import Belief
from companion.referee.evidence import Origin, Subject, Topic
from companion.referee.hypothesis import UNNAMED, Hypothesis
from companion.referee.intake import Intake
from companion.referee.wording import Question, about_choice, guess_of, worded
from companion.rules import Reveal
from companion.rules.flow.laying import laid
from companion.rules.flow.revealing import revealable

# The probability that the screen is wrong, from which it is worth a question.
_TOTALS, _SCORE, _TURN, _FINAL_SCORE = 0.15, 0.15, 0.35, 0.015
_SETTLED = 0.01
_PATIENCE = 3  # The table mostly answers for itself, so a doubt has to outlast this many looks at it.
_MOST_OPEN = 6


class Questions:
    def __init__(self, intake: Intake) -> None:
        self.count = 0
        self._intake = intake
        self._doubts: dict[Subject, Question] = {}
        self._gaps: dict[Subject, Question] = {}  # What only the players can say.
        self._doubted = 0

    @property
    def open(self) -> list[Question]:
        """The most pressing last."""
        return [*self._doubts.values(), *reversed(self._gaps.values())]

    def close(self, subject: Subject | None = None) -> None:
        """One, or all."""
        self._doubts = {key: each for key, each in self._doubts.items() if subject and key != subject}

    def review(
        self, belief: Belief, shown: Hypothesis, t: float, *, at_rest: bool, lull: bool
    ) -> list[Question]:
        """Gives those that are new. Only a table at rest is worth doubting."""
        before = {*self._doubts, *self._gaps}
        gaps = dict(self._missing(belief, shown, t, lull))
        for subject, question in self._gaps.items():
            if subject.topic is Topic.FACE and subject not in gaps:
                self._doubts[subject] = question  # It stays open if the card has merely been guessed.
        self._gaps = gaps
        self._doubts = {
            subject: replace(question, guess=guess_of(question, shown))
            for subject, question in list(self._doubts.items())[-_MOST_OPEN:]
            if subject not in gaps and _unsettled(belief, shown, subject)
        }
        # Until a battle's numbers are given, its winner is bound to be in doubt.
        waiting = any(shown.note(shown.label(each.gate) or "").guessed_winner for each in gaps)
        if at_rest and not waiting and (doubted := self._doubt(belief, shown, lull)):
            self._doubts[doubted] = worded(doubted, belief, shown, self._intake, t)
            if doubted.topic is not Topic.FACE:
                belief.ask(doubted)
        new = [question for question in self.open if question.subject not in before]
        self.count += len(new)
        return new

    def in_doubt(self, belief: Belief, shown: Hypothesis) -> bool:
        """Whether a final score might yet be another."""
        return bool(self._gaps) or doubts.doubt(belief.beam, shown, doubts.score) >= _FINAL_SCORE

    def _missing(
        self, belief: Belief, shown: Hypothesis, t: float, lull: bool
    ) -> Iterator[tuple[Subject, Question]]:
        game = shown.game
        for gate in (*revealable(game), *(gate for gate in laid(game) if gate.card == UNNAMED)):
            note, subject = shown.note(gate.label), shown.face_subject(gate.label)
            # A card in the hand may yet be seen better.
            seen = note.face_step is not None and not note.in_hand
            seen |= lull and (note.turned or (note.left and game.book.must_reveal and bool(game.battle)))
            matters = game.rules.counts_hsp or shown.on_field(gate.label)
            counting = game.over and game.rules.counts_hsp and lull and shown.watched
            if (seen and matters) or note.guessed_winner or counting or (subject in self._gaps and matters):
                yield subject, self._gaps.get(subject) or worded(subject, belief, shown, self._intake, t)
        for label in _guessed_twice(shown) if game.over else ():
            subject = shown.face_subject(label)
            yield subject, self._gaps.get(subject) or worded(subject, belief, shown, self._intake, t)
        asked = set()
        for link in shown.guesses:
            assert link.entry.subject
            subject = link.entry.subject
            if subject.gate is None or subject.gate not in asked:  # A card's numbers come one at a time.
                asked.add(subject.gate)
                yield subject, self._gaps.get(subject) or about_choice(link, shown, self._intake)

    def _doubt(self, belief: Belief, shown: Hypothesis, lull: bool) -> Subject | None:
        """Among the histories that no open question would part from the one shown."""
        beam = [each for each in belief.beam if all(_said(s, each) == _said(s, shown) for s in self._doubts)]
        beam = [each.paying(-beam[0].cost) for each in beam]
        score = doubts.doubt(beam, shown, doubts.score)
        # Players who have stopped may have finished, and then no more evidence will come.
        if shown.game.finished or (lull and doubts.doubt(beam, shown, doubts.finished) >= _FINAL_SCORE):
            return doubts.best_subject(beam, belief.next - 1, doubts.score) if score >= _FINAL_SCORE else None
        outcome = doubts.score if score >= _SCORE else None
        if not outcome and doubts.doubt(beam, shown, doubts.turn) >= _TURN:
            outcome = doubts.turn
        self._doubted = self._doubted + 1 if outcome else 0
        urgent = doubts.is_decided_battle(shown.game) and doubts.doubt(beam, shown, doubts.totals) >= _TOTALS
        if outcome and (urgent or self._doubted >= _PATIENCE):
            self._doubted = 0
            return doubts.best_subject(beam, belief.next - 1, outcome)
        return None


def _guessed_twice(shown: Hypothesis) -> Iterator[str]:
    """The gates that were guessed to be a card which has since turned up elsewhere."""
    game = shown.game
    listed = [card for seat in game.seats for card in seat.player.gates]
    turned = [gate.card for gate in laid(game)]
    for entry in (link.entry for link in shown.links()):
        if isinstance(entry.move, Reveal) and entry.origin is Origin.INFERRED:
            gate = shown.gate(entry.move.gate)
            if gate and gate.card in listed and turned.count(gate.card) > listed.count(gate.card):
                yield gate.label


def _said(subject: Subject, hypothesis: Hypothesis) -> str | None:
    return (
        subjects.value(subject, hypothesis) if subject.topic is Topic.FACE else hypothesis.marks.get(subject)
    )


def _unsettled(belief: Belief, shown: Hypothesis, subject: Subject) -> bool:
    if subject.topic is Topic.FACE and subject.gate in belief.constraints.named:
        return False
    ours = _said(subject, shown)
    return (
        sum(weight for each, weight in doubts.weighed(belief.beam) if _said(subject, each) != ours) > _SETTLED
    )
