"""Rendered video to table events."""

from dataclasses import replace

import numpy as np
import pytest

from companion.demo.filming import Film, drawn_face
from models.classes import ATTRIBUTES
from models.scene.director import Director
from models.scene.props import Pose
from models.scene.stage import Setting, Stage
from tests.support.decks import RED
from tests.support.scoring import calls_among, events_on
from tests.vision.tables import LEFT, NEAR, RIGHT, SETTINGS, called_right, named, table
from vision.detection.detector import Detection, Detector
from vision.observations import Kind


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
    assert all(call.sure for call in calls if call.is_open is not False)
    assert named(calls[-2].face) == ("Ember",)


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
    calls = calls_among(events_on(director))[4:]
    assert [(call.kind, call.attribute) for call in calls] == [("knocked_off", "ventus"), ("miss", "pyrus")]


def test_hands_and_what_they_carry_are_not_rolls():
    director, stage = table()
    toy = stage.add_toy("pyrus")
    director.hover(0, LEFT, 0.2, holding=toy)
    director.hover(1, RIGHT, 4)
    director.place(0, toy, (320, 232))
    director.lift(1, toy)
    assert [call.kind for call in called_right(director)[3:]] == [Kind.PLACED]


def test_a_hand_held_still_over_the_cards_causes_no_call():
    director, stage = table()
    director.stand(0, stage.add_toy("pyrus"), (315, 170))
    director.hover(1, (340, 190), 8)
    assert called_right(director, fps=15)[-1].kind is Kind.STAND


def test_a_ball_gets_a_moment_to_open_and_a_later_opening_is_reported():
    director, stage = table()
    director.stand(0, stage.add_toy("pyrus"), (315, 170), opens_after=0.45)
    director.stand(1, stage.add_toy("aquos"), (445, 170), opens_after=1.4)
    director.wait(1)
    calls = calls_among(events_on(director))[3:]
    assert [(call.kind, call.is_open) for call in calls] == [
        ("stand", True),
        ("stand", False),
        ("opened", True),
    ]


def test_a_stand_on_a_seam_is_not_sure():
    director, stage = table(SETTINGS["overhead"])
    director.stand(0, stage.add_toy("pyrus"), (320, 200.5))
    stand = called_right(director)[-1]
    assert not stand.sure
    assert {card for card, chance in stand.on_cards.items() if chance > 0.1} == {1, 3}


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


def test_a_card_is_laid_and_flipped_behind_a_tall_toy():
    director = Director(Stage(Setting(6, (960, 540), 40, 0, "felt")))
    near, far = (director.stage.add_card(drawn_face(card)) for card in RED.gates[:2])
    director.lay(0, near, NEAR)
    director.stand(0, director.stage.add_toy("aquos"), (332, 210))
    director.lay(1, far, LEFT)
    director.flip(1, far)
    face = called_right(director)[-1].face
    assert named(face)[0] == "Mesa"  # The toy hides half of it, so rivals may be offered.


def test_a_flip_is_seen_though_the_faces_art_passes_for_a_toy():
    director, stage = table(Setting(12, (768, 432), 62, 5, "felt"), places=(LEFT,))
    director.flip(0, stage.cards[0])
    detector, flipped = Detector(), director.t - 1
    art = Detection(np.array([[34.0, 36], [94, 92]]), 0.6, 1, np.eye(6)[ATTRIBUTES.index("ventus")])

    def deceive(t, picture):
        if t > flipped:
            detector.detect = lambda *_: [art]
        return picture

    assert called_right(director, alter=deceive, detector=detector)[-1].kind is Kind.CARD_FLIPPED


def test_a_toy_that_cannot_be_made_out_is_likelier_black_than_grey():
    director, stage = table(places=(LEFT,))
    director.stand(0, stage.add_toy("darkus"), (320, 170))
    detector, colours = Detector(), np.array([0, 0, 0, 0.55, 0.45, 0])
    detect = detector.detect

    def rolling(seen):
        return not seen.is_open and seen.strength > 0.5

    detector.detect = lambda *how: [replace(each, colours=colours) for each in detect(*how) if rolling(each)]
    stand = calls_among(events_on(director, detector=detector))[-1]
    assert (stand.kind, stand.attribute) == (Kind.STAND, "darkus")


def test_a_face_reads_the_right_way_round_when_the_corners_go_anticlockwise():
    director, stage = table()
    director.flip(0, stage.cards[1])
    rig = Film(director).rig
    face = calls_among(events_on(director, rig=replace(rig, corners=rig.corners[::-1])))[-1].face
    assert named(face) == ("Mesa",)


def test_calls_carry_pictures_and_the_table_is_reported_when_it_rests():
    director, stage = table(places=(LEFT, RIGHT))
    director.stand(0, stage.add_toy("aquos"), (445, 170))
    director.flip(1, stage.cards[0])
    *_, stand, rest, flip, last = events_on(director)
    assert stand.picture.shape == stand.behind.shape
    middle = len(stand.picture) // 2
    assert np.abs(stand.picture[middle, middle].astype(int) - stand.behind[middle, middle]).max() > 30
    assert [(toy.card_id, toy.open > 0.5) for toy in rest.table.toys] == [(2, True)]
    assert [(card.id, card.face_up > 0.5) for card in last.table.cards] == [(1, True), (2, False)]
    assert flip.picture.size
    assert last.picture.size


def test_a_card_laid_face_up_in_a_battle_is_no_gate():
    director, stage = table(places=(LEFT, RIGHT))
    director.flip(0, stage.cards[0])
    director.lay(1, stage.add_card(drawn_face(RED.gates[2])), NEAR, face_up=True)
    assert [call.face_up > 0.5 for call in called_right(director)] == [False, False, True, True]
