"""The camera commands, from files on disk to what is printed."""

import json
import os
import signal
from pathlib import Path

import cv2
import pytest

from companion.demo import game as demo
from companion.demo.filming import Film, act_out, drawn_face
from companion.live.game_recording import Recorder
from companion.match_file import read_match
from companion.match_file.results import result
from companion.referee.referee import Referee
from models.scene.stage import Setting
from tests.conftest import EXAMPLE
from tests.support.decks import play
from vision.sources import open_source


@pytest.fixture(scope="module")
def filmed(tmp_path_factory):
    """The manual's example game as a video, with its decks' pictures and the field's corners."""
    folder, match = tmp_path_factory.mktemp("filmed"), read_match(EXAMPLE)
    film = Film(act_out(match.start, match.moves, Setting(7, (960, 540), 65, -6, "felt")), fps=25)
    writer = cv2.VideoWriter(str(folder / "game.avi"), cv2.VideoWriter.fourcc(*"MJPG"), 25, film.rig.picture)
    for frame in film.frames():
        writer.write(frame.picture)
    writer.release()
    decks = json.loads(EXAMPLE.read_text()) | {"moves": []}
    for player, seat in zip(decks["players"], match.start.seats, strict=True):
        for gate, card in zip(player["gates"], seat.player.gates, strict=True):
            gate["image"] = f"{card.name}.jpg"
            cv2.imwrite(str(folder / gate["image"]), drawn_face(card))
    (folder / "decks.json").write_text(json.dumps(decks))
    return folder, [f"{x:.1f},{y:.1f}" for x, y in film.rig.corners], play(match.start, *match.moves)


@pytest.fixture
def folder(filmed, bakuref, monkeypatch):
    monkeypatch.chdir(filmed[0])
    bakuref(
        "calibrate", "corners", "game.avi", "--points", *filmed[1], "--field", "760x400", "--out", "rig.json"
    )
    return filmed[0]


def lines(out):
    return [json.loads(line) for line in out.splitlines()]


def test_referee_scores_a_video_as_score_does_its_moves(bakuref, filmed, folder):
    status, out, err = bakuref("referee", "game.avi", "--match", "decks.json", "--rig", "rig.json", "--json")
    *calls, last = lines(out)
    assert (status, err) == (0, "")
    assert last == result(filmed[2]) | {"questions": 0}
    moves = [call["move"] for call in calls if "move" in call]
    (folder / "saved.json").write_text(json.dumps(json.loads(EXAMPLE.read_text()) | {"moves": moves}))
    assert lines(bakuref("score", "saved.json", "--json")[1]) == [result(filmed[2])]


def test_a_recording_in_the_terminal_is_never_written_over_and_can_be_judged(bakuref, filmed, folder):
    words = ("record", "game.avi", "--match", "decks.json", "--rig", "rig.json", "--out", "kept", "--json")
    assert bakuref(*words)[0] == 0
    assert lines(bakuref("score", "kept/played.json", "--json")[1]) == [result(filmed[2])]
    assert "it is not empty" in bakuref(*words)[2]
    # The players say that the first stand came after a miss by each, which the camera never saw.
    played = json.loads((path := folder / "kept/played.json").read_text())
    first = next(n for n, move in enumerate(played["moves"]) if move["do"] == "roll")
    misses = [
        {"do": "roll", "player": each["name"], "bakugan": each["bakugan"][0]["name"], "gate": None}
        for each in played["players"]
    ]
    played["moves"][first:first] = misses
    path.write_text(json.dumps(played))
    status, out, _ = bakuref("judge", "kept", "--rig", "kept/rig.json", "--json")
    game, totals = lines(out)
    assert (status, totals["scores_right"], totals["rolls"] - totals["rolls_right"]) == (0, 1, 2)
    assert totals["events_called"] == totals["events"] > 5
    assert [fault.split(": ")[1] for fault in game["faults"]] == [f"{e['player']} missed" for e in misses]


