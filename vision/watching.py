"""A source, a rig and a watcher at work together."""

from collections.abc import Generator
from contextlib import closing

from calibration.bumps import realigned
from calibration.rig import Rig
from vision.events import Kind, TableEvent
from vision.sources import Frame, Source
from vision.watcher import Watcher


def watch(source: Source, rig: Rig) -> Generator[tuple[Frame, Watcher, list[TableEvent]], None, None]:
    """Each frame, with the events called on it."""
    with closing(source.frames()) as frames:
        frame = next(frames)
        watcher, retry = Watcher(rig, frame), 0.0
        yield frame, watcher, []
        for frame in frames:
            events = watcher.see(frame)
            lost = watcher.lost and watcher.upheaval
            if watcher.upheaval and frame.t >= retry:
                retry = frame.t + 0.4
                view = realigned(watcher.view, watcher.calm.picture, frame.picture)
                lost = view is None and bool(watcher.cards.on_field)
                if not lost:
                    watcher.resume(view or watcher.view, frame)
            if lost != watcher.lost:
                watcher.lost = lost
                events.append(TableEvent(frame.t, Kind.VIEW_LOST if lost else Kind.VIEW_FOUND))
            yield frame, watcher, events
    yield frame, watcher, watcher.finish(frame.t)
