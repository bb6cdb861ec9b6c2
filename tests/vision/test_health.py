from dataclasses import replace

import cv2
import numpy as np
import pytest

from calibration.boards.patterns import Board
from calibration.rig import Rig
from companion.demo.filming import Film
from tests.calibration.boards import HD, camera_at, lens_of, on_table
from tests.calibration.rigs import table
from vision.health import Checkup, Grade
from vision.sources import Frame


@pytest.fixture(scope="module")
def scene():
    director = table(4, size=HD)
    return Film(director).rig, director.stage.picture(director.t + 1)


def findings(rig, picture):
    return {each.name: each for each in Checkup(rig, Frame(0, picture), Board()).findings()}


FAULTS = {
    None: lambda picture: picture,
    "blur_px": lambda picture: cv2.GaussianBlur(picture, (0, 0), 3.5),
    "brightness": lambda picture: picture // 8,
    "glare": lambda picture: cv2.circle(picture.copy(), (850, 400), 90, (255, 255, 255), -1),
    "ball_px": lambda picture: cv2.resize(picture, (512, 288), interpolation=cv2.INTER_AREA),
}


@pytest.mark.parametrize("name", FAULTS)
def test_each_fault_is_named_and_no_other(scene, name):
    found = findings(scene[0], FAULTS[name](scene[1])).values()
    faulty = {each.name: each.verdict for each in found if each.value is not None and each.advice}
    assert faulty == ({name: Grade.POOR} if name else {})


def test_a_board_shows_how_far_off_a_rig_is():
    camera = camera_at(30)
    picture = on_table(camera, lens_of(0))
    rig = Rig(HD, tuple(map(tuple, camera.corners.tolist())))
    assert findings(rig, picture)["error_mm"].value < 0.3
    assert findings(rig, picture)["elevation"].advice.startswith("Raise the camera")
    assert findings(replace(rig, field_mm=(860, 400)), picture)["error_mm"].verdict is Grade.POOR
    assert findings(Rig(), picture)["elevation"].value == pytest.approx(30, abs=2)


def test_a_black_picture_gives_advice_and_no_figures():
    found = findings(Rig(), np.zeros((360, 640, 3), np.uint8))
    assert found["brightness"].advice == "Add light."
    assert {found[name].verdict for name in ("blur_px", "ball_px", "error_mm")} == {Grade.UNKNOWN}
