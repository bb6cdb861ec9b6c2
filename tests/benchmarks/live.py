"""A rendered game at 1080p30, fed as a live camera: `python -m tests.benchmarks live [watch | app]`.

`watch` gives dropped frames and memory. `app` runs the real app, and also times each call to the screen.
"""

import argparse
import os
import statistics
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

import cv2
import numpy as np

from calibration.rig_file import read_rig, write_rig
from companion.demo import game as demo
from companion.demo.filming import drawn_faces
from companion.match_file import Match
from tests.benchmarks.process import megabytes
from tests.companion.ui.display import open_test_window
from vision.pipeline import watch
from vision.sources import LiveSource
from vision.video import FPS, VideoFile


class Camera:
    def __init__(self, video):
        self._capture, self._due = cv2.VideoCapture(str(video)), None

    def read(self):
        self._due = (self._due or time.monotonic()) + 1 / FPS
        picture = self._capture.read()[1]
        time.sleep(max(self._due - time.monotonic(), 0))
        return picture

    def release(self):
        self._capture.release()


def only_watch(source, rig, seconds):
    with closing(watch(source, rig)) as watching:
        next(frame for frame, _, _ in watching if frame.t > seconds)


def in_the_app(source, rig, seconds):
    open_test_window()
    from kivy.clock import Clock
    from kivy.core.window import Window

    from companion.presenter.match.feed import Feed
    from companion.ui.app import BakurefApp
    from companion.ui.launch import Launch

    app = BakurefApp(Launch(lambda: source, rig, Match(demo.START, [], [], []), drawn_faces(demo.START)))
    called, delays, frames, see = {}, [], [], Feed._see

    def timed(feed, moment):
        called.update({seen.t: time.perf_counter() for seen in moment.seen})
        see(feed, moment)

    def flip(flip=Window.flip):
        flip()
        frames.append(now := time.perf_counter())
        delays.extend(now - called.pop(e.t) for e in app.shell.page.match.state.entries if e.t in called)

    Feed._see, Window.flip = timed, flip
    Clock.schedule_once(lambda _: app.stop(), seconds)
    app.run()
    slow = statistics.quantiles(delays, n=20, method="inclusive")[-1]
    # A battle shows no picture, and a screen that has not changed is not drawn.
    usual, rate = statistics.median(delays), 1 / statistics.mean(gap for gap in np.diff(frames) if gap < 0.25)
    print(f"{len(delays)} calls reach the screen in {1000 * usual:.0f} ms (median), {1000 * slow:.0f} (p95)")
    print(f"The live picture draws {rate:.0f} frames a second at {tuple(Window.size)}")


def film_into(folder, seconds):
    film = demo.filmed(size=(1920, 1080))
    write_rig(film.rig, folder / "rig.json")
    with closing(VideoFile(folder / "game.mp4")) as video:
        for frame in film.frames():
            if frame.t > seconds + 5:
                break
            video.add(frame.t, frame.picture)


def main(ways, seconds, filmed):
    if filmed:
        os.environ["BAKUREF_HOME"] = str(filmed)
        live = LiveSource(lambda: Camera(filmed / "game.mp4"), "the camera", "")
        {"watch": only_watch, "app": in_the_app}[ways[0]](live, read_rig(filmed / "rig.json"), seconds)
        print(f"{ways[0]}: {live.dropped} of {seconds * FPS} dropped; {megabytes('VmHWM')} MB at most")
        return
    with TemporaryDirectory() as scratch:
        film_into(Path(scratch), seconds)
        for way in ways:  # In a process of its own, so that rendering does not count towards memory.
            options = ["--seconds", str(seconds), "--filmed", scratch]
            subprocess.run([sys.executable, "-m", __spec__.name, way, *options], check=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("ways", nargs="*", default=["watch", "app"])
    parser.add_argument("--seconds", type=int, default=90)
    parser.add_argument("--filmed", type=Path, help=argparse.SUPPRESS)
    main(**vars(parser.parse_args()))
