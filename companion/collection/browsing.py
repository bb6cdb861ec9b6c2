"""How a collector looks through pieces: by colour, by set, and in some order."""

import re
from collections.abc import Callable
from functools import partial
from typing import Any

from companion.collection.columns import ABILITY_KINDS, GATE_KINDS
from companion.collection.sorts import Sort
from companion.rules import Attribute, Bakugan, SupportKind
from companion.rules.pieces import Piece, plain

OTHER = "other"
FAMILIES: dict[Sort, tuple[str, ...]] = {
    Sort.BAKUGAN: tuple(Attribute),
    Sort.GATE: (*GATE_KINDS, OTHER),
    Sort.ABILITY: (*ABILITY_KINDS, OTHER),
    Sort.SUPPORT: tuple(SupportKind),
}
_Key = Callable[[Piece], Any]


def family(piece: Piece) -> str:
    """A toy's attribute, a card's colour, or the kind of a support piece."""
    kind = piece.colour or OTHER if isinstance(piece, Bakugan) else plain(piece.kind)
    return kind if kind in FAMILIES[Sort.of(piece)] else OTHER


def card_set(piece: Piece) -> str:
    """What follows the stroke in its number: the "48e" of 25/48e."""
    return plain(_number(piece).partition("/")[2])


def orders(sort: Sort) -> dict[str, _Key]:
    """Each by its name. The first is the usual one."""
    found: dict[str, _Key] = {"A to Z": lambda piece: plain(piece.name)}
    if not sort.is_card:
        by_family = "Attribute" if sort is Sort.BAKUGAN else "Kind"
        return found | {
            "Highest G": partial(_most, "g"),
            by_family: lambda piece: (*FAMILIES[sort], OTHER).index(family(piece)),
        }
    found["Card number"] = _place_in_set
    if sort is Sort.GATE:
        found["Highest HSP"] = partial(_most, "hsp")
    return found | {f"Best for {each.title()}": partial(_best_for, each) for each in Attribute}


def _number(piece: Piece) -> str:
    return getattr(piece, "number", None) or ""


def _place_in_set(piece: Piece) -> tuple[object, ...]:
    number = _number(piece)
    return not number, card_set(piece), [int(each) for each in re.findall("[0-9]+", number)]


def _most(part: str, piece: Piece) -> int:
    return -(getattr(piece, part, None) or 0)


def _best_for(attribute: Attribute, piece: Piece) -> int:
    return -int(getattr(piece, "bonus", {}).get(attribute, 0))
