"""Decoded video. Few frames are looked at closely, so colour is worked out only at the size asked for."""

import threading
from collections.abc import Iterator
from contextlib import suppress
from functools import cache, lru_cache

import av
import cv2
import numpy as np
from av.video.reformatter import ColorRange, VideoReformatter

from models.pictures import Picture, Points
from vision.pyramid import Pyramid, halved

_TURNS = {90: cv2.ROTATE_90_COUNTERCLOCKWISE, 180: cv2.ROTATE_180, 270: cv2.ROTATE_90_CLOCKWISE}
_HD, _WIDE = 1, 9  # FFmpeg's numbers for the colours of BT.709, and of BT.2020, which HDR video has.
_LUMA_SHARES = {_HD: (0.0722, 0.2126), _WIDE: (0.0593, 0.2627)}  # Of blue and of red.
_SD_SHARES = (0.114, 0.299)
# Shown as they are, HDR's wide colours would be pale. Its brightness curve is near enough to the usual one.
_FROM_WIDE = np.array([[1.119, -0.101, -0.018], [-0.008, 1.133, -0.125], [-0.073, -0.588, 1.661]])


def decoded(packet: "av.Packet[av.VideoStream]") -> Iterator[av.VideoFrame]:
    """A damaged packet costs only its own picture."""
    with suppress(av.InvalidDataError):
        yield from packet.decode()


@lru_cache(8)
def _reformatter(thread: int) -> VideoReformatter:
    """Setting one up costs as much as using it, and threads cannot share one."""
    return VideoReformatter()


@cache
def _to_bgr(colours: int, *, full_range: bool) -> Points:
    """The 3x4 map from Y, U and V."""
    blue, red = _LUMA_SHARES.get(colours, _SD_SHARES)
    u, v, green = 2 * (1 - blue), 2 * (1 - red), 1 - blue - red
    matrix = np.array([[1, u, 0], [1, -u * blue / green, -v * red / green], [1, 0, v]])
    matrix = matrix if full_range else matrix * 255 / np.array([219, 224, 224])
    matrix = np.c_[matrix, -matrix @ [0 if full_range else 16, 128, 128]]
    return np.asarray(_FROM_WIDE @ matrix if colours == _WIDE else matrix)


class Decoded(Pyramid):
    """Upright, as a player would show it."""

    def __init__(self, frame: av.VideoFrame, ready: int = 0) -> None:
        """`ready` is a level to make at once."""
        self._frame, self._turn, self.smallest_asked = frame, _TURNS.get(frame.rotation % 360), 0
        self._levels = {ready: self._make(ready)} if ready else {}
        self.size = (frame.height, frame.width) if frame.rotation % 180 else (frame.width, frame.height)

    def level(self, halvings: int) -> Picture:
        self.smallest_asked = max(self.smallest_asked, halvings)
        return super().level(halvings)

    def _make(self, halvings: int) -> Picture:
        picture = self._halved(halvings) if halvings else self._whole()
        return picture if self._turn is None else cv2.rotate(picture, self._turn)

    def _whole(self) -> Picture:
        picture = (
            _reformatter(threading.get_ident()).reformat(self._frame, format="bgr24", threads=1).to_ndarray()
        )
        return cv2.transform(picture, _FROM_WIDE) if self._frame.colorspace == _WIDE else picture

    def _halved(self, halvings: int) -> Picture:
        frame = self._frame
        if frame.format.name not in ("yuv420p", "yuvj420p", "yuv420p10le"):
            frame = frame.reformat(format="yuv420p", threads=1)
        kind = np.uint16 if frame.format.name == "yuv420p10le" else np.uint8
        y, u, v = (
            np.frombuffer(memoryview(each), kind).reshape(each.height, -1)[:, : each.width]
            for each in frame.planes
        )
        planes = [halved(y), *(each[: frame.height // 2, : frame.width // 2] for each in (u, v))]
        for _ in range(halvings - 1):
            planes = [halved(each) for each in planes]
        small = cv2.merge(planes) if kind is np.uint8 else cv2.convertScaleAbs(cv2.merge(planes), alpha=1 / 4)
        return cv2.transform(
            small, _to_bgr(frame.colorspace, full_range=frame.color_range == ColorRange.JPEG)
        )
