import random
from collections import Counter

import pytest

from companion.results import headline
from companion.rules import arena
from tests.decks import play, random_players


def bakugan_in(game):
    out = [gate.standing for gate in game.field if gate.standing] + list(
        game.battle.fighters if game.battle else ()
    )
    held = [bakugan for seat in game.seats for bakugan in seat.hand + seat.won_bakugan]
    return Counter(held + [fighter.bakugan for fighter in out])


@pytest.mark.parametrize("count", [2, 3, 4])
@pytest.mark.parametrize("seed", range(12))
def test_any_legal_game_keeps_its_pieces_ends_and_replays(seed, count):
    chance = random.Random(seed)
    start = game = arena.start(random_players(chance, count))
    moves = []
    while not game.finished:
        assert headline(game)
        moves.append(chance.choice(arena.legal_moves(game)))
        game = arena.apply(game, moves[-1])
        assert bakugan_in(game) == bakugan_in(start)
        assert len(game.field) + len(game.won_gates) + sum(s.cards_in_hand for s in game.seats) == 3 * count
        assert len(moves) < 2000
    cards = sum(gate.card.hsp for gate in game.won_gates)
    assert sum(each.total for each in arena.hsp(game)) == cards + 300 * count
    assert arena.winners(game)
    assert play(start, *moves) == game
