"""Life Gauge leaves the camera most to work out: either player throws first, and a gate may stay shut."""

import pytest

from tests.benchmarks import belief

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
