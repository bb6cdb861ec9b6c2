"""Rendered video to table events."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

from companion.demo.filming import Film, drawn_face
from models.scene.director import Director
from models.scene.props import Pose
from models.scene.stage import Setting, Stage
from tests.decks import RED
from tests.scenes import calls_on, compared, random_film
from vision.events import Kind
from vision.faces import recognise
from vision.sources import Frame

LEFT, RIGHT, NEAR = (332, 170), (428, 170), (332, 231)
SETTINGS = {
    "angled": Setting(1, (960, 540), 50, 8, "carpet", dark_backs=False),
    "overhead": Setting(2, (960, 540), 88, 0, "wood", card_mm=(63, 88)),
    "dim": Setting(3, (960, 540), 60, -10, "checks", light=0.6, noise=3.5),
}


def table(setting=SETTINGS["angled"]):
    """Three touching cards, the first of which is Ember."""
    director = Director(Stage(setting))
    for side, (card, at) in enumerate(zip(RED.gates, (LEFT, RIGHT, NEAR), strict=True)):
        director.lay(side % 2, director.stage.add_card(drawn_face(card)), at)
    return director, director.stage


class Altered:
    """A film whose pictures are changed on the way."""

    def __init__(self, director, alter=lambda t, picture: picture, rig=None):
        self._film, self._alter = Film(director), alter
        self.rig = rig or self._film.rig

    def frames(self):
        for frame in self._film.frames():
            yield Frame(frame.t, self._alter(frame.t, frame.picture))


def called_right(director, film=None):
    calls = calls_on(film or Film(director))
    assert compared(calls, director.deeds) == ([], [])
    return calls


@pytest.mark.parametrize("name", SETTINGS)
def test_every_event_of_a_battle(name):
    director, stage = table(SETTINGS[name])
    red, blue, green = map(stage.add_toy, ("pyrus", "aquos", "ventus"))
    director.miss(0, red, None)
    director.miss(1, blue, (540, 260))
    director.stand(1, green, (445, 175), opens_after=None)
    director.lift(1, green)
    director.stand(0, red, (308, 168))
    director.stand(1, blue, (356, 174))
    director.lift(0, red)
    director.lift(1, blue)
    director.flip(0, stage.cards[0])
    director.take(0, stage.cards[0])
    calls = called_right(director)
    rolls = [call for call in calls if call.kind in (Kind.STAND, Kind.MISS)]
    assert [roll.attribute for roll in rolls] == ["pyrus", "aquos", "ventus", "pyrus", "aquos"]
    assert [roll.heading[0] > 0 for roll in rolls] == [True, False, False, True, False]
    assert [roll.card_id for roll in rolls] == [None, None, 2, 1, 1]
    assert all(call.sure for call in calls)
    assert recognise(calls[-2].face, {card.name: drawn_face(card) for card in RED.gates}) == ["Ember"]


def test_a_knock_off_comes_just_before_its_stand():
    director, stage = table()
    victim = stage.add_toy("darkus")
    director.stand(1, victim, (445, 172))
    director.stand(0, stage.add_toy("haos"), (441, 172), hitting=victim)
    director.lift(1, victim)
    assert [call.kind for call in called_right(director)[-2:]] == [Kind.KNOCKED_OFF, Kind.STAND]


def test_a_ball_that_knocks_a_toy_off_and_rolls_on_is_a_miss_with_a_knock_off():
    director, stage = table()
    victim, ball = stage.add_toy("ventus"), stage.add_toy("pyrus")
    director.stand(1, victim, (445, 172))
    began, stood = director.t, director.where(victim)
    ball.move(began, lambda t: Pose(60 + 1100 * (t - began), 160, spin=40 * t) if t < began + 1 else None)
    victim.move(began + 0.34, lambda t: replace(stood, y=172 + 150 * min((t - began - 0.34) / 0.6, 1)))
    director.wait(2)
    calls = calls_on(Film(director))[4:]
    assert [(call.kind, call.attribute) for call in calls] == [("knocked_off", "ventus"), ("miss", "pyrus")]


def test_hands_and_what_they_carry_are_not_rolls():
    director, stage = table()
    toy = stage.add_toy("pyrus")
    director.hover(0, LEFT, 0.2, holding=toy)
    director.hover(1, RIGHT, 4)
    director.place(0, toy, (320, 232))
    director.lift(1, toy)
    assert [call.kind for call in called_right(director)[3:]] == [Kind.PLACED]


def test_a_ball_gets_a_moment_to_open_and_a_later_opening_is_reported():
    director, stage = table()
    director.stand(0, stage.add_toy("pyrus"), (315, 170), opens_after=0.45)
    director.stand(1, stage.add_toy("aquos"), (445, 170), opens_after=1.4)
    director.wait(1)
    calls = calls_on(Film(director))[3:]
    assert [(call.kind, call.open) for call in calls] == [("stand", True), ("stand", False), ("opened", True)]


def test_a_stand_on_a_seam_is_not_sure():
    director, stage = table()
    director.stand(0, stage.add_toy("pyrus"), (320, 200.5))
    assert not called_right(director)[-1].sure


def test_a_shoved_card_keeps_its_identity():
    director, stage = table()
    card = stage.cards[1]
    card.hold(director.t + 0.5, replace(director.where(card), x=RIGHT[0] + 7, degrees=274))
    director.hover(1, RIGHT, 0.2)
    director.stand(1, stage.add_toy("aquos"), (450, 170))
    stand = called_right(director)[-1]
    assert stand.card_id == 2
    assert stand.card == pytest.approx((RIGHT[0] + 7, RIGHT[1]), abs=2)


def test_two_cards_put_down_together_are_two_and_one_apart_is_noted():
    director = Director(Stage(SETTINGS["angled"]))
    cards = [director.stage.add_card(drawn_face(card)) for card in RED.gates]
    director.lay(0, cards[0], LEFT)
    director.t -= 1.5
    director.lay(1, cards[1], NEAR)
    director.lay(1, cards[2], (560, 300), askew=30)
    assert [call.touching for call in called_right(director)] == [True, True, False]


def test_a_lamp_a_broad_shadow_and_a_book_cause_no_call():
    director, stage = table()
    began = director.t
    director.wait(4)
    director.stand(0, stage.add_toy("subterra"), (315, 170))
    shade = np.clip(np.linspace(-0.5, 2.5, 960), 0.7, 1).astype(np.float32)[None, :, None]

    def alter(t, picture):
        if t > began + 2:
            cv2.rectangle(picture, (650, 330), (830, 450), (140, 60, 30), -1)
        if t > began + 1:
            picture = (picture * shade).astype(np.uint8)
        return cv2.convertScaleAbs(picture, alpha=1.3) if t > began else picture

    called_right(director, Altered(director, alter))


def trembling(t, picture):
    right, down = np.random.default_rng(int(t * 1000)).normal(0, 0.4, 2)
    return cv2.warpAffine(
        picture, np.array([[1, 0, right], [0, 1, down]]), (960, 540), borderMode=cv2.BORDER_REFLECT
    )


def arm(picture, start, end):
    return cv2.line(picture, start, end, (120, 150, 210), 70)


HABITS = {
    "warming up": lambda t, p: cv2.convertScaleAbs(p, alpha=min(1, 2 * t)),
    "pumping exposure": lambda t, p: cv2.convertScaleAbs(p, alpha=1 + 0.2 * np.sin(3 * t)),
    "hunting focus": lambda t, p: cv2.GaussianBlur(p, (0, 0), 4) if 8.9 < t < 9.6 else p,
    "trembling": trembling,
    "a hand in the first frame": lambda t, p: arm(p, (0, 300), (450, 240)) if t < 0.3 else p,
    "a fidgeting elbow": lambda t, p: arm(p, (900, 540), (800 + int(15 * np.sin(5 * t)), 440)),
    "a fan": lambda t, p: cv2.circle(p, (500 + int(15 * np.sin(9 * t)), 30), 16, (20, 20, 20), -1),
}


@pytest.mark.parametrize("habit", HABITS)
def test_what_cheap_cameras_and_rooms_do_changes_no_call(habit):
    director, stage = table()
    toy = stage.add_toy("pyrus")
    director.stand(0, toy, (308, 168))
    director.lift(0, toy)
    director.flip(0, stage.cards[0])
    director.take(0, stage.cards[0])
    called_right(director, Altered(director, HABITS[habit]))


def test_a_card_is_laid_and_flipped_behind_a_tall_toy():
    director = Director(Stage(Setting(6, (960, 540), 40, 0, "felt")))
    near, far = (director.stage.add_card(drawn_face(card)) for card in RED.gates[:2])
    director.lay(0, near, NEAR)
    director.stand(0, director.stage.add_toy("aquos"), (332, 210))
    director.lay(1, far, LEFT)
    director.flip(1, far)
    face = called_right(director)[-1].face
    assert recognise(face, {card.name: drawn_face(card) for card in RED.gates}) == ["Mesa"]


def test_a_toy_in_front_of_a_flipped_card_is_not_lost_nor_its_own_card_flipped():
    *_, film = random_film(110)
    film.director.t = 19
    film.director.deeds = [deed for deed in film.director.deeds if deed.t < 19.5]
    called_right(film.director, film)


def test_a_face_reads_the_right_way_round_when_the_corners_go_anticlockwise():
    director, stage = table()
    director.flip(0, stage.cards[1])
    rig = Film(director).rig
    face = calls_on(Altered(director, rig=replace(rig, corners=rig.corners[::-1])))[-1].face
    assert recognise(face, {card.name: drawn_face(card) for card in RED.gates}) == ["Mesa"]
