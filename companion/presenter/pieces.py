"""A card or a toy as it is shown."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from companion.common.messages import Words, say
from companion.rules import Attribute, Bakugan, GateCard, SupportKind
from companion.rules.effects.wording import card_text
from companion.rules.pieces import AbilityCard, Piece, SupportPiece, called, plain

_MINUS = "\N{MINUS SIGN}"
COLOURED = ("gold", "silver", "copper", "red", "blue", "green")  # The kinds of card that have a colour.
ABILITY_ICONS = {"red": "dice", "blue": "shield", "green": "star"}  # Colour alone must never tell them.
SUPPORT_ICONS = dict(zip(SupportKind, ("trap", "gear", "truck", "shield", "swords", "robot"), strict=True))
KIND_NAMES = dict(
    zip(
        COLOURED,
        (say("Gold"), say("Silver"), say("Copper"), say("Red"), say("Blue"), say("Green")),
        strict=True,
    )
)


@dataclass(frozen=True)
class PieceView:
    sort: str  # "bakugan", "support", "gate" or "ability".
    name: Words
    icon: str
    colour: str  # A toy's attribute or a card's colour. Blank if it has none, or none is known.
    foot: Words  # Its G, its HSP or its kind.
    amounts: Mapping[str, str] = field(default_factory=dict)  # The bonus of each attribute, as printed.
    text: Words = ""
    photo: str = ""


def piece_view(piece: Piece, photo: str = "") -> PieceView:
    if isinstance(piece, Bakugan):
        g = f"{piece.g or '?'} G"
        return PieceView("bakugan", called(piece.species), "ball", piece.colour or "", g, photo=photo)
    if isinstance(piece, SupportPiece):
        foot = f"+{piece.g} G" if piece.g else piece.kind.label
        return PieceView(
            "support", called(piece.name), SUPPORT_ICONS[piece.kind], piece.attribute or "", foot, photo=photo
        )
    kind = plain(piece.kind) if plain(piece.kind) in COLOURED else ""
    gate = isinstance(piece, GateCard)
    hsp = f"{piece.hsp} HSP" if isinstance(piece, GateCard) and piece.hsp else ""
    return PieceView(
        "gate" if gate else "ability",
        called(piece.name),
        "gate" if gate else ABILITY_ICONS.get(kind, "bolt"),
        kind,
        hsp or KIND_NAMES.get(kind, ""),
        {str(a): n for a, n in amounts_of(piece).items()}
        if piece.bonus or getattr(piece, "unknown", None)
        else {},
        card_text(piece),
        photo,
    )


def amounts_of(card: GateCard | AbilityCard) -> dict[Attribute, str]:
    """Each bonus as it is printed: blank where there is none, and "?" where it is not known yet."""
    unknown, none = (card.unknown, "0") if isinstance(card, GateCard) else (frozenset(), "")
    return {
        each: "?" if each in unknown else str(card.bonus.get(each) or none).replace("-", _MINUS)
        for each in Attribute
    }


def toy_words(toy: Bakugan) -> tuple[str, Words]:
    """What to call a toy, and a line to go below."""
    g = f"{toy.g or '?'} G"
    if not toy.nameless:
        return toy.name, g
    return (g, (toy.colour or "Bakugan").title()) if toy.colour or toy.g else ("Bakugan", say("new"))


def toy_looks(toy: Bakugan, name: str, **more: object) -> dict[str, Any]:
    """For a control that stands for it."""
    return {"badge": toy.colour or "unknown", "note": toy_words(toy)[1], "name": name, **more}
