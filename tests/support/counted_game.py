"""A first Arena game of 19 rolls and 3 battles, whose taps are counted."""

import random

from companion import rules
from companion.presenter.match.asking import Asking
from companion.rules import Attribute, Bakugan, GateCard
from companion.rules.flow.laying import laid
from companion.rules.pieces import Player
from companion.rules.state import Print
from tests.support.decks import play
from tests.support.scenes import random_moves

PYRUS, AQUOS, SUBTERRA, HAOS, DARKUS, VENTUS = Attribute


def gate(name, hsp, *bonuses, doubles=None):
    return GateCard(name, dict(zip(Attribute, bonuses, strict=True)), hsp, doubles=doubles)


TRUE = rules.start(
    "arena",
    [
        Player(
            "Player 1",
            (Bakugan("Saurus", PYRUS, 450), Bakugan("Siege", HAOS, 380), Bakugan("Skyress", VENTUS, 520)),
            (
                gate("Cinder Hill", 350, 120, -50, 80, 0, 210, 40),
                gate("Old Quarry", 150, 30, 60, 250, -20, 90, 110),
                gate("Hot Spring", 200, 180, 140, -70, 50, 0, 20, doubles="Saurus"),
            ),
        ),
        Player(
            "Player 2",
            (Bakugan("Preyas", AQUOS, 470), Bakugan("Reaper", DARKUS, 410), Bakugan("Gorem", SUBTERRA, 340)),
            (
                gate("Salt Lake", 300, -40, 230, 10, 70, 160, 90),
                gate("Night Road", 350, 60, 0, 130, -80, 270, 150),
                gate("High Wind", 100, 90, 20, -30, 190, 50, 240),
            ),
        ),
    ],
)
MOVES = random_moves(TRUE, random.Random(131))[0]
END = play(TRUE, *MOVES)
CARDS = {each.label: each.card for each in laid(END)}
INTRODUCTION = ("Next", "Next", "Let's roll!")


def answer(players, true):
    """Whatever the screen asks, off the true toys and cards. A known piece's tile is used where it shows."""
    while players.panel:
        ask = players.presenter._asked()
        choice = ask.choice
        card, fighters = CARDS.get(ask.gate), true.battle.fighters if true.battle else ()
        toy = next((each.bakugan for each in fighters if choice and each.seat == choice.seat), None)
        if not choice:
            tiles = [
                each
                for each in Asking(players.presenter._moves, ask, None, None)._cards[:4]
                if each.hsp == card.hsp
            ]
            fit = [e for e in tiles if all(card.bonus[a] == n for a, n in e.bonus.items())]
            best = max(fit, key=lambda each: len(each.bonus), default=None)
            players.tap(players.find(best.name, tiles.index(best)) if best else str(card.hsp))
        elif choice.toy:
            players.tap(toy.attribute.title()) if choice.options else players.give(toy.g)
        elif choice.about is Print.BONUS:
            players.give(card.bonus[choice.column])
        elif choice.about is Print.TEXT:
            players.tap("Doubles for a toy" if card.doubles else "Nothing")
        else:
            own = [true.seats[each.seat].name for each in fighters if each.bakugan.name == card.doubles]
            players.tap(own[0] if own else "Neither")
