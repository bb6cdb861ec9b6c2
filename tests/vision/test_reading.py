"""Print that is read off rendered cards and toys."""

import cv2
import numpy as np
import pytest

from companion import catalogue
from companion.catalogue.matching import identified
from companion.collection import Collection, Sort
from companion.collection.pile import Pile
from companion.collection.scans import clues_in
from companion.rules import Attribute, GateCard
from companion.store import Store
from tests.support import printed_cards as cards
from vision.recognition.card_crops import is_steady, thumbnail
from vision.recognition.scanning.held import read_held_card, read_held_g, text_in
from vision.recognition.scanning.reading import read_card, scan_all
from vision.sources import Frame

NEW = GateCard(
    "Salt Lake", dict(zip(Attribute, (-40, 230, 0, 70, 160, 90), strict=True)), 300, doubles="Preyas"
)
TRICKY, FIRE_PIT, BLAZE = map(catalogue.numbered, ("20/48b", "1/48", "36/48"))


def face_of(card, placing="left", badge="disc"):
    return cards.printed(card, cards.plain_layout(placing, badge), np.random.default_rng(len(card.name)))


def filmed(face, seed):
    random = np.random.default_rng(seed)
    return cards.flattened(*cards.on_a_table(face, random, lines=1440, glare=0.2), random)


@pytest.mark.parametrize(("placing", "badge"), [("left", "disc"), ("rows", "box"), ("ring", "disc")])
def test_a_new_card_is_read_in_any_layout_and_either_way_up(placing, badge):
    flat = filmed(face_of(NEW, placing, badge), 3)
    readings = [read_card(each) for each in (flat, cv2.rotate(flat, cv2.ROTATE_180))]
    verdict = identified(clues_in(readings))
    (card,) = verdict.likely
    assert ({**card.bonus, **dict(verdict.hints)}, card.may_be(NEW)) == (NEW.bonus, True)
    assert (len(card.unknown) <= 1, card.doubles) == (True, "Preyas")
    assert np.array_equal(readings[0].face, readings[1].face)


def test_a_number_that_something_may_hide_a_part_of_is_not_trusted():
    flat = filmed(face_of(NEW), 3)
    hidden = np.zeros(flat.shape[:2], np.uint8)
    hidden[100:435, :60] = hidden[100:435, -60:] = 1
    (card,) = identified(clues_in([read_card(flat, hidden)])).likely
    assert (card.hsp, card.unknown) == (300, set(Attribute))


def test_an_ability_card_is_read_too():
    assert identified(clues_in([read_card(filmed(face_of(BLAZE), 1))])).likely == (BLAZE,)


@pytest.mark.parametrize("fingers", [False, True])
def test_a_card_that_is_held_up_is_read_at_any_angle(fingers):
    frame = cards.held_up(face_of(TRICKY), degrees=152, fingers=fingers)
    lines = text_in(frame)
    assert identified(clues_in([read_held_card(frame, lines)])).likely == (TRICKY,)
    assert read_held_g(frame, lines) is None


@pytest.mark.parametrize(("text", "degrees", "g"), [("470 G", 10, 470), ("690", 175, 690)])
def test_the_g_in_a_toy_that_is_held_up_is_read(text, degrees, g):
    frame = cards.toy_held_up(text, (40, 40, 200), degrees)
    assert read_held_g(frame, text_in(frame)).g == g


def test_a_pile_is_entered_from_one_photo_or_card_by_card():
    photo = np.full((900, 1600, 3), (70, 110, 60), np.uint8)
    for n, card in enumerate((TRICKY, FIRE_PIT, NEW)):
        photo[100:860, 40 + 520 * n :][:, :480] = face_of(card)
    with Store.in_memory() as store:
        pile = Pile(collection := Collection(store), Sort.GATE)
        pile.add(scan_all(photo))
        shown, nothing = cards.held_up(face_of(FIRE_PIT)), np.full((360, 640, 3), 90, np.uint8)
        for frame in (shown, shown, nothing, nothing, shown):
            pile.look(frame)
        pile.keep()
        assert [(e.piece, e.copies) for e in collection.items()] == [(FIRE_PIT, 3), (NEW, 1), (TRICKY, 1)]
        assert all(collection.looks.count(each.id) for each in collection.items())


def test_a_card_that_trembles_in_a_hand_is_steady_and_one_on_its_way_is_not():
    def held_at(x):
        picture = np.full((720, 1280, 3), 60, np.uint8)
        picture[150:550, x : x + 260] = 230
        return thumbnail(Frame(0, picture))

    assert [is_steady(held_at(500 + moved), held_at(500)) for moved in (8, 90)] == [True, False]
