"""Video files, cameras and streams, behind one interface.

To add a kind of live source, write a `Device`, which is two methods, and name it in `open_source`.
`LiveSource` gives it the thread, the watchdog and the reconnecting.
"""

import os
from contextlib import closing
from pathlib import Path

from companion.common.messages import translatable
from companion.common.passwords import is_address
from models.pictures import Picture, read_picture
from vision.sources import cameras, streams
from vision.sources.files import PICTURE_ENDINGS, open_video
from vision.sources.frames import Frame, Source, SourceError
from vision.sources.live import PATIENCE_S, Device, LiveSource

__all__ = [
    "WARM_UP_S",
    "Device",
    "Frame",
    "LiveSource",
    "Source",
    "SourceError",
    "is_picture",
    "one_picture",
    "open_source",
    "settled_picture",
]

WARM_UP_S = 1.0


def open_source(name: str, patience: float = PATIENCE_S) -> Source:
    """A camera number, a stream URL or a video file. `patience` is how long a camera may stay away."""
    if (number := cameras.number_of(name)) is not None:
        return LiveSource(
            cameras.Plug(number), translatable("camera {number}", number=number), cameras.advice(), patience
        )
    if streams.is_url(name):
        return streams.open_stream(name, patience)
    if is_address(name) and not os.path.exists(name):  # noqa: PTH110 (Path's raises on a long name.)
        if streams.is_host_and_port(name):
            return streams.open_stream(f"http://{name.strip()}", patience)
        raise SourceError(
            translatable(
                "{shown}: a camera's address starts with http:// or rtsp://", shown=streams.shown(name)
            )
        )
    return open_video(Path(name))


def is_picture(name: str) -> bool:
    return not streams.is_url(name) and Path(name).suffix.lower() in PICTURE_ENDINGS


def one_picture(name: str) -> Picture:
    """A picture file, a video's first frame, or a live frame once exposure has settled."""
    if is_picture(name):
        return read_picture(Path(name))
    return settled_picture(open_source(name))


def settled_picture(source: Source) -> Picture:
    with closing(source.frames()) as frames:
        return next(frame for frame in frames if not source.live or frame.t >= WARM_UP_S).picture
