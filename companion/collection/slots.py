"""A deck laid out in the slots that a game's book asks for, and what is missing or doubled."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum

from companion.collection.collection import Item
from companion.collection.sorts import Sort
from companion.common.messages import Words, either, say
from companion.rules import Bakugan, GateCard, RuleSet, SupportKind, SupportPiece
from companion.rules.books import BOOKS
from companion.rules.deck_limits import MOST_SPECIAL, Limit
from companion.rules.house import HouseRules
from companion.rules.naming import answering_to
from companion.rules.pieces import called


class Format(StrEnum):
    """The games, as far as their decks differ. Their values are stored."""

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

    @property
    def called(self) -> Words:
        if self is Format.HSP:
            return either((RuleSet.QUICK.called, RuleSet.ARENA.called))
        return say("Big Game") if self is Format.BIG_GAME else self.rules.called

    @property
    def rules(self) -> RuleSet:
        return {Format.HSP: RuleSet.ARENA, Format.LIFE_GAUGE: RuleSet.LIFE_GAUGE}.get(
            self, RuleSet.THREE_GATES
        )


@dataclass(frozen=True)
class Place:
    """Room in a deck, as the rules give it."""

    limit: Limit

    @classmethod
    def for_any(cls, sort: Sort) -> "Place":
        return cls(Limit(sort.kind))

    @property
    def sort(self) -> Sort:
        return next(sort for sort in Sort if sort.kind is self.limit.piece)

    def takes(self, item: Item) -> bool:
        return self.limit.takes(item.piece)


@dataclass(frozen=True)
class Slot:
    """It is empty and waiting for its place's piece, or else holds the deck's piece numbered `at`."""

    place: Place
    at: int | None = None
    spare: bool = False  # The book has no room for it.


@dataclass(frozen=True)
class Layout:
    slots: tuple[Slot, ...]
    missing: tuple[Words, ...]
    faults: tuple[Words, ...]

    @property
    def ready(self) -> bool:
        return not (self.missing or self.faults)


def places(format: Format) -> list[Place]:
    house = HouseRules(big_game=format is Format.BIG_GAME)
    return [Place(limit) for limit in BOOKS[format.rules].limits(house)]


def laid_out(items: Sequence[Item], format: Format) -> Layout:
    slots, missing, faults = list[Slot](), list[Words](), list[Words]()
    for place in places(format):
        held, limit = [at for at, item in enumerate(items) if place.takes(item)], place.limit
        room = len(held) if limit.most is None else limit.most
        slots += [Slot(place, at, n >= room) for n, at in enumerate(held)]
        slots += [Slot(place)] * (limit.least - len(held))
        if len(held) < limit.least:
            missing.append(limit.pieces(limit.least - len(held)))
        elif len(held) > room:
            faults.append(say("{pieces}, and room for {most}", pieces=limit.pieces(len(held)), most=room))
    placed = {slot.at for slot in slots}
    for at, item in enumerate(items):
        if at not in placed:
            slots.append(Slot(Place.for_any(item.sort), at, spare=True))
            metal = say("{card} is not gold, silver or copper", card=called(item.piece.name))
            colour = say("{card} is not red, blue or green", card=called(item.piece.name))
            faults.append(metal if item.sort is Sort.GATE else colour)
    faults += _oddities(items, format)
    return Layout(tuple(slots), tuple(missing), tuple(dict.fromkeys(faults)))


def _oddities(items: Sequence[Item], format: Format) -> Iterator[Words]:
    pieces, used = [item.piece for item in items], Counter(item.id for item in items)
    for item in items:
        if used[item.id] > item.copies:
            yield say(
                "{piece} is in {count} times, and you own {copies}",
                piece=called(item.piece.name),
                count=used[item.id],
                copies=item.copies,
            )
    gates = [piece for piece in pieces if isinstance(piece, GateCard)]
    if format is Format.HSP:
        if sum(gate.special for gate in gates) > MOST_SPECIAL:
            yield say("only one Special Ability card is allowed")
        yield from (
            say("{card} has no HSP to win", card=called(gate.name))
            for gate in gates
            if not (gate.hsp or gate.text)
        )
    elif format is not Format.LIFE_GAUGE:
        toys = [piece for piece in pieces if isinstance(piece, Bakugan)]
        for piece in pieces:
            if isinstance(piece, SupportPiece) and piece.kind is SupportKind.MOBILE_ASSAULT:
                riders = answering_to(piece.on or "", toys)
                if not riders or piece.attribute not in (None, riders[0].attribute):
                    yield say("{piece} needs a rider of its attribute from this deck", piece=piece.name)
