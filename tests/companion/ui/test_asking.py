"""Entering toys and cards beside the game, by touch and by holding them up."""

from dataclasses import replace

import cv2
import numpy as np

from companion import catalogue, rules
from companion.club import Roster
from companion.collection import Collection, Sort
from companion.presenter.sides import sides_of
from companion.rules import Lay, Reveal, Roll
from companion.store.export_folder import export_folder
from companion.ui.kit import look
from companion.ui.match.live_picture import LivePicture
from companion.ui.presented.sender import colour_for
from tests.companion.ui.finger import SIZES
from tests.companion.ui.scripted_camera import PICTURE
from tests.support import printed_cards as cards
from tests.support.calls import flipped, laid, rest, stand
from tests.support.decks import BLUE, RED
from tests.support.first_games import blank
from vision.observations import Kind, Observation

TRICKY = catalogue.numbered("20/48b")
ILLEGIBLE = np.full((95, 60, 4), 120, np.uint8)
SMALL = SIZES[:1]


def face_of(card):
    return cards.printed(card, cards.plain_layout(), np.random.default_rng(0))


def totals(players):
    return {each.player: each.total for each in players.game.sums}


def test_a_gates_colour_and_two_bonuses_find_its_text(players):
    players.start(blank([RED, BLUE], "three-gates"), [Lay("Red", "1"), Lay("Blue", "2")])
    players.tap("Card 1", "Card 1", "Aquos")
    for key in "500":
        players.key(key)
    players.wait()
    players.tap("Pyrus", "400s", "450")
    players.check("colour", sizes=SMALL)
    players.tap("Copper", "80", "110")
    assert "Finish" not in players.targets()
    players.check("narrowed")
    players.tap("Tricky Gate")
    assert (totals(players), players.says("Red wins")) == ({"Blue": 580, "Red": 560}, True)
    players.tap("Finish")
    assert [each.piece for each in Collection(players.app.store).items(sort=Sort.GATE)] == [TRICKY]


def test_a_card_may_be_named_before_the_gs_and_the_toys_go_to_whoever_rolled_first(players, camera):
    players.start(blank([RED, BLUE], "arena"))
    camera.sees(
        *map(laid, (1, 2, 3, 4)), stand("pyrus", 1), stand("haos", 1), replace(flipped(1), face=ILLEGIBLE)
    )
    assert players.widgets(LivePicture)
    players.check("g-with-a-camera")
    players.tap("Not now", "400")
    players.tap(*["Answer"] * (not players.panel))
    for number in (470, 500, 0, 50):
        players.give(number)
    players.tap("Nothing")
    assert totals(players) == {"Blue": 470, "Red": 550}
    players.tap(players.find("Blue", -1))
    assert (totals(players), players.match.state.questions) == ({"Red": 470, "Blue": 550}, ())
    assert "Finish" in players.targets()


def test_toys_and_a_card_whose_print_is_too_small_are_read_when_they_are_held_up(players, camera):
    def hold_up(picture, until):
        camera.film(picture, (100, 60, 1180, 660))
        camera.hand_in_view = True
        players.wait(until)
        camera.hand_in_view = False

    players.start(blank([RED, BLUE], "three-gates"))
    camera.sees(
        laid(1), laid(2), stand("pyrus", 1), stand("aquos", 1), rest([1, 2], ("pyrus", 1), ("aquos", 1))
    )
    hold_up(cards.toy_held_up("500 G", (200, 90, 30)), lambda: totals(players)["Blue"])
    hold_up(cards.toy_held_up("450 G", (40, 40, 210)), lambda: totals(players)["Red"])
    camera.film(PICTURE, (0, 0, 380, 200))
    camera.sees(replace(flipped(1), face=ILLEGIBLE))
    players.wait(lambda: players.says("Hold the card up to the camera"))
    hold_up(cards.held_up(face_of(TRICKY)), lambda: players.game.gate("1").card)
    assert (players.game.gate("1").card, totals(players)) == (TRICKY, {"Blue": 580, "Red": 560})


def test_a_view_in_doubt_says_why_until_it_is_trusted(players, camera):
    players.start(rules.start("arena", [RED, BLUE]))
    camera.sees(laid(1), Observation(0, Kind.VIEW_DOUBTED, why="It is too dark: add a lamp"))
    assert players.match.state.view_trouble in players.texts()
    camera.sees(Observation(0, Kind.VIEW_TRUSTED), laid(2))
    assert not players.says("too dark")


def test_a_miss_takes_one_tap_and_names_no_toy(players):
    players.start(
        rules.start("arena", [RED, BLUE]), [Lay(e, str(n)) for n, e in enumerate(["Red", "Blue"] * 2)]
    )
    players.tap("Who starts?", "Blue", "Miss")
    assert (players.app.sheets, players.game.news) == ([], ("Blue's Bakugan misses",))


def test_life_gauges_battle_shows_life_and_damage(players):
    moves = Lay("Red", "a"), Roll("Red", "Drago", "a"), Roll("Blue", "Tigrerra", "a"), Reveal("a", "Ember")
    players.start(rules.start("life-gauge", [RED, BLUE]), moves)
    assert {"Life 500", "Life 500, damage 100"} <= set(players.texts())
    players.check("life-battle", sizes=SIZES[:2])


def test_rivals_never_have_colours_that_are_easily_mixed_up(players):
    roster = Roster(players.app.store)
    for name, colour in (("Mia", 0), ("Leo", 5)):
        roster.restyle(name, colour, 0)
    sides = sides_of(players.app.store, ["Mia", "Leo"])
    assert ([each.colour for each in sides], colour_for(sides[1].tone)) == (["orange", "blue"], look.SEATS[1])


def test_a_deck_named_after_a_player_is_theirs_at_the_next_game(players):
    Roster(players.app.store).add("Mia")
    players.tap("Play", "Arena", "Player 1", "Mia", "Start!")
    players.app.home()
    Collection(players.app.store).keep_deck("Mia", RED.bakugan)
    players.tap("Play", "Arena")
    assert players.says("Gorem")


def test_a_pile_in_one_photo_is_kept_in_one_tap(players):
    photo = np.full((900, 1200, 3), (70, 110, 60), np.uint8)
    for n, card in enumerate((TRICKY, catalogue.numbered("1/48"))):
        photo[70:830, 60 + 580 * n :][:, :480] = face_of(card)
    export_folder().mkdir(parents=True, exist_ok=True)
    cv2.imwrite(str(export_folder() / "pile.jpg"), photo)
    players.tap("Collection", "Gates", "A whole pile", "One photo of many", "pile.jpg")
    players.check("pile", sizes=SIZES[:2])
    players.tap("Keep")
    assert [each.piece.name for each in Collection(players.app.store).items()] == ["Fire Pit", "Tricky Gate"]
