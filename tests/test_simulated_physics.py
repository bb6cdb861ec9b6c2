"""The simulator's toys and cards behave as the real ones are said to."""

import math
import os

import numpy as np
import pytest

os.environ.setdefault("MUJOCO_GL", "disable")  # Nothing is drawn here, and Kivy may share the process.

from tests.simulator import measures
from tests.simulator.arms import Arm, Move
from tests.simulator.cards import Card
from tests.simulator.physics import World
from tests.simulator.rolls import card_under
from tests.simulator.toys import Toy
from tests.simulator.turns import X, Y, Z, turned

RUN_UP_MM = 150


def laid(world, at=(0, 0, 1), *, steel=True):
    card = world.add(Card((60, 95), None, None, 11, steel=steel))
    card.put(np.array(at, float), turned(Z * np.pi / 2))
    world.drop(card)
    return card


def rolled(world, seed=0, delay_s=0.0, speed=450):
    """Along y, so that its magnet comes down in the middle of the field."""
    toy = world.add(Toy("pyrus", np.random.default_rng(seed)))
    toy.close(delay_s)
    toy.put(toy.radius * Z - RUN_UP_MM * Y, turned(X * RUN_UP_MM / toy.radius))
    world.drop(toy, speed * Y, -speed / toy.radius * X)
    world.until(lambda: world.asleep or toy.at[1] > 200, 3)
    return toy


@pytest.fixture
def world():
    return World(measures.WOOD_FRICTION)


@pytest.mark.parametrize("seed", range(4))
def test_steel_snatches_a_ball_which_springs_open_drags_the_card_and_comes_to_rest(world, seed):
    card = laid(world)
    toy = rolled(world, seed)
    assert (world.asleep, card_under(toy, [card])) == (True, card)
    assert toy.pose[8:].max() > 0.5
    assert card.at[1] > 1


def test_a_card_with_no_steel_lets_it_roll_by_and_it_curves(world):
    laid(world, steel=False)
    toy = rolled(world)
    assert (toy.opened, toy.at[1] > 200) == (None, True)
    assert abs(toy.at[0]) > 1


@pytest.mark.parametrize(("delay_s", "opens"), [(0.5, True), (math.inf, False)])
def test_a_stiff_latch_opens_late_or_never(world, delay_s, opens):
    card = laid(world)
    toy = rolled(world, delay_s=delay_s)
    assert card_under(toy, [card]) is card
    assert (toy.pose[8:].max() > 0.5) == opens


def test_a_card_comes_up_with_its_toy(world):
    card = laid(world)
    toy = rolled(world)
    world.arms.append(arm := world.add(Arm(toy.at.copy(), np.random.default_rng(0))))
    arm.appear()
    arm.hold(toy)
    arm.plan(Move(toy.at + 30 * Z, 0.3, 1))
    world.stir()
    world.wait(0.35)
    assert card.at[2] > 10


def test_where_cards_overlap_a_toy_is_on_the_top_one(world):
    under, over = laid(world), laid(world, (0, 70, 4))
    world.until(lambda: world.asleep)
    toy = Toy("haos", np.random.default_rng(0))
    places = [toy.put(np.array([0, y, 20.0])) or card_under(toy, [under, over]) for y in (0, 35, -60)]
    assert places == [under, over, None]


@pytest.mark.parametrize("seed", range(4))
def test_a_toy_that_pins_two_cards_together_comes_to_rest(world, seed):
    laid(world, (-29, 0, 1))
    laid(world, (29, 0, 3))
    world.until(lambda: world.asleep)
    rolled(world, seed)
    assert world.asleep
