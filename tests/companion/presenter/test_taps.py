"""What a tap means, from choosing the game to the rematch."""

import random
from dataclasses import replace

import pytest

from companion import rules
from companion.common.errors import InputError
from companion.common.messages import ENGLISH
from companion.history import History
from companion.presenter.caller.phrases import spoken
from companion.presenter.plain_data import as_json, command_from_json
from companion.rules import Bakugan, Counter, Lay, Play, Reveal, Roll, RuleSet
from companion.rules.moves import Pass
from companion.rules.pieces import AbilityCard
from tests.support.decks import BLUE, OPENING, RED, scores
from tests.support.random_games import random_start
from tests.support.remote import Remote
from tests.support.tapping import LONG_NAMES, next_move

BATTLE = (*OPENING, Roll("Red", "Drago", "a"), Roll("Blue", "Tigrerra", "a"))
INTRODUCTION = ("Next", "Next", "Let's roll!")


@pytest.mark.parametrize(
    ("rule_set", "count"), [("quick", 3), ("arena", 2), ("arena", 4), ("three-gates", 4), ("life-gauge", 2)]
)
def test_a_whole_game_with_real_cards(players, rule_set, count):
    chance = random.Random(3)
    dealt = random_start(chance, rules.RuleSet(rule_set), count)
    decks = [
        replace(e.player, name=n, unlisted_gates=0) for e, n in zip(dealt.seats, LONG_NAMES, strict=False)
    ]
    players.start(rules.start(rule_set, decks))
    while not players.game.finished:
        with players.taking(7):
            players.play(next_move(chance, players.game))
    (stored,) = History(players.room.store).recent()
    assert {each.player: each.score for each in stored.results} == scores(players.game)
    players.tap("Rematch!")
    assert ([seat.player for seat in players.game.seats], players.game.last_roller) == (decks, None)


@pytest.mark.parametrize("game", [each.label for each in RuleSet])
def test_the_first_roll_is_six_taps_from_the_games_and_a_rematchs_three(players, game):
    with players.taking(6):
        players.tap(game, "Start!", *INTRODUCTION, "Card 1")
    assert players.game.field[0].standing
    players.tap(
        "Card 1", "Aquos", "400s", "400", "Pyrus", "500s", "500", "Menu", "End the game", "Count it now"
    )
    with players.taking(3):
        players.tap("Rematch!", "Unnamed 1", "Card 1")
    assert players.game.field[0].standing.bakugan.label == "Pyrus 500"
    assert "Skip the coach" not in players.targets()


def test_players_decks_and_house_rules_are_chosen_and_a_deck_is_saved(players):
    players.tap("Three Gates", "Player 1", "New player")
    players.enter("  Mia ")
    players.tap("Player 2", "New player")
    players.enter("mia")
    assert players.says("mia is playing already")
    players.tap("OK", "Enter a Bakugan", "Ventus", "Add a name")
    players.type("skyr")
    players.tap("Skyress")
    players.number(450)
    players.tap(
        "Close", "House rules", "Knocking a rival off wins the gate", "Close", "Start!", "Skip the coach"
    )
    assert (players.game.house.critical_ko, players.game.seats[0].hand[0]) == (
        True,
        Bakugan("Skyress", "ventus", 450),
    )
    players.tap("Menu", "End the game", "Player 2 concedes", "Save a deck", "Mia")
    players.enter("Wind")
    players.tap("Home", "Quick", "Deck for Player 2", "Wind")
    assert [toy["label"] for toy in players.front["players"][1]["toys"]] == ["Skyress"]


def test_a_listed_card_is_known_by_its_hsp(players):
    players.start(rules.start("arena", [RED, BLUE]), BATTLE)
    players.tap(str(RED.gates[0].hsp), "Finish")
    assert scores(players.game) == {"Red": 600, "Blue": 200}


def test_a_player_outside_a_battle_plays_an_any_time_card(players):
    card = AbilityCard("Meddle", effect="play any time; take next turn")
    green = replace(BLUE, name="Green", abilities=(card,))
    lays = (Lay("Red", "a"), Lay("Blue", "b"), Lay("Green", "c"))
    players.start(rules.start("three-gates", [RED, BLUE, green]), (*lays, *BATTLE[4:]))
    players.tap("Not now", "Others play")
    players.name_card("Meddle", "Find a card")
    assert (players.game.seats[2].spent, bool(players.game.battle)) == ((card,), True)


