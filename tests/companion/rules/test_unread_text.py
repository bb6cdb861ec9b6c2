"""A gate whose text nobody has looked at."""

from dataclasses import replace

import pytest

from companion import rules
from companion.rules import Choose, GateCard, IllegalMoveError, Resolve, Reveal, Roll
from companion.rules.state import Print
from tests.support.decks import HAOS, PYRUS, opened, play

CARD = replace(GateCard.unnamed(hsp=200), bonus={PYRUS: 100, HAOS: 70}, unknown=frozenset())
ASKED = opened(Roll("Red", "Drago", "a"), Roll("Blue", "Tigrerra", "a"), Reveal("a", CARD))


def answered(*options):
    game = ASKED
    for option in options:
        game = rules.apply(game, Choose(game.seats[game.choice.seat].name, option))
    return game


def test_its_battle_cannot_be_finished():
    assert ASKED.choice.about is Print.TEXT
    with pytest.raises(IllegalMoveError, match="must first choose"):
        rules.apply(ASKED, Resolve())


@pytest.mark.parametrize(
    ("options", "totals", "winner", "asked_again"),
    [
        (["nothing"], [420, 400], "Blue", False),
        (["lowest"], [420, 400], "Red", False),
        (["doubles", "No", "Yes"], [420, 500], "Red", False),
        (["adds", "0", "50"], [420, 450], "Red", True),
        (["other", "totals"], [420, 400], "Blue", True),
    ],
)
def test_each_answer_counts_and_is_kept_where_it_holds_for_every_battle(options, totals, winner, asked_again):
    game = answered(*options)
    assert [each.total for each in game.sums] == totals
    end = play(game, Resolve())
    (won,) = end.seats[end.seat_of(winner)].won_gates
    assert won.card.unread is asked_again


def test_a_text_that_does_something_else_may_name_the_winner():
    assert len(answered("other", "second").seats[0].won_gates) == 1


def test_a_choice_names_its_attribute_whatever_the_card_is_called():
    card = GateCard("Pyrus Field", unknown=frozenset({HAOS}))
    game = opened(Roll("Red", "Drago", "a"), Roll("Blue", "Tigrerra", "a"), Reveal("a", card))
    assert game.choice.column is HAOS


def test_a_card_that_doubles_for_a_named_toy_learns_its_species():
    card = answered("doubles", "No", "Yes").gate("a").card
    assert (card.doubles, replace(card, doubles="?").filled_from(card)) == ("Drago", card)