def test_a_recording_that_is_told_to_stop_plays_and_has_its_moves(bakuref, folder, monkeypatch):
    def see(recorder, frame, *more, see=Recorder.see):
        see(recorder, frame, *more)
        if frame.t > 4:
            signal.raise_signal(signal.SIGTERM)

    monkeypatch.setattr(Recorder, "see", see)
    bakuref("record", "game.avi", "--match", "decks.json", "--rig", "rig.json", "--out", "cut", "--json")
    assert open_source("cut/video.mp4").seconds == pytest.approx(4, abs=0.3)
    assert json.loads((folder / "cut/played.json").read_text())["moves"][0]["do"] == "lay"


@pytest.mark.parametrize("where", ["apart", "here", "visited"])
def test_a_recording_shows_no_file_until_it_is_whole(tmp_path, monkeypatch, where):
    recorder, shown = Recorder(out := tmp_path / "game", None), []
    monkeypatch.chdir(out if where == "here" else tmp_path)
    if where == "visited":
        (out / ".DS_Store").touch()
    monkeypatch.setattr(os, "fsync", lambda _: shown.extend(out.glob("*.json")))
    recorder.finish(Referee(read_match(EXAMPLE).start))
    names = {path.name for path in (Path() if where == "here" else out).iterdir()} - {".DS_Store"}
    assert (shown, names) == ([], {"faces", "match.json", "played.json", "rig.json", "truth.json"})


def test_watch_prints_one_event_a_line(bakuref, folder):
    events = lines(bakuref("watch", "game.avi", "--rig", "rig.json", "--json", "--annotate", "seen.avi")[1])
    assert open_source("seen.avi").seconds == pytest.approx(open_source("game.avi").seconds, abs=0.2)
    assert [event["event"] for event in events[:5]] == ["card_laid"] * 4 + ["stand"]
    assert events[4].keys() == {"t", "event", "at", "card", "open", "attribute", "sure", "probability"}
    assert events[4]["card"] == pytest.approx(events[0]["at"], abs=3)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("watch decks.json --rig rig.json", "decks.json: not a video"),
        ("watch game.avi --rig decks.json", "decks.json: not a rig file"),
        ("referee gone.mp4 --match decks.json --rig rig.json", "gone.mp4: No such file"),
        ("referee game.avi --match rig.json --rig rig.json", "rig.json: this is a bakuref-rig file"),
        ("record game.avi --out . --terminal", "needs a SOURCE and --match"),
    ],
)
def test_bad_input_is_status_2_with_its_cause(bakuref, folder, words, cause):
    status, out, err = bakuref(*words.split())
    assert (status, out) == (2, "")
    assert cause in err


def test_a_rig_for_another_picture_shape_is_named(bakuref, folder):
    (folder / "square.json").write_text((folder / "rig.json").read_text().replace("540\n", "960\n"))
    status, _, err = bakuref("watch", "game.avi", "--rig", "square.json")
    assert status == 2
    assert "square.json: the rig was made for a 960x960 picture" in err


def test_a_missing_face_names_its_card(bakuref, folder):
    (folder / "other.json").write_text((folder / "decks.json").read_text().replace("Lava Lake.jpg", "no.jpg"))
    status, _, err = bakuref("referee", "game.avi", "--match", "other.json", "--rig", "rig.json")
    assert status == 2
    assert "the image of Lava Lake: no.jpg" in err


def test_the_demo_is_refereed_from_pixels_to_its_scripted_result(bakuref):
    assert lines(bakuref("demo", "--json")[1])[-1] == result(play(demo.START, *demo.MOVES)) | {"questions": 0}


@pytest.mark.skipif("sys.platform != 'linux'", reason="only Linux can be without a display")
def test_the_demo_narrates_when_there_is_no_display(bakuref, monkeypatch):
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER"):
        monkeypatch.delenv(name, raising=False)
    status, out, err = bakuref("demo")
    assert status == 0
    assert "no display" in err
    assert "doubled for Dragonoid +100 = 650" in out
    assert out.endswith("wins!\n")
