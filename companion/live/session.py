"""The referee at work on a thread of its own, so that neither it nor the disk holds up the screen."""

import logging
import threading
import time
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field, replace

from calibration.rig import Point
from companion.common.logs import notices
from companion.common.messages import Words, say, words_of
from companion.history import MatchLog
from companion.referee.hypothesis import Entry, Hypothesis
from companion.referee.referee import Referee
from companion.referee.studying import FaceKey
from companion.referee.telling import Call
from companion.referee.wording import Question
from companion.rules import Game, IllegalMoveError
from companion.store import StoreError
from models.pictures import Picture

Job = Callable[[Referee], Sequence[Call]]
TROUBLE = say(
    "Bakuref made a mistake, and goes on from the moves so far. Tap in anything that it has missed."
)
_RETRY_S = 1.0
_RETRIES_AFTERWARDS = 600
_log = logging.getLogger(__name__)


@dataclass(frozen=True, eq=False)
class State:
    """The match after one job. Its moves are on the disk, unless it says why they are `unsaved`."""

    shown: Hypothesis
    entries: tuple[Entry, ...]
    questions: tuple[Question, ...]
    in_doubt: bool  # Whether a final score rests on a guess.
    decided: bool
    labels: Mapping[int, str]  # The gate of each card that the camera has numbered.
    places: Mapping[str, Point]
    can_redo: bool
    paused: bool
    faces: Mapping[str, Picture] = field(default_factory=dict)  # The camera's picture of each gate.
    to_read: frozenset[FaceKey] = frozenset()
    is_reading: bool = False
    view_trouble: Words = ""  # What is wrong with the camera's view, and what to do about it.
    calls: Sequence[Call] = ()
    refusal: Words = ""
    trouble: Words = ""
    unsaved: StoreError | None = None

    @property
    def game(self) -> Game:
        return self.shown.game

    @property
    def turned_over(self) -> bool:
        """Whether the camera has seen the face of the card that is being fought over."""
        battle = self.game.battle
        return bool(battle and (self.shown.note(battle.gate).turned or battle.gate in self.faces))


class Session:
    """`saved` is called, from another thread, when moves that could not be saved have been."""

    def __init__(
        self, referee: Referee, log: MatchLog | None = None, saved: Callable[[], object] = lambda: None
    ) -> None:
        self.referee, self._log, self._saved = referee, log, saved
        self._worker = ThreadPoolExecutor(1, "referee")
        self._turn = threading.Lock()
        self._closed = False
        self._unsaved: StoreError | None = None
        self.state = self._latest = self._state()

    def do(self, job: Job) -> Future[State]:
        """Jobs are done in the order given, and never raise. Any that come after `close` are not done."""
        with self._turn:
            if not self._closed:
                return self._worker.submit(self._do, job)
        ignored: Future[State] = Future()
        ignored.set_result(replace(self.state, calls=(), refusal="", trouble=""))
        return ignored

    def close(self) -> None:
        with self._turn:
            self._closed = True
        self._worker.shutdown()
        if error := self._write(self._latest, flush=True):
            notices.warning("the last moves of that game are not saved yet: %s", error)

    def _do(self, job: Job) -> State:
        calls: Sequence[Call] = ()
        refusal: Words = ""
        trouble: Words = ""
        try:
            calls = job(self.referee)
            state = self._state()
        except IllegalMoveError as error:
            refusal, state = words_of(error), self._state()
        except Exception:
            _log.exception("The referee failed")
            trouble, state = TROUBLE, self._recovered()
        unsaved = self._save(state)
        self.state = replace(state, calls=calls, refusal=refusal, trouble=trouble, unsaved=unsaved)
        return self.state

    def _recovered(self) -> State:
        try:
            self.referee.resume(self.state.entries)
            return self._state()
        except Exception:
            _log.exception("The referee could not start again")
            return self.state

    def _save(self, state: State) -> StoreError | None:
        """Once the disk has refused, it is tried again on another thread, so that play need not wait."""
        with self._turn:
            self._latest = state
            if self._unsaved:
                return self._unsaved
        if error := self._write(state):
            _log.warning("A move could not be saved: %s", error)
            self._unsaved = error
            threading.Thread(target=self._retry, name="saving", daemon=True).start()
        return error

    def _retry(self) -> None:
        left = _RETRIES_AFTERWARDS
        while left and self._unsaved:
            time.sleep(_RETRY_S)
            left -= self._closed
            state = self._latest
            if not self._write(state):
                with self._turn:
                    if state is self._latest:
                        self._unsaved = None
        if not self._unsaved:
            self._saved()

    def _write(self, state: State, *, flush: bool = False) -> StoreError | None:
        try:
            if self._log:
                self._log.save(
                    [(entry.move, entry.origin) for entry in state.entries], state.game, flush=flush
                )
        except StoreError as error:
            return error
        return None

    def _state(self) -> State:
        referee = self.referee
        return State(
            referee.shown,
            tuple(referee.entries),
            tuple(referee.open_questions),
            referee.in_doubt,
            referee.decided,
            referee.labels,
            referee.places,
            referee.can_redo,
            referee.paused,
            referee.faces,
            referee.to_read,
            referee.is_reading,
            referee.view_trouble,
        )
