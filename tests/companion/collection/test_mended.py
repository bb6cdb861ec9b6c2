"""Copies of catalogue cards, as the first release stored them."""

import json
from dataclasses import replace
from pathlib import Path

import pytest

from companion import catalogue
from companion.collection import Collection
from companion.collection.tables import TOPIC
from companion.store import DamagedError, Store

RELEASED = json.loads((Path(__file__).parents[2] / "stored/mended-cards-v1.json").read_bytes())
each_card = pytest.mark.parametrize(("sort", "fields"), RELEASED, ids=[f["number"] for _, f in RELEASED])


def reopened(sort, fields):
    with Store.open() as store:
        store.use(replace(TOPIC, steps=TOPIC.steps[:1]))
        with store.writing() as database:
            database.execute("INSERT INTO pieces VALUES ('bcd', ?, 'x', ?, 2)", (sort, fields))
            database.execute("INSERT INTO decks VALUES ('mia', 'Mia')")
            database.execute("INSERT INTO deck_pieces VALUES ('mia', 'bcd')")
    with Store.open() as store:
        (item,) = Collection(store).deck("Mia").items
    assert (item.id, item.copies) == ("bcd", 2)
    return item.piece


@each_card
def test_an_untouched_copy_becomes_the_catalogues_card(sort, fields):
    assert reopened(sort, json.dumps(fields)) == catalogue.numbered(fields["number"])


@each_card
def test_a_copy_with_its_owners_effect_is_left_alone(sort, fields):
    card = reopened(sort, json.dumps(fields | {"effect": "add 70"}))
    assert (card.effect, card.text) == ("add 70", fields["text"])


@each_card
def test_an_owners_other_changes_are_kept(sort, fields):
    own = {"name": "Mine", "text": "It's mine.", "bonus": {"haos": 10}, "number": fields["number"].upper()}
    card = reopened(sort, json.dumps(fields | own))
    assert (card.name, card.text, card.bonus) == ("Mine", "It's mine.", {"haos": 10})
    # With no effect, the text was what the card did.
    assert card.effect == (catalogue.numbered(fields["number"]).effect if "effect" in fields else "")


def test_another_card_with_the_same_effect_is_left_alone():
    sort, fields = RELEASED[0]
    assert reopened(sort, json.dumps(fields | {"number": "125/48e"})).effect == fields["effect"]


def test_a_damaged_piece_is_still_named():
    with pytest.raises(DamagedError, match="the piece bcd"):
        reopened("gate", "{half")
