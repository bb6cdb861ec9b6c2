"""Observations to moves."""

from dataclasses import replace

import pytest

from companion.referee import subjects
from companion.referee.doubts import is_strained
from companion.referee.evidence import Subject, Topic
from companion.rules import (
    AbilityCard,
    Attribute,
    HouseRules,
    Lay,
    Play,
    Roll,
    Shift,
    Stay,
    SupportKind,
    SupportPiece,
)
from companion.rules.pieces import Bakugan
from tests.support.calls import (
    FROM_BLUE,
    FROM_RED,
    Watched,
    flipped,
    knocked,
    laid,
    miss,
    piled,
    place,
    placed,
    rest,
    shown,
    stand,
    taken,
)
from tests.support.decks import BLUE, HAOS, PYRUS, RED, scores
from vision.observations import Kind, Observation

FOUR = (1, 2, 3, 4)
BATTLE = stand("pyrus", 1), stand("haos", 1)
ALL_STANDING = tuple(
    each
    for n, colour in enumerate(("pyrus", "subterra", "ventus"), 1)
    for each in (stand(colour, n), miss("aquos"))
)
TRAP = SupportPiece("Tripod", SupportKind.TRAP, 100, HAOS)


def test_sums_are_called_at_the_flip_and_the_battle_ends_when_the_card_leaves():
    referee = Watched(*BATTLE, flipped(1, "Ember"))
    assert referee.said[-1] == "Red: Drago 300, gate for Pyrus +100 = 400"
    assert referee.game.battle
    assert (scores(referee.sees(taken(1)).game), referee.questions_asked) == ({"Red": 600, "Blue": 200}, 0)


def test_the_face_decides_whose_opening_card_it_was():
    referee = Watched(*BATTLE, flipped(1, "Abyss"), taken(1))
    assert (referee.moves[0], scores(referee.game)["Blue"], referee.says("Correction")) == (
        Lay("Blue", "1"),
        800,
        0,
    )


def test_after_a_tie_the_next_roll_is_sudden_fury():
    tie = stand("pyrus", 2), stand("aquos", 2), flipped(2, "Reef")
    referee = Watched(*tie, miss("aquos", FROM_BLUE), stand("pyrus", 2, FROM_RED), taken(2))
    assert (scores(referee.game), referee.questions_asked) == ({"Red": 700, "Blue": 200}, 0)


def test_a_knock_off_and_a_stand_are_one_critical_ko():
    referee = Watched(stand("ventus", 1), knocked(1), stand("aquos", 1), flipped(1, "Dune"), taken(1))
    assert scores(referee.game) == {"Red": 200, "Blue": 450}


def test_a_closed_ball_is_a_miss_unless_the_house_says_otherwise():
    closed = stand("pyrus", 1, open=0.02)
    assert Watched(closed).moves[-1] == Roll("Red", "Drago", None)
    assert Watched(closed, house=HouseRules(closed_ball_stands=True)).moves[-1].gate == "1"


@pytest.mark.parametrize("found", [placed("pyrus", 2), rest(FOUR, ("pyrus", 2))], ids=["placed", "at rest"])
def test_a_ball_lost_under_a_hand_and_then_found_on_a_card_stood(found):
    referee = Watched(miss("pyrus", chance=0.8, hidden_s=2), found, rest(FOUR, ("pyrus", 2)))
    assert (referee.moves[4:], referee.questions_asked) == ([Roll("Red", "Drago", "2")], 0)
    assert referee.says("Correction: Red's Drago stood on card 2") == 1


def test_a_ball_that_opens_late_corrects_its_miss():
    referee = Watched(stand("pyrus", 1, open=0.03), laid(5), Observation(0, Kind.OPENED, card_id=1))
    assert (referee.game.gate("1").standing.bakugan.name, len(referee.game.field)) == ("Drago", 5)


def test_a_flip_shows_that_a_ball_called_closed_had_stood():
    referee = Watched(stand("pyrus", 1), stand("haos", 1, open=0.03), flipped(1, "Ember"), taken(1))
    assert scores(referee.game) == {"Red": 600, "Blue": 200}


def test_the_same_player_rolling_twice_means_that_the_rival_missed_unseen():
    referee = Watched(
        stand("pyrus", 1, FROM_RED), stand("subterra", 2, FROM_RED), rest(FOUR, ("pyrus", 1), ("subterra", 2))
    )
    assert [(move.player, move.gate) for move in referee.moves[4:]] == [
        ("Red", "1"),
        ("Blue", None),
        ("Red", "2"),
    ]


@pytest.mark.parametrize("way", [1, -1])
def test_headings_are_learned_and_tell_apart_two_players_of_one_colour(way):
    blue = replace(BLUE, bakugan=(Bakugan("Fortress", PYRUS, 400), *BLUE.bakugan[1:]))
    referee = Watched(miss("ventus", (way, 0)), miss("aquos", (-way, 0)), players=(RED, blue))
    referee.sees(stand("pyrus", 1, (-way, 0)), rest(FOUR, ("pyrus", 1)))
    assert referee.moves[-1] == Roll("Blue", "Fortress", "1")


