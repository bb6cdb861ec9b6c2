"""What the scoreboard tells, and how it looks."""

import json
import random
import re
from contextlib import closing
from dataclasses import replace

import cv2
import numpy as np
import pytest

from companion import rules
from companion.club import Kind, Night, Nights, Roster
from companion.club.night import RoundClock
from companion.common.messages import ENGLISH, worded
from companion.demo import game as demo
from companion.languages import language
from companion.presenter.plain_data import as_json
from companion.rules import Adjust, Bakugan, Lay, Reveal, Roll, RuleSet
from companion.store import Store
from companion.web.match_news import match_board
from companion.web.scoreboard import Scoreboard
from companion.web.server import KIT
from tests.support.browser import PHONE, TV, Window, chromium, wait
from tests.support.decks import BLUE, RED, opened, play, random_players
from tests.support.random_games import random_move
from tests.support.visitors import watching

pytestmark = pytest.mark.usefixtures("patient_server")
MARKUP = "<img src=x onerror=alert(1)>"
NAMES = ["Mia", "Leo", MARKUP, "constructor", "Åsa-Maximiliana Wilhelmina Ny", "عبد الرحمن", "空操弾馬"]


@pytest.mark.parametrize("rule_set", RuleSet)
def test_it_names_no_card_or_toy_until_the_table_has_seen_it(rule_set):
    for seed in range(8):
        chance = random.Random(seed)
        players = random_players(chance, 2 if rule_set is RuleSet.LIFE_GAUGE else 2 + seed % 3)
        hidden = {piece.name for each in players for piece in (*each.bakugan, *each.gates, *each.abilities)}
        game = rules.start(rule_set, players)
        while not game.finished:
            move, game = random_move(chance, game)
            hidden -= {getattr(move, "card", None), getattr(move, "bakugan", None)}
            board = as_json(match_board(game), ENGLISH)
            assert [name for name in hidden if name in json.dumps(board)] == []
            assert [each["score"] for each in board["players"]] == [each.total for each in rules.scores(game)]


def test_a_long_sum_is_folded_and_still_adds_up():
    battle = Roll("Red", "Drago", "a"), Roll("Blue", "Preyas", "a"), Reveal("a", "Ember")
    red, _ = sorted(
        match_board(opened(*battle, *[Adjust("Red", 10)] * 30))["battle"]["fighters"], key=lambda f: f["seat"]
    )
    assert (len(red["lines"]), sum(amount for _, amount in red["lines"]), red["total"]) == (7, 700, 700)


def test_a_toy_of_which_nothing_is_known_has_no_colour_and_no_total():
    start = rules.start("quick", [replace(RED, bakugan=(Bakugan.blank(1),)), BLUE])
    game = play(start, Lay("Red", "a"), Roll("Red", "Unnamed 1", "a"), Roll("Blue", "Preyas", "a"))
    fighters = match_board(game)["battle"]["fighters"]
    assert {(each["attribute"], each["total"]) for each in fighters} == {(None, None), ("aquos", 300)}


@pytest.fixture
def store():
    """With its tables made, so that the scoreboard only reads, and holds no lock that a test waits for."""
    with Store.open() as made:
        Roster(made)
        yield made


def begin_night(store, names):
    plan = Night(Kind.ROUND_ROBIN, RuleSet.ARENA, clock=RoundClock(20), title="Friday Brawl")
    return Roster(store).begin_night(plan, names)


def test_it_follows_a_club_night_that_another_program_runs(store):
    with closing(Scoreboard()) as scoreboard, watching(scoreboard.urls[0]) as boards:
        night = begin_night(store, NAMES[:4])
        _, winner = pair = night.open[0].players
        Nights(store).enter_result(night.number, *pair[::-1])
        board = next(each for each in boards if each["night"] and each["night"]["played"])
        assert board["night"]["standings"][0]["player"] == winner
        assert {each["name"] for each in board["crests"]} == set(NAMES[:4])


