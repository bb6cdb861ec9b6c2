"""Nights in the store: refereed results, crashes, the clock and backups."""

import time
from pathlib import Path

import pytest

from companion.backup import back_up, back_up_automatically, restore
from companion.club import ClubError, Kind, Night, Nights, Roster, running, tonight
from companion.club.night import RoundClock
from companion.club.results import night_fields
from companion.history import History, MatchLog
from companion.rules import Concede, End, RuleSet
from companion.store import DamagedError, Store
from tests.support.clubs import quick_game, save, store_match

STORED = Path(__file__).parents[2] / "stored"


def begin(store, kind=Kind.ROUND_ROBIN, names="ABCD", minutes=0):
    return Roster(store).begin_night(Night(kind, RuleSet.QUICK, clock=RoundClock(minutes)), list(names))


def test_a_match_counts_from_its_last_move_and_an_undo_takes_it_back(store):
    nights, _ = Nights(store), begin(store)
    store_match(store, "A", "D")  # A friendly, since the pairing was not called.
    nights.enter_result(1, "C", "B", (500, 300))
    assert nights.call(1, "D", "A").next_up.match is None
    store_match(store, "A", "B")
    log = store_match(store, "d", "a", upto=2)
    assert nights.latest().next_up.match == 3
    start, moves = quick_game("d", "a")
    save(log, start, moves)
    with Store.open() as restarted:
        night = Nights(restarted).latest()
    assert (night.round, night.pairing("A", "D").result.scores) == (2, (200, 600))
    assert night.pairing("B", "C").result.scores == (300, 500)
    nights.change(1, lambda night: night)
    save(log, start, moves[:-1])
    assert (nights.latest().round, nights.latest().next_up.match) == (1, 3)
    save(log, start, moves)
    store_match(store, "A", "D")  # A rematch changes nothing, even once the match is deleted.
    nights.delete_match(3)
    assert nights.latest().pairing("A", "D").winner == "D"


def test_a_corrected_result_counts_once_in_the_records(store):
    nights, _ = Nights(store), begin(store)
    nights.call(1, "A", "D"), store_match(store, "A", "D"), nights.enter_result(1, "D", "A")
    assert [(each.player, each.wins, each.played) for each in Roster(store).standings()] == [
        ("D", 1, 1),
        ("A", 0, 1),
    ]
    assert nights.take_back(1, "A", "D").pairing("A", "D").result is None
    assert nights.latest().next_up.match is None


def test_a_knockout_game_counted_level_is_played_again_and_may_be_conceded(store):
    nights, _ = Nights(store), begin(store, Kind.KNOCKOUT, "ABC")
    nights.call(1, "B", "C")
    start, moves = quick_game("B", "C")
    save(MatchLog(History(store), start), start, [moves[0], End()])
    assert nights.latest().next_up.players == ("B", "C")
    with pytest.raises(ClubError, match="needs a winner"):
        nights.enter_result(1, "B", "C", draw=True)
    save(MatchLog(History(store), start), start, [moves[0], Concede("B")])
    assert nights.latest().next_up.players == ("A", "C")


def test_a_knockout_gives_its_bye_to_the_best_rated(store):
    store_match(store, "C", "A")
    assert running.byes(begin(store, Kind.KNOCKOUT, "ABC")) == ["C"]


def test_the_clock_starts_with_a_round_and_is_reset_for_the_next(store, monkeypatch):
    nights, _ = Nights(store), begin(store, minutes=10)
    monkeypatch.setattr(time, "time", lambda: 1000)
    assert nights.call(1, "A", "D").clock.seconds_left(1100) == 500
    nights.change(1, lambda night: running.clock_paused(night, 1100))
    assert nights.call(1, "B", "C").clock.seconds_left(5000) == 500
    clock = nights.change(1, lambda night: running.clock_started(night, 2000)).clock
    assert [clock.seconds_left(now) for now in (0, 2100, 9000)] == [600, 400, 0]
    assert nights.enter_result(1, "A", "D").clock == clock
    assert nights.enter_result(1, "B", "C").clock == RoundClock(10)


def test_one_night_at_a_time(store):
    nights, _ = Nights(store), begin(store)
    with pytest.raises(ClubError, match="still going on"):
        begin(store, names="XYZ")
    assert Roster(store).find("X") is None
    assert nights.change(1, running.ended).over
    assert not nights.change(1, running.reopened).over
    nights.enter_result(1, "A", "D"), nights.change(1, running.ended), begin(store)
    assert nights.enter_result(1, "D", "A").pairing("A", "D").winner == "D"
    with pytest.raises(ClubError, match="only the latest"):
        nights.change(1, running.reopened)


def test_the_scoreboard_s_view_writes_nothing_and_forgets_an_old_night(store, monkeypatch):
    assert tonight(store) is None
    assert not store.read("SELECT * FROM topics")
    begin(store, names="ABC"), Nights(store).enter_result(1, "C", "B")
    shown = night_fields(tonight(store))
    assert (shown["round"], shown["standings"][0]["player"], len(shown["to_play"])) == ("Round 2", "C", 1)
    Nights(store).change(1, running.ended)
    assert tonight(store).over
    tomorrow = time.time() + 86_400
    monkeypatch.setattr(time, "time", lambda: tomorrow)
    assert tonight(store) is None


def test_the_club_goes_into_backups_and_an_older_backup_is_restored_over_it(store, home):
    begin(store), Roster(store).restyle("A", 7, 8)
    night = Nights(store).enter_result(1, "A", "D")
    back_up_automatically(), back_up(store, home / "club.zip")
    assert list((home / "backups").glob("*.zip"))
    restore(STORED / "backup-v1.zip", store)
    assert (Nights(store).latest(), len(Roster(store).members())) == (None, 4)
    restore(home / "club.zip", store)
    assert (Nights(store).latest(), Roster(store).member("a").badge) == (night, 8)


@pytest.mark.parametrize(
    "damage", ["nights SET kind = 'x'", "pairings SET first = 'Q'", "entrants SET slot = 9"]
)
def test_a_damaged_night_is_named_and_not_backed_up(damage, store, home):
    begin(store, Kind.KNOCKOUT)
    with store.writing() as database:
        database.execute(f"UPDATE {damage}")
    with pytest.raises(DamagedError, match="club night 1"):
        back_up(store, home / "club.zip")
