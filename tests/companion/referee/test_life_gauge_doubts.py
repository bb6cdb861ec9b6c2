"""Life Gauge leaves the camera most to work out: either player throws first, and a gate may stay shut."""

from dataclasses import replace

import pytest

from companion.referee.evidence import Topic
from companion.referee.referee import Referee
from tests.benchmarks import belief
from tests.support.calls import flipped, laid, rest, stand, taken
from tests.support.decks import BLUE, RED
from tests.support.first_games import Unknown, blank

ALONE = {
    "two seatings come to the same score": 20157,
    "both toys on a card are of one colour": 20052,
    "the last gate is not seen taken": 20254,
    "only the players' stopping shows an empty gauge": 20216,
}


@pytest.mark.parametrize("case", ALONE)
def test_the_score_is_right_with_nobody_to_ask(case):
    start, table = belief.observed_game(ALONE[case], "life-gauge")
    assert belief.is_right(belief.refereed(start, table).game, table.end)


def test_players_who_read_cards_in_the_hand_are_asked_about_one_whose_face_was_missed():
    assert belief.measure(20456, "life-gauge")["right with answers"]


@pytest.mark.parametrize("turned", [False, True])
def test_only_a_gate_that_was_turned_over_is_asked_about(turned):
    referee = Referee(start := blank([RED, BLUE], "life-gauge"), recogniser=Unknown(start), attended=True)
    flip = [replace(flipped(1), face=None)] * turned
    game = laid(1), stand("pyrus", 1), stand("haos", 1), rest([1]), *flip, taken(1), laid(2), rest([2])
    for t, seen in enumerate(game):
        referee.see(replace(seen, t=t))
    assert any(each.subject.topic is Topic.FACE for each in referee.open_questions) == turned
