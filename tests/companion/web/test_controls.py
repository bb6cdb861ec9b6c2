"""What each code is really sent, and what it can do."""

import json
import random
import re
import time
from dataclasses import replace

import numpy as np
import pytest

from companion import rules
from companion.cli.main import main
from companion.club import Kind, Night, Nights, Roster
from companion.presenter.club.access import Access, Holder
from companion.rules import Lay, RuleSet
from companion.web import codes, controls, screens
from tests.companion.presenter.test_secrecy import HAND, renamed
from tests.support.browser import wait
from tests.support.controls import ORGANISER, Bare, served
from tests.support.decks import BLUE, OPENING, RED
from tests.support.random_games import random_start
from tests.support.remote import parts
from tests.support.tapping import next_move
from tests.support.visitors import ask, jpeg, token
from vision.sources.live import Overload

pytestmark = pytest.mark.usefixtures("patient_server")
FRAME = "frame?page=camera&taken=0&placed=0", jpeg(np.zeros((240, 320, 3), np.uint8))


@pytest.fixture
def bakuref(quick_fingers):
    with served(2) as made:
        yield made


def start(bakuref, game, moves=(), table=1):
    bakuref.do(lambda: bakuref.club.tables[table].open(game, (), moves))
    bakuref.settle()
    return bakuref.club.tables[table].match


def invitation(table, name):
    table.tap("Menu", "Join on a phone", name)
    address = table.view["sheets"][-1]["body"]["address"]
    table.command("sheet/close")
    wait(lambda: not table.view["sheets"])
    return address


def joined(address):
    return address.replace(f"/{token(address)}/", json.loads(ask(address, "join", b"")[1])["move"])


def caught_up(bakuref, *devices):
    for each in devices:
        number = bakuref.number_of(each.url, each.page)
        wait(lambda: each.view["number"] >= number)  # noqa: B023


@pytest.mark.parametrize("rule_set", [RuleSet.THREE_GATES, RuleSet.LIFE_GAUGE])
def test_a_hand_is_sent_to_its_own_player_alone(bakuref, rule_set):
    chance = random.Random(5)
    dealt = [replace(seat.player, abilities=HAND) for seat in random_start(chance, rule_set, 2).seats]
    match = start(bakuref, rules.start(rule_set, [*map(renamed, dealt)]))
    table, names = Bare(bakuref.url(1)), [each.name for each in dealt]
    hands = [Bare(joined(invitation(table, name))) for name in names]
    tv = Bare(bakuref.do(bakuref.serving.controls.viewer_urls)[0])
    others, played = [table, Bare(bakuref.url(2)), Bare(bakuref.url(ORGANISER))], set()
    while not (game := match.state.game).finished:
        caught_up(bakuref, *hands, *others)
        for device in (*hands, *others, tv):
            own = names[hands.index(device)] if device in hands else None
            sent = set(re.findall(r"<(\w+) (ability \d)>", json.dumps(device.sent)))
            assert {
                (name, card) for name, card in sent if name != own and f"<{name} {card}>" not in played
            } == set()
            del device.sent[:-1]
        played.add(getattr(move := next_move(chance, game), "card", None))
        bakuref.do(lambda: match.do(lambda referee: referee.tap(move), match))
        bakuref.settle()
    assert any("ability" in str(each) for each in played)
    assert "<P0 " not in json.dumps([each.sent for each in others[1:]])


