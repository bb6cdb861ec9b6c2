"""The screens of every rule set, from the first card to the last."""

import random
from dataclasses import replace

import pytest

from companion import rules
from companion.match_file import read_match
from companion.rules import AbilityCard, Lay, Resolve, Reveal, Roll, SupportKind, SupportPiece
from tests.support.decks import BLUE, OPENING, RED, play
from tests.support.random_games import random_start
from tests.support.tapping import LONG_NAMES, next_move

BATTLE = (*OPENING, Roll("Red", "Drago", "a"), Roll("Blue", "Tigrerra", "a"))


@pytest.mark.parametrize(
    ("rule_set", "count"), [("quick", 3), ("arena", 2), ("arena", 4), ("three-gates", 4), ("life-gauge", 2)]
)
def test_a_game_with_real_cards_and_long_names_fits(players, rule_set, count):
    chance = random.Random(3)
    dealt = random_start(chance, rules.RuleSet(rule_set), count)
    decks = [
        replace(seat.player, name=name, unlisted_gates=0)
        for seat, name in zip(dealt.seats, LONG_NAMES, strict=False)
    ]
    start = game = rules.start(rule_set, decks)
    moves, stages = [], {}
    while not game.finished:
        stage = (
            "choice" if game.choice else "battle" if game.sums and len(game.sums[0].lines) > 1 else "table"
        )
        if game.won_gates or game.gone:
            stages.setdefault(stage, len(moves))
        moves.append(next_move(chance, game))
        game = rules.apply(game, moves[-1])
    for stage, count in {**stages, "final": len(moves)}.items():
        players.start(start, moves[:count])
        names = [gate.card.name for gate in players.game.field if gate.card]
        players.check(f"{rule_set}-{len(decks)}-{stage}", may_cut=[*LONG_NAMES, *names])
        players.play(*moves[count:][:1])
    players.tap("Rematch!")
    assert players.game.last_roller is None


def test_the_sheets_for_playing_a_card_fit(players):
    gates = [replace(e, kind=kind) for e, kind in zip(RED.gates, ("copper", "gold", "silver"), strict=True)]
    hand = [AbilityCard(f"Secret {kind}", {"pyrus": 70}, kind) for kind in ("red", "blue", "green")]
    red = replace(
        RED, gates=tuple(gates), abilities=tuple(hand), support=(SupportPiece("Snare", SupportKind.TRAP),)
    )
    players.start(rules.start("three-gates", [red, BLUE]), (Lay("Red", "a"), Lay("Blue", "b"), *BATTLE[4:]))
    players.check("battle-three-gates")
    players.tap("Copper", "Red plays")
    players.check("plays")
    players.tap("Blue card", "Red plays", "Find a card")
    players.type("fi")
    players.check("find")
    players.tap("Close", "Blue adjusts")
    players.check("adjust")
    players.tap("Just -50")
    assert [each.total for each in players.game.sums] == [250, 470]


def test_the_sheets_for_putting_a_call_right_fit(players):
    players.start(rules.start("arena", [RED, BLUE]), BATTLE)
    players.tap("That call was wrong")
    players.check("calls")
    players.tap("Change 5", "Gorem")
    players.check("roll")
    players.tap("OK")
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
