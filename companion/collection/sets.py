"""How much of each set of cards is owned."""

import re
from collections import defaultdict
from typing import NamedTuple

from companion import catalogue
from companion.collection.collection import Collection
from companion.collection.sorts import Sort

_NUMBER = re.compile(r"#?0*(\d+)/((\d{1,3})\w*)")  # 25/48e is card 25 of the 48 in the set 48e.


class SetOwned(NamedTuple):
    name: str
    owned: int  # Different cards, however many copies.
    wanted: int
    size: int


def sets_owned(collection: Collection) -> list[SetOwned]:
    """Those of the catalogue and any other that a card's number names, the most complete first."""
    cards = [
        (e.piece, e.wanted)
        for sort in (Sort.GATE, Sort.ABILITY)
        for e in collection.items("", sort, wanted=None)
    ]
    sizes, held = dict[str, int](), defaultdict[tuple[str, bool | None], set[int]](set)
    for card, wanted in (*cards, *((card, None) for card in catalogue.cards())):
        number = _NUMBER.fullmatch("".join((getattr(card, "number", None) or "").casefold().split()))
        if number and 0 < int(number[1]) <= int(number[3]):
            sizes[number[2]] = int(number[3])
            held[number[2], wanted].add(int(number[1]))
    found = [
        SetOwned(name, len(held[name, False]), len(held[name, True] - held[name, False]), size)
        for name, size in sizes.items()
    ]
    return sorted(found, key=lambda each: (-each.owned / each.size, -each.wanted, each.name))
