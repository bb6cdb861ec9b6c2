"""The rules engine: a game and a move give a new game. It has no I/O and no clock.

The names here are the public API, which docs/api.md describes.
"""

from companion.rules.engine import apply, irregularities, scores, start, winners
from companion.rules.house import HouseRules, RuleSet
from companion.rules.legal import legal_moves
from companion.rules.moves import (
    Adjust,
    Amend,
    Choose,
    Concede,
    Counter,
    End,
    Give,
    IllegalMoveError,
    Lay,
    Move,
    Pass,
    Pile,
    Play,
    Put,
    Resolve,
    Reveal,
    Roll,
    SetCounter,
    Shift,
    Stay,
    Turn,
)
from companion.rules.pieces import (
    AbilityCard,
    Attribute,
    Bakugan,
    GateCard,
    Player,
    SupportKind,
    SupportPiece,
    Treatment,
)
from companion.rules.state import Game

__all__ = [
    "AbilityCard",
    "Adjust",
    "Amend",
    "Attribute",
    "Bakugan",
    "Choose",
    "Concede",
    "Counter",
    "End",
    "Game",
    "GateCard",
    "Give",
    "HouseRules",
    "IllegalMoveError",
    "Lay",
    "Move",
    "Pass",
    "Pile",
    "Play",
    "Player",
    "Put",
    "Resolve",
    "Reveal",
    "Roll",
    "RuleSet",
    "SetCounter",
    "Shift",
    "Stay",
    "SupportKind",
    "SupportPiece",
    "Treatment",
    "Turn",
    "apply",
    "irregularities",
    "legal_moves",
    "scores",
    "start",
    "winners",
]
