"""A piece as named cells of text: a spreadsheet's row, or FIELD=VALUE on the command line."""

import json
import re
from collections.abc import Mapping
from dataclasses import fields
from functools import cache, lru_cache
from typing import get_args

from companion import catalogue
from companion.catalogue.piece_json import UNKNOWN, PieceReader, piece_fields
from companion.collection.sorts import Sort
from companion.common.files import FileError, parse_json
from companion.common.typed_json import Node
from companion.rules import Attribute, SupportKind, Treatment
from companion.rules.pieces import Piece, plain

FIRST = ("id", "sort", "name", "copies", "attribute", "g", "kind", "number", "hsp", *map(str, Attribute))
_OWN = (part.name for kind in get_args(Piece) for part in fields(kind))
COLUMNS = tuple(dict.fromkeys((*FIRST, *(name for name in _OWN if name not in ("bonus", "unknown")))))
_ALSO = {
    **dict.fromkeys(("type", "category"), "sort"),
    **dict.fromkeys(("quantity", "qty", "count", "owned"), "copies"),
    **dict.fromkeys(("g_power", "gpower", "gs", "power"), "g"),
    **dict.fromkeys(("card_number", "no", "no.", "#"), "number"),
    **dict.fromkeys(("card_name", "species"), "name"),
}
_MONTH = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec"
_DATE = re.compile(rf"({_MONTH})\w*[-. /]+\d+|\d+[-. /]+({_MONTH}).*|\d+[-./]\d+[-./]\d+.*", re.IGNORECASE)
_LONGEST_NESTED = 20_000
PIECE_COLUMNS = tuple(name for name in COLUMNS if name not in ("id", "copies"))
GATE_KINDS, ABILITY_KINDS = ("gold", "silver", "copper"), ("red", "blue", "green")


@cache
def columns_of(sort: Sort) -> frozenset[str]:
    """Those that mean something for that sort of piece."""
    bonuses = map(str, Attribute) if sort.is_card else ()
    return frozenset(("id", "sort", "copies", *bonuses, *(part.name for part in fields(sort.kind))))


def heading_key(heading: str) -> str:
    return re.sub(r"[\s-]+", "_", plain(heading))


@lru_cache(1024)
def column_named(heading: str) -> str | None:
    key = heading_key(heading)
    try:
        return Attribute.named(key.removesuffix("_bonus").replace("_", " ")).value
    except ValueError:
        return key if key in COLUMNS else _ALSO.get(key)


def comparable(column: str, cell: str) -> str:
    """Equal for cells that are typed differently and say the same: "450G" and "450", "Nova" and "pyrus"."""
    if column in ("attribute", "highlight"):
        return column_named(cell) or plain(cell)
    if column in ("g", "hsp", *Attribute) and (number := Node(cell, column).as_number()) is not None:
        return str(number or "") if column != "g" else str(number)
    if column == "sort":
        return sort_named(cell) or plain(cell)
    if column in ("kind", "treatment"):
        return re.sub(r"[\s_-]+|^normal$", "", plain(cell))
    return plain(cell).removeprefix("#")


def cells_of(piece: Piece) -> dict[str, object]:
    cells: dict[str, object] = {"sort": Sort.of(piece).value}
    for name, value in piece_fields(piece).items():
        if isinstance(value, dict):
            cells |= value
        elif isinstance(value, list):
            cells[name] = json.dumps(value, ensure_ascii=False) if name == "abilities" else "/".join(value)
        elif name != "catalogue":
            # A spreadsheet would take a bare 1/48 for January 1948.
            cells[name] = f"#{value}" if name == "number" else value
    return cells


def piece_from(cells: Mapping[str, str], place: str, *, whole: bool = False) -> tuple[Piece, list[str]]:
    """The piece, and warnings. Unless the cells are `whole`, a card's number fills the blank ones."""
    values: dict[str, object] = {name: cell for name, cell in cells.items() if cell and name in COLUMNS[2:]}
    values.pop("copies", None)
    if number := cells.get("number", "").removeprefix("#"):
        if _DATE.fullmatch(number) and not cells["number"].startswith("#"):
            Node(number, place).refuse(f"the card's number has become the date {number!r}; type it as #1/48")
        values |= {"number": number, "catalogue": not (whole and "name" in values)}
    amounts = {name.value: values.pop(name, "-") for name in Attribute}
    if bonus := {name: amount for name, amount in amounts.items() if amount != "-"}:
        values["bonus"] = bonus
    if "abilities" in values:
        nested = Node(cells["abilities"], f"{place}, 'abilities'")
        values["abilities"] = parse_json(nested.text(_LONGEST_NESTED), nested.place)
    reader, sort = PieceReader(catalogue.numbered), _sort(cells, place)
    if sort is Sort.BAKUGAN:
        values["g"] = UNKNOWN if values.get("g", "0") == "0" else values["g"]
        if values.get("attribute", UNKNOWN) == UNKNOWN:
            values["attribute"] = None if plain(cells.get("treatment", "")) == Treatment.CLEAR else UNKNOWN
    return sort.read(Node(values, place), reader), reader.warnings


def corrected(piece: Piece, cells: Mapping[str, str], place: str) -> tuple[Piece, list[str]]:
    """The piece with those cells changed, and warnings. A blank cell clears its field."""
    return piece_from(
        {name: str(old) for name, old in cells_of(piece).items()} | dict(cells), place, whole=True
    )


@lru_cache(1024)
def sort_named(words: str) -> Sort | None:
    word = re.sub(r"(s| cards?| pieces?)$", "", plain(words)).replace("abilitie", "ability")
    return Sort.BAKUGAN if word in ("toy", "ball") else Sort(word) if word in tuple(Sort) else None


def sort_told(cells: Mapping[str, str]) -> Sort | None:
    if cells.get("sort"):
        return sort_named(cells["sort"])
    kind = plain(cells.get("kind", "")).replace(" ", "-")
    if cells.get("number") and (card := catalogue.numbered(cells["number"])):
        return Sort.of(card)
    if kind in tuple(SupportKind):
        return Sort.SUPPORT
    if cells.get("g", "") not in ("", "0", UNKNOWN):
        return Sort.BAKUGAN
    if cells.get("hsp") or kind in GATE_KINDS:
        return Sort.GATE
    if kind in ABILITY_KINDS:
        return Sort.ABILITY
    of_a_toy = cells.get("g") or cells.get("attribute") or cells.get("treatment")
    return Sort.BAKUGAN if of_a_toy and not any(cells.get(name) for name in (*Attribute, "effect")) else None


def _sort(cells: Mapping[str, str], place: str) -> Sort:
    if sort := sort_told(cells):
        return sort
    if cells.get("sort"):
        cause = f"{cells['sort']!r:.40} is not a sort of piece; expected one of {', '.join(Sort)}"
    else:
        cause = f"say what it is under 'sort': {', '.join(Sort)}"
    raise FileError(f"{place}: {cause}")
