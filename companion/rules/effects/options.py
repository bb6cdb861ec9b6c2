"""Pieces and players as the options of a choice."""

from collections.abc import Iterable

from companion.common.messages import say
from companion.rules.naming import short_name
from companion.rules.pieces import Attribute, Bakugan, called
from companion.rules.state import Fighter, Game, Gate, Option

_ATTRIBUTES = {each: Option(each.title(), each.title(), badge=each) for each in Attribute}
DISCARDED = Option("discarded", say("the discarded card"), "the discarded card")


def ball(game: Game, seat: int, toy: Bakugan) -> Option:
    name = short_name(toy, game.seats[seat].player.bakugan)
    return Option(name, called(toy.label) if toy.nameless else name, badge=toy.colour)


def balls(game: Game, seat: int, among: Iterable[Bakugan]) -> list[tuple[Option, Bakugan]]:
    return [(ball(game, seat, toy), toy) for toy in among]


def gates(among: Iterable[Gate]) -> list[tuple[Option | str, Gate]]:
    return [(gate.card.name if gate.card else _place(gate), gate) for gate in among]


def places(among: Iterable[Gate]) -> list[tuple[Option, str]]:
    """Gates on the field go by their labels, so that a screen can point at them."""
    return [(_place(gate), gate.label) for gate in among]


def attributes(among: Iterable[Attribute] = Attribute) -> list[tuple[Option, Attribute]]:
    return [(_ATTRIBUTES[attribute], attribute) for attribute in among]


def player(game: Game, seat: int) -> Option:
    return Option(f"seat:{seat}", game.seats[seat].name, game.seats[seat].name)


def owned(game: Game, seat: int, piece: Option) -> Option:
    """With its owner's name."""
    spelt = f"{game.seats[seat].name}'s {piece.spelt or piece.id}"
    return Option(f"seat:{seat}:{piece.id}", game.owned(seat, piece.label), spelt, piece.badge)


def fighter(game: Game, which: Fighter) -> Option:
    toy = which.bakugan
    return owned(game, which.seat, Option(toy.label, toy.label, badge=toy.colour))


def _place(gate: Gate) -> Option:
    return Option(gate.label, say("Card {gate}", gate=gate.label))
