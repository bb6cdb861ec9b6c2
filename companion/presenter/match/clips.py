"""The seconds before each call, held in memory for slow replay and never written to disk."""

from collections import deque
from dataclasses import replace

import cv2

from companion.presenter.match.marked_frame import MarkedFrame

_BEFORE_S = 2.5
_MOST_BYTES = 120_000_000
_QUALITY = (cv2.IMWRITE_JPEG_QUALITY, 75)


class Clips:
    """A clip's pictures are JPEG bytes; `unpacked` gives one back. The oldest clips give way to new ones."""

    def __init__(self, most_bytes: int = _MOST_BYTES) -> None:
        self._most_bytes = most_bytes
        self._recent: deque[MarkedFrame] = deque()
        self._clips: dict[float, tuple[MarkedFrame, ...]] = {}

    @property
    def size(self) -> int:
        return sum(each.picture.size for clip in list(self._clips.values()) for each in clip)

    @property
    def latest(self) -> MarkedFrame | None:
        return self._recent[-1] if self._recent else None

    def see(self, frame: MarkedFrame) -> None:
        self._recent.append(replace(frame, picture=cv2.imencode(".jpg", frame.picture, _QUALITY)[1]))
        while not 0 <= frame.t - self._recent[0].t <= _BEFORE_S:
            self._recent.popleft()

    def keep(self, t: float) -> None:
        """Files the latest seconds under a call's time."""
        self._clips.setdefault(t, tuple(self._recent))
        while self.size > self._most_bytes:
            del self._clips[next(iter(self._clips))]

    def of(self, t: float) -> tuple[MarkedFrame, ...]:
        return self._clips.get(t, ())


def unpacked(still: MarkedFrame) -> MarkedFrame:
    picture = cv2.imdecode(still.picture, cv2.IMREAD_COLOR)
    assert picture is not None
    return replace(still, picture=picture)
