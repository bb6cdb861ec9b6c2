import random
import re

import pytest

from companion import rules
from companion.rules import AbilityCard, Adjust, GateCard, Pass, Play
from companion.rules.effects.grammar import PIECES, TRIGGERS, WINDOWS, Count, Do
from companion.rules.effects.parser import EffectError, parse
from companion.rules.effects.wording import in_words
from tests.support.card_table import Table
from tests.support.random_games import pieces, random_move


def test_case_spacing_articles_and_lines_do_not_count():
    typed = parse("Play in battle if LEAD<0\n  For Rival,  add \N{MINUS SIGN}50 per the gates.")
    (clause,) = typed.clauses
    assert (clause.do, clause.number, clause.who, typed.needs[0].test) == (Do.ADD_PER, -50, "rival", "<")


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("swap printd g", "did you mean 'swap printed g'"),
        ("add 50 per gatez", "did you mean 'gates'"),
        ("play at dawn", "not a time to play"),
        ("add 5; play in battle", "must come first"),
        ("win now from now on", "happens once"),
        ("add 1;" * 200, "at most 1000"),
    ],
)
def test_a_slip_is_named(text, says):
    with pytest.raises(EffectError, match=says):
        parse(text)


def test_a_players_own_card_needs_no_python():
    card = AbilityCard("Underdog", effect="play in battle if lead < 0; add 60 per rival gates + 1")
    assert Table(card, won=(0, 2)).fight().play().totals == (310 + 180, 450)


@pytest.mark.parametrize(
    ("effect", "on_gate", "words"),
    [
        ("if is haos or nova, add -50 per rival spent red abilities", True,
         "For each fighter: if your Bakugan is Haos or Pyrus, you lose 50 G for each of your rival's used "
         "red Ability Cards."),
        ("play before roll if rolling haos; after roll, if missed, may roll again", False,
         "Play it before you roll, if you roll Haos. After your roll, if your roll missed, you may roll "
         "again."),
        ("if is pyrsu, add 10", False, "Play it in a battle. If your Bakugan is called Pyrsu, you get 10 G."),
    ],
)  # fmt: skip
def test_an_effect_is_read_back_in_plain_words(effect, on_gate, words):
    assert str(in_words(effect, on_gate=on_gate)) == words


def test_a_long_battle_keeps_its_total_in_a_few_lines():
    table = Table().fight()
    for n in range(100):
        table.do(Adjust("Red", 1, f"reason {n}"), Play("Blue", AbilityCard(f"Card {n}", {"darkus": 2})))
    assert table.totals == (310 + 100, 450 + 200)
    assert len(table.game.sums[0].lines) + len(table.game.sums[1].lines) < 30


def test_effects_that_cannot_share_a_line_have_a_limit():
    table, play = Table().fight(), Play("Red", AbilityCard("Count", effect="add 1 per gates"))
    table.do(*[play] * 30)
    with pytest.raises(rules.IllegalMoveError, match="the limit"):
        table.do(play)


def test_a_card_with_only_text_takes_its_turn():
    odd = AbilityCard("Odd", text="Do a thing.")
    assert Table(odd).playable
    assert not Table(odd).roll(None).roll(None, "Rival").do(rules.Turn("Blue")).playable
    assert not Table(odd).fight().do(Pass("Red"), Pass("Blue")).playable
    battle = Table(odd).fight().play().game.battle
    assert (battle.to_play, battle.passes) == (1, 0)


def random_effect(chance):
    def clause():
        def pile():
            return chance.choice(["", "rival ", "all "]) + chance.choice(sorted(PIECES))

        count = chance.choice(["", "rival ", "all "]) + chance.choice(list(Count))
        count = f"attributes of {pile()}" if "PIECES" in count else count
        action = re.sub(r"\[(.*?)]", lambda part: chance.choice(["", part[1]]), chance.choice(list(Do)))
        action = action.replace("KINDS", "pyrus").replace("PIECES", f"{pile()} + {pile()}")
        action = action.replace("N", chance.choice(["0", "2", "-50"]))
        action = "make rival " * (chance.random() < 0.05) + action
        action += chance.choice([""] * 12 + [" twice", " while used", " from now on", f" once per {count}"])
        lead = [
            chance.choice(TRIGGERS),
            f"for {chance.choice(['me', 'rival', 'each', 'everyone'])}",
            f"if {chance.choice(['not ', 'most ', ''])}{count}",
        ]
        action = "may " * (chance.random() < 0.2) + action.replace("SUM", count)
        return ", ".join([*(part for part in lead if chance.random() < 0.3), action])

    return "; ".join(clause() for _ in range(chance.randint(1, 2)))


def test_jumbled_words_parse_or_are_refused():
    chance, refused = random.Random(1), 0
    for _ in range(3000):
        words = f"{random_effect(chance)} + - , ; if not play < 7 or and".split()
        try:
            parse(" ".join(chance.sample(words, chance.randint(1, len(words)))))
        except EffectError:
            refused += 1
    assert 2000 < refused < 3000


@pytest.mark.parametrize("game", list(rules.RuleSet))
def test_whatever_a_player_writes_the_game_goes_on(game):
    chance, played = random.Random(game), 0
    for _ in range(120):
        try:
            if chance.random() < 0.5:
                card = GateCard("Home-made", effect=random_effect(chance))
            else:
                card = AbilityCard(
                    "Home-made", effect=f"play {chance.choice(WINDOWS)}; {random_effect(chance)}"
                )
            state = Table(card, game=game).game
        except EffectError:
            continue
        assert str(in_words(card.effect, on_gate=isinstance(card, GateCard))).endswith(".")
        everything = pieces(state)
        for _ in range(25):
            state = state if state.finished else random_move(chance, state)[1]
        assert state.choice or pieces(state) == everything
        played += 1
    assert played > 80
