"""How well turned cards are read: python -m tests.benchmarks reading [COUNT] [--lines 720] [--fonts FILE...]

Of every ten faces, seven are cards of the catalogue and one is new. Two are near twins of a catalogue card
that is in the collection, with its picture: one has another name and numbers, and one a single other bonus.
"""

import argparse
import time
from collections import Counter
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np

from companion.catalogue.matching import identified
from companion.collection.scans import clues_in
from companion.live.reader import QUICK_TRIES
from companion.rules import Attribute, GateCard
from models.scene.faces import Print
from tests.support import printed_cards as cards
from vision.recognition.scanning.reading import read_card


def made_up(random, like=None):
    other = Print.any(random)
    bonus = {Attribute(name): amount for name, amount in other.bonus.items()}
    return (
        replace(like, name=other.name, bonus=bonus, number=None)
        if like
        else GateCard(other.name, bonus, other.hsp)
    )


def any_card(n, random):
    """Its sort, the card that is printed, and the known cards that have its picture."""
    gates = cards.catalogue_gates()
    card = gates[random.integers(len(gates))]
    if n % 10 == 7:
        return "new", made_up(random), ()
    if n % 10 == 8:
        return "twin", made_up(random, card), (card,)
    if n % 10 == 9 and card.bonus:
        attribute = list(Attribute)[random.integers(6)]
        other = card.bonus.get(attribute, 0) + int(random.choice([10, 20, 50, 100]))
        return "misprint", replace(card, bonus={**card.bonus, attribute: other}), (card,)
    return "catalogue", card, ()


def outcome(verdict, card):
    """A sure card is wrong if it is another, or if any number or rule that it holds is."""
    if not verdict.sure:
        return "asked, offering it" if any(each.name == card.name for each in verdict.likely) else "asked"
    found = verdict.likely[0]
    numbers = all(found.bonus.get(a, 0) == card.bonus.get(a, 0) for a in Attribute if a not in found.unknown)
    text = found.unread or (found.effect, found.doubles) == (card.effect, card.doubles)
    if not (numbers and text and found.hsp == card.hsp and (not found.number or found.name == card.name)):
        return "SURE AND WRONG"
    return (
        "named" if not found.unknown and (found.number or not card.number) else "named, with a number to ask"
    )


def trial(count, seed, lines, fonts, among, show=None):
    tally, seconds = Counter(), []
    for n in range(count):
        random = np.random.default_rng([seed, n])
        sort, card, pictured = any_card(n, random)
        layout = cards.Layout.any(random, fonts, among)
        filmed = cards.on_a_table(cards.printed(card, layout, random), random, lines)
        readings, spent = [], 0.0
        for _ in range(QUICK_TRIES):
            # Each try has the same glare, blur and noise: only its outline is new.
            flat = cards.flattened(*filmed, random)
            began = time.process_time()
            readings.append(read_card(flat))
            verdict = identified(clues_in(readings), (), pictured, pictured, (GateCard,))
            spent += time.process_time() - began
            if verdict.sure and not verdict.likely[0].unknown:
                break
        tally[sort, outcome(verdict, card)] += 1
        seconds.append(spent)
        if show:
            show(n, sort, card, layout, flat, readings, verdict)
    return tally, seconds


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("count", type=int, nargs="?", default=1000)
    parser.add_argument("--seed", type=int, default=2024)
    parser.add_argument("--lines", type=int, default=1080, help="of the camera's picture")
    parser.add_argument("--fonts", type=Path, nargs="*", help="font files; the app's own by default")
    parser.add_argument("--familiar", action="store_true", help="the layouts that the reader is debugged on")
    options = parser.parse_args()
    cv2.setNumThreads(1)
    among = cards.FAMILIAR if options.familiar else cards.UNFAMILIAR
    tally, seconds = trial(
        options.count, options.seed, options.lines, options.fonts or cards.OWN_FONTS, among
    )
    for (sort, what), count in sorted(tally.items()):
        print(f"{sort:<10}{what:<30}{count:>5}")
    print("CPU seconds a face: median {:.2f}, 95% within {:.2f}".format(*np.percentile(seconds, [50, 95])))
