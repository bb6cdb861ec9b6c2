"""Moves as JSON values."""

from collections.abc import Callable
from dataclasses import MISSING, fields
from typing import Any

from companion import catalogue
from companion.catalogue.piece_json import PieceReader, attribute, changed_fields
from companion.common.typed_json import Fields, Node
from companion.rules import Counter, Move, Pile, Reveal, Roll, SupportKind
from companion.rules.moves import BY_VERB, VERBS

_MOST_KNOCKED = 100
# Every other field is text.
_READERS: dict[str, Callable[[Node], object]] = {
    **dict.fromkeys(("knock_off", "out"), Node.flag),
    **dict.fromkeys(("power", "g", "value"), Node.number),
    "knocked": lambda node: tuple(gate.text() for gate in node.each("knocked gate", _MOST_KNOCKED)),
    "attribute": attribute,
    "pile": lambda node: node.one_of(Pile, "a pile"),
    "counter": lambda node: node.one_of(Counter, "a counter"),
    "option": lambda node: ("Yes" if node.value else "No") if isinstance(node.value, bool) else node.text(),
}


def move_fields(move: Move) -> dict[str, object]:
    """The move as a match file spells it."""
    return {"do": VERBS[type(move)], **changed_fields(move)}


def parse_move(value: object, place: str) -> Move:
    """Raises FileError, naming `place`."""
    return read_move(Node(value, place), PieceReader(catalogue.numbered))


def read_move(node: Node, reader: PieceReader) -> Move:
    verb = node.fields()["do"].text().casefold()
    if verb not in BY_VERB:
        node.refuse(f"{verb!r} is not a move; expected one of {', '.join(BY_VERB)}")
    kind = BY_VERB[verb]
    given = reader.fields(node, "do", *(part.name for part in fields(kind)))
    values: dict[str, Any] = {}
    if kind is Roll:
        if "gate" not in given.found:
            node.refuse("'gate' is missing; a miss is \"gate\": null")
        values["gate"] = given.text("gate")
    for part in fields(kind):
        if part.name == "card" and isinstance(given["card"].value, dict):
            values["card"] = (
                reader.gate(given["card"]) if kind is Reveal else _played(given["card"].fields(), reader)
            )
        elif part.name not in values and (given.get(part.name) or part.default is MISSING):
            values[part.name] = _READERS.get(part.name, Node.text)(given[part.name])
    move: Move = kind(**values)
    return move


def _played(given: Fields, reader: PieceReader) -> object:
    kind = (given.text("kind") or "").casefold().replace(" ", "-")
    return reader.support(given.parent) if kind in tuple(SupportKind) else reader.ability(given.parent)
