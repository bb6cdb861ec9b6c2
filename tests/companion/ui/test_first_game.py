"""From an empty data folder to a rematch, with no deck and no manual."""

import random
import re

import pytest

from companion import rules
from companion.history import History
from companion.languages import chosen_language
from companion.presenter.coach.lessons import how_to_play
from companion.rules import Attribute, RuleSet
from companion.ui.kit import Text
from companion.ui.kit.buttons import Tappable
from companion.ui.kit.keyboard import window_area
from companion.ui.match.fanfare import Splash
from companion.ui.match.news import NewsRow
from tests.companion.ui.finger import SIZES

INTRODUCTION = ("Next", "Next", "Let's roll!")
# Nothing that the program calls things among itself.
INNER = re.compile(r"(?:Bakugan|Unnamed) [0-9]\b|unlisted|'s [0-9]+ card|([0-9]{3}) \1|needs '| = ")


def begin(players, game="Arena"):
    players.tap("Play", game, "Start!")
    players.settle()
    players.tap(*INTRODUCTION)


def test_every_screen_on_the_way_fits(players):
    players.check("home-first")
    players.tap("Play")
    players.check("games")
    players.tap("Arena")
    players.check("players-empty")
    players.tap("Start!")
    players.settle()
    players.check("coach")
    players.tap(*INTRODUCTION, "Card 1", "Card 1")
    players.check("attribute")
    players.tap("Aquos")
    players.check("g-power")
    players.tap("400s")
    players.check("g-tens", sizes=SIZES[:1])
    players.tap("400", "Pyrus", "400s", "400")
    players.check("hsp")
    players.tap("Not now")
    players.check("battle-hidden")
    players.tap("Name the card", "200")
    players.check("bonus")
    players.tap("50", "-20")
    players.check("text")
    players.tap("Nothing")
    players.wait(lambda: players.says("380"))
    players.check("battle", sizes=[(2560, 1600), *SIZES])
    players.tap("Finish")
    assert players.game.news[-1] == "Player 2 captures the 200 HSP Card and Pyrus 400"
    players.tap("Card 2", "Unnamed 1", "Card 3")
    players.wait(lambda: not players.widgets(Splash))
    players.check("table")
    assert [score.total for score in rules.scores(players.game)] == [200, 600]
    players.tap("Menu")
    players.check("menu")
    players.tap("End the game")
    players.check("ending")
    players.tap("Player 2 concedes")
    players.check("final-conceded")
    assert (players.says("Player 1 wins!"), players.says("Sharpshooter")) == (True, True)
    (stored,) = History(players.app.store).recent()
    assert [(each.score, each.won) for each in stored.results] == [(200, True), (600, False)]


def test_a_language_is_one_tap_away_under_its_own_name_and_is_remembered(players):
    players.tap("Français")
    assert (players.says("Réglages"), chosen_language(players.app.preferences).code) == (True, "fr")
    players.tap("English")
    assert players.says("Settings")


def test_toys_and_names_may_be_entered_first_and_are_remembered(players):
    players.tap("Play", "Three Gates", "Player 1", "New player")
    players.type("Mia")
    players.tap("OK", "Enter a Bakugan", "Ventus", "4", "5")
    players.check("toy")
    players.tap("0", "OK", "Haos", "OK", "Close")
    players.check("players")
    players.tap("Start!")
    players.settle()
    players.tap("Skip the coach", "Unnamed 2", "Card 1", "Card 1", "Darkus", "300s", "300", "600s", "600")
    players.tap("Menu", "Leave", "Play", "Quick", "Start!")
    decks = [[toy.label for toy in seat.player.bakugan] for seat in players.game.seats]
    assert decks == [["Ventus 450", "Haos 600", "Bakugan"], ["Darkus 300", "Bakugan", "Bakugan"]]


def test_a_slip_is_queried_and_can_be_put_right_in_the_battle(players):
    begin(players)
    players.tap("Card 1", "Card 1", "Aquos", "Another number", "5", "00", "0", "OK")
    assert players.says("Is it really 5000 G?")
    players.check("query")
    players.tap("Type it again", "5", "00", "OK", "Pyrus", "400s", "400", "200")
    players.tap("0", "0", "Nothing", "Player 1's Bakugan", "Haos", "6", "00")
    players.check("amend")
    players.tap("OK", "50")
    assert {each.player: each.total for each in players.game.sums} == {"Player 1": 650, "Player 2": 500}
    game = players.game
    players.tap("Menu", "Leave", "Resume")
    assert players.game == game


def test_cards_lie_where_they_are_put_and_are_still_there_on_resuming(players):
    def cards():
        return {name: tuple(players.find(name).pos) for name in players.targets() if name.startswith("Card")}

    begin(players)
    players.tap("Miss")
    opening, space = cards(), tuple(players.find("Space -1.5 0.5").pos)
    players.tap("Space -1.5 0.5")
    assert cards() == opening | {"Card 5": space}
    players.tap("Miss")
    card, free = players.find("Card 2"), players.find("Space 0.5 1.5")
    there, touch = tuple(free.pos), players.press(*card.center)
    players.drag(touch, *free.center)
    players.lift(touch)
    moved = opening | {"Card 5": space, "Card 2": there}
    assert (cards(), players.game.field[1].standing) == (moved, None)
    players.tap("Menu", "Leave", "Resume")
    assert cards() == moved


