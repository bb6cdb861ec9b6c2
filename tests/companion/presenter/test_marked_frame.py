"""The live picture."""

import cv2
import numpy as np
import pytest

from companion.presenter.match.marked_frame import marked_frame
from models.scene.director import Director
from models.scene.stage import Setting, Stage
from tests.support.troubles import Footage
from vision.pipeline import watch


def shown(*troubles):
    footage = Footage(Director(Stage(Setting(1, (854, 480), 45, 12, table="flowers"))), troubles=troubles)
    frame, scene, _ = next(watch(footage, footage.rig))
    return marked_frame(frame, scene, {}).picture


@pytest.mark.parametrize("mounting", ["sideways", "upside down", "squeezed"])
def test_the_table_is_shown_upright_however_the_camera_is_mounted(mounting):
    usual, other = shown(), shown(mounting)
    assert other.shape[1] / other.shape[0] == pytest.approx(854 / 480, abs=0.01)
    assert np.abs(cv2.resize(other, usual.shape[1::-1]).astype(int) - usual).mean() < 8
