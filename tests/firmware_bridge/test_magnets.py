import math
import random
from dataclasses import replace

import numpy as np
import pytest

from firmware_bridge.emulator import Ball, Build, Steel
from firmware_bridge.magnets import MagnetChange
from firmware_bridge.ports import MatError
from firmware_bridge.probe import Probe
from firmware_bridge.protocol import Hello
from firmware_bridge.settings import Settings
from tests.support.mats import Bench, toy

CARD = Steel((84, 84))


def kinds(events):
    return [event.kind for event in events]


def on_a_card(build=None, settings=None):
    bench = Bench(build, settings)
    assert bench.put(CARD) == []
    return bench


def tried(build=None, at=(72, 72)):
    bench, probe = Bench(build), Probe()
    card = Steel(at)
    for things in (
        [],
        [card],
        *([card, Ball((at[0] + x, at[1] + y))] for x, y in ((0, 0), (10, 0), (10, 10))),
    ):
        bench.things = things
        bench.wait()
        probe.measure(bench.mat.magnets.sensors)
    return probe.verdict


@pytest.mark.parametrize("seed", range(6))
def test_two_toys_on_one_card_are_found_between_the_sensors_and_leave_one_by_one(seed):
    chance, bench = random.Random(seed), on_a_card(Build(seed=seed))
    first = toy(chance, (chance.uniform(100, 125), chance.uniform(60, 108)))
    second = toy(chance, (first.at[0] - 32, first.at[1]))
    for ball in (first, second):
        (event,) = [event for event in bench.roll(ball) if event.kind is not MagnetChange.MOVED]
        assert (event.kind, event.magnet.plain, event.magnet.rolled) == (MagnetChange.ARRIVED, True, True)
        assert math.dist(event.magnet.at, ball.at) < 6
    for ball in (first, second):
        (event,) = [event for event in bench.lift(ball) if event.kind is not MagnetChange.MOVED]
        assert event.kind is MagnetChange.LEFT
        assert math.dist(event.magnet.at, ball.at) < 6
    assert bench.lift(CARD) == []


@pytest.mark.parametrize("north_down", [True, False])
def test_either_pole_stands_and_a_toy_from_above_has_not_rolled(north_down):
    (event,) = on_a_card().put(Ball((84, 84), north_down))
    assert (event.kind, event.magnet.rolled) == (MagnetChange.ARRIVED, False)


@pytest.mark.parametrize("speed", [60, 300, 1200])
def test_a_ball_that_goes_by_is_no_stand(speed):
    assert set(kinds(on_a_card().roll(Ball((283, 24)), speed))) == {MagnetChange.PASSED}


def test_a_shoved_toy_is_the_same_toy():
    bench, ball = on_a_card(), Ball((70, 72))
    (came,) = bench.put(ball)
    (moved,) = bench.swap(ball, replace(ball, at=(78, 76)))
    assert (moved.kind, moved.magnet.id) == (MagnetChange.MOVED, came.magnet.id)


def test_a_toy_near_the_threshold_does_not_flicker():
    bench = on_a_card()
    ball, seen = Ball((72, 72), strength=0), []
    bench.put(ball)
    for signal in (2, 3.2, 2, 3, 1.9, 0, 2):
        seen += kinds(bench.swap(ball, ball := replace(ball, strength=signal / 13)))
    assert [kind for kind in seen if kind is not MagnetChange.MOVED] == [
        MagnetChange.ARRIVED,
        MagnetChange.LEFT,
    ]


def test_drift_far_past_the_threshold_is_followed_under_a_standing_toy():
    bench, ball = on_a_card(Build(drift=40)), Ball((80, 80))
    bench.put(ball)
    assert bench.wait(30) == []
    assert kinds(bench.lift(ball)) == [MagnetChange.LEFT]


def test_a_strongly_magnetised_card_is_no_toy():
    bench = Bench(Build(card_level=4))
    assert bench.put(CARD) == []
    assert kinds(bench.put(Ball((72, 72)))) == [MagnetChange.ARRIVED]


@pytest.mark.parametrize("fault", ["loose", "floating", "frozen"])
def test_a_dead_sensor_is_named_and_the_rest_go_on(fault):
    bench, noise = on_a_card(), np.random.default_rng(1)
    take = bench.mat.feed.take

    def faulty(t):
        for came, message in take(t):
            if hasattr(message, "counts"):
                counts = message.counts.copy()
                frozen = round(bench.board.empty[9] * 4.092)
                counts[9] = {"loose": 0, "floating": noise.integers(1500, 2500), "frozen": frozen}[fault]
                message = replace(message, counts=counts)
            yield came, message

    bench.mat.feed.take = faulty
    assert MagnetChange.ARRIVED not in kinds(bench.wait(6))
    assert bench.mat.status.endswith("dead sensors (1): 9")
    assert not bench.mat.magnets.covers((30, 30))
    assert kinds(bench.put(Ball((96, 96)))) == [MagnetChange.ARRIVED]
    bench.mat.feed.take = take
    assert bench.wait(6) == []
    assert "dead" not in bench.mat.status


def test_what_changed_while_unplugged_is_found_and_not_trusted():
    bench, stays, goes, comes = on_a_card(), Ball((50, 70)), Ball((120, 100), False), Ball((96, 66))
    bench.put(stays), bench.put(goes)
    bench.plugged = False
    assert bench.swap(goes, comes) == []
    assert not bench.mat.connected
    bench.plugged = True
    left, came = bench.wait(0.5)
    assert (left.kind, came.kind, came.magnet.plain) == (MagnetChange.LEFT, MagnetChange.ARRIVED, False)
    places = sorted(magnet.at for magnet in bench.mat.magnets.resting)
    assert np.abs(np.array(places) - [stays.at, comes.at]).max() < 6


def test_a_calibrated_mat_knows_the_toys_that_were_there_first():
    balls = Ball((50, 70)), Ball((120, 100), False)
    bench = Bench(settings=Settings(tried().calibration), things=[CARD, *balls])
    assert (bench.began, len(bench.mat.magnets.resting)) == ([], 2)
    assert kinds(bench.lift(balls[0])) == [MagnetChange.LEFT]


def test_calibration_finds_stands_under_heavy_shielding_and_doubts_a_ball_on_bare_mat():
    build = Build(through_card=0.08, card_level=0.05, noise=0.15)
    assert on_a_card(build).put(Ball((74, 74))) == []
    bench = on_a_card(build, Settings(tried(build).calibration))
    (stand,), (bare,) = bench.put(Ball((74, 74))), bench.put(Ball((24, 144)))
    assert (stand.magnet.plain, bare.magnet.plain) == (True, False)


@pytest.mark.parametrize(
    ("build", "advice"),
    [
        (Build(), "Good"),
        (Build(Hello(), through_card=0.05, card_level=2), "not felt"),
        (Build(Hello(), through_card=0, card_level=0), "Was the toy on the card"),
        (Build(through_card=0), "emulated mat, and nothing was put on it"),
        (Build(Hello(1, 1), depth_mm=8, through_card=0.1), "only felt right over a sensor"),
    ],
)
def test_the_probe_gives_a_builder_its_verdict(build, advice):
    verdict = tried(build, (72, 72) if build.hello.sensors > 1 else (0, 0))
    assert advice in verdict.advice
    assert (verdict.calibration is not None) == (advice == "Good")


def test_the_probe_says_when_nothing_is_wired():
    bench = Bench()
    bench.mat.magnets.sensors.check_wires(np.zeros((1, 64)))
    with pytest.raises(MatError, match="no sensor is alive"):
        Probe().measure(bench.mat.magnets.sensors)
