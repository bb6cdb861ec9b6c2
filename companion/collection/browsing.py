"""How a collector looks through pieces: by colour, by set, and in some order."""

import re
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from companion.collection.columns import ABILITY_KINDS, GATE_KINDS
from companion.collection.sorts import Sort
from companion.common.messages import Words, say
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


class Order(NamedTuple):
    called: Words
    key: _Key
    attribute: str = ""  # The one that it is best for.


def orders(sort: Sort) -> list[Order]:
    """The first is the usual one."""
    found = [Order(say("A to Z"), lambda piece: plain(piece.name))]
    if not sort.is_card:
        by_family = say("Attribute") if sort is Sort.BAKUGAN else say("Kind")
        return [
            *found,
            Order(say("Highest G"), partial(_most, "g")),
            Order(by_family, lambda piece: (*FAMILIES[sort], OTHER).index(family(piece))),
        ]
    found.append(Order(say("Card number"), _place_in_set))
    found += [Order(say("Highest HSP"), partial(_most, "hsp"))] * (sort is Sort.GATE)
    return found + [
        Order(say("Best for {attribute}", attribute=e.title()), partial(_best_for, e), e) for e in Attribute
    ]


def _number(piece: Piece) -> str:
    return getattr(piece, "number", None) or ""


def _place_in_set(piece: Piece) -> tuple[object, ...]:
    number = _number(piece)
    return not number, card_set(piece), [int(each) for each in re.findall("[0-9]+", number)]


def _most(part: str, piece: Piece) -> int:
    return -(getattr(piece, part, None) or 0)


def _best_for(attribute: Attribute, piece: Piece) -> int:
    return -int(getattr(piece, "bonus", {}).get(attribute, 0))
