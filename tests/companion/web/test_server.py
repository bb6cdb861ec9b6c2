"""Tokens and bounds."""

import asyncio
import json
import socket
import subprocess
import sys
import threading
import time
import zipfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from dataclasses import replace
from datetime import timedelta
from itertools import islice
from types import SimpleNamespace

import cv2
import ifaddr
import numpy as np
import pytest

from companion import rules
from companion.common.errors import InputError
from companion.common.logs import logging_on
from companion.demo.filming import Film, act_out, drawn_faces
from companion.live.loop import GameCamera, Loop
from companion.live.session import Session
from companion.match_file.results import result
from companion.referee.referee import Referee
from companion.rules import Lay, Resolve, Reveal, Roll
from companion.web import connections, keys, network, server
from companion.web.running import Serving
from models.scene.stage import Setting
from tests.support.browser import wait
from tests.support.decks import BLUE, RED, play
from tests.support.visitors import answer, ask, connect, head, jpeg, token, until_cut_off, watching
from vision.sources.pushed import QUEUED_FRAMES, Inbox, PushedSource

pytestmark = pytest.mark.usefixtures("patient_server")
START = rules.start("quick", [replace(each, bakugan=each.bakugan[:1], abilities=()) for each in (RED, BLUE)])
MOVES = (
    Lay("Red", "a"),
    Roll("Red", "Drago", "a"),
    Roll("Blue", "Tigrerra", "a"),
    Reveal("a", "Ember"),
    Resolve(),
)
BLACK = np.zeros((480, 848, 3), np.uint8)


@pytest.fixture
def serving():
    with closing(Serving()) as made:
        yield made


def frame(taken=0, page="ours"):
    return f"frame?page={page}&taken={taken}&placed=1"


def refusals(camera, board, now):
    """Each would put a black picture into the game, if it were let in."""
    black, route = jpeg(BLACK), frame(now)
    for path in (f"/{route}", f"/{'a' * 26}/{route}", f"/{token(board)}/{route}", f"/%C3%A9%FF/{route}"):
        yield ask(camera, path, black), 404
    for url, path in (camera, "/"), (board, "/"), (board, "/look.css"), (board, f"/{token(camera)}/events"):
        yield ask(url, path), 404
    yield ask(board, route, b""), 404
    yield ask(board, "events", b"{}"), 413
    yield ask(board, "../keys/camera.token"), 404
    yield ask(camera, frame(now, "another"), black), 409
    yield ask(camera, frame("soon"), black), 400
    yield ask(camera, route, b"no picture"), 415
    yield ask(camera, route, jpeg(np.zeros((200, 4000), np.uint8))), 415
    yield ask(camera, route, jpeg(BLACK, cv2.IMWRITE_JPEG_PROGRESSIVE, 1)), 415
    for length, status in ("Content-Length: 1000001", 413), ("Transfer-Encoding: chunked", 411):
        with connect(camera) as line:
            line.sendall(head("POST", f"/{token(camera)}/{route}", length))
            with closing(answer(line)) as response:
                yield (response.status, response.read()), status
            with pytest.raises(OSError):  # noqa: PT011, PT012 (Its kind depends on when the line closes.)
                for _ in range(10_000):
                    line.sendall(b"10000\r\n%b\r\n" % bytes(1 << 16))


def stalled(camera, board):
    """Before the handshake, before the request, in its head, in its body, and in reading the answers."""
    lines = [
        connect(camera, handshake=False),
        connect(board),
        connect(camera),
        connect(camera),
        connect(board),
    ]
    lines[2].sendall(f"POST /{token(camera)}/{frame()} HTTP/1.1\r\nHo".encode())
    lines[3].sendall(head("POST", f"/{token(camera)}/{frame()}", "Content-Length: 5000") + b"\xff\xd8")
    lines[4].sendall(head("GET", f"/{token(board)}/body.ttf") * 25)
    return lines


def outlast_patience(monkeypatch, *urls):
    """Puts the servers' clocks forward, and wakes them to it."""
    monkeypatch.setattr(asyncio.BaseEventLoop, "time", lambda _: time.monotonic() + connections.PATIENCE_S)
    for url in urls:
        assert ask(url, "/")[0] == 404


