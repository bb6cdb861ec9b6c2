"""How well one game was refereed, in figures and in words."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import reduce

from companion import rules
from companion.judging.calls import CallMarks, Calls, mark_calls
from companion.judging.rolls import RollMarks, mark_rolls
from companion.judging.truth import Event
from companion.match_file import Match
from companion.match_file.results import result
from companion.referee.referee import Referee
from companion.rules import Game, Roll


@dataclass(frozen=True)
class Scorecard:
    true: Game
    called: Game
    in_doubt: bool
    questions: int
    rolls: RollMarks
    calls: CallMarks

    def _agree_on(self, *keys: str) -> bool:
        true, called = (
            result(game) | {"winners": set(rules.winners(game))} for game in (self.true, self.called)
        )
        return all(true[key] == called[key] for key in keys)

    @property
    def score_right(self) -> bool:
        return self._agree_on("finished", "winners", "scores")

    @property
    def wrong_in_silence(self) -> bool:
        """It gave a final score that was wrong, and showed no doubt."""
        return not self.score_right and self.called.finished and not self.in_doubt

    def figures(self) -> dict[str, int]:
        return {
            "games": 1,
            "scores_right": int(self.score_right),
            "battles_right_too": int(self.score_right and self._agree_on("battles")),
            "wrong_with_no_doubt": int(self.wrong_in_silence),
            "unfinished": int(self.true.finished and not self.called.finished),
            "questions": self.questions,
            "rolls": self.rolls.rolls,
            "rolls_right": self.rolls.rolls - len(self.rolls.wrong),
            "rolls_invented": len(self.rolls.invented),
            "events": self.calls.events,
            "events_called": self.calls.events - len(self.calls.uncalled),
            "false_calls": len(self.calls.false),
            "sure_and_wrong": len(self.calls.sure_and_wrong),
        }

    def faults(self) -> Iterator[str]:
        if not self.score_right:
            yield f"The score was {_score(self.true)}, and Bakuref had {_score(self.called)}"
        elif not self._agree_on("battles"):
            yield f"The battles were {_battles(self.true)}, and Bakuref had {_battles(self.called)}"
        yield from (f"Roll {number} was really: {_roll(roll)}" for number, roll in self.rolls.wrong)
        yield from (f"Bakuref had a roll that did not happen: {_roll(roll)}" for roll in self.rolls.invented)
        events = [("Not called", each) for each in self.calls.uncalled]
        events += [("A false call", each) for each in self.calls.false]
        for fault, event in sorted(events, key=lambda pair: pair[1].t):
            yield f"{fault}, at {event.t:.1f} s: {_event(event)}"


def scorecard(played: Match, referee: Referee, calls: Calls) -> Scorecard:
    """The moves that were `played` must be legal."""
    end = reduce(rules.apply, played.moves, played.start)
    rolls = mark_rolls(played.start, played.moves, referee.start, (entry.move for entry in referee.entries))
    return Scorecard(end, referee.game, referee.in_doubt, referee.questions_asked, rolls, mark_calls(calls))


def _score(game: Game) -> str:
    totals = " to ".join(f"{each.player} {each.total}" for each in rules.scores(game))
    return totals if game.finished else f"{totals}, not finished"


def _battles(game: Game) -> str:
    return ", ".join(f"{first.total} to {second.total}" for first, second in game.comparisons) or "none"


def _roll(roll: Roll) -> str:
    knocks = ", knocking a toy off" if roll.knock_off or roll.knocked else ""
    deed = (
        f"{roll.player}'s {roll.bakugan} stood on card {roll.gate}" if roll.gate else f"{roll.player} missed"
    )
    return deed + knocks


def _event(event: Event) -> str:
    closed = ", closed" if event.open is False else ""
    place = " at {:.0f},{:.0f}".format(*event.at) if event.at else ""
    return event.kind.replace("_", " ") + place + closed
