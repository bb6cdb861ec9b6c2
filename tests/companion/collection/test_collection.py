from dataclasses import replace

import numpy as np
import pytest

from companion import catalogue
from companion.collection import Collection, CollectionError, Memory, Sort
from companion.collection.looks import MOST_FACES
from companion.collection.memory import Met
from companion.common.errors import InputError
from companion.rules import AbilityCard, Attribute, Bakugan, GateCard, SupportKind, SupportPiece
from companion.store import Store
from models.scene.faces import card_set
from models.scene.faces_seen import as_flipped
from tests.support.toy_trials import trial
from vision.recognition.verdict import Verdict

DRAGO = Bakugan("Dragonoid", Attribute.PYRUS, 450)
EMBER = GateCard("Ember", {Attribute.PYRUS: 150}, 200)
SURGE = AbilityCard("Surge", {Attribute.AQUOS: 80}, "blue")
TRAP = SupportPiece("Scorpion", SupportKind.TRAP, inside=(Attribute.HAOS,))
BLANK = GateCard("Card", hsp=200, unknown=frozenset(Attribute))


@pytest.fixture(scope="module")
def faces():
    return card_set(8, np.random.default_rng(5))


@pytest.fixture
def flip(faces):
    random = np.random.default_rng(2)
    return lambda n: as_flipped(faces[n], random)


def pieces(collection, *search):
    return [item.piece for item in collection.items(*search)]


def filled(card, column, amount):
    return replace(card, bonus={**card.bonus, column: amount}, unknown=card.unknown - {column})


def test_every_piece_comes_back_as_it_was(collection):
    kept = [DRAGO, EMBER, SURGE, TRAP, BLANK, *catalogue.cards()]
    with collection.store.writing():
        ids = [collection.add(piece).id for piece in kept]
    with Store.open() as store:
        assert [Collection(store).item(id).piece for id in ids] == kept


def test_the_same_piece_again_is_another_copy(collection):
    collection.add(EMBER)
    again = collection.add(replace(EMBER, name="EMBER", bonus={**EMBER.bonus, Attribute.HAOS: 0}))
    assert (again.piece, again.copies, len(collection)) == (EMBER, 2, 1)


def test_searching(collection):
    collection.keep_deck("All", [SURGE, EMBER, DRAGO, TRAP])
    assert pieces(collection) == [DRAGO, EMBER, SURGE, TRAP]
    assert pieces(collection, "PYRUS drag") == pieces(collection, "", Sort.BAKUGAN) == [DRAGO]
    assert pieces(collection, "200 hsp") == [EMBER]
    assert pieces(collection, "%") == []


def test_a_name_that_fits_several_is_refused_with_their_ids(collection):
    red, blue = collection.add(DRAGO), collection.add(replace(DRAGO, attribute=Attribute.AQUOS))
    with pytest.raises(CollectionError, match=f"{red.id}.*{blue.id}"):
        collection.named("dragonoid")
    assert collection.named("aquos dragonoid") == collection.named(blue.id) == blue


def test_a_deck_follows_its_pieces(collection):
    name = "Robert'); DROP TABLE decks;--"
    drago, ember, *_ = collection.keep_deck(name, [DRAGO, EMBER, EMBER, SURGE]).items
    collection.put(replace(DRAGO, g=500), id=drago.id)
    player = collection.player(collection.deck(name.upper()), "Ann")
    assert (player.bakugan[0].g, player.gates, player.abilities) == (500, (EMBER, EMBER), (SURGE,))
    collection.remove(ember)
    assert [len(deck.items) for deck in collection.decks()] == [2]


def test_a_piece_that_could_not_be_read_back_is_not_kept(collection):
    with pytest.raises(InputError, match="200 printable"):
        collection.keep_deck("Long", [EMBER, replace(DRAGO, name="x" * 201)])
    assert (len(collection), collection.decks()) == (0, [])


def test_a_face_named_once_is_known_on_another_day(collection, flip):
    memory = Memory(collection.store)
    assert memory.which_card(flip(0), []) == Verdict()
    memory.remember({"a": Met(EMBER, flip(0)), "b": Met(SURGE, flip(1))})
    with Store.open() as store:
        later = Memory(store)
        assert later.which_card(flip(0), [EMBER]) == Verdict((EMBER,), sure=True)
        assert later.which_card(flip(1), [EMBER]) == Verdict((SURGE,), sure=True)
        assert later.which_card(flip(4), [EMBER]) == Verdict()


def test_the_decks_come_first(collection, faces):
    memory, reprint = Memory(collection.store), replace(EMBER, hsp=400)
    memory.remember({"a": Met(EMBER, faces[0]), "b": Met(reprint, faces[0][1:])})
    assert not memory.which_card(faces[0], []).sure
    assert memory.which_card(faces[0], [reprint]) == Verdict((reprint,), sure=True)


def test_a_slip_that_is_put_right_leaves_nothing_behind(collection, flip):
    memory, face = Memory(collection.store), flip(0)
    memory.remember({"a": Met(BLANK, face), "b": Met(DRAGO)})
    memory.remember({"a": Met(EMBER, face)})
    assert pieces(collection) == [EMBER]
    assert memory.which_card(flip(0), []).likely == (EMBER,)


def test_half_entered_cards_that_agree_so_far_stay_apart(collection, flip):
    memory, fuller = Memory(collection.store), filled(BLANK, Attribute.HAOS, 70)
    memory.remember({"a": Met(BLANK, flip(0)), "b": Met(BLANK, flip(1))})
    Memory(collection.store).remember({"a": Met(fuller, flip(1))})
    assert pieces(collection) == [BLANK, fuller]
    assert [memory.which_card(flip(n), []).likely for n in (0, 1)] == [(BLANK,), (fuller,)]


def test_cards_typed_alike_in_one_game_are_as_many_cards_and_no_more_in_the_next(collection):
    for _ in range(2):
        Memory(collection.store).remember({label: Met(BLANK, laid_by="Mia") for label in "abc"})
    assert pieces(collection) == Memory(collection.store).laid_before("mia") == [BLANK] * 3


def test_a_card_keeps_only_a_few_faces(collection, flip):
    first = flip(0)
    for face in (first, *(flip(0) for _ in range(MOST_FACES + 1))):
        Memory(collection.store).remember({"a": Met(EMBER, face)})
    looks = collection.looks.of(collection.find(EMBER).id)
    assert len(looks) == MOST_FACES
    assert np.array_equal(looks[0], first)


def test_two_toys_of_one_colour_are_told_apart_once_each_is_named():
    outcomes = trial(range(6), count=8)
    assert (outcomes["wrong"], outcomes["right"] >= 30) == (0, True)


def test_a_cards_photo_is_found_though_a_game_knows_less_of_it(collection):
    whole = GateCard("Marsh", dict.fromkeys(Attribute, 50))
    collection.looks.set_portrait(collection.add(whole).id, np.full((95, 60, 3), 200, np.uint8))
    assert collection.photo(GateCard("Marsh", unknown=frozenset(Attribute))).shape == (95, 60, 3)
    assert collection.photo(GateCard("Marsh", {"haos": 10})) is None


def test_a_card_that_cannot_be_learned_is_logged(collection, monkeypatch, caplog):
    monkeypatch.setattr("companion.collection.collection.MOST_PIECES", 0)
    Memory(collection.store).remember({"a": Met(GateCard("Marsh"))})
    assert "could not be learned: a collection holds 0" in caplog.text
