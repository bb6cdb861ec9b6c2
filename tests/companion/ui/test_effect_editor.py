"""Writing an effect, and picking a toy's name, by touch."""

import itertools

import pytest

from companion import catalogue
from companion.collection import Collection
from companion.rules import AbilityCard, GateCard
from companion.rules.effects.wording import in_words
from companion.ui.collection import patterns
from tests.companion.ui.finger import SIZES


def editing(players, card):
    collection = Collection(players.app.store)
    collection.add(card)
    players.tap("Collection", "Gates" if isinstance(card, GateCard) else "Abilities", card.name)
    return collection


def test_a_gates_effect_is_picked_and_read_back(players):
    collection = editing(players, GateCard("Marsh"))
    players.tap("What it does", "Add a rule")
    players.check("effect-actions")
    assert "Roll again" not in players.targets()
    players.tap("Add G for each ...", "Just 50", "Gate the rival has won")
    players.check("effect-conditions")
    players.tap("For some attributes", "Haos", "Pyrus")
    players.check("effect-attributes")
    players.tap("OK", "Add a rule", "No Traps", "Always", "Remove the last")
    assert players.says("if your Bakugan is Pyrus or Haos, you get 50 G for each of your rival's won gates")
    players.check("effect")
    players.tap("Done", "Save")
    assert collection.named("Marsh").piece.effect == "if is pyrus or haos, add 50 per rival gates"


def test_an_ability_gets_its_moment_and_a_species_from_the_list(players):
    collection = editing(players, AbilityCard("Dash"))
    players.tap("What it does", "When to play", "Before you roll", "For one species", *"SKYR")
    players.check("names")
    players.tap("Storm Skyress", "Add a rule", "Look at a gate", "Always")
    players.check("effect-ability")
    players.tap("Done", "Save")
    assert (
        collection.named("Dash").piece.effect == "play before roll if rolling Storm Skyress; peek at one gate"
    )


def test_an_effect_is_typed_on_the_screens_own_keys(players):
    collection = editing(players, GateCard("Marsh"))
    players.tap("What it does", "Type it", *"IF", "Space", *"LEAD", "Signs", *"<0,")
    players.check("effect-signs", sizes=SIZES[-1:])  # Another size would bring the letters back.
    players.tap("Accents", "Letters", *"AD", "OK")
    assert players.says("'ad' is not an action")
    players.tap("D", "Space", "5")
    assert players.says("if your printed G is the lower, you get 5 G")
    players.check("effect-typing")
    players.tap("OK", "Done", "Save")
    assert collection.named("Marsh").piece.effect == "if lead<0,add 5"


def test_a_doubtful_card_says_why(players):
    editing(players, catalogue.numbered("1/48d"))
    assert players.says("also those of 1/48c")
    players.check("doubtful-card")


def test_a_support_pieces_name_gives_its_kind(players):
    players.tap("Collection", "Support", "Add", "Type it in", "Name", *"JETK", "JetKor", "Save")
    assert [each.piece.kind for each in Collection(players.app.store).items()] == ["battle-gear"]


def test_a_toys_species_is_offered_as_it_is_typed(players):
    players.tap("Play", "Arena")
    players.tap(
        next(name for name in players.targets() if "Bakugan" in name), "Add a name", *"NEO", "Neo Dragonoid"
    )
    assert "Neo Dragonoid" in players.targets()


@pytest.mark.parametrize("window", patterns.WINDOWS)
def test_every_pattern_is_in_the_language(window):
    blanks = dict.fromkeys(patterns.NUMBERS, 50) | {"attributes": "haos", "species": "Gorem"}
    for action, condition, count in itertools.product(patterns.ACTIONS, patterns.CONDITIONS, patterns.COUNTS):
        held = condition.text.format(**blanks)
        filled = action._replace(text=action.text.format(**blanks, count=count.text))
        assert in_words(
            patterns.with_clause(patterns.with_window("", window, held), filled, held), on_gate=False
        )
