"""Game after game in the app, with camera and mat dropping out: `python -m tests.benchmarks soak [HOURS]`.

One rendered game is shown again and again, through the live source's own threads, on a clock of its own.
"""

import gc
import os
import random
import sys
import time
from collections import Counter
from tempfile import TemporaryDirectory, TemporaryFile

import numpy as np

from companion.demo import game as demo
from companion.demo.filming import Film, act_out, drawn_faces
from companion.demo.mat import mat_under
from companion.match_file.results import result
from companion.store import Store
from models.scene.stage import Setting
from tests.benchmarks.process import megabytes, threads_and_files
from tests.companion.ui.display import open_test_window
from tests.support.decks import play
from vision.sources import LiveSource, SourceError

FPS = 15
AWAY_S = 3


class Camera:
    """It gives a frame only once the last is taken. The players wait while it is away."""

    def __init__(self, frames, drops):
        self.t, self.shown, self.drops = 0.0, 0, sorted(drops)
        self._frames, self._back, self._away = frames, 0.0, False
        self.source = LiveSource(self._connect, "the camera", "", float("inf"), self._clock)

    @property
    def lost(self):
        return self.t - self.shown / FPS

    def _clock(self):
        self.t += 0.3 * self._away
        return self.t

    def _connect(self):
        if self.t < self._back:
            raise SourceError
        self._away = False
        return self

    def read(self):
        if self.drops and self.shown / FPS > self.drops[0]:
            self.drops.pop(0)
            self._away, self._back = True, self.t + AWAY_S
            return None
        until = time.monotonic() + 0.5
        while not self.source._queue.empty() and time.monotonic() < until:
            time.sleep(0.001)
        self.t, self.shown = self.t + 1 / FPS, self.shown + 1
        return self._frames[min(self.shown, len(self._frames) - 1)]

    def release(self):
        pass


def mat_beside(camera, stage, unplugged):
    mat = mat_under(stage, plugged=lambda t: not unplugged < t < unplugged + 5)
    board = mat.feed._board
    scene, board._scene = board._scene, lambda t: scene(t - camera.lost)
    return mat


def soak(players, hours):
    director = act_out(demo.START, demo.MOVES, Setting(12, (768, 432), 62, 5, "felt"))
    film, end, chance = Film(director, FPS), result(play(demo.START, *demo.MOVES)), random.Random(1)
    frames = np.memmap(TemporaryFile(), np.uint8, "w+", shape=(int(film.seconds * FPS), 432, 768, 3))  # noqa: SIM115
    for n, frame in enumerate(film.frames()):
        frames[n] = frame.picture
    lulls = [deed.t + 0.1 for deed in director.deeds if deed.event == "card_laid"]
    app, counts, began, due = players.app, Counter(), time.monotonic(), 0
    while counts["seconds"] < hours * 3600:
        camera, gone = Camera(frames, chance.sample(lulls, 2)), chance.uniform(5, 60)
        app.source, app.rig = lambda camera=camera: camera.source, film.rig
        app.mat = mat_beside(camera, director.stage, gone)
        players.start(demo.START, faces=drawn_faces(demo.START))
        while not players.game.finished and camera.shown < len(frames) + 3 * FPS:
            time.sleep(0.1)
            players.pass_time(0.1)
        counts.update(seconds=camera.t, games=1, right=int(result(players.game) == end))
        counts["clips"] = max(counts["clips"], app.page.match.feed.clips.size)
        app.home()
        if counts["seconds"] > due or counts["seconds"] > hours * 3600:
            due += 1200
            players.picture()
            gc.collect()
            pace = counts["seconds"] / (time.monotonic() - began)
            print(
                f"{counts['seconds'] / 3600:.2f} h at {pace:.0f} times "
                f"real time: {counts['right']} of {counts['games']} games right, {megabytes('RssAnon')} MB, "
                f"{len(gc.get_objects()) // 1000}k objects, "
                "{} threads, {} files, ".format(*threads_and_files())
                + f"clips at most {counts['clips'] // 10**6} MB",
                flush=True,
            )


if __name__ == "__main__":
    open_test_window()
    from tests.companion.ui.players import Players

    with TemporaryDirectory() as os.environ["BAKUREF_HOME"], Store.open() as store, Players(store) as driven:
        soak(driven, float(sys.argv[1]) if sys.argv[1:] else 4)
