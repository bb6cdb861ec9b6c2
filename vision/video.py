"""Writing a video that keeps its source's time."""

import shutil
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from companion.common.errors import InputError
from companion.common.exports import exporting
from models.pictures import Picture

if TYPE_CHECKING:
    import av

FPS = 30
_LONGEST_GAP_S = 1.0  # Of a source that drops out, only so much is filled in.
_ROOM_TO_FINISH = 3_000_000  # A video is unplayable without the index at its end.
_FORMATS = {".mp4": "mp4", ".m4v": "mp4", ".mov": "mov", ".mkv": "matroska", ".avi": "avi"}
_QUALITY = {"preset": "ultrafast", "crf": "22", "threads": "1"}  # It shares the processor with a game.


class VideoFile:
    """It appears under its name once it is closed, and only if it plays."""

    def __init__(self, path: Path) -> None:
        if path.suffix.lower() not in _FORMATS:
            raise InputError(f"{path}: a video's name must end in one of {', '.join(_FORMATS)}")
        self._path = self._draft = path
        self._stream: av.VideoStream | None = None
        self._publishing = ExitStack()
        self._last: Picture | None = None
        self._until, self._count = 0.0, 0

    @property
    def seconds(self) -> float:
        return self._count / FPS

    def add(self, t: float, picture: Picture) -> None:
        """Frames are repeated or left out to suit the video's steady rate, and its one size."""
        if self._last is None:
            self._open(picture)
            self._until = t
        elif picture.shape != self._last.shape:
            picture = self._last
        self._last, self._until = picture, max(self._until, t - _LONGEST_GAP_S)
        while self._stream and self._until < t + 0.5 / FPS:
            self._write(self._stream, picture)
            self._until, self._count = self._until + 1 / FPS, self._count + 1
            if not self._count % (FPS // 3) and shutil.disk_usage(self._draft).free < _ROOM_TO_FINISH:
                self.close()
                raise InputError(f"{self._path}: the disk is full, so the video ends at {self.seconds:.0f} s")

    def close(self) -> None:
        stream, self._stream = self._stream, None
        if stream:
            with self._publishing:
                self._container.mux(stream.encode())

    def _open(self, picture: Picture) -> None:
        import av  # Android has none.

        with self._explained():
            self._draft = self._publishing.enter_context(exporting(self._path))
            opened = av.open(str(self._draft), "w", _FORMATS[self._path.suffix.lower()])
            self._container = self._publishing.enter_context(opened)
            self._stream = stream = opened.add_stream("libx264", FPS, _QUALITY)
            stream.height, stream.width = (side // 2 * 2 for side in picture.shape[:2])

    def _write(self, stream: "av.VideoStream", picture: Picture) -> None:
        import av

        frame = av.VideoFrame.from_ndarray(picture[: stream.height, : stream.width], "bgr24")
        frame.pts = self._count
        with self._explained():
            self._container.mux(stream.encode(frame))

    @contextmanager
    def _explained(self) -> Iterator[None]:
        """`exporting` words a failure, and leaves no draft behind."""
        try:
            yield
        except OSError:
            self._stream = None
            with self._publishing:
                raise
