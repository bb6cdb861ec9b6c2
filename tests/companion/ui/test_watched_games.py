"""Games by touch in front of a camera whose observations the tests write."""

import json
import random
from dataclasses import replace
from unittest.mock import Mock

import cv2
import pytest

from companion import rules
from companion.common.messages import say
from companion.demo import game as demo
from companion.demo.filming import drawn_face
from companion.referee.evidence import Subject, Topic
from companion.referee.referee import Referee
from companion.referee.wording import Question
from companion.rules import Lay, Roll
from companion.store.export_folder import export_folder
from companion.ui.kit import Photo
from companion.ui.kit.buttons import Tappable
from companion.ui.kit.keyboard import window_area
from companion.ui.match.live_picture import LivePicture
from tests.companion.ui.finger import SIZES
from tests.companion.ui.scripted_camera import PICTURE
from tests.support.calls import flipped, laid, miss, rest, stand, taken
from tests.support.decks import BLUE, PYRUS, RED, play, scores
from tests.support.observed import Observed
from vision.observations import Kind, Observation
from vision.tracking.blind_spots import NO_CARD

FOUR = (1, 2, 3, 4)
END = play(demo.START, *demo.MOVES)


def face_of(card):
    return cv2.cvtColor(
        cv2.resize(drawn_face(card), (60, 95), interpolation=cv2.INTER_AREA), cv2.COLOR_BGR2BGRA
    )


def the_demo():
    """Its observations, with real pictures of the faces."""
    table = Observed(demo.START, demo.MOVES, random.Random(1))
    return [
        s if s.face is None else replace(s, face=face_of(table.deck.cards[s.face[0, 0, 0] - 1]))
        for s in table.seen
    ]


def test_a_first_roll_with_a_camera_takes_ten_taps_and_its_colour_is_seen(players, camera):
    players.app.source, players.app.device_camera = None, lambda: camera
    with players.taking(10):
        players.tap("Play", "Arena", "Camera", "Choose a camera", "This tablet's camera", "Back", "Start!")
        players.settle()
        players.tap("Next", "Next", "Let's roll!")
        camera.sees(*map(laid, FOUR), stand("pyrus", 1))
    assert players.game.gate("1").standing.bakugan.label == "Pyrus Bakugan"
    assert not players.says("tap")
    camera.sees(stand("haos", 1))
    players.give(470)
    players.give(500)
    assert players.says("Who rolled first?")
    players.tap(players.find("Player 1", -1))
    places = {name: tuple(players.find(name).pos) for name in players.targets()}
    card = RED.gates[0]
    camera.sees(
        replace(
            flipped(1),
            face=cv2.rotate(
                cv2.cvtColor(drawn_face(card), cv2.COLOR_BGR2BGRA), cv2.ROTATE_90_COUNTERCLOCKWISE
            ),
        )
    )
    players.wait(lambda: players.panel)
    assert (players.says("Hold the card up to the camera"), players.says("Turn the card over")) == (
        True,
        False,
    )
    (photo,) = players.widgets(Photo)
    assert photo._view._texture.height > photo._view._texture.width
    players.check("typing-from-a-photo")
    players.tap("200", "0", "50", "Nothing")
    assert {each.player: each.total for each in players.game.sums} == {"Player 1": 550, "Player 2": 470}
    assert all(tuple(players.find(n).pos) == places[n] for n in players.targets() if n in places)
    players.tap("Finish", "Menu", "End the game", "Count it now", "Home")
    with players.taking(1):
        players.tap("Rematch")
        camera.sees(*map(laid, FOUR), stand("pyrus", 1))
    assert players.game.gate("1").standing.bakugan.label == "Pyrus 500"


def test_an_unknown_face_is_asked_about_without_naming_the_cards_in_hand(players, camera):
    players.start(rules.start("arena", [RED, BLUE]))
    turned = replace(flipped(1), face=face_of(RED.gates[0]))
    camera.sees(*map(laid, FOUR), stand("pyrus", 1), stand("haos", 1), turned)
    players.wait(lambda: players.says("Card 1, which Red laid"))
    assert not any(players.says(card.name) for card in RED.gates + BLUE.gates)


