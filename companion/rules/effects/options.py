"""Pieces as the named options of a choice."""

from collections.abc import Iterable

from companion.rules.naming import short_name
from companion.rules.pieces import Attribute, Bakugan
from companion.rules.state import Game, Gate


def balls(game: Game, seat: int, among: Iterable[Bakugan]) -> list[tuple[str, Bakugan]]:
    return [(short_name(ball, game.seats[seat].player.bakugan), ball) for ball in among]


def gates(among: Iterable[Gate]) -> list[tuple[str, Gate]]:
    return [(gate.card.name if gate.card else gate.label, gate) for gate in among]


def places(among: Iterable[Gate]) -> list[tuple[str, str]]:
    """Gates on the field go by their labels, so that a screen can point at them."""
    return [(gate.label, gate.label) for gate in among]


def attributes(among: Iterable[Attribute] = Attribute) -> list[tuple[str, Attribute]]:
    return [(attribute.title(), attribute) for attribute in among]
