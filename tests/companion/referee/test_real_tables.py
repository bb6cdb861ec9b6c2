"""Things on a table that are not what they first seem."""

from dataclasses import replace

from companion.rules import Lay, Play, Roll, SupportKind, SupportPiece
from companion.rules.pieces import Treatment
from tests.support.calls import FROM_BLUE, FROM_RED, Watched, flipped, laid, placed, rest, stand
from tests.support.decks import AQUOS, BLUE, PYRUS, RED
from vision.observations import Kind, Observation


def rolled(referee):
    return [move.bakugan for move in referee.moves if isinstance(move, Roll) and move.gate]


def test_a_deck_that_lay_far_from_the_game_at_first_is_no_gate():
    cards = (laid(n, heading=FROM_RED if n % 2 else FROM_BLUE) for n in (1, 2, 3, 4))
    referee = Watched(laid(9, at=(40, 380)), *cards, stand("pyrus", 4), cards=0)
    assert (sorted(referee.labels), sum(isinstance(m, Lay) for m in referee.moves)) == ([1, 2, 3, 4], 4)


def test_a_support_piece_left_on_the_card_says_nothing_of_who_fought():
    blue = replace(BLUE, support=(SupportPiece("Cannon", SupportKind.BATTLE_GEAR, 100, AQUOS),))
    battle = stand("pyrus", 1, FROM_RED), stand("haos", 1, FROM_BLUE), rest([1]), flipped(1, "Ember")
    referee = Watched(*battle, game="life-gauge", cards=1, players=(RED, blue))
    referee.sees(placed("aquos", 1, FROM_BLUE), rest([1], ("aquos", 1), face_up=[1]))
    assert (rolled(referee), referee.moves[-1].card) == (["Drago", "Tigrerra"], "Cannon")


def test_a_faint_toy_where_a_lifted_fighter_stood_need_not_be_that_fighter():
    referee = Watched(stand("pyrus", 1, FROM_RED), stand("haos", 1, FROM_BLUE))
    table = rest([1, 2, 3, 4], ("haos", 1), ("ventus", 1)).table
    faint = replace(table.toys[1], chance=0.7, open=0.7)
    referee.sees(Observation(0, Kind.AT_REST, table=replace(table, toys=(table.toys[0], faint))))
    assert rolled(referee) == ["Drago", "Tigrerra"]


def test_a_clear_toy_is_the_pale_one_and_no_rival_of_a_coloured_one():
    red = replace(RED, bakugan=(replace(RED.bakugan[0], treatment=Treatment.CLEAR), *RED.bakugan[1:]))
    for colour, name in (("haos", "Drago"), ("ventus", "Siege")):
        battle = stand(colour, 1, FROM_RED), stand("aquos", 1, FROM_BLUE), flipped(1, "Ember")
        referee = Watched(*battle, rest([1, 2, 3, 4], face_up=[1]), players=(red, BLUE))
        assert (rolled(referee), referee.questions_asked) == ([name, "Preyas"], 0)


def test_a_support_piece_that_the_mat_feels_too_is_one_piece():
    cannon = SupportPiece("Cannon", SupportKind.BATTLE_GEAR, 100, AQUOS)
    players = replace(RED, support=(replace(cannon, attribute=PYRUS),)), replace(BLUE, support=(cannon,))
    battle = stand("pyrus", 1, FROM_RED), stand("haos", 1, FROM_BLUE), rest([1])
    referee = Watched(*battle, game="life-gauge", cards=1, players=players)
    referee.sees(placed("aquos", 1, FROM_BLUE), Observation(0, Kind.STAND, 0.8, felt=True))
    referee.sees(rest([1], ("aquos", 1)))
    assert [move.player for move in referee.moves if isinstance(move, Play)] == ["Blue"]
    assert not [question for question in referee.open_questions if question.subject.seat == 0]
