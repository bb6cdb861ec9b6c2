"""Finding the piece that a move names."""

from collections.abc import Sequence
from typing import TypeVar

from companion.rules.moves import IllegalMoveError
from companion.rules.pieces import AbilityCard, Bakugan, GateCard, plain

Piece = TypeVar("Piece", Bakugan, GateCard, AbilityCard)


def answering_to(name: str, pieces: Sequence[Piece]) -> list[Piece]:
    return [piece for piece in pieces if plain(name) in map(plain, piece.names)]


def short_name(piece: Piece, among: Sequence[Piece]) -> str:
    """The shortest name that means this piece and no different one."""
    for name in piece.names:
        if all(other == piece for other in answering_to(name, among)):
            return name
    return piece.name


def pick(name: str, usable: Sequence[Piece], owned: Sequence[Piece], owner: str, spent: str) -> Piece:
    """The usable piece called `name`. `spent` says why an owned one is not usable."""
    found = answering_to(name, usable)
    if not found:
        if answering_to(name, owned):
            raise IllegalMoveError(f"{owner}'s {name} {spent}")
        listed = ", ".join(piece.name for piece in owned) or "none"
        raise IllegalMoveError(f"{owner} has no {name!r} (the deck has {listed})")
    if any(piece != found[0] for piece in found):
        choices = " or ".join(repr(short_name(piece, owned)) for piece in found)
        raise IllegalMoveError(f"{name!r} is ambiguous in {owner}'s deck: say {choices}")
    return found[0]
