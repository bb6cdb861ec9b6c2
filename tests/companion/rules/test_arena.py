from dataclasses import replace

import pytest

from companion import rules
from companion.match_file.results import result
from companion.presenter.headlines import headline
from companion.rules import HouseRules
from companion.rules.flow.laying import layers
from companion.rules.moves import IllegalMoveError, Lay, Play, Resolve, Reveal, Roll, Stay
from companion.rules.pieces import Attribute, Bakugan, GateCard
from tests.support.decks import AQUOS, BLUE, PYRUS, RED, opened, play, scores

FIGHT = (Roll("Red", "Drago", "a"), Roll("Blue", "Tigrerra", "a"))
TIE = (Roll("Red", "Drago", "b"), Roll("Blue", "Preyas", "b"), Reveal("b", "Reef"), Resolve())
RED_ALL_STANDING = (
    *(Roll("Red", "Drago", "a"), Roll("Blue", "Preyas", None)),
    *(Roll("Red", "Gorem", "b"), Roll("Blue", "Preyas", None)),
    *(Roll("Red", "Siege", "c"), Roll("Blue", "Preyas", None)),
)


def totals(game):
    return {each.player: each.total for each in game.sums}


def hand(game, seat):
    return {bakugan.name for bakugan in game.seats[seat].hand}


def test_the_gate_bonus_goes_by_attribute_and_may_be_negative():
    assert totals(opened(*FIGHT, Reveal("a", "Ember"))) == {"Red": 400, "Blue": 300}


def test_a_boost_of_150_on_350_makes_500():
    game = opened(Roll("Red", "Gorem", "a"), Roll("Blue", "Reaper", "a"), Reveal("a", "Mesa"))
    assert totals(game)["Red"] == 500


def test_an_ability_can_make_a_tie():
    game = opened(*FIGHT, Reveal("a", "Ember"), Play("Blue", "Flash"))
    assert totals(game) == {"Red": 400, "Blue": 400}
    assert play(game, Resolve()).battle.fury == ()


def test_a_character_card_doubles_the_bonus_for_either_side_but_not_the_printed_g():
    blue = opened(*FIGHT, Reveal("a", "Mesa")).sums[0]
    assert str(blue) == "Blue: Tigrerra 350, gate for Haos +70, doubled for Tigrerra +70 = 490"


def test_a_face_down_card_adds_nothing_that_could_be_shown():
    assert totals(opened(*FIGHT)) == {"Red": 300, "Blue": 350}


def test_the_winner_captures_card_and_ball_and_play_goes_on_from_the_roller():
    game = opened(*FIGHT, Reveal("a", "Ember"), Resolve())
    assert hand(game, 0) == {"Drago", "Gorem", "Siege"}
    assert hand(game, 1) == {"Preyas", "Reaper"}
    assert str(rules.scores(game)[0]) == "Red: Ember 200, 1 captured Bakugan +100, 3 own Bakugan +300 = 600"
    assert str(headline(game)) == "Red's turn"


def test_own_balls_can_be_left_out_of_hsp():
    game = opened(*FIGHT, Reveal("a", "Ember"), Resolve(), house=HouseRules(own_bakugan_score=False))
    assert scores(game) == {"Red": 300, "Blue": 0}


def test_a_double_stand_captures_a_card_whose_hsp_waits_for_the_reveal():
    game = opened(Roll("Red", "Drago", "b"), Roll("Blue", "Preyas", None), Roll("Red", "Gorem", "b"))
    assert len(hand(game, 0)) == 3
    assert scores(game)["Red"] == 300
    game = play(game, Roll("Blue", "Preyas", None), Reveal("b", "Abyss"))
    assert scores(game)["Red"] == 700
    assert game.comparisons == ()


def test_a_critical_ko_captures_without_a_comparison():
    game = opened(Roll("Red", "Siege", "a"), Roll("Blue", "Preyas", "a", knock_off=True), Reveal("a", "Dune"))
    assert scores(game) == {"Red": 200, "Blue": 450}
    assert not game.comparisons
    assert not game.over


def test_knocking_off_your_own_ball_is_no_ko():
    game = opened(Roll("Red", "Drago", "a"), Roll("Blue", "Preyas", None), Roll("Red", "Gorem", "a", True))
    assert game.gate("a").standing.bakugan.name == "Gorem"
    assert hand(game, 0) == {"Drago", "Siege"}


