"""Mistakes that the camera keeps making, and games that fit no history."""

import random
from dataclasses import replace

import pytest

from companion.referee import doubts
from companion.referee.referee import UNSEEN_PART
from companion.rules import Roll
from tests.benchmarks import belief
from tests.support import slips
from tests.support.calls import FROM_BLUE, FROM_RED, Watched, laid, miss, rest, stand

FOUR = (1, 2, 3, 4)
GUESSWORK = (slips.face_never_read, slips.one_toy_miscoloured, slips.darkus_for_haos)


@pytest.mark.parametrize("slip", slips.SLIPS, ids=lambda slip: slip.__name__)
def test_a_lasting_slip_leaves_the_score_right(slip):
    start, table = belief.slipped_game(14, "arena", slip)
    referee = belief.refereed(start, table, random.Random(1) if slip in GUESSWORK else None)
    assert belief.is_right(referee.game, table.end)
    assert referee.questions_asked <= 2


@pytest.mark.parametrize(("after_s", "knocked"), [(0.1, True), (3, False)])
def test_a_toy_that_is_gone_before_a_hand_could_lift_it_was_knocked_off(after_s, knocked):
    referee = Watched(stand("pyrus", 1, FROM_RED), rest(FOUR, ("pyrus", 1)), stand("haos", 1, FROM_BLUE))
    referee.see(replace(rest(FOUR, ("haos", 1)), t=referee.t + after_s))
    assert referee.moves[-1] == Roll("Blue", "Tigrerra", "1", knock_off=knocked)


def test_a_ball_that_is_called_twice_at_once_is_one_roll():
    referee = Watched(miss("pyrus", FROM_RED), miss("haos", FROM_BLUE), miss("pyrus", FROM_RED))
    referee.see(replace(miss("darkus", FROM_RED), t=referee.t))
    assert len(referee.moves) == 7


def test_a_known_gate_that_lies_face_up_and_was_never_in_play_leaves_the_score_in_doubt():
    assert not doubts.is_strained(Watched().shown)
    assert doubts.is_strained(Watched(laid(5, face="Abyss", face_up=0.9)).shown)


def test_players_who_stop_are_asked_if_a_card_that_was_picked_up_unread_may_have_ended_the_game():
    assert belief.measure(10040, "life-gauge")["right with answers"]


def test_a_ball_that_was_moved_on_is_not_taken_for_the_one_that_fought():
    assert belief.measure(20075, "three-gates")["right with answers"]


def test_rolls_that_keep_coming_from_the_wrong_side_leave_the_score_in_doubt():
    """A phantom first roll teaches the wrong seats, and two more faults then lose the true history."""
    start, table = belief.observed_game(2121, "quick")
    referee = belief.refereed(start, table, random.Random(2121))
    assert belief.is_right(referee.game, table.end) or referee.rests_on == [UNSEEN_PART]
