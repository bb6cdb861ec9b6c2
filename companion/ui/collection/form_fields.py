"""What a form asks about each piece, in a collector's words."""

from dataclasses import fields
from typing import NamedTuple

from companion.collection.columns import GATE_KINDS, cells_of
from companion.rules import AbilityCard, Bakugan, GateCard, SupportKind, Treatment
from companion.rules.pieces import Piece, plain


class Part(NamedTuple):
    label: str
    question: str
    unset: str = "None"  # What it means to leave it out.


_PARTS = {
    "name": Part("Name", "What is it called?"),
    "attribute": Part("Attribute", "Which attribute is it?"),
    "g": Part("G-Power", "What G is printed on it?", "?"),
    "treatment": Part("Finish", "Has it a special finish?", "Plain"),
    "hidden_g": Part("Second G", "What is its hidden G?"),
    "defense": Part("Defense (Life Gauge)", "What is its Defense?", "1"),
    "energy": Part("Energy (Life Gauge)", "How much Energy?"),
    "kind": Part("Type", "Which type is it?", "?"),
    "hsp": Part("HSP", "What HSP is it worth?", "0"),
    "doubles": Part("Counts twice for", "Who gets its bonus twice?", "Nobody"),
    "number": Part("Card number", "Its number, such as 18/48"),
    "text": Part("Printed words", "What is printed on it?"),
    "highlight": Part("Highlighted bonus", "Which bonus is highlighted?"),
    "power_level": Part("Power Level", "What Power Level does it need?"),
    "twice": Part("Marked 2x (Life Gauge)", "Is it marked 2x?", "No"),
    "level": Part("Level (Life Gauge)", "What level is it?", "1"),
    "charge": Part("Fills the meter by (Life Gauge)", "What does the meter gain?", "100"),
    "inside": Part("Attributes inside", "Which attributes are inside?"),
    "gates": Part("Its gates", "Which gate colours are on it?"),
    "on": Part("Its rider", "Which Bakugan rides it?", "Nobody"),
    "multiplier": Part("Multiplies G by (Life Gauge)", "What does it multiply G by?", "1"),
    "delay": Part("Turns to wait (Life Gauge)", "How many turns does it wait?"),
}
_OF_AN_ABILITY = {
    "kind": Part("Colour", "Which colour is it?", "?"),
    "attribute": Part("Attribute", "Which attribute is it for?", "Any"),
}
_OF_SUPPORT = {"g": Part("G it adds", "How much G does it add?", "Not set")}
# The parts on the form itself, and those under More.
_SUPPORT = {
    SupportKind.TRAP: ("attribute inside g", "power_level treatment level"),
    SupportKind.BATTLE_GEAR: ("g gates", "attribute power_level treatment level"),
    SupportKind.MOBILE_ASSAULT: ("g attribute gates on", "treatment"),
    SupportKind.BATTLE_SUIT: ("g attribute", "power_level treatment"),
    SupportKind.BAKUNANO: ("g gates", "treatment level multiplier delay"),
    SupportKind.MECHTOGAN: ("g attribute", "power_level treatment"),
}


def part(piece: Piece, name: str) -> Part:
    own = (
        {}
        if isinstance(piece, Bakugan | GateCard)
        else _OF_AN_ABILITY
        if isinstance(piece, AbilityCard)
        else _OF_SUPPORT
    )
    return own.get(name, _PARTS[name])


def asked(piece: Piece, *, of_support: bool = False) -> tuple[list[str], list[str]]:
    """The parts that matter to such a piece, and the rarer ones with any other that is filled in."""
    if isinstance(piece, Bakugan):
        double = " hidden_g" * (piece.treatment is Treatment.DOUBLE_STRIKE)
        main, more = f"attribute g treatment{double}", "defense energy"
    elif isinstance(piece, GateCard):
        third = "hsp" if plain(piece.kind) not in GATE_KINDS or piece.hsp else "number"
        main, more = f"kind {third}", "doubles text number highlight hsp"
    elif of_support:
        main, more = "attribute", "text level charge energy"
    elif isinstance(piece, AbilityCard):
        main, more = "kind number", "text attribute power_level energy twice"
    else:
        main, more = _SUPPORT[piece.kind]
        main = f"kind {main}"
    first, filled = ["name", *main.split()], cells_of(piece)
    rest = (
        *more.split(),
        *(each.name for each in fields(piece) if each.name in filled and each.name in _PARTS),
    )
    return first, [name for name in dict.fromkeys(rest) if name not in first]
