"""Calls amid the mess of real play."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

from companion.demo.filming import drawn_face
from models.scene import mess
from models.scene.director import Director
from models.scene.motions import Gait, glide
from models.scene.props import Pose
from models.scene.sprites import Sprite
from models.scene.stage import Setting, Stage
from models.scene.tables import BOLD_TABLES
from models.scene.things import mug, support_piece
from tests.support.decks import RED
from tests.support.scoring import calls_among, compared, events_on, observed
from tests.support.troubles import Footage
from tests.vision.tables import LEFT, NEAR, RIGHT, SETTINGS, called_right, named, table
from vision.observations import Kind
from vision.settings import Settings
from vision.tracking.track import Sighting, Track

DARK_BACKS = replace(SETTINGS["angled"], dark_backs=True)  # Its own have no edge against its carpet.
PAIR = (LEFT, RIGHT)


def test_bouncing_and_wobbling_rolls():
    director, stage = table(places=PAIR)
    director.stand(0, stage.add_toy("pyrus"), (315, 170), gait=Gait(bounce=30))
    director.miss(1, stage.add_toy("aquos"), None, Gait(bounce=20, wobble=6))
    director.stand(1, stage.add_toy("ventus"), (445, 170), gait=Gait(wobble=9))
    assert all(call.sure for call in called_right(director))


def test_a_ball_that_opens_and_slides_off_is_a_miss():
    director, stage = table(places=PAIR)
    mess.slide_off(director, 0, stage.add_toy("pyrus"), (450, 175), (525, 180))
    assert called_right(director)[-1].sure


def test_a_toy_that_topples_off_after_its_call_shows_in_the_table_at_rest():
    director, stage = table(places=PAIR)
    toy = stage.add_toy("aquos")
    director.stand(1, toy, (455, 170))
    toy.hold(director.t, replace(director.where(toy), x=505))
    director.wait(1)
    assert called_right(director)[-1].kind == "stand"


def test_a_ball_grabbed_past_the_cards_is_a_miss_and_one_grabbed_before_them_is_asked():
    director, stage = table(places=PAIR)
    mess.grab(director, 0, stage.add_toy("pyrus"), (600, 300))
    mess.grab(director, 1, stage.add_toy("aquos"), (540, 180))
    director.wait(0.5)
    assert [call.sure for call in called_right(director)[2:]] == [True, False]


def test_a_toy_lifted_to_be_read_and_a_support_piece_are_not_rolls():
    director, stage = table(places=PAIR)
    toy = stage.add_toy("ventus")
    director.stand(0, toy, (310, 170))
    mess.read(director, 0, toy)
    mess.set_down(director, 1, stage.add_thing(support_piece(stage.random)), (360, 172))
    kinds = [call.kind for call in calls_among(events_on(director))[2:]]
    assert kinds[:2] == ["stand", "placed"]
    assert set(kinds[2:]) <= {"placed"}


def test_a_card_turned_in_the_hand_is_taken_and_never_flipped():
    director, stage = table(places=PAIR)
    mess.turn_in_hand(director, 0, stage.cards[0], seconds=3)
    assert called_right(director)[-1].card_id == 1


def test_mugs_and_piles_cause_no_call():
    director, stage = table()
    mess.set_down(director, 1, stage.add_thing(mug(np.radians(50), stage.random)), (600, 90))
    for card in stage.cards[::2]:
        director.flip(0, card)
        mess.pile(director, 0, card, (110, 340))
    director.stand(1, stage.add_toy("pyrus"), (445, 170))
    called_right(director)


def test_a_stand_does_not_wait_for_a_hand_elsewhere():
    director, stage = table(places=PAIR)
    began = director.t
    director.hover(1, (600, 90), 4)
    end, director.t = director.t, began + 0.5
    director.stand(0, stage.add_toy("pyrus"), (310, 170))
    director.t = end
    assert called_right(director)[-1].t - director.deeds[-1].t < 0.5


def test_a_face_is_read_in_the_hand_and_on_a_won_pile():
    director, stage = table(SETTINGS["overhead"])
    mess.turn_in_hand(director, 0, stage.cards[0], seconds=1.5)
    director.take(1, stage.cards[1])
    director.visit(1, Pose(690, 350, degrees=95, shown=True), bringing=stage.cards[1])
    events = events_on(director)
    shown = {(event.card_id, *named(event.face)) for event in events if event.kind is Kind.CARD_SHOWN}
    assert {each for each in shown if each[0] and each[1:]} == {(1, "Ember"), (2, "Mesa")}
    assert [card.piled for card in events[-1].table.cards] == [False, True]


def test_play_can_start_with_cards_toys_and_a_hand_in_view():
    director = Director(Stage(DARK_BACKS))
    stage = director.stage
    for card, at in zip(RED.gates, PAIR, strict=False):
        mess.already_down(director, stage.add_card(drawn_face(card)), at)
    stage.add_toy("aquos").hold(-1, Pose(310, 170, shown=True))
    director.t = -0.5
    director.hover(1, RIGHT, 0.8)
    events = events_on(director)
    assert [call.kind for call in calls_among(events)] == [Kind.CARD_LAID] * 2
    assert [(toy.card_id, toy.attribute) for toy in events[-1].table.toys] == [(1, "aquos")]


@pytest.mark.parametrize("top", BOLD_TABLES)
def test_a_bold_bare_table_gets_no_call(top):
    director = Director(Stage(Setting(4, (854, 480), table=top)))
    director.hover(0, LEFT, 0.3)
    assert not calls_among(events_on(director, fps=15))


@pytest.mark.parametrize("first", ["stand", "miss"])
@pytest.mark.parametrize("after", [0.25, 0.7])
def test_a_roll_right_after_another(first, after):
    director, stage = table(places=PAIR)
    began, red = director.t, stage.add_toy("pyrus")
    if first == "stand":
        director.stand(0, red, (310, 170), gait=Gait(speed=500))
    else:
        director.miss(0, red, (420, 330), Gait(speed=500))
        red.hold(began + 2.2, red.pose(began + 2))
    end, director.t = director.t, began + after
    director.stand(1, stage.add_toy("aquos"), (450, 168), gait=Gait(speed=500))
    director.t = max(end, director.t)
    rolls = called_right(director)[2:]
    assert [(roll.attribute, roll.sure, roll.heading[0] > 0) for roll in rolls] == [
        ("pyrus", True, True),
        ("aquos", True, False),
    ]


def test_askew_cards_and_a_card_shoved_well_aside():
    director = Director(Stage(SETTINGS["overhead"]))
    stage = director.stage
    for card, at, askew in zip(RED.gates, ((325, 170), (430, 172)), (12, -9), strict=False):
        director.lay(0, stage.add_card(drawn_face(card)), at, askew)
    mess.shove(director, 1, stage.cards[1], (25, 18), 20)
    director.stand(1, stage.add_toy("pyrus"), (465, 190))
    stand = called_right(director)[-1]
    assert (stand.card_id, stand.card) == (2, pytest.approx((455, 190), abs=3))


@pytest.mark.parametrize("name", SETTINGS)
def test_a_game_begun_with_cards_already_down(name):
    director = Director(Stage(replace(SETTINGS[name], dark_backs=True)))
    stage, toy = director.stage, director.stage.add_toy("pyrus")
    for card, at in zip(RED.gates, (LEFT, RIGHT, (NEAR[0], NEAR[1] + 3)), strict=True):
        mess.already_down(director, stage.add_card(drawn_face(card)), at)
    director.stand(0, toy, (310, 170))
    director.lift(0, toy)
    director.flip(0, stage.cards[0])
    director.take(0, stage.cards[0])
    director.lay(1, stage.add_card(drawn_face(RED.gates[0])), LEFT)
    assert all(call.sure for call in called_right(director)[1:] if call.kind is not Kind.STAND)


def test_black_twins_on_black_cards():
    director, stage = table(SETTINGS["overhead"], PAIR)
    toys = [stage.add_toy("darkus") for _ in range(3)]
    director.stand(0, toys[0], (308, 170))
    director.stand(1, toys[1], (445, 170), opens_after=None)
    director.lift(1, toys[1])
    director.stand(1, toys[2], (358, 172))
    assert [call.attribute for call in called_right(director)[2:]] == ["darkus"] * 3


def test_a_card_goes_and_the_next_comes_behind_a_tall_toy():
    director, stage = table(replace(DARK_BACKS, elevation=30, turn=0))
    director.stand(0, stage.add_toy("darkus"), (310, 215))
    director.take(0, stage.cards[0])
    director.lay(1, stage.add_card(drawn_face(RED.gates[0])), LEFT)
    called_right(director)


def test_a_card_that_a_toy_hides_almost_wholly_is_not_taken():
    director, stage = table(replace(SETTINGS["angled"], elevation=30, turn=0))
    director.stand(0, stage.add_toy("darkus", Tower(stage.add_toy("darkus").figure)), (325, 210))
    director.wait(2)
    called_right(director)


class Tower:
    """A toy that opens to one and a half times the usual size."""

    def __init__(self, figure):
        self.attribute, self.radius, self.closed = figure.attribute, figure.radius, figure.closed
        self._figure = figure

    def open(self, elevation, facing):
        sprite = self._figure.open(elevation, facing)
        return Sprite(sprite.picture, sprite.anchor, sprite.px_per_mm / 1.5)


def test_a_card_is_taken_from_where_a_shadow_lay_when_the_table_was_bare():
    director, stage = table(replace(SETTINGS["overhead"], table="carpet"), PAIR)
    director.wait(1.5)
    director.take(0, stage.cards[0])
    director.lay(1, stage.add_card(drawn_face(RED.gates[0])), LEFT)

    def shadowed(t, picture):
        if t < director.deeds[1].t + 0.3:
            picture[100:330, 280:440] = picture[100:330, 280:440] * 0.6
        return picture

    called_right(director, alter=shadowed)


def test_a_toy_knocks_off_its_twin():
    director, stage = table(places=PAIR)
    first, second = stage.add_toy("aquos"), stage.add_toy("aquos")
    director.stand(0, first, (445, 170))
    director.stand(1, second, (449, 170), hitting=first)
    assert [call.kind for call in called_right(director)[-2:]] == [Kind.KNOCKED_OFF, Kind.STAND]


def test_a_table_tiled_with_things_like_cards_gets_no_call():
    tile = cv2.copyMakeBorder(cv2.resize(drawn_face(RED.gates[1]), (60, 95))[..., :3], 9, 9, 9, 9, 0, value=0)
    director = Director(Stage(Setting(2, (854, 480), 80, dark_backs=False), np.tile(tile, (12, 22, 1))))
    assert not calls_among(events_on(director, fps=15))


def test_a_card_that_passes_by_after_a_lull_is_not_laid():
    director, stage = table(places=[LEFT])
    director.wait(4)
    card = stage.add_card(drawn_face(RED.gates[1]))
    glide(card, director.t, 0.3, Pose(150, 60, degrees=90), Pose(700, 60, degrees=90), 0)
    card.hold(director.t + 0.3, None)
    director.wait(1)
    called_right(director)


def test_a_card_moved_from_the_side_to_the_middle_is_laid_and_not_piled():
    director, stage = table(places=[(120, 300)])
    director.take(0, stage.cards[0])
    director.lay(0, stage.cards[0], RIGHT)
    called_right(director)


def test_a_back_that_seemed_put_aside_is_in_the_game_once_a_ball_stands_on_it():
    director, stage = table(places=[RIGHT])
    director.take(0, stage.cards[0])
    director.lay(0, stage.cards[0], (220, 250))
    director.stand(1, stage.add_toy("aquos"), (230, 250))
    *_, laid, stand = calls_among(events_on(director))
    assert (laid.kind, stand.kind, stand.card_id) == (Kind.CARD_LAID, Kind.STAND, laid.card_id)


@pytest.mark.parametrize("light", [0.55, 1.5])
def test_a_roll_is_followed_through_a_shadow_that_comes_or_goes_just_then(light):
    director, stage = table(replace(SETTINGS["angled"], light=0.7), PAIR)
    shot = director.t + 0.65

    def alter(t, picture):
        picture[150:, 200:480] = cv2.convertScaleAbs(picture[150:, 200:480], alpha=light if t > shot else 1)
        return picture

    director.stand(0, stage.add_toy("pyrus"), (445, 170))
    assert called_right(director, alter=alter)[-1].sure


def test_a_ball_is_followed_across_a_gap_in_the_frames():
    director, stage = table(places=PAIR)
    director.stand(0, stage.add_toy("pyrus"), (445, 170), gait=Gait(speed=600))
    footage, stops = Footage(director), director.deeds[-1].t
    frames = footage.only
    footage.only = lambda wanted: frames(lambda t: wanted(t) and not 0.15 < stops - t < 0.45)
    assert compared(calls_among(observed(footage, footage.rig)), director.deeds) == ([], [])


def test_a_card_that_was_passed_over_is_laid_once_a_ball_opens_on_it():
    director = Director(Stage(DARK_BACKS))
    mess.already_down(director, director.stage.add_card(drawn_face(RED.gates[0])), RIGHT)
    director.stand(0, director.stage.add_toy("aquos"), (445, 170))
    footage = Footage(director)
    laid, stand = calls_among(observed(footage, footage.rig, settings=Settings(unchanged_card_share=1)))
    assert (laid.kind, stand.kind, stand.card_id) == (Kind.CARD_LAID, Kind.STAND, laid.card_id)
    assert laid.t == stand.t


@pytest.mark.parametrize(("smear", "rolled"), [((70, 5), True), ((5, 70), False), ((0, 0), False)])
def test_three_far_blurs_are_a_ball_only_if_they_streak_along_their_course(smear, rolled):
    track = Track([Sighting(n / 15, np.array([80 * n, 0]), smear=np.array(smear)) for n in range(3)])
    assert (track.chance > 0.6) == rolled


def test_a_card_that_was_first_seen_behind_a_toy_is_seen_to_go():
    director = Director(Stage(replace(DARK_BACKS, elevation=38, turn=0)))
    for at in (LEFT, NEAR):
        mess.already_down(director, director.stage.add_card(drawn_face(RED.gates[0])), at)
    director.stage.add_toy("aquos").hold(-1, Pose(305, 218, shown=True))
    director.take(1, director.stage.cards[0])
    director.wait(1)
    called_right(director)


def test_a_short_roll_that_hops_is_a_miss():
    director, stage = table(replace(SETTINGS["angled"], elevation=35), PAIR)
    director.miss(0, stage.add_toy("subterra"), (225, 185), Gait(speed=900, bounce=25))
    called_right(director)


def test_a_sleeve_whose_art_passes_for_a_face_is_a_back_once_it_has_been_stood_on_and_turned():
    director = Director(stage := Stage(SETTINGS["overhead"]))
    sleeve = 255 - drawn_face(RED.gates[2])[::-1]
    director.lay(0, card := stage.add_card(drawn_face(RED.gates[0]), sleeve), LEFT)
    director.stand(0, toy := stage.add_toy("aquos"), LEFT)
    director.lift(0, toy)
    director.flip(0, card)
    director.take(0, card)
    director.lay(1, stage.add_card(drawn_face(RED.gates[1]), sleeve), LEFT)
    laid = [call.face_up for call in called_right(director) if call.kind is Kind.CARD_LAID]
    assert [face_up > 0.5 for face_up in laid] == [True, False]


def test_an_ability_card_is_not_taken_for_a_gate_that_was_read_in_the_hand_and_put_back():
    director, stage = table(SETTINGS["overhead"], places=[LEFT])
    director.stand(0, toy := stage.add_toy("aquos"), LEFT)
    director.lift(0, toy)
    director.take(0, gate := stage.cards[0])
    director.lay(0, gate, LEFT, face_up=True)
    director.lay(1, stage.add_card(drawn_face(RED.gates[1])), (580, 130), face_up=True)
    called_right(director)
