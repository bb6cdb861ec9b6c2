"""Bakugan, cards and support pieces as JSON values."""

from collections.abc import Callable, Mapping
from dataclasses import MISSING, fields, is_dataclass, replace
from functools import cache
from typing import Any, TypeVar

from companion.common.typed_json import Fields, Node
from companion.rules.effects.parser import LONGEST, EffectError, parse
from companion.rules.pieces import (
    AbilityCard,
    Attribute,
    Bakugan,
    Detail,
    GateCard,
    Piece,
    SupportKind,
    SupportPiece,
    Treatment,
    plain,
)
from companion.rules.state import EDITION

_Card = TypeVar("_Card", GateCard, AbilityCard)
_Catalogue = Callable[[str, str, int], GateCard | AbilityCard | None]  # By number, name and edition.
_MOST_LISTED = 12
UNKNOWN = "?"
_BLANK_TOY = Bakugan.blank(0)
_ATTRIBUTES = {each.value: each for each in Attribute}


def attribute(node: Node) -> Attribute:
    name = node.text()
    try:
        return Attribute.named(name.replace("_", " "))
    except ValueError:
        node.refuse(f"{name!r} is not an attribute; expected one of {', '.join(Attribute)}")


def _effect(node: Node) -> str:
    text = Node("; ".join(filter(str.strip, node.lines())), node.place).text(LONGEST)
    try:
        parse(text)
    except EffectError as error:
        node.refuse(str(error))
    return text


# How each plain field is read, whichever piece it is on.
_READERS: dict[str, Callable[[Node], object]] = {
    **dict.fromkeys(("name", "kind", "number", "doubles", "on"), Node.text),
    **dict.fromkeys(
        ("g", "hidden_g", "energy", "power_level", "charge", "delay"), lambda node: node.number(least=0)
    ),
    **dict.fromkeys(("defense", "level"), lambda node: node.number(least=1)),
    **dict.fromkeys(("attribute", "highlight"), attribute),
    "hsp": Node.number,
    "twice": Node.flag,
    "multiplier": Node.factor,
    "text": lambda node: node.text(LONGEST),
    "effect": _effect,
    "treatment": lambda node: node.one_of(Treatment, "a treatment"),
    "inside": lambda node: tuple(map(attribute, node.one_or_more("attribute", _MOST_LISTED))),
    "gates": lambda node: tuple(kind.text() for kind in node.one_or_more("kind", _MOST_LISTED)),
}


class PieceReader:
    """Raises FileError, naming the place. `numbered` finds the card whose fields a `number` supplies."""

    def __init__(self, numbered: _Catalogue = lambda *_: None) -> None:
        self._numbered = numbered
        self.warnings: list[str] = []

    def fields(self, node: Node, *known: str) -> Fields:
        found = node.fields()
        self.warnings += found.unknown(known)
        return found

    def _plain(self, node: Node, kind: type[Piece], *more: str) -> tuple[Fields, dict[str, Any]]:
        """A blank field takes its default, which is how a catalogue card's is taken away."""
        parts = [part for part in fields(kind) if part.name != "unknown"]
        given = self.fields(node, *(part.name for part in parts), *more)
        return given, {
            part.name: _READERS[part.name](given[part.name]) if given.get(part.name) else part.default
            for part in parts
            if part.name in _READERS and part.name in given.found
            if given.get(part.name) or part.default is not MISSING
        }

    def bakugan(self, node: Node) -> Bakugan:
        written = {name: each.value for name, each in node.fields().found.items()}
        if unknown := frozenset(detail for detail in Detail if written.get(detail) == UNKNOWN):
            node = Node(written | {detail: getattr(_BLANK_TOY, detail) for detail in unknown}, node.place)
        given, values = self._plain(node, Bakugan)
        if values.get("treatment") is Treatment.CLEAR:
            values.setdefault("attribute", Attribute.HAOS)  # It has none, and looks pale to a camera.
        _require(given, values, "name", "attribute", "g")
        return Bakugan(**values, unknown=unknown)

    def gate(self, node: Node) -> GateCard:
        return self._card(node, GateCard)

    def ability(self, node: Node) -> AbilityCard:
        return self._card(node, AbilityCard)

    def support(self, node: Node) -> SupportPiece:
        given, values = self._plain(node, SupportPiece)
        _require(given, values, "name", "kind")
        values["kind"] = given["kind"].one_of(SupportKind, "a support piece")
        return SupportPiece(
            **values, abilities=tuple(map(self.ability, given.each("abilities", "ability", _MOST_LISTED)))
        )

    def _card(self, node: Node, kind: type[_Card]) -> _Card:
        given, values = self._plain(node, kind, "image", "catalogue")
        card = self._base(given, kind, values)
        bonus: dict[Attribute, int | None] = {**card.bonus, **dict.fromkeys(getattr(card, "unknown", ()))}
        bonus |= _bonus(table) if (table := given.get("bonus")) else {}
        unknown = frozenset(column for column, amount in bonus.items() if amount is None)
        if kind is GateCard:
            values["unknown"] = unknown
        elif unknown:
            given["bonus"].refuse(f"only a Gate Card's bonus can be {UNKNOWN!r}")
        return replace(card, **values, bonus={column: n for column, n in bonus.items() if n is not None})

    def _base(self, given: Fields, kind: type[_Card], values: dict[str, Any]) -> _Card:
        number = values.get("number")
        wanted = number and (not (flag := given.get("catalogue")) or flag.flag())
        if not (listed := self._listed(given, kind, values) if wanted else None):
            if wanted and "name" not in values:
                given["number"].refuse(
                    f"the catalogue has no card {number!r}; give its 'name' and 'bonus' too"
                )
            _require(given, values, "name")
            return kind(values["name"])
        if not isinstance(listed, kind):
            sort = "a Gate Card" if isinstance(listed, GateCard) else "an Ability Card"
            given["number"].refuse(
                f'{number} is {listed.name}, {sort}; if yours is another, add "catalogue": false'
            )
        return listed

    def _listed(
        self, given: Fields, kind: type[_Card], values: dict[str, Any]
    ) -> GateCard | AbilityCard | None:
        number, name = values["number"], values.get("name", "")
        if not (listed := self._numbered(number, name, EDITION)):
            return None
        # A card that was written out before the catalogue had its number stays as its owner wrote it.
        differs = plain(name) != plain(listed.name) or given.get("text") or given.get("effect")
        written_out = name and (not isinstance(listed, kind) or (given.get("bonus") and differs))
        if written_out and not self._numbered(number, name, 1):
            return None
        twin = self._numbered(f"{listed.number}2", "", EDITION)
        if twin and twin != listed and plain(name) != plain(listed.name):
            self.warnings.append(
                f"{given['number'].place}: two cards are printed {number}, and {listed.name} was taken; "
                f"say which with its 'name', or number {twin.name} {twin.number}"
            )
        if plain(name) == plain(listed.name) and listed.number and listed.number.endswith("q2"):
            values["number"] = listed.number
        return listed