def test_every_kind_of_bad_visitor_is_refused_while_a_game_goes_on(serving, monkeypatch):
    film = Film(act_out(START, MOVES, Setting(3, (848, 480), 65, 4, "felt")), 15)
    phone, scoreboard, now = serving.start_phone(), serving.start_scoreboard(), 0.0
    (camera,), (board,) = phone.urls, scoreboard.urls
    # The film's time, so that no machine is too slow for a frame or too quick for the rates.
    phone.inbox.clock = lambda: now
    monkeypatch.setattr(connections, "time", SimpleNamespace(monotonic=lambda: now))
    session, seen = Session(Referee(START, drawn_faces(START))), []

    def do(job):
        scoreboard.show_match(session.do(job).result().game)

    source = GameCamera(lambda: phone.source(1), film.rig)
    loop = Loop(session, source, None, do, lambda moment: seen.append(moment.frame.picture.mean()))
    with closing(session), ThreadPoolExecutor(1) as pool:
        watched = pool.submit(loop.watch)
        try:
            wait(lambda: phone.inbox.readers)
            lines, refused, bad = stalled(camera, board), 0, iter(())
            for number, each in enumerate(film.frames()):
                now = each.t
                status, last_answer = ask(camera, frame(now), jpeg(each.picture))
                assert status == 200
                wait(lambda: len(seen) > number - 4)  # noqa: B023
                bad = refusals(camera, board, now + 0.01) if number == 10 else bad
                for (status, body), expected in islice(bad, int(number % 4 == 0)):
                    assert (status, body) == (expected, b"")
                    refused += 1
            wait(lambda: session.state.decided and len(seen) > number)
        finally:
            loop.stop()
            now += 60
        watched.result()
    assert (refused, len(seen), min(seen) > 20) == (18, number + 1, True)
    assert result(session.state.game) == result(play(START, *MOVES))
    assert json.loads(last_answer)["field"]
    with watching(board) as boards:
        assert next(boards)["table1"]["headline"] == "Red wins!"
    outlast_patience(monkeypatch, camera, board)
    *silent, unread = map(until_cut_off, lines)
    assert (silent, unread.count(b"200 OK") < 25) == ([b""] * 4, True)


def test_strangers_give_way_and_too_many_watchers_are_turned_away(serving, monkeypatch):
    monkeypatch.setattr(connections, "MOST_CONNECTIONS", 2)
    (url,) = serving.start_scoreboard().urls
    strangers = [connect(url), connect(url)]
    with watching(url) as first, watching(url) as second:
        assert next(first) == next(second)
        assert [until_cut_off(line) for line in (*strangers, connect(url))] == [b""] * 3


def test_requests_and_connections_past_their_rates_are_refused(serving, monkeypatch):
    monkeypatch.setattr(connections, "time", SimpleNamespace(monotonic=lambda: 0.0))
    (url,) = serving.start_scoreboard().urls
    with connect(url) as line:
        assert [ask(url, "look.css", line=line)[0] for _ in range(45)].count(200) >= 44
    assert [ask(url, "look.css")[0] for _ in range(2)][-1] == 429
    with pytest.raises(ConnectionError):
        [ask(url, "/") for _ in range(60)]


def test_frames_keep_their_own_times_and_late_ones_are_dropped():
    now, inbox = 50.0, Inbox("the phone", "wake it", lambda: now)
    with closing(PushedSource(inbox).frames()) as frames, ThreadPoolExecutor(1) as pool:
        first = pool.submit(next, frames)
        wait(lambda: inbox.readers)
        for taken in (49.5, 49.6, 49.55, 12, 900, float("nan"), 49.9):
            inbox.put(taken, jpeg(BLACK))
        assert [first.result().t, next(frames).t, next(frames).t] == pytest.approx([0, 0.1, 0.4])
        for now in range(51, 71):
            inbox.put(now, jpeg(BLACK))
        assert (inbox.late, next(frames).t) == (4, 71 - QUEUED_FRAMES - 49.5)
        list(islice(frames, QUEUED_FRAMES - 1))
        now += 2
        assert next(frames).note == "Waiting for the phone: wake it"
        now += 60
        with pytest.raises(InputError, match="the picture stopped"):
            next(frames)
    assert inbox.readers == []


def test_an_address_lasts_until_a_new_code_and_nothing_is_left_running(serving, home, monkeypatch):
    monkeypatch.setattr(connections, "_FAREWELL_S", 300)
    threads, old = threading.active_count(), serving.start_phone().urls[0]
    serving.stop_phone()
    with pytest.raises(ConnectionRefusedError):
        connect(old)
    certificate = (home / "keys" / "certificate.pem").read_bytes()
    assert ask(serving.start_phone().urls[0], f"/{token(old).upper()}/")[0] == 200
    assert ask(serving.start_phone(new_token=True).urls[0], f"/{token(old)}/")[0] == 404
    assert (home / "keys" / "certificate.pem").read_bytes() == certificate
    with watching(serving.start_scoreboard().urls[0]) as boards:
        (scoreboard := serving.scoreboard).show_match(START)
        serving.close()
        scoreboard.show_match(None)  # A game's thread may not know of it yet.
        assert list(boards)[-1]["table1"]["rules"] == START.rules.label
    assert threading.active_count() <= threads


def test_a_new_code_from_another_bakuref_shuts_the_old_address_out(serving, monkeypatch):
    monkeypatch.setattr(server, "_TOKEN_LOOK_S", 0.01)
    (old,) = serving.start_scoreboard().urls
    with connect(old) as watcher, closing(Serving()) as other:
        watcher.sendall(head("GET", f"/{token(old)}/events"))
        assert watcher.recv(100).startswith(b"HTTP/1.1 200")
        (new,) = other.start_scoreboard(new_token=True).urls
        assert (ask(old, "")[0], ask(old, f"/{token(new)}/")[0], token(serving.scoreboard.urls[0])) == (
            404,
            200,
            token(new),
        )
        until_cut_off(watcher)


