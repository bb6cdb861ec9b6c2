"""On the plain gate Red's Pyrus 300 has 310, and Blue's Darkus 400 has 450."""

from dataclasses import replace

import pytest

from companion import catalogue, rules
from companion.rules import (
    AbilityCard,
    Attribute,
    Give,
    HouseRules,
    IllegalMoveError,
    Lay,
    Pass,
    Play,
    Resolve,
    Reveal,
    Roll,
    Shift,
    SupportKind,
    SupportPiece,
)
from tests.support.card_table import PLAIN, Table
from tests.support.decks import BLUE, RED, play

PYRUS, AQUOS, SUBTERRA, HAOS, DARKUS, VENTUS = Attribute
BOOST = Play("Red", "Boost")
FLARE = AbilityCard("Flare", effect="add 70", attribute=PYRUS)
FLOOD = AbilityCard("Flood", effect="add 90", attribute=AQUOS)


def piece(kind, **details):
    return SupportPiece(kind.label, kind, **details)


def refused(table, move, why):
    before = table.game
    with pytest.raises(IllegalMoveError, match=why):
        table.do(move)
    assert table.game is before


def test_a_boost_adds_to_the_printed_g():
    boost = AbilityCard("Surge", dict.fromkeys(Attribute, 150))
    table = Table(boost, "pyrus 350").fight().play()
    assert str(table.game.sums[0]) == "Red: Ace 350, gate for Pyrus +10, Surge +150 = 510"


def test_the_house_may_add_the_gate_bonus_last():
    table = Table(house=HouseRules(gate_bonus_last=True)).fight().do(BOOST)
    assert str(table.game.sums[0]) == "Red: Ace 300, Boost +100, gate for Pyrus +10 = 410"


def test_a_missed_ball_is_used_until_none_is_left_to_roll():
    table = Table().roll(None).roll(None, "Rival").roll(None, "Second").roll(None, "Deputy")
    refused(table, Roll("Red", "Ace", "a"), "used")
    table.roll(None, "Third").roll(None, "Reserve")
    assert table.pile("Red", "hand") == ["Ace", "Second", "Third"]
    assert table.pile("Blue", "hand") == []


def test_both_fighters_are_used_and_nobody_is_captured():
    table = Table().fight().resolve()
    assert (table.won, table.pile("Red", "used"), table.pile("Blue", "used")) == ((0, 1), ["Ace"], ["Rival"])


def test_the_first_to_stand_wins_a_tie():
    assert Table(red="pyrus 440").fight().resolve().won == (0, 1)


def test_a_doubled_ball_moves_and_may_start_a_battle():
    table = Table().stand("Second", "a").stand("Rival", "b").roll("a")
    assert table.told == "Red: move Ace to another gate"
    refused(table, Roll("Blue", "Deputy", None), "must first be moved")
    refused(table, Shift("Red", "a"), "none of its own side")
    assert table.do(Shift("Red", "b")).game.battle.gate == "b"


def test_a_doubled_ball_with_nowhere_to_go_wins_the_gate():
    table = Table().stand("Second", "a").stand("Third", "b").roll("a")
    assert (table.won, table.pile("Red", "used")) == ((1, 0), ["Ace", "Second"])


def test_gates_are_laid_again_only_when_none_is_left():
    table = Table().fight().resolve()
    assert not table.can(Lay("Red", "1"))
    table.do(Give("b", out=True))
    assert {move.player for move in rules.legal_moves(table.game) if isinstance(move, Lay)} == {"Red", "Blue"}


def test_a_pass_does_not_lock_a_player_out_but_two_end_the_plays():
    table = Table().fight().do(Pass("Red"), Play("Blue", "Boost"), BOOST)
    assert table.totals == (410, 550)
    refused(Table().fight().do(Pass("Red"), Pass("Blue")), BOOST, "two passes")


