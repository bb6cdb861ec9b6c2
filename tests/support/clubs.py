"""Short matches between named players, put straight into the history."""

from dataclasses import replace

from companion import rules
from companion.history import History, MatchLog
from companion.rules import (
    AbilityCard,
    Choose,
    Concede,
    End,
    Lay,
    Play,
    Player,
    Resolve,
    Reveal,
    Roll,
    SetCounter,
)
from companion.rules.flow.laying import new_label, owing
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


def ranked_game(names, scores, conceding=()):
    """Arena, counted with those scores. The first player makes the last discard, by choosing their seat."""
    card = AbilityCard("Swipe", effect="play before roll; for rival, discard an ability")
    players = [Player(name, RED.bakugan, (), (card,), unlisted_gates=3) for name in names]
    game = start = rules.start("arena", players)
    moves = []

    def make(*more):
        nonlocal game
        game = play(game, *more)
        moves.extend(more)

    while seats := owing(game):
        make(Lay(names[seats[0]], new_label(game)))
    make(Play(names[0], "Swipe"))
    if game.choice:
        make(Choose(names[0], game.choice.ids[-1]))
    make(*(SetCounter(name, "hsp", score) for name, score in zip(names, scores, strict=True)))
    make(*map(Concede, conceding))
    make(*[End()] * (not game.over))
    return start, moves


def store_game(store, start, moves):
    save(log := MatchLog(History(store), start), start, moves)
    return log
