"""Playing with no rig."""

import math
from itertools import combinations

import cv2
import numpy as np
import pytest

from calibration.arrays import rectangle
from calibration.plane import fit_plane
from calibration.rig import Lens, Rig
from calibration.view import View
from companion.demo.filming import drawn_face
from models.scene import mess
from models.scene.camera import Pinhole
from models.scene.director import Director
from models.scene.stage import Setting, Stage
from tests.calibration.rigs import PLACES, SIZE, table, through
from tests.support.decks import RED
from tests.support.scoring import calls_among, observed
from tests.support.troubles import Footage, swivel, swivelled
from tests.vision.tables import watched
from vision.detection.edges import is_part_of_table
from vision.observations import SURE, Kind
from vision.pyramid import Pyramid
from vision.self_calibration.spotting import CardSpotter, guessed_view
from vision.stabilise.steady_frame import SteadyFrame

SCALE_ERROR = 0.06  # Dark cards that touch show no edge between them.
SIGNS = np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]])


def corners_of(camera, at, size=(95, 60)):
    return np.array([camera.pixel(corner) for corner in at + SIGNS * size / 2])


@pytest.mark.parametrize("seed", range(12))
def test_two_cards_give_the_plane_from_any_side(seed):
    random = np.random.default_rng(seed)
    camera = Pinhole((1280, 720), (760, 400), random.uniform(35, 90), random.uniform(0, 360))
    size = [(95, 60), (90, 58), (88, 63)][seed % 3]
    upright = (lambda pixels: (1280, 720) - pixels) if seed % 4 == 0 else (lambda pixels: pixels)
    cards = [upright(corners_of(camera, at, size)) + random.normal(0, 0.1, (4, 2)) for at in PLACES[::3]]
    view = View(fit_plane(Rig(), cards).matrix, (1280, 720), (760, 400))
    square = view.to_table(upright(corners_of(camera, (380, 200), (200, 200))))
    assert np.linalg.norm(square - np.roll(square, 1, 0), axis=1) == pytest.approx(200, rel=0.1)
    assert view.elevation(square.mean(0)) == pytest.approx(camera.elevation((380, 200)), abs=0.2)


def test_balls_correct_the_scale_of_unusual_cards():
    camera = Pinhole((1280, 720), (760, 400), 60)
    cards = [corners_of(camera, at, (82, 52)) for at in PLACES[:2]]
    places = np.random.default_rng(0).uniform((100, 100), (660, 300), (24, 2))
    balls = [camera.pixel(at, 15) + 15 * camera.px_per_mm(at) * np.array([[-1], [1]]) for at in places]
    assert 82 < fit_plane(Rig(), cards, balls).card_mm[1] < fit_plane(Rig(), cards).card_mm[1] - 1
    assert fit_plane(Rig(card_mm=(52, 82)), cards, balls).card_mm == pytest.approx((52, 82), abs=1)


@pytest.mark.parametrize("troubles", [("sideways",), ("squeezed",)])
def test_the_table_is_found_from_cards_that_are_down_already(troubles):
    director = table(0, elevation=50)
    for at in PLACES[:3]:
        mess.already_down(director, director.stage.add_card(np.zeros((95, 60, 3), np.uint8)), at)
    director.wait(2)
    director.stand(0, director.stage.add_toy("aquos"), (320, 170))
    (*laid, stand), _, scene = watched(director, rig=None, fps=20, troubles=troubles)
    assert ([call.kind for call in laid], stand.kind, stand.attribute) == (
        [Kind.CARD_LAID] * 3,
        Kind.STAND,
        "aquos",
    )
    apart = sorted(math.dist(one.centre, other.centre) for one, other in combinations(scene.table.cards, 2))
    assert apart == pytest.approx([61, 96, 114], rel=SCALE_ERROR)


def test_a_game_is_called_through_a_bent_lens_and_a_knock():
    director = table(3, elevation=48, turn=12, table="wood")
    knocked, lens = director.t + 0.3, Lens(0.9 * SIZE[0], (380, 220), (-0.2, 0.03))
    director.wait(1)
    director.stand(0, director.stage.add_toy("aquos"), (320, 170))
    bend = through(lens, SIZE)
    calls, notes, scene = watched(
        director,
        lambda t, picture: bend(swivelled(picture, swivel(2, 1, 2, SIZE)) if t > knocked else picture),
        fps=20,
        rig=Rig(SIZE, lens=lens),
    )
    first, second, third, stand = calls
    assert (stand.kind, stand.card_id, stand.is_open) == (Kind.STAND, second.card_id, True)
    assert stand.heading[0] > 0.9  # The first player sits at x = 0.
    places = {card.id: card.centre for card in scene.table.cards}
    assert math.dist(places[first.card_id], places[second.card_id]) == pytest.approx(96, rel=SCALE_ERROR)
    assert math.dist(places[first.card_id], places[third.card_id]) == pytest.approx(61, rel=SCALE_ERROR)
    assert "Lay the first Gate Card" in notes


