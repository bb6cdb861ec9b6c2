"""Following a match, and never falling behind it: news cuts short whatever it has overtaken."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from companion import rules
from companion.live.session import State
from companion.presenter.caller.phrases import Say, Sentence
from companion.presenter.caller.script import Happening, Script
from companion.referee.evidence import Subject, Topic
from companion.referee.wording import Question
from companion.rules import Game, Move

_MOST_EVENTS = 3  # Of those that arrive together, only the last are worth the time.
_CORRECTION = (Say.CORRECTION,)


class Caller:
    """Tell it each state with `follow`, and ask for the `next` sentence whenever the loudspeaker is free."""

    def __init__(self, start: Game, state: State, colours: Sequence[str]) -> None:
        """`colours` names each seat. Of a match that is resumed, only the present is said."""
        self._script, self._start = Script(colours), start
        self._steps: list[tuple[Move, Game, list[Happening]]] = []
        self._told = self._events(state)
        self._situation: list[Sentence] = []
        self._waiting: list[Sentence] = []
        self._question: tuple[Subject, Sentence] | None = None
        self._asked: set[Subject] = set()
        self._correcting, self._troubled = False, False
        if not state.decided:
            self.follow(state)

    def follow(self, state: State) -> bool:
        """Whether the sentence that is being said is now out of date, and must stop."""
        unsure = {_gate_in_doubt(each, state) for each in state.questions}
        news = self._news(state, unsure)
        situation = self._script.situation(state.game, state.decided, unsure)
        overtaken = bool(news) or situation != self._situation
        if overtaken:
            # A correction that was never heard still has to be owned up to.
            owed = self._correcting and _CORRECTION not in news and not state.can_redo
            self._waiting = [*[_CORRECTION] * owed, *news, *situation]
            self._situation, self._correcting = situation, _CORRECTION in self._waiting
        if state.view_trouble and not self._troubled:
            self._waiting.append((Say.CANNOT_SEE, Say.LOOK))
        self._troubled = bool(state.view_trouble)
        self._follow_questions(state)
        return overtaken

    def next(self) -> Sentence | None:
        """A question comes last, since it waits for an answer."""
        self._correcting = _CORRECTION in self._waiting
        if self._waiting:
            return self._waiting.pop(0)
        asking, self._question = self._question, None
        return asking[1] if asking else None

    def _follow_questions(self, state: State) -> None:
        subjects = [each.subject for each in state.questions]
        if new := [each for each in state.questions if each.subject not in self._asked]:
            self._question = (
                new[-1].subject,
                self._script.question(state.game, new[-1], reads=bool(state.to_read)),
            )
        elif self._question and self._question[0] not in subjects:
            self._question = None
        self._asked = set(subjects)

    def _news(self, state: State, unsure: set[str | None]) -> list[Sentence]:
        """What has happened that has not been said, and whether something that was said is untrue."""
        fewer, events = len(state.entries) < len(self._steps), self._events(state)
        same = _alike_from_the_start(self._told, events)
        unmatched, told, late = Counter(self._told[same:]), events[:same], False
        new: list[Happening] = []
        for event in events[same:]:
            if unmatched[event]:
                unmatched[event] -= 1
                late |= any(not each.counted for each in new)
            elif event.counted and event.gate and event.gate in unsure:
                continue  # It is said once the card's numbers are known.
            else:
                new.append(event)
            told.append(event)
        self._told = told
        said = [event.sentence for event in new]
        if fewer and state.can_redo:
            return [(Say.TAKEN_BACK,), *said[-_MOST_EVENTS:]]
        return [_CORRECTION, *said[:_MOST_EVENTS]] if late or unmatched.total() else said[-_MOST_EVENTS:]

    def _events(self, state: State) -> list[Happening]:
        """Of the whole match. Only the moves that have changed are played again."""
        moves = [entry.move for entry in state.entries]
        del self._steps[_alike_from_the_start([move for move, *_ in self._steps], moves) :]
        for move in moves[len(self._steps) :]:
            was = self._steps[-1][1] if self._steps else self._start
            game = rules.apply(was, move)
            self._steps.append((move, game, [*self._script.events(was, move, game)]))
        return [event for *_, events in self._steps for event in events]


def _gate_in_doubt(question: Question, state: State) -> str | None:
    """The gate whose battle's totals wait for the answer."""
    if question.subject.topic is Topic.FACE:
        return state.shown.label(question.subject.gate)
    battle = question.asked_in and question.asked_in.game.battle
    return battle.gate if battle else None


def _alike_from_the_start(first: Sequence[Any], second: Sequence[Any]) -> int:
    pairs = enumerate(zip(first, second, strict=False))
    return next((n for n, (one, other) in pairs if one != other), min(len(first), len(second)))
