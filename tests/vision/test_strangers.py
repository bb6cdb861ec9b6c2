"""Cards and toys of any look, what is learnt of them, and what is said when they cannot be seen."""

import numpy as np
import pytest

from companion.demo.filming import drawn_face
from models.classes import CARDS
from models.scene import mess
from models.scene.cards import card_back
from models.scene.director import Director
from models.scene.motions import Gait
from models.scene.sprites import Sprite
from models.scene.stage import Setting, Stage
from models.scene.toys import Figure
from tests.support.decks import RED
from tests.support.drills import Drill, Finished
from tests.support.scoring import ROLLS, calls_among, compared, observed
from tests.support.troubles import Footage
from tests.vision.tables import LEFT, NEAR, RIGHT, called_right, table
from vision.detection.detector import Detector
from vision.detection.segmenter import Segmenter
from vision.lessons import Lessons
from vision.observations import Kind
from vision.tracking import blind_spots

WOOD = Setting(4, (854, 480), 65, 4, "wood")
FACE = drawn_face(RED.gates[0])
PRINTED = card_back(np.random.default_rng(5), dark=True)


def plain(*colour):
    return np.full((95, 60, 3), colour, np.uint8)


class BlindToCards(Segmenter):
    def cells(self, picture, earlier):
        cells = super().cells(picture, earlier)
        cells[..., CARDS] = 0
        return cells


def watched(director, alter=Footage.alter, **how):
    footage = Footage(director, 24, alter=alter)
    return observed(footage, footage.rig, **how)


def tapping(director, lessons, t, at, height=0):
    def alter(now, picture, taps=[t]):  # noqa: B006
        if taps and now > taps[0]:
            camera, _ = director.stage.camera, taps.pop()
            lessons.point_at(tuple(camera.pixel(at, height) / camera.size))
        return picture

    return alter


def two_cards(backs, *, early=False):
    director = Director(Stage(WOOD))
    for side, (back, at) in enumerate(zip(backs, (LEFT, RIGHT), strict=True)):
        card = director.stage.add_card(FACE, back)
        mess.already_down(director, card, at) if early else director.lay(side, card, at)
    return director, director.stage


@pytest.mark.parametrize("backs", [(plain(12, 12, 12), plain(245, 245, 245)), (plain(170, 60, 20), PRINTED)])
def test_each_player_may_have_sleeves_of_their_own(backs):
    director, stage = two_cards(backs)
    director.hover(0, LEFT, 0.3)
    director.stand(0, toy := stage.add_toy("darkus"), (320, 172))
    director.lift(1, toy)
    director.flip(0, stage.cards[0])
    director.take(1, stage.cards[1])
    calls = called_right(director, fps=24)
    assert all(call.sure for call in calls)
    assert [call.face_up < 0.5 for call in calls[:2]] == [True, True]


def test_plain_cards_that_were_down_before_the_first_frame_are_found():
    director, stage = two_cards([plain(40, 130, 30)] * 2, early=True)
    director.stand(0, stage.add_toy("pyrus"), (445, 170))
    assert called_right(director, fps=24)[-1].sure


def test_pearl_clear_and_metal_toys_stand_and_miss():
    director, stage = table(WOOD)
    pearl, clear, metal = (
        stage.add_toy("aquos", Finished(Figure("aquos", stage.random), n)) for n in (3, 0, 5)
    )
    director.stand(0, pearl, (310, 170))
    director.stand(1, clear, (445, 170))
    director.miss(0, metal, None)
    called_right(director, fps=24)


def test_a_hard_shot_from_close_by_is_a_roll():
    director, stage = table(WOOD)
    director.stand(1, stage.add_toy("ventus"), (445, 170), gait=Gait(1600, run_up=150))
    assert called_right(director)[-1].heading[0] < 0


def test_with_the_card_network_off_a_card_is_still_what_a_hand_left():
    director, stage = two_cards([plain(12, 12, 12), PRINTED])
    director.stand(0, stage.add_toy("pyrus"), (445, 170))
    assert compared(calls_among(watched(director, segmenter=BlindToCards())), director.deeds) == ([], [])


def test_with_no_card_seen_no_call_is_sure_and_the_first_roll_brings_a_warning():
    director, stage = two_cards([plain(12, 12, 12)] * 2, early=True)
    director.stand(0, ball := stage.add_toy("haos"), (320, 170), opens_after=None)
    director.lift(0, ball)
    director.stand(1, stage.add_toy("aquos"), (445, 170))
    events = watched(director, segmenter=BlindToCards())
    assert [(call.kind, call.sure) for call in calls_among(events)] == [(Kind.MISS, False)] * 2
    warnings = [event.fields()["why"] for event in events if event.kind is Kind.VIEW_DOUBTED]
    assert warnings == [blind_spots.NO_CARD, blind_spots.OPENED_ON_NOTHING]


