"""The phone's code, the switches of the scoreboard and the controls, and cameras' addresses, by touch."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import cv2
import pytest

from companion import rules
from companion.ui.launch import Launch
from companion.ui.rig import saved_cameras
from companion.ui.serving.on_air import start_serving
from tests.calibration.rigs import table
from tests.support.controls import Bare
from tests.support.decks import BLUE, RED
from tests.support.visitors import ask, connect, jpeg, watching
from tests.vision.camera_apps import Mjpeg, camera_app

START = rules.start("quick", [RED, BLUE])


def scanned(players):
    players.wait(lambda: "New code" in players.targets())
    return cv2.QRCodeDetectorAruco().detectAndDecode(players.picture())[0]


def sign(players):
    return players.app.children[0].text


@contextmanager
def phone_at(url, placed):
    picture, gone = jpeg(table(4).stage.picture(99)), threading.Event()

    def send():
        while not gone.wait(0.1):
            ask(url, f"frame?page=a&taken={time.monotonic()}&placed={placed}", picture)

    (sending := threading.Thread(target=send)).start()
    try:
        yield
    finally:
        gone.set()
        sending.join()


def test_a_phone_becomes_the_camera_by_its_code_and_is_turned_off_again(players):
    start_serving(players.app, Launch())
    players.tap("Camera")
    assert (players.app.serving.phone, sign(players)) == (None, "")
    players.tap("Use a phone")
    players.wait(lambda: "phone" in sign(players))
    players.check("phone-code")
    old = scanned(players)
    players.tap("New code")
    url = scanned(players)
    assert [old] != [url] == players.app.serving.phone.urls
    with phone_at(url, placed=0):
        players.wait(lambda: "Check-up" in players.targets() and players.says("in place"))
        players.check("phone-picture", sizes=[(1280, 800)])
        players.tap("More")
    players.wait(lambda: not players.app.page.finder)
    players.tap("Seats")
    assert scanned(players) == url
    players.tap("Choose a camera", "No camera")
    players.wait(lambda: not sign(players))
    with pytest.raises(ConnectionRefusedError):
        connect(url)


def test_a_game_waits_for_its_phone_or_goes_on_by_touch(players):
    start_serving(players.app, Launch(phone=True))
    players.start(START)
    url = scanned(players)
    players.check("phone-awaited")
    players.tap("Close")
    players.wait(lambda: not players.match.feed.watching)
    assert "Play on by touch" in str(players.match.feed.status.note)
    players.key("escape")
    players.tap("Start the camera")
    assert scanned(players) == url
    with phone_at(url, placed=1):
        players.wait(lambda: not players.app.sheets and players.match.feed.frame)


def test_the_scoreboard_is_switched_on_and_follows_the_taps(players):
    start_serving(players.app, Launch())
    players.tap("Settings")
    players.check("settings")
    players.tap("Scoreboard")
    players.check("scoreboard-off")
    players.tap("Show it on other screens")
    players.wait(lambda: "scoreboard" in sign(players))
    players.check("scoreboard-on")
    url = scanned(players)
    players.start(START)
    players.tap("Red lays")
    players.pass_time(1)
    with watching(url) as boards:
        assert next(each for each in boards if each["table1"] and each["table1"]["field"])
    players.app.stop()
    with pytest.raises(ConnectionRefusedError):
        connect(url)


def test_a_browser_and_the_app_play_one_game_until_the_controls_are_turned_off(players):
    def meanwhile(work):
        done = pool.submit(work)
        players.wait(done.done)
        return done.result()

    start_serving(players.app, Launch())
    assert players.app.serving.controls is None
    players.tap("Settings", "Tablets and phones")
    players.check("controls-off")
    players.tap("Let them play")
    players.wait(lambda: "controls" in sign(players))
    players.check("controls-on")
    url = scanned(players)
    players.tap("Tables", "2 tables", "Codes", "Table 2")
    players.check("controls-code")
    assert scanned(players) not in (url, "")
    with ThreadPoolExecutor(1) as pool:
        tablet = meanwhile(lambda: Bare(url))
        meanwhile(lambda: tablet.tap("New game", "Quick", "Start!", "Skip the coach", "Unnamed 1", "Miss"))
        players.wait(lambda: players.says("Player 2's turn"))
        players.tap("Undo")
        players.wait(lambda: tablet.view["page"]["bar"]["headline"] == "Player 1's turn")
    players.tap("Menu", "Settings", "Tablets and phones", "Let them play")
    assert (len(players.app.club.tables), bool(players.match)) == (1, True)
    with pytest.raises(ConnectionRefusedError):
        connect(url)


def test_an_address_is_kept_as_typed_and_can_be_changed_and_removed(players):
    with camera_app(Mjpeg) as app:
        players.tap("Camera", "Choose a camera", "A phone's camera app")
        players.type(typed := app.url.replace("video", "vide"))
        players.tap("OK")
        players.wait(lambda: players.says("no video at that address"))
        players.check("address-wrong")
        players.tap("Change the address")
        assert typed in players.texts()
        players.check("address-again")
        players.type("o")
        players.tap("OK")
        players.wait(lambda: "Check-up" in players.targets())
        assert [each.source for each in saved_cameras.known_cameras(players.app)] == [app.url]
        players.tap("Choose a camera", "Change or remove an address", "Remove")
    assert (saved_cameras.known_cameras(players.app), players.app.page.finder) == ([], None)
