import csv
import json
import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from companion import rules
from companion.club import Kind, Night, Nights, Roster
from companion.collection import Collection
from companion.rules import AbilityCard, Lay, Play, Resolve, Reveal, Roll, RuleSet
from tests.support.clubs import ranked_game, store_game, store_match
from tests.support.decks import BLUE, RED

COUNTS = ("games", "won", "drawn", "lost", "rolls", "stands")


@pytest.fixture
def stats(bakuref):
    return lambda words: [json.loads(e) for e in bakuref("stats", *words.split(), "--json")[1].splitlines()]


def counts(rows):
    return {row["name"]: tuple(row[name] for name in COUNTS) for row in rows}


@pytest.fixture
def played(store):
    """Mia wins with Drago, misses once and loses with him, draws with no roll, and wins at another table."""
    store_match(store, "Mia", "Leo")
    spark = AbilityCard("Spark", {"pyrus": 10})
    mia = replace(RED, name="mia", gates=RED.gates[:1], abilities=(spark,))
    leo = replace(BLUE, name="Leo", gates=(), bakugan=(replace(BLUE.bakugan[0], g=900), *BLUE.bakugan[1:]))
    rolls = Roll("mia", "Drago", None), Roll("Leo", "Tigrerra", "1"), Roll("mia", "Drago", "1")
    moves = [Lay("mia", "1"), *rolls, Reveal("1", "Ember"), Play("mia", "spark"), Resolve()]
    store_game(store, rules.start("quick", [mia, leo]), moves)
    store_game(store, *ranked_game(["Mia", "Zoe"], [0, 0]))
    store_match(store, "Mia", "Leo", upto=2)
    Roster(store).begin_night(Night(Kind.KNOCKOUT, RuleSet.QUICK), ["Al", "Mia", "Bo", "Cy"])
    game = next(each for each in Nights(store).latest().open if "Mia" in each.players)
    Nights(store).enter_result(1, "Mia", rival := game.rival_of("Mia"))
    return rival


def test_wins_and_stands_by_toy_card_deck_and_rival(store, stats, played):
    Collection(store).keep_deck("Fire", [*RED.bakugan, RED.gates[0], *RED.abilities])
    assert counts(stats("toys --player MIA")) == {"Drago": (2, 1, 0, 1, 3, 2)}
    assert counts(stats("cards --player Mia")) == {
        "Ember": (2, 1, 0, 1, 3, 2),
        "Spark": (1, 0, 0, 1, 2, 1),
        "Swipe": (1, 0, 1, 0, 0, 0),
    }
    assert counts(stats("decks --player Mia")) == {"Fire": (3, 1, 1, 1, 3, 2)}
    assert counts(stats("rivals --player Mia")) == {
        "Leo": (2, 1, 0, 1, 3, 2),
        "Zoe": (1, 0, 1, 0, 0, 0),
        played: (1, 1, 0, 0, 0, 0),
    }
    assert [row["name"] for row in stats("decks --player Leo")] == [
        ", ".join(sorted(e.name for e in BLUE.bakugan))
    ]


def test_a_rating_over_time_ends_at_the_rosters(store, stats, played):
    line = [(row["result"], row["elo"]) for row in stats("rating --player Mia")]
    assert line == [("won", 1016), ("lost", 999), ("drew", 999), ("won", Roster(store).record("Mia").elo)]


@pytest.mark.parametrize("what", ["toys", "cards", "decks", "rivals", "rating", "sets"])
def test_the_file_and_the_lines_have_what_the_json_has(bakuref, stats, played, tmp_path, what):
    bakuref("stats", what, "--out", tmp_path / "all.csv")
    rows = list(csv.DictReader((tmp_path / "all.csv").read_text("utf-8-sig").splitlines()))
    assert rows == [{name: "" if v is None else str(v) for name, v in row.items()} for row in stats(what)]
    assert len(bakuref("stats", what)[1].splitlines()) == len(rows) > 0


def test_matches_that_an_earlier_release_stored_are_counted(home, stats):
    shutil.copytree(Path(__file__).parents[2] / "stored/release-0.2.0/folder", home, dirs_exist_ok=True)
    assert counts(stats("cards --player Mia")) == {"Ember": (1, 1, 0, 0, 1, 1)}
    assert counts(stats("rivals --player Mia")) == {"Ava": (1, 1, 0, 0, 1, 1), "Sam": (1, 0, 0, 1, 1, 1)}
