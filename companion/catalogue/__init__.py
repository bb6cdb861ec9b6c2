"""The built-in cards and the names of toys. Cards are data, in the same form as in a match file."""

import json
import re
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any, NamedTuple

from companion.catalogue.piece_json import PieceReader
from companion.common.typed_json import Node
from companion.rules.effects.grammar import Do
from companion.rules.effects.parser import parse
from companion.rules.pieces import AbilityCard, GateCard, SupportKind, plain
from companion.rules.state import EDITION

Card = GateCard | AbilityCard

# Each with the edition that brought it.
_FILES = {"gates.json": 1, "more_gates.json": 2, "abilities.json": 1, "more_abilities.json": 2}


class _Entry(NamedTuple):
    card: Card
    edition: int
    doubt: str


def _data(name: str) -> Any:
    return json.loads(files(__name__).joinpath(name).read_bytes())


@lru_cache(maxsize=4096)
def _key(number: str) -> str:
    """A number however it is typed: "KR 444-NO" or "444-no", "BA011-CC-SM" or "ba011", "01 / 48"."""
    squeezed = "".join(number.casefold().split()).removeprefix("#").removeprefix("kr").removeprefix("-")
    return re.sub(r"^(ba\d+)-.*", r"\1", squeezed).lstrip("0")


@cache
def _entries() -> dict[str, _Entry]:
    reader, entries = PieceReader(), {}
    for name, edition in _FILES.items():
        read = reader.gate if "gates" in name else reader.ability
        for written in _data(name):
            doubt = written.pop("doubt", "")
            entries[_key(written["number"])] = _Entry(read(Node(written, name)), edition, doubt)
    return entries


@cache
def cards() -> tuple[Card, ...]:
    """Gate Cards, and then Ability Cards."""
    return tuple(entry.card for entry in _entries().values())


def _printed_as(number: str) -> list[_Entry]:
    """Two sets are both printed 48q, and we call the second 48q2."""
    key = _key(number)
    return [_entries()[each] for each in (key, *[f"{key}2"] * key.endswith("q")) if each in _entries()]


def numbered(number: str, name: str = "", edition: int = EDITION) -> Card | None:
    """Of two cards with one printed number, the one with that name, or else the first."""
    found = [entry.card for entry in _printed_as(number) if entry.edition <= edition]
    return min(found, key=lambda card: plain(card.name) != plain(name), default=None)


def is_numbered(card: Card, printed: str) -> bool:
    return _key(card.number or "").replace("q2", "q") == _key(printed)


def printed_number(card: Card) -> str:
    """Blank for the few that we list under a word, since they have none."""
    number = card.number or ""
    return "" if re.fullmatch("[0-9a-z]+-[a-z]+", number) else number


def doubt(card: Card) -> str:
    """What the fans' lists leave missing or doubtful about the card, if anything."""
    entry = _entries().get(_key(card.number or ""))
    return entry.doubt if entry and entry.card == card else ""


def is_automatic(card: Card) -> bool:
    """Whether players never have to apply it by hand."""
    by_hand = any(clause.do is Do.BY_HAND for clause in parse(card.effect).clauses)
    return not by_hand and bool(card.effect or not card.text)


def search(words: str) -> list[Card]:
    """The cards with that number, or else those that mention every word, with matches by name first."""
    if printed := _printed_as(words):
        return [entry.card for entry in printed]
    wanted = plain(words).split()
    found = [card for card, mentions in _mentions() if all(word in mentions for word in wanted)]
    return sorted(found, key=lambda card: not all(word in plain(card.name) for word in wanted))


@cache
def _mentions() -> list[tuple[Card, str]]:
    def sort(card: Card) -> str:
        return (
            f"gate {card.doubles or ''} {'hsp' * bool(card.hsp)}" if isinstance(card, GateCard) else "ability"
        )

    return [
        (card, plain(f"{card.name} {card.number} {card.kind} {sort(card)} {card.text}")) for card in cards()
    ]


@cache
def _toy_names(kind: str) -> list[str]:
    listed: dict[str, list[str]] = _data("toys.json")
    if kind == "support":
        return sorted(name for each in SupportKind for name in listed[each])
    doubled = [card.doubles for card in cards() if isinstance(card, GateCard) and card.doubles]
    return sorted({*listed[kind], *doubled * (kind == "bakugan")})


def toy_names(typed: str, kind: str = "bakugan") -> list[str]:
    """The names that hold what was typed, best first. `kind` is "bakugan", "support" or a SupportKind."""
    wanted = plain(typed)
    found = [name for name in _toy_names(kind) if all(word in plain(name) for word in wanted.split())]
    return sorted(
        found, key=lambda name: (not plain(name).startswith(wanted), f" {wanted}" not in plain(name))
    )


def support_kind(name: str) -> SupportKind | None:
    return next((kind for kind in SupportKind if plain(name) in map(plain, _toy_names(kind))), None)
