"""Setting a camera up, by touch."""

import threading

import numpy as np
import pytest

from calibration import profiles
from calibration.rig import Side
from companion.demo.filming import Film
from companion.ui.rig import saved_cameras
from tests.calibration.boards import camera_at, held_up, lens_of, on_table, worst_error
from tests.calibration.rigs import table
from tests.support.photos import Stills
from vision.sources import cameras

LENS = lens_of(0)


def look_through(players, source):
    saved_cameras.choose_camera(players.app, saved_cameras.OWN, "This tablet's camera")
    players.app.device_camera = lambda: source
    players.tap("Camera")
    players.wait(lambda: "Check-up" in players.targets())


def saved():
    return profiles.load(profiles.DEFAULT_NAME)


def drag(players, number, pixel):
    picture = players.app.page.picture
    start, end = picture.on_screen(np.array([players.app.page.step.corners[number], pixel]))
    touch = players.press(*start)
    players.drag(touch, *end)
    return touch


def test_with_no_camera_the_page_says_what_one_is_for(players):
    players.tap("Camera")
    players.check("camera-none")
    players.tap("Choose a camera")
    players.check("cameras")
    players.tap("A phone's camera app")
    players.check("camera-address")
    players.tap("OK")
    assert players.says("type the address")


def test_cameras_that_are_found_late_are_not_offered_on_another_page(players, monkeypatch):
    found = threading.Event()
    monkeypatch.setattr(cameras, "find_cameras", lambda: found.wait() and [])
    players.tap("Camera")
    players.find("Choose a camera").action()
    players.key("escape")
    found.set()
    players.wait()
    assert not players.app.sheets


def test_dragging_the_corners(players):
    director = table(4, size=(1280, 720))
    look_through(players, Stills([director.stage.picture(director.t)]))
    players.check("camera")
    players.tap("Drag the corners")
    true = Film(director).rig.corners
    for number, pixel in enumerate(true):
        players.lift(drag(players, number, pixel))
    touch = drag(players, 0, true[0])
    players.check("corners", sizes=[(1280, 800)])
    players.lift(touch)
    players.check("corners-placed")
    players.tap("From 1 to 2")
    players.number(750)
    players.tap("Save")
    assert np.abs(np.subtract(saved().corners, true)).max() < 2
    assert saved().field_mm == (750, 400)


def test_crossed_corners_are_named_and_not_saved(players):
    look_through(players, Stills([table(0).stage.picture(0)]))
    players.tap("Drag the corners")
    players.lift(drag(players, 0, (760, 200)))
    players.tap("Save")
    assert (players.says("crossed"), profiles.profile_names()) == (True, [])


def test_the_board_is_printed_and_found_and_the_check_up_reads_it(players, home):
    camera = camera_at(55)
    look_through(players, Stills([on_table(camera, LENS)]))
    players.tap("The printed board", "Print", "OK")
    assert len(list(home.glob("exports/*.pdf"))) == 2
    players.wait(lambda: players.says("Found it") and "Save" in players.targets())
    players.check("board")
    players.tap("Save")
    assert worst_error(saved(), camera, LENS) < 2
    players.tap("Check-up")
    players.wait(lambda: players.says("High enough") and players.says("On the table"))
    players.check("check-up")


def test_the_table_is_found_from_the_cards(players, stepped_camera):
    director = table(2)
    director.wait(1)
    look_through(players, camera := stepped_camera(director, 15))
    players.tap("From the cards")
    camera.run(until=lambda: "Keep this grid" in players.targets())
    players.check("from-cards")
    players.tap("Find it in every game")
    assert saved().corners == ()


def test_the_lens_the_white_and_the_seats(players):
    lens, camera = lens_of(-0.2), Stills([np.full((720, 1280, 3), (150, 170, 190), np.uint8)])
    look_through(players, camera)
    players.tap("More", "White balance")
    players.tap(players.app.page.picture)
    players.wait(lambda: "Save" in players.targets())
    players.tap("Save", "More", "Seats", "Top")
    players.wait(lambda: players.says("Player 1"))
    players.tap("Left")
    players.wait(lambda: players.says("Player 2"))
    players.check("seats")
    players.tap("Save", "More", "The lens")
    for count, picture in enumerate(held_up(lens, 6), 1):
        camera.pictures = [picture]
        players.wait(lambda count=count: players.says(f"{count} view"))
    players.check("lens")
    players.tap("Save")
    rig = saved()
    assert rig.lens.focal == pytest.approx(lens.focal, rel=0.02)
    assert (rig.white, rig.seats) == (pytest.approx((1.133, 1, 0.895), abs=0.01), (Side.TOP, Side.LEFT))
