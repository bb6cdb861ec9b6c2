"""Rendered games, and comparing the calls made on them with what was acted out."""

import math
import random

from companion.demo.filming import Film, act_out
from companion.rules import arena
from companion.rules.moves import Play, Reveal, Roll
from models.scene.stage import Setting
from models.scene.tables import TABLES
from tests.decks import random_players
from vision.watching import watch


def random_moves(game, chance):
    """A whole game that can be filmed: no abilities, and every card shown when it is won."""
    moves = []
    while not game.finished:
        legal = [move for move in arena.legal_moves(game) if not isinstance(move, Play)]
        reveals = [move for move in legal if isinstance(move, Reveal) and not move.owner]
        if game.battle:
            legal = [m for m in legal if not isinstance(m, Roll) or m.gate in (None, game.battle.gate)]
        weights = [0.15 if isinstance(move, Roll) and move.knock_off else 1 for move in legal]
        moves.append(chance.choice(reveals) if reveals else chance.choices(legal, weights)[0])
        game = arena.apply(game, moves[-1])
    return moves, game


def random_film(seed):
    """The start, the end and the film of a game under a random camera, table and light."""
    chance = random.Random(seed)
    start = arena.start(random_players(chance, 2))
    moves, end = random_moves(start, chance)
    setting = Setting(
        seed,
        size=chance.choice([(854, 480), (1280, 720), (1280, 720)]),
        elevation=chance.uniform(40, 90),
        turn=chance.uniform(-15, 15),
        table=chance.choice(TABLES),
        dark_backs=chance.random() < 0.5,
        card_mm=chance.choice([(60, 95), (58, 90), (63, 88)]),
        light=chance.uniform(0.6, 1.1),
        noise=chance.uniform(1, 4),
    )
    return start, end, Film(act_out(start, moves, setting), chance.choice([20, 30, 30]))


def calls_on(film):
    return [event for _, _, events in watch(film, film.rig) for event in events if event.kind != "at_rest"]


def _agrees(call, deed):
    near = not deed.at or math.dist(call.at or (1e9, 1e9), deed.at) < (8 if "card" in deed.event else 20)
    return call.kind == deed.event and -1 < call.t - deed.t < 1.5 and near and deed.open in (None, call.open)


def compared(calls, deeds):
    """The deeds that were not called, and the calls that match no deed."""
    spare, missed = list(calls), []
    for deed in deeds:
        call = next((call for call in spare if _agrees(call, deed)), None)
        spare = [other for other in spare if other is not call]
        if not call:
            missed.append(deed)
    return missed, spare