@pytest.mark.parametrize("lands_on", [None, "b"])
def test_a_toy_knocked_off_another_card_goes_back_to_its_owner(lands_on):
    game = opened(Roll("Red", "Drago", "a"), Roll("Blue", "Preyas", lands_on, knocked=("a",)))
    assert game.gate("a").standing is None
    assert scores(game) == {"Red": 300, "Blue": 300}
    assert "Drago" in hand(game, 0)


def test_stay_pays_at_the_start_of_the_next_turn_which_is_then_played():
    game = opened(*RED_ALL_STANDING)
    assert {move for move in rules.legal_moves(game) if isinstance(move, Stay | Roll)} == {
        Stay("Red", gate) for gate in "abc"
    }
    game = play(game, Stay("Red", "b"))
    assert not game.unread
    game = play(game, Roll("Blue", "Preyas", None), Reveal("b", "Reef"))
    assert (game.turn, hand(game, 0), scores(game)["Red"]) == (0, {"Gorem"}, 600)


def test_a_rival_who_stands_on_a_stay_battles_as_usual():
    game = opened(
        *RED_ALL_STANDING, Stay("Red", "b"), Roll("Blue", "Reaper", "b"), Reveal("b", "Reef"), Resolve()
    )
    assert scores(game) == {"Red": 200, "Blue": 700}


def test_a_stay_is_lost_when_its_ball_is_knocked_off():
    game = opened(*RED_ALL_STANDING, Stay("Red", "b"), Roll("Blue", "Reaper", None, knocked=("b",)))
    assert not game.won_gates


@pytest.mark.parametrize("both", ["b", None])
def test_sudden_fury_repeats_until_exactly_one_stands(both):
    game = opened(*TIE, Roll("Blue", "Preyas", both), Roll("Red", "Drago", both))
    assert str(headline(game)) == "Sudden Fury! Blue shoots"
    game = play(game, Roll("Blue", "Preyas", None), Roll("Red", "Drago", "b"))
    assert scores(game) == {"Red": 700, "Blue": 200}
    assert (game.turn, layers(game)) == (0, [1])
    assert result(game)["battles"] == [{"totals": {"Blue": 300, "Red": 300}}]


def test_in_sudden_fury_another_card_is_a_miss_and_a_knock_off_wins():
    assert scores(opened(*TIE, Roll("Blue", "Preyas", "b"), Roll("Red", "Drago", "a")))["Blue"] == 700
    assert scores(opened(*TIE, Roll("Blue", "Preyas", "b"), Roll("Red", "Drago", "b", True)))["Red"] == 700


def small(player, bakugan=1, gates=1, name=None):
    return replace(
        player, name=name or player.name, bakugan=player.bakugan[:bakugan], gates=player.gates[:gates]
    )


def test_a_player_with_no_balls_is_skipped_yet_lays_on_an_empty_field_and_can_win():
    green = replace(small(BLUE, name="Green"), gates=(GateCard("Prize", {}, 900), GateCard("Spare")))
    game = play(
        rules.start("arena", [small(RED, 3), green, small(BLUE, 2)]),
        *(Lay("Blue", "c"), Lay("Red", "a"), Lay("Green", "b")),
        *(Roll("Red", "Drago", "b"), Roll("Green", "Tigrerra", "b"), Reveal("b", "Prize"), Resolve()),
        *(Roll("Blue", "Preyas", "c"), Roll("Red", "Siege", "a"), Roll("Green", "Tigrerra", "a")),
        *(Reveal("a", "Ember"), Resolve(), Roll("Blue", "Tigrerra", None), Roll("Red", "Siege", "c")),
        *(Reveal("c", "Reef"), Resolve()),
    )
    assert (game.turn, layers(game)) == (2, [1])
    game = play(game, Lay("Green", "d"), Roll("Blue", "Tigrerra", "d"), Roll("Red", "Gorem", None))
    game = play(game, Stay("Blue", "d"), Roll("Red", "Gorem", None))
    assert game.over
    assert rules.winners(game) == []
    game = play(game, Reveal("d", "Spare"))
    assert scores(game) == {"Red": 900, "Green": 1000, "Blue": 100}
    assert rules.winners(game) == ["Green"]