def test_with_the_card_network_off_a_drill_has_no_sure_wrong_roll():
    drill = Drill(8)
    calls = calls_among(observed(drill.footage, drill.footage.rig, segmenter=BlindToCards()))
    assert sum(call.kind in ROLLS for call in calls) > 5
    assert not [call for call in compared(calls, drill.director.deeds)[1] if call.sure and call.kind in ROLLS]


def test_something_left_where_the_first_card_goes_is_asked_about_until_a_card_comes():
    director = Director(Stage(WOOD))
    note = director.stage.add_thing(Sprite(np.full((70, 130, 4), (90, 20, 120, 255), np.uint8), (65, 35), 1))
    mess.set_down(director, 0, note, (400, 290))
    director.wait(1)
    director.lay(1, director.stage.add_card(FACE), RIGHT)
    said = [(event.kind, event.why) for event in watched(director) if event.is_call]
    assert said == [
        (Kind.VIEW_DOUBTED, blind_spots.UNKNOWN_THING),
        (Kind.VIEW_TRUSTED, ""),
        (Kind.CARD_LAID, ""),
    ]


def test_light_that_moves_everywhere_and_cannot_be_taken_out_is_said_to():
    director, _ = table(WOOD, places=[NEAR])
    began, random = director.t, np.random.default_rng(0)
    director.wait(4)

    def disco(t, picture):
        for x, y in random.integers((0, 0), (854, 480), (45 * (t > began), 2)):
            picture[y : y + 22, x : x + 22] = random.integers(255, size=3)
        return picture

    assert blind_spots.RESTLESS in [event.why for event in watched(director, disco)]


def test_one_tap_teaches_a_card_that_was_missed_and_its_back_is_kept():
    director, stage = two_cards([PRINTED, plain(12, 12, 12)], early=True)
    director.wait(0.5)
    director.stand(0, stage.add_toy("pyrus"), (315, 172))
    lessons = Lessons(learned=(kept := []).append)
    events = watched(
        director, tapping(director, lessons, 0.6, (340, 160)), segmenter=BlindToCards(), lessons=lessons
    )
    laid, stand = calls_among(events)
    assert laid.at == pytest.approx(LEFT, abs=4)
    assert (stand.kind, stand.card_id, stand.sure) == (Kind.STAND, laid.card_id, True)
    assert len(kept) == 1


def test_a_back_from_an_earlier_game_is_sure_from_the_first_frame_and_not_learnt_twice():
    def game(lessons):
        director, stage = two_cards([PRINTED, PRINTED], early=True)
        director.stand(0, stage.add_toy("pyrus"), (445, 170))
        return calls_among(watched(director, lessons=lessons))

    kept = []
    assert not game(Lessons(learned=kept.append))[0].sure
    assert game(Lessons(list(kept), kept.append))[0].sure
    assert len(kept) == 1


def test_one_tap_teaches_a_toy_that_was_missed():
    director, stage = table(WOOD, places=[RIGHT])
    director.place(0, stage.add_toy("darkus"), (445, 170))
    detector, lessons = Detector(), Lessons()
    detector.detect = lambda *_: []
    alter = tapping(director, lessons, director.t + 0.3, (445, 170), 15)
    director.wait(1)
    director.lay(0, stage.add_card(FACE), LEFT)
    rest = watched(director, alter, detector=detector, lessons=lessons)[-1]
    assert [toy.card_id for toy in rest.table.toys] == [1]


@pytest.mark.parametrize("at", [RIGHT, (250, 280)])
def test_a_tap_on_an_empty_card_or_the_bare_table_teaches_nothing(at):
    director, stage = table(WOOD, places=[RIGHT])
    alter = tapping(director, lessons := Lessons(), director.t + 0.3, at)
    director.wait(1)
    director.lay(0, stage.add_card(FACE), LEFT)
    rest = watched(director, alter, lessons=lessons)[-1].table
    assert (len(rest.cards), rest.toys) == (2, ())


@pytest.mark.parametrize(("back", "early"), [(plain(12, 12, 12), True), (PRINTED, True), (PRINTED, False)])
def test_with_no_rig_a_tap_on_a_card_that_was_missed_finds_the_table(back, early):
    director, stage = two_cards([back] * 2, early=early)
    director.wait(0.5)
    alter = tapping(director, lessons := Lessons(), director.t - 0.2, np.add(RIGHT, (12, -8)))
    director.stand(0, stage.add_toy("pyrus"), (445, 170))
    footage = Footage(director, 24, alter=alter)
    calls = calls_among(observed(footage, None, segmenter=BlindToCards(), lessons=lessons))
    assert [calls[0].kind, calls[-1].kind] == [Kind.CARD_LAID, Kind.STAND]
    assert calls[-1].card_id == calls[0].card_id
