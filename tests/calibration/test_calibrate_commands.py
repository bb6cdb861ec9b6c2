"""The parts of a rig that have a command each, and the doctor."""

import json

import cv2
import numpy as np
import pytest

from calibration import profiles
from calibration.arrays import rectangle
from calibration.rig import Side
from calibration.view import View
from companion.demo.filming import Film
from tests.calibration.rigs import PLACES, SIZE, table
from vision.sources import cameras


@pytest.fixture(autouse=True)
def no_cameras(monkeypatch):
    monkeypatch.setattr(cameras, "find_cameras", list)


@pytest.fixture(scope="module")
def laying(tmp_path_factory):
    """A video of two cards being laid, at 12 frames a second, and the camera that took it."""
    director, path = table(2, elevation=50), tmp_path_factory.mktemp("video") / "laying.avi"
    director.wait(0.5)
    video = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"MJPG"), 12, SIZE)
    for frame in Film(director, 12).frames():
        video.write(frame.picture)
    video.release()
    return path, director.stage.camera


def test_the_field_is_found_from_cards_and_each_command_keeps_the_rest(bakuref, laying, tmp_path):
    path, camera = laying
    cv2.imwrite(str(tmp_path / "paper.png"), np.full((90, 160, 3), (150, 200, 220), np.uint8))
    assert bakuref("calibrate", "seats", "Left", "top", "RIGHT", "--out", "den")[0] == 0
    assert bakuref("calibrate", "white", tmp_path / "paper.png", "--out", "den")[0] == 0
    assert bakuref("calibrate", "cards", path, "--out", "den")[0] == 0
    rig = profiles.load("den")
    first, second = View.of(rig).to_table([camera.pixel(at) for at in PLACES[:2]])
    assert first - second == pytest.approx([96, 0], abs=5)
    assert np.multiply(rig.white, (150, 200, 220)) == pytest.approx(190, abs=1)
    assert rig.seats == (Side.LEFT, Side.TOP, Side.RIGHT)
    assert bakuref("calibrate", "cards", "--card", "58x90", "--out", "den")[0] == 0
    assert profiles.load("den").card_mm == (58, 90)
    assert bakuref("calibrate", "list")[1] == "den: found from the cards, white balance, 3 seats\n"


@pytest.mark.parametrize(
    ("colour", "cause"), [(255, "too bright"), (20, "too dark"), ((20, 40, 230), "colourful")]
)
def test_only_white_paper_sets_the_white(bakuref, tmp_path, colour, cause):
    cv2.imwrite(str(tmp_path / "paper.png"), np.full((90, 160, 3), colour, np.uint8))
    status, _, err = bakuref("calibrate", "white", tmp_path / "paper.png")
    assert (status, cause in err, profiles.profile_names()) == (2, True, [])


def test_the_doctor_measures_a_video_with_no_rig(bakuref, laying):
    path, camera = laying
    status, out, _ = bakuref("doctor", path, "--json", "--seconds", 20)
    listed, *lines = map(json.loads, out.splitlines())
    found = {line["check"]: line for line in lines}
    assert (status, listed["cameras"]) == (0, [])
    assert (found["frame_rate"]["value"], found["frame_rate"]["verdict"]) == (12, "poor")
    assert found["ball_px"]["value"] == pytest.approx(30 * camera.px_per_mm((380, 200)), rel=0.12)
    assert found["ball_px"]["advice"] == "Move the camera closer."
    assert found["elevation"]["value"] == pytest.approx(50, abs=5)


def test_with_no_camera_the_doctor_says_what_to_try(bakuref):
    status, out, _ = bakuref("doctor")
    assert (status, "No camera was found" in out) == (0, True)


@pytest.mark.parametrize("elevation", [35, 60, 88])
def test_a_field_whose_sides_are_swapped_is_asked_about_and_not_saved(bakuref, tmp_path, elevation):
    pixels = map(table(0, elevation=elevation).stage.camera.pixel, rectangle((760, 400)))
    cv2.imwrite(str(tmp_path / "table.png"), np.zeros((*SIZE[::-1], 3), np.uint8))
    words = [
        "calibrate",
        "corners",
        tmp_path / "table.png",
        "--points",
        *(f"{x:.0f},{y:.0f}" for x, y in pixels),
    ]
    status, _, err = bakuref(*words, "--field", "400x760")
    assert (status, "Are the sides swapped?" in err, profiles.profile_names()) == (2, True, [])
    assert [bakuref(*words, "--field", field)[0] for field in ("760x400", "700x450")] == [0, 0]
