"""A source, a rig and a watcher at work together."""

from collections.abc import Generator
from contextlib import closing

from calibration.rig import Rig
from vision.events import TableEvent
from vision.sources import Frame, Source
from vision.watcher import Watcher


def watch(source: Source, rig: Rig) -> Generator[tuple[Frame, Watcher, list[TableEvent]], None, None]:
    """Each frame, with the events called on it."""
    with closing(source.frames()) as frames:
        frame = next(frames)
        watcher = Watcher(rig, frame)
        yield frame, watcher, []
        for frame in frames:
            yield frame, watcher, watcher.see(frame)
    yield frame, watcher, watcher.finish(frame.t)
