"""A deck laid out in the slots that a game's book asks for, and what is missing or doubled."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum

from companion.collection.browsing import family
from companion.collection.collection import Item
from companion.collection.columns import ABILITY_KINDS, GATE_KINDS
from companion.collection.sorts import Sort
from companion.rules import Bakugan, GateCard, SupportKind, SupportPiece
from companion.rules.naming import answering_to

_IN_WORDS = ("no", "one", "two", "three", "four", "five", "six")


class Format(StrEnum):
    """The games, as far as their decks differ."""

    HSP = "Quick or Arena"
    THREE_GATES = "Three Gates"
    BIG_GAME = "Big Game"
    LIFE_GAUGE = "Life Gauge"

    @classmethod
    def likeliest(cls, items: Sequence[Item]) -> "Format":
        gates = [item.piece for item in items if isinstance(item.piece, GateCard)]
        if any(gate.hsp for gate in gates):
            return cls.HSP
        return cls.BIG_GAME if len(gates) > 4 else cls.THREE_GATES


@dataclass(frozen=True)
class Place:
    """Room for pieces of one sort, and perhaps only of some families."""

    sort: Sort
    noun: str
    least: int = 0
    most: int | None = None
    families: tuple[str, ...] = ()

    def takes(self, item: Item) -> bool:
        return item.sort is self.sort and (not self.families or family(item.piece) in self.families)

    def counted(self, count: int) -> str:
        noun = self.noun + "s" * (count != 1 and not self.noun.endswith(("Bakugan", "Nano")))
        return f"{_IN_WORDS[count] if count < len(_IN_WORDS) else count} {noun}"


@dataclass(frozen=True)
class Slot:
    """It is empty and waiting for its place's piece, or else holds the deck's piece numbered `at`."""

    place: Place
    at: int | None = None
    spare: bool = False  # The book has no room for it.


@dataclass(frozen=True)
class Layout:
    slots: tuple[Slot, ...]
    missing: tuple[str, ...]
    faults: tuple[str, ...]

    @property
    def ready(self) -> bool:
        return not (self.missing or self.faults)


def places(format: Format) -> list[Place]:
    traps, nano = (SupportKind.TRAP,), (SupportKind.BAKUNANO,)
    if format in (Format.THREE_GATES, Format.BIG_GAME):
        n = 2 if format is Format.BIG_GAME else 1
        return [
            Place(Sort.BAKUGAN, "Bakugan", 3 * n, 3 * n),
            *(Place(Sort.GATE, f"{kind} gate", n, n, (kind,)) for kind in GATE_KINDS),
            *(Place(Sort.ABILITY, f"{kind} Ability Card", n, n, (kind,)) for kind in ABILITY_KINDS),
            Place(Sort.SUPPORT, "support piece", 0, 2 * n, _all_but(nano)),
            Place(Sort.SUPPORT, "BakuNano", 0, 3 * n, nano),
        ]
    least, most = (3, None) if format is Format.HSP else (1, 3)
    return [
        Place(Sort.BAKUGAN, "Bakugan", least, most),
        Place(Sort.GATE, "Gate Card", least, most),
        Place(Sort.ABILITY, "Ability Card"),
        Place(Sort.SUPPORT, "Trap", 0, most, traps),
        Place(Sort.SUPPORT, "Battle Gear and BakuNano", 0, most, _all_but(traps)),
    ]


def laid_out(items: Sequence[Item], format: Format) -> Layout:
    slots, missing, faults = [], [], []
    for place in places(format):
        held = [at for at, item in enumerate(items) if place.takes(item)]
        room = len(held) if place.most is None else place.most
        slots += [Slot(place, at, n >= room) for n, at in enumerate(held)]
        slots += [Slot(place)] * (place.least - len(held))
        if len(held) < place.least:
            missing.append(place.counted(place.least - len(held)))
        elif len(held) > room:
            faults.append(f"{place.counted(len(held))}, and room for {_IN_WORDS[room]}")
    placed = {slot.at for slot in slots}
    for at, item in enumerate(items):
        if at not in placed:
            slots.append(Slot(Place(item.sort, item.sort.label), at, spare=True))
            colours = "gold, silver or copper" if item.sort is Sort.GATE else "red, blue or green"
            faults.append(f"{item.piece.name} is not {colours}")
    faults += _oddities(items, format)
    return Layout(tuple(slots), tuple(missing), tuple(dict.fromkeys(faults)))


def _all_but(kinds: Sequence[SupportKind]) -> tuple[str, ...]:
    return tuple(kind for kind in SupportKind if kind not in kinds)


def _oddities(items: Sequence[Item], format: Format) -> Iterator[str]:
    pieces, used = [item.piece for item in items], Counter(item.id for item in items)
    for item in items:
        if used[item.id] > item.copies:
            yield f"{item.piece.name} is in {used[item.id]} times, and you own {item.copies}"
    gates = [piece for piece in pieces if isinstance(piece, GateCard)]
    if format is Format.HSP:
        if sum(gate.special for gate in gates) > 1:
            yield "only one Special Ability card is allowed"
        yield from (f"{gate.name} has no HSP to win" for gate in gates if not (gate.hsp or gate.text))
    elif format is not Format.LIFE_GAUGE:
        toys = [piece for piece in pieces if isinstance(piece, Bakugan)]
        for piece in pieces:
            if isinstance(piece, SupportPiece) and piece.kind is SupportKind.MOBILE_ASSAULT:
                riders = answering_to(piece.on or "", toys)
                if not riders or piece.attribute not in (None, riders[0].attribute):
                    yield f"{piece.name} needs a rider of its attribute from this deck"
