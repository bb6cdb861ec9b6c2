"""Whole games and a club night, in real Chromium at the sizes of tablets and phones."""

import random
import re
from dataclasses import replace

import pytest

from companion import rules
from companion.club import Nights
from companion.history import History
from companion.rules import RuleSet
from companion.store import Store
from companion.web.server import KIT
from tests.support.browser import PHONE, SIDEWAYS, TABLET, TV, UPRIGHT, Window, chromium, relay, wait
from tests.support.commands import running
from tests.support.controls import Players, Tablet, served
from tests.support.random_games import random_start
from tests.support.tapping import next_move

pytestmark = pytest.mark.usefixtures("patient_server", "quick_fingers")
SIZES = (TABLET, PHONE, UPRIGHT, SIDEWAYS)
MARKUP = "<img src=x>"


@pytest.fixture(scope="module")
def shared_browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def browser(shared_browser):
    yield shared_browser
    first, *others = shared_browser.window_handles
    for handle in others:
        shared_browser.switch_to.window(handle)
        shared_browser.close()
    shared_browser.switch_to.window(first)
    shared_browser.execute_cdp_cmd("Network.clearBrowserCookies", {})
    shared_browser.get_log("browser")


def looking_at_each_page(players, prefix, sizes=SIZES):
    """Nothing sticks out of any kind of page or sheet, the first time that it comes."""
    looked = set()

    def look(view):
        page = view["page"]
        part = next((each for each in ("ask", "final", "battle") if page.get(each)), page["type"])
        name = view["sheets"][-1]["body"]["type"] if view["sheets"] else part
        name += f"-{page['ask']['kind']}" if name == "ask" else ""
        if name not in looked:
            looked.add(name)
            players.tablet.check(f"controls-{prefix}-{name}", sizes)

    players.seen = look
    look(players.view)


@pytest.mark.parametrize(
    ("rule_set", "count", "size"), [*zip(RuleSet, (3, 2, 2, 2), SIZES, strict=True)], ids=[*RuleSet]
)
def test_a_whole_game_of_each_rule_set(browser, rule_set, count, size):
    chance = random.Random(3)
    dealt = random_start(chance, rule_set, count)
    start = rules.start(rule_set, [replace(seat.player, unlisted_gates=0) for seat in dealt.seats])
    with served() as bakuref:
        bakuref.do(lambda: bakuref.club.tables[1].open(start))
        players = Players(bakuref, Tablet(browser, bakuref.url(1), size=size))
        looking_at_each_page(players, rule_set, [size])
        while not players.game.finished:
            players.play(next_move(chance, players.game))
        assert all(players.tablet.says(name) for name in rules.winners(players.game))
        players.tap("Rematch!")
        assert (players.game.finished, players.tablet.complaints()) == (False, [])


def test_a_first_game_from_the_home_page_with_a_player_on_their_own_phone(browser):
    with served() as bakuref:
        players = Players(bakuref, tablet := Tablet(browser, bakuref.url(1), size=TABLET))
        looking_at_each_page(players, "first")
        players.tap("New game", "Three Gates", "Player 1", "New player")
        players.type(MARKUP)
        players.tap(
            "OK", "House rules", "Close", f"Crest for {MARKUP}", "badge/3", "Close", "Enter a Bakugan"
        )
        players.tap("Pyrus")
        players.number(450)
        players.tap(*["Close"] * bool(players.view["sheets"]), "Start!", "Next", "Skip the coach")
        players.tap("Menu", "Join on a phone", "Player 2")
        invitation = players.view["sheets"][-1]["body"]["address"]
        phone = Tablet(browser, invitation, size=PHONE)
        wait(lambda: phone.says("Player 2") and phone.run("return location.href") != invitation)
        players.tap("Close", "Unnamed 1", "Card 1")
        phone.check("controls-own-phone", [PHONE, SIDEWAYS])
        phone.press("Unnamed 1", "Card 1")
        wait(lambda: players.game.battle)
        players.tap("Not now", "That call was wrong", "Close", "Undo")
        assert not players.game.battle
        players.tap("Player 2", "Play a card", "Find a card")
        players.type("fire")
        players.tap("Close", "Knock-off", "Close", "Menu", "Set the table", "Close", "Menu", "Settings")
        tablet.check("controls-settings", [PHONE])
        assert (tablet.run("return document.querySelectorAll('img[src=x]').length"), tablet.complaints()) == (
            0,
            [],
        )
        loaded = tablet.run("return performance.getEntriesByType('resource').map(each => each.name)")
        assert {name.startswith(bakuref.url(1)) for name in loaded} == {True}
        tablet.run("document.querySelector('[aria-label=Español]').click()")
        wait(lambda: "Menú" in tablet.targets())
        tablet.check("controls-spanish", [TABLET, PHONE])
        assert phone.run("return document.documentElement.lang") == "en"


