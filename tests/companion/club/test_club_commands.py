import csv
import json
import subprocess
import sys
from html.parser import HTMLParser

import pytest

from companion.collection import Collection
from companion.match_file import read_match
from companion.store import Store
from tests.support.clubs import store_match
from tests.support.decks import RED

AWKWARD = ['=HYPERLINK("x")', "<b>Mia</b> & 'co", "空操弾馬"]


@pytest.fixture
def club(bakuref):
    def run(*words, command="club"):
        status, out, errors = bakuref(command, *words, "--json")
        assert status == 0, errors
        return json.loads(out.splitlines()[-1])

    return run


def test_an_evening(club, bakuref, store, tmp_path):
    night = club("new", "Mia,", "Leo,", "Zoe", "--rules", "Quick", "--minutes", "10", "--title", "Cup")
    assert (night["to_play"], night["byes"]) == ([["Leo", "Zoe"]], ["Mia"])
    assert club("join", "sam")["to_play"] == [["Leo", "Zoe"], ["Mia", "sam"]]
    club("rename", "Sam", "Sam", command="roster")
    Collection(store).keep_deck("Fire", RED.bakugan)
    for name in ("Leo", "Zoe"):
        club("deck", name, "fire", command="roster")
    assert club("next", "zoe", "--out", tmp_path / "next.json") == {"first": "Leo", "second": "Zoe"}
    assert [seat.player.bakugan for seat in read_match(tmp_path / "next.json").start.seats] == [
        RED.bakugan
    ] * 2
    store_match(store, "Zoe", "Leo")
    assert club("show")["clock"]["running"]
    assert not club("clock", "pause")["clock"]["running"]
    club("result", "Mia", "Sam")
    assert club("undo", "Sam", "Mia")["round"] == "Round 1"
    club("result", "Mia", "Sam", "--scores", "900", "400")
    _, out, errors = bakuref("club", "result", "Sam", "Mia", "--scores", "400", "900")
    assert ("replaces: Mia beat Sam, 900 to 400" in errors, "lower score" in errors) == (True, True)
    assert "Round 2" in out
    night = club("leave", "Leo")
    while not night["over"]:
        night = club("result", *night["to_play"][0], "--draw")
    assert [(e["place"], e["player"], e["points"]) for e in night["standings"]] == [
        (1, "Sam", 7),
        (2, "Zoe", 5),
        (3, "Mia", 4),
        (4, "Leo", 0),
    ]
    assert "Cup: Sam wins the night!" in bakuref("club", "list")[1]
    sam = club("show", "sam", command="roster")
    assert (sam["won"], sam["drawn"], sam["lost"], len(sam["rivals"])) == (1, 1, 0, 2)
    club("delete", "1")
    assert club("show", "Zoe", command="roster")["won"] == 1


class Page(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.tags, self.words = set(), []
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        self.tags |= {tag, *(name for name, _ in attributes)}

    def handle_data(self, data):
        self.words.append(data)


@pytest.mark.parametrize("kind", [(), ("--knockout",)])
def test_names_stay_text_in_the_page_and_in_csv(kind, club, tmp_path):
    night = club("new", *AWKWARD, "--title", "<script>x</script>", *kind)
    while not night["over"]:
        night = club("result", *sorted(night["to_play"][0], key=AWKWARD.index))
    for file in ("night.html", "night.csv"):
        club("export", tmp_path / file)
    club("export", tmp_path / "games.csv", "--games")
    page = Page((tmp_path / "night.html").read_text("utf-8"))
    assert {*AWKWARD, "<script>x</script>"} <= set(page.words)
    assert not page.tags & {"script", "src", "href"}
    places, games = (
        list(csv.DictReader((tmp_path / name).read_text("utf-8-sig").splitlines()))
        for name in ("night.csv", "games.csv")
    )
    assert [row["player"] for row in places] == ["'" + AWKWARD[0], *AWKWARD[1:]]
    assert {row["winner"] for row in games} == {"'" + AWKWARD[0], AWKWARD[1]}


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("club new X Y Z", "still going on"),
        ("club new X Y", "3 to 32"),
        ("club result A Q", "Q is not in this club night"),
        ("club result A B", "have not been paired"),
        ("club result A D --scores 1 x", "whole number"),
        ("club join a", "already"),
        ("club next A B", "no game to play now for A and B"),
        ("club clock start", "--minutes"),
        ("club clock start --minutes 999", "180 minutes at most"),
        ("club export night.pdf", ".html or .csv"),
        ("club show --night 7", "no club night 7"),
        ("roster merge A B", "two people"),
        ("roster deck A Fire", "no deck called"),
        ("roster show Q", "nobody called Q"),
    ],
)
def test_a_slip_is_named_and_changes_nothing(words, cause, club, bakuref):
    before = club("new", *"ABCD")
    status, _, errors = bakuref(*words.split())
    assert (status, cause in errors, club("show")) == (2, True, before)


def test_nobody_is_renamed_under_a_running_app(club, bakuref):
    club("add", "Mia", command="roster")
    with Store.open(alone=True):
        assert "close that one first" in bakuref("roster", "rename", "Mia", "Amy")[2]
    assert bakuref("roster", "list")[1] == " 1000 Elo  Mia: no games yet\n"


def test_the_commands_for_records_load_no_library_for_pictures():
    """It would double their time."""
    modules = ", ".join(
        f"companion.cli.{e}" for e in ("main", "backup", "club", "collection", "history", "roster", "stats")
    )
    script = f"import sys, {modules}; print(sorted({{'numpy', 'cv2'}} & set(sys.modules)))"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "[]"
