"""A game at one moment. Nothing in it is ever changed in place."""

from dataclasses import dataclass, replace
from typing import Any, Self, TypeVar

from companion.rules.moves import IllegalMoveError
from companion.rules.pieces import AbilityCard, Bakugan, GateCard, HouseRules, Player, plain
from companion.rules.sums import Sum, g_power

_T = TypeVar("_T")


def without(items: tuple[_T, ...], item: _T) -> tuple[_T, ...]:
    """Drops one `item`, since a deck may hold identical twins."""
    at = items.index(item)
    return items[:at] + items[at + 1 :]


@dataclass(frozen=True)
class Fighter:
    """A Bakugan out of its owner's hand."""

    seat: int
    bakugan: Bakugan
    plays: tuple[AbilityCard, ...] = ()


@dataclass(frozen=True)
class Gate:
    """A card that has been laid. `card` is None while it is face down."""

    label: str
    laid_by: int
    first_laid: bool
    card: GateCard | None = None
    standing: Fighter | None = None
    stay: bool = False


@dataclass(frozen=True)
class Seat:
    """One player's pieces, apart from those on the field."""

    player: Player
    hand: tuple[Bakugan, ...]
    cards_in_hand: int
    unseen: tuple[GateCard, ...]  # In hand or face down: nobody knows which is where.
    abilities: tuple[AbilityCard, ...]
    won_gates: tuple[Gate, ...] = ()
    won_bakugan: tuple[Bakugan, ...] = ()

    @property
    def name(self) -> str:
        return self.player.name


@dataclass(frozen=True)
class Battle:
    gate: str
    fighters: tuple[Fighter, Fighter]  # The one who started it comes first.
    fury: tuple[bool, ...] | None = None  # In Sudden Fury, whether each shot of this round stood.


@dataclass(frozen=True)
class Game:
    seats: tuple[Seat, ...]
    house: HouseRules
    field: tuple[Gate, ...] = ()
    turn: int = 0
    may_lay: int | None = None  # The last shooter, until they lay a card or someone rolls.
    battle: Battle | None = None
    comparisons: tuple[tuple[Sum, Sum], ...] = ()
    over: bool = False  # No more rolls, though captured cards may still be face down.
    news: tuple[str, ...] = ()  # What the last move did, in the players' words.

    def seat_of(self, name: str) -> int:
        for number, seat in enumerate(self.seats):
            if plain(seat.name) == plain(name):
                return number
        names = ", ".join(seat.name for seat in self.seats)
        raise IllegalMoveError(f"nobody called {name!r} is playing (the players are {names})")

    def gate(self, label: str) -> Gate:
        for gate in self.field:
            if gate.label == label:
                return gate
        raise IllegalMoveError(f"there is no gate {label!r} on the field")

    def round_from(self, seat: int) -> list[int]:
        return [(seat + step) % len(self.seats) for step in range(len(self.seats))]

    def uncaptured(self, seat: int) -> int:
        """How many of its own Bakugan a seat still has, standing or not."""
        out = [gate.standing for gate in self.field if gate.standing]
        out += self.battle.fighters if self.battle else ()
        return len(self.seats[seat].hand) + sum(fighter.seat == seat for fighter in out)

    @property
    def won_gates(self) -> list[Gate]:
        return [gate for seat in self.seats for gate in seat.won_gates]

    @property
    def unread(self) -> list[Gate]:
        """Captured cards whose HSP is unknown until they are turned over."""
        return [gate for gate in self.won_gates if gate.card is None]

    @property
    def finished(self) -> bool:
        return self.over and not self.unread

    @property
    def sums(self) -> tuple[Sum, Sum] | None:
        """The present battle's totals so far."""
        if not self.battle:
            return None
        card = self.gate(self.battle.gate).card
        first, second = (
            g_power(self.seats[f.seat].name, f.bakugan, card, f.plays) for f in self.battle.fighters
        )
        return first, second

    def with_seat(self, seat: int, **changes: Any) -> Self:
        changed = replace(self.seats[seat], **changes)
        return replace(self, seats=(*self.seats[:seat], changed, *self.seats[seat + 1 :]))

    def with_gate(self, label: str, **changes: Any) -> Self:
        field = tuple(replace(g, **changes) if g.label == label else g for g in self.field)
        return replace(self, field=field)

    def saying(self, news: str) -> Self:
        return replace(self, news=(*self.news, news))
