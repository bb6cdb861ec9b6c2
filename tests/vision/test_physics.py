"""What magnets and springs do to a roll."""

import math
from dataclasses import replace
from unittest.mock import patch

import cv2
import numpy as np
import pytest

from companion.demo.filming import drawn_face
from models.classes import CARDS, TOYS
from models.scene import mess
from models.scene.cards import poster
from models.scene.director import Deed, Director
from models.scene.motions import glide
from models.scene.props import Pose
from models.scene.stage import Stage
from tests.support.decks import RED
from tests.support.scoring import calls_among, events_on, observed
from tests.support.troubles import Footage
from tests.vision.tables import LEFT, RIGHT, SETTINGS, called_right, table
from vision.detection.roundness import roundness
from vision.detection.segmenter import Segmenter
from vision.motion.gate import MotionGate
from vision.observations import Kind
from vision.plan import Plan
from vision.settings import Settings
from vision.tracking.card import Card
from vision.tracking.card_candidates import CardCandidates

FACE = drawn_face(RED.gates[0])


def test_a_card_that_a_magnet_drags_and_twists_is_followed():
    director, stage = table(SETTINGS["overhead"], places=[LEFT])
    director.stand(0, first := stage.add_toy("aquos"), (305, 178))
    card = stage.cards[0]
    stop = director.roll(1, toy := stage.add_toy("pyrus"), (322, 135), slowing=0.5)
    lying = director.where(card)
    card.hold(director.t, replace(lying, x=lying.x - 22, y=lying.y - 12, degrees=lying.degrees - 25))
    first.hold(director.t, replace(director.where(first), x=290, y=178))
    toy.hold(director.t + 0.06, replace(stop, shown=True))
    director.deeds.append(Deed(director.t, "stand", stop.at, True, "pyrus"))
    director.wait(1.5)
    assert called_right(director)[-1].sure


def test_a_ball_that_pauses_beside_a_card_and_rolls_back_onto_it_is_one_stand():
    director, stage = table(SETTINGS["overhead"], places=[LEFT])
    pause = director.roll(0, toy := stage.add_toy("ventus"), (402, 170), slowing=1)
    glide(toy, director.t + 0.25, 0.25, pause, Pose(366, 170))
    toy.hold(director.t + 0.55, Pose(366, 170, shown=True))
    director.deeds.append(Deed(director.t + 0.5, "stand", (366, 170), True, "ventus"))
    director.wait(2)
    called_right(director)


def test_a_deck_that_lay_there_at_first_is_out_of_the_game_once_a_card_is_laid():
    director = Director(stage := Stage(SETTINGS["overhead"]))
    mess.already_down(director, stage.add_card(FACE), (110, 320))
    director.wait(1)
    director.lay(0, stage.add_card(FACE), (428, 170))
    director.wait(1)
    events = events_on(director)
    assert [call.kind for call in calls_among(events)] == [Kind.CARD_LAID] * 2
    assert [card.piled for card in events[-1].table.cards] == [True, False]


def test_with_no_rig_the_field_is_where_the_game_is_played_and_not_round_a_deck():
    director = Director(stage := Stage(SETTINGS["overhead"]))
    mess.already_down(director, stage.add_card(FACE), (200, 385))
    director.wait(1)
    director.lay(0, stage.add_card(FACE), (428, 130))
    director.stand(0, stage.add_toy("pyrus"), (440, 130))
    director.miss(1, stage.add_toy("aquos"), (250, 60))
    events = observed(Footage(director, 24), None)
    assert [call.kind for call in calls_among(events)][-2:] == [Kind.STAND, Kind.MISS]
    (gate,) = (card for card in events[-1].table.cards if not card.piled)
    assert math.dist(gate.centre, (380, 200)) < 130


def test_an_open_toy_that_overhangs_a_card_may_be_off_it():
    director, stage = table(SETTINGS["overhead"], places=[LEFT])
    director.stand(0, stage.add_toy("pyrus"), (310, 170))
    director.stand(1, stage.add_toy("aquos"), (360, 201))
    well_on, overhanging = (call.on_cards[1] for call in called_right(director)[1:])
    assert 0.8 < overhanging < 0.96 < well_on


def test_a_card_that_is_swapped_for_the_next_in_one_movement_is_taken_whatever_the_next_ones_back():
    director, stage = table(SETTINGS["overhead"], places=[LEFT])
    director.stand(0, toy := stage.add_toy("pyrus"), (320, 170))
    director.lift(0, toy)
    director.flip(0, won := stage.cards[0])
    began, following = director.t, stage.add_card(FACE, poster(np.random.default_rng(3)))
    director.lay(1, following, LEFT)
    won.hold((began + director.t) / 2, None)
    director.wait(1)
    kinds = [call.kind for call in calls_among(events_on(director))]
    assert kinds[-3:] == [Kind.CARD_FLIPPED, Kind.CARD_TAKEN, Kind.CARD_LAID]


def test_an_ability_card_is_laid_though_a_won_card_has_only_just_gone_to_its_pile():
    director, stage = table(SETTINGS["overhead"])
    director.flip(0, stage.cards[0])
    mess.pile(director, 0, stage.cards[0], (110, 340))
    director.lay(1, stage.add_card(FACE, back=drawn_face(RED.gates[2])), (640, 120))
    director.wait(1)
    assert [card.piled for card in events_on(director)[-1].table.cards] == [False, False, True, False]


