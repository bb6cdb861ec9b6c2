"""What has been read off a card, as clues for the matcher and as a card for a person to confirm."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from difflib import get_close_matches
from typing import TypeVar

from companion import catalogue
from companion.catalogue import Card
from companion.catalogue.matching import Clues, identified, likeliest, new_gate
from companion.collection.sorts import Sort
from companion.rules import AbilityCard, Attribute, GateCard
from vision.recognition.scanning.reading import CardScan

_T = TypeVar("_T")
_NO_NAME = "Scanned card"
_TIMES_TWO = re.compile(r"(.{3,}?) ?[xX\N{MULTIPLICATION SIGN}] ?2\W*|2 ?[xX\N{MULTIPLICATION SIGN}] (.{3,})")


def clues_in(readings: Sequence[CardScan], toys: Sequence[str] = ()) -> Clues:
    """From any number of readings of one card. `toys` are the names of those in the game."""
    texts = [[_doubled(text, toys) for text in each.texts] for each in readings]
    doubled = [species for each in texts for species in each if species]
    # A line that one reading could not make out may be the one that another did.
    lines = max((len(each) for each in texts), default=0)
    return Clues(
        _pooled([each.titles for each in readings]),
        {number for each in readings for number in each.numbers},
        _pooled([each.border for each in readings[:1]]),
        _pooled([each.hsp for each in readings]),
        {name: _pooled([each.bonuses.get(name, {}) for each in readings]) for name in Attribute},
        max(doubled, key=doubled.count, default=None),
        lines > bool(doubled),
    )


def _pooled(chances: Sequence[Mapping[_T, float]]) -> dict[_T, float]:
    """Frames of one card share their faults, so agreeing adds little. A clear one outweighs a dim one."""
    masses = [sum(each.values()) for each in chances]
    if not (best := max(masses, default=0)):
        return {}
    whole = sum(mass**3 for mass in masses) + best**2 * max(1 - best, 0)
    pairs = list(zip(chances, masses, strict=True))
    values = dict.fromkeys(value for each in chances for value in each)
    return {value: sum(each.get(value, 0) * mass**2 for each, mass in pairs) / whole for value in values}


def _doubled(text: str, toys: Sequence[str]) -> str | None:
    if not (found := _TIMES_TWO.fullmatch(text.strip())):
        return None
    species = (found[1] or found[2]).strip()
    return next(iter(get_close_matches(species, [*toys, *catalogue.toy_names("")], 1, 0.75)), None)


def proposed(reading: CardScan, sort: Sort = Sort.GATE, known: Sequence[Card] = ()) -> Card:
    """The card that the matcher is sure of, or else a new one. A number in doubt is given as it was read."""
    clues = clues_in([reading])
    verdict = identified(clues, known=known, sorts=(GateCard, AbilityCard))
    read = {name: value for name, each in clues.bonus.items() if (value := likeliest(each, 0.2)) is not None}
    card = verdict.likely[0] if verdict.sure else None
    if not card or (sort is not Sort.of(card) and not card.number and card not in known):
        name = likeliest(clues.titles, 0.2) or _NO_NAME
        card = replace(new_gate(clues), name=name) if sort is Sort.GATE else AbilityCard(name, read)
    if isinstance(card, GateCard):
        return card.with_bonuses_of(GateCard(card.name, read, unknown=frozenset(Attribute) - set(read)))
    return card
