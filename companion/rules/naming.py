"""Finding the piece that a move names."""

from collections import Counter
from collections.abc import Sequence
from typing import TypeVar

from companion.common.messages import Words, either, joined, say
from companion.rules.moves import IllegalMoveError
from companion.rules.pieces import Piece, plain

_P = TypeVar("_P", bound=Piece)


def answering_to(name: str, pieces: Sequence[_P]) -> list[_P]:
    wanted = plain(name)
    return [piece for piece in pieces if wanted in piece.plain_names]


def short_name(piece: _P, among: Sequence[_P]) -> str:
    """The shortest name that means this piece and no different one."""
    for name in piece.names:
        if all(other is piece or other == piece for other in answering_to(name, among)):
            return name
    return piece.name


def named(piece: _P, among: Sequence[_P]) -> str | _P:
    """How a move refers to the piece: by name, or whole where a different one has all its names."""
    name = short_name(piece, among)
    return name if all(each == piece for each in answering_to(name, among)) else piece


def all_named(pieces: Sequence[_P], among: Sequence[_P]) -> list[str | _P]:
    """`named` for each different piece."""
    sharing = Counter(
        name for piece in {id(each): each for each in among}.values() for name in piece.plain_names
    )
    found = [each.name if sharing[plain(each.name)] == 1 else named(each, among) for each in pieces]
    return [each for n, each in enumerate(found) if each not in found[:n]]


def pick(name: str, usable: Sequence[_P], owned: Sequence[_P], owner: str, spent: Words = "") -> _P:
    """The usable piece called `name`. `spent` says why an owned one is not usable."""
    found = answering_to(name, usable)
    if not found:
        if answering_to(name, owned):
            raise IllegalMoveError(
                say("{player}'s {piece} {is_spent}", player=owner, piece=name, is_spent=spent)
            )
        deck = joined(piece.name for piece in owned) or say("none")
        raise IllegalMoveError(
            say("{player} has no {piece!r} (the deck has {deck})", player=owner, piece=name, deck=deck)
        )
    if any(piece != found[0] for piece in found):
        names = either(repr(short_name(piece, owned)) for piece in found)
        raise IllegalMoveError(
            say(
                "{piece!r} is ambiguous in {player}'s deck: say {names}",
                piece=name,
                player=owner,
                names=names,
            )
        )
    return found[0]
