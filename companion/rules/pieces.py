"""What the players bring to the table."""

import re
import unicodedata
from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property, lru_cache
from typing import TypeAlias

from companion.common.messages import Words, counted, say, say_as
from companion.rules.checking import Checked


@lru_cache(maxsize=4096)
def plain(name: str) -> str:
    """A name as it is compared: letter case and spacing do not count."""
    return " ".join(unicodedata.normalize("NFC", name).casefold().split())


class Attribute(StrEnum):
    PYRUS = "pyrus"
    AQUOS = "aquos"
    SUBTERRA = "subterra"
    HAOS = "haos"
    DARKUS = "darkus"
    VENTUS = "ventus"

    @classmethod
    def named(cls, name: str) -> "Attribute":
        """The attribute by its usual name or its 2006 one. Raises ValueError for any other."""
        return cls(usual_name(name))

    @classmethod
    def old_names(cls) -> dict[str, "Attribute"]:
        return {old: cls(usual) for old, usual in _NAMES_OF_2006.items()}

    @property
    def opposite(self) -> "Attribute":
        return Attribute(_OPPOSITES[self])


_NAMES_OF_2006 = {
    "nova": "pyrus",
    "aqua": "aquos",
    "luminoz": "haos",
    "lumina": "haos",
    "darkon": "darkus",
    "zephyroz": "ventus",
}


_PAIRS = {"pyrus": "aquos", "subterra": "ventus", "haos": "darkus"}
_OPPOSITES = _PAIRS | {second: first for first, second in _PAIRS.items()}


@lru_cache(maxsize=4096)
def usual_name(name: str) -> str:
    """An attribute's name however it is spelt. Any other name stays as it is."""
    squeezed = plain(name).replace(" ", "").replace("-", "")
    return squeezed if squeezed in _OPPOSITES else _NAMES_OF_2006.get(squeezed, name)


class Treatment(StrEnum):
    CLEAR = "clear"
    TRANSLUCENT = "translucent"
    PEARL = "pearl"
    BAKUMUTATION = "bakumutation"
    DOUBLE_STRIKE = "double-strike"
    OTHER = "other"  # A special finish with no rule of its own.


class SupportKind(StrEnum):
    TRAP = "trap"
    BATTLE_GEAR = "battle-gear"
    MOBILE_ASSAULT = "mobile-assault"
    BATTLE_SUIT = "battle-suit"
    BAKUNANO = "bakunano"
    MECHTOGAN = "mechtogan"

    @property
    def label(self) -> str:
        return self.replace("-", " ").title().replace("nano", "Nano")


class Detail(StrEnum):
    """What may be left unknown of a toy until it matters."""

    ATTRIBUTE = "attribute"
    G = "g"


METALS = ("gold", "silver", "copper")
UNREAD = "?"  # A gate's `text` that nobody has looked at, or its `doubles` where the species has no name.

# What the app calls pieces that nobody has named: "Unnamed 2" in a deck, "Pyrus 400" in the collection.
_NUMBERED_TOY = re.compile("Unnamed [0-9]+")
_DESCRIBED_TOY = re.compile(rf"({'|'.join(each.title() for each in Attribute)}) [0-9]{{3,}}")
_NAMELESS_GATE = re.compile(r"(-?[0-9]+ HSP|Gold|Silver|Copper|Gate) Card")


_BOOST = re.compile(r"Ability ([+-][0-9]+)")
_KINDS = {
    "gold": say_as("a kind of card", "gold"),
    "silver": say_as("a kind of card", "silver"),
    "copper": say_as("a kind of card", "copper"),
    "red": say_as("a kind of card", "red"),
    "blue": say_as("a kind of card", "blue"),
    "green": say_as("a kind of card", "green"),
    "special": say_as("a kind of card", "special"),
    "normal": say_as("a kind of card", "normal"),
    "character": say_as("a kind of card", "character"),
    "command": say_as("a kind of card", "command"),
}
UNLISTED, NOT_NAMED = "an unlisted card", "not named yet"  # The names of two gates that stand in for others.
_MADE_UP = {
    "Gold Card": say("Gold Card"),
    "Silver Card": say("Silver Card"),
    "Copper Card": say("Copper Card"),
    "Gate Card": counted("Gate Card", "Gate Cards", 1),
    "Ability Card": counted("Ability Card", "Ability Cards", 1),
    "Support piece": say("Support piece"),
    UNLISTED: say("an unlisted card"),
    NOT_NAMED: say("not named yet"),
} | {f"{each.title()} Bakugan": say("{attribute} Bakugan", attribute=each.title()) for each in Attribute}