def test_a_guessed_stay_is_corrected_by_the_card_that_is_turned_over():
    referee = Watched(*ALL_STANDING, miss("aquos"), flipped(3, "Mesa"), taken(3), stand("ventus", 4))
    assert (Stay("Red", "3") in referee.moves, scores(referee.game)["Red"], referee.questions_asked) == (
        True,
        450,
        0,
    )


def test_an_opening_card_that_was_not_seen_is_found_later():
    referee = Watched(stand("pyrus", 1), laid(4), stand("haos", 4), cards=3)
    assert (len(referee.game.field), referee.game.gate("4").standing.bakugan.name) == (4, "Tigrerra")


def test_a_phantom_card_is_given_up_when_the_table_lacks_it():
    referee = Watched(miss("pyrus"), laid(5), rest(FOUR), miss("aquos"), rest(FOUR))
    assert len(referee.game.field) == 4


@pytest.mark.parametrize("order", [1, -1])
def test_a_card_read_in_the_hand_shows_its_sums_and_its_battle_ends_in_a_lull(order):
    referee = Watched(*BATTLE, shown(1, None), *(shown(1, "Ember"), taken(1))[::order], attended=False)
    assert [each.total for each in referee.game.sums] == [300, 400]
    referee.wait(referee.t + 7)
    assert (scores(referee.game), referee.questions_asked) == ({"Red": 600, "Blue": 200}, 0)


def test_a_face_glimpsed_as_the_card_is_turned_over_is_not_a_card_in_the_hand():
    assert Watched(*BATTLE, shown(None, "Ember"), flipped(1, "Ember"), taken(1)).game.battle is None


def test_a_won_pile_names_a_card_whose_turning_was_missed_and_is_no_new_gate():
    referee = Watched(*BATTLE, taken(1), piled("Ember"))
    assert (scores(referee.game), len(referee.game.field)) == ({"Red": 600, "Blue": 200}, 3)


def test_an_ability_card_counts_though_the_camera_takes_its_place_for_a_won_pile():
    boost = AbilityCard("Boost", dict.fromkeys(Attribute, 50))
    players = replace(RED, abilities=(boost,)), BLUE
    referee = Watched(*BATTLE, flipped(1, "Ember"), piled("Boost"), players=players)
    assert referee.moves[-1] == Play("Red", "Boost")


@pytest.mark.parametrize("tapped", [True, False])
def test_a_card_that_was_played_and_could_not_be_read_leaves_a_doubt_unless_it_is_tapped_in(tapped):
    boost = AbilityCard("Boost", dict.fromkeys(Attribute, 50))
    unread = laid(9, at=(600, 120), face="", face_up=0.9, touching=False)
    referee = Watched(*BATTLE, flipped(1, "Ember"), unread, players=(replace(RED, abilities=(boost,)), BLUE))
    if tapped:
        referee.tap(Play("Red", "Boost"))
    assert is_strained(referee.sees(taken(1)).shown) != tapped


def test_an_ability_card_that_the_game_has_no_room_for_leaves_a_doubt():
    boost = AbilityCard("Boost", dict.fromkeys(Attribute, 50))
    players = RED, BLUE, replace(RED, name="Green", abilities=(boost,))
    referee = Watched(
        *BATTLE,
        laid(9, at=(600, 120), face="Boost", face_up=0.9),
        players=players,
        cards=3,
        game="three-gates",
    )
    assert is_strained(referee.shown)


def test_a_gate_is_turned_over_though_the_camera_still_has_its_back_in_the_old_place():
    beside = laid(9, at=(place(1)[0] + 30, place(1)[1] - 20), face="Ember", face_up=0.9)
    assert Watched(*BATTLE, beside).game.gate("1").card.name == "Ember"


def test_a_stand_that_nobody_saw_leaves_a_doubt_and_a_miss_does_not():
    referee = Watched(stand("pyrus", 1), flipped(1, "Ember"), taken(1))
    assert [move.gate for move in referee.moves if isinstance(move, Roll)] == ["1", "1"]
    assert is_strained(referee.shown)
    assert not is_strained(Watched(stand("pyrus", 1, FROM_RED), stand("ventus", 2, FROM_RED)).shown)


@pytest.mark.parametrize("card", ["Ember", "Reef"])
def test_a_gate_that_is_not_its_layers_card_leaves_a_doubt(card):
    referee = Watched(laid(1), game="quick", cards=0)
    referee.correct(0, Lay("Red", "1"))
    referee.sees(*BATTLE, flipped(1, card))
    assert is_strained(referee.shown) == (card == "Reef")


def test_a_card_scooped_up_face_down_counts_when_it_is_shown():
    won = stand("pyrus", 1), miss("aquos"), stand("subterra", 1), taken(1)
    referee = Watched(*won, laid(5, face="Mesa", face_up=0.9))
    assert (scores(referee.game)["Red"], referee.questions_asked, len(referee.game.field)) == (450, 0, 3)


def test_a_card_lifted_and_put_back_keeps_its_gate_under_a_new_id():
    referee = Watched(miss("pyrus"), taken(2), laid(18), stand("haos", 18))
    assert (len(referee.game.field), referee.moves[-1].gate) == (4, "2")


