"""The four sorts of piece, when two pieces are the same, and a piece in a few words."""

import json
from dataclasses import replace
from enum import StrEnum

from companion.catalogue.piece_json import UNKNOWN, PieceReader, piece_fields
from companion.common.typed_json import Node
from companion.rules import AbilityCard, Attribute, Bakugan, GateCard, SupportPiece, Treatment
from companion.rules.pieces import Detail, Piece, plain


class Sort(StrEnum):
    BAKUGAN = "bakugan"
    GATE = "gate"
    ABILITY = "ability"
    SUPPORT = "support"

    @classmethod
    def of(cls, piece: Piece) -> "Sort":
        return _SORTS[type(piece)]

    @property
    def kind(self) -> type[Piece]:
        return _KINDS[self]

    @property
    def label(self) -> str:
        return {"bakugan": "Bakugan", "support": "Support piece"}.get(self, f"{self.title()} Card")

    @property
    def is_card(self) -> bool:
        return self in (Sort.GATE, Sort.ABILITY)

    def read(self, node: Node, reader: PieceReader) -> Piece:
        piece: Piece = getattr(reader, self)(node)
        return piece


_KINDS: dict[Sort, type[Piece]] = dict(zip(Sort, (Bakugan, GateCard, AbilityCard, SupportPiece), strict=True))
_SORTS = {kind: sort for sort, kind in _KINDS.items()}


def identity(piece: Piece) -> str:
    """Equal for pieces that differ only in letter case, spacing, or a bonus of 0 against none."""
    if isinstance(piece, GateCard | AbilityCard):
        piece = replace(piece, bonus={column: amount for column, amount in piece.bonus.items() if amount})
    return Sort.of(piece) + plain(json.dumps(piece_fields(piece), sort_keys=True, ensure_ascii=False))


def completes(fuller: Piece, piece: Piece) -> bool:
    """Whether it is the same piece, perhaps with more known of it."""
    if isinstance(fuller, Bakugan) and isinstance(piece, Bakugan) and fuller.unknown < piece.unknown:
        fuller = replace(fuller, unknown=piece.unknown)
    if isinstance(fuller, GateCard) and isinstance(piece, GateCard) and fuller.unknown < piece.unknown:
        known = {column: amount for column, amount in fuller.bonus.items() if column not in piece.unknown}
        fuller = replace(fuller, bonus=known, unknown=piece.unknown)
    return identity(fuller) == identity(piece)


def summary(piece: Piece) -> str:
    """All but its name: "Pyrus, 450 G"."""
    if isinstance(piece, Bakugan):
        # A Clear toy has no attribute, and Haos only stands in for it.
        none = piece.treatment is Treatment.CLEAR and piece.attribute is Attribute.HAOS
        g = UNKNOWN if Detail.G in piece.unknown else piece.g
        parts = [None if none else (piece.colour or "attribute ?").title(), f"{g} G", piece.treatment]
    elif isinstance(piece, SupportPiece):
        parts = [
            piece.kind.label,
            piece.attribute and piece.attribute.title(),
            f"{piece.g} G" * bool(piece.g),
        ]
    else:
        hsp, unknown = (piece.hsp, piece.unknown) if isinstance(piece, GateCard) else (0, frozenset())
        six = "/".join("?" if column in unknown else str(piece.bonus.get(column, 0)) for column in Attribute)
        parts = [piece.number, piece.kind, f"{hsp} HSP" * bool(hsp), six * bool(piece.bonus or unknown)]
    return ", ".join(filter(None, parts))