@lru_cache(maxsize=4096)
def called(name: Words) -> Words:
    """A piece's name as it is shown. A real one stays as printed, and one that the app made up is worded."""
    if not isinstance(name, str):
        return name
    if _NUMBERED_TOY.fullmatch(name):
        return "Bakugan"
    if boost := _BOOST.fullmatch(name):
        return say("Ability {g}", g=boost[1])
    if name not in _MADE_UP and _NAMELESS_GATE.fullmatch(name):
        return say("{hsp} HSP Card", hsp=name.split()[0])
    return _MADE_UP.get(name, name)


def kind_called(kind: str) -> Words:
    """A card's colour or kind, to go beside a noun. One that a player made up stays as they typed it."""
    return _KINDS.get(kind, kind)


class _Named(Checked, ABC):
    @property
    @abstractmethod
    def names(self) -> tuple[str, ...]:
        """What a move may call it, shortest first."""

    @cached_property
    def plain_names(self) -> frozenset[str]:
        return frozenset(map(plain, self.names))


@dataclass(frozen=True)
class Bakugan(_Named):
    name: str
    attribute: Attribute
    g: int
    treatment: Treatment | None = None
    hidden_g: int = 0  # A Double-Strike's second number.
    defense: int = 1
    energy: int | None = None  # Only Mechanical and Cyborg Bakugan have any.
    unknown: frozenset[Detail] = frozenset()  # Those hold stand-ins, and are asked for when they matter.

    @classmethod
    def blank(cls, number: int) -> "Bakugan":
        """One of which nothing has been said yet. Its name stays, whatever it turns out to be."""
        return cls(f"Unnamed {number}", Attribute.HAOS, 0, unknown=frozenset(Detail))

    @property
    def colour(self) -> Attribute | None:
        """Its attribute, if that is known."""
        return None if Detail.ATTRIBUTE in self.unknown else self.attribute

    @cached_property
    def nameless(self) -> bool:
        return self.numbered or bool(_DESCRIBED_TOY.fullmatch(self.name))

    @cached_property
    def numbered(self) -> bool:
        """Whether it goes by its place in the deck, so that its species has to be asked for."""
        return bool(_NUMBERED_TOY.fullmatch(self.name))

    @cached_property
    def label(self) -> str:
        """What players call it: by its name, or else by as much as is known of it."""
        if not self.nameless:
            return self.name
        return f"{(self.colour or 'Bakugan').title()} {self.g}" if self.g else self.species

    @property
    def to_keep(self) -> "Bakugan":
        """For the collection, in which its place in this deck means nothing."""
        return self if self.unknown else replace(self, name=self.label)

    @property
    def species(self) -> str:
        """Its label without a number, to go beside one."""
        return f"{(self.colour or '').title()} Bakugan".strip() if self.nameless else self.name

    @property
    def names(self) -> tuple[str, ...]:
        """Ever longer names, for telling apart two of one species."""
        coloured = f"{self.attribute.title()} {self.name}"
        longest = (f"{coloured} {self.g} {self.treatment}",) if self.treatment else ()
        return self.name, coloured, f"{coloured} {self.g}", *longest


