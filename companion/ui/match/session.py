"""The referee at work on a thread of its own, so that neither it nor the disk holds up the screen."""

from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, replace

from calibration.rig import Point
from companion.history import MatchLog
from companion.referee.record import Call, Entry, Question
from companion.referee.referee import Referee
from companion.rules import Game, IllegalMoveError, Move, Pass, Resolve
from companion.rules.legal import is_legal
from companion.store import StoreError

Job = Callable[[Referee], Sequence[Call]]
_MOVED_ON = "the game moved on just then, so that tap was not counted"


@dataclass(frozen=True, eq=False)
class State:
    """The match after one job. Its moves are on the disk, unless it says why they are `unsaved`."""

    game: Game
    entries: tuple[Entry, ...]
    questions: tuple[Question, ...]
    labels: Mapping[int, str]  # The gate of each card that the camera has numbered.
    places: Mapping[str, Point]
    can_redo: bool
    paused: bool
    calls: Sequence[Call] = ()
    refusal: str = ""
    unsaved: StoreError | None = None


class Session:
    def __init__(self, referee: Referee, log: MatchLog | None) -> None:
        self._referee, self._log = referee, log
        self._worker = ThreadPoolExecutor(1, "referee")
        self.state = self._state()

    def do(self, job: Job) -> Future[State]:
        """Jobs are done in the order given."""
        return self._worker.submit(self._do, job)

    def close(self) -> None:
        self._worker.shutdown()

    def _do(self, job: Job) -> State:
        try:
            calls, refusal = job(self._referee), ""
        except IllegalMoveError as error:
            calls, refusal = (), str(error)
        self.state = replace(self._state(), calls=calls, refusal=refusal, unsaved=self._save())
        return self.state

    def _save(self) -> StoreError | None:
        record = self._referee.record
        try:
            if self._log:
                self._log.save([(entry.move, entry.origin) for entry in record.entries], record.game)
        except StoreError as error:
            return error
        return None

    def _state(self) -> State:
        referee, record = self._referee, self._referee.record
        return State(
            referee.game,
            tuple(record.entries),
            tuple(referee.open_questions),
            dict(record.gates),
            dict(record.places),
            referee.can_redo,
            referee.paused,
        )


def tap(move: Move) -> Job:
    """A second pass in a row also ends the battle."""

    def job(referee: Referee) -> list[Call]:
        calls = referee.tap(move)
        battle = referee.game.battle
        if isinstance(move, Pass) and battle and battle.passes > 1 and is_legal(referee.game, Resolve()):
            calls += referee.tap(Resolve())
        return calls

    return job


def correct(up_to: Sequence[Entry], move: Move | None) -> Job:
    """Replaces or drops the last of those entries. Calls may have been added since, but not changed."""

    def job(referee: Referee) -> list[Call]:
        if referee.record.entries[: len(up_to)] != list(up_to):
            raise IllegalMoveError(_MOVED_ON)
        return referee.correct(len(up_to) - 1, move)

    return job


def pause(paused: bool) -> Job:
    def job(referee: Referee) -> list[Call]:
        referee.paused = paused
        return []

    return job


def only_in(shown: State, job: Job) -> Job:
    """For a tap that would mean something else once the camera has made another call."""

    def checked(referee: Referee) -> Sequence[Call]:
        if tuple(referee.record.entries) != shown.entries:
            raise IllegalMoveError(_MOVED_ON)
        return job(referee)

    return checked