def test_a_toy_on_two_cards_is_likelier_on_the_one_that_it_dragged():
    def on_cards(dragged):
        director, stage = table(SETTINGS["overhead"], places=[LEFT, RIGHT])
        stop = director.roll(0, toy := stage.add_toy("pyrus"), (380, 170), slowing=0.5)
        lying = director.where(card := stage.cards[dragged])
        card.hold(director.t, replace(lying, y=lying.y + 8))
        toy.hold(director.t + 0.06, replace(stop, shown=True))
        director.wait(1.5)
        return calls_among(events_on(director))[-1].on_cards

    assert on_cards(0)[1] > 0.6 < on_cards(1)[2]


def test_plain_black_cards_that_touch_stay_down_though_they_lay_there_from_the_start():
    director = Director(stage := Stage(SETTINGS["overhead"]))
    black = np.full((95, 60, 3), 18, np.uint8)
    mess.already_down(director, stage.add_card(FACE, black), LEFT)
    director.wait(1)
    director.lay(0, stage.add_card(FACE, black), (332, 228))
    director.stand(0, stage.add_toy("pyrus"), (320, 165))
    director.wait(1.5)
    assert [call.kind for call in calls_among(events_on(director))] == [*[Kind.CARD_LAID] * 2, Kind.STAND]


def test_a_deck_that_was_put_down_in_view_is_out_of_the_game_while_it_lies_alone():
    director, stage = table(SETTINGS["overhead"], places=[(110, 320), LEFT, RIGHT])
    director.wait(1)
    director.lay(0, stage.add_card(FACE), (110, 258))
    director.wait(1)
    piled = [[card.piled for card in each.table.cards] for each in events_on(director) if each.table]
    assert [True, False, False] in piled
    assert piled[-1] == [False] * 4


def test_a_card_that_is_dragged_half_its_length_is_followed_before_the_roll_is_called():
    director, stage = table(SETTINGS["overhead"], places=[LEFT])
    stop = director.roll(0, toy := stage.add_toy("pyrus"), (405, 170), slowing=0.5)
    lying = director.where(card := stage.cards[0])
    card.hold(director.t, replace(lying, x=lying.x + 45))
    toy.hold(director.t + 0.06, replace(stop, shown=True))
    director.wait(1.5)
    _, call = calls_among(events_on(director))
    assert (call.kind, call.card_id) == (Kind.STAND, 1)
    assert math.dist(call.card, (377, 170)) < 5


@pytest.mark.parametrize(("sighted_y", "found"), [(201, True), (172, False)])
def test_two_plain_cards_that_are_seen_as_one_are_parted(sighted_y, found):
    director, black = Director(stage := Stage(SETTINGS["overhead"])), np.full((95, 60, 3), 18, np.uint8)
    director.lay(0, stage.add_card(FACE, black), LEFT)
    director.wait(0.5)
    first = director.t
    director.lay(0, stage.add_card(FACE, black), (332, 235))
    director.wait(1)
    examine = CardCandidates.examine

    def as_one(candidates, seen, look, *more):
        new = examine(candidates, seen, look, *more)
        return replace(new, outline=replace(new.outline, y=sighted_y)) if new and look.t > first else new

    with (
        patch.object(CardCandidates, "examine", as_one),
        patch.object(CardCandidates, "_by_its_patch", return_value=None),
    ):
        laid = [call.at[1] for call in calls_among(events_on(director))]
    assert laid == pytest.approx([170, 235][: 1 + found], abs=5)


@pytest.mark.parametrize("shade", [20, 230])
def test_only_a_ball_has_a_round_outline(shade):
    ball = cv2.circle(np.full((128, 128, 3), 120, np.uint8), (67, 60), 14, (shade,) * 3, -1, cv2.LINE_AA)
    opened = ball.copy()
    for tip in (40, 45), (92, 42), (70, 88):
        cv2.line(opened, (67, 60), tip, (shade,) * 3, 12, cv2.LINE_AA)
    assert roundness(opened) < 0.6 < 0.8 < roundness(ball)


def test_a_toy_that_the_segmenter_misses_does_not_become_part_of_a_plain_cards_picture():
    director, plain = (
        Director(stage := Stage(SETTINGS["overhead"])),
        np.full((95, 60, 3), (30, 110, 190), np.uint8),
    )
    director.lay(0, card := stage.add_card(FACE, plain), LEFT)
    stop = director.roll(0, toy := stage.add_toy("haos"), (350, 180), slowing=0.5)
    lying = director.where(card)
    card.hold(director.t, replace(lying, x=lying.x + 6))
    toy.hold(director.t + 0.06, replace(stop, shown=True))
    director.wait(1.5)
    cells, settle, sketches = Segmenter.cells, Card.settle, []

    def no_toys(*given):
        said = cells(*given).copy()
        said[..., CARDS], said[..., TOYS] = np.maximum(said[..., CARDS], said[..., TOYS]), 0
        return said

    def noting(card, *given):
        settle(card, *given)
        sketches.append(card.sketch)

    with patch.object(Segmenter, "cells", no_toys), patch.object(Card, "settle", noting):
        assert calls_among(events_on(director))[-1].kind is Kind.STAND
    assert {each.plainness for each in sketches} == {1}


@pytest.mark.parametrize("reaches_in", [False, True])
def test_cards_that_a_ball_shoves_are_no_hand_that_lingers(reaches_in):
    plan, cloth = Plan(np.zeros(2), (32, 32)), np.full((160, 160, 3), 90, np.uint8)
    gate = MotionGate(plan, 0, cloth, everywhere := np.full((160, 160), 255, np.uint8), 1, Settings())
    gate.by_cards[8:24, 8:24] = True
    for frame in range(1, 10):
        picture = cloth.copy()
        picture[60:100, 0 if reaches_in else 50 : 90 + 2 * frame] = 200
        gate.see(frame / 24, picture, everywhere, np.full(3, 255.0))
    assert (gate.arm_in_view, gate.lingered_at.max() > 0) == (True, reaches_in)
