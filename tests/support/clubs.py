"""Short matches between named players, put straight into the history."""

from dataclasses import replace

from companion import rules
from companion.history import History, MatchLog
from companion.rules import Lay, Resolve, Reveal, Roll
from tests.support.decks import BLUE, RED, play


def quick_game(winner, loser):
    """Its start and its moves. It ends 600 to 200."""
    players = [replace(RED, name=winner, gates=RED.gates[:1]), replace(BLUE, name=loser, gates=())]
    rolls = Roll(winner, "Drago", "1"), Roll(loser, "Preyas", "1")
    return rules.start("quick", players), [Lay(winner, "1"), *rolls, Reveal("1", "Ember"), Resolve()]


def store_match(store, winner, loser, upto=None):
    start, moves = quick_game(winner, loser)
    log = MatchLog(History(store), start)
    save(log, start, moves[:upto])
    return log


def save(log, start, moves):
    log.save([(move, "tap") for move in moves], play(start, *moves), flush=True)
