"""The roster and club nights, by touch."""

import shutil
import threading
import time
from contextlib import contextmanager
from dataclasses import replace
from types import SimpleNamespace

import pytest

from companion.club import Kind, Night, Nights, Roster
from companion.club.night import RoundClock
from companion.collection import Collection
from companion.history import History
from companion.rules import RuleSet
from companion.store import Store
from companion.ui.club.night import NightPage
from tests.companion.ui.players import Players
from tests.support.clubs import quick_game, store_match
from tests.support.decks import BLUE, RED
from tests.support.tapping import LONG_NAMES

FIVE = ("Mia", "Leo", "Zoe", "Sam", "Ava")


@contextmanager
def started_app():
    with Store.open(alone=True) as store, Players(store) as players:
        yield players


def tonight(players):
    return Nights(players.app.store).latest()


def type_in(players, winner, loser):
    players.tap(" v ".join(tonight(players).pairing(winner, loser).players), f"{winner} won")


def test_an_evening_of_five_through_a_restart(home, tmp_path):
    with started_app() as players:
        store = players.app.store
        for winner, loser in (("Ava", "Leo"), ("Mia", "Zoe")):
            store_match(store, winner, loser)  # So four are in the roster, with the toys that they used.
        Collection(store).keep_deck("Fire", [RED.bakugan[0], RED.gates[0]])
        Collection(store).keep_deck("Water", [BLUE.bakugan[1]])
        Roster(store).give_deck("Ava", "Fire"), Roster(store).give_deck("Leo", "Water")
        players.tap("Club", "Club night!", "Mia", "Leo", "Zoe", "New player")
        players.type("Sam")
        players.tap("OK", "Ava", "Clock", "10 minutes")
        players.check("club-planning")
        players.tap("Start!")
        assert players.says("Resting this round: Mia")
        type_in(players, "Sam", "Zoe")
        players.check("club-night")
        with players.taking(1):
            players.tap("Play")
        assert [seat.name for seat in players.game.seats] == ["Leo", "Ava"]
        moves = quick_game("Ava", "Leo")[1]
        assert [gate.label for gate in players.game.field] == [moves[0].gate]
        shutil.copytree(home, tmp_path / "crash")  # The disk as a flat battery would leave it.
    shutil.rmtree(home), shutil.copytree(tmp_path / "crash", home)

    with started_app() as players:
        players.check("club-home")
        players.tap("Club night")
        assert tonight(players).clock.ends
        players.tap("Play")
        players.tap("Preyas", "Card 1")
        players.play(moves[1], replace(moves[3], owner="Ava"), *moves[4:])
        assert players.says("Ava wins!")
        players.check("club-final")
        with players.taking(1):
            players.tap("Next game")
        assert {seat.name for seat in players.game.seats} == {"Mia", "Zoe"}
        players.tap("Menu", "Leave", "Club night", "Type the result", "Score of Mia")
        players.number(900)
        players.check("club-result")
        players.tap("Mia won", "Earlier round", "Zoe v Sam", "Zoe won", "Later round")
        while game := tonight(players).next_up:
            type_in(players, *sorted(game.players, key=FIVE.index))
        assert players.says("Mia wins the night!")
        players.check("club-over")
        players.tap("Take home", "A page to print", "OK", "Take home", "Standings (CSV)", "OK")

    assert "Mia" in (home / "exports/club-night-1.html").read_text("utf-8")
    assert (home / "exports/club-night-1.csv").read_text("utf-8-sig").splitlines()[1:] == [
        "1,Mia,4,0,0,12,False,",
        "2,Leo,2,0,2,6,False,Ahead on head-to-head",
        "3,Zoe,2,0,2,6,False,",
        "4,Sam,1,0,3,3,False,Ahead on head-to-head",
        "5,Ava,1,0,3,3,False,",
    ]
    with started_app() as players:
        players.tap("Club", "Past nights")
        assert players.says("Mia wins the night!")


def open_night(players, kind, names, minutes=0):
    plan = Night(kind, RuleSet.QUICK, clock=RoundClock(minutes))
    players.open(NightPage(players.app, Roster(players.app.store).begin_night(plan, names).number))


def test_a_knockout_with_a_late_arrival_and_a_drop_out(players):
    Roster(players.app.store).add("Kai")
    open_night(players, Kind.KNOCKOUT, [*FIVE, LONG_NAMES[1]])
    type_in(players, "Sam", "Ava")
    players.tap("Late arrival", "Kai", "Menu", "Someone is leaving", "Zoe")
    type_in(players, "Kai", "Leo")
    players.check("club-knockout")
    for winner, loser in (("Kai", LONG_NAMES[1]), ("Mia", "Sam"), ("Kai", "Mia")):
        type_in(players, winner, loser)
    assert players.says("Kai wins the night!")
    players.check("club-champion")


