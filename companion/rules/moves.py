"""Everything that can change a game. Players, pieces and gates go by name."""

from dataclasses import dataclass
from typing import TypeAlias


class IllegalMoveError(ValueError):
    """The move breaks the rule that the message names. The game is unchanged."""


@dataclass(frozen=True)
class Lay:
    player: str
    gate: str


@dataclass(frozen=True)
class Roll:
    player: str
    bakugan: str
    gate: str | None  # None is a miss.
    knock_off: bool = False  # It drove off the toy that stood on `gate`.
    knocked: tuple[str, ...] = ()  # Other gates whose toys it drove off.


@dataclass(frozen=True)
class Stay:
    player: str
    gate: str


@dataclass(frozen=True)
class Reveal:
    gate: str
    card: str
    owner: str | None = None  # Whose deck it is from, if not the deck of whoever laid it.


@dataclass(frozen=True)
class Play:
    player: str
    card: str


@dataclass(frozen=True)
class Resolve:
    pass


Move: TypeAlias = Lay | Roll | Stay | Reveal | Play | Resolve
