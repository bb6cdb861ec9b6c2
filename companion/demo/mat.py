"""An emulated mat under a rendered scene, for the demo and for measuring."""

import math
from collections.abc import Callable, Iterator
from dataclasses import replace

import numpy as np

from calibration.rig import Point
from firmware_bridge.emulator import Ball, Board, Build, EmulatedFeed, Steel
from firmware_bridge.mat import Mat
from firmware_bridge.settings import Settings
from models.scene.stage import FIELD_MM, Stage

_FIRST_SENSOR = (FIELD_MM[0] / 2 - 84, FIELD_MM[1] / 2 - 115)  # Under the first six cards.
_OUT_OF_REACH_MM = 200
_CARRIED_MM = 40


def _on_mat(at: Point) -> Point:
    return at[0] - _FIRST_SENSOR[0], at[1] - _FIRST_SENSOR[1]


def mat_under(
    stage: Stage, build: Build | None = None, plugged: Callable[[float], bool] = lambda _: True
) -> Mat:
    """Neither calibrated nor aligned: it finds its place from the first stands, as a real one would."""
    build = build or Build()
    random = np.random.default_rng(build.seed)
    magnets = [
        Ball((0, 0), bool(random.integers(2)), random.uniform(-0.1, 0.1), strength=random.uniform(0.8, 1.25))
        for _ in stage.toys
    ]

    def scene(t: float) -> Iterator[Ball | Steel]:
        for card in stage.cards:
            if (pose := card.pose(t)) and not pose.height:
                yield Steel(_on_mat(pose.at), stage.setting.card_mm[::-1])
        for toy, magnet in zip(stage.toys, magnets, strict=True):
            pose = toy.pose(t)
            if pose and math.dist(_on_mat(pose.at), (84, 84)) < _OUT_OF_REACH_MM:
                # Opening pulls the magnet down onto the steel, however the ball had rolled.
                roll = magnet.roll if pose.shown else pose.spin
                yield replace(magnet, at=_on_mat(pose.at), roll=roll, height=_CARRIED_MM * bool(pose.height))

    return Mat(EmulatedFeed(Board(scene, build), plugged), Settings())
