"""Questions, answers and corrections."""

from dataclasses import replace

import pytest

from companion.referee import belief
from companion.rules import Choose, Lay, Resolve, Reveal, Roll
from companion.rules.legal import UNLISTED_GATE
from companion.rules.pieces import Bakugan
from tests.support.calls import Watched, flipped, laid, miss, rest, stand, taken
from tests.support.decks import BLUE, OPENING, PYRUS, RED, scores

FOUR = (1, 2, 3, 4)
TWINS = replace(RED, bakugan=(*RED.bakugan[:2], Bakugan("Fortress", PYRUS, 200))), BLUE
UNLISTED = [replace(player, gates=(), unlisted_gates=3) for player in (RED, BLUE)]
TYPED = replace(UNLISTED_GATE, name="A 400 card", hsp=400)
BATTLE = stand("pyrus", 1), stand("haos", 1)


def twins_in_battle():
    return Watched(*BATTLE, flipped(1, "Ember"), rest(FOUR, face_up=[1]), players=TWINS)


def test_two_of_one_colour_are_asked_about_only_once_the_totals_depend_on_it():
    assert (
        Watched(
            miss("pyrus"),
            rest(FOUR),
            miss("haos"),
            stand("pyrus", 1),
            rest(FOUR, ("pyrus", 1)),
            players=TWINS,
        ).asking
        == []
    )
    (question,) = twins_in_battle().open_questions
    assert str(question.text) == "Which of Red's Bakugan stood on card 1?"
    assert tuple(map(str, question.answers)) == ("Drago", "Gorem", "Fortress", "None of them")


@pytest.mark.parametrize(("ball", "total"), [("Drago", 400), ("Fortress", 300), ("Gorem", 350)])
def test_any_answer_holds_however_late_and_nothing_since_is_lost(ball, total):
    referee = twins_in_battle().sees(laid(5))
    referee.reply(ball)
    assert (referee.moves[4], Lay("Blue", "5") in referee.moves) == (Roll("Red", ball, "1"), True)
    totals = {each.player: each.total for each in referee.game.sums or referee.game.comparisons[0]}
    assert (totals["Red"], [text for text in referee.asking if "Red's" in text]) == (total, [])


def test_undo_and_wrong_leave_an_earlier_question_open():
    referee = twins_in_battle().sees(taken(1), stand("subterra", 2), miss("aquos"))
    referee.correct(len(referee.entries) - 2, Roll("Red", "Gorem", "3"))
    referee.undo()
    assert (referee.moves[-1], len(referee.asking)) == (Roll("Red", "Gorem", "3"), 1)


def test_an_undone_call_is_not_made_again_from_the_table_and_can_be_redone():
    referee = Watched(stand("pyrus", 1), rest(FOUR, ("pyrus", 1)))
    referee.undo()
    referee.sees(rest(FOUR, ("pyrus", 1)))
    assert len(referee.moves) == 4
    referee.redo()
    assert referee.moves[4:] == [Roll("Red", "Drago", "1")]


def test_a_card_laid_while_an_unknown_one_waits_to_be_named_is_in_play():
    referee = Watched(*BATTLE, flipped(1), taken(1), laid(5), stand("subterra", 5), players=UNLISTED)
    (question,) = referee.open_questions
    assert (str(question.text), question.guess, referee.moves[-1].gate) == (
        "What is card 1, which Red laid?",
        None,
        "5",
    )
    referee.tap(Reveal("1", TYPED), question.asked_in)
    for attribute, bonus in (("Haos", "-100"), ("Pyrus", "20")):
        (question,) = referee.open_questions
        assert attribute in str(question.text)
        referee.tap(Choose("Blue" if attribute == "Haos" else "Red", bonus), question.asked_in)
    assert (scores(referee.game), referee.moves[-1].gate, referee.asking) == (
        {"Red": 800, "Blue": 200},
        "5",
        [],
    )


