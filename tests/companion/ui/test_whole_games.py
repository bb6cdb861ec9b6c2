"""Every rule set from the first card to the last, by touch alone."""

import random
from dataclasses import replace

import pytest

from companion import rules
from companion.history import History
from companion.match_file import read_match
from companion.rules import AbilityCard, Lay, Pass, Resolve, Reveal, Roll, SupportKind, SupportPiece
from tests.companion.ui.players import LONG_NAMES, next_move
from tests.support.decks import BLUE, OPENING, RED, play, scores
from tests.support.random_games import random_start

BATTLE = (*OPENING, Roll("Red", "Drago", "a"), Roll("Blue", "Tigrerra", "a"))


@pytest.mark.parametrize(
    ("rule_set", "count"), [("quick", 3), ("arena", 2), ("arena", 4), ("three-gates", 4), ("life-gauge", 2)]
)
def test_a_whole_game_with_real_cards(players, rule_set, count):
    chance = random.Random(3)
    dealt = random_start(chance, rules.RuleSet(rule_set), count)
    decks = [
        replace(seat.player, name=name, unlisted_gates=0)
        for seat, name in zip(dealt.seats, LONG_NAMES, strict=False)
    ]
    players.start(rules.start(rule_set, decks))
    seen = set()
    while not (game := players.game).finished:
        stage = (
            "choice" if game.choice else "battle" if game.sums and len(game.sums[0].lines) > 1 else "table"
        )
        if stage not in seen and (game.won_gates or game.gone):
            seen.add(stage)
            players.check(
                f"{rule_set}-{count}-{stage}",
                may_cut=[*LONG_NAMES, *(g.card.name for g in game.field if g.card)],
            )
        move = next_move(chance, game)
        with players.taking(7):
            players.play(move)
    players.check(f"{rule_set}-{count}-final", may_cut=LONG_NAMES)
    (stored,) = History(players.app.store).recent()
    assert {each.player: each.score for each in stored.results} == scores(players.game)
    with players.taking(1):
        players.tap("Rematch!")
    assert [seat.player for seat in players.game.seats] == decks
    assert players.game.last_roller is None


def test_a_listed_card_is_known_by_its_hsp_and_no_other_is_shown(players):
    players.start(rules.start("arena", [RED, BLUE]), BATTLE)
    assert not any(players.says(card.name) for card in RED.gates + BLUE.gates)
    with players.taking(2):
        players.tap(str(RED.gates[0].hsp), "Finish")
    assert scores(players.game) == {"Red": 600, "Blue": 200}


def test_gates_and_abilities_are_told_by_colour_and_no_hand_is_shown(players):
    gates = [
        replace(card, kind=kind) for card, kind in zip(RED.gates, ("copper", "gold", "silver"), strict=True)
    ]
    hand = [AbilityCard(f"Secret {kind}", {"pyrus": 70}, kind) for kind in ("red", "blue", "green")]
    red = replace(RED, gates=tuple(gates), abilities=tuple(hand))
    players.start(rules.start("three-gates", [red, BLUE]), (Lay("Red", "a"), Lay("Blue", "b"), *BATTLE[4:]))
    assert not any(players.says(card.name) for card in gates)
    players.check("battle-three-gates")
    players.tap("Copper", "Red plays")
    assert (players.game.gate("a").card, players.says("Secret")) == (gates[0], False)
    players.check("plays-by-colour")
    players.tap("Blue card", "Red plays", "Find a card")
    assert (players.game.seats[0].spent, players.says("Secret")) == ((hand[1],), False)
    players.type("fi")
    players.check("find")


def test_a_player_outside_a_battle_plays_an_any_time_card(players):
    card = AbilityCard("Meddle", effect="play any time; take next turn")
    green = replace(BLUE, name="Green", abilities=(card,))
    lays = (Lay("Red", "a"), Lay("Blue", "b"), Lay("Green", "c"))
    players.start(rules.start("three-gates", [RED, BLUE, green]), (*lays, *BATTLE[4:]))
    players.tap("Not now", "Others play")
    players.name_card("Meddle", "Find a card")
    assert (players.game.seats[2].spent, bool(players.game.battle)) == ((card,), True)


def test_cards_and_support_that_no_deck_lists(players):
    decks = [replace(each, support=(SupportPiece("Snare", SupportKind.TRAP),)) for each in (RED, BLUE)]
    moves = (Lay("Red", "a"), Lay("Blue", "b"), *BATTLE[4:], Reveal("a", "Ember"))
    players.start(rules.start("three-gates", decks), moves)
    players.tap("Blue plays")
    players.check("plays")
    players.tap(
        "A boost", "Just 150", "Red plays", "Support", "Battle Gear", "100", "Blue adjusts", "Just -50"
    )
    assert [each.total for each in players.game.sums] == [400, 500]
    players.play(Pass("Blue"), Pass("Red"))
    assert scores(players.game) == {"Red": 1, "Blue": 0}


def test_undo_redo_a_wrong_call_and_setting_the_table(players):
    start = rules.start("arena", [RED, BLUE])
    players.start(start, BATTLE)
    players.tap("Undo")
    assert not players.game.battle
    players.tap("Redo", "That call was wrong")
    players.check("calls")
    players.tap("Change 5", "Gorem")
    players.check("roll")
    players.tap("OK")
    assert [each.total for each in players.game.sums] == [350, 350]
    players.key("z", "ctrl")
    players.wait()
    players.tap("Menu", "Set the table", "Gorem", "On card c")
    players.check("set-the-table")
    assert [gate.label for gate in players.game.field if gate.standing] == ["c"]


def test_history_replays_exports_and_resumes(players, home, bakuref):
    start = rules.start("quick", [replace(RED, name="=Red", gates=RED.gates[:1]), replace(BLUE, gates=())])
    moves = (Lay("=Red", "1"), Roll("=Red", "Drago", "1"), Roll("Blue", "Preyas", "1"), Reveal("1", "Ember"))
    players.start(start)
    players.play(*moves)
    players.tap("Menu", "Leave")
    players.check("home")
    players.tap("Resume", "Finish", "Home", "History")
    players.check("history")
    players.tap("Players")
    assert players.says("1 win")
    players.check("standings")
    players.tap("CSV", "OK", "Bakugan")
    assert "'=Red" in (home / "exports/players.csv").read_text()
    players.check("stand-rates")
    players.tap("Matches", "Match 1", "Previous")
    players.check("review")
    players.tap("Export", "Match file")
    exported = read_match(home / "exports/match-1.json")
    assert play(exported.start, *exported.moves) == play(start, *moves, Resolve())
    assert "=Red 600 (won), Blue 200" in bakuref("history")[1]
    assert bakuref("history", "1")[1].splitlines()[-1] == "=Red wins!"
