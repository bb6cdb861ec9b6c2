"""One short game, from physics to final score. It has its own process, since OSMesa is a second OpenGL."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.programs import lacking

SEED = 289  # Plain sleeves, which spare the time of trying to read a back.


def simulator(*words):
    return subprocess.run(
        [sys.executable, "-m", "tests.simulator", *map(str, words)],
        cwd=Path(__file__).parents[1],
        env={name: value for name, value in os.environ.items() if name not in ("MUJOCO_GL", "DISPLAY")},
        capture_output=True,
        text=True,
        check=False,
    )


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    done = simulator("film", folder := tmp_path_factory.mktemp("games"), SEED, 1, "--short")
    if "the simulator needs" in done.stderr:
        lacking("MuJoCo and OSMesa")
    assert done.returncode == 0, done.stderr
    return folder


@pytest.fixture
def game(root):
    (folder,) = (root / "footage").iterdir()
    return folder


def test_the_referee_scores_it_with_no_rig_with_and_without_the_mat_and_answers(bakuref, root, game):
    true = json.loads((game / "truth.json").read_text())["result"]
    played = json.loads(bakuref("score", game / "played.json", "--json")[1])
    assert {key: played[key] for key in true} == true
    assert true["battles"]
    done = simulator("judge", root, "--ways", "listed", "mat", "--keep", kept := root / "kept.json")
    assert done.returncode == 0, done.stderr
    ways = [way["figures"] for way in json.loads(kept.read_text())["games"][game.name].values()]
    assert [(way["battles_right_too"], way["rolls"] - way["rolls_right"]) for way in ways] == [(1, 0)] * 4
    assert ways[0]["events_called"] >= 0.8 * ways[0]["events"] > 0


def test_filming_again_leaves_what_is_there(root, game):
    before = (game / "video.mp4").stat().st_mtime_ns
    done = simulator("film", root, SEED, 1)
    assert (done.returncode, done.stdout, (game / "video.mp4").stat().st_mtime_ns) == (0, "", before)
