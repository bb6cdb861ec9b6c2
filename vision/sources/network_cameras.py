"""Phone apps and network cameras that serve MJPEG or RTSP."""

import errno
import re
from collections.abc import Iterator
from contextlib import suppress

import av
from av.container import InputContainer

from companion.common.messages import translatable, words_of
from models.pictures import Picture
from vision.sources.certificates import checked
from vision.sources.decoding import Decoded, decoded
from vision.sources.frames import Source, SourceError
from vision.sources.live import LiveSource
from vision.sources.recording import Recording
from vision.sources.streams import shown

_ADVICE = translatable("is the camera app running, on this network, with its video at that address?")
_PASSWORD = translatable(
    "the user name or password is wrong or missing; give them before the host, as NAME:PASSWORD and an @"
)
_NO_VIDEO = translatable("it answers, but has no video at that address; the camera's manual gives the path")
_CAUSES: dict[type[Exception], str] = {
    av.HTTPUnauthorizedError: _PASSWORD,
    av.HTTPForbiddenError: _PASSWORD,
    av.HTTPNotFoundError: _NO_VIDEO,
    av.InvalidDataError: _NO_VIDEO,
}
_BARE = re.compile(r"(https?|rtsp)://([^/?#]+)/?(#trust-\w+)?")
_USUAL_PATHS = (
    "/video",
    "/videofeed",
    "/mjpegfeed",
    "/video.mjpg",
    "/stream.mjpg",
    "/?action=stream",
    "/live",
)
_USUAL_RTSP_PATHS = ("/", "/live", "/stream", "/video")  # Few, since wrong passwords may lock a camera.
_OPEN_S = 8.0
_READ_S = 3.0
_OPTIONS = {"rtsp_flags": "prefer_tcp", "analyzeduration": "500000"}


def open_camera(url: str, patience: float) -> Source:
    url, *opened = _found(url)
    if url.startswith("http") and opened[0].duration:
        return Recording(opened[0], shown(url))  # A film that is served, and has an end.
    return LiveSource(
        lambda: _Stream(opened.pop() if opened else _connect(url)), shown(url), _ADVICE, patience
    )


class _RefusalError(SourceError):
    """The camera is there, and the address may only lack its path."""


def _found(url: str) -> tuple[str, InputContainer]:
    try:
        return url, _connect(url)
    except SourceError as error:
        for below in _usual_places(url) if isinstance(error, _RefusalError) else ():
            with suppress(SourceError):
                return below, _connect(below)
        raise SourceError(
            translatable("{url}: cannot be opened; {cause}", url=shown(url), cause=words_of(error))
        ) from None


def _usual_places(url: str) -> Iterator[str]:
    """An app shows the address of its web page, or only a host and port. The video lies below that."""
    if not (bare := _BARE.fullmatch(url)):
        return
    scheme, host, trust = bare.groups("")
    if scheme != "rtsp":
        yield from (f"{scheme}://{host}{path}{trust}" for path in _USUAL_PATHS)
    # Whoever types only a host and port need not know which of the two it speaks.
    if scheme == "rtsp" or (scheme == "http" and re.search(r":\d+$", host)):
        yield from (f"rtsp://{host}{path}" for path in _USUAL_RTSP_PATHS)


def _connect(url: str) -> InputContainer:
    """The libraries' own messages are dropped, since they may quote a password."""
    try:
        with checked(url) as (address, options):
            opened = av.open(
                address, options=_OPTIONS | options, timeout=(_OPEN_S, _READ_S), metadata_errors="ignore"
            )
    except SourceError:
        raise
    except (av.FFmpegError, OSError, ValueError) as error:
        cause = _CAUSES.get(type(error), _ADVICE)
        silent = isinstance(error, av.ExitError) or (isinstance(error, OSError) and error.errno != errno.EIO)
        raise (SourceError if silent or cause == _PASSWORD else _RefusalError)(cause) from None
    if not opened.streams.video:
        opened.close()
        raise _RefusalError(_NO_VIDEO)
    return opened


class _Stream:
    def __init__(self, container: InputContainer) -> None:
        self._container, stream = container, container.streams.video[0]
        self._frames = (frame for packet in container.demux(stream) for frame in decoded(packet))

    def read(self) -> Picture | None:
        with suppress(av.FFmpegError, StopIteration):
            return Decoded(next(self._frames)).level(0)
        return None

    def release(self) -> None:
        self._container.close()