@pytest.mark.parametrize("answered", [False, True])
def test_a_tie_on_a_card_that_is_not_named_yet_is_followed_by_sudden_fury(answered):
    tie = *BATTLE, rest(FOUR, ("pyrus", 1), ("haos", 1)), rest(FOUR), flipped(1), rest(FOUR, face_up=[1])
    fury = stand("haos", 1), rest(FOUR, ("haos", 1), face_up=[1]), miss("pyrus"), taken(1), rest(FOUR[1:])
    referee = Watched(*tie, *fury, stand("subterra", 2), rest(FOUR[1:], ("subterra", 2)), players=UNLISTED)
    (question,) = referee.open_questions
    assert (str(question.text), question.answers) == ("What is card 1, which Red laid?", ())
    if answered:
        referee.tap(Reveal("1", TYPED), question.asked_in)
        for player, bonus in (("Blue", "0"), ("Red", "50")):
            referee.tap(Choose(player, bonus), referee.open_questions[0].asked_in)
    assert [move for move in referee.moves if isinstance(move, Roll)][2:] == [
        Roll("Blue", "Tigrerra", "1"),
        Roll("Red", "Drago", None),
        Roll("Red", "Gorem", "2"),
    ]
    assert scores(referee.game) == {"Red": 200, "Blue": 400 + 400 * answered}


def by_touch(*moves):
    referee = Watched(players=UNLISTED, cards=0)
    for move in (
        *OPENING,
        Roll("Red", "Drago", "a"),
        Roll("Blue", "Tigrerra", "a"),
        Reveal("a", TYPED),
        *moves,
    ):
        referee.tap(move)
    return referee


def test_a_typed_number_stays_with_its_attribute():
    referee = by_touch(Choose("Blue", "10"), Choose("Red", "70"))
    referee.correct(5, Roll("Blue", "Reaper", "a"))
    assert "Darkus" in referee.game.choice.prompt
    referee.tap(Choose("Blue", "-50"))
    assert [each.total for each in referee.game.sums] == [350, 370]


def test_by_touch_each_undo_takes_back_one_move_and_each_redo_makes_it_again():
    referee = by_touch(Choose("Blue", "10"), Choose("Red", "70"), Resolve())
    moves = referee.moves
    for count in reversed(range(len(moves))):
        referee.undo()
        assert referee.moves == moves[:count]
    for count in range(len(moves)):
        referee.redo()
        assert referee.moves == moves[: count + 1]


def test_a_final_score_that_rests_on_a_guess_says_so_and_asks():
    decks = [replace(RED, bakugan=RED.bakugan[:1]), replace(BLUE, bakugan=BLUE.bakugan[:1])]
    referee = Watched(*BATTLE, taken(1), game="quick", cards=1, players=decks, attended=False)
    referee.finish()
    assert (referee.game.finished, referee.decided) == (True, False)
    assert str(referee.rests_on[0]).startswith("What is card 1, which Red won? Going on with")
    referee.reply("Ember")
    assert (referee.decided, scores(referee.game)) == (True, {"Red": 400, "Blue": 0})


def test_the_game_can_be_set_to_what_the_camera_sees():
    referee = Watched(stand("pyrus", 1))
    referee.paused = True
    referee.sees(miss("haos"))
    referee.paused = False
    referee.tap(Roll("Blue", "Reaper", "2"))
    referee.sees(rest(FOUR, ("pyrus", 1), ("darkus", 3))).follow_table()
    assert [gate.standing and gate.standing.bakugan.name for gate in referee.game.field] == [
        "Drago",
        None,
        "Reaper",
        None,
    ]


def test_old_evidence_is_forgotten_and_its_moves_can_still_be_corrected(monkeypatch):
    monkeypatch.setattr(belief, "MOST_STEPS", 16)
    referee = Watched(stand("pyrus", 1), *[miss("haos"), miss("ventus")] * 20)
    assert len(referee._belief.steps) <= 16
    referee.correct(4, Roll("Red", "Gorem", "2"))
    assert (len(referee.moves), referee.game.gate("2").standing.bakugan.name) == (45, "Gorem")
