"""What a finger asks of the referee. The game may have moved on since the screen that it touched."""

from collections.abc import Sequence

from companion.common.messages import say
from companion.live.session import Job, State
from companion.referee.hypothesis import Entry, Hypothesis
from companion.referee.referee import Referee
from companion.referee.telling import Call
from companion.rules import IllegalMoveError, Move, Pass, Resolve
from companion.rules.legal import is_legal

MOVED_ON = say("the game moved on just then, so that tap was not counted")


def tap(move: Move, shown: Hypothesis) -> Job:
    """A second pass in a row also ends the battle."""

    def job(referee: Referee) -> list[Call]:
        calls = referee.tap(move, shown)
        battle = referee.game.battle
        if isinstance(move, Pass) and battle and battle.passes > 1 and is_legal(referee.game, Resolve()):
            calls += referee.tap(Resolve())
        return calls

    return job


def correct(up_to: Sequence[Entry], move: Move | None) -> Job:
    """Replaces or drops the last of those entries. Calls may have been added since, but not changed."""

    def job(referee: Referee) -> list[Call]:
        if len(referee.entries) < len(up_to) or referee.entries[len(up_to) - 1] != up_to[-1]:
            raise IllegalMoveError(MOVED_ON)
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
        if tuple(referee.entries) != shown.entries:
            raise IllegalMoveError(MOVED_ON)
        return job(referee)

    return checked


def at(t: float, job: Job) -> Job:
    def timed(referee: Referee) -> Sequence[Call]:
        referee.t = max(t, referee.t)
        return job(referee)

    return timed
