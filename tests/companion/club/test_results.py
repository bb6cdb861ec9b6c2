"""Draws, concessions, tie-breaks and corrections, as every command tells them."""

import json
from dataclasses import replace

import pytest

from companion.club import Kind, Night, Nights, Roster, running
from companion.club.night import medallists
from companion.history import History, MatchLog
from companion.referee.evidence import Subject, Tap, Topic
from companion.referee.journal import Answer, Line
from companion.referee.journal_json import parse_lines
from companion.rules import Choose, RuleSet
from tests.support.clubs import ranked_game, save, store_game, store_match


@pytest.fixture
def lines(bakuref):
    return lambda words: [json.loads(line) for line in bakuref(*words.split(), "--json")[1].splitlines()]


def records(lines):
    return {e["player"]: (e["wins"], e["draws"], e["losses"]) for e in lines("history players")}


def night_of(store, kind, names):
    return Roster(store).begin_night(Night(kind, RuleSet.QUICK), names.split())


def test_a_draw_is_no_win(store, bakuref, lines):
    store_game(store, *ranked_game(["Ann", "Bo"], [0, 0]))
    assert records(lines) == {"Ann": (0, 1, 0), "Bo": (0, 1, 0)}
    assert [(each["won"], each["result"]) for each in lines("history")] == [(False, "drew")] * 2
    assert "won 0 of 1, drew 1" in bakuref("history", "players")[1]


def test_one_who_concedes_while_ahead_loses_to_everyone(store, lines):
    store_game(store, *ranked_game(["Ann", "Bo", "Cy"], [900, 0, 400], ["Ann"]))
    assert [tuple(each.values()) for each in lines("roster show Ann")[0]["rivals"]] == [
        ("Bo", 0, 0, 1),
        ("Cy", 0, 0, 1),
    ]
    assert {e["player"]: e["elo"] for e in lines("history players")} == {"Cy": 1016, "Bo": 1000, "Ann": 984}


def test_both_tie_breaks_are_tried_before_starting_again(store):
    night = night_of(store, Kind.ROUND_ROBIN, "Mia Leo Zoe Sam Ava Ben")
    beat = {"Ben": "Mia Leo Ava", "Ava": "Leo Sam Mia", "Sam": "Zoe Ben Mia", "Zoe": "Ben Ava Leo"}
    beat |= {"Mia": "Zoe", "Leo": "Sam Mia"}
    while game := night.next_up:
        pair = game.players if game.second in beat[game.first] else game.players[::-1]
        night = Nights(store).enter_result(1, *pair)
    assert [(each.player, each.note) for each in running.places(night)[:4]] == [
        ("Zoe", "Ahead on rivals beaten"),
        ("Sam", "Ahead on head-to-head"),
        ("Ben", "Ahead on head-to-head"),
        ("Ava", ""),
    ]


@pytest.mark.parametrize("leavers", [("Ann", "Di"), ("Di", "Ann")])
def test_those_who_leave_a_knockout_unplayed_are_placed_last(store, leavers):
    night_of(store, Kind.KNOCKOUT, "Ann Bo Cy Di")
    for name in leavers:
        Nights(store).drop_out(1, name)
    places = running.places(Nights(store).enter_result(1, "Bo", "Cy"))
    assert [(e.place, e.player, e.won) for e in places] == [
        (1, "Bo", 2),
        (2, "Cy", 0),
        (3, "Ann", 0),
        (3, "Di", 0),
    ]
    assert [each.player for each in medallists(places)] == ["Bo", "Cy"]


def test_one_who_leaves_a_knockout_keeps_what_they_won(store):
    night_of(store, Kind.KNOCKOUT, "Ann Bo Cy Di")
    nights = Nights(store)
    nights.enter_result(1, "Di", "Ann"), nights.drop_out(1, "Di")
    places = running.places(nights.enter_result(1, "Bo", "Cy"))
    assert [(each.player, each.note) for each in places[:2]] == [("Bo", "Champion"), ("Di", "Runner-up")]


def test_a_result_that_is_taken_back_counts_no_more_and_once_when_it_is_typed(store, bakuref, lines):
    night_of(store, Kind.ROUND_ROBIN, "A B C D")
    bakuref("club", "next", "A"), store_match(store, "A", "D"), bakuref("club", "undo", "A", "D")
    assert (records(lines), lines("history toys"), "(taken back)" in bakuref("history")[1]) == ({}, [], True)
    bakuref("club", "result", "D", "A")
    assert records(lines) == {"D": (1, 0, 0), "A": (0, 0, 1)}
    assert lines("history 1")[-1]["winners"] == ["D"]


def test_history_agrees_with_the_result_typed_for_a_game_that_was_begun(store, bakuref, lines):
    night_of(store, Kind.ROUND_ROBIN, "A B C D")
    bakuref("club", "next", "A"), store_match(store, "A", "D", upto=2)
    bakuref("club", "result", "D", "A", "--scores", "500", "300")
    assert [(e["player"], e["finished"], e["score"], e["won"]) for e in lines("history")] == [
        ("A", True, 300, False),
        ("D", True, 500, True),
    ]
    assert [(each["toy"], each["stands"]) for each in lines("history toys")] == [("Drago", 1)]


def test_a_choice_that_0_2_0_stored_by_name_follows_names_that_are_swapped_and_the_match_goes_on(store):
    history, roster = History(store), Roster(store)
    start, moves = ranked_game(["Ann", "Bo", "Cy"], [0, 100, 200])
    moves = [Choose("Ann", "Cy") if isinstance(move, Choose) else move for move in moves]
    log = MatchLog(history, start)
    log.note(Line(0, Tap(Choose("Ann", "Cy"))))
    log.note(Line(0, Answer(Subject(Topic.CHOICE, detail="Swipe/0/Bo/Cy"), "Cy")))
    save(log, start, moves[:-1])
    for old, new in (("Cy", "X"), ("Bo", "Cy"), ("X", "Bo")):
        roster.rename(old, new)
    match = history.match(1)
    save(
        MatchLog(history, match.start, match), match.start, [*(each.move for each in match.moves), moves[-1]]
    )
    match, (tap, answer) = history.match(1), (line.news for line in parse_lines(history.journal(1), "it"))
    assert [(seat.name, seat.discarded + len(seat.spent)) for seat in match.end.seats] == [
        ("Ann", 1),
        ("Cy", 0),
        ("Bo", 1),
    ]
    assert (tap.move, match.respelt, history.summary(1).winners) == (Choose("Ann", "seat:2"), False, ["Bo"])
    assert answer == Answer(replace(answer.subject, detail="Swipe/0/seat:1/seat:2"), "seat:2")
