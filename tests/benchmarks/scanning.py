"""How well cards are found and read.

python -m tests.benchmarks scanning find FOLDER   photos with a boxes.csv: file, xmin, ymin, xmax, ymax
python -m tests.benchmarks scanning read MATCH... the `image`s of match files, laid on tables and photographed
python -m tests.benchmarks scanning drawn COUNT   made-up cards, each in a layout of its own
"""

import csv
import json
import sys
import time
from collections import Counter, defaultdict
from pathlib import Path

import numpy as np

from companion.collection.scans import proposed
from models.classes import ATTRIBUTES
from models.pictures import read_picture
from models.scene.faces import Design, Print, printed
from models.scene.faces_seen import as_photo
from vision.recognition.scanning.finding import find_cards
from vision.recognition.scanning.reading import NoCardError, scan


def overlap(box, other):
    shared = np.maximum(np.minimum(box[1], other[1]) - np.maximum(box[0], other[0]), 0).prod()
    return shared / (np.ptp(box, axis=0).prod() + np.ptp(other, axis=0).prod() - shared)


def find(folder):
    boxes = defaultdict(list)
    for row in csv.DictReader((Path(folder) / "boxes.csv").read_text().splitlines()):
        boxes[row["file"]].append(
            np.array([row[k] for k in ("xmin", "ymin", "xmax", "ymax")], float).reshape(2, 2)
        )
    tally = Counter()
    for file, true in boxes.items():
        found = [
            np.array([each.min(0), each.max(0)]) for each in find_cards(read_picture(Path(folder) / file))
        ]
        for box in true:
            best = max((overlap(box, each) for each in found), default=0)
            tally.update(
                {"boxes": 1, "overlap over 0.5": int(best > 0.5), "overlap over 0.75": int(best > 0.75)}
            )
            if best <= 0.75:
                print(f"{file}: {box.ravel().tolist()} overlaps {best:.2f} at best")
        tally["finds that are no card"] += sum(
            all(overlap(box, each) <= 0.5 for box in true) for each in found
        )
    print(dict(tally))


def judge(cards):
    random, tally, start = np.random.default_rng(7), Counter(), time.process_time()
    for face, name, bonus, hsp in cards:
        tally["cards"] += 1
        try:
            reading = scan(as_photo(face, random)[0])
        except NoCardError:
            tally["not found"] += 1
            continue
        card = proposed(reading)
        wrong = {each for each in ATTRIBUTES if card.bonus.get(each, 0) != bonus.get(each, 0)}
        tally["bonuses right"] += len(ATTRIBUTES) - len(wrong)
        tally["bonuses wrong and not marked"] += len(wrong & card.bonus.keys() - reading.doubtful)
        tally["HSP right"] += card.hsp == hsp
        tally["names right"] += card.name == name
        tally["cards all right"] += not wrong and (card.name, card.hsp) == (name, hsp)
    print(dict(tally), f"{(time.process_time() - start) / tally['cards']:.1f} CPU seconds a card")


def read(*matches):
    judge(
        (read_picture(path.parent / gate["image"]), gate["name"], gate["bonus"], gate.get("hsp"))
        for path in map(Path, matches)
        for player in json.loads(path.read_text())["players"]
        for gate in player["gates"]
    )


def drawn(count):
    random = np.random.default_rng(8)
    cards = (Print.any(random) for _ in range(int(count)))
    judge((printed(card, Design.any(random), 8), card.name, card.bonus, card.hsp) for card in cards)


if __name__ == "__main__":
    {"find": find, "read": read, "drawn": drawn}[sys.argv[1]](*sys.argv[2:])
