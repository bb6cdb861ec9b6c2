"""Games in front of a rendered camera, or on an emulated mat."""

import json
from dataclasses import replace

import pytest

from companion import rules
from companion.collection import Collection, Sort
from companion.demo.filming import act_out, drawn_faces
from companion.demo.mat import mat_under
from companion.match_file import read_match
from companion.match_file.results import result
from companion.rules import Lay, Reveal
from companion.rules.state import Print
from models.scene.director import Director
from models.scene.stage import Setting, Stage
from tests.companion.ui.finger import SIZES
from tests.conftest import EXAMPLE
from tests.support.decks import BLUE, RED, play, scores
from tests.vision.tables import LEFT, RIGHT
from vision.sources import open_source

MATCH = read_match(EXAMPLE)
END = play(MATCH.start, *MATCH.moves)


@pytest.fixture
def film(players, stepped_camera):
    def begin(director, start, faces=()):
        camera = stepped_camera(director)
        players.app.source, players.app.rig = lambda: camera, camera.film.rig
        players.start(start, faces=faces)
        return camera

    return begin


def run_to_the_end(players, camera):
    camera.release()
    players.wait(lambda: not players.match.feed.watching)
    players.catch_up()


def test_a_filmed_game_on_known_cards_takes_no_tap_and_is_recorded(players, film, tmp_path, bakuref):
    players.app.recordings = folder = tmp_path / "game"
    director = act_out(MATCH.start, MATCH.moves, Setting(7, (854, 480), 65, -6, "felt"))
    camera = film(director, MATCH.start, drawn_faces(MATCH.start))
    camera.run(until=lambda: any(gate.standing for gate in players.game.field))
    players.check("live")
    run_to_the_end(players, camera)
    assert (result(players.game), players.taps) == (result(END), 0)
    players.tap("That call was wrong", "Replay 14")
    players.check("replay")
    players.tap("Close", "Close", "Home")
    truth = json.loads((folder / "truth.json").read_text())
    assert [e["event"] for e in truth["events"]] == [deed.event for deed in director.deeds][
        : len(truth["events"])
    ]
    again = bakuref(
        "referee",
        folder / "video.mp4",
        "--match",
        folder / "match.json",
        "--rig",
        folder / "rig.json",
        "--json",
    )
    assert truth["result"].items() <= json.loads(again[1].splitlines()[-1]).items()


def test_where_print_cannot_be_read_cards_entered_in_one_game_are_known_in_the_next(
    players, film, monkeypatch
):
    monkeypatch.setattr("companion.live.loop.can_read", lambda: False)
    decks = [replace(seat.player, gates=(), unlisted_gates=3) for seat in MATCH.start.seats]
    start = rules.start("arena", decks)
    listed = {card.name: card for seat in MATCH.start.seats for card in seat.player.gates}
    cards = [listed[move.card] for move in MATCH.moves if isinstance(move, Reveal)]
    camera = film(act_out(MATCH.start, MATCH.moves, Setting(7, (854, 480), 65, -6, "felt")), start)
    for card in cards:
        camera.run(until=lambda: players.match.state.questions)
        players.check("unknown-card", sizes=[(1280, 800)] if card is not cards[0] else SIZES)
        players.tap(*["Name the card"] * (not players.panel))
        players.give(card.hsp)
        while choice := players.game.choice:
            if choice.column:
                players.give(card.bonus.get(choice.column, 0))
            elif choice.about is Print.TEXT:
                players.tap("Doubles for a toy" if card.doubles else "Nothing")
            else:
                own = [e.seat for e in players.game.battle.fighters if e.bakugan.name == card.doubles]
                players.tap(start.seats[own[0]].name if own else "Neither")
    run_to_the_end(players, camera)
    assert (scores(players.game), len(Collection(players.app.store).items(sort=Sort.GATE))) == (
        scores(END),
        len(cards),
    )
    evening = Setting(8, (854, 480), 52, 9, "wood", light=0.7)
    camera = film(act_out(MATCH.start, MATCH.moves, evening), start)
    while not players.game.finished:
        camera.run(until=lambda: players.game.finished or players.panel)
        if players.panel:  # A card that doubled for neither toy has yet to show its species.
            assert players.panel.ask.choice.about is Print.DOUBLES
            players.tap("Neither")
    assert (players.match.state.questions, scores(players.game)) == ((), scores(END))


def two_cards():
    director = Director(Stage(Setting(1, (854, 480), 55, 5, "felt")))
    for side, (at, (_, _, face)) in enumerate(zip((RIGHT, LEFT), drawn_faces(THREE_GATES), strict=False)):
        director.lay(side, director.stage.add_card(face), at)
    return director, director.stage


THREE_GATES = rules.start("three-gates", [RED, BLUE])


def test_nothing_is_called_during_a_pause(players, film):
    director, stage = two_cards()
    director.wait(2)
    director.miss(0, stage.add_toy("pyrus"), None)
    camera = film(director, THREE_GATES)
    camera.run(until=lambda: len(players.game.field) == 2)
    players.tap("Pause")
    run_to_the_end(players, camera)
    assert len(players.match.state.entries) == 2


@pytest.mark.parametrize("camera", ["none", "broken"])
def test_the_mat_alone_calls_a_stand(players, camera, tmp_path):
    director, stage = two_cards()
    director.stand(0, stage.add_toy("pyrus"), (425, 170))
    players.app.mat = mat_under(stage)
    players.app.source = None if camera == "none" else lambda: open_source(str(tmp_path / "gone.mp4"))
    players.start(rules.start("quick", [replace(RED, bakugan=RED.bakugan[:1]), BLUE]), [Lay("Red", "1")])
    players.wait(lambda: players.game.field[0].standing)
    players.typed.append("No such file or directory")  # The system's own words.
    players.check(f"mat-{camera}")
    assert players.match.state.entries[-1].origin == "mat"