def test_a_card_laid_apart_only_warns():
    referee = Watched(miss("pyrus"), laid(5, touching=False))
    assert (referee.says("full side"), len(referee.game.field)) == (1, 5)


def test_a_toy_of_another_colour_than_the_game_has_is_noticed():
    referee = Watched()
    referee.tap(Roll("Red", "Drago", "1"))
    assert referee.sees(rest(FOUR, ("ventus", 1))).says("looks Ventus") == 1
    assert Watched(stand("pyrus", 1), rest(FOUR, ("ventus", 1))).moves[-1] == Roll("Red", "Siege", "1")


def test_a_knock_off_belongs_to_the_roll_that_was_tapped_just_before_it():
    referee = Watched(stand("ventus", 1))
    referee.tap(Roll("Blue", "Preyas", "1"))
    referee.sees(knocked(1), stand("aquos", 1), miss("pyrus"))
    assert referee.moves[5:] == [Roll("Blue", "Preyas", "1", knock_off=True), Roll("Red", "Drago", None)]


def test_three_gates_follows_a_ball_that_is_moved_to_another_gate():
    referee = Watched(
        stand("pyrus", 1), miss("aquos"), stand("ventus", 1), placed("ventus", 2), game="three-gates", cards=2
    )
    assert referee.moves[-1] == Shift("Red", "2")


def test_in_life_gauge_the_second_player_may_set_the_gate_and_throw_first():
    referee = Watched(stand("aquos", 1), stand("pyrus", 1), game="life-gauge", cards=1)
    assert [move.player for move in referee.moves[1:]] == ["Blue", "Red"]


@pytest.mark.parametrize("tapped", [True, False])
def test_a_trap_counts_once_whether_it_is_tapped_in_or_only_seen(tapped):
    referee = Watched(*BATTLE, game="life-gauge", cards=1, players=(RED, replace(BLUE, support=(TRAP,))))
    if tapped:
        referee.tap(Play("Blue", "Tripod"))
    referee.sees(stand("haos", 1), rest([1], ("pyrus", 1), ("haos", 1), ("haos", 1)))
    assert (referee.moves[3:], referee.game.battle.gate) == ([Play("Blue", "Tripod")], "1")


def test_a_fighter_lifted_and_put_back_is_no_support_piece():
    referee = Watched(*BATTLE, game="life-gauge", cards=1, players=(RED, replace(BLUE, support=(TRAP,))))
    referee.sees(rest([1], ("pyrus", 1)), placed("haos", 1), rest([1], ("pyrus", 1), ("haos", 1)))
    assert len(referee.moves) == 3


def _second_round(*first_round):
    """Blue holds a Trap, and both fighters are lifted for the card to be turned over."""
    players = RED, replace(BLUE, support=(TRAP,))
    referee = Watched(
        *BATTLE, rest([1]), flipped(1, "Ember"), *first_round, game="life-gauge", cards=1, players=players
    )
    referee.sees(
        taken(1),
        laid(2),
        stand("haos", 2),
        stand("pyrus", 2),
        rest([2], ("haos", 2), ("pyrus", 2)),
        rest([2]),
        flipped(2, BLUE.gates[0].name),
    )
    return referee.sees(placed("haos", 2), rest([2], ("haos", 2), face_up=[2]))


def test_a_toy_set_on_a_turned_card_is_a_trap_among_players_who_hold_their_fighters():
    referee = _second_round()
    assert (referee.moves[-1], referee.questions_asked) == (Play("Blue", "Tripod"), 0)


def test_it_is_a_fighter_among_players_who_stand_theirs_back_on_the_card():
    referee = _second_round(placed("pyrus", 1), placed("haos", 1))
    assert not any(isinstance(move, Play) for move in referee.moves)


def test_a_camera_switched_on_in_mid_game_finds_the_gates_by_their_toys():
    referee = Watched(cards=0)
    for move in (
        *map(Lay, ["Red", "Blue"] * 2, "abcd"),
        Roll("Red", "Drago", "c"),
        Roll("Blue", "Reaper", "a"),
    ):
        referee.tap(move)
    referee.new_camera()
    referee.sees(*map(laid, FOUR), rest(FOUR, ("pyrus", 1), ("darkus", 4)), stand("ventus", 4))
    assert (len(referee.game.field), referee.game.battle.gate, referee.labels[1]) == (4, "a", "c")


def test_a_toy_that_may_be_open_is_likelier_so_on_a_card():
    assert Watched(stand("pyrus", 1, open=0.3)).moves[-1].gate == "1"
    assert Watched(stand("pyrus", 1, open=0.02)).moves[-1].gate is None


def test_a_card_is_played_in_the_battle_for_one_gate_and_not_on_another_where_its_player_stands():
    referee = Watched(stand("pyrus", 1), stand("aquos", 2), miss("ventus"), stand("haos", 1))
    referee.sees(flipped(1, "Ember")).tap(Play("Blue", "Flash"))
    played = [subjects.value(Subject(Topic.PLAYED, gate=card, seat=1), referee.shown) for card in (1, 2)]
    assert played == ["Flash", ""]
