"""What a first game costs by touch, from an empty data folder to the final page."""

from companion import rules
from companion.collection import Collection, Sort
from companion.rules import Lay, Resolve, Roll
from companion.rules.moves import Stay
from tests.support.counted_game import CARDS, END, INTRODUCTION, MOVES, TRUE, answer
from tests.support.decks import play, scores


def test_the_game_is_of_that_length():
    assert (sum(isinstance(move, Roll) for move in MOVES), len(END.comparisons), len(CARDS)) == (19, 3, 6)


def by_touch(players):
    true = play(TRUE, *MOVES[:4])
    for move in MOVES[4:]:
        before, true = true, rules.apply(true, move)
        if isinstance(move, Lay):
            players.tap(f"{move.player} lays")
        elif isinstance(move, Stay):
            players.tap(f"Card {move.gate}")
        elif isinstance(move, Roll):
            players.tap(f"Card {move.gate}" if move.gate else "Miss")
            if players.view["sheets"]:
                seat = before.seat_of(move.player)
                toy = next(each for each in TRUE.seats[seat].player.bakugan if each.name == move.bakugan)
                deck = [e for e in players.game.seats[seat].hand if e.name in players.targets()]
                players.tap(max(deck, key=lambda each: (each.g == toy.g, not each.g)).name)
        elif isinstance(move, Resolve):
            players.tap("Finish")
        answer(players, true)


def test_by_touch_it_takes_70_and_a_rematch_40(players):
    players.taps = 1  # For Play, on the home page.
    players.tap("Arena", "Start!", *INTRODUCTION)
    by_touch(players)
    first = players.taps
    assert (players.game.finished, scores(players.game)) == (True, scores(END))
    collection = Collection(players.room.store)
    assert sorted(e.piece.hsp for e in collection.items(sort=Sort.GATE)) == sorted(
        e.hsp for e in CARDS.values()
    )
    fought = {each.lines[0].amount for sums in END.comparisons for each in sums}
    assert {each.piece.g for each in collection.items(sort=Sort.BAKUGAN)} == fought
    players.tap("Rematch!")
    by_touch(players)
    assert (players.game.finished, scores(players.game)) == (True, scores(END))
    assert len(collection.items(sort=Sort.GATE)) == 6
    print(f"By touch: {first} taps, and {players.taps - first} for the rematch")
    assert (first <= 70, players.taps - first <= 40) == (True, True)
