"""What a form asks about each piece, in a collector's words."""

from dataclasses import fields
from typing import NamedTuple

from companion.collection.columns import GATE_KINDS, cells_of
from companion.common.messages import Words, say, say_as
from companion.rules import AbilityCard, Bakugan, GateCard, SupportKind, Treatment
from companion.rules.pieces import Piece, plain


class Part(NamedTuple):
    label: Words
    question: Words
    unset: Words = say("None")  # What it means to leave it out.


_PARTS = {
    "name": Part(say("Name"), say("What is it called?")),
    "attribute": Part(say("Attribute"), say("Which attribute is it?")),
    "g": Part("G-Power", say("What G is printed on it?"), "?"),
    "treatment": Part(
        say_as("of a toy", "Finish"), say("Has it a special finish?"), say_as("a finish", "Plain")
    ),
    "hidden_g": Part(say("Second G"), say("What is its hidden G?")),
    "defense": Part(say("Defense (Life Gauge)"), say("What is its Defense?"), "1"),
    "energy": Part(say("Energy (Life Gauge)"), say("How much Energy?")),
    "kind": Part(say("Type"), say("Which type is it?"), "?"),
    "hsp": Part("HSP", say("What HSP is it worth?"), "0"),
    "doubles": Part(say("Counts twice for"), say("Who gets its bonus twice?"), say("Nobody")),
    "number": Part(say("Card number"), say("Its number, such as 18/48")),
    "text": Part(say("Printed words"), say("What is printed on it?")),
    "highlight": Part(say("Highlighted bonus"), say("Which bonus is highlighted?")),
    "power_level": Part(say("Power Level"), say("What Power Level does it need?")),
    "twice": Part(say("Marked 2x (Life Gauge)"), say("Is it marked 2x?"), say("No")),
    "level": Part(say("Level (Life Gauge)"), say("What level is it?"), "1"),
    "charge": Part(say("Fills the meter by (Life Gauge)"), say("What does the meter gain?"), "100"),
    "inside": Part(say("Attributes inside"), say("Which attributes are inside?")),
    "gates": Part(say("Its gates"), say("Which gate colours are on it?")),
    "on": Part(say("Its rider"), say("Which Bakugan rides it?"), say("Nobody")),
    "multiplier": Part(say("Multiplies G by (Life Gauge)"), say("What does it multiply G by?"), "1"),
    "delay": Part(say("Turns to wait (Life Gauge)"), say("How many turns does it wait?")),
}
_OF_AN_ABILITY = {
    "kind": Part(say("Colour"), say("Which colour is it?"), "?"),
    "attribute": Part(say("Attribute"), say("Which attribute is it for?"), say("Any")),
}
_OF_SUPPORT = {"g": Part(say("G it adds"), say("How much G does it add?"), say("Not set"))}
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
