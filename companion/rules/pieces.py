"""What the players bring to the table."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum


def plain(name: str) -> str:
    """A name as it is compared: letter case and spacing do not count."""
    return " ".join(name.casefold().split())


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
        squeezed = plain(name).replace(" ", "").replace("-", "")
        return cls(_NAMES_OF_2006.get(squeezed, squeezed))


_NAMES_OF_2006 = {
    "nova": "pyrus",
    "aqua": "aquos",
    "luminoz": "haos",
    "lumina": "haos",
    "darkon": "darkus",
    "zephyroz": "ventus",
}


@dataclass(frozen=True)
class Bakugan:
    name: str
    attribute: Attribute
    g: int

    @property
    def names(self) -> tuple[str, str, str]:
        """Ever longer names, for telling apart two of one species."""
        coloured = f"{self.attribute.title()} {self.name}"
        return self.name, coloured, f"{coloured} {self.g}"


@dataclass(frozen=True)
class GateCard:
    name: str
    bonus: Mapping[Attribute, int] = field(default_factory=dict)
    hsp: int = 0
    kind: str = "normal"
    doubles: str | None = None
    number: str | None = None

    @property
    def names(self) -> tuple[str, ...]:
        return (self.name, self.number) if self.number else (self.name,)

    @property
    def special(self) -> bool:
        return plain(self.kind).startswith("special")


@dataclass(frozen=True)
class AbilityCard:
    name: str
    bonus: Mapping[Attribute, int] = field(default_factory=dict)

    @property
    def names(self) -> tuple[str, ...]:
        return (self.name,)


@dataclass(frozen=True)
class Player:
    name: str
    bakugan: tuple[Bakugan, ...]
    gates: tuple[GateCard, ...]
    abilities: tuple[AbilityCard, ...] = ()


@dataclass(frozen=True)
class HouseRules:
    closed_ball_stands: bool = False
    own_bakugan_score: bool = True
