import json
import random
import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from companion import rules
from companion.club import ClubError, Kind, Night, Nights, Roster
from companion.collection import Collection
from companion.common.errors import InputError
from companion.history import History, MatchLog, Outcome, Result, WinOrLoss
from companion.history.export import most_rolled
from companion.history.standings import Rivalry, placed, rivalries, standings
from companion.match_file import match_fields
from companion.referee.evidence import Subject, Tap, Topic
from companion.referee.journal import Answer, Line
from companion.referee.journal_json import parse_lines
from companion.rules import Give, RuleSet
from companion.store import Preferences, Store
from tests.support.clubs import quick_game, save, store_match
from tests.support.decks import BLUE, RED
from tests.support.random_games import check_random_game

RELEASED = Path(__file__).parents[2] / "stored" / "folder-0.1.0"


def names(roster):
    return sorted(each.name for each in roster.members())


def test_the_players_of_a_released_database_are_in_it_and_can_be_renamed(home):
    shutil.copytree(RELEASED, home, dirs_exist_ok=True)
    with Store.open() as store:
        roster, history = Roster(store), History(store)
        assert names(roster) == ["Leo", "Mia", "P0", "P1"]
        looks = {each.name: (each.colour, each.badge) for each in roster.members()}
        assert len(set(looks.values())) == 4
        assert [deck.name for deck in roster.decks("mia")] == ["Mia"]
        ends = [list(history.match(n).games())[-1] for n in (1, 2, 3, 4)]
        roster.rename("MIA", "Amelia")
        roster.merge("P0", "Amelia")
        for number, was in enumerate(ends, 1):
            now = list(history.match(number).games())[-1]
            assert [s.total for s in rules.scores(now)] == [s.total for s in rules.scores(was)]
            assert (now.seats[0].name, now.edition) == ("Amelia", was.edition)
        looks["Amelia"] = looks["Mia"]
        assert {e.name: (e.colour, e.badge) for e in roster.members()} == {n: looks[n] for n in names(roster)}
        assert names(roster) == ["Amelia", "Leo", "P1"]
        assert [(deck.name, len(deck.items)) for deck in roster.decks("Amelia")] == [("Amelia", 3)]
        assert roster.record("Amelia").played == 3
        assert {each.player for each in most_rolled(history)} <= set(names(roster))


@pytest.mark.parametrize("rule_set", RuleSet)
def test_a_renamed_match_plays_out_the_same(rule_set, store):
    history = History(store)
    for seed in range(3):
        start, moves = check_random_game(seed, rule_set, 2, by_hand=0.15)
        save(log := MatchLog(history, start), start, moves)
        history.rename("p1", 'Zoë "Z"')
        stored = history.match(log.number)
        assert "P1" not in json.dumps(match_fields(stored.start, (each.move for each in stored.moves)))
        end = list(stored.games())[-1]
        (summary,) = history.recent(1)
        assert [(s.player, s.total) for s in rules.scores(end)] == [each[:2] for each in summary.results]
        assert rules.winners(end) == summary.winners


def test_the_journal_and_the_line_up_follow_but_a_toy_of_that_name_does_not(store):
    start, moves = quick_game("Drago", "Leo")
    log = MatchLog(History(store), start)
    said = [
        Tap(Give("1", "Drago")),
        *(Answer(Subject(t, gate="1"), "Drago") for t in (Topic.HOLDER, Topic.RIDER)),
    ]
    for news in said:
        log.note(Line(0, news))
    save(log, start, moves)
    Preferences(store).set("line-up", match_fields(start))
    Roster(store).rename("Drago", "Mia")
    tap, holder, rider = (line.news for line in parse_lines(History(store).journal(1), "it"))
    assert (tap.move.player, holder.value, rider.value) == ("Mia", "Mia", "Drago")
    first = Preferences(store).get("line-up")["players"][0]
    assert (first["name"], first["bakugan"][0]["name"]) == ("Mia", "Drago")


def test_two_who_have_met_are_not_merged_and_nothing_is_changed(store):
    roster = Roster(store)
    store_match(store, "Mai", "Zoe"), store_match(store, "Mia", "Mai"), store_match(store, "Al", "Bo")
    roster.begin_night(Night(Kind.KNOCKOUT, RuleSet.QUICK), ["Al", "Zoe", "Cy"])
    before = roster.members(), roster.standings()
    for old, into, cause in (
        ("Mai", "Mia", "match 2"),
        ("Al", "Zoe", "club night 1"),
        ("Al", "al", "one player"),
    ):
        with pytest.raises(InputError, match=cause):
            roster.merge(old, into)
    for name, cause in (
        ("mia", "merge them"),
        ("", "1 to 30"),
        ("x" * 31, "1 to 30"),
        ("a\x1b[1m", "printable"),
    ):
        with pytest.raises(InputError, match=cause):
            roster.rename("Mai", name)
    assert (roster.members(), roster.standings()) == before


