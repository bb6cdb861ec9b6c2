"""The moves that can be tapped in one state of a game. The engine decides; nothing here knows a rule."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import TypeVar

from companion import rules
from companion.rules import Bakugan, Game, IllegalMoveError, Move, Roll
from companion.rules.naming import answering_to
from companion.ui.kit import Shell
from companion.ui.kit.buttons import Action
from companion.ui.match.photos import Photos
from companion.ui.match.sides import Sides
from companion.ui.words import sentence

_M = TypeVar("_M", bound=Move)


@dataclass
class Controls:
    app: Shell
    game: Game
    make: Callable[[Move], object]  # Plays a move, or puts it in the place of a wrong call.
    sides: Sides
    photos: Photos
    enter: Callable[[str | None], object]  # Asks which card that gate is, or else whatever is waiting.

    @cached_property
    def legal(self) -> Sequence[Move]:
        return rules.legal_moves(self.game)

    def offered(self, kind: type[_M]) -> list[_M]:
        return [move for move in self.legal if isinstance(move, kind)]

    def refusal(self, move: Move) -> str | None:
        try:
            rules.apply(self.game, move)
        except IllegalMoveError as error:
            return sentence(str(error))
        return None

    def maker(self, move: Move) -> Action:
        return partial(self.make, move)

    def toy_of(self, roll: Roll) -> Bakugan:
        return answering_to(roll.bakugan, self.game.seats[self.game.seat_of(roll.player)].player.bakugan)[0]