def test_the_game_ends_when_one_player_has_balls_and_level_hsp_is_shared():
    red = replace(small(RED), gates=(GateCard("Debt", {PYRUS: 100}, -200),))
    game = play(
        rules.start("arena", [red, small(BLUE)]),
        Lay("Red", "a"),
        Lay("Blue", "b"),
        *FIGHT,
        Reveal("a", "Debt"),
        Resolve(),
    )
    assert str(headline(game)) == "Red and Blue share the win!"
    assert rules.legal_moves(game) == []


@pytest.mark.parametrize(
    ("before", "move", "rule"),
    [
        ((), Roll("Blue", "Preyas", None), "it is Red's turn"),
        ((), Roll("Pink", "Drago", None), "nobody called 'Pink'"),
        ((), Roll("Red", "Preyas", None), "Red has no 'Preyas'"),
        ((), Roll("Red", "Drago", "z"), "no gate 'z'"),
        ((), Roll("Red", "Drago", "a", knock_off=True), "nothing stands on 'a'"),
        ((), Roll("Red", "Drago", None, knock_off=True), "is for a stand"),
        ((), Lay("Red", "e"), "only the last shooter"),
        ((), Resolve(), "there is no battle"),
        ((), Reveal("a", "Ember"), "stays face down"),
        ((), Stay("Red", "a"), "nothing to shoot"),
        (FIGHT[:1], Lay("Blue", "e"), "only the last shooter"),
        (FIGHT[:1], Lay("Red", "a"), "has been used"),
        ((FIGHT[0], Lay("Red", "e")), Lay("Red", "f"), "no card left"),
        ((FIGHT[0], Roll("Blue", "Preyas", None)), Roll("Red", "Drago", "b"), "standing, used or captured"),
        (FIGHT, Roll("Blue", "Preyas", None), "must be resolved first"),
        (FIGHT, Resolve(), "must be revealed first"),
        (FIGHT, Reveal("a", "Reef"), "Red has no 'Reef'"),
        ((*FIGHT, Reveal("a", "Ember")), Reveal("a", "Mesa"), "face up already"),
        ((*FIGHT, Reveal("a", "Ember"), Play("Blue", "Flash")), Play("Blue", "Flash"), "played already"),
        (TIE, Roll("Red", "Drago", "b"), "it is Blue's turn"),
        (TIE, Roll("Blue", "Reaper", "b"), "the ball that tied"),
        (TIE, Resolve(), "decided by shooting"),
        (RED_ALL_STANDING, Stay("Red", "d"), "your own Bakugan"),
    ],
)
def test_an_illegal_move_names_its_rule(before, move, rule):
    with pytest.raises(IllegalMoveError, match=rule):
        rules.apply(opened(*before), move)


def test_nobody_rolls_before_the_opening_cards_which_go_down_in_any_order():
    game = play(rules.start("arena", [RED, BLUE]), Lay("Blue", "b"), Lay("Blue", "d"), Lay("Red", "a"))
    with pytest.raises(IllegalMoveError, match="Red must still lay"):
        rules.apply(game, Roll("Red", "Drago", None))


def test_a_reveal_can_name_the_deck_that_the_card_really_came_from():
    assert totals(opened(*FIGHT, Reveal("a", "Reef", owner="Blue"))) == {"Red": 300, "Blue": 350}


def test_two_of_one_species_must_be_told_apart():
    twins = replace(RED, bakugan=(Bakugan("Drago", PYRUS, 300), Bakugan("Drago", AQUOS, 400)))
    with pytest.raises(IllegalMoveError, match="say 'Pyrus Drago' or 'Aquos Drago'"):
        opened(Roll("Red", "Drago", "a"), players=(twins, BLUE))
    assert opened(Roll("red", "aquos  drago", "a"), players=(twins, BLUE)).gate("a").standing.bakugan.g == 400


def test_irregular_decks_and_a_special_first_card_only_warn():
    specials = replace(RED, gates=tuple(GateCard(name, kind="special") for name in "XY"))
    assert len(rules.irregularities(rules.start("arena", [specials, BLUE]))) == 3
    assert rules.irregularities(opened()) == []
    assert "first card" in opened(*FIGHT, Reveal("a", "X"), players=(specials, BLUE)).news[-1]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Nova", "pyrus"),
        ("AQUA", "aquos"),
        ("Sub Terra", "subterra"),
        ("Luminoz", "haos"),
        ("lumina", "haos"),
        ("Darkon", "darkus"),
        ("Zephyroz", "ventus"),
    ],
)
def test_the_2006_attribute_names(old, new):
    assert Attribute.named(old) == new
