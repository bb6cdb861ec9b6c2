"""The command, and real Chromium as both the phone and the TV."""

import json
import re
import time
from contextlib import closing
from dataclasses import replace
from urllib.parse import urlsplit

import cv2

from calibration.rig_file import write_rig
from companion import rules
from companion.demo.filming import Film, act_out, drawn_face, drawn_faces
from companion.match_file import match_fields
from companion.match_file.results import result
from companion.rules import Lay, Resolve, Reveal, Roll
from companion.web.phone import Phone
from models.scene.stage import Setting
from tests.calibration.rigs import table
from tests.support.browser import (
    FPS,
    PHONE,
    SIDEWAYS,
    TABLET,
    Window,
    allow_camera,
    chromium,
    relay,
    wait,
    write_film,
)
from tests.support.commands import running
from tests.support.controls import Tablet, served
from tests.support.decks import BLUE, RED, play
from tests.support.visitors import ask

# Red has one toy, so that the roll which nobody sees leaves no question open.
DECKS = (
    replace(RED, bakugan=(replace(RED.bakugan[0], g=450),)),
    replace(BLUE, bakugan=BLUE.bakugan[:2], abilities=()),
)
START = rules.start("quick", DECKS)
MOVES = (
    *(
        Lay("Red", "a"),
        Roll("Red", "Drago", "a"),
        Roll("Blue", "Tigrerra", "a"),
        Reveal("a", "Ember"),
        Resolve(),
    ),
    *(
        Lay("Blue", "b"),
        Roll("Red", "Drago", "b"),
        Roll("Blue", "Preyas", "b"),
        Reveal("b", "Reef"),
        Resolve(),
    ),
)
END = play(START, *MOVES)
FIELD = "return document.querySelector('polygon')?.points.length"
TAKE_THE_CAMERA = "document.querySelector('video').srcObject.getTracks()[0].stop()"
CUT_S, OPENS_S = 5, 0.4
# How long the players wait after each deed, so that a slow machine still sees each table at rest.
OPENING_S, AFTER_EACH_S, AFTER_A_STAND_S, ROUND_THE_CUT_S = 2, 2, 3, (4, 7)


def unhurried(director):
    """The film, with any third roll in the middle of a long lull."""
    stands = [n for n, deed in enumerate(director.deeds) if deed.event == "stand"]
    waits = dict.fromkeys(stands, AFTER_A_STAND_S)
    if stands[2:]:
        waits[stands[2] - 1], waits[stands[2]] = ROUND_THE_CUT_S
    holds = {
        round((deed.t + OPENS_S * (n in stands)) * FPS): waits.get(n, AFTER_EACH_S)
        for n, deed in enumerate(director.deeds)
    }
    holds |= {0: OPENING_S, (last := round(director.t * FPS)): 6}
    for n in range(last + 1):
        yield from [director.stage.picture(n / FPS)] * (1 + FPS * holds.get(n, 0))


def write_match(folder):
    match = match_fields(START, ())
    for player, seat in zip(match["players"], START.seats, strict=True):
        for fields, card in zip(player["gates"], seat.player.gates, strict=True):
            fields["image"] = f"{card.name}.png"
            cv2.imwrite(str(folder / fields["image"]), drawn_face(card))
    (folder / "match.json").write_text(json.dumps(match))
    return folder / "match.json"


def test_a_game_is_refereed_through_a_cut_connection_and_shown_on_the_scoreboard(tmp_path, home):
    director = act_out(START, MOVES, Setting(3, (848, 480), 65, 4, "felt"))
    write_rig(Film(director).rig, rig := tmp_path / "rig.json")
    words = "referee", "phone", "--match", write_match(tmp_path), "--rig", rig, "--scoreboard", "--json"
    game = write_film(tmp_path / "game.mjpeg", unhurried(director))
    with (
        chromium(film := write_film(tmp_path / "film.mjpeg", [director.stage.picture(0)] * FPS)) as browser,
        running(tmp_path, *words, "--verbose") as command,
        relay(command.url("https")) as wifi,
    ):
        tv = Window(browser, command.url("http"))
        phone = Window(browser, wifi.url, "sessionStorage.placed = 1")
        # The table stays bare until the referee is watching. Chromium reads its film as the camera opens.
        wait(lambda: phone.run(FIELD) or command.poll())
        game.replace(film)
        phone.run(TAKE_THE_CAMERA)
        wait(lambda: re.search('"resolve".*"lay"', command.out(), re.DOTALL) or command.poll())
        assert command.poll() is None
        wifi.cut = True
        time.sleep(CUT_S)
        wait(lambda: phone.texts("#status") == ["Looking for Bakuref"])
        wait(lambda: tv.texts(".warning") == ["The camera is lost"])
        wifi.cut = False
        assert command.wait(300) == 0
        scores = [str(each.total) for each in rules.scores(END)]
        wait(lambda: tv.texts(".score .figure") == scores and "Red wins!" in tv.texts(".headline .text"))
        tv.run("report('lost')")
        assert tv.texts("#lost") == []
    final = json.loads(command.out().splitlines()[-1])
    assert {name: final[name] for name in result(END)} == result(END)
    log = (home / "bakuref.log").read_text()
    assert re.search("the phone is away.*the phone is back", log, re.DOTALL)
    assert not any(command.url(scheme).split("/")[3] in log for scheme in ("http", "https"))


