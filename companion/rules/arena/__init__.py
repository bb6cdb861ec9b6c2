"""Arena: the 2006 game for two to four players, won on HSP."""

from companion.rules.arena.battles import revealable, reveals
from companion.rules.arena.decks import irregularities, start
from companion.rules.arena.hsp import hsp, winners
from companion.rules.arena.laying import layers, opening_layers
from companion.rules.arena.play import apply, legal_moves

__all__ = [
    "apply",
    "hsp",
    "irregularities",
    "layers",
    "legal_moves",
    "opening_layers",
    "revealable",
    "reveals",
    "start",
    "winners",
]
