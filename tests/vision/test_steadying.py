"""A camera that is knocked, covered or away."""

import cv2
import numpy as np
import pytest

from calibration.arrays import mapped
from models.pictures import rows_scaled
from models.scene import mess
from models.scene.director import Director
from models.scene.stage import Setting, Stage
from tests.calibration.rigs import PLACES, SIZE, table
from tests.support.troubles import TROUBLES, swivel, swivelled
from tests.vision.tables import called_right, watched
from vision.observations import Kind
from vision.stabilise.flicker import Flicker

CARD = np.array([[-47, -30], [47, -30], [47, 30], [-47, 30]])


@pytest.mark.parametrize("top", ["felt", "checks", "wood"])
@pytest.mark.parametrize("turn", [(0.3, 0.2, 0), (2, -1, 2), (-6, 4, 8), (9, 1, -3)])
def test_the_camera_is_followed_to_a_pixel_among_identical_card_backs(top, turn):
    director = table(0, table=top)
    for at in PLACES:
        mess.already_down(director, director.stage.add_card(np.zeros((95, 60, 3), np.uint8)), at)
    director.wait(1)
    motion, corners = swivel(*turn, SIZE), np.concatenate([CARD + at for at in PLACES])
    calls, _, scene = watched(
        director, lambda t, p: swivelled(cv2.convertScaleAbs(p, alpha=0.8), motion) if t > 0.6 else p
    )
    assert [call.kind for call in calls] == [Kind.CARD_LAID] * 4
    true = mapped(motion, [director.stage.camera.pixel(at) for at in corners])
    assert np.abs(scene.view.to_pixel(corners) - true).max() < 1


@pytest.mark.parametrize("trouble", TROUBLES)
def test_no_trouble_of_a_camera_changes_a_call(trouble):
    director = table(table="stone" if trouble == "held" else "wood", elevation=50)  # Grain shows no slide.
    director.stage.add_toy("pyrus")  # On stone, the first toy that is made opens to little more than a ball.
    director.stand(0, director.stage.add_toy("pyrus"), (445, 170))
    director.flip(0, director.stage.cards[1])
    called_right(director, fps=24, troubles=(trouble,))