def test_the_page_on_a_tv_a_phone_and_over_video(store):
    with chromium() as browser, closing(Scoreboard()) as scoreboard:
        page = Window(browser, scoreboard.urls[0])

        def look(name, game, sizes=(TV, PHONE), speaking=ENGLISH):
            scoreboard.speak_in(speaking)
            scoreboard.show_match(game)
            wanted = [worded(match_board(game)["headline"], speaking)] if game else []
            wait(lambda: page.texts(".headline .text") == wanted)
            page.check(f"scoreboard-{name}", sizes)

        look("idle", None, [TV])
        look("turn", play(demo.START, *demo.MOVES[:8]))
        look("battle", battle := play(demo.START, *demo.MOVES[:10]))
        wait(lambda: page.texts(".fighter .figure") == ["650", "580"])
        assert page.texts(".owner") == ["Mia", "Leo"]
        look("winner", play(demo.START, *demo.MOVES))
        night = begin_night(store, [*NAMES, *(f"Brawler {n}" for n in range(25))])
        wait(lambda: page.texts(".game"))
        look("night", None)
        assert len(page.texts(".game")) == 16
        for n, pairing in enumerate(night.open[:12]):
            Nights(store).enter_result(night.number, *pairing.players, draw=n > 9)
        wait(lambda: page.texts(".between-them").count("drew with") == 2)
        look("night-later", None, [TV])
        four = [replace(deck, name=name) for deck, name in zip((RED, BLUE) * 2, NAMES[2:], strict=False)]
        look("four", play(rules.start("three-gates", four), Lay(MARKUP, "a")))
        assert (MARKUP in page.texts(".name"), page.run("return document.images.length")) == (True, 0)
        scoreboard.show_tables(8)
        for table in (2, 3, 5):
            scoreboard.show_match(battle, table, in_doubt=table == 2, blind=table == 3)
        wait(lambda: page.texts(".warning") == ["This score rests on a guess", "The camera is lost"])
        page.check("scoreboard-eight", [TV, PHONE])
        scoreboard.show_tables(1)
        look("spanish", battle, speaking=language("es"))
        assert page.run("return document.documentElement.lang") == "es"
        look("french-night", None, [TV], language("fr"))
        wait(lambda: "Tour 1" in page.texts("body")[0])
        look("club-battle", battle, [TV])
        page = Window(browser, scoreboard.urls[0][:-1] + "?overlay")
        browser.execute_cdp_cmd(
            "Emulation.setDefaultBackgroundColorOverride", {"color": dict.fromkeys("rgba", 0)}
        )
        look("overlay", battle, [TV])
        cover = cv2.imdecode(np.frombuffer(browser.get_screenshot_as_png(), np.uint8), cv2.IMREAD_UNCHANGED)[
            ..., 3
        ]
        assert (cover.max(), cover[: len(cover) // 3].max()) == (255, 0)
        loaded = page.run("return performance.getEntriesByType('resource').map(each => each.name)")
        assert {name.startswith(scoreboard.urls[0]) for name in loaded} == {True}
        assert browser.get_log("browser") == []
        scoreboard.show_match(battle, in_doubt=True)
        wait(lambda: page.texts(".warning"))


def test_a_knockout_its_winner_and_a_new_code_on_the_tv(store):
    with chromium() as browser, closing(Scoreboard()) as scoreboard:
        page, nights = Window(browser, scoreboard.urls[0]), Nights(store)
        Roster(store).begin_night(Night(Kind.KNOCKOUT, RuleSet.QUICK), [*"ABCDE"])
        wait(lambda: page.texts(".stage") == ["Quarter-finals", "Semi-finals"])
        assert (page.texts(".game .text"), page.texts(".resting")) == ([*"DEBC"], ["Resting this round: A"])
        page.check("scoreboard-knockout", [TV])
        nights.enter_result(1, "D", "E")
        wait(lambda: page.texts(".standing.out .text") == ["E", "Out in the quarter-finals"])
        while game := nights.latest().next_up:
            nights.enter_result(1, *game.players)
        wait(lambda: page.texts(".round") == ["A wins the night!"])
        page.check("scoreboard-champion", [TV])
        scoreboard.renew()
        wait(lambda: page.texts("#lost") == ["This code has been replaced. Scan the new one."])


def test_the_script_has_no_syntax_that_a_tv_of_2018_lacks():
    """Those have Chromium 53."""
    files = (KIT.parents[1] / "web/pages" / name for name in ("look.js", "scoreboard.js"))
    script = re.sub("//.*", "", "".join(path.read_text("utf-8") for path in files))
    later = (
        r",\s*\)|\b(async|await)\b|\?[.?]|\*\*|{\s*\.\.\.|catch\s*{|\.(padStart|flat|append|replaceAll|at)\("
    )
    assert re.findall(later + r"|Object\.(entries|values|fromEntries)", script) == []
