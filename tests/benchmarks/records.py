"""The records' commands and pages, with 10,000 matches and pieces: `python -m tests.benchmarks records`.

It gives processor seconds, which a busy machine hardly changes. A command's include starting Python.
"""

import argparse
import os
import random
import re
import shutil
import subprocess
import sys
import time
from contextlib import chdir
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from companion import catalogue
from companion.club import Kind, Night, Nights, Roster
from companion.collection import Collection, Item
from companion.collection.exchange import export_csv
from companion.rules import Attribute, Bakugan, RuleSet
from companion.store import Store
from tests.companion.ui.display import open_test_window
from tests.support.clubs import store_game
from tests.support.random_games import check_game, random_start

PLAYERS = ["Mia", *(f"Rival {n}" for n in range(29))]
# Each is run in turn on one copy of the data.
COMMANDS = """
    history | history --json | history --out all.csv | history 1 | history players | history toys
    stats toys | stats cards | stats decks | stats rivals | stats rating | stats sets
    stats cards --player Mia --out all.csv | report 1 --out report.json
    roster list | roster show Mia | roster add NAMES | roster rename Mia Amelia | roster merge N1 N2
    roster deck Amelia Deck0 | roster remove N3
    club list | club show | club new Amelia N2 N4 N5 | club next --out next.json | club result Amelia N5
    club undo Amelia N5 | club export night.html | club end
    collection list | collection list --json | collection list chipped pyrus | collection list --wanted
    collection add number=18/48 | collection edit FIRST notes=x | collection deck Big HUNDRED
    collection deck | collection remove FIRST | collection import few.csv | collection export all.csv
    collection import all.csv | collection import no-ids.csv
    backup all.zip | restore all.zip
"""
TAPS = """
    History Players Bakugan Charts Bakugan Cards Decks Rivals Sets Back Back
    Club Mia Back Past_nights Close Back Collection Gates Abilities Decks Wish_list Back Back Play Arena
"""


def fill_matches(store, chance, count):
    """Copies of a few hundred different games, Mia against each rival in turn."""
    different = min(count, 200)
    for _ in range(different):
        start = random_start(chance, chance.choice([RuleSet.ARENA, RuleSet.THREE_GATES]), 2)
        store_game(store, start, check_game(start, chance))
    for table, key in (
        ("matches", "id"),
        *((name, "match") for name in ("setups", "moves", "results", "tallies")),
    ):
        rest = ", ".join(row[1] for row in store.read(f"PRAGMA table_info({table})") if row[1] != key)
        for more in range(different, count, different):
            copies = (
                f"SELECT {key} + {more}, {rest} FROM {table} WHERE {key} <= {min(different, count - more)}"
            )
            store.read(f"INSERT INTO {table} ({key}, {rest}) {copies}")
    store.read("UPDATE results SET player = iif(seat, 'Rival ' || (match % 29), 'Mia')")


def fill_nights(store, chance, count):
    for n in range(count):
        plan = Night(list(Kind)[n % 2], RuleSet.ARENA)
        night = Nights(store).begin(plan, ["Mia", *chance.sample(PLAYERS[1:], 7)])
        while game := night.next_up:
            night = Nights(store).enter_result(night.number, *chance.sample(game.players, 2))


def fill_pieces(collection, chance, count):
    """Half are cards. Each has notes, and one in ten is a wish."""
    items, taken, species = [], set(), catalogue.toy_names("")
    for n in range(count):
        toy = Bakugan(chance.choice(species), chance.choice(list(Attribute)), 10 * chance.randrange(20, 90))
        card = chance.choice(catalogue.cards())
        piece = toy if n % 2 else replace(card, name=f"{card.name} {n}")
        own = {"Condition": chance.choice(["Mint", "Chipped", "Loose foot"]), "Paid": f"{n / 100:.2f}"}
        taken.add(id := collection.unused_id(taken))
        items.append(Item(id, piece, 1, n % 10 == 9, own))
    collection.write(items)
    owned = [item for item in items if not item.wanted]
    for n in range(20):
        collection.save_deck(f"Deck{n}", chance.sample(owned, 9))


def fill(folder, size):
    chance = random.Random(1)
    with Store.open(folder) as store, store.writing():
        fill_matches(store, chance, size)
        Roster(store).add_all(PLAYERS)
        fill_nights(store, chance, max(size // 100, 1))
        fill_pieces(Collection(store), chance, size - 5)  # With room for those that are added.


def time_commands(only):
    with Store.open() as store:
        ids = [item.id for item in Collection(store).items()[:101]]
    lists = {"NAMES": [f"N{n}" for n in range(970)], "FIRST": ids[:1], "HUNDRED": ids[1:]}
    Path("few.csv").write_text("Name,Attribute,G,Paid\nMine,Pyrus,450,3\nYours,Haos,?,4\n")
    for command in (each.strip() for line in COMMANDS.strip().splitlines() for each in line.split("|")):
        if only in command:
            words = [each for word in command.split() for each in lists.get(word, [word])]
            if "no-ids.csv" in words:
                with Store.open() as store:
                    export_csv(Collection(store), sheet := Path("no-ids.csv"))
                sheet.write_text(re.sub(r"(?m)^\w+,", "", sheet.read_text("utf-8-sig")), "utf-8")
            before = os.times()
            subprocess.run([sys.executable, "-m", "companion", *words], capture_output=True, check=True)
            yield command, sum(os.times()[2:4]) - sum(before[2:4])


def time_pages():
    open_test_window()
    from tests.companion.ui.players import Players

    with Store.open() as store, Players(store) as players:
        for count, name in enumerate(word.replace("_", " ") for word in TAPS.split()):
            began = time.process_time()
            players.tap(name)
            yield f"tap {count + 1}: {name}", time.process_time() - began


def main(sizes, keep, only):
    os.environ["PYTHONPATH"] = str(Path(__file__).parents[2])
    seconds = {}
    for size in sizes:
        with TemporaryDirectory() as scratch, chdir(scratch):
            if not (filled := (keep or Path(scratch)) / str(size)).exists():
                fill(filled, size)
            os.environ["BAKUREF_HOME"] = str(shutil.copytree(filled, Path(scratch, "home")))
            for timed in (time_pages() if only in "tap" else (), time_commands(only)):
                for name, took in timed:
                    seconds.setdefault(name, []).append(took)
    print(*(f"{size:>6}" for size in sizes))
    for name, each in sorted(seconds.items(), key=lambda pair: -pair[1][-1]):
        print(*(f"{took:6.2f}" for took in each), f" {name}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sizes", type=int, nargs="*", default=[1000, 10_000])
    parser.add_argument(
        "--keep", type=lambda path: Path(path).absolute(), help="a folder to keep the data in"
    )
    parser.add_argument("--only", default="", help="only the commands with these words, or `tap`")
    main(**vars(parser.parse_args()))
