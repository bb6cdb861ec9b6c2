"""Calls under what cheap cameras, lamps and rooms do."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

from models.scene.motions import Gait
from tests.vision.tables import LEFT, RIGHT, SETTINGS, called_right, table


def test_a_lamp_a_broad_shadow_and_a_book_cause_no_call():
    director, stage = table()
    began = director.t
    director.wait(4)
    director.stand(0, stage.add_toy("subterra"), (315, 170))
    shade = np.clip(np.linspace(-0.5, 2.5, 854), 0.7, 1).astype(np.float32)[None, :, None]

    def alter(t, picture):
        if t > began + 2:
            cv2.rectangle(picture, (580, 295), (740, 400), (140, 60, 30), -1)
        if t > began + 1:
            picture = (picture * shade).astype(np.uint8)
        return cv2.convertScaleAbs(picture, alpha=1.3) if t > began else picture

    called_right(director, alter=alter)


def trembling(t, picture):
    right, down = np.random.default_rng(int(t * 1000)).normal(0, 0.4, 2)
    return cv2.warpAffine(
        picture, np.array([[1, 0, right], [0, 1, down]]), picture.shape[1::-1], borderMode=cv2.BORDER_REFLECT
    )


def arm(picture, start, end):
    return cv2.line(picture, start, end, (120, 150, 210), 70)


HABITS = {
    "pumping exposure": lambda t, p: cv2.convertScaleAbs(p, alpha=1 + 0.2 * np.sin(3 * t)),
    "hunting focus": lambda t, p: cv2.GaussianBlur(p, (0, 0), 4) if 7.4 < t < 8.1 else p,
    "trembling": trembling,
    "a hand in the first frame": lambda t, p: arm(p, (0, 270), (400, 215)) if t < 0.3 else p,
    "a fidgeting elbow": lambda t, p: arm(p, (800, 480), (710 + int(15 * np.sin(5 * t)), 390)),
    "a fan": lambda t, p: cv2.circle(p, (440 + int(15 * np.sin(9 * t)), 30), 16, (20, 20, 20), -1),
}


@pytest.mark.parametrize("habit", HABITS)
def test_what_cheap_cameras_and_rooms_do_changes_no_call(habit):
    director, stage = table(places=(LEFT, RIGHT))
    toy = stage.add_toy("pyrus")
    director.stand(0, toy, (308, 168))
    director.lift(0, toy)
    director.flip(0, stage.cards[0])
    director.take(0, stage.cards[0])
    called_right(director, alter=HABITS[habit])


@pytest.mark.parametrize(
    ("fps", "changes"),
    [
        (15, {"shutter_s": 1 / 45}),
        (60, {}),
        (30, {"flicker": 0.1, "table": "felt", "light": 1.1}),
        (30, {"elevation": 25}),
        (24, {"size": (1920, 1080)}),
    ],
    ids=["15 fps", "60 fps", "flicker", "low", "1080p"],
)
def test_any_usual_camera_will_do(fps, changes):
    director, stage = table(replace(SETTINGS["angled"], **changes), places=(LEFT, RIGHT))
    director.miss(1, stage.add_toy("ventus"), None, Gait(speed=800))
    director.stand(0, stage.add_toy("pyrus"), (312, 170), gait=Gait(speed=800))
    director.flip(1, stage.cards[1])
    assert all(call.sure for call in called_right(director, fps=fps))