def test_a_box_put_down_first_is_outvoted_by_the_cards():
    director = table(0, elevation=80)
    director.wait(0.8)
    for n in range(2):
        director.lay(n, director.stage.add_card(np.zeros((95, 60, 3), np.uint8)), PLACES[n])
    box = corners_of(director.stage.camera, (560, 320), (150, 95)).astype(np.int32)
    director.wait(0.5)
    *_, scene = watched(
        director, lambda t, p: cv2.fillConvexPoly(p, box, (200, 40, 40)) if t > 0.3 else p, rig=None
    )
    first, second = scene.table.cards
    assert math.dist(first.centre, second.centre) == pytest.approx(96, abs=5)


def test_a_card_printed_on_the_mat_is_not_made_sure_by_a_passing_hand():
    top = np.full((1300, 1700, 3), (60, 130, 70), np.uint8)
    top[700:795, 950:1010] = cv2.resize(drawn_face(RED.gates[2]), (60, 95))[..., :3]
    director = Director(Stage(Setting(2, (854, 480), 80), top))
    for at in PLACES[:2]:
        director.lay(1, director.stage.add_card(drawn_face(RED.gates[0])), at)
        director.hover(1, (510, 297), 0.6)
    cards = watched(director, rig=None)[2].table.cards
    assert sum(card.chance >= SURE for card in cards) == 2


@pytest.mark.parametrize("turn", [-14, 14])
def test_a_slanted_cards_corners_are_found_to_a_millimetre_or_two(turn):
    director = Director(Stage(Setting(4, (854, 480), 42, turn, "felt", dark_backs=False)))
    director.lay(0, director.stage.add_card(np.zeros((95, 60, 3), np.uint8)), (300, 230))
    director.wait(1)
    first, *frames = Footage(director, 6).frames()
    spotter = CardSpotter(first)
    (spotted,) = [each for frame in frames for each in spotter.see(frame)]
    true = corners_of(director.stage.camera, (300, 230))
    assert spotted.arrived
    assert np.linalg.norm(spotted.corners[:, None] - true, axis=2).min(1).max() < 2


def test_a_bold_letter_on_a_mat_is_no_card_but_a_card_with_the_same_letter_is():
    def passes_for_a_card(ground, ink):
        picture = np.full((600, 900, 3), (45, 125, 165), np.uint8)
        picture[250:345, 420:480] = ground
        picture[275:285, 440:480] = picture[310:320, 440:480] = ink
        frame = SteadyFrame(0, Pyramid(cv2.GaussianBlur(picture, (0, 0), 2.5)), guessed_view((900, 600)))
        return not is_part_of_table(frame, rectangle((60, 95)) + np.array([420, 250]))

    assert not passes_for_a_card((250, 200, 150), (45, 125, 165))
    assert passes_for_a_card((250, 200, 150), (40, 20, 200))


def played_on_one_card():
    director = table(0, elevation=80)
    director.lay(0, card := director.stage.add_card(drawn_face(RED.gates[0])), (380, 200))
    director.stand(0, toy := director.stage.add_toy("pyrus"), (380, 200))
    director.wait(1)
    return director, card, toy


def test_a_table_on_which_a_toy_has_opened_is_not_outvoted():
    director, *_ = played_on_one_card()
    boxes = [corners_of(director.stage.camera, (x, 200), (150, 95)).astype(np.int32) for x in (170, 590)]
    put_down = director.t
    director.wait(3)
    calls, _, scene = watched(
        director, lambda t, p: cv2.fillPoly(p, boxes, (200, 40, 40)) if t > put_down else p, rig=None
    )
    assert Kind.CARD_TAKEN not in [call.kind for call in calls]
    assert min(scene.table.cards[0].outline.size) == pytest.approx(60, abs=5)


def test_the_field_does_not_follow_a_won_card_to_its_pile():
    director, card, toy = played_on_one_card()
    director.lift(0, toy)
    director.flip(0, card)
    mess.pile(director, 0, card, (680, 340))
    director.wait(2)
    director.lay(1, director.stage.add_card(drawn_face(RED.gates[1])), (380, 200))
    director.wait(1)
    first, *_, last = watched(director, rig=None)[0]
    assert (last.kind, math.dist(first.at, last.at) < 20) == (Kind.CARD_LAID, True)


@pytest.mark.parametrize("table", ["checks", "oak"])
def test_the_first_card_is_found_though_a_held_phone_has_drifted_since_the_first_picture(table):
    director = Director(Stage(Setting(5, (854, 480), 50, 0, table)))
    director.wait(2)
    card = director.stage.add_card(np.zeros((95, 60, 3), np.uint8), np.full((95, 60, 3), 20, np.uint8))
    director.lay(0, card, (380, 200))
    director.wait(1)

    def drifting(t, picture):
        shift = np.float32([[1, 0, 5 * min(t, 2)], [0, 1, 3 * min(t, 2)]])
        return cv2.warpAffine(picture, shift, (854, 480), borderMode=cv2.BORDER_REPLICATE)

    events = observed(Footage(director, 15, alter=drifting), Rig())
    assert [(each.kind, each.sure) for each in calls_among(events)] == [(Kind.CARD_LAID, True)]
