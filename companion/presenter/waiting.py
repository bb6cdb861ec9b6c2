"""What a game is waiting for, and from whom. The headline, the coach and the caller each put it their way."""

from enum import Enum, auto
from typing import NamedTuple

from companion.rules.flow.laying import owing
from companion.rules.state import Game


class Stage(Enum):
    NOTHING = auto()  # It is finished.
    CHOICE = auto()
    WON_CARDS = auto()  # To be turned over and counted.
    SHIFT = auto()
    SUDDEN_FURY = auto()
    SECOND_BALL = auto()
    GATE = auto()  # To be turned over by the fighters.
    TOTALS = auto()
    LAY = auto()
    ROLL = auto()


ROLLS = (Stage.ROLL, Stage.SUDDEN_FURY, Stage.SECOND_BALL)


class Waiting(NamedTuple):
    step: Stage
    seats: tuple[int, ...] = ()  # Likeliest first.


def waiting_for(game: Game) -> Waiting:
    if game.choice:
        return Waiting(Stage.CHOICE, (game.choice.seat,))
    if game.over:
        return Waiting(Stage.NOTHING if game.finished else Stage.WON_CARDS)
    if game.shot:
        return Waiting(Stage.SHIFT, (game.shot.fighter.seat,))
    if not (battle := game.battle):
        layers = owing(game)
        return Waiting(Stage.LAY, tuple(layers)) if layers else Waiting(Stage.ROLL, (game.turn,))
    if battle.fury is not None or battle.to_shoot:
        return Waiting(Stage.SECOND_BALL if battle.fury is None else Stage.SUDDEN_FURY, (game.turn,))
    return Waiting(Stage.GATE if game.book.must_reveal and not game.gate(battle.gate).card else Stage.TOTALS)


def g_missing(game: Game) -> bool:
    """Whether the battle's totals are waiting for a toy's G."""
    return bool(
        game.battle and any(each.bakugan.numbered and not each.bakugan.g for each in game.battle.fighters)
    )
