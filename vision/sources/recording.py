"""Recordings, whose frames are never dropped."""

from collections import deque
from collections.abc import Generator, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from itertools import chain, islice
from pathlib import Path

import av
import cv2
from av.container import InputContainer

from companion.common.libraries import MOST_PIXELS
from companion.common.messages import translatable
from vision.sources.decoding import Decoded, decoded
from vision.sources.frames import Frame, SourceError, Wanted

_AHEAD_PX = 60_000_000  # About two seconds of 720p, in 90 MB.
_BATCHES = 8  # Handing frames from thread to thread one at a time would cost as much as decoding them.
_LARGE_PX = 1_500_000
_PIXELS_A_BYTE = 14_000  # A frame of fewer bytes shows nothing new, and is left out if no other needs it.
_UNREADABLE = translatable("not a video that can be read; it may be empty, cut short or another kind of file")


class Recording:
    live = False

    def __init__(self, container: InputContainer, name: str) -> None:
        self._container, self._name, self._packets, self._reach = container, name, 0, 0.0
        # FFmpeg will happily draw a text file as a film.
        if not (stream := container.streams.best("video")) or container.format.name == "tty":
            raise SourceError(f"{name}: {_UNREADABLE}")
        assert isinstance(stream, av.VideoStream)
        self._stream, rate = stream, stream.average_rate or 0
        # Watching has a core's worth of work too, and only large frames give the decoder more than that.
        stream.thread_type, stream.thread_count = (
            "AUTO",
            cv2.getNumThreads() + (stream.width * stream.height > _LARGE_PX),
        )
        stream.codec_context.options = {"max_pixels": str(MOST_PIXELS), "skip_loop_filter": "noref"}
        self._tiny_bytes = 0
        self._step = 1 / float(rate if 1 <= rate <= 1000 else 30)
        self._whole_s = (container.duration or 0) / av.time_base
        self.seconds = float((stream.duration or 0) * (stream.time_base or 0)) or self._whole_s or None
        self._decoded = self._decode()
        if not (first := next(self._decoded, None)):
            raise SourceError(f"{name}: {_UNREADABLE}")
        self._first = first

    @classmethod
    def of_file(cls, path: Path) -> "Recording":
        try:
            # A playlist in a file could otherwise name any address.
            opened = av.open(
                str(path.resolve()), options={"protocol_whitelist": "file"}, metadata_errors="ignore"
            )
        except av.FFmpegError:
            raise SourceError(f"{path}: {_UNREADABLE}") from None
        return cls(opened, str(path))

    def only(self, wanted: Wanted) -> Generator[Frame, None, None]:
        self._tiny_bytes = self._first.width * self._first.height // _PIXELS_A_BYTE
        with closing(self.frames()) as frames:
            yield from (frame for frame in frames if wanted(frame.t))

    def frames(self) -> Generator[Frame, None, None]:
        first, t, halvings = self._first, -self._step, 0
        batch = min(max(_AHEAD_PX // (first.width * first.height * _BATCHES), 1), 12)

        def read() -> list[tuple[float, Decoded]]:
            """The size last wanted is made at once, while the picture is fresh in the processor's cache."""
            frames = islice(self._decoded, batch)
            return [((each.time or 0) - (first.time or 0), Decoded(each, halvings)) for each in frames]

        with self._container, ThreadPoolExecutor(1, "decoding") as reader:
            ahead = deque(reader.submit(read) for _ in range(_BATCHES))

            def more() -> list[tuple[float, Decoded]]:
                ahead.append(reader.submit(read))
                return ahead.popleft().result()

            try:
                for stamp, picture in chain([(0.0, Decoded(first))], chain.from_iterable(iter(more, []))):
                    # Phones vary their frame rate, so the stamp leads wherever there is one.
                    t = stamp if stamp > t else t + self._step
                    yield Frame(t, picture)
                    halvings = picture.smallest_asked or halvings
            finally:
                reader.shutdown(cancel_futures=True)
            # Its sound may last longer than its pictures, and a trimmed clip has packets that are not shown.
            if self._reach < 0.9 * self._whole_s - 1 or t + self._step < 0.9 * self._listed_s() - 1:
                raise SourceError(
                    translatable(
                        "{name}: the video is damaged or cut short after {t:.0f} s", name=self._name, t=t
                    )
                )

    def _listed_s(self) -> float:
        """An AVI file's length is guessed from its size, but it lists its frames truly."""
        return self._stream.frames * self._step if self._packets < 0.9 * self._stream.frames else 0

    def _decode(self) -> Iterator[av.VideoFrame]:
        with suppress(av.FFmpegError):  # How far it got tells whether the file was whole.
            for packet in self._container.demux():
                self._reach = max(self._reach, (packet.pts or 0) * float(packet.time_base or 0))
                if packet.stream is self._stream:
                    self._packets += 1
                    self._stream.codec_context.skip_frame = (
                        "NONREF" if packet.size < self._tiny_bytes else "DEFAULT"
                    )
                    yield from decoded(packet)  # type: ignore[arg-type]