def test_thirty_two_players_fit_and_the_night_can_be_ended_early(players, bakuref):
    names = [*LONG_NAMES, *(f"Player {n}" for n in range(28))]
    open_night(players, Kind.ROUND_ROBIN, names, minutes=5)
    game = tonight(players).next_up
    assert bakuref("club", "result", *game.players)[0] == 0
    players.wait(lambda: players.says("1 win"))
    players.check("club-32", may_cut=LONG_NAMES)
    players.tap("Menu")
    players.check("club-menu")
    players.tap("Tie-breaks")
    players.check("club-tie-breaks")
    players.tap("Close", "Menu", "End the night", "End it")
    assert players.says(f"{game.first} wins the night!")
    players.tap("Menu", "Play on")
    assert len(tonight(players).open) == 15


@pytest.fixture
def later(players, monkeypatch):
    """Stops the time of day, and gives the way to move it on."""
    clock = SimpleNamespace(now=float(round(time.time())))
    monkeypatch.setattr(time, "time", lambda: clock.now)

    def move_on(seconds):
        clock.now += seconds
        players.pass_time(seconds)

    return move_on


def test_the_clock_calls_time_over_another_page(players, later):
    open_night(players, Kind.ROUND_ROBIN, FIVE, minutes=1)
    players.tap("Clock")
    later(20)
    players.tap("Clock")
    later(100)
    assert players.says("0:40")
    players.tap("Clock", "Back")
    later(39)
    assert not players.app.sheets
    later(1)
    assert players.says("Time is up!")
    players.tap("OK", "Club night")
    assert players.says("Time!")


def test_a_nights_game_shows_the_rounds_clock_and_a_friendly_does_not(players, later):
    open_night(players, Kind.ROUND_ROBIN, FIVE, minutes=10)
    players.tap("Play", "Skip the coach")
    assert players.says("10:00")
    later(61)
    assert players.says("8:59")
    players.check("club-clock")
    players.start(quick_game("Kai", "Mia")[0])
    assert not players.says("8:59")


def test_the_screen_goes_on_drawing_while_a_player_is_renamed(players, monkeypatch):
    go, rename = threading.Event(), Roster.rename
    monkeypatch.setattr(Roster, "rename", lambda *given: go.wait() and rename(*given))
    store_match(players.app.store, "Mia", "Leo")
    players.tap("Club", "Mia", "Rename")
    players.type("Amelia")
    players.key("enter")
    players.key("escape")
    assert (players.says("Renaming"), players.targets()) == (True, [])
    players.check("renaming", sizes=[(1280, 800)])
    go.set()
    players.wait()
    assert (players.app.sheets, players.says("Amelia")) == ([], True)


def test_the_roster_renames_and_merges_and_history_follows(players):
    store = players.app.store
    players.tap("Club")
    players.check("club-empty")
    for winner, loser in (
        ("Mia", "Leo"),
        ("Leo", "Mia"),
        ("Mai", "Zoe"),
        ("Mia", "Zoe"),
        ("Sam", LONG_NAMES[0]),
    ):
        store_match(store, winner, loser)
    store_match(store, "Leo", "Sam", upto=2)
    Collection(store).keep_deck("Mai", RED.bakugan), Collection(store).keep_deck("Tides", BLUE.bakugan)
    players.tap("Back", "Club")
    players.check("club-roster", may_cut=LONG_NAMES)
    players.tap("Mai", "More", "Merge with another")
    players.check("club-picker", may_cut=LONG_NAMES)
    players.tap("Mia", "Merge", "Rename")
    players.type("Amelia")
    players.tap("OK", "Give a deck", "Tides", "Change the crest", "Mint", "Owl")
    players.check("club-crest")
    players.tap("OK")
    assert {"Amelia", "Tides", "against Zoe", "against Leo"} <= set(players.texts())
    assert [deck.name for deck in Roster(store).decks("Amelia")] == ["Tides", "Amelia"]
    players.check("club-player")
    assert [each.player for each in History(store).recent()[3].results] == ["Amelia", "Zoe"]
    assert Roster(store).brings("Amelia").bakugan == BLUE.bakugan
    players.tap("Back", "Back", "History")
    players.check("history-many", may_cut=LONG_NAMES)
    players.tap("Players")
    assert players.says("3 wins, 1 loss")
    players.check("standings-many", may_cut=LONG_NAMES)
    players.tap("Bakugan")
    players.check("stand-rates-many", may_cut=LONG_NAMES)


def test_equal_records_get_equal_trophies(players):
    store_match(players.app.store, "Mia", "Leo"), store_match(players.app.store, "Leo", "Mia")
    players.tap("History", "Players")
    cups = [tuple(each.colour) for each in players.widgets() if getattr(each, "name", "") == "cup"]
    assert (len(cups), len(set(cups))) == (4, 1)


def test_a_deck_saved_after_a_game_is_that_player_s(players):
    players.start(*quick_game("Mia", "Leo"))
    players.tap("Save a deck", "Mia")
    players.type("Fire")
    players.tap("OK")
    assert [deck.name for deck in Roster(players.app.store).decks("Mia")] == ["Fire"]
