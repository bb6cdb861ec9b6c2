"""Phone apps and network cameras that serve MJPEG or RTSP."""

import re
from collections.abc import Iterator
from http import HTTPStatus

import cv2
import numpy as np

from calibration.arrays import grey
from companion.common.passwords import without_password
from models.pictures import Picture, Points
from vision.sources.files import Recording
from vision.sources.frames import Source, SourceError
from vision.sources.live import LiveSource

_URL = re.compile(r"(https?|rtsps?|rtmp|tcp)://", re.IGNORECASE)
_ADVICE = "is the camera app running, on this network, with its video at that address?"
_PASSWORD = (
    "the user name or password is wrong or missing; give them before the host, as NAME:PASSWORD and an @"
)
_NO_VIDEO = "it answers, but has no video at that address; the camera's manual gives the path"
_CAUSES: dict[int | None, str] = {
    HTTPStatus.UNAUTHORIZED: _PASSWORD,
    HTTPStatus.FORBIDDEN: _PASSWORD,
    HTTPStatus.NOT_FOUND: _NO_VIDEO,
    HTTPStatus.OK: _NO_VIDEO,
}
_BARE = re.compile(r"(https?|rtsp)://([^/?]+)/?")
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
_THUMBNAIL = (96, 54)
_LEAST_DETAIL = 1.0  # Levels, on average, by which a thumbnail differs from itself blurred.
_LEAST_LIKENESS = 0.5
_OPEN_S = 8.0
_READ_S = 3.0
_MOST_BAD_FRAMES = 10


def is_url(name: str) -> bool:
    return bool(_URL.match(name))


def is_host_and_port(name: str) -> bool:
    return bool(re.fullmatch(r"\s*[\d.]+:\d+/?\s*", name))


def shown(url: str) -> str:
    """Without a password, wherever it stands."""
    return without_password(url).partition("?")[0]


def open_stream(url: str, patience: float) -> Source:
    url = _URL.sub(lambda scheme: scheme[0].lower(), url.strip(), count=1)  # Phone keyboards write Http.
    url, *opened = _found(url)
    if url.startswith("http") and 1 < opened[0].get(cv2.CAP_PROP_FRAME_COUNT) < 1e8:
        return Recording(opened[0], shown(url))  # A film that is served, and has an end.
    return LiveSource(
        lambda: _Stream(opened.pop() if opened else _capture(url)), shown(url), _ADVICE, patience
    )


def _found(url: str) -> tuple[str, cv2.VideoCapture]:
    if (capture := _capture(url)).isOpened():
        return url, capture
    from vision.sources.asking import status_of

    status = status_of(url)
    for below in _usual_places(url, status):
        if (capture := _capture(below)).isOpened():
            return below, capture
    raise SourceError(f"{shown(url)}: cannot be opened; {_CAUSES.get(status, _ADVICE)}")


def _usual_places(url: str, status: int | None) -> Iterator[str]:
    """An app shows the address of its web page, or only a host and port. The video lies below that."""
    from vision.sources.asking import status_of

    if not (bare := _BARE.fullmatch(url)):
        return
    scheme, host = bare.groups()
    if scheme != "rtsp" and status not in (None, HTTPStatus.UNAUTHORIZED):
        yield from (f"{scheme}://{host}{path}" for path in _USUAL_PATHS)
    # Whoever types only a host and port need not know which of the two it speaks.
    if status if scheme == "rtsp" else re.search(r":\d+$", host) and status_of(f"rtsp://{host}"):
        yield from (f"rtsp://{host}{path}" for path in _USUAL_RTSP_PATHS)


def _capture(url: str) -> cv2.VideoCapture:
    settings = {
        cv2.CAP_PROP_OPEN_TIMEOUT_MSEC: round(_OPEN_S * 1000),
        cv2.CAP_PROP_READ_TIMEOUT_MSEC: round(_READ_S * 1000),
        cv2.CAP_PROP_N_THREADS: 1,  # Each further decoding thread holds one more frame back.
    }
    return cv2.VideoCapture(url, cv2.CAP_FFMPEG, [part for pair in settings.items() for part in pair])


class _Stream:
    def __init__(self, capture: cv2.VideoCapture) -> None:
        if not capture.isOpened():
            raise SourceError
        self._capture = capture
        # OpenCV stretches every frame to the first one's size, which would hide a phone's being turned.
        is_jpeg = capture.get(cv2.CAP_PROP_FOURCC) == cv2.VideoWriter.fourcc(*"MJPG")
        self._undecoded = is_jpeg and capture.set(cv2.CAP_PROP_FORMAT, -1)
        self._last: Picture | None = None

    def read(self) -> Picture | None:
        for _ in range(_MOST_BAD_FRAMES):
            good, data = self._capture.read()
            if not (good and self._undecoded):
                return data if good and not self._may_have_turned(data) else None
            if (picture := cv2.imdecode(data, cv2.IMREAD_COLOR | cv2.IMREAD_IGNORE_ORIENTATION)) is not None:
                return picture
        return None

    def release(self) -> None:
        self._capture.release()

    def _may_have_turned(self, picture: Picture) -> bool:
        """Only a new connection gives the true size. A turn changes the whole picture, at a key frame."""
        last, self._last = self._last, picture
        if last is None or self._capture.get(cv2.CAP_PROP_FRAME_TYPE) != ord("I"):
            return False
        before, after = _detail(last), _detail(picture)
        if min(np.abs(before).mean(), np.abs(after).mean()) < _LEAST_DETAIL:
            return False
        return bool(np.corrcoef(before.ravel(), after.ravel())[0, 1] < _LEAST_LIKENESS)


def _detail(picture: Picture) -> Points:
    small = cv2.resize(grey(picture), _THUMBNAIL, interpolation=cv2.INTER_AREA).astype(np.float32)
    return np.asarray(small - cv2.blur(small, (9, 9)))
