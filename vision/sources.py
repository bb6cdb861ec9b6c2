"""Video files, cameras and streams, behind one interface."""

import queue
import re
import threading
import time
from collections.abc import Generator
from contextlib import closing, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

import cv2

from calibration.errors import InputError
from models.pictures import Picture, read_picture

_STREAM = re.compile(r"(https?|rtsps?|rtmp)://", re.IGNORECASE)
_PICTURE_ENDINGS = (".jpg", ".jpeg", ".png", ".bmp", ".webp", ".tif", ".tiff")
_TIMEOUT_S = 8
_QUEUED_FRAMES = 8
_WARM_UP_S = 1.0


class SourceError(InputError):
    """A source that gives no pictures, or stops giving them."""


@dataclass(frozen=True)
class Frame:
    t: float  # Seconds since the source began.
    picture: Picture


class Source(Protocol):
    @property
    def seconds(self) -> float | None:
        """How long it lasts, where that is known."""

    @property
    def live(self) -> bool:
        """Whether frames arrive at their own pace."""

    def frames(self) -> Generator[Frame, None, None]:
        """Every frame in order, once. Closing the generator frees the device."""


def open_source(name: str) -> Source:
    """A camera number, a stream URL or a video file."""
    if re.fullmatch(r"[0-9]{1,3}", name):
        capture = cv2.VideoCapture(int(name))
        # Uncompressed, most webcams manage only 10 frames a second at this size.
        capture.set(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))
        capture.set(cv2.CAP_PROP_FRAME_WIDTH, 1280)
        capture.set(cv2.CAP_PROP_FRAME_HEIGHT, 720)
        return LiveSource(capture, f"camera {name}", "is it plugged in, and free of other programs?")
    if _STREAM.match(name):
        limits = [
            cv2.CAP_PROP_OPEN_TIMEOUT_MSEC,
            _TIMEOUT_S * 1000,
            cv2.CAP_PROP_READ_TIMEOUT_MSEC,
            _TIMEOUT_S * 1000,
        ]
        without_password = re.sub(r"//[^/]*@", "//", name)
        return LiveSource(
            cv2.VideoCapture(name, cv2.CAP_FFMPEG, limits), without_password, "is the camera app running?"
        )
    return VideoFile(Path(name))


def one_picture(name: str) -> Picture:
    """A picture file, a video's first frame, or a live frame once exposure has settled."""
    if not _STREAM.match(name) and Path(name).suffix.lower() in _PICTURE_ENDINGS:
        return read_picture(Path(name))
    source = open_source(name)
    with closing(source.frames()) as frames:
        return next(frame for frame in frames if not source.live or frame.t >= _WARM_UP_S).picture


class VideoFile:
    live = False

    def __init__(self, path: Path) -> None:
        self._path = path
        try:
            path.open("rb").close()
        except OSError as error:
            raise SourceError(f"{path}: {error.strerror}") from None
        if path.suffix.lower() in _PICTURE_ENDINGS:
            raise SourceError(f"{path}: this is a still picture, and a video is needed")
        self._capture = cv2.VideoCapture(str(path.resolve()), cv2.CAP_FFMPEG)
        # Whether a phone's rotation is applied by default differs between OpenCV versions.
        self._capture.set(cv2.CAP_PROP_ORIENTATION_AUTO, 1)
        # FFmpeg will happily draw a text file as a film.
        is_text = self._capture.get(cv2.CAP_PROP_FOURCC) == cv2.VideoWriter.fourcc(*"ansi")
        if is_text or not self._capture.grab():
            raise SourceError(
                f"{path}: not a video that can be read; it may be empty, cut short or another kind of file"
            )
        rate = self._capture.get(cv2.CAP_PROP_FPS)
        self._step = 1 / rate if 1 <= rate <= 1000 else 1 / 30
        self._count = self._capture.get(cv2.CAP_PROP_FRAME_COUNT)
        self.seconds = self._count * self._step if 0 < self._count < 1e8 else None

    def frames(self) -> Generator[Frame, None, None]:
        t, count = -self._step, 0
        try:
            good, picture = self._capture.retrieve()
            while good:
                # Phones vary their frame rate, so the stamp leads wherever there is one.
                stamp = self._capture.get(cv2.CAP_PROP_POS_MSEC) / 1000
                t, count = stamp if stamp > t else t + self._step, count + 1
                yield Frame(t, picture)
                good, picture = self._capture.read()
        finally:
            self._capture.release()
        if not count or (self.seconds and count < 0.9 * self._count and t < 0.9 * self.seconds - 1):
            raise SourceError(f"{self._path}: the video is damaged or cut short after {max(t, 0):.0f} s")


class LiveSource:
    """Drains the device in a thread, so that a slow reader gets fresh frames and not a backlog."""

    live = True
    seconds = None

    def __init__(self, capture: cv2.VideoCapture, name: str, advice: str) -> None:
        if not capture.isOpened():
            raise SourceError(f"{name}: cannot be opened; {advice}")
        self._capture = capture
        self._lost = f"{name}: the picture stopped; {advice}"
        self._queue: queue.Queue[Frame | None] = queue.Queue(_QUEUED_FRAMES)
        self._closed = threading.Event()

    def frames(self) -> Generator[Frame, None, None]:
        drain = threading.Thread(target=self._drain, name="camera", daemon=True)
        drain.start()
        try:
            with suppress(queue.Empty):
                while frame := self._queue.get(timeout=_TIMEOUT_S):
                    yield frame
            raise SourceError(self._lost)
        finally:
            self._closed.set()
            drain.join(_TIMEOUT_S)

    def _drain(self) -> None:
        began = time.monotonic()
        good = True
        while good and not self._closed.is_set():
            good, picture = self._capture.read()
            if self._queue.full():
                with suppress(queue.Empty):
                    self._queue.get_nowait()
            self._queue.put(Frame(time.monotonic() - began, picture) if good else None)
        self._capture.release()
