"""Stopping a move to let a player choose.

A move runs until it needs an answer that it has not been given. It is then run again from the start
with that answer, so every check of its legality must come before its first question.
"""

from collections.abc import Iterable
from typing import TypeVar

from companion.rules.pieces import Attribute, Bakugan
from companion.rules.state import Choice, Game, Print

YES, NO = "Yes", "No"
_T = TypeVar("_T")


class UndecidedError(Exception):
    def __init__(self, game: Game, choice: Choice) -> None:
        self.game, self.choice = game, choice


def _answer(game: Game, choice: Choice) -> tuple[Game, str]:
    if not game.answers:
        raise UndecidedError(game, choice)
    return game.but(answers=game.answers[1:]), game.answers[0]


def choose(
    game: Game,
    seat: int,
    prompt: str,
    options: Iterable[tuple[str, _T]],
    toy: Bakugan | None = None,
    about: Print | None = None,
) -> tuple[Game, _T]:
    """One of the named options, without asking if they are all the same."""
    named: dict[str, _T] = {}
    for name, value in options:
        if value not in named.values():
            named[f"{name} ({len(named) + 1})" if name in named else name] = value
    if len(named) == 1:
        return game, next(iter(named.values()))
    badges = tuple(map(_attribute_of, named.values()))
    game, name = _answer(game, Choice(seat, prompt, tuple(named), toy, about, badges=badges))
    return game, named[name]


def _attribute_of(value: object) -> Attribute | None:
    return value.colour if isinstance(value, Bakugan) else value if isinstance(value, Attribute) else None


def agree(game: Game, seat: int, prompt: str) -> tuple[Game, bool]:
    return choose(game, seat, prompt, [(YES, True), (NO, False)])


def enter(
    game: Game,
    seat: int,
    prompt: str,
    toy: Bakugan | None = None,
    about: Print | None = None,
    column: Attribute | None = None,
) -> tuple[Game, int]:
    game, number = _answer(game, Choice(seat, prompt, (), toy, about, column))
    return game, int(number)
