"""`bakuref bench`."""

import sys
import time
from argparse import Namespace
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import closing, redirect_stdout
from pathlib import Path
from tempfile import TemporaryDirectory

import cv2

from calibration import profiles
from calibration.rig import Rig
from companion.cli.output import advance, progress, show
from companion.common.errors import InputError
from companion.demo.game import filmed
from models.pictures import Picture
from models.training.fit import has_extra, yardsticks
from vision.pipeline import watch
from vision.sources import open_source

_FILM_S = 40
_YOLO_S = 8  # Every frame costs it the same, so it need not see them all.


def run(options: Namespace) -> None:
    with TemporaryDirectory() as scratch:
        video, rig = _given(options) if options.source else _rendered(Path(scratch) / "game.mp4")
        rates = {"decoding": _rate(_decoded(video)), "bakuref": _watching_rate(video, rig)}
        with redirect_stdout(sys.stderr):
            for name, predict in yardsticks(Path(scratch)) if has_extra() else ():
                rates[name] = _rate(map(predict, _decoded(video)), _YOLO_S)
    ours = rates["bakuref"]
    lines = [f"{'':34}{'frames a second':>16}{'time against bakuref':>22}"]
    lines += [f"{name:34}{rate:16.1f}{ours / rate:21.2f}x" for name, rate in rates.items()]
    lines += [f"Watching takes {rates['decoding'] / ours:.2f} times as long as decoding alone."]
    lines += [] if has_extra() else ['To compare with YOLO on every frame, install the "train" extra.']
    show(options.json, {"fps": {name: round(rate, 1) for name, rate in rates.items()}}, lines)


def _given(options: Namespace) -> tuple[Path, Rig]:
    if not Path(options.source).is_file():
        raise InputError(f"{options.source}: no such video file; a camera cannot be timed twice over")
    with closing(open_source(options.source).frames()) as frames:
        next(frames)
    return Path(options.source), profiles.load(options.rig)


def _rendered(video: Path) -> tuple[Path, Rig]:
    film = filmed()
    writer = cv2.VideoWriter(str(video), cv2.VideoWriter.fourcc(*"mp4v"), film.fps, film.rig.picture)
    with progress(_FILM_S) as bar:
        for frame in film.frames():
            if frame.t > _FILM_S:
                break
            advance(bar, frame.t)
            writer.write(frame.picture)
    writer.release()
    return video, film.rig


def _decoded(video: Path) -> Iterator[Picture]:
    capture = cv2.VideoCapture(str(video))
    try:
        while (read := capture.read())[0]:
            yield read[1]
    finally:
        capture.release()


def _watching_rate(video: Path, rig: Rig) -> float:
    """As `bakuref watch` does it, which skips the frames that it has no use for."""
    frames, began = cv2.VideoCapture(str(video)).get(cv2.CAP_PROP_FRAME_COUNT), time.perf_counter()
    deque(watch(open_source(str(video)), rig, every_frame=False), 0)
    return frames / (time.perf_counter() - began)


def _rate(frames: Iterable[object], most_s: float = float("inf")) -> float:
    began, count = time.perf_counter(), 0
    for _ in frames:
        count += 1
        if time.perf_counter() - began > most_s:
            break
    return count / (time.perf_counter() - began)
