import cmath
import math
import random

import pytest

from companion.fusion.alignment import Aligner, aligned

CORNERS = [(10, 20), (150, 30), (80, 140), (20, 120), (140, 150)]


def pairs_for(degrees, mirrored=False, scale=1, shift=300 + 100j, places=CORNERS):
    turn = cmath.rect(scale, math.radians(degrees))
    seen = [turn * complex(x, -y if mirrored else y) + shift for x, y in places]
    return [(felt, (place.real, place.imag)) for felt, place in zip(places, seen, strict=True)]


@pytest.mark.parametrize("seed", range(12))
def test_any_turn_or_mirror_is_found_despite_errors_and_one_wrong_pair(seed):
    chance = random.Random(seed)
    *true, unused = pairs_for(chance.uniform(0, 360), chance.random() < 0.5, chance.uniform(0.9, 1.1))
    noisy = [(felt, (x + chance.gauss(0, 2.5), y + chance.gauss(0, 2.5))) for felt, (x, y) in true]
    alignment = aligned([((90, 90), (700, 10)), *noisy])
    assert alignment.misfit(unused) < 10
    assert alignment.to_mat(alignment.to_table((5, 7))) == pytest.approx((5, 7))


def test_too_few_toys_or_toys_in_a_row_align_nothing():
    assert aligned(pairs_for(30)[:2]) is None
    assert aligned(pairs_for(30, places=[(0, 0), (50, 3), (100, -2), (150, 0)])) is None
    assert aligned(pairs_for(30, scale=2)) is None


def test_a_stored_alignment_has_to_be_borne_out_and_a_moved_mat_is_found_again():
    aligner = Aligner(pairs_for(0))
    assert (aligner.alignment is not None, aligner.proven) == (True, False)
    aligner.learn(pairs_for(0)[0])
    assert aligner.proven
    *moved, unused = pairs_for(20, shift=380 + 60j)
    for pair, proven in zip(moved, (False, False, True, True), strict=True):
        aligner.learn(pair)
        assert aligner.proven == proven
    assert aligner.alignment.misfit(unused) < 1
