"""Toys that are described only when it matters, slips put right, and games ended early."""

import random
from dataclasses import replace

import pytest

from companion import rules
from companion.match_file import match_fields, parse_match
from companion.match_file.results import result
from companion.rules import (
    AbilityCard,
    Amend,
    Bakugan,
    Choose,
    Concede,
    End,
    IllegalMoveError,
    Lay,
    Play,
    Player,
    Resolve,
    Reveal,
    Roll,
)
from companion.rules.engine import toys_rolled
from tests.support.decks import BLUE, OPENING, RED, play, scores
from tests.support.random_games import random_start

BLANKS = tuple(map(Bakugan.blank, (1, 2, 3)))
NEW = rules.start("arena", [replace(each, bakugan=BLANKS) for each in (RED, BLUE)])
MET = (*OPENING, Roll("Red", "Unnamed 1", "a", attribute="pyrus"), Roll("Blue", "Unnamed 2", "a"))
TOLD = (Choose("Blue", "Haos"), Choose("Blue", "350"), Choose("Red", "400"))
ARENA = rules.start("arena", [RED, BLUE])
BATTLE = (*OPENING, Roll("Red", "Drago", "a"), Roll("Blue", "Tigrerra", "a"), Reveal("a", "Ember"))


def totals(game):
    return {each.player: each.total for each in game.sums}


def test_a_toy_is_asked_about_in_its_first_battle_and_never_again():
    game, asked = play(NEW, *MET), []
    for answer in TOLD:
        asked.append(game.choice.prompt)
        game = rules.apply(game, answer)
    assert asked == [
        "Which attribute is Blue's Bakugan?",
        "What G is printed in Blue's Haos Bakugan?",
        "What G is printed in Red's Pyrus Bakugan?",
    ]
    assert str(game.sums[1]) == "Red: Pyrus Bakugan 400 = 400"
    game = play(game, Reveal("a", "Ember"), Resolve(), Roll("Red", "Unnamed 1", "b"))
    assert game.news == ("Red's Pyrus 400 stands",)
    assert [toy.label for toy in game.seats[1].player.bakugan] == ["Bakugan", "Haos 350", "Bakugan"]


@pytest.mark.parametrize("name", ["Pyrus 300", "Pyrus 1", "Bakugan 1"])
def test_the_working_gives_pieces_the_names_that_their_deck_does(name):
    gate = replace(RED.gates[1], name="Gold Card")  # A character gate, which must ask nothing.
    red = replace(RED, bakugan=(replace(RED.bakugan[0], name=name),), gates=(gate,))
    battle = Lay("Red", "a"), Roll("Red", name, "a"), Roll("Blue", "Tigrerra", "a"), Reveal("a", gate.name)
    game = play(rules.start("quick", [red, BLUE]), *battle, Resolve())
    working = result(game)["working"]
    assert (working["battles"][0]["Red"][0]["for"], working["scores"]["Blue"][0]["for"]) == (name, gate.name)
    assert game.news[-1].endswith(f" and {name}")


def test_a_screen_does_not_give_a_nameless_toys_g_twice():
    red = replace(RED, bakugan=(replace(RED.bakugan[0], name="Pyrus 300"),))
    battle = Lay("Red", "a"), Roll("Red", "Pyrus 300", "a"), Roll("Blue", "Preyas", "a")
    game = play(rules.start("quick", [red, BLUE]), *battle)
    assert [(str(line.short or line.cause), line.amount) for line in game.sums[1].lines] == [
        ("Pyrus Bakugan", 300)
    ]


def test_a_match_file_keeps_unknown_toys_and_the_new_moves():
    moves = [*MET, *TOLD, Amend("Red", "Unnamed 1", "aquos", 450), Concede("Blue")]
    written = match_fields(NEW, moves)
    assert written["players"][0]["bakugan"][0] == {"name": "Unnamed 1", "attribute": "?", "g": "?"}
    read = parse_match(written, "match")
    assert (read.start, read.moves) == (NEW, moves)


