"""Whole random games, as moves that can be acted out, and a referee for a film of them."""

from companion import rules
from companion.demo.filming import drawn_faces
from companion.referee.referee import Referee
from companion.rules import Pass, Play, Resolve, Reveal, Roll
from vision.pipeline import watch


def random_moves(game, chance):
    """A whole game that can be filmed: no abilities, and every card shown when it is won."""
    moves = []
    while not game.finished:
        legal = [move for move in rules.legal_moves(game) if not isinstance(move, Play | Pass)]
        if game.rules != "arena":
            legal = [move for move in legal if not (isinstance(move, Roll) and move.knock_off)]
        reveals = [move for move in legal if isinstance(move, Reveal) and not move.owner]
        if game.battle:
            legal = [m for m in legal if not isinstance(m, Roll) or m.gate in (None, game.battle.gate)]
            legal = [Resolve()] if Resolve() in legal else legal
        if not game.book.must_reveal and chance.random() < 0.2:
            reveals = []  # Its owner need not open the gate.
        weights = [0.15 if isinstance(move, Roll) and move.knock_off else 1 for move in legal]
        moves.append(chance.choice(reveals) if reveals else chance.choices(legal, weights)[0])
        game = rules.apply(game, moves[-1])
    return moves, game


def refereed(start, film):
    referee = Referee(start, drawn_faces(start))
    for each in (each for _, _, seen in watch(film, film.rig) for each in seen):
        referee.wait(each.t)
        referee.see(each)
    referee.finish()
    return referee