def test_cards_and_support_that_no_deck_lists_and_an_unlikely_number(players):
    moves = (Lay("Red", "a"), Lay("Blue", "b"), *BATTLE[4:], Reveal("a", "Ember"))
    players.start(rules.start("three-gates", [RED, BLUE]), moves)
    players.tap("Blue plays", "A boost")
    players.number(1500)
    assert players.front["title"] == "Is it really 1500 G?"
    players.tap("Type it again")
    players.number(150)
    players.tap("Red plays", "Support", "Battle Gear", "100", "Blue adjusts")
    players.number(-50)
    assert [each.total for each in players.game.sums] == [400, 500]
    players.play(Pass("Blue"), Pass("Red"))
    assert scores(players.game) == {"Red": 1, "Blue": 0}


def test_undo_redo_a_wrong_call_and_setting_the_table(players):
    players.start(rules.start("arena", [RED, BLUE]), BATTLE)
    players.tap("Undo")
    assert not players.game.battle
    players.tap("Redo", "That call was wrong", "Change 5", "Gorem", "OK")
    assert [each.total for each in players.game.sums] == [350, 350]
    players.tap("Undo", "Menu", "Set the table", "Gorem", "On card c")
    assert [gate.label for gate in players.game.field if gate.standing] == ["c"]
    assert players.find("Gorem")["note"] == "standing"
    players.tap("Close", "Red", "Extra HSP")
    players.number(-50)
    assert players.game.seats[0].counters == {Counter.HSP: -50}


def test_an_option_has_the_badge_of_its_own_toy_though_a_player_shares_its_name(players):
    card = AbilityCard("Pick", effect="play any time; retire one of rival unused balls")
    decks = [replace(RED, abilities=(card,)), replace(BLUE, name="Pyrus")]
    players.start(
        rules.start("three-gates", decks), (Lay("Red", "a"), Lay("Pyrus", "b"), Play("Red", "Pick"))
    )
    assert [(key["id"], key["label"], key["badge"]) for key in players.panel["keys"]] == [
        (f"option/seat:1:{toy.name}", f"Pyrus's {toy.name}", toy.attribute) for toy in BLUE.bakugan
    ]


def test_the_caller_speaks_through_the_presenter_and_is_cut_short_by_news(players):
    players.start(rules.start("arena", [RED, BLUE]), OPENING)
    players.presenter.take_cues()
    players.play(Roll("Red", "Drago", None))
    said = [str(spoken(each)) for each in iter(players.presenter.next_speech, None)]
    assert said == ["orange, misses.", "blue, your turn."]
    cues = as_json(players.presenter.take_cues(), ENGLISH)
    assert [(each["type"], each.get("word")) for each in cues] == [("Hush", None), ("Cheer", "MISS")]


def test_a_command_counts_once_and_only_in_the_view_that_it_was_made_on(room, players):
    players.start(rules.start("arena", [RED, BLUE]), OPENING)
    other = Remote(room)
    miss, theirs = players.command("miss"), other.command("miss")
    assert players.presenter.do(miss)
    # Resent, tapped again before the referee has answered, and tapped on another device at the same moment.
    assert (players.presenter.do(miss), players.presenter.do(players.command("miss"))) == (False, False)
    other.presenter.do(theirs)
    room.settle()
    assert (other.presenter.do(theirs), len(players.match.state.entries)) == (False, len(OPENING) + 1)
    assert "moved on" in str(other.presenter.take_cues()[0].words)
    assert other.view["page"] == players.view["page"]


@pytest.mark.parametrize(
    ("id", "value"),
    [
        ("nothing", None),
        ("redo", None),
        ("miss", 1),
        ("drag/a", None),
        ("drag/a", "x"),
        ("sheet/close", None),
    ],
)
def test_a_command_that_is_not_on_offer_does_nothing(players, id, value):
    players.start(rules.start("arena", [RED, BLUE]), OPENING)
    view = players.view
    assert (players.send(id, value), players.view) == (False, view)


@pytest.mark.parametrize(
    "given",
    [[], {"id": "miss"}, {"id": 1, "number": 1}, {"id": "a", "number": 1, "value": [1, float("nan")]}, None],
)
def test_what_is_no_command_is_refused(given):
    with pytest.raises(InputError, match="a command has"):
        command_from_json(given)
