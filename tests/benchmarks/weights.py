"""Fits how a toy is told to be open: `python -m tests.benchmarks weights FIRST_SEED DRILLS [--games FOLDER]`.

Each toy that is judged in the drills, and in the simulator's films, is set against what was really there.
Each scene is then marked by weights that were fitted without it. `--save` writes models/weights.json.
"""

import argparse
import json
import math
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import numpy as np

from calibration.rig import Rig
from models.training.cutouts import cut_out
from models.training.photos import read_photos
from tests.support.drills import Drill, Photos
from vision.pipeline import watch
from vision.sources import open_source
from vision.tracking.toy import Toy
from vision.tracking.weights import WEIGHTS_FILE, log_odds

_SAME_TOY_MM, _NO_TOY_MM = 20, 28  # Art and wings that pass for toys must not pass for open ones.
_RIDGE = 0.3


def examples(source, rig, toys_at):
    """The cues of each judgement, and its true answer. `toys_at` gives each toy's place and state."""
    found, judged, judge = [], [], Toy.judge_opening

    def noting(toy, look):
        judge(toy, look)
        judged.append((toy.seen.at, toy.opening_cues(look)))

    with patch.object(Toy, "judge_opening", noting):
        for frame, _, _ in watch(source, rig, every_frame=False):
            for place, cues in judged:
                near = [(math.dist(at, place), state) for at, state in toys_at(frame.t)]
                apart, is_open = min(near, key=lambda each: each[0], default=(math.inf, None))
                if apart > _NO_TOY_MM or (apart < _SAME_TOY_MM and is_open is not None):
                    found.append((cues, apart < _SAME_TOY_MM and is_open))
            judged.clear()
    return found


def of_drill(photos, seed):
    drill = Drill(seed, photos, messy=True)

    def toys_at(t):
        poses = filter(None, (toy.pose(t) for toy in drill.stage.toys))
        return [(pose.at, None if pose.height else pose.shown) for pose in poses]

    return examples(drill.footage, drill.footage.rig, toys_at)


def of_game(folder):
    from tests.simulator.games import play, toys_at  # Only this needs MuJoCo.

    truth = json.loads((folder / "truth.json").read_text())
    played = play(truth["simulated"]["seed"])
    rig = Rig(played.room.size, tuple(map(tuple, truth["corners"])), tuple(truth["field_mm"]))
    return examples(open_source(str(folder / "video.mp4")), rig, lambda t: toys_at(played, t))


def fitted(rows):
    """Logistic regression. Nobody knows how often real balls stay shut, so the odds start even."""
    names = list(rows[0][0])
    cues = np.array([[1, *(each[name] for name in names)] for each, _ in rows], float)
    true = np.array([answer for _, answer in rows], float)
    weights, ridge = np.zeros(1 + len(names)), _RIDGE * np.eye(1 + len(names))
    for _ in range(30):
        chance = 1 / (1 + np.exp(-cues @ weights))
        slope, bend = cues.T @ (true - chance), (cues.T * chance * (1 - chance)) @ cues
        weights += np.linalg.solve(bend + ridge, slope - ridge @ weights)
    weights[0] -= math.log((true.sum() + 1) / (len(true) - true.sum() + 1))
    return dict(zip(["prior", *names], weights.round(2).tolist(), strict=True))


def report(scenes):
    """Gives the weights that fit all the scenes."""
    new, old = [], []
    for scene in scenes:
        weights = fitted([row for other in scenes if other is not scene for row in other] or scene)
        new += [(weights["prior"] + sum(weights[k] * v for k, v in c.items()), true) for c, true in scene]
        old += [(log_odds("open", cues), true) for cues, true in scene]
    for name, said in (("stored", old), ("fitted", new)):
        yes, no = ([odds for odds, true in said if true == answer] for answer in (True, False))
        missed, false = sum(odds < 0 for odds in yes), sum(odds > 0 for odds in no)
        print(f"The {name} weights: {missed} of {len(yes)} open toys and {false} of {len(no)} others wrong")
    return fitted([row for scene in scenes for row in scene])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("first", type=int)
    parser.add_argument("drills", type=int)
    parser.add_argument("--games", type=Path, help="the simulator's films, of seeds that are debugged on")
    parser.add_argument(
        "--toys", type=Path, help="photos, as for `bakuref train`, whose balls the drills use"
    )
    parser.add_argument("--work", type=Path, help="keep each scene's sightings there, and resume")
    parser.add_argument("--save", action="store_true")
    options, scenes = parser.parse_args(), []
    seeds = range(options.first, options.first + options.drills)
    balls = [photo for photo in read_photos(options.toys) if not photo.open] if options.toys else []
    photos = Photos()
    for photo, cutout in cut_out(balls, options.work or options.toys).items() if balls else ():
        photos.toys.setdefault((photo.attribute, False), []).append(cutout)
    folders = sorted(options.games.glob("footage/[0-9]*")) if options.games else ()
    jobs = [(of_game, each, each.name) for each in folders] + [
        (partial(of_drill, photos), n, f"drill-{n}") for n in seeds
    ]
    with TemporaryDirectory() as scratch:
        (work := options.work or Path(scratch)).mkdir(exist_ok=True)
        for look, which, name in jobs:
            if not (file := work / f"{name}.json").exists():
                file.write_text(json.dumps(look(which), default=float))
            scenes.append(json.loads(file.read_text()))
    print(text := json.dumps({"open": report(scenes)}, indent=1))
    if options.save:
        WEIGHTS_FILE.write_text(text + "\n")


if __name__ == "__main__":
    main()
