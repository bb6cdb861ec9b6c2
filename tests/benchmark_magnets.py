"""Magnet events on random simulated mats: `python -m tests.benchmark_magnets [SEEDS]`."""

import math
import random
import statistics
import sys
from collections import Counter
from dataclasses import replace

from firmware_bridge.emulator import Ball, Build, Steel
from firmware_bridge.magnets import Happening
from tests.mats import Bench, toy

DEEDS = ("card", "stand", "second stand", "pass", "shove", "lift", "last lift", "take")


def measure(seed, build):
    """Which deeds gave just the right events, and each stand's error and claimed error."""
    chance, bench = random.Random(seed), Bench(replace(build, seed=seed))
    card = Steel((chance.uniform(45, 123), chance.uniform(25, 143)))

    def somewhere():
        return card.at[0] + chance.uniform(-42, 42), card.at[1] + chance.uniform(-25, 25)

    first = toy(chance, somewhere())
    second = toy(chance, next(at for at in iter(somewhere, None) if math.dist(at, first.at) > 30))
    way = chance.uniform(0, 2 * math.pi)
    shoved = replace(first, at=(first.at[0] + 4 * math.cos(way), first.at[1] + 4 * math.sin(way)))
    passer = Ball((400, (card.at[1] + 84) % 168))
    deeds = (
        (lambda: bench.put(card), []),
        (lambda: bench.roll(first), [Happening.ARRIVED]),
        (lambda: bench.roll(second), [Happening.ARRIVED]),
        (lambda: bench.roll(passer, chance.uniform(150, 1500)), []),
        (lambda: bench.swap(first, shoved), []),
        (lambda: bench.lift(second), [Happening.LEFT]),
        (lambda: bench.lift(shoved), [Happening.LEFT]),
        (lambda: bench.lift(card), []),
    )
    right, errors = Counter(), []
    for name, (deed, expected) in zip(DEEDS, deeds, strict=True):
        events = [event for event in deed() if event.kind in (Happening.ARRIVED, Happening.LEFT)]
        good = [event.kind for event in events] == expected
        right[name] += good
        arrived = [event.magnet for event in events if event.kind is Happening.ARRIVED]
        if "stand" not in name:
            right["false and plain"] += sum(magnet.plain for magnet in arrived)
        elif good:
            errors.append(
                (math.dist(arrived[0].at, (first if name == "stand" else second).at), arrived[0].error_mm)
            )
            right["plain"] += arrived[0].plain
            right["rolled"] += arrived[0].rolled
    return right, errors


if __name__ == "__main__":
    seeds = int(sys.argv[1]) if sys.argv[1:] else 100
    for depth, through in ((18, 0.5), (18, 1), (18, 0.25), (18, 0.1), (12, 0.5), (6, 0.5)):
        totals, errors = Counter(), []
        for seed in range(seeds):
            right, found = measure(seed, Build(depth_mm=depth, through_card=through))
            totals.update(right)
            errors += found
        print(f"{depth} mm deep, cards pass {through:.0%}; right of {seeds}:")
        print("  " + ", ".join(f"{name} {count}" for name, count in totals.items()))
        if errors:
            off = sorted(error for error, _ in errors)
            beyond = sum(error > 2 * claimed for error, claimed in errors)
            print(
                f"  place: median {statistics.median(off):.1f} mm, worst {off[-1]:.1f} mm, "
                f"{beyond} of {len(off)} beyond twice the claimed error"
            )
