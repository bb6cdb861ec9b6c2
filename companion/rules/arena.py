"""The engine under its Arena names."""

from collections.abc import Sequence

from companion.rules import engine
from companion.rules.engine import apply, winners
from companion.rules.engine import scores as hsp
from companion.rules.flow.laying import layers
from companion.rules.flow.laying import owing as opening_layers
from companion.rules.flow.revealing import revealable, reveals
from companion.rules.house import HouseRules
from companion.rules.legal import legal_moves
from companion.rules.pieces import Player
from companion.rules.state import Game

__all__ = [
    "apply",
    "hsp",
    "layers",
    "legal_moves",
    "opening_layers",
    "revealable",
    "reveals",
    "start",
    "winners",
]


def start(players: Sequence[Player], house: HouseRules | None = None) -> Game:
    return engine.start("arena", players, house)
