import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion import rules
from companion.match_file import match_fields, parse_match
from companion.presenter.headlines import headline
from companion.rules.commentary import commentary
from companion.rules.flow.laying import new_label
from companion.rules.legal import is_legal
from tests.support.random_games import check_game, seeded, tables

every_game = pytest.mark.parametrize("rule_set", list(rules.RuleSet))


@every_game
@seeded(40)
@given(data=st.data(), by_hand=st.sampled_from([0, 0.1]))
def test_any_legal_game_keeps_its_pieces_ends_and_is_written_as_it_is_read(rule_set, data, by_hand):
    start, chance = data.draw(tables(rule_set))
    moves = check_game(start, chance, by_hand)
    match = parse_match(json.loads(json.dumps(match_fields(start, moves))), "written")
    assert (match.start, match.moves) == (start, moves)


def every_plain_move(game):
    """Spelt out from the decks, without asking the engine whose turn it is."""
    labels = [gate.label for gate in game.field]
    yield rules.Resolve()
    for player in (seat.player for seat in game.seats):
        yield from (rules.Pass(player.name), rules.Lay(player.name, new_label(game)))
        yield from (kind(player.name, label) for kind in (rules.Stay, rules.Shift) for label in labels)
        for ball in player.bakugan:
            yield from (rules.Roll(player.name, ball.name, label) for label in (None, *labels))


@every_game
@seeded(4)
@given(data=st.data())
def test_no_legal_move_is_left_off_the_list(rule_set, data):
    game, chance = data.draw(tables(rule_set))
    moves = check_game(game, chance)
    for move in moves:
        listed = rules.legal_moves(game)
        assert move in listed
        assert [move for move in every_plain_move(game) if is_legal(game, move) and move not in listed] == []
        game = rules.apply(game, move)


def shown(game, move):
    return headline(game), commentary(game, move), game.choice, game.sums, rules.scores(game), game.turn


@every_game
@seeded(15)
@given(data=st.data())
def test_nothing_shown_or_asked_depends_on_a_card_that_stays_hidden(rule_set, data):
    """The same moves are played with every card that they never name changed for another."""
    game, chance = data.draw(tables(rule_set))
    moves = check_game(game, chance)
    moves = moves[: len(moves) * 2 // 3]
    written = match_fields(game, moves)
    named = {str(getattr(move, "card", "")) for move in moves}
    for player in written["players"]:
        for pile, effect in (("gates", "win now"), ("abilities", "play after roll; roll again")):
            for n, card in enumerate(player.get(pile, [])):
                if not named & {card["name"], card["number"]}:
                    player[pile][n] = {"name": f"Hidden {n}", "hsp": 7, "effect": effect}
    twin = parse_match(written, "twin").start
    for move in moves:
        game, twin = rules.apply(game, move), rules.apply(twin, move)
        assert shown(game, move) == shown(twin, move)
