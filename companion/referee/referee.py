"""Observations, taps and answers in; moves and questions out."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import reduce

from calibration.rig import Point
from companion import rules
from companion.common.messages import Words, joined, say
from companion.referee import doubts, overruling, telling
from companion.referee.belief import Belief
from companion.referee.evidence import (
    FIRST_ROLLER,
    QUIET,
    Break,
    Follow,
    Origin,
    Seating,
    Sighting,
    Tap,
    Topic,
)
from companion.referee.hypothesis import Entry, Hypothesis, parting
from companion.referee.intake import Intake
from companion.referee.journal import Answer, Correction, Line, Naming, News, Order, Reread, Resumption
from companion.referee.overruling import Ruling, cards_of
from companion.referee.questions import Questions
from companion.referee.readings.choices import subject_of_choice
from companion.referee.recognising import Faces, Recogniser, Recognition
from companion.referee.studying import FaceKey, Studies
from companion.referee.teaching import Teacher
from companion.referee.telling import Call
from companion.referee.toy_looks import ToyLooks
from companion.referee.wording import Question
from companion.rules import Choose, Game, GateCard, Move, Reveal
from companion.rules.flow.laying import laid
from companion.rules.flow.revealing import reveal, reveal_as
from models.pictures import Picture
from vision.observations import Kind, Observation
from vision.recognition.scanning.reading import CardScan
from vision.recognition.verdict import Verdict

UNSEEN_PART = say("Part of this game was not seen well: look through its calls")
_VIEW_TROUBLES = {Kind.VIEW_LOST: Kind.VIEW_FOUND, Kind.VIEW_DOUBTED: Kind.VIEW_TRUSTED}  # And their ends.
LULL_S = 6.0
LONG_AGO = -1e9  # The time of a move for which there is no evidence.
_LOYALTY = 0.8  # How much dearer than the best the history on the screen may be, and stay there.
_LOOKING_BACK = 24  # The steps before a question in which a true answer may have been given up.


class Referee:
    """Play never waits for a question: it goes on with the likeliest history.

    `attended` says that players are there, so that what cannot be guessed is left to them. Whatever
    it is told is also handed to `journal`. It is for one thread at a time.
    """

    def __init__(
        self, start: Game, faces: Faces = (), *, recogniser: Recogniser | None = None, attended: bool = False
    ) -> None:
        self.start, self.attended = start, attended
        self.t = 0.0  # The time that a tap is given. Observations move it on, and so may the caller.
        self.paused = False
        self._views: dict[Kind, Words] = {}  # Why the view is lost, or doubted.
        self.journal: Callable[[Line], object] = lambda _: None
        self.entries: list[Entry] = []
        self._belief = Belief(start)
        self.shown = self._belief.beam[0]
        self._recognition = Recognition(start, faces, recogniser)
        toys = ToyLooks(recogniser.toy_looks) if recogniser else ToyLooks()
        self._intake, self._studies = Intake(self._recognition, toys), Studies(self._recognition)
        self._questions = Questions(self._intake, attended)
        self._teacher = Teacher(recogniser if attended else None, self._intake, toys)
        self._undone: list[Ruling] = []
        self._lull_at: float | None = None

    @property
    def game(self) -> Game:
        return self.shown.game

    @property
    def open_questions(self) -> list[Question]:
        """The most pressing last."""
        return [] if self.decided else self._questions.open

    @property
    def questions_asked(self) -> int:
        return self._questions.count

    @property
    def in_doubt(self) -> bool:
        """Whether a finished game's score rests on a guess."""
        return self.game.finished and (not self.decided or doubts.is_strained(self.shown))

    @property
    def rests_on(self) -> list[Words]:
        """The guesses that a finished game's score depends on, in the players' words."""
        if not self.in_doubt:
            return []
        return [joined(telling.asking(each, self.t).says, " ") for each in self.open_questions] or [
            UNSEEN_PART
        ]

    @property
    def decided(self) -> bool:
        """Finished with no close rival, so that nothing more on the table matters."""
        if not self.game.finished or self._intake.being_read:
            return False
        return not self._questions.in_doubt(self._belief, self.shown)

    @property
    def to_read(self) -> frozenset[FaceKey]:
        """The faces whose print would tell more than is known."""
        return self._studies.wanted

    @property
    def is_reading(self) -> bool:
        return bool(self._intake.being_read)

    @property
    def view_trouble(self) -> Words:
        return next(filter(None, map(self._views.get, _VIEW_TROUBLES)), "")

    @property
    def can_redo(self) -> bool:
        return bool(self._undone)

    @property
    def labels(self) -> dict[int, str]:
        """The gate of each card that the camera has numbered."""
        return {card_id - self._intake.first_id: label for card_id, label in self.shown.lying.items()}

    @property
    def places(self) -> dict[str, Point]:
        return self.shown.places

    @property
    def faces(self) -> dict[str, Picture]:
        pictures, notes = self._intake.faces, self.shown.notes.items()
        return {
            label: pictures[step]
            for label, note in notes
            if (step := note.face_step) is not None and step in pictures
        }

    def see(self, seen: Observation) -> list[Call]:
        self.t = seen.t
        if seen.kind in _VIEW_TROUBLES:
            self._views[seen.kind] = seen.why
        self._views = {kind: why for kind, why in self._views.items() if _VIEW_TROUBLES[kind] != seen.kind}
        if seen.kind in (Kind.VIEW_DOUBTED, Kind.VIEW_TRUSTED):  # They tell nothing of the game.
            return [Call(self.t, (seen.why,))] * bool(seen.why)
        if (self.paused and seen.kind not in (Kind.VIEW_LOST, Kind.VIEW_FOUND)) or self.decided:
            return []
        if not (sighting := self._intake.recognised(seen, self.game)):
            self._studies.again(seen)
            return []
        step, wanted = self._belief.next, {note.face_step for note in self.shown.notes.values()}
        if seen.kind is not Kind.KNOCKED_OFF:
            self._intake.keep_pictures(step, seen, wanted)
        self._studies.begin(seen, sighting, step)
        calls = self.take(sighting)
        if telling.may_be_an_ability(sighting, self.shown, step):
            self._teacher.loose_face = seen.face
        return calls

    def start_reading(self) -> None:
        """From now on, each face in `to_read` is sure to be handed to `read`, until the camera goes."""
        self._intake.reads = True

    def read(self, key: FaceKey, reading: CardScan | None, *, more: bool = False) -> list[Call]:
        """One try at a face's print. With `more`, another follows at once."""
        calls, first = list[Call](), self._studies.step_of(key)
        if first is not None and reading and reading.framed:
            self._intake.sharpen(first, reading.face)
        for news in list(self._studies.read(key, reading, more=more)):
            step = self._belief.step(news.step)
            was = step.evidence.face if step and isinstance(step.evidence, Sighting) else news.face
            if was != news.face or (news.step in self._intake.being_read and not news.being_read):
                calls += self.take(news)
        return calls

    def read_held_up(self, label: str, reading: CardScan) -> list[Call]:
        """A card that is held up to the camera is taken for the gate in question, unless it cannot be."""
        verdict, gate = self._recognition.by_print([reading], Verdict(), gate=True), self.shown.gate(label)
        if not (verdict.sure and gate and isinstance(card := verdict.likely[0], GateCard)):
            return []
        if any(each.card and each.card.may_be(card) for each in laid(self.game) if each is not gate):
            return []
        read = self.shown.note(label).read_as
        if read and read.sure and isinstance(old := read.likely[0], GateCard):
            if not replace(old, name=card.name).may_be(card):
                return []
            card = card.filled_from(old)
        named = self._belief.constraints.named.get(self.shown.refs(label)[0])
        card = card.filled_from(named) if named and named.may_be(card) else card
        return [] if card in (named, gate.card) else self.name_card(label, card)

    def lull_due(self, t: float) -> bool:
        return self._lull_at is not None and t >= self._lull_at

    def wait(self, t: float) -> list[Call]:
        """Time has passed. A battle whose card has been read in the hand ends when all is quiet."""
        if not self.lull_due(t):
            return []
        self.t, self._lull_at, battle = t, None, self.game.battle
        seats = [self.game.seats[fighter.seat] for fighter in battle.fighters] if battle else []
        thinking = self.attended and any(seat.abilities_in_hand or seat.support for seat in seats)
        return [] if thinking or self.paused or self.decided else self.take(Break.LULL)

    def finish(self) -> list[Call]:
        """The source has ended: settle a battle that was turned over or taken, and cards never shown."""
        return [] if self.decided else self.take(Break.END if self.attended else Break.LAST_WORD)

    def new_camera(self) -> None:
        self._views = {}
        self.take(Break.NEW_CAMERA)

    def camera_gone(self) -> None:
        self._views = {}
        if self.shown.watched or self.is_reading:
            self.take(Break.NO_CAMERA)

    def seat_players(self, headings: Sequence[Point]) -> None:
        """Which way each seat rolls, until it has been seen to. Ignored for another number of seats."""
        if len(headings) == len(self.game.seats):
            self.take(Seating(tuple(headings)))

    def resume(self, entries: Iterable[Entry]) -> None:
        """Starts again from those moves alone."""
        self.take(Resumption(tuple(Tap(entry.move, entry.origin) for entry in entries)))

    def tap(self, move: Move, shown: Hypothesis | None = None) -> list[Call]:
        """Raises IllegalMoveError, naming the rule.

        A card's name or a choice counts for the game that was `shown` when it was asked for, however
        far play has gone since.
        """
        shown = shown if shown and isinstance(move, Reveal | Choose) else self.shown
        news = _as_news(shown, Tap(move, cards=cards_of(shown)))
        if isinstance(news, Answer) and (first := self._belief.constraints.answers.get(FIRST_ROLLER)):
            # Another screen may have said who rolled first while this was being typed.
            news = replace(news, subject=overruling.reseated(news.subject, shown, self.game.seat_of(first)))
        self._teacher.tapped(shown.game, move)
        return self.take(news)

    def name_card(self, label: str, card: GateCard, shown: Hypothesis | None = None) -> list[Call]:
        """Whatever the game is waiting for, and whatever the gate was taken for until now."""
        shown = shown or self.shown
        tap = Tap(reveal_as(shown.game, label, card), cards=cards_of(shown))
        return self.take(Naming(shown.refs(label)[0], card, tap))

    def answer(self, question: Question, number: int) -> list[Call]:
        value = question.values[number]
        if isinstance(value, GateCard):
            assert question.gate
            return self.name_card(question.gate, value, question.asked_in)
        return self.take(Answer(question.subject, value))

    def undo(self) -> list[Call]:
        """Takes back the last move, with any that merely followed from it."""
        return self.take(Order.UNDO) if self.entries else []

    def redo(self) -> list[Call]:
        return self.take(Order.REDO) if self._undone else []

    def correct(self, number: int, move: Move | None) -> list[Call]:
        """Replaces or drops one of `entries`. What came after it is weighed again."""
        if move:
            rules.apply(self._before(number), move)
        return self.take(Correction(number, move))

    def follow_table(self) -> list[Call]:
        """Sets the field to what the camera sees."""
        return self.take(Order.FOLLOW_TABLE)

    def take(self, news: News) -> list[Call]:
        """The one way in, which a journal is replayed through."""
        before, step = self.shown, self._belief.next
        remark = self._weigh(news)
        self._show(self._likeliest(self.shown, strictly=news in (Break.END, Break.LAST_WORD)))
        self.journal(Line(self.t, news))
        calls = [Call(self.t, (remark,))] if remark else telling.calls(before, self.shown, self.t, step)
        if calls and not isinstance(news, Order):
            self._undone = []
        if isinstance(news, Sighting):
            calls += [Call(self.t, (said,)) for said in telling.remarks(news, before, self.shown, step)]
        elif isinstance(news, Reread):
            calls += [Call(self.t, (telling.TAP_IT_IN,))] * self._is_unread_ability(news)
        else:
            self._intake.interrupt()
        if not isinstance(news, Break | Seating | Reread) and self.shown.known:
            self._lull_at = self.t + LULL_S
        calls += [telling.asking(question, self.t) for question in self._review(news)]
        self._teacher.follow(self.shown, self._belief)
        self._belief.forget_old_steps()
        return calls

    def _weigh(self, news: News) -> Words:
        """Gives what to say in place of the moves that change, if anything."""
        belief = self._belief
        match news:
            case Sighting():
                if sighting := self._intake.in_context(news):
                    self._intake.being_read |= {belief.next} if sighting.being_read else set()
                    belief.add(self.t, sighting)
            case Reread():
                self._reread(news)
            case Naming() | Answer():
                self._heed(news)
            case Correction():
                self._correct(news.number, news.move)
                return say("That call is corrected")
            case Resumption():
                self._start_from(news.taps)
            case Order():
                return self._obey(news)
            case _:
                if news is Break.NEW_CAMERA:
                    self._intake.new_camera()
                if isinstance(news, Break) and news is not Break.LULL:
                    self._intake.being_read = set()
                belief.add(self.t, news)
        return ""

    def _reread(self, news: Reread) -> None:
        if not news.being_read:
            self._intake.being_read.discard(news.step)
        step = self._belief.step(news.step)
        if step and isinstance(step.evidence, Sighting) and step.evidence.face != news.face:
            self._belief.revise(news.step, replace(step.evidence, face=news.face))

    def _is_unread_ability(self, news: Reread) -> bool:
        step = None if news.being_read else self._belief.step(news.step)
        seen = step.evidence if step else None
        return isinstance(seen, Sighting) and telling.may_be_an_ability(seen, self.shown, news.step)

    def _heed(self, news: Naming | Answer) -> None:
        belief = self._belief
        if isinstance(news, Naming):
            belief.constrain(*overruling.naming(belief, self.shown, news.gate, news.card))
            belief.add(self.t, news.tap)
            return
        if news.subject == FIRST_ROLLER:
            self._questions.close()
            belief.constrain(*overruling.rolling_first(belief, self.shown, news.value))
            return
        said, step = overruling.answering(belief, news.subject, news.value)
        self._questions.close(news.subject)
        held = (each.marks.get(news.subject) for each in belief.beam)
        lost = news.subject.topic not in (Topic.BONUS, Topic.PRINT, Topic.CHOICE) and news.value not in held
        belief.constrain(said, step - _LOOKING_BACK * lost, widely=lost)

    def _obey(self, order: Order) -> Words:
        if order is Order.FOLLOW_TABLE:
            if self._intake.table:
                self._belief.add(self.t, Follow(self._intake.table))
            return ""
        if order is Order.REDO:
            if self._undone:
                self._belief.constrain(*self._undone.pop())
            return say("The move is made again")
        if self.entries:
            made = (n for n, entry in enumerate(self.entries) if entry.origin is not Origin.INFERRED)
            self._reach(number := max(made, default=0))
            belief, wanted = self._belief, self._cut_at(number)
            said, step = overruling.undoing(belief, self.shown, self.entries, number)
            self._undone.append((belief.constraints, step))
            belief.constrain(said, step)
            self._show(belief.favour(min(belief.beam, key=lambda each: _distance(wanted, each))))
        return say("The last move is taken back")

    def _correct(self, number: int, move: Move | None) -> None:
        if number >= len(self.entries):
            return
        self._reach(number)
        belief, before = self._belief, self.shown.but(game=self._before(number))
        if isinstance(move, Reveal) and isinstance(named := _as_news(before, Tap(move)), Naming):
            said, step = overruling.naming(belief, self.shown, named.gate, named.card)
        else:
            said, step = overruling.replacing(belief, self.shown, self.entries, number, move)
        belief.constrain(said, step)

    def _reach(self, number: int) -> None:
        """The evidence for a very old move is gone, and the moves alone have to do."""
        if self.entries[number].step < self._belief.first:
            self._start_from([Tap(entry.move, entry.origin) for entry in self.entries])

    def _start_from(self, taps: Iterable[Tap]) -> None:
        self._belief = belief = Belief(self.start, self._belief.next)
        self._undone, t, self.t = [], self.t, LONG_AGO
        self._intake.being_read = set()
        self._questions.close()
        for tap in taps:
            self._show(belief.beam[0])
            if not isinstance(tap.move, Choose) or self.game.choice:
                self._weigh(_as_news(self.shown, tap))
        self._show(belief.beam[0])
        self.t = t

    def _before(self, number: int) -> Game:
        return reduce(rules.apply, (entry.move for entry in self.entries[:number]), self.start)

    def _cut_at(self, number: int) -> Hypothesis:
        return self.shown.but(last=next((link for link in self.shown.links() if link.count == number), None))

    def _likeliest(self, was: Hypothesis, *, strictly: bool) -> Hypothesis:
        """The screen keeps to its history unless another is clearly better."""
        close = [each for each in self._belief.beam if each.cost < _LOYALTY]
        if strictly or len(close) == 1:
            return close[0]
        return min(close, key=lambda each: len(telling.changes(was, each)[0]))

    def _show(self, hypothesis: Hypothesis) -> None:
        old, new = parting(self.shown.last, hypothesis.last)
        self.entries[len(self.entries) - len(old) :] = new
        self.shown = hypothesis

    def _review(self, news: News) -> list[Question]:
        """A call is soon followed by the table at rest, which may settle it."""
        last = self._belief.steps[-1].evidence if isinstance(news, Reread) and self._belief.steps else news
        seen = last.seen if isinstance(last, Sighting) else None
        at_rest = not isinstance(last, Seating | Reread) and (not seen or bool(seen.table) or seen.felt)
        lull = news in QUIET
        place = self._belief.beam.index(self.shown)
        new = self._questions.review(self._belief, self.shown, self.t, at_rest=at_rest, lull=lull)
        self.shown = self._belief.beam[place]  # With its marks.
        return new


def _as_news(shown: Hypothesis, tap: Tap) -> Tap | Naming | Answer:
    """Raises IllegalMoveError."""
    move = tap.move
    # A card may be turned over before the question that its battle began with has been answered.
    if isinstance(move, Reveal) and shown.game.choice:
        after = shown.but(game=reveal(shown.game, move))
    else:
        after = shown.but(game=rules.apply(shown.game, move))
    if isinstance(move, Choose):
        option = shown.game.choice and shown.game.choice.option(move.option)
        return Answer(subject_of_choice(shown), option.id if option else move.option)
    if isinstance(move, Reveal) and (gate := after.gate(move.gate)) and gate.card:
        return Naming(shown.refs(move.gate)[0], gate.card, tap)
    return tap


def _distance(first: Hypothesis, second: Hypothesis) -> int:
    dropped, added, _ = telling.changes(first, second)
    return len(dropped) + len(added)