def _require(given: Fields, values: Mapping[str, object], *names: str) -> None:
    for name in names:
        if name not in values:
            given.parent.refuse(f"{name!r} is missing")


def _bonus(node: Node) -> dict[Attribute, int | None]:
    """By attribute, or all six in the usual order: "100/-/50/-50/?/0"."""
    if isinstance(node.value, str):
        written = [part.strip() for part in node.value.split("/")]
        if len(written) != len(Attribute):
            node.refuse(f'expected bonuses by attribute in {{ }}, or six as "{"/".join(Attribute)}"')
        pairs = [
            (column, Node(n, node.place)) for column, n in zip(Attribute, written, strict=True) if n != "-"
        ]
    else:
        pairs = [(attribute(Node(name, node.place)), amount) for name, amount in node.fields().found.items()]
    bonus: dict[Attribute, int | None] = {}
    for column, amount in pairs:
        if column in bonus:
            node.refuse(f"the bonus for {column} is given twice")
        bonus[column] = None if amount.value == UNKNOWN else 0 if amount.blank else amount.number()
    return bonus


def piece_fields(piece: Piece) -> dict[str, object]:
    """The whole piece, so that it reads the same whatever a later catalogue holds."""
    written = changed_fields(piece)
    if isinstance(piece, GateCard) and written.pop("unknown", None):
        written["bonus"] = {
            str(a): piece.bonus.get(a, UNKNOWN) for a in Attribute if a in (*piece.bonus, *piece.unknown)
        }
    if isinstance(piece, Bakugan) and written.pop("unknown", None):
        written |= {str(detail): UNKNOWN for detail in piece.unknown}
    if isinstance(piece, GateCard) and not piece.hsp:
        written["hsp"] = 0
    return written | ({"catalogue": False} if "number" in written else {})


def written_piece(kind: type[Piece], written: dict[str, Any]) -> Piece:
    """From just what `piece_fields` gave, and quicker than a PieceReader. Raises ValueError or TypeError."""
    values = {name: value for name, value in written.items() if name != "catalogue"}
    if kind is Bakugan and (unknown := [detail for detail in Detail if values.get(detail) == UNKNOWN]):
        values |= {detail: getattr(_BLANK_TOY, detail) for detail in unknown} | {"unknown": unknown}
    if "attribute" in values:
        values["attribute"] = _ATTRIBUTES.get(values["attribute"], values["attribute"])
    if bonus := values.get("bonus"):
        values["bonus"] = {_ATTRIBUTES.get(name, name): n for name, n in bonus.items() if n != UNKNOWN}
        values |= (
            {"unknown": list(bonus.keys() - values["bonus"])} if len(values["bonus"]) < len(bonus) else {}
        )
    if "abilities" in values:
        values["abilities"] = [written_piece(AbilityCard, each) for each in values["abilities"]]
    return kind(**values)


def changed_fields(record: Any) -> dict[str, object]:
    """A dataclass's fields, leaving out those at their defaults."""
    return {
        name: _json(value)
        for name, default in _defaults(type(record))  # type: ignore[arg-type]
        if (value := getattr(record, name)) != default and value != {}
    }


@cache
def _defaults(kind: type) -> list[tuple[str, object]]:
    return [(part.name, part.default) for part in fields(kind)]


def _json(value: Any) -> object:
    if isinstance(value, str | int):
        return str(value) if isinstance(value, str) else value
    if is_dataclass(value):
        return piece_fields(value) if isinstance(value, Piece) else changed_fields(value)
    if isinstance(value, Mapping):
        return {str(key): item for key, item in value.items()}
    if isinstance(value, tuple | frozenset):
        return [_json(item) for item in value]
    return value
