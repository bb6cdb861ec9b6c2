"""Scoring Bakuref against a game that is known."""

import json
import shutil

import numpy as np
import pytest

from companion import rules
from companion.judging.calls import Calls, mark_calls
from companion.judging.rolls import mark_rolls
from companion.judging.scorecard import Scorecard
from companion.judging.truth import Event, Truth
from companion.rules import End, Lay, Roll
from tests.conftest import EXAMPLE
from tests.support.decks import BLUE, OPENING, RED, opened
from vision.observations import Kind

START = rules.start("arena", [RED, BLUE])
TRUE = [
    Roll("Red", "Drago", "a"),
    Roll("Blue", "Preyas", None),
    Roll("Red", "Gorem", "b"),
    Roll("Blue", "Reaper", "a"),
]


def marked(called, opening=OPENING):
    return mark_rolls(START, [*OPENING, *TRUE], START, [*opening, *called])


def test_cards_may_be_numbered_otherwise_and_a_miss_may_be_any_toy():
    opening = [Lay(move.player, label) for move, label in zip(OPENING, "4321", strict=True)]
    called = [
        Roll("Red", "Drago", "4"),
        Roll("Blue", "Reaper", None),
        Roll("Red", "Gorem", "3"),
        Roll("Blue", "Reaper", "4"),
    ]
    assert (marked(called, opening).rolls, marked(called, opening).wrong) == (4, [])


@pytest.mark.parametrize(
    "last",
    [
        Roll("Blue", "Reaper", "c"),
        Roll("Blue", "Preyas", "a"),
        Roll("Blue", "Reaper", None),
        Roll("Blue", "Reaper", "a", True),
    ],
)
def test_the_wrong_card_toy_outcome_or_knock_is_one_wrong_roll(last):
    marks = marked([*TRUE[:3], last])
    assert (marks.wrong, len(marks.invented)) == ([(4, TRUE[3])], 1)


def test_rolls_that_never_happened_are_counted_and_spoil_no_others():
    marks = marked([Roll("Red", "Drago", None), Roll("Blue", "Preyas", None), *TRUE])
    assert (marks.wrong, len(marks.invented)) == ([], 2)


def test_calls_are_right_missing_false_doubtful_or_excused():
    stand, laid = Event(Kind.STAND, 1, 2, (10, 10), (20, 0), True), Event(Kind.CARD_LAID, 5, 6, (200, 0))
    in_hand, after_the_end = Event(Kind.CARD_TAKEN, 8, 9, sure=False), Event(Kind.CARD_TAKEN, 19, 20, (0, 0))
    false = [Event(Kind.CARD_LAID, 6, 6, (260, 0)), Event(Kind.MISS, 12, 12)]
    made = [Event(Kind.STAND, 2.4, 2.4, (14, 6), (22, 1), True), *false, Event(Kind.MISS, 14, 14, sure=False)]
    made += [Event(Kind.CARD_TAKEN, 9, 9, (200, 0)), Event(Kind.CARD_LAID, 15, 15, (700, 40))]
    marks = mark_calls(Calls(Truth([stand, laid, in_hand, after_the_end], [(710, 30)], np.eye(3)), made, 20))
    assert (marks.events, marks.uncalled, marks.false, marks.sure_and_wrong) == (2, [laid], false, false[1:])


@pytest.mark.parametrize(
    ("moves", "in_doubt", "silent"), [([End()], False, 1), ([End()], True, 0), ([], False, 0)]
)
def test_a_wrong_score_is_silent_only_if_it_is_final_and_no_doubt_is_shown(moves, in_doubt, silent):
    true = opened(rules.SetCounter("Red", rules.Counter.HSP, 100), End())
    calls = mark_calls(Calls(Truth([], [], np.eye(3))))
    card = Scorecard(true, opened(*moves), in_doubt, 0, marked(TRUE), calls)
    assert (card.figures()["scores_right"], card.figures()["wrong_with_no_doubt"]) == (0, silent)
    assert next(card.faults()).startswith(
        "The score was Red 400 to Blue 300, and Bakuref had Red 300 to Blue 300"
    )


@pytest.mark.parametrize(
    ("truth", "says"),
    [
        (None, "it has no truth.json; name a folder that `bakuref record` saved"),
        ({"version": 2}, "a later one needs a newer Bakuref"),
        ({"version": 1, "corners": [[0, 0]]}, "a field has four corners"),
        ({"version": 1, "events": [{"event": "hop"}]}, "event 1, 'event': expected one of card_laid"),
        ({"version": 1, "events": [{"event": "miss", "from": 0, "t": "soon"}]}, "'t': expected a number"),
        ({"version": 1}, "video.mp4"),
    ],
)
def test_a_folder_that_cannot_be_judged_is_refused_with_the_cause(bakuref, tmp_path, truth, says):
    for name in ("match.json", "played.json", "video.mp4"):
        shutil.copy(EXAMPLE, tmp_path / name)
    if truth:
        (tmp_path / "truth.json").write_text(json.dumps(truth))
    status, out, err = bakuref("judge", tmp_path)
    assert (status, out) == (2, "")
    assert says in err
