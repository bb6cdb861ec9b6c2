from functools import cache
from pathlib import Path

import numpy as np
import pytest

from models.training.crops import any_crop, table_crop
from models.training.materials import Materials, Stock
from models.training.photos import Photo
from models.training.plans import plan_piece
from vision.detection import grading
from vision.detection.detector import Detector
from vision.detection.segmenter import Segmenter


@cache
def stock():
    return Stock(Materials(), np.random.default_rng(99), 8)


@pytest.mark.parametrize("compose", [any_crop, plan_piece])
def test_pictures_are_seeded(compose):
    one, same, other = (compose(stock(), np.random.default_rng(seed)) for seed in (3, 3, 4))
    assert np.array_equal(one.picture, same.picture)
    assert np.array_equal(one.labels, same.labels)
    assert not np.array_equal(one.picture, other.picture)


def test_a_species_is_held_out_whole():
    for species in map(str, range(30)):
        assert len({Photo(Path(f"{n}.jpg"), True, "pyrus", species).held_out for n in range(5)}) == 1


def test_the_shipped_detector_names_fresh_rendered_toys():
    made, random, detector = stock(), np.random.default_rng(5), Detector()
    counts = grading.on_crops(detector, (table_crop(made, random) for _ in range(150)))
    assert counts["toys"] > 100
    assert counts["state right"] > 0.85 * counts["toys"]
    assert counts["attribute right"] > 0.85 * counts["in an attribute's colour"]


def test_the_shipped_segmenter_finds_fresh_cards_and_hands():
    made, random = stock(), np.random.default_rng(5)
    counts = grading.on_plans(Segmenter(), (plan_piece(made, random) for _ in range(150)))
    assert counts["cards"] > 100
    assert counts["found"] > 0.8 * counts["cards"] > 20 * counts["false cards"]
    assert counts["side right"] > 0.85 * counts["found"]  # Any picture may be either side.
    assert counts["seen"] > 0.75 * counts["hand cells"]
