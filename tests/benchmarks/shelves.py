"""The app with 10,000 matches and 2,000 cards stored: `python -m tests.benchmarks shelves`."""

import argparse
import os
import random
import statistics
import subprocess
import sys
import time
from tempfile import TemporaryDirectory

import numpy as np

from companion import rules
from companion.club import Roster
from companion.collection import Collection, Memory
from companion.history import History, MatchLog
from companion.store import Store
from models.scene.faces import card_set
from models.scene.faces_seen import as_flipped
from tests.companion.ui.display import open_test_window
from tests.support.decks import random_players
from tests.support.scenes import random_moves

FIRST_FRAME = """
from companion.ui import launch
def window(open_window=launch.open_window):
    open_window()
    from kivy.core.window import Window
    Window.bind(on_flip=lambda _: Window.children and __import__("os")._exit(0))
launch.open_window = window
from companion.cli.main import main
main(["play"])
"""


def fill(store, faces, matches):
    chance, history, collection = random.Random(1), History(store), Collection(store)
    starts = [rules.start("arena", random_players(chance, 2)) for _ in range(50)]
    games = [(start, *random_moves(start, chance)) for start in starts]
    with store.writing():
        for start, moves, end in games * (matches // len(games)):
            MatchLog(history, start).save([(move, "tap") for move in moves], end)
        for n, face in enumerate(faces):
            item = collection.add(rules.GateCard(f"Card {n}", hsp=n))
            collection.looks.add_face(item.id, as_flipped(face, np.random.default_rng(n)), str(n))


def milliseconds(work):
    began = time.perf_counter()
    work()
    return round(1000 * (time.perf_counter() - began))


def main(cards, matches):
    random = np.random.default_rng(1)
    faces, environment = card_set(cards, random), os.environ | open_test_window()
    with Store.open() as store:
        fill(store, faces, matches)
    start = lambda: subprocess.run([sys.executable, "-c", FIRST_FRAME], env=environment, check=True)  # noqa: E731
    print("From the command to the first frame, ms:", [milliseconds(start) for _ in range(3)])
    from tests.companion.ui.players import Players

    with Store.open() as store, Players(store) as players:
        for name in (
            "History",
            "Players",
            "Bakugan",
            "Back",
            "Club",
            "P0",
            "Back",
            "Back",
            "Collection",
            "Gates",
        ):
            print(f"A tap on {name}: {milliseconds(lambda name=name: players.tap(name))} ms")
        print(
            f"Renaming a player of every match: {milliseconds(lambda: Roster(store).rename('P0', 'Mia'))} ms"
        )
        memory, flips = Memory(store), [as_flipped(face, random) for face in faces[:100]]
        first, *times = (milliseconds(lambda flip=flip: memory.which_card(flip, ())) for flip in flips)
        print(f"A face among {cards}: {first} ms, then median {statistics.median(times)}, most {max(times)}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cards", type=int, default=2000)
    parser.add_argument("--matches", type=int, default=10_000)
    with TemporaryDirectory() as os.environ["BAKUREF_HOME"]:
        main(**vars(parser.parse_args()))
