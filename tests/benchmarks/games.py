"""Rendered games of every kind, nobody answering: `python -m tests.benchmarks games FIRST_SEED COUNT`."""

import sys
from collections import Counter

from companion.match_file.results import result
from tests.support.scenes import random_film, refereed

KINDS = [
    ("life-gauge", 2),
    *((game, count) for count in (2, 3, 4) for game in ("arena", "three-gates", "quick")),
]


def measure(seed):
    start, end, film = random_film(seed, *KINDS[seed % len(KINDS)])
    referee = refereed(start, film)
    right = all(result(referee.game)[key] == result(end)[key] for key in ("winners", "scores", "battles"))
    print(f"seed {seed}, {start.rules} for {len(start.seats)}: {'right' if right else 'WRONG'}", flush=True)
    if not right:
        print(f"  {film.director.stage.setting}, {film.fps} fps")
    return {
        "games": 1,
        "games right": right,
        "wrong with no doubt shown": not right and referee.decided,
        "questions": referee.questions_asked,
    }


if __name__ == "__main__":
    first, count = map(int, sys.argv[1:])
    totals = Counter()
    for seed in range(first, first + count):
        totals.update(measure(seed))
    print(", ".join(f"{name} {int(total)}" for name, total in totals.items()))