def test_a_covered_camera_says_why_it_cannot_see():
    director = table(1)
    began = director.t
    director.wait(2)
    calls, _, scene = watched(director, lambda t, picture: picture // 30 if t > began else picture)
    assert calls[-1].kind is Kind.VIEW_LOST
    assert "too dark" in calls[-1].why == scene.blind


@pytest.mark.parametrize(("top", "turn"), [("carpet", (3, 1, 3)), ("felt", (-5, 2, 0))])
def test_cards_keep_their_places_and_identities_after_a_knock(top, turn):
    director = table(table=top)
    knocked = director.t + 0.3
    director.wait(1)
    director.flip(0, director.stage.cards[1])

    def alter(t, picture):
        picture = swivelled(picture, swivel(*np.multiply(turn, np.clip((t - knocked) / 0.3, 0, 1)), SIZE))
        return cv2.blur(picture, (9, 3)) if knocked < t < knocked + 0.3 else picture

    calls, _notes, _ = watched(director, alter)
    *laid, flipped = calls
    assert [call.kind for call in laid] == [Kind.CARD_LAID] * 2
    assert (flipped.kind, flipped.card_id) == (Kind.CARD_FLIPPED, laid[1].card_id)
    assert flipped.at == pytest.approx(director.deeds[-1].at, abs=3)


def test_a_camera_that_starts_black_and_warms_up_misses_nothing():
    calls, _notes, _ = watched(table(), lambda t, picture: cv2.convertScaleAbs(picture, alpha=min(1, 2 * t)))
    assert [call.kind for call in calls] == [Kind.CARD_LAID] * 2


def test_a_camera_that_points_elsewhere_pauses_the_calls_until_it_is_put_back():
    director = table(1, table="carpet")
    began, wall = director.t + 0.3, table(0, seed=5, table="stone").stage.picture(0)
    director.wait(3.2)
    calls, notes, _ = watched(director, lambda t, picture: wall if began < t < began + 2.2 else picture)
    _, lost, found = calls
    assert (lost.kind, found.kind) == (Kind.VIEW_LOST, Kind.VIEW_FOUND)
    assert lost.t < began + 2 < found.t < began + 3.2
    assert "put the camera back" in notes


def test_what_happened_while_the_camera_was_away_is_caught_up_with():
    director = table()
    began = director.t + 0.2
    director.wait(0.3)
    director.flip(0, director.stage.cards[1])
    director.stand(0, director.stage.add_toy("pyrus"), (440, 170))
    back = director.t + 0.3
    director.wait(1)
    calls, _notes, _ = watched(director, lambda t, picture: None if began < t < back else picture)
    calls = calls[2:]
    assert [call.kind for call in calls] == [Kind.VIEW_LOST, Kind.VIEW_FOUND, Kind.CARD_FLIPPED, Kind.PLACED]
    assert calls[2].sure
    assert calls[3].probability > 0.8  # It came with a face, whose art might pass for it.


def test_a_phone_may_change_its_resolution_but_turning_it_pauses_the_calls():
    director = table(1)

    def alter(t, picture):
        if 0.2 < t < 0.5:
            return cv2.rotate(picture, cv2.ROTATE_90_CLOCKWISE)
        return cv2.resize(picture, (960, 540)) if t >= 0.5 else picture

    director.wait(2)
    calls, notes, _ = watched(director, alter, fps=12)
    assert [call.kind for call in calls] == [Kind.VIEW_LOST, Kind.VIEW_FOUND, Kind.CARD_LAID]
    assert "from 768x432 to 432x768" in notes
    assert "Too few pictures a second" in notes


def test_a_lamps_bands_on_a_plain_table_are_no_landmarks():
    top = np.full((1300, 1700, 3), 190, np.uint8)
    director = Director(Stage(Setting(1, (854, 480), 46, 12, flicker=0.12), top))
    director.lay(0, director.stage.add_card(np.zeros((95, 60, 3), np.uint8)), (428, 168))
    (laid,), _, _ = watched(director, fps=24)
    assert laid.at == pytest.approx((428, 168), abs=2)


@pytest.mark.parametrize("bands", [1.5, 3.3, 6])
def test_a_lamps_bands_are_taken_out_and_an_arm_across_the_picture_is_left_in(bands):
    bare = np.full((240, 426, 3), 150, np.uint8)
    reached_over = bare.copy()
    reached_over[100:130] = 115
    assert (Flicker(0, bare).steadied(1, reached_over) == reached_over).all()
    banded = rows_scaled(reached_over, 1 + 0.1 * np.sin(2 * np.pi * bands * np.arange(240) / 240 + 1))
    assert cv2.absdiff(Flicker(0, bare).steadied(1, banded), reached_over).max() <= 4


def test_a_swaying_view_does_not_wander_along_stripes():
    top = np.array([(20, 60, 70), (80, 10, 150), (130, 140, 60)], np.uint8)[np.arange(1300) // 37 % 3]
    director = Director(Stage(Setting(1, (960, 540), 30, 3), np.tile(top[:, None], (1, 1700, 1))))
    director.wait(2)
    director.lay(0, director.stage.add_card(np.zeros((95, 60, 3), np.uint8)), (428, 168))
    called_right(director, fps=24, troubles=("sway",))


def test_a_plain_table_is_not_called_blurred_when_its_only_card_goes():
    director = Director(Stage(Setting(3, (848, 480), 65, table="felt", noise=0.5)))
    card = director.stage.add_card(np.zeros((95, 60, 3), np.uint8))
    director.lay(0, card, (380, 200))
    card.hold(director.t + 1, None)
    director.wait(3.5)
    calls, notes, _ = watched(director)
    assert ([call.kind for call in calls], notes.strip()) == ([Kind.CARD_LAID, Kind.CARD_TAKEN], "")


def test_a_jolt_of_more_than_half_a_check_is_put_right_by_the_cards():
    checks = (np.indices((1300, 1700)) // 11 % 2).sum(0)
    director = Director(Stage(Setting(1, (854, 480), 80), np.dstack([60 + 80 * checks] * 3).astype(np.uint8)))
    for side, at in enumerate([(428, 168), (331, 168), (428, 233)]):
        director.lay(side % 2, director.stage.add_card(np.zeros((95, 60, 3), np.uint8)), at)
    jolt = director.deeds[1].t

    def alter(t, picture):
        return swivelled(picture, swivel(0, 1.1, 0, (854, 480))) if t > jolt else picture

    assert watched(director, alter)[0][-1].at == pytest.approx((428, 233), abs=4)


@pytest.mark.parametrize("top", ["stripes", "felt"])
def test_a_held_phone_does_not_slide_along_stripes_or_plain_cloth(top):
    stripes = np.array([(20, 60, 70), (80, 10, 150), (130, 140, 60)], np.uint8)[np.arange(1300) // 37 % 3]
    cloth = np.tile(stripes[:, None], (1, 1700, 1)) if top == "stripes" else None
    director = Director(Stage(Setting(1, (854, 480), 60, 3, "felt"), cloth))
    cards = [director.stage.add_card(np.zeros((95, 60, 3), np.uint8)) for _ in range(2)]
    director.lay(0, cards[0], (428, 168))
    director.lay(1, cards[1], (331, 168))
    director.stand(0, director.stage.add_toy("pyrus"), (445, 170))
    director.flip(1, cards[1])
    director.take(1, cards[1])
    calls, _, _ = watched(director, fps=24, troubles=("held",))
    assert [call.kind for call in calls] == [deed.event for deed in director.deeds]
    # Until two cards are on it, such a cloth shows no slide, so places are judged from the first card.
    places = np.array([call.at for call in calls]) - [deed.at for deed in director.deeds]
    assert np.abs(places - places[0]).max() < 20
