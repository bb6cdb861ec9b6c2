"""What magnets and springs do to a roll."""

import math
from dataclasses import replace

import numpy as np

from companion.demo.filming import drawn_face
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
from vision.observations import Kind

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