def test_each_code_does_only_its_own_part(bakuref):
    match = start(bakuref, rules.start("arena", [replace(RED, abilities=HAND), BLUE]), OPENING)
    table, other, organiser = (Bare(bakuref.url(each)) for each in (1, 2, ORGANISER))
    red, blue = (Bare(joined(invitation(table, name))) for name in ("Red", "Blue"))
    camera, invited = bakuref.url(Holder(Access.CAMERA, 1)), bakuref.url(Holder(Access.INVITED, 2, "Red"))
    viewer = bakuref.do(bakuref.serving.controls.viewer_urls)[0]
    assert [each["piece"]["name"] for each in red.view["page"]["hand"]] == [each.name for each in HAND]
    forbidden = {
        blue: ("miss", "undo", "wrong", "piece/0", "piles/0", "codes"),
        red: ("undo", "piles/1", "lay/1", "drag/a", "tables"),
        other: ("miss", "undo", "codes", "tables"),
        table: ("piece/0", "codes", "tables"),
        organiser: ("miss", "undo", "piece/0"),
    }
    assert [id for device, ids in forbidden.items() for id in ids if device.command(id)["done"]] == []
    assert len(match.state.entries) == len(OPENING)
    # Another's page is not reached by its name, since a screen goes with its code.
    body = json.dumps({"id": "undo", "number": table.view["number"]}).encode()
    assert [json.loads(ask(url, "command?page=one", body)[1]) for url in (camera, invited)] == [
        {"done": False}
    ] * 2
    assert [ask(url, "events?page=one")[0] for url in (camera, invited)] == [404, 404]
    assert [ask(each.url, *FRAME)[0] for each in (red, organiser, table)] == [404, 404, 200]
    assert (ask(invited, *FRAME)[0], ask(viewer, "command", b"")[0], ask(red.url, "live?page=one")[1]) == (
        404,
        404,
        b"null",
    )
    assert ask(table.url, f"/{token(viewer)}/")[0] == ask(viewer, f"/{token(table.url)}/")[0] == 404
    for device in (table, red, blue, other):
        strangers = {token(each.url) for each in (organiser, table, other, red, blue) if each is not device}
        assert not any(each in json.dumps(device.sent) for each in strangers)


def test_an_invitation_works_once_and_a_new_code_shuts_out_the_old_at_once(bakuref, monkeypatch):
    start(bakuref, rules.start("arena", [RED, BLUE]), OPENING)
    table, organiser = Bare(bakuref.url(1)), Bare(bakuref.url(ORGANISER))
    first = Bare(joined(address := invitation(table, "Red")))
    assert ask(address, "join", b"")[0] == 404
    second = joined(invitation(table, "Red"))
    organiser.tap("Codes", "Table 1", "New code")
    for gone in (first, table):
        gone.listening.join(180)
        assert (gone.listening.is_alive(), gone.command("miss"), ask(gone.url, "")[0]) == (False, 404, 404)
    organiser.command("sheet/close")
    moved = organiser.tap("Codes", "Organiser", "New code")["move"]
    assert (ask(organiser.url, "")[0], ask(organiser.url, moved)[0], ask(second, "")[0]) == (404, 200, 200)
    tomorrow = time.time() + 86_400
    monkeypatch.setattr(codes, "time", type("Later", (), {"time": lambda: tomorrow}))
    assert (ask(second, "")[0], ask(organiser.url, moved)[0]) == (404, 200)


def test_a_double_tap_two_devices_and_a_resend_move_once(bakuref):
    match = start(
        bakuref, rules.start("quick", [replace(RED, bakugan=RED.bakugan[:1]), BLUE]), [Lay("Red", "a")]
    )
    one, two = Bare(bakuref.url(1)), Bare(bakuref.url(1), "two")
    numbers = one.view["number"], two.view["number"]
    assert one.command("miss") == {"done": True}
    for _ in range(2):
        one.command("miss", number=numbers[0]), two.command("miss", number=numbers[1])
        bakuref.settle()
    Bare(one.url).command("miss", number=numbers[0])
    bakuref.settle()
    assert len(match.state.entries) == 2