@pytest.mark.parametrize("stands", [1, 2])
def test_a_question_neither_covers_nor_moves_a_control(players, camera, monkeypatch, stands):
    def controls():
        return {(each.name, window_area(each)) for each in players.widgets(Tappable)}

    names = ("Drago", "Fortress", "Delta Dragonoid", "Apollonir", "Saurus", "Helios")
    red = replace(RED, bakugan=tuple(rules.Bakugan(name, PYRUS, 100 * n) for n, name in enumerate(names, 1)))
    players.start(rules.start("arena", [red, BLUE, replace(BLUE, name="Green")]))
    camera.sees(*map(laid, (1, 2, 3)), *[stand("pyrus", 1), stand("haos", 1)][:stands])
    match, subject = players.match, Subject(Topic.RIDER, 1, 0)
    text = say(
        "Which of {player}'s Bakugan stood on {card}?", player="Red", card=say("card {gate}", gate="1")
    )
    asked = Question(subject, text, names, names, 4, picture=face_of(RED.gates[0]))
    for size in SIZES:
        match._arrive(replace(match.state, questions=(), calls=()), None)
        players.resize(*size)
        before = controls()
        match._arrive(replace(match.state, questions=(asked,)), None)
        players.check(f"many-answers-{stands}", sizes=[size])
        assert before < controls()
    assert {"Saurus", "More"} < set(players.targets())
    players.tap("Look closer")
    players.check("question-enlarged")
    monkeypatch.setattr(Referee, "answer", answer := Mock(return_value=[]))
    players.tap("Helios")
    assert (players.app.sheets, answer.call_args.args) == ([], (asked, 5))


def test_a_game_is_played_though_it_cannot_be_recorded(players, camera, tmp_path, caplog):
    players.app.recordings = tmp_path / "taken"
    players.app.recordings.write_text("a file, and no folder")
    players.start(demo.START)
    camera.sees(laid(1))
    assert (len(players.game.field), "not recorded" in caplog.text) == (1, True)


def test_a_final_score_in_doubt_says_so_and_a_report_of_it_replays(players, camera, bakuref):
    red = replace(RED, bakugan=(RED.bakugan[0], rules.Bakugan("Fortress", PYRUS, 100)))
    start = rules.start("quick", [red, replace(BLUE, bakugan=BLUE.bakugan[:1])])
    players.start(start, faces=[(0, card, drawn_face(card)) for card in RED.gates + BLUE.gates])
    turned = replace(flipped(1), face=face_of(RED.gates[0]))
    camera.sees(laid(1), stand("pyrus", 1, picture=PICTURE), stand("haos", 1), turned, taken(1), rest([]))
    assert players.says("rests on a guess")
    players.check("final-in-doubt")
    assert "Rematch!" in players.targets()
    players.tap("Not now")
    assert "Fortress" not in players.targets()
    players.tap("Menu", "Show the questions", "Fortress", "Menu", "Report a wrong call")
    players.check("report")
    players.tap("Save it")
    players.wait(lambda: players.says("Saved"))
    for what in (export_folder() / "wrong-call.json", "1"):
        last = json.loads(bakuref("replay", what, "--json")[1].splitlines()[-1])
        assert (last["scores"], last["same_moves"]) == (scores(players.game), True)
    assert players.match.state.entries[1].move == Roll("Red", "Fortress", "1")


def test_a_camera_that_crashes_leaves_the_game_to_touch(players, camera, caplog):
    players.start(demo.START)
    camera.sees(laid(1), cv2.error("no such luck"))
    players.wait(lambda: players.says("Play on by touch"))
    players.play(Lay("Leo", "2"))
    assert players.says("Play on by touch")
    assert "no such luck" in caplog.text


def test_a_fault_in_the_referee_is_shown_and_play_goes_on(players, camera, monkeypatch, caplog):
    players.start(demo.START)
    camera.sees(*map(laid, FOUR))
    with monkeypatch.context() as broken:
        broken.setattr(Referee, "see", lambda *_: 1 / 0)
        camera.sees(miss("pyrus"))
    assert (players.says("Bakuref made a mistake"), "ZeroDivisionError" in caplog.text) == (True, True)
    camera.sees(rest(FOUR), stand("pyrus", 2))
    assert players.game.gate("2").standing


def test_a_camera_that_sees_no_card_says_so_and_a_tap_on_the_picture_is_passed_to_it(players, camera):
    players.tap("Play", "Arena", "Start!")
    players.settle()
    players.tap("Next", "Next", "Let's roll!")
    camera.sees(Observation(0, Kind.VIEW_DOUBTED, why=NO_CARD))
    players.wait(lambda: players.says(NO_CARD))
    players.check("in-doubt")
    (picture,) = players.widgets(LivePicture)
    players.tap_at(*picture.to_window(*picture.on_screen((95, 150))))
    assert list(camera.lessons.taps) == [pytest.approx((0.25, 0.75), abs=0.02)]