def test_an_ability_is_spent_for_good():
    refused(Table().fight().do(BOOST), BOOST, "played already")


@pytest.mark.parametrize(("won", "allowed"), [((1, 0), False), ((1, 1), True)])
def test_power_level_counts_everyones_gates(won, allowed):
    assert Table(replace(FLARE, power_level=2), won=won).fight().playable is allowed


@pytest.mark.parametrize(("house", "winners"), [(None, ["Blue"]), (HouseRules(big_game=True), [])])
def test_three_gates_win_but_not_the_big_game(house, winners):
    assert rules.winners(Table(won=(0, 2), house=house).fight().resolve().game) == winners


@pytest.mark.parametrize(("ko", "won"), [(False, (0, 0)), (True, (1, 0))])
def test_a_ko_counts_only_by_house_rule(ko, won):
    table = Table(house=HouseRules(critical_ko=ko)).stand("Rival", "a")
    table.do(Roll("Red", "Ace", "a", knock_off=True))
    assert (table.won, bool(table.game.battle)) == (won, not ko)


def teams():
    players = [RED, BLUE, replace(RED, name="Rose"), replace(BLUE, name="Navy")]
    game = rules.start("three-gates", players, HouseRules(teams=True))
    return play(game, *(Lay(each.name, label) for each, label in zip(players, "abcd", strict=True)))


def test_partners_share_gates_and_never_fight():
    game = play(teams(), Roll("Red", "Drago", "a"), Roll("Blue", "Preyas", None), Roll("Rose", "Gorem", "a"))
    assert (game.battle, game.chores) == (None, ("Rose: move Gorem to another gate",))
    game = play(teams(), Give("a", "Red"), Give("b", "Rose"), Give("c", "Rose"))
    assert rules.winners(game) == ["Red", "Rose"]


def test_only_the_fighters_play_cards():
    game = play(teams(), Roll("Red", "Drago", "a"), Roll("Blue", "Preyas", "a"), Reveal("a", "Dune"))
    with pytest.raises(IllegalMoveError, match="only the two fighters"):
        play(game, Play("Navy", "Flash"))


def test_a_trap_changes_the_attribute_and_the_gate_is_read_again():
    trap = piece(SupportKind.TRAP, attribute=PYRUS, inside=(HAOS, VENTUS))
    table = Table(support=(trap,)).fight().do(Play("Red", "Trap"))
    assert table.game.choice.options == ("Haos", "Ventus")
    assert table.choose("Ventus").totals == (360, 450)
    refused(table, Play("Blue", "Trap"), "must match its Bakugan")


def test_one_support_piece_a_battle_with_bakunano_apart():
    kinds = (SupportKind.BATTLE_GEAR, SupportKind.BATTLE_SUIT, SupportKind.BAKUNANO)
    table = Table(
        support=tuple(piece(kind, g=g) for kind, g in zip(kinds, (80, 50, 30), strict=True))
    ).fight()
    refused(table.do(Play("Red", "Battle Gear")), Play("Red", "Battle Suit"), "one support piece")
    assert table.do(Play("Red", "BakuNano")).totals == (420, 450)


@pytest.mark.parametrize(("gates", "any_ability"), [(("silver",), True), (("gold",), False)])
def test_battle_gear_on_its_own_gate_has_any_one_ability(gates, any_ability):
    gear = piece(SupportKind.BATTLE_GEAR, g=80, gates=gates, abilities=(FLARE, FLOOD))
    table = Table(support=(gear,)).fight().do(Play("Red", "Battle Gear"))
    assert table.can(Play("Red", "Flood")) is any_ability
    assert table.do(Play("Red", "Flare")).totals == (460, 450)
    assert not table.can(Play("Red", "Flood"))


def test_a_bakunano_needs_its_gate():
    table = Table(support=(piece(SupportKind.BAKUNANO, g=30, gates=("gold",)),)).fight()
    refused(table, Play("Red", "BakuNano"), "only on a gold gate")


