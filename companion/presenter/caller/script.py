"""What there is to say of a game. Names cannot be recorded beforehand, so players go by their colours."""

from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass

from companion import rules
from companion.presenter.caller.phrases import COLOURS, Say, Sentence
from companion.presenter.waiting import Stage, waiting_for
from companion.referee.evidence import Topic
from companion.referee.wording import Question
from companion.rules import Concede, Counter, Game, Move, Roll, Stay
from companion.rules.flow.battling import ahead
from companion.rules.state import Battle, Choice

_ASKED = {
    Topic.FACE: Say.WHICH_CARD,
    Topic.BONUS: Say.WHAT_BONUS,
    Topic.OPENED: Say.TURNED_OVER,
    Topic.HOLDER: Say.WHO_WON,
    Topic.ROLLER: Say.WHO_ROLLED,
    Topic.FIRST: Say.WHO_ROLLED,
}
_CHOSEN = (Topic.CHOICE, Topic.PRINT)
_ASKED_OF_ONE = {Topic.RIDER: Say.WHICH_TOY, Topic.PLAYED: Say.WHAT_PLAYED}


@dataclass(frozen=True)
class Happening:
    """Something that happened. A `counted` one depends on the numbers of its gate's card."""

    sentence: Sentence
    gate: str | None = None
    counted: bool = False


class Script:
    def __init__(self, colours: Sequence[str]) -> None:
        self._colours = [COLOURS[each] for each in colours]

    def events(self, was: Game, move: Move, game: Game) -> Iterator[Happening]:
        if isinstance(move, Roll):
            # In a battle, only the card fought over counts.
            stood = move.gate and (not was.battle or move.gate == was.battle.gate)
            colour = self._colours[was.seat_of(move.player)]
            yield Happening((colour, Say.STANDS if stood else Say.MISSES), move.gate)
        elif isinstance(move, Stay):
            yield Happening((self._colours[was.seat_of(move.player)], Say.STAYS), move.gate)
        elif isinstance(move, Concede):
            yield Happening((self._colours[was.seat_of(move.player)], Say.GIVES_UP))
        if game.battle and not was.battle and not game.battle.decision:
            yield Happening((Say.BATTLE,), game.battle.gate)
        fought = _decided(game)
        if fought and _outcome(fought) != _outcome(_decided(was)):
            yield Happening(self._decision(was, fought, game), fought.gate, counted=True)
        elif game.battle and len(game.comparisons) > len(was.comparisons):
            yield Happening((Say.LEVEL, Say.FURY), game.battle.gate, counted=True)
        yield from self._spoils(was, move, game, fought.gate if fought else None)

    def situation(self, game: Game, decided: bool, unsure: Container[str | None]) -> list[Sentence]:
        """How things stand, and who is to act. The numbers of the `unsure` gates are only guesses."""
        step, seats = waiting_for(game)
        if game.choice:
            return [self._choice(game.choice)]
        if step is Stage.NOTHING:
            return self._ending(game) if decided else []
        if step is Stage.WON_CARDS:
            return [(Say.SHOW_WON,)]
        if not seats:
            assert game.battle
            return [] if step is Stage.GATE or game.battle.gate in unsure else self._totals(game)
        if len(seats) > 1 and not game.book.one_ball:
            return [(Say.ALL_LAY,)]
        return [
            (self._colours[seats[0]], {Stage.SHIFT: Say.MOVE, Stage.LAY: Say.LAY}.get(step, Say.YOUR_TURN))
        ]

    def question(self, game: Game, question: Question, *, reads: bool = False) -> Sentence:
        """A camera that `reads` has found the card's print too small."""
        if reads and question.subject.topic is Topic.FACE and question.picture is not None:
            return Say.WHICH_CARD, Say.HOLD_UP
        subject, choice = question.subject, question.asked_in and question.asked_in.game.choice
        if choice and subject.topic is not Topic.FACE and (choice.toy or subject.topic in _CHOSEN):
            return self._choice(choice)
        if subject.topic in _ASKED_OF_ONE:
            return self._colours[subject.seat or 0], _ASKED_OF_ONE[subject.topic]
        if subject.topic is Topic.HOLDER and game.book.one_ball:
            return (Say.ROUND_OVER,)
        return (_ASKED.get(subject.topic, Say.LOOK),)

    def _choice(self, choice: Choice) -> Sentence:
        if choice.offered or choice.toy:
            return self._colours[choice.seat], Say.CHOOSE if choice.offered else Say.WHAT_G
        return (Say.TYPE,)

    def _totals(self, game: Game) -> list[Sentence]:
        assert game.sums
        both: list[Sentence] = [(self._colours[game.seat_of(each.player)], each.total) for each in game.sums]
        side = ahead(game)
        lead = (Say.LEVEL,) if side is None else (self._colours[game.fighter(side).seat], Say.IS_WINNING)
        return [*both, lead]

    def _decision(self, was: Game, battle: Battle, game: Game) -> Sentence:
        assert battle.decision
        if (side := battle.decision.winner) is None:
            return (Say.LEVEL,)
        wins = (self._colours[battle.fighters[side].seat], Say.WINS_BATTLE)
        if len(game.comparisons) == len(was.comparisons):
            return wins
        own, other = (game.comparisons[-1][each].total for each in (side, 1 - side))
        return *wins, *((Say.STOOD_FIRST,) if own == other else (own, Say.AGAINST, other))

    def _spoils(self, was: Game, move: Move, game: Game, fought_over: str | None) -> Iterator[Happening]:
        for colour, seat, earlier in zip(self._colours, game.seats, was.seats, strict=False):
            for gate in seat.won_gates[len(earlier.won_gates) :]:
                if gate.label != fought_over:
                    knocked = isinstance(move, Roll) and move.knock_off and move.gate == gate.label
                    yield Happening((*[Say.KNOCK_OUT] * knocked, colour, Say.TAKES_CARD), gate.label)
            if (life := seat.counters.get(Counter.LIFE, 0)) != earlier.counters.get(Counter.LIFE, 0):
                yield Happening((colour, life, Say.LIFE_LEFT), fought_over, counted=bool(fought_over))

    def _ending(self, game: Game) -> list[Sentence]:
        first, *others = (self._colours[game.seat_of(name)] for name in rules.winners(game))
        scores = zip(self._colours, rules.scores(game) if game.rules.counts_hsp else (), strict=False)
        return [
            (first, *others, Say.WIN_TOGETHER if others else Say.WINS_GAME),
            *((colour, score.total) for colour, score in scores),
        ]


def _decided(game: Game) -> Battle | None:
    """The battle that the last move decided, whether or not its spoils have been handed out."""
    battles = (each.battle for each in (game, game.moment) if each)
    return next((battle for battle in battles if battle and battle.decision), None)


def _outcome(battle: Battle | None) -> object:
    return battle and (battle.gate, battle.decision)
