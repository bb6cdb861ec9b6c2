"""Magnet events on random simulated mats: `python -m tests.benchmarks magnets [SEEDS]`."""

import math
import random
import statistics
import sys
import time
from collections import Counter
from contextlib import closing
from dataclasses import replace
from unittest.mock import patch

from firmware_bridge import ports
from firmware_bridge.emulator import Ball, Board, Build, Steel
from firmware_bridge.link import Link
from firmware_bridge.magnets import MagnetChange
from firmware_bridge.mat import Mat
from firmware_bridge.pseudo_terminal import PseudoTerminal
from firmware_bridge.settings import Settings
from tests.support.mats import Bench, toy, until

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
        (lambda: bench.roll(first), [MagnetChange.ARRIVED]),
        (lambda: bench.roll(second), [MagnetChange.ARRIVED]),
        (lambda: bench.roll(passer, chance.uniform(150, 1500)), []),
        (lambda: bench.swap(first, shoved), []),
        (lambda: bench.lift(second), [MagnetChange.LEFT]),
        (lambda: bench.lift(shoved), [MagnetChange.LEFT]),
        (lambda: bench.lift(card), []),
    )
    right, errors = Counter(), []
    for name, (deed, expected) in zip(DEEDS, deeds, strict=True):
        events = [event for event in deed() if event.kind in (MagnetChange.ARRIVED, MagnetChange.LEFT)]
        good = [event.kind for event in events] == expected
        right[name] += good
        arrived = [event.magnet for event in events if event.kind is MagnetChange.ARRIVED]
        if "stand" not in name:
            right["false and plain"] += sum(magnet.plain for magnet in arrived)
        elif good:
            errors.append(
                (math.dist(arrived[0].at, (first if name == "stand" else second).at), arrived[0].error_mm)
            )
            right["plain"] += arrived[0].plain
            right["rolled"] += arrived[0].rolled
    return right, errors


def seconds_to_come_back(boot_s):
    """From plugging in under a new name, with a toy more, until that toy is known. On the real link."""
    things, listed = [], []
    with (
        patch.object(ports, "list_ports", lambda: list(listed)),
        closing(Mat(Link("auto"), Settings())) as mat,
    ):

        def plug(terminal):
            listed[:] = [ports.Port(terminal.port, "Nano", (0x1A86, 0x7523, None))]
            return closing(terminal)

        with plug(PseudoTerminal(Board(lambda _: things, Build()))):
            until(mat.poll, lambda _: mat.magnets and mat.magnets.sensors.scans > 40)
            listed.clear()
        until(mat.poll, lambda _: not mat.connected)
        things.append(Ball((84, 84), strength=0.5))
        began = time.monotonic()
        with plug(PseudoTerminal(Board(lambda _: things, Build()), boot_s)):
            until(mat.poll, lambda _: mat.magnets.resting)
            return time.monotonic() - began


if __name__ == "__main__":
    for boot_s in (0, 1):
        worst = max(seconds_to_come_back(boot_s) for _ in range(5))
        print(
            f"With a board that takes {boot_s} s to start, back with the right state in at most {worst:.2f} s"
        )
    seeds = int(sys.argv[1]) if sys.argv[1:] else 30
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