@dataclass(frozen=True)
class GateCard(_Named):
    name: str
    bonus: Mapping[Attribute, int] = field(default_factory=dict)
    hsp: int = 0
    kind: str = "normal"
    doubles: str | None = None
    number: str | None = None
    text: str = ""  # With no `effect`, players apply it by hand.
    effect: str = ""
    highlight: Attribute | None = None
    unknown: frozenset[Attribute] = frozenset()  # Bonuses that are asked for when they matter.

    @classmethod
    def unnamed(cls, kind: str | None = None, hsp: int | None = None) -> "GateCard":
        """One of which no more than that has been said."""
        name = f"{(kind or 'gate').title() if hsp is None else f'{hsp} HSP'} Card"
        return cls(name, hsp=hsp or 0, kind=kind or "normal", text=UNREAD, unknown=frozenset(Attribute))

    @property
    def names(self) -> tuple[str, ...]:
        return (self.name, self.number) if self.number else (self.name,)

    @property
    def nameless(self) -> bool:
        return bool(_NAMELESS_GATE.fullmatch(self.name))

    @property
    def title(self) -> Words:
        """Its name, to go inside a sentence."""
        return say("the {card}", card=called(self.name)) if self.nameless else called(self.name)

    @property
    def special(self) -> bool:
        return plain(self.kind).startswith("special")

    @property
    def unread(self) -> bool:
        """Whether players are asked what its text does, when it is fought over."""
        return self.text == UNREAD and not self.effect

    def may_be(self, other: "GateCard") -> bool:
        """Whether the two differ only in what is not known of one of them."""
        marks = ((card.name, card.number, card.hsp, plain(card.kind)) for card in (self, other))
        whom = UNREAD in (self.doubles, other.doubles)
        texts = (
            (card.text, card.effect, bool(card.doubles) if whom else card.doubles) for card in (self, other)
        )
        both_know = set(Attribute) - self.unknown - other.unknown
        return (
            len(set(marks)) == 1
            and (self.unread or other.unread or len(set(texts)) == 1)
            and all(self.bonus.get(each, 0) == other.bonus.get(each, 0) for each in both_know)
        )

    def with_bonuses_of(self, other: "GateCard") -> "GateCard":
        """Those that the other knows and this does not."""
        found = {each: other.bonus.get(each, 0) for each in Attribute if each in self.unknown - other.unknown}
        return replace(self, bonus={**self.bonus, **found}, unknown=self.unknown - set(found))

    def filled_from(self, other: "GateCard") -> "GateCard":
        """With its text too."""
        card = self.with_bonuses_of(other)
        if self.unread and not other.unread:
            return replace(card, text=other.text, effect=other.effect, doubles=other.doubles)
        return replace(card, doubles=other.doubles) if self.doubles == UNREAD and other.doubles else card


@dataclass(frozen=True)
class AbilityCard(_Named):
    """An Ability Card, or an ability on a support piece's Reference Card."""

    name: str
    bonus: Mapping[Attribute, int] = field(default_factory=dict)
    kind: str = ""
    number: str | None = None
    text: str = ""  # With no `effect`, players apply it by hand.
    effect: str = ""
    power_level: int = 0
    attribute: Attribute | None = None  # The Bakugan that it is for.
    energy: int = 0
    twice: bool = False  # Marked 2x.
    level: int = 1  # A Battle Gear ability's class.
    charge: int = 100  # What a Battle Gear ability adds to the meter.

    @classmethod
    def boost(cls, g: int) -> "AbilityCard":
        """One of which only its G has been said."""
        return cls(f"Ability {g:+}", dict.fromkeys(Attribute, g))

    @property
    def names(self) -> tuple[str, ...]:
        return (self.name, self.number) if self.number else (self.name,)


@dataclass(frozen=True)
class SupportPiece(_Named):
    name: str
    kind: SupportKind
    g: int | None = None  # None: players enter it in the battle.
    attribute: Attribute | None = None
    inside: tuple[Attribute, ...] = ()  # What a Trap can turn its Bakugan into.
    gates: tuple[str, ...] = ()  # The kinds of gate printed on it.
    abilities: tuple[AbilityCard, ...] = ()
    power_level: int = 0
    on: str | None = None  # The Bakugan that a Mobile Assault is attached to.
    treatment: Treatment | None = None
    level: int = 1  # The player's level that Life Gauge needs for it.
    multiplier: float = 1
    delay: int = 0  # Turns until a Life Gauge BakuNano's ability goes off.

    @property
    def names(self) -> tuple[str, ...]:
        return self.name, f"{self.kind.label} {self.name}"

    def suits(self, card: GateCard | None) -> bool:
        return card is not None and plain(card.kind) in map(plain, self.gates)


Piece: TypeAlias = Bakugan | GateCard | AbilityCard | SupportPiece


@dataclass(frozen=True)
class Player(Checked):
    """A player and their deck. Unlisted cards are in the deck, but are not known until shown."""

    name: str
    bakugan: tuple[Bakugan, ...]
    gates: tuple[GateCard, ...] = ()
    abilities: tuple[AbilityCard, ...] = ()
    support: tuple[SupportPiece, ...] = ()
    level: int = 1
    unlisted_gates: int = 0
    unlisted_abilities: int = 0

    @property
    def gate_count(self) -> int:
        return len(self.gates) + self.unlisted_gates

    @property
    def ability_count(self) -> int:
        return len(self.abilities) + self.unlisted_abilities