def test_other_sites_and_whatever_is_too_much_are_refused(bakuref, monkeypatch):
    table = Bare(url := bakuref.url(1))
    body, own = json.dumps({"id": "new", "number": table.view["number"]}).encode(), "Origin: https://table"
    for header in (
        "Origin: https://elsewhere",
        "Origin: http://table",
        "Origin: null",
        "Sec-Fetch-Site: cross-site",
    ):
        assert ask(url, "command?page=one", body, headers=[header]) == (403, b"")
        assert ask(url, "events?page=one", headers=[header]) == (403, b"")
    bad = (
        b"",
        b"[" * 1900,
        b"\xff",
        b'{"id": 1}',
        b'{"id": "new", "number": 1, "value": [NaN, 1]}',
        b" " * 2001,
    )
    assert [ask(url, "command?page=one", each)[0] for each in bad] == [400] * 5 + [413]
    for path in (
        "sound?said=../../x",
        "sound?tune=",
        "drawing?name=x&rules=quick&players=2&attribute=",
        "picture?key=x",
    ):
        assert ask(url, path)[0] == 404
    assert ask(url, "sound?said=orange|stands!")[1][:4] == b"RIFF"
    assert json.loads(ask(url, "command?page=one", body, headers=[own])[1]) == {"done": True}
    monkeypatch.setattr(screens, "MOST_FOR_A_CODE", 1)
    assert ask(url, "events?page=two")[0] == 429


def test_commands_past_their_rate_are_refused(monkeypatch):
    monkeypatch.setattr(controls, "COMMANDS_A_SECOND", 0.5)
    with served() as bakuref:
        monkeypatch.setattr("companion.web.connections.time", type("Still", (), {"monotonic": lambda: 0.0}))
        table = Bare(bakuref.url(1))
        assert [table.command("nothing") for _ in range(2)] == [{"done": False}, 429]


def test_a_player_s_phone_follows_them_round_the_tables(bakuref):
    store, tables = bakuref.club.store, [Bare(bakuref.url(n)) for n in (1, 2)]
    Roster(store).begin_night(Night(Kind.KNOCKOUT, RuleSet.QUICK), [*"ABCD"])
    tables[1].tap("Play!", "Skip the coach")
    phone = Bare(joined(invitation(tables[1], "B")))
    assert phone.view["page"]["type"] == "MatchView"
    assert tables[0].view["page"]["called"]["first"] == "A"
    tables[1].tap("Menu", "Enter a result", "A v D", "A won", "Menu", "End the game", "C concedes")
    wait(lambda: phone.view["page"].get("said") == "Go to table 1!")
    tables[0].tap("Play!")
    wait(lambda: [each["name"] for each in phone.view["page"].get("sides", ())] == ["A", "B"])
    organiser = Bare(bakuref.url(ORGANISER))
    match = bakuref.club.tables[1].match
    with pytest.raises(Exception, match="at table 1"):
        bakuref.do(lambda: bakuref.club.resume(2, wait(lambda: match.number)))
    organiser.tap("Tables", "1 table")
    wait(lambda: ask(tables[1].url, "")[0] == 404)
    assert (Nights(store).latest().next_up.table, "Miss" in parts(tables[0].view)) == (1, True)


def test_a_computer_that_drops_too_many_frames_says_so():
    def notes(fps):
        overload = Overload()
        return {bool(overload.note(n / fps, n * (30 - fps) // fps)) for n in range(12 * fps)}

    slow_camera = Overload()
    assert (notes(30), notes(15), any(slow_camera.note(n / 5, 0) for n in range(60))) == (
        {False},
        {False},
        False,
    )
    assert True in notes(8)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["--tables", "9"], "from 1 to 8"),
        (["0", "1", "--tables", "1"], "more cameras"),
        (["phone"], "needs no SOURCE"),
        (["--rig", "kitchen"], "there is none"),
        (["nowhere.mp4"], "nowhere.mp4"),
    ],
)
def test_serve_refuses_what_it_cannot_use(capsys, words, cause):
    with pytest.raises(SystemExit) as stop:
        raise SystemExit(main(["serve", *words]))
    assert (stop.value.code, cause in capsys.readouterr().err) == (2, True)
