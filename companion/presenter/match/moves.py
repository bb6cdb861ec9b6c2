"""The moves that one viewer can make in one game. The engine decides; nothing here knows a rule."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import TypeVar

from companion import rules
from companion.common.messages import Message, Words, say, sentence, words_of
from companion.presenter.base import Presenter
from companion.presenter.match.live_match import LiveMatch
from companion.presenter.offers import Action, Offers
from companion.presenter.secrecy import Viewer
from companion.presenter.views import Control, Tone
from companion.rules import Bakugan, Move, Play, Roll
from companion.rules.legal import candidates, is_legal
from companion.rules.moves import IllegalMoveError
from companion.rules.naming import answering_to
from companion.rules.state import Game

_M = TypeVar("_M", bound=Move)


@dataclass
class Moves:
    screen: Presenter
    viewer: Viewer
    match: LiveMatch
    game: Game
    make: Callable[[Move], object]  # Plays a move, or puts it in the place of a wrong call.
    enter: Callable[[str | None], object]  # Asks which card that gate is, or else whatever is waiting.

    @cached_property
    def legal(self) -> Sequence[Move]:
        """But for plays, which are tried only when a player reaches for one."""
        tried = (move for move in candidates(self.game) if not isinstance(move, Play))
        return [move for move in tried if self.viewer.may_make(self.game, move) and is_legal(self.game, move)]

    def offered(self, kind: type[_M]) -> list[_M]:
        return [move for move in self.legal if isinstance(move, kind)]

    def refusal(self, move: Move) -> Words:
        try:
            rules.apply(self.game, move)
        except IllegalMoveError as error:
            return sentence(words_of(error))
        return ""

    def maker(self, move: Move) -> Action:
        return partial(self.make, move)

    def if_legal(self, move: Move) -> Action | None:
        return self.maker(move) if move in self.legal else None

    def toy_of(self, roll: Roll) -> Bakugan:
        return answering_to(roll.bakugan, self.game.seats[self.game.seat_of(roll.player)].player.bakugan)[0]

    def tone(self, seat: int) -> str:
        return self.match.sides[seat].tone

    def answer(self, offers: Offers) -> Control:
        """Brings the choice back, for a player who put it off."""
        own = self.game.choice and self.viewer.sees_choice(self.game.choice)
        again = partial(self.enter, None) if own else None
        return offers("answer", say("Answer"), again, tone=Tone.MAIN, icon="ask", lit=bool(own))


def card_named(label: str) -> Message:
    return say("Card {gate}", gate=label)