def test_a_big_game_for_four_fits_on_a_tablet_that_lies_flat(players):
    players.app.preferences.set("flat", True)
    players.tap("Play", "Three Gates", "Add a player", "Add a player", "House rules")
    players.tap(next(name for name in players.targets() if name.startswith("Big Game")), "Close")
    players.check("players-four")
    players.tap("Start!")
    players.settle()
    players.tap(*INTRODUCTION, "Card 1")
    players.check("table-flat")
    players.tap("Card 1", "Aquos", "400s", "400", "Pyrus", "500s", "500")
    players.check("colour-flat")
    players.tap("Not now")
    players.check("battle-flat")
    players.tap("Player 1")
    players.check("piles")
    assert sum(name.startswith("Unnamed") for name in players.targets()) == 6


def test_how_to_play_is_in_the_menu_and_on_the_home_page(players):
    players.tap("How to play", "Life Gauge")
    assert players.says("Each of you takes 3 Bakugan")
    players.tap("Close")
    drawn = set()
    for rule_set in RuleSet:
        players.tap("Play", rule_set.label, "Start!")
        players.settle()
        players.tap("Skip the coach", "Menu", "How to play")
        for n, lesson in enumerate(how_to_play(rule_set, 2, players.game.house)):
            players.tap(*["Next"] * bool(n))
            assert players.says(str(lesson.words))
            if lesson not in drawn:
                drawn.add(lesson)
                players.check(f"lesson-{rule_set}-{n}", sizes=SIZES[:1])
        players.tap("Coach us")
        assert "Skip the coach" in players.targets()
        players.app.home()


class Beginners:
    """They know no rule. They read Spanish, and the toys and cards, and do what the screen says."""

    def __init__(self, players, seed):
        self._screen, self._chance = players, random.Random(seed)
        self.heard, self.places = set(), {}
        self._twins = ["Pyrus", 400] * 2  # So that the first battle is a tie.

    def step(self):
        screen, chance = self._screen, self._chance
        assert not any(map(INNER.search, screen.texts())), screen.texts()
        if screen.app.sheets or screen.panel:
            return self._answer(str(screen.app.front.title or screen.panel.ask.title))
        self._note_places()
        (line,) = screen.widgets(NewsRow)
        said = next(e.text for e in line.walk(restrict=True) if isinstance(e, Text) and " toca " in e.text)
        self.heard.add(said)
        wanted = said.split(" toca ")[-1].rstrip(".")
        if wanted == "la carta en la que se abra, o Fallo":
            cards = [name for name in screen.targets() if name.startswith("Card")]
            return screen.tap("Miss" if chance.random() < 0.15 else chance.choice(cards))
        return screen.tap(
            next(e for e in screen.widgets(Tappable) if e.action and getattr(e, "text", "") == wanted)
        )

    def _answer(self, title):
        """By the English for what the screen asks."""
        screen, chance = self._screen, self._chance
        if title.startswith("Which attribute"):
            screen.tap(self._twins.pop(0) if self._twins else chance.choice(list(Attribute)).title())
        elif title.startswith("What G"):
            screen.give(self._twins.pop(0) if self._twins else chance.randrange(300, 700, 100))
        elif "What HSP" in title or "bonus" in title:
            screen.give(chance.choice([100, 200]))
        elif "colour" in title:
            screen.tap(chance.choice(["Gold", "Silver", "Copper"]))
        elif "Nothing" in screen.targets():
            screen.tap("Nothing")
        else:
            screen.tap(chance.choice([name for name in screen.targets() if name != "Close"]))

    def _note_places(self):
        """The bar is on both pages. A toy's button bears the same name for each player."""
        page = "Terminar" in self._screen.texts()
        for each in self._screen.widgets(Tappable):
            name = re.sub("(Turn over|Stay|Move it|Who starts).*", "Seldom", each.name)
            self.places.setdefault((page, name), set()).add(tuple(round(n) for n in window_area(each)))


@pytest.mark.parametrize(
    ("game", "seed", "size", "tie"),
    [
        ("Arena", 1, SIZES[0], "Furia Súbita"),
        ("Quick", 1, SIZES[1], "retiren la carta del juego"),
        ("Three Gates", 1, SIZES[1], "se abrió primero"),
        ("Life Gauge", 1, SIZES[2], "nadie sufre daño"),
    ],
)
def test_a_first_game_in_spanish_by_the_coach_alone_in_which_no_control_moves(players, game, seed, size, tie):
    players.resize(*size)
    players.tap("Español")
    begin(players, game)
    beginners = Beginners(players, seed)
    for _ in range(400):
        if players.game.finished:
            break
        beginners.step()
    assert players.game.finished
    assert {name: places for name, places in beginners.places.items() if len(places) > 1} == {}
    assert any(tie in said for said in beginners.heard)
    players.check(f"first-{game}-final", sizes=[size])
