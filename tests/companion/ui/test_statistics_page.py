"""The charts, by touch."""

from companion import catalogue
from companion.club import Kind, Night, Nights, Roster
from companion.collection import Collection
from companion.rules import RuleSet
from companion.store.export_folder import export_folder
from tests.support.clubs import ranked_game, store_game, store_match

SIZES = ((1024, 600), (800, 1280))


def test_every_chart_shows_the_counts_behind_its_rates(players):
    store = players.app.store
    players.tap("History", "Charts")
    assert players.says("Nothing here yet")
    for winner, loser in ("Mia", "Leo"), ("Mia", "Zoe"), ("Leo", "Mia"), ("Mia", "Leo"):
        store_match(store, winner, loser)
    store_game(store, *ranked_game(["Mia", "Leo"], [0, 0]))
    for number in range(1, 20):
        Collection(store).add(catalogue.numbered(f"{number}/48"), wanted=number > 12)
    players.tap("Back", "Charts", "Player", "Mia")
    for tab, words in {
        "Rating": "after 5 games",
        "Bakugan": "stood 3 of 3",
        "Cards": "won 3 of 3",
        "Decks": "won 3 of 4, drew 1",
        "Sets": "12 of 48 owned, 7 on the wish list",
        "Rivals": "won 2 of 4, drew 1",
    }.items():
        players.tap(tab)
        assert players.says(words), players.texts()
        players.check(f"charts-{tab.lower()}", sizes=SIZES)
    players.tap("CSV")
    players.wait()
    assert "Mia,Leo,4,2,1,1,0.5,3,3,1.0" in (export_folder() / "statistics-rivals.csv").read_text()


def test_history_shows_draws_and_what_a_club_night_decided(players):
    store = players.app.store
    nights = Nights(store)
    store_game(store, *ranked_game(["Mia", "Leo"], [0, 0]))
    Roster(store).begin_night(Night(Kind.ROUND_ROBIN, RuleSet.QUICK), ["Al", "Bo", "Cy", "Di"])
    nights.call(1, "Al", "Di"), store_match(store, "Al", "Di"), nights.take_back(1, "Al", "Di")
    nights.call(1, "Bo", "Cy"), store_match(store, "Bo", "Cy", upto=2), nights.enter_result(1, "Cy", "Bo")
    players.tap("History")
    assert [players.says(words) for words in ("Draw", "Taken back", "Not finished")] == [True, True, False]
    players.check("history-rulings", sizes=SIZES)
    players.tap("Match 3")
    assert (players.says("Cy won"), "Resume" in players.targets()) == (True, False)
    players.check("review-typed", sizes=SIZES)
