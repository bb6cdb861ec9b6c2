"""What a release stored must open whole in every later one. These files are never made again."""

import shutil
from pathlib import Path

import pytest

from calibration import profiles
from companion.club import Nights, Roster, running
from companion.collection import Collection
from companion.demo.filming import drawn_face
from companion.history import History
from companion.match_file import read_match
from companion.store import Preferences, Store
from firmware_bridge.settings import read_settings
from tests.support.decks import play, scores

HERE = Path(__file__).parent
SCORES = [{"Mia": 1500, "Leo": 0}, {"P0": 2, "P1": 2}, {"P0": 280, "P1": 0}, {"Mia": 300, "Leo": 300}]


@pytest.mark.parametrize(("name", "expected"), [("three-gates-v1", SCORES[1]), ("life-gauge-v1", SCORES[2])])
def test_a_match_file(name, expected):
    match = read_match(HERE / f"{name}.json")
    assert scores(play(match.start, *match.moves)) == expected
    assert not any("not a known field" in warning for warning in match.warnings)


@pytest.mark.parametrize("way", ["left in the data folder", "restored", "backed up anew"])
def test_the_database_and_its_backup(way, home, bakuref):
    if way == "restored":
        assert bakuref("restore", HERE / "backup-v1.zip")[0] == 0
    else:
        # As a killed app left it, with the choice of camera still in the write-ahead log.
        shutil.copytree(HERE / "folder-0.1.0", home, dirs_exist_ok=True)
    if way == "backed up anew":
        assert bakuref("backup", home / "anew.zip")[0] == bakuref("restore", home / "anew.zip")[0] == 0
    with Store.open() as store:
        history, collection = History(store), Collection(store)
        assert [scores(list(history.match(n).games())[-1]) for n in (1, 2, 3, 4)] == SCORES
        assert [match.finished for match in history.recent()] == [False, True, True, True]
        lava = collection.named("Lava Lake")
        assert (len(collection), lava.piece.hsp, len(collection.deck("Mia").items)) == (5, 300, 3)
        assert collection.looks.album().recognise(drawn_face(lava.piece)).likely == (lava.id,)
        assert list(map(tuple, store.read("SELECT attribute, open FROM corrections"))) == [("haos", 1)]
        assert Preferences(store).get("house rules") == {"teams": True}
        assert (
            way == "restored" or Preferences(store).get("camera") == "http://mia:secret@127.0.0.1:8080/video"
        )
    assert (profiles.load("table").card_mm, bool(read_settings().calibration)) == ((58, 92), True)


def test_the_roster_and_club_nights_in_a_backup(bakuref):
    assert bakuref("restore", HERE / "backup-club-v1.zip")[0] == 0
    with Store.open() as store:
        roster, nights = Roster(store), Nights(store)
        assert (roster.member("Mia").icon, [deck.name for deck in roster.decks("Mia")]) == ("owl", ["Fire"])
        assert [(e.place, e.player) for e in running.places(nights.night(1))] == [
            (1, "Zoe"),
            (2, "Mia"),
            (3, "Leo"),
        ]
        night = nights.latest()
        assert [(e.player, e.won, e.drawn, e.lost, e.left) for e in running.places(night)] == [
            ("Leo", 1, 1, 0, False),
            ("Mia", 1, 0, 0, False),
            ("Zoe", 0, 1, 0, False),
            ("Sam", 0, 0, 2, True),
        ]
        assert (night.round, night.clock.minutes, night.pairing("Mia", "Sam").result.scores) == (
            2,
            10,
            (600, 200),
        )