def to_a_battle(tablet):
    tablet.press("Unnamed 1", "Card 1")
    wait(lambda: tablet.texts(".laid .rider"))
    tablet.press("Unnamed 1", "Card 1", "Pyrus", "400s", "450", "Aquos", "300s", "380")
    wait(lambda: totals(tablet) == ["450", "380"])


def totals(tablet):
    return sorted(tablet.texts(".scores .figure, .fighter > .figure"), reverse=True)


def test_a_night_of_six_on_two_tables_outlasts_a_reload_lost_wi_fi_and_a_kill(browser, tmp_path, monkeypatch):
    names = ["Mia", "Leo", "Åsa", "Maximiliana-Wilhelmina Smith", "عبد الرحمن", MARKUP]
    with running(tmp_path, "serve", "--scoreboard") as command:
        wait(lambda: "Ctrl-C" in command.err())
        board, chief, first = re.findall(r"http\S+", command.err())
        tv, organiser = Window(browser, board, size=TV), Tablet(browser, chief, size=TABLET)
        for name in names:
            organiser.press("New player")
            organiser.type(name + "\n")
        organiser.press("Tables", "2 tables", "Game", "Quick", "Clock", "10 minutes")
        organiser.check("controls-planning", SIZES)
        organiser.press("Start!", "Codes", "Table 2")
        second = wait(lambda: organiser.texts(".address"))[0]
        organiser.press("Close")
        with relay(second) as wifi:
            one, two = Tablet(browser, first, size=TABLET), Tablet(browser, wifi.url, size=PHONE)
            wait(lambda: len(tv.texts(".calling")) == 2)
            one.check("controls-called", SIZES)
            one.press("Play!", "Skip the coach")
            two.press("Play!")
            to_a_battle(two)
            wait(lambda: sorted(tv.texts(".power")) == ["380 G", "450 G"])
            tv.check("scoreboard-tables", [TV, PHONE])
            organiser.check("controls-night", SIZES)
            two.browser.refresh()
            wait(lambda: totals(two) == ["450", "380"])
            wifi.cut = True
            wait(lambda: two.texts("#lost"))
            two.check("controls-lost", [PHONE])
            wifi.cut = False
            wait(lambda: not two.texts("#lost"))
            command.kill()
            command.wait()
            monkeypatch.setenv("BAKUREF_LISTEN", f"127.0.0.1:{wifi.far[1] - 2}")
            wait(lambda: two.texts("#lost"))
            with running(tmp_path, "serve"):
                wait(lambda: not (two.texts("#lost") or one.texts("#lost") or organiser.texts("#lost")))
                wait(lambda: totals(two) == ["450", "380"])
                one.press("Menu", "Enter a result")
                one.press(wait(lambda: [each for each in one.targets() if " v " in each])[0])
                one.press(wait(lambda: [each for each in one.targets() if each.endswith(" won")])[0])
                wait(lambda: "Miss" in one.targets())
                play_the_night_out(organiser, one, two)
                organiser.check("controls-night-over", [TABLET, PHONE])
    with Store.open() as store:
        night, matches = Nights(store).latest(), History(store).recent()
    assert (night.over, len(night.pairings), len(matches)) == (True, 15, 14)
    assert all(each.finished for each in matches)


def play_the_night_out(organiser, *tablets):
    """At each table in turn, one of the pair gives up, and the next pair sits down."""
    while not organiser.says("the night!"):
        for tablet in tablets:
            targets = tablet.targets()
            if start := [each for each in ("Next game", "Play!") if each in targets]:
                tablet.press(start[0])
            elif "Menu" in targets and "Standings" not in targets:
                tablet.press("Menu", "End the game")
                tablet.press(wait(lambda: [e for e in tablet.targets() if e.endswith("concedes")])[0])  # noqa: B023
                wait(lambda: "Standings" in tablet.targets())  # noqa: B023


def test_the_pages_use_nothing_that_safari_15_lacks():
    later = (
        r"\.at\(|findLast|structuredClone|hasOwn\b|toSorted|toReversed|groupBy|AbortSignal\.|randomUUID|roundRect"
        r"|\(\?<[=!]|<dialog|importmap|\binert\b|static\s*{|^await |:has\(|@container|@layer|color-mix"
        r"|\d[dsl]v[hw]\b|\dcq[whi]|:focus-visible|text-wrap|subgrid|accent-color|\b(?:width|height) *[<>]="
    )
    pages = KIT.parents[1] / "web" / "pages"
    files = [*pages.glob("look.*"), *pages.glob("camera.*"), *pages.glob("controls/*.[chj][sts]*")]
    assert len(files) > 15
    assert [each for path in files for each in re.findall(later, path.read_text("utf-8"), re.M)] == []