def test_a_card_that_counts_attributes_asks_for_them_first():
    card = AbilityCard("Rally", effect="add 100 per unused pyrus balls")
    game = play(NEW, *MET, *TOLD, Reveal("a", "Ember"), Play("Red", card))
    before = totals(game)["Red"]
    while game.choice:
        game = rules.apply(game, Choose(game.seats[game.choice.seat].name, "Pyrus"))
    assert totals(game)["Red"] == before + 200


def test_an_amended_toy_fights_with_its_new_g_and_attribute():
    right = replace(RED.bakugan[0], attribute="aquos", g=520)
    meant = rules.start("arena", [replace(RED, bakugan=(right, *RED.bakugan[1:])), BLUE])
    amended = play(ARENA, *BATTLE, Amend("Red", "Drago", "aquos", 520))
    assert amended.sums == play(meant, *BATTLE).sums != play(ARENA, *BATTLE).sums
    assert toys_rolled(ARENA, [*BATTLE, Amend("Red", "Drago", g=5)])[0][1].g == 5


def test_a_tie_that_came_of_a_slip_is_called_off():
    game = play(ARENA, *BATTLE)
    level = RED.bakugan[0].g + totals(game)["Blue"] - totals(game)["Red"]
    game = play(game, Amend("Red", "Drago", g=level), Resolve())
    assert game.battle.fury == ()
    game = play(game, Amend("Red", "Drago", g=level + 10), Resolve())
    assert (len(game.seats[0].won_gates), len(game.comparisons)) == (1, 1)


def test_only_the_fighting_one_of_twins_is_amended():
    twins = rules.start("arena", [replace(RED, bakugan=RED.bakugan[:1] * 2), BLUE])
    game = play(twins, *BATTLE, Amend("Red", "Drago", g=999))
    assert (game.fighter(1).bakugan.g, game.seats[0].hand) == (999, RED.bakugan[:1])


def test_an_amendment_may_interrupt_a_question():
    game = play(NEW, *MET, *TOLD[:2], Amend("Red", "Unnamed 1", "ventus", 300), *TOLD[:2])
    assert (game.fighter(1).attribute, totals(game)) == ("ventus", {"Blue": 350, "Red": 300})


def test_whoever_concedes_loses_whatever_the_score():
    game = play(ARENA, *BATTLE, Resolve())
    (leader,) = rules.winners(play(game, End()))
    conceded = play(game, Concede(leader))
    assert scores(conceded) == scores(game)
    assert rules.winners(conceded) == [name for name in ("Red", "Blue") if name != leader]
    with pytest.raises(IllegalMoveError, match="over"):
        play(conceded, End())


def test_the_others_play_on_when_one_of_three_concedes():
    game = rules.start("arena", [RED, BLUE, Player("Green", BLANKS, unlisted_gates=3)])
    game = play(game, Lay("Red", "a"), Lay("Blue", "b"), Lay("Green", "c"), Roll("Red", "Drago", "a"))
    game = play(game, Concede("Blue"), Roll("Green", "Unnamed 1", None), Concede("Red"))
    assert rules.winners(game) == ["Green"]


@pytest.mark.parametrize("rule_set", list(rules.RuleSet))
def test_any_game_may_be_amended_or_ended_at_any_moment(rule_set):
    for seed in range(8):
        chance = random.Random(seed)
        dealt = random_start(chance, rule_set, 2 if rule_set == "life-gauge" else 2 + seed % 3)
        decks = [
            replace(seat.player, bakugan=(*seat.player.bakugan[:1], *BLANKS[1:])) for seat in dealt.seats
        ]
        game = rules.start(rule_set, decks)
        while not game.over:
            name = chance.choice(game.seats).name
            assert rules.apply(game, End()).over
            if game.seat_of(name) not in game.conceded:
                left = rules.apply(game, Concede(name))
                assert name not in rules.winners(left)
                assert left.over or rules.legal_moves(left)
            if chance.random() < 0.1:
                game = rules.apply(game, Amend(name, "Unnamed 2", "darkus", 10 * chance.randrange(20, 90)))
            game = rules.apply(game, chance.choice(rules.legal_moves(game)))
            for number, seat in enumerate(game.seats):
                held = (
                    *seat.hand,
                    *seat.used,
                    *(ball for each in game.on_field(number) for ball in each.balls),
                )
                assert all(ball in seat.player.bakugan for ball in held)
