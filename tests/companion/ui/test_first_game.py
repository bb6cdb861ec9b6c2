"""From the first run to a rematch, with no camera, deck or collection."""

from companion import rules
from companion.history import History
from tests.companion.ui.finger import SIZES


def set_up(players, game="Arena"):
    players.tap("Play", game, "Add a Bakugan")
    for attribute, g in zip(
        ("Pyrus", "Haos", "Ventus", "Aquos", "Darkus", "Subterra"), (4, 5, 6, 4, 3, 7), strict=True
    ):
        players.tap(attribute, str(g), "00", "OK")
    players.tap("Start!")


def test_the_first_roll_is_under_forty_taps_away(players):
    with players.taking(39):
        set_up(players)
        players.tap(*["Player 1 lays", "Player 2 lays"] * 2, "Pyrus 400", "Card 1")
    assert players.game.field[0].standing.bakugan.g == 400
    assert History(players.app.store).count() == 1


def test_every_screen_on_the_way_fits(players):
    players.check("home-first")
    players.tap("Play")
    players.check("games")
    players.tap("Arena")
    players.check("players-empty")
    players.tap("Add a Bakugan", "Ventus", "4", "5")
    players.check("toy")
    players.tap("Close", "Back", "Back")
    set_up(players)
    players.check("table-empty")
    players.tap(*["Player 1 lays", "Player 2 lays"] * 2, "Pyrus 400", "Card 1")
    players.check("table")
    players.tap("Aquos 400", "Card 1")
    players.check("battle-hidden")
    players.tap("Type its numbers", "Just 200")
    players.check("bonus")
    players.tap("Just 50")
    players.number(-20)
    players.wait(lambda: players.says("380"))
    players.check("battle", sizes=[(2560, 1600), *SIZES])
    players.tap("Finish")
    players.check("battle-won")
    assert [score.total for score in rules.scores(players.game)] == [200, 600]
