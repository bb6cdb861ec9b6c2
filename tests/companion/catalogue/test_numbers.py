"""Finding cards and toys, and what the catalogue admits that it does not know."""

from companion import catalogue
from companion.catalogue.piece_json import PieceReader
from companion.common.typed_json import Node
from companion.rules import Attribute, GateCard


def read(**fields):
    reader = PieceReader(catalogue.numbered)
    return reader.gate(Node(fields, "card")), reader.warnings


def test_every_card_has_a_number_of_its_own_and_nine_in_ten_need_no_hand():
    cards = catalogue.cards()
    assert [catalogue.numbered(card.number) for card in cards] == list(cards)
    assert (len(cards), sum(map(catalogue.is_automatic, cards))) == (563, 542)


def test_both_sets_numbered_48q_are_reached():
    assert [card.name for card in catalogue.search("1/48q")] == ["Clean Woods", "Deep Roots"]
    assert (
        read(number="1/48q", name="Deep Roots") == read(number="1/48q2") == (catalogue.numbered("1/48q2"), [])
    )
    assert read(number="1/48q", name="Clean Woods") == (catalogue.numbered("1/48q"), [])
    card, (warning,) = read(number="1/48q")
    assert (card.name, "Deep Roots" in warning) == ("Clean Woods", True)


def test_a_card_written_out_before_its_number_was_listed_stays_as_it_was():
    assert read(number="17/48c", name="Mine", bonus={"haos": 5})[0] == GateCard(
        "Mine", {"haos": 5}, number="17/48c"
    )
    assert read(number="25/48c", name="Mine")[0] == GateCard("Mine", number="25/48c")
    assert read(number="17/48c", name="Renamed")[0].effect == "swap printed g"
    assert read(number="19/48", name="Renamed", bonus={"haos": 5})[0].effect == "swap printed g"


def test_every_missing_value_is_marked_and_can_be_filled_in():
    gaps = [card for card in catalogue.cards() if getattr(card, "unknown", None)]
    assert len(gaps) > 24
    assert all(map(catalogue.doubt, gaps))
    assert read(number="1/48d", bonus={"haos": 5})[0].unknown == set(Attribute) - {Attribute.HAOS}


def test_toy_names_are_offered_best_first_and_hold_every_doubled_species():
    assert catalogue.toy_names("drago")[0] == "Dragonoid"
    assert catalogue.toy_names("ultra dra") == ["Ultra Dragonoid", "Ultra Dragonoid Typhoon"]
    assert catalogue.toy_names("hexa", "support") == ["Hexados"]
    assert {getattr(card, "doubles", None) for card in catalogue.cards()} <= {None, *catalogue.toy_names("")}
