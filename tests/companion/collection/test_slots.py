import random

import pytest

from companion import catalogue, rules
from companion.collection import Item
from companion.collection.slots import Format, laid_out, places
from companion.rules import GateCard, Player, SupportKind, SupportPiece
from tests.support.decks import BLUE, RED

GAMES = {
    Format.HSP: ("arena", {}),
    Format.THREE_GATES: ("three-gates", {}),
    Format.BIG_GAME: ("three-gates", {"big_game": True}),
    Format.LIFE_GAUGE: ("life-gauge", {}),
}
SUPPORT = [SupportPiece(kind.label, kind) for kind in SupportKind]


def items(*pieces):
    return [Item(piece.name + str(getattr(piece, "number", "")), piece, 9) for piece in pieces]


@pytest.mark.parametrize("format", Format)
def test_a_deck_is_ready_when_the_rules_have_nothing_against_it(format):
    cards = (*RED.gates, *BLUE.gates, *BLUE.abilities) if format is Format.HSP else catalogue.cards()[::5]
    stock = items(
        *RED.bakugan, *BLUE.bakugan, *cards, *SUPPORT, *[GateCard("Odd", hsp=50, kind="special")] * 2
    )
    chance, ready = random.Random(format), 0
    for _ in range(80):
        deck = []
        for place in places(format):
            fitting, extra = list(filter(place.takes, stock)), chance.choices((0, 1, 4), (20, 2, 1))[0]
            deck += chance.choices(fitting, k=place.limit.least + extra)
        if chance.random() < 0.2 and format is not Format.LIFE_GAUGE:
            del deck[chance.randrange(len(deck))]
        layout = laid_out(deck, format)
        held = (
            [item.piece for item in deck if item.sort == sort]
            for sort in ("bakugan", "gate", "ability", "support")
        )
        held = list(held)
        game = rules.start(GAMES[format][0], [Player(name, *held) for name in "AB"], GAMES[format][1])
        assert layout.ready == (not rules.irregularities(game))
        assert sorted(slot.at for slot in layout.slots if slot.at is not None) == [*range(len(deck))]
        ready += layout.ready
    assert 10 < ready < 78


def test_each_fault_is_named():
    silver = catalogue.numbered("1/48")
    layout = laid_out(
        [*items(*RED.bakugan[:1], RED.gates[0]), *[Item("pit", silver)] * 2], Format.THREE_GATES
    )
    assert tuple(map(str, layout.missing[:3])) == ("2 Bakugan", "1 gold gate", "1 copper gate")
    assert tuple(map(str, layout.faults)) == (
        "2 silver gates, and room for 1",
        "Ember is not gold, silver or copper",
        "Fire Pit is in 2 times, and you own 1",
    )
    assert [slot.at for slot in layout.slots if slot.spare] == [3, 1]
