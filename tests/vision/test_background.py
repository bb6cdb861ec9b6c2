"""What the table and its cards looked like, as a second cue."""

import cv2
import numpy as np
import pytest

from calibration.outline import Outline
from vision.plan import Plan
from vision.tracking.background import Background

PLAN = Plan(np.zeros(2), (16, 16))
CARD = Outline(120, 120, (60, 95), 90)
ART = cv2.resize(np.random.default_rng(0).integers(0, 255, (8, 5, 3), np.uint8), (60, 95))


def table_with(card):
    onto_plan = np.linalg.inv(PLAN.onto_table()) @ card.onto_table((60, 95))
    return cv2.warpAffine(ART, onto_plan[:2], PLAN.size, borderValue=(90, 120, 150))


@pytest.mark.parametrize("said_degrees", [100, -80])
@pytest.mark.parametrize("shoved", [True, False])
def test_art_goes_with_a_shoved_card_and_stays_when_only_the_outline_changes(shoved, said_degrees):
    ground = Background(PLAN)
    ground.learn(table_with(CARD), np.full(PLAN.size[::-1], 255, np.uint8))
    now = table_with(Outline(132, 126, CARD.size, 100) if shoved else CARD)
    said = Outline(132, 126, CARD.size, said_degrees)
    assert (ground.covered(now, said.corners(-4)) > 0.5) == shoved
    ground.carry(now, CARD, said)
    assert ground.covered(now, said.corners(-4)) < 0.1
