"""Films simulated games, and judges the referee on them. docs/simulator.md says how."""

import argparse
import sys
import time
from pathlib import Path

from companion.cli.arguments.common import whole_number
from companion.common.errors import InputError
from companion.common.libraries import configure_libraries

WAYS = ("listed", "unlisted", "mat")
_NEEDS = "the simulator needs `pip install -e '.[simulator]'`, and on Linux the system package libosmesa6"


def _parser():
    parser = argparse.ArgumentParser(prog="python -m tests.simulator", description=__doc__)
    tasks = parser.add_subparsers(required=True, metavar="TASK")

    def task(run, about):
        added = tasks.add_parser(run.__name__, help=about, description=about)
        added.set_defaults(run=run)
        return added

    seed = whole_number(0, 10**9)
    filming = task(film, "film games in the clip format, leaving any that are there already")
    filming.add_argument("folder", type=Path)
    filming.add_argument("seed", type=seed, help="the first; those from 5000 are never debugged on")
    filming.add_argument("count", type=whole_number(1, 10**6))
    filming.add_argument("--short", action="store_true", help="two players with one Gate Card each, at 540p")
    judging = task(judge, "referee the filmed games with no rig, and print the figures")
    judging.add_argument("folder", type=Path)
    judging.add_argument("seeds", type=seed, nargs="*", metavar="SEED", help="only those games")
    judging.add_argument(
        "--ways",
        nargs="+",
        choices=WAYS,
        default=WAYS,
        help="every card listed with its picture, none, or the mat too",
    )
    judging.add_argument("--alone", action="store_true", help="leave out the runs with true answers")
    judging.add_argument("--faults", action="store_true", help="list every wrong call, and every question")
    judging.add_argument(
        "--keep",
        type=Path,
        metavar="FILE",
        help="keep each game's figures there, and resume; name a new one when the code has changed",
    )
    slowly = task(slow, "draw part of a game as an animation, close up and four times slower")
    slowly.add_argument("seed", type=seed)
    slowly.add_argument("moments", type=float, nargs="+", metavar="SECONDS", help="where each part starts")
    slowly.add_argument("--out", type=Path, required=True, metavar="FILE.webp")
    return parser


def film(options):
    from companion.common.scratch import clear_stale
    from tests.simulator import games

    clear_stale(options.folder, games.DRAFT)
    for seed in range(options.seed, options.seed + options.count):
        if not (folder := games.folder_of(options.folder, seed)).exists():
            began = time.process_time()
            games.film(played := games.play(seed, short=options.short), folder)
            took = time.process_time() - began
            print(f"{folder.name}: {played.table.world.t:.0f} s of play, in {took:.0f} CPU s", flush=True)


def judge(options):
    from tests.simulator.report import report

    report(
        options.folder, options.seeds, options.ways, options.keep, alone=options.alone, faults=options.faults
    )


def slow(options):
    from tests.simulator.slow_motion import write_slow_motion

    write_slow_motion(options.seed, options.moments, options.out)


def main(arguments=None):
    options = _parser().parse_args(arguments)
    configure_libraries()
    try:
        if options.run is not judge:
            _load_mujoco()
        options.run(options)
    except (InputError, OSError) as error:
        print(f"simulator: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    return 0


def _load_mujoco():
    try:
        from mujoco import GLContext  # noqa: F401
    except (ImportError, AttributeError) as error:  # PyOpenGL raises the second where OSMesa is missing.
        raise InputError(f"{_NEEDS} ({error})") from None


if __name__ == "__main__":
    sys.exit(main())
