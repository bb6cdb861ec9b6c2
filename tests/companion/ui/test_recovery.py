"""Two evenings that must end with the right score: one answered late, and one whose app is killed."""

import os
import random
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from companion import rules
from companion.demo import game as demo
from companion.match_file.results import result
from companion.presenter.match.views import KeyKind
from companion.rules import Attribute, GateCard, Lay, Player, Resolve, Reveal, Roll
from companion.store import Store
from tests.companion.ui.display import open_test_window
from tests.companion.ui.players import Players
from tests.companion.ui.scripted_camera import Camera
from tests.companion.ui.test_watched_games import END, face_of, the_demo
from tests.support.calls import laid
from tests.support.decks import scores
from tests.support.observed import Observed
from tests.support.tapping import toys
from vision.observations import Kind

CARDS = [
    GateCard(name, dict.fromkeys(Attribute, 50) | bonus, hsp)
    for name, bonus, hsp in (
        ("Moor", {Attribute.DARKUS: 20, Attribute.HAOS: -60}, 400),
        ("Fen", {Attribute.VENTUS: 200}, 250),
        ("Tor", {Attribute.DARKUS: 130}, 350),
    )
]
MIA = Player("Mia", toys(("haos", 490), ("pyrus", 510), ("subterra", 320)), unlisted_gates=3)
LEO = Player("Leo", toys(("darkus", 460), ("ventus", 340), ("pyrus", 440)), unlisted_gates=3)
FIRST_GAME = (
    *(Lay(("Mia", "Leo")[n % 2], str(n + 1)) for n in range(4)),
    *(Roll("Mia", "Haos 490", "3"), Roll("Leo", "Darkus 460", "3"), Reveal("3", CARDS[0]), Resolve()),
    *(Lay("Leo", "5"), Roll("Mia", "Subterra 320", "5"), Roll("Leo", "Ventus 340", "5")),
    *(Reveal("5", CARDS[1]), Resolve()),
    *(Roll("Mia", "Pyrus 510", "1"), Roll("Leo", "Darkus 460", "1"), Reveal("1", CARDS[2]), Resolve()),
)


def flips(seen):
    return [n for n, each in enumerate(seen) if each.kind is Kind.CARD_FLIPPED]


def enter(players, card):
    """The card that was asked about first, and then each thing on it that counts."""
    if not players.panel:
        players.tap(players.find("Name the card", -1))
    players.give(card.hsp)
    while players.panel and (ask := players.panel.ask).kind is not KeyKind.HSP:
        players.give(card.bonus[ask.attribute]) if ask.attribute else players.tap("Nothing")


def test_a_first_game_keeps_the_card_laid_while_a_question_waits_and_ends_right(players, monkeypatch):
    camera, listed = Camera(players, monkeypatch), replace(MIA, gates=tuple(CARDS), unlisted_gates=0)
    table = Observed(rules.start("arena", [listed, LEO]), FIRST_GAME, random.Random(1))
    faces = map(face_of, CARDS)
    seen = [each if each.face is None else replace(each, face=next(faces)) for each in table.seen]
    players.start(rules.start("arena", [MIA, LEO]))
    # Each card is answered only just before the next is turned over.
    cuts = [0, *flips(seen)[1:], len(seen)]
    for card, begin, end in zip(CARDS, cuts, cuts[1:], strict=False):
        camera.sees(*seen[begin:end])
        if card is CARDS[0]:
            assert "5" in [gate.label for gate in players.game.field]
            players.check("late-question")
        enter(players, card)
    assert (scores(players.game), players.match.state.decided) == ({"Mia": 0, "Leo": 1600}, True)
    assert result(players.game)["battles"] == result(table.end)["battles"]


def play_into_a_battle():
    """In the process that is killed."""
    players, seen = Players(Store.open(alone=True)), the_demo()
    camera = Camera(players, pytest.MonkeyPatch())
    players.start(demo.START)
    camera.sees(*seen[: flips(seen)[0] - 1])
    print("battle" if players.game.battle else "no battle", flush=True)
    players.wait(lambda: False)


def test_killed_in_a_battle_it_resumes_with_the_cards_still_down(monkeypatch):
    program = (
        "from companion.ui.launch import open_window; open_window();"
        "from tests.companion.ui.test_recovery import play_into_a_battle; play_into_a_battle()"
    )
    with subprocess.Popen(
        [sys.executable, "-c", program],
        stdout=subprocess.PIPE,
        text=True,
        env=os.environ | open_test_window(),
        cwd=Path(__file__).parents[3],
    ) as app:
        said = app.stdout.readline()
        app.kill()
    assert (said, app.returncode != 0) == ("battle\n", True)
    seen, names = the_demo(), (move.card for move in demo.MOVES if isinstance(move, Reveal))
    cut = flips(seen)[0] - 1
    with Store.open(alone=True) as store, Players(store) as players:
        camera, table = Camera(players, monkeypatch), seen[cut - 1]
        players.tap("Resume")
        assert players.game.battle
        camera.sees(*(laid(card.id, at=card.centre) for card in reversed(table.table.cards)), table)
        for each in seen[cut:]:
            camera.sees(each)
            if each.kind is Kind.CARD_FLIPPED:
                players.name_card(next(names))
        assert result(players.game) == result(END)