@pytest.mark.parametrize(
    ("request_", "ending"),
    [
        (b"ECHO-ME\r\n\r\n", b""),
        (b"GET /ECHO-ME HTTP/9\r\n\r\n", b""),
        (head("GET", "/", "ECHO-ME"), b""),
        (head("GET", "/"), b"\r\n\r\n"),
    ],
)
def test_a_stranger_is_told_nothing(serving, request_, ending):
    with connect(serving.start_scoreboard().urls[0]) as line:
        line.sendall(request_)
        said = until_cut_off(line).lower()
    assert said[-4:] == ending
    assert not any(word in said for word in (b"echo", b"aiohttp", b"python", b"bakuref"))


def test_a_slow_request_has_one_allowance_for_its_head_and_its_body(serving, monkeypatch):
    (url,), later = serving.start_phone().urls, [0.0]
    monkeypatch.setattr(asyncio.BaseEventLoop, "time", lambda _: time.monotonic() + later[0])
    with connect(url) as line:
        later[0] = 0.9 * connections.PATIENCE_S
        line.sendall(head("POST", f"/{token(url)}/{frame()}", "Content-Length: 5000") + b"\xff")
        assert ask(url, "/")[0] == 404
        later[0] = 1.1 * connections.PATIENCE_S
        assert (ask(url, "/")[0], until_cut_off(line)) == (404, b"")


@pytest.mark.parametrize("fault", ["damaged", "expired"])
def test_unfit_keys_are_made_afresh(serving, home, monkeypatch, fault):
    with monkeypatch.context() as patch:
        patch.setattr(keys, "_VALID", timedelta(hours=-1 if fault == "expired" else 999))
        serving.start_phone()
        serving.stop_phone()
    for path in (home / "keys").iterdir():
        assert sys.platform == "win32" or not path.stat().st_mode & 0o077
        if fault == "damaged":
            path.write_bytes(path.read_bytes()[:-40])
    (url,) = serving.start_phone().urls
    assert (len(token(url)), ask(url, "")[0]) == (26, 200)


def test_tokens_and_the_key_stay_out_of_the_log_and_backups(serving, home, bakuref, tmp_path, capsys):
    with logging_on(verbose=True):
        urls = [*serving.start_phone().urls, *serving.start_scoreboard().urls]
        for url in urls:
            ask(url, "")
            with connect(url) as line, suppress(OSError):
                line.sendall(f"GET /{token(url)}/ nonsense\r\n\r\n".encode())
                until_cut_off(line)
    said = capsys.readouterr().err + (home / "bakuref.log").read_text()
    assert bakuref("backup", tmp_path / "all.zip")[0] == 0
    with zipfile.ZipFile(tmp_path / "all.zip") as backup:
        kept = b"".join(map(backup.read, backup.namelist())) + said.encode()
    assert "server is on" in said
    assert not any(secret.encode() in kept for secret in (*map(token, urls), "PRIVATE KEY"))


def test_only_home_networks_are_offered_and_the_likeliest_first(serving, monkeypatch):
    found = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "eth0": "8.8.4.4", "eth1": "169.254.3.3"}
    found |= {
        "eth2": "10.0.0.7",
        "vboxnet0": "192.168.56.1",
        "wlan0": "192.168.1.5",
        "six": ("fd00::1", 0, 0),
    }
    adapters = [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in found.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    assert list(map(str, network.home_addresses())) == [
        "192.168.1.5",
        "10.0.0.7",
        "192.168.56.1",
        "172.17.0.1",
    ]
    del adapters[1:]
    monkeypatch.setenv("BAKUREF_LISTEN", ":0")
    with pytest.raises(InputError, match="no home network"):
        serving.start_phone()
    assert serving.start_scoreboard().urls[0].startswith("http://127.0.0.1:")


def test_a_busy_port_is_passed_over_unless_it_was_asked_for(serving, bakuref, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        monkeypatch.setattr(network, "USUAL_PORT", port := busy.getsockname()[1])
        monkeypatch.setenv("BAKUREF_LISTEN", "127.0.0.1")
        assert ask(serving.start_phone().urls[0], "")[0] == 200
        for typed, cause in (
            (f"127.0.0.1:{port}", "Cannot listen"),
            ("kitchen", "is not"),
            (":99999", "is not"),
        ):
            monkeypatch.setenv("BAKUREF_LISTEN", typed)
            status, _, said = bakuref("phone")
            assert (status, cause in said) == (2, True)


def test_no_server_library_is_loaded_until_it_is_needed():
    script = "import sys, json, companion.cli.referee, companion.cli.play; print(json.dumps([*sys.modules]))"
    loaded = json.loads(subprocess.check_output([sys.executable, "-c", script]))
    assert not {"aiohttp", "cryptography", "segno", "ifaddr"} & set(loaded)
