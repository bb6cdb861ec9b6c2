"""Rendered video to results, in the games that the demo does not play."""

import random
from dataclasses import replace

import pytest

from companion import rules
from companion.demo.filming import Film, act_out
from companion.match_file.results import result
from companion.rules import Lay, Play, Resolve, Reveal, Roll, SupportKind, SupportPiece
from models.scene.stage import Setting
from tests.support.decks import BLUE, HAOS, RED, play, random_players
from tests.support.scenes import random_moves, refereed


def filmed(start, moves):
    return refereed(start, Film(act_out(start, moves, Setting(3, (854, 480), 60, 4, "wood")), 15)).game


@pytest.mark.parametrize(("rule_set", "players"), [("three-gates", 4), ("arena", 3)])
def test_the_first_battle_of_more_than_two_players(rule_set, players):
    start = rules.start(rule_set, random_players(chance := random.Random(1), players))
    moves = random_moves(start, chance)[0]
    moves = moves[: moves.index(Resolve()) + 1]
    assert result(filmed(start, moves)) == result(play(start, *moves))


def test_life_gauge_with_the_second_player_first_and_a_trap():
    blue = replace(BLUE, support=(SupportPiece("Tripod", SupportKind.TRAP, 400, HAOS),))
    start = rules.start("life-gauge", [RED, blue])
    moves = [
        Lay("Blue", "a"),
        Roll("Blue", "Tigrerra", "a"),
        Roll("Red", "Gorem", None),
        Roll("Red", "Drago", "a"),
    ]
    moves += [Reveal("a", "Reef"), Play("Blue", "Tripod"), Resolve()]
    assert result(filmed(start, moves)) == result(play(start, *moves))