@pytest.mark.parametrize(("gates", "total"), [(("silver",), 430), (("gold",), 310)])
def test_a_mobile_assault_acts_when_its_gate_is_revealed(gates, total):
    assault = piece(SupportKind.MOBILE_ASSAULT, g=120, gates=gates, on="Ace")
    assert Table(support=(assault,)).fight().totals[0] == total


def test_players_enter_a_mechtogans_g():
    table = Table(support=(piece(SupportKind.MECHTOGAN),)).fight().do(Play("Red", "Mechtogan"))
    assert table.choose("230").totals == (540, 450)


@pytest.mark.parametrize(
    ("carrier", "back"),
    [(SupportKind.MECHTOGAN, ["BakuNano", "Mechtogan"]), (SupportKind.BATTLE_GEAR, ["Battle Gear"])],
)
def test_support_returns_with_the_balls_and_a_bakunano_only_off_a_mechtogan(carrier, back):
    table = Table(support=(piece(carrier, g=10), piece(SupportKind.BAKUNANO, g=10)), used=("Second", "Third"))
    table.fight().do(Play("Red", carrier.label), Play("Red", "BakuNano"), Resolve())
    assert table.pile("Red", "support") == []
    assert table.roll(None, "Deputy").pile("Red", "support") == back


def test_a_clear_bakugan_takes_its_rivals_attribute():
    assert Table(red="haos 300 clear").fight().totals == (350, 450)


def test_a_translucent_may_take_its_rivals_attribute():
    table = Table(red="pyrus 300 translucent").meet()
    assert table.choose("Darkus").flip().totals == (350, 450)


def test_against_a_clear_a_translucent_keeps_its_own():
    assert Table(red="pyrus 300 translucent", blue="haos 400 clear").fight().totals == (310, 410)


def test_a_pearl_may_take_the_highlighted_bonus():
    table = Table(red="pyrus 300 pearl").fight()
    assert table.choose(table.game.choice.options[0]).totals == (360, 450)


def test_an_unknown_highlight_is_asked_for():
    table = Table(replace(PLAIN, name="Dim", highlight=None), red="pyrus 300 pearl").fight()
    assert "highlight" in table.game.choice.prompt


@pytest.mark.parametrize(("gate", "total"), [("a", 310), ("b", 400)])
def test_a_double_strike_adds_its_hidden_g_on_a_rivals_gate(gate, total):
    table = Table(red="pyrus 300 double-strike")
    ace = table.game.seats[0].hand[0]
    striker = replace(ace, hidden_g=90)
    table.game = table.game.with_seat(0, hand=(striker, *table.game.seats[0].hand[1:]))
    assert table.fight(gate).totals[0] == total


def test_a_card_taken_back_cannot_answer_the_roll_that_won_it_back():
    table = Table("7/15a")
    table.game = table.game.adding(0, "abilities", catalogue.numbered("30/48"))
    table.stand("Rival", "a").roll(None).play().do(Play("Red", "30/48")).roll("a")
    assert "Try Again" in table.pile("Red", "abilities")
    refused(table, Play("Red", "Try Again"), "only after the moment")


def test_an_unknown_card_shows_its_text_and_takes_an_adjustment():
    table = Table(AbilityCard("Odd", text="Something new.")).fight().play()
    assert "Something new." in table.told
    assert table.do(rules.Adjust("Red", 200, "Odd")).resolve().won == (1, 0)


def test_an_irregular_deck_warns():
    odd = replace(RED, support=(piece(SupportKind.TRAP),) * 3, gates=(replace(PLAIN, kind="gold"),) * 2)
    assert rules.irregularities(rules.start("three-gates", [odd, replace(BLUE, abilities=())])) == [
        "Red has 2 Gate Cards, not 3",
        "Red has 2 gold gates, and room for 1",
        "Red has 3 support pieces, and room for 2",
    ]