def test_a_merge_keeps_both_players_decks_and_their_nights(store):
    roster, collection = Roster(store), Collection(store)
    for deck in ("Mia", "Mai", "Fire"):
        collection.keep_deck(deck, RED.bakugan)
    roster.add("Mia"), roster.give_deck("Mai", "fire")
    night = roster.begin_night(Night(Kind.ROUND_ROBIN, RuleSet.QUICK), ["Al", "Mai", "Cy"])
    Nights(store).enter_result(night.number, "mai", "cy")
    roster.merge("Mai", "Mia")
    assert [deck.name for deck in roster.decks("Mia")] == ["Fire", "Mia", "Mai"]
    assert Nights(store).latest().pairing("Cy", "Mia").winner == "Mia"
    assert roster.rivalries("Cy") == [Rivalry("Mia", 0, 0, 1)]
    assert roster.rename("Mia", "MIA").name == "MIA"
    assert (names(roster), len(roster.decks("mia"))) == (["Al", "Cy", "MIA"], 3)


def test_a_renamed_deck_stays_with_its_players(store):
    roster, collection = Roster(store), Collection(store)
    deck = collection.keep_deck("Mia", RED.bakugan)
    roster.add("Mia"), roster.give_deck("Leo", "Mia")
    collection.remove_deck("Mia"), collection.save_deck("Fire", deck.items), roster.follow_deck("Mia", "Fire")
    assert [each.name for name in ("Mia", "Leo") for each in roster.decks(name)] == ["Fire", "Fire"]


def test_a_player_brings_what_they_used_or_chose_last(store):
    roster = Roster(store)
    assert roster.brings("Mia") is None
    store_match(store, "mia", "Leo")
    assert roster.brings("Mia") == replace(RED, name="Mia", gates=RED.gates[:1])
    Collection(store).keep_deck("Water", BLUE.bakugan)
    roster.give_deck("Mia", "Water")
    assert roster.brings("Mia").bakugan == BLUE.bakugan
    store_match(store, "Mia", "Leo")
    assert roster.brings("Mia").bakugan == RED.bakugan


def test_only_one_who_never_played_is_removed(store):
    roster = Roster(store)
    store_match(store, "Mia", "Leo", upto=1)
    roster.add("Typo"), roster.remove("typo")
    with pytest.raises(ClubError, match="has played"):
        roster.remove("Leo")
    assert names(roster) == ["Leo", "Mia"]


def test_thirty_two_players_all_look_different(store):
    looks = Roster(store).looks([f"P{n}" for n in range(32)]).values()
    assert len({(each.colour, each.badge) for each in looks}) == 32


def games(*wins):
    return [
        Outcome(0, (Result(one, 1, WinOrLoss.WON), Result(other, 0, WinOrLoss.LOST))) for one, other in wins
    ]


def test_equal_records_share_a_place():
    ranked = standings(games("AB", "BA"))
    assert ranked[0].elo != ranked[1].elo
    assert [place for place, _ in placed(ranked)] == [1, 1]
    assert [(n, each.player) for n, each in placed(standings(games("AB", "CD", "AE")))][:2] == [
        (1, "A"),
        (2, "C"),
    ]
    chance = random.Random(1)
    for _ in range(50):
        lines = placed(standings(games(*(chance.sample("ABCDEF", 2) for _ in range(8)))))
        records = {(each.wins, each.played): place for place, each in lines}
        assert all(records[each.wins, each.played] == place for place, each in lines)
        assert all(place == 1 + sum(other < place for other, _ in lines) for place, _ in lines)


def test_head_to_head_counts_draws_and_leaves_out_partners():
    won, lost = WinOrLoss.WON, WinOrLoss.LOST
    results = (Result("A", 3, won), Result("B", 1, lost), Result("C", 2, won), Result("D", 0, lost))
    level = tuple(Result(name, 1, WinOrLoss.DREW) for name in "aBCD")
    played = [Outcome(0, results, teams=True), Outcome(0, level[:2]), Outcome(0, level, teams=True)]
    assert rivalries(played, "A") == [Rivalry("B", 1, 2, 0), Rivalry("D", 1, 1, 0)]


def test_a_deck_named_after_a_player_is_theirs_at_the_next_game(store):
    roster, collection = Roster(store), Collection(store)
    collection.keep_deck("Fire", RED.bakugan[:1]), roster.give_deck("Mia", "Fire")
    store_match(store, "Mia", "Leo")
    deck = collection.keep_deck("mia", BLUE.bakugan)
    assert (roster.brings("Mia").bakugan, roster.decks("Mia")[0]) == (BLUE.bakugan, deck)
    store_match(store, "Mia", "Leo")
    roster.rename("Mia", "Amy")
    assert (roster.new_deck("Amy"), roster.brings("Amy").bakugan) == (None, RED.bakugan)
    collection.save_deck("Amy", deck.items[:2])
    assert roster.brings("Amy").bakugan == BLUE.bakugan[:2]


def test_too_many_names_are_refused_and_none_is_added(store):
    with pytest.raises(ClubError, match="1000 players at most"):
        Roster(store).add_all([f"P{n}" for n in range(1001)])
    assert len(Roster(store).add_all(["Al", "al", "Bo"])) == 3
    assert names(Roster(store)) == ["Al", "Bo"]
