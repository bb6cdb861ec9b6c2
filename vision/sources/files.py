"""Recordings, whose frames are never dropped."""

from collections import deque
from collections.abc import Generator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import cv2

from vision.sources.frames import Frame, SourceError, Wanted

PICTURE_ENDINGS = (".jpg", ".jpeg", ".png", ".bmp", ".webp", ".tif", ".tiff")
_AHEAD_PX = 30_000_000  # About a second of 720p, in 90 MB.


class Recording:
    live = False

    def __init__(self, capture: cv2.VideoCapture, name: str) -> None:
        self._capture, self._name = capture, name
        # Whether a phone's rotation is applied by default differs between OpenCV versions.
        capture.set(cv2.CAP_PROP_ORIENTATION_AUTO, 1)
        # FFmpeg will happily draw a text file as a film.
        is_text = capture.get(cv2.CAP_PROP_FOURCC) == cv2.VideoWriter.fourcc(*"ansi")
        if is_text or not capture.grab():
            raise SourceError(
                f"{name}: not a video that can be read; it may be empty, cut short or another kind of file"
            )
        rate = capture.get(cv2.CAP_PROP_FPS)
        self._step = 1 / rate if 1 <= rate <= 1000 else 1 / 30
        self._count = capture.get(cv2.CAP_PROP_FRAME_COUNT)
        self.seconds = self._count * self._step if 0 < self._count < 1e8 else None

    @classmethod
    def of_file(cls, path: Path) -> "Recording":
        try:
            path.open("rb").close()
        except OSError as error:
            raise SourceError(f"{path}: {error.strerror}") from None
        if path.suffix.lower() in PICTURE_ENDINGS:
            raise SourceError(f"{path}: this is a still picture, and a video is needed")
        how = [cv2.CAP_PROP_N_THREADS, cv2.getNumThreads()]
        return cls(cv2.VideoCapture(str(path.resolve()), cv2.CAP_FFMPEG, how), str(path))

    def frames(self) -> Generator[Frame, None, None]:
        return self._read(lambda _: True)

    def only(self, wanted: Wanted) -> Generator[Frame, None, None]:
        """It decodes ahead on a thread, so a frame is asked about again when its turn comes."""
        pixels = self._capture.get(cv2.CAP_PROP_FRAME_WIDTH) * self._capture.get(cv2.CAP_PROP_FRAME_HEIGHT)
        with closing(self._read(wanted)) as frames, ThreadPoolExecutor(1, "decoding") as reader:
            ahead = deque(
                reader.submit(next, frames, None) for _ in range(min(int(_AHEAD_PX / pixels), 40) + 1)
            )
            while frame := ahead.popleft().result():
                ahead.append(reader.submit(next, frames, None))
                if wanted(frame.t):
                    yield frame

    def _read(self, wanted: Wanted) -> Generator[Frame, None, None]:
        t, count, good = -self._step, 0, True
        try:
            while good:
                # Phones vary their frame rate, so the stamp leads wherever there is one.
                stamp = self._capture.get(cv2.CAP_PROP_POS_MSEC) / 1000
                t, count = stamp if stamp > t else t + self._step, count + 1
                if wanted(t):
                    good, picture = self._capture.retrieve()
                    if not good:
                        count -= 1
                        break
                    yield Frame(t, picture)
                good = self._capture.grab()
        finally:
            self._capture.release()
        if not count or (self.seconds and count < 0.9 * self._count and t < 0.9 * self.seconds - 1):
            raise SourceError(f"{self._name}: the video is damaged or cut short after {max(t, 0):.0f} s")