def test_one_tablet_is_the_camera_and_the_controls_of_a_whole_game(tmp_path):
    start = rules.start("quick", [replace(DECKS[0], gates=RED.gates[:1]), replace(DECKS[1], gates=())])
    director = act_out(start, MOVES[:5], Setting(3, (848, 480), 65, 4, "felt"))
    game = write_film(tmp_path / "game.mjpeg", unhurried(director))
    film = write_film(tmp_path / "film.mjpeg", [director.stage.picture(0)] * FPS)
    with chromium(film) as browser, served() as bakuref:
        tablet, table = Tablet(browser, bakuref.url(1), size=TABLET), bakuref.club.tables[1]
        tablet.run("performance.setResourceTimingBufferSize(1e5)")
        tablet.press("Camera", "This device's camera")
        camera = "document.querySelector('iframe').contentDocument"
        wait(lambda: tablet.run(f"return {camera}.querySelector('#status')?.textContent") == "Aim it")
        tablet.check("controls-aiming", [TABLET])
        tablet.run(f"{camera}.querySelector('#button').click()")
        wait(lambda: table.browser_camera)
        bakuref.do(lambda: table.open(start, drawn_faces(start)))
        wait(lambda: tablet.run("return document.querySelector('.live')?.width > 300"))
        game.replace(film)
        tablet.run(TAKE_THE_CAMERA.replace("document", camera))
        wait(lambda: table.match.state.game.last_roller)
        tablet.check("controls-live", [TABLET, PHONE])
        wait(lambda: table.match.state.decided)
        assert result(table.match.state.game) == result(play(start, *MOVES[:5]))
        wait(lambda: tablet.says("Red wins!"))
        heard = tablet.run("return performance.getEntriesByType('resource').map(each => each.name)")
        assert any("said=" in each for each in heard)
        assert tablet.complaints() == []


def test_the_phone_is_aimed_and_comes_back_after_a_lock_screen(tmp_path):
    director = table(4, size=(848, 480))
    film = write_film(tmp_path / "dim.mjpeg", [director.stage.picture(director.t) // 14] * FPS)
    with chromium(film) as browser, closing(Phone(Film(director).rig)) as server:
        phone = Window(browser, server.urls[0])
        wait(lambda: phone.run(FIELD))
        wait(lambda: re.search("light|lamp", phone.texts("#advice")[0]))
        phone.check("phone-aiming", [PHONE, SIDEWAYS])
        phone.tap("#button")
        wait(lambda: server.placed and phone.texts("#status") == ["Ready"])
        with closing(server.source(90).frames()) as frames:
            assert next(frames).picture.shape == (480, 848, 3)
            assert wait(lambda: getattr(server.stills.take(), "shape", None)) == (480, 848, 3)
            phone.check("phone-watching", [SIDEWAYS])
            # A locked phone freezes the page and takes its camera away.
            phone.run(TAKE_THE_CAMERA)
            browser.execute_cdp_cmd("Page.setWebLifecycleState", {"state": "frozen"})
            away = next(frame for frame in frames if frame.stale)
            browser.execute_cdp_cmd("Page.setWebLifecycleState", {"state": "active"})
            browser.execute_cdp_cmd("Emulation.setFocusEmulationEnabled", {"enabled": True})
            assert next(frame for frame in frames if not frame.stale).t > away.t


def test_a_camera_is_refused_then_allowed_placed_and_aimed_again(tmp_path, monkeypatch):
    with running(tmp_path, "phone") as command, chromium() as browser:
        allow_camera(browser, "denied")
        phone = Window(browser, command.url("https"))
        wait(lambda: "Allow this page the camera" in "".join(phone.texts("#advice")))
        phone.check("phone-refused", [PHONE])
        allow_camera(browser, "granted")
        phone.tap("#button")
        wait(lambda: phone.texts("#status") == ["Aim it"])
        second = Window(browser, command.url("https"))
        wait(lambda: second.texts("#status") == ["Not in use"])
        phone.run("const button = document.querySelector('#button'); button.click(); button.click()")
        assert command.wait(90) == 0
        wait(lambda: "Locked: focus, exposure" in phone.texts("#small")[0])
        assert (phone.texts("#status"), "in its place" in command.out()) == (["Ready"], True)
        assert "\N{FULL BLOCK}" in command.err()
        monkeypatch.setenv("BAKUREF_LISTEN", urlsplit(command.url("https")).netloc)
        with running(tmp_path, "phone") as again:
            wait(lambda: phone.texts("#status") == ["Aim it"])
            assert again.poll() is None


# A phone whose picture goes dark once its exposure is set by hand.
DARKENING = """
const apply = MediaStreamTrack.prototype.applyConstraints;
const read = CanvasRenderingContext2D.prototype.getImageData;
window.modes = [];
MediaStreamTrack.prototype.applyConstraints = function (wanted) {
  modes.push(wanted.advanced.find((each) => each.exposureMode).exposureMode);
  return apply.call(this, wanted);
};
CanvasRenderingContext2D.prototype.getImageData = function (...area) {
  const image = read.apply(this, area);
  if (modes.at(-1) === "manual") image.data.forEach((level, at) => (image.data[at] = level / 3));
  return image;
};
"""


def test_a_lock_that_spoils_the_picture_is_undone():
    with chromium() as browser, closing(Phone()) as server:
        allow_camera(browser, "granted")
        phone = Window(browser, server.urls[0], DARKENING)
        wait(lambda: phone.texts("#status") == ["Aim it"])
        phone.tap("#button")
        wait(lambda: phone.run("return modes") == ["manual", "continuous"], 60)
        wait(lambda: "Locked" not in phone.texts("#small")[0])


def test_the_scoreboard_command_serves_its_page_at_the_address_that_it_prints(tmp_path):
    with running(tmp_path, "scoreboard") as command:
        assert b"Bakuref scoreboard" in ask(command.url("http"), "")[1]
