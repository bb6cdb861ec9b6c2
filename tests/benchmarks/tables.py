"""Eight tables and 32 devices on loopback: how soon a tap is on them all; and two cameras at once."""

import argparse
import json
import os
import random
import re
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from companion.club import Kind, Night, Roster
from companion.common.libraries import configure_libraries
from companion.demo import game as demo
from companion.demo.filming import drawn_faces
from companion.match_file.results import result
from companion.rules import RuleSet
from companion.store import Store
from tests.benchmarks.phone import spread
from tests.support.browser import FPS, wait
from tests.support.commands import running
from tests.support.controls import Bare, served
from tests.support.decks import play
from tests.support.remote import parts
from tests.support.visitors import ask, connect, jpeg, token

BETWEEN_TAPS_S = 0.7  # At each table, which is quicker than any child.
NO_MOVE = re.compile(
    "menu|wrong|undo|redo|piles|amend|adjust|play/|skip|first|unusual|standings|close|way|find"
)


def scanned(device, *taps):
    device.tap(*taps)
    address = device.view["sheets"][-1]["body"]["address"]
    device.command("sheet/close")
    wait(lambda: not device.view["sheets"])
    return address


def sit_down(organiser, number):
    """The table's tablet, and each player's phone. Every device has an address of its own."""
    tablet = Bare(scanned(organiser, "Codes", f"Table {number}"), peer=f"127.0.{number}.1")
    tablet.tap("Play!")
    tablet.tap(*["Skip the coach"] * bool(tablet.view["sheets"]), "Menu")
    tablet.command("sheet/close")
    phones = []
    for seat, side in enumerate(tablet.view["page"]["sides"]):
        address = scanned(tablet, "Menu", "Join on a phone", side["name"])
        own = address.replace(f"/{token(address)}/", json.loads(ask(address, "join", b"")[1])["move"])
        phones.append(Bare(own, peer=f"127.0.{number}.{2 + seat}"))
    return [tablet, *phones]


def tap_away(number, devices, viewers, seconds):
    """A tap's delay is until the last thing that it changes has reached the last device."""
    chance, tablet, delays, end = random.Random(number), devices[0], [], time.monotonic() + seconds
    time.sleep(chance.random())
    with connect(tablet.url, peer=f"127.0.{number}.1") as line:
        while time.monotonic() < end:
            front = tablet.view["sheets"][-1] if tablet.view["sheets"] else tablet.view["page"]
            ids = [
                e["id"]
                for e in parts(front)
                if isinstance(e, dict) and e.get("type") == "Control" and e["enabled"]
            ]
            ids += [id for e in parts(front) if isinstance(e, dict) for id in e.get("taps", {}).values()] * 2
            began = time.monotonic()
            tablet.command(
                chance.choice([e for e in ids if not NO_MOVE.search(e)] or ["sheet/close"]), line=line
            )
            time.sleep(BETWEEN_TAPS_S)
            came = [each.came["view"] for each in devices] + [
                each.came.get(f"table{number}", 0) for each in viewers
            ]
            delays += [max(came) - began] * (max(came) > began)
    return delays


def time_taps(folder, tables, seconds):
    with Store.open() as store:
        Roster(store).begin_night(
            Night(Kind.ROUND_ROBIN, RuleSet.ARENA), [f"Brawler {n}" for n in range(2 * tables + 1)]
        )
    with running(folder, "serve", "--scoreboard", "--tables", tables, quiet=True) as command:
        wait(lambda: "Ctrl-C" in command.err())
        board, chief, _ = re.findall(r"http\S+", command.err())
        organiser = Bare(chief)
        seated = {number: sit_down(organiser, number) for number in range(1, tables + 1)}
        viewers = [Bare(board, peer=f"127.0.9.{n}") for n in range(1, max(tables, 2))]
        with ThreadPoolExecutor(tables) as pool:
            each = pool.map(lambda number: tap_away(number, seated[number], viewers, seconds), seated)
            delays = [delay for table in each for delay in table]
    print(f"{tables} tables, {3 * tables + len(viewers) + 1} devices, {len(delays)} taps: {spread(delays)}")


def send_film(url, frames, number, going):
    """As a phone would, at the film's own pace. Until the game is open, it shows the bare table."""
    with connect(url, peer=f"127.0.{number}.1") as line, suppress(OSError):
        due, at = time.monotonic(), 0
        while at < len(frames):
            time.sleep(max((due := due + 1 / FPS) - time.monotonic(), 0))
            ask(url, f"frame?page=own&taken={min(due, time.monotonic())}&placed=1", frames[at], line)
            at += going.is_set()


def watch_cameras(count):
    frames, going = [jpeg(frame.picture, 1, 80) for frame in demo.filmed().frames()], threading.Event()
    frames += frames[-1:] * 3 * FPS
    with served(count) as bakuref, ThreadPoolExecutor(count) as pool:
        tables, notes = bakuref.club.tables, set()
        sending = [pool.submit(send_film, bakuref.url(n), frames, n, going) for n in tables]
        wait(lambda: all(each.browser_camera for each in tables.values()))
        bakuref.do(lambda: [each.open(demo.START, drawn_faces(demo.START)) for each in tables.values()])
        wait(lambda: all(each.match.feed.frame for each in tables.values()))
        going.set()
        while not all(each.done() for each in sending):
            time.sleep(0.5)
            notes |= {str(each.match.feed.status.note) for each in tables.values()}
        for number, table in tables.items():
            state, inbox = table.match.state, bakuref.serving.controls._cameras[number].inbox
            rolls = [
                [type(move).__name__ for move in moves]
                for moves in ([e.move for e in state.entries], demo.MOVES)
            ]
            called = ", ".join(
                f"{rolls[0].count(kind)} of {rolls[1].count(kind)} {kind}s" for kind in ("Lay", "Roll")
            )
            right = result(state.game) == result(play(demo.START, *demo.MOVES))
            lost = f"{inbox.dropped + inbox.late} of {len(frames)} dropped"
            print(f"Camera {number}: {called}; the result is {'right' if right else 'wrong'}; {lost}")
        print("It said:", sorted(filter(None, notes)) or "nothing")


def main(tables, seconds, cameras):
    configure_libraries()
    with TemporaryDirectory() as first, TemporaryDirectory() as second:
        os.environ.update(BAKUREF_HOME=first, BAKUREF_LISTEN="127.0.0.1:0", LANGUAGE="en")
        if tables:
            time_taps(Path(first), tables, seconds)
        os.environ["BAKUREF_HOME"] = second
        if cameras:
            watch_cameras(cameras)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=8)
    parser.add_argument("--seconds", type=int, default=40)
    parser.add_argument("--cameras", type=int, default=2)
    main(**vars(parser.parse_args()))
