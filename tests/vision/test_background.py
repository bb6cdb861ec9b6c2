"""What the table and its cards looked like, as a second cue."""

import cv2
import numpy as np
import pytest

from calibration.outline import Outline
from vision.plan import Plan
from vision.tracking.background import Background
from vision.tracking.sketch import SIZE, Sketch, agreement

PLAN = Plan(np.zeros(2), (16, 16))
CARD = Outline(120, 120, (60, 95), 90)
SHOVED = Outline(150, 126, CARD.size, 100)
ART = cv2.resize(np.random.default_rng(0).integers(0, 255, (8, 5, 3), np.uint8), SIZE)
EVERYWHERE, WHOLE = np.full(PLAN.size[::-1], 255, np.uint8), np.ones(SIZE[::-1], bool)
TABLE = 90, 120, 150


def table_with(card):
    onto_plan = np.linalg.inv(PLAN.onto_table()) @ card.onto_table(SIZE)
    return cv2.warpAffine(ART, onto_plan[:2], PLAN.size, borderValue=TABLE)


def redrawn(sketch):
    ground, bare = Background(PLAN), Background(PLAN)
    bare.learn(np.full_like(table_with(CARD), TABLE), EVERYWHERE)
    ground.learn(table_with(CARD), EVERYWHERE)
    assert ground.covered(table_with(SHOVED), SHOVED.corners(-4)) > 0.5
    ground.restore(bare, EVERYWHERE)
    ground.draw(sketch, SHOVED, EVERYWHERE)
    return ground


def test_art_goes_with_a_shoved_card_and_the_table_shows_where_it_lay():
    ground = redrawn(Sketch(ART, WHOLE))
    assert max(ground.covered(table_with(SHOVED), each.corners(-4)) for each in (CARD, SHOVED)) < 0.15


def test_art_that_a_toy_hid_is_not_known():
    assert redrawn(Sketch(ART, ~WHOLE)).covered(table_with(SHOVED), SHOVED.corners(-4)) is None


@pytest.mark.parametrize("turned", [False, True])
def test_a_cards_outline_keeps_the_way_up_of_its_picture(turned):
    art = cv2.resize(np.random.default_rng(1).integers(0, 255, (22, 14, 3), np.uint8), SIZE)
    seen = cv2.rotate(art, cv2.ROTATE_180) if turned else art
    place = agreement(Sketch(seen, WHOLE), Sketch(art, WHOLE)).placing(CARD)
    assert place.degrees == (-90 if turned else 90)
