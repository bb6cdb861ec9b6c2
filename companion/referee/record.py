"""The moves made so far, and what the referee has said about them."""

from dataclasses import dataclass

from companion.rules import arena
from companion.rules.moves import IllegalMoveError, Move, Play, Reveal
from companion.rules.state import Game


@dataclass(frozen=True)
class Call:
    """A move and what came of it, a question and its best guess, or a remark."""

    t: float
    says: tuple[str, ...]
    move: Move | None = None
    question: bool = False


def commentary(game: Game, move: Move) -> tuple[str, ...]:
    """What to say about the move that led to `game`."""
    adding_up = isinstance(move, Reveal | Play) and game.battle and game.gate(game.battle.gate).card
    return (*game.news, *(map(str, game.sums or ()) if adding_up else ()))


class Record:
    def __init__(self, start: Game) -> None:
        self.start = self.game = start
        self.moves: list[Move] = []
        self.questions = 0
        self.t = 0.0
        self._calls: list[Call] = []

    def make(self, move: Move) -> None:
        self.game = arena.apply(self.game, move)
        self.moves.append(move)
        self._calls.append(Call(self.t, commentary(self.game, move), move))

    def ask(self, question: str, guess: str) -> None:
        self.questions += 1
        self._calls.append(Call(self.t, (question, f"Going on with: {guess}"), question=True))

    def say(self, remark: str) -> None:
        self._calls.append(Call(self.t, (remark,)))

    def replayed(self, moves: list[Move]) -> Game | None:
        """The game had those been the moves, or None if it could not have gone so."""
        game = self.start
        try:
            for move in moves:
                game = arena.apply(game, move)
        except IllegalMoveError:
            return None
        return game

    def rewrite(self, moves: list[Move], why: str) -> None:
        game = self.replayed(moves)
        assert game
        self.game, self.moves = game, moves
        self.say(f"Correction: {why}")

    def new_calls(self) -> list[Call]:
        calls, self._calls = self._calls, []
        return calls
