"""Stopping a move to let a player choose.

A move runs until it needs an answer that it has not been given. It is then run again from the start
with that answer, so every check of its legality must come before its first question.
"""

from collections.abc import Iterable
from typing import TypeVar

from companion.common.messages import Message, joined, say
from companion.rules.pieces import Attribute, Bakugan, called
from companion.rules.state import Choice, Game, Option, Print

YES, NO = Option("Yes", say("Yes")), Option("No", say("No"))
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
    asks: Message,
    options: Iterable[tuple[Option | str, _T]],
    toy: Bakugan | None = None,
    about: Print | None = None,
) -> tuple[Game, _T]:
    """One of the options, without asking if they are all the same. A piece's name will do for an Option."""
    values: dict[str, _T] = {}
    offered = []
    for given, value in options:
        if value not in values.values():
            option = Option(given, called(given)) if isinstance(given, str) else given
            if option.id in values:
                option = _numbered(option, f"({len(values) + 1})")
            values[option.id] = value
            offered.append(option)
    if len(values) == 1:
        return game, next(iter(values.values()))
    game, chosen = _answer(game, Choice(seat, asks, tuple(offered), toy, about))
    return game, values[chosen]


def _numbered(option: Option, number: str) -> Option:
    spelt = option.spelt and f"{option.spelt} {number}"
    return Option(f"{option.id} {number}", joined((option.label, number), " "), spelt, option.badge)


def agree(game: Game, seat: int, asks: Message) -> tuple[Game, bool]:
    return choose(game, seat, asks, [(YES, True), (NO, False)])


def enter(
    game: Game,
    seat: int,
    asks: Message,
    toy: Bakugan | None = None,
    about: Print | None = None,
    column: Attribute | None = None,
) -> tuple[Game, int]:
    game, number = _answer(game, Choice(seat, asks, (), toy, about, column))
    return game, int(number)
