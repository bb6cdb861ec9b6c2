"""The questions that are open: when one is asked, how long it stays, and which answer is the guess."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import filterfalse

from companion.referee import doubts, subjects
from companion.referee.belief import Belief
from companion.referee.evidence import FIRST_ROLLER, Origin, Subject, Topic
from companion.referee.hypothesis import UNNAMED, Hypothesis
from companion.referee.intake import Intake
from companion.referee.wording import Question, about_choice, about_first_roll, guess_of, question_about
from companion.rules import Reveal
from companion.rules.flow.laying import laid
from companion.rules.flow.revealing import revealable

# The probability that the screen is wrong, from which it is worth a question.
_TOTALS, _SCORE, _TURN, _FINAL_SCORE = 0.15, 0.15, 0.35, 0.015
_SETTLED = 0.01
_PATIENCE = 3  # The table mostly answers for itself, so a doubt has to outlast this many looks at it.
_MOST_OPEN = 6


class Questions:
    def __init__(self, intake: Intake, attended: bool) -> None:
        self.count = 0
        self._intake, self._attended = intake, attended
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
        waiting |= any(each.topic in (Topic.PRINT, Topic.FIRST) or _is_of_a_toy(gaps[each]) for each in gaps)
        waiting |= bool(self._intake.being_read)  # The print will soon say more.
        if at_rest and not waiting and (doubted := self._doubt(belief, shown, lull)):
            self._doubts[doubted] = question_about(doubted, belief, shown, self._intake, t)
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
        def is_named(subject: Subject) -> bool:
            return any(ref in belief.constraints.named for ref in shown.refs(shown.label(subject.gate) or ""))

        # A card that has been named may still be waiting for its battle's Gs.
        faces = filterfalse(is_named, (*self._unknown_faces(shown, lull), *self._unconfirmed(shown)))
        twice = map(shown.face_subject, _guessed_twice(shown) if shown.game.over else ())
        for subject in dict.fromkeys((*faces, *twice)):
            yield subject, question_about(subject, belief, shown, self._intake, self._since(subject, t))
        asked = set()
        for link in shown.guesses:
            assert link.entry.subject
            subject = link.entry.subject
            if subject.gate is None or subject.gate not in asked:  # A card's numbers come one at a time.
                asked.add(subject.gate)
                yield subject, about_choice(link, shown, self._intake)
        first = shown.rolls.first
        if self._attended and first and first.by_turn and FIRST_ROLLER not in belief.constraints.answers:
            yield FIRST_ROLLER, about_first_roll(shown, self._intake)

    def _since(self, subject: Subject, t: float) -> float:
        return self._gaps[subject].t if subject in self._gaps else t

    def _unconfirmed(self, shown: Hypothesis) -> Iterator[Subject]:
        for gate in laid(shown.game):
            note, subject = shown.note(gate.label), shown.face_subject(gate.label)
            matters = shown.game.rules.counts_hsp or note.fought_over
            waiting = self._intake.being_read and subject not in self._gaps
            if gate.card and note.read_as and note.read_as.to_confirm and matters and not waiting:
                yield subject

    def _unknown_faces(self, shown: Hypothesis, lull: bool) -> Iterator[Subject]:
        game = shown.game
        # A gate that has left play, as each does in Life Gauge, still decided its battle if it was turned.
        notes = ((gate, shown.note(gate.label)) for gate in game.gone if not gate.card)
        gone = (gate for gate, note in notes if note.guessed_winner and note.turned)
        for gate in (*revealable(game), *gone, *(gate for gate in laid(game) if gate.card == UNNAMED)):
            note, subject = shown.note(gate.label), shown.face_subject(gate.label)
            # A card in the hand may yet be seen better.
            seen = note.face_step is not None and not note.in_hand
            seen |= lull and (note.turned or (note.left and game.book.must_reveal and bool(game.battle)))
            matters = game.rules.counts_hsp or shown.on_field(gate.label)
            counting = game.over and game.rules.counts_hsp and lull and shown.watched
            due = (seen and matters and not self._intake.being_read) or note.guessed_winner or counting
            if due or (subject in self._gaps and matters):
                yield subject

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
        # A card in the hand may yet be seen better.
        battle = shown.game.battle
        due = (
            battle and doubts.is_decided_battle(shown.game) and (lull or not shown.note(battle.gate).in_hand)
        )
        urgent = due and doubts.doubt(beam, shown, doubts.totals) >= _TOTALS
        if outcome and (urgent or self._doubted >= _PATIENCE):
            self._doubted = 0
            return doubts.best_subject(beam, belief.next - 1, outcome)
        return None


def _is_of_a_toy(question: Question) -> bool:
    choice = question.asked_in and question.asked_in.game.choice
    return bool(choice and choice.toy and question.subject.topic is Topic.CHOICE)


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
