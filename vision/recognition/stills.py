"""A camera whose frames are smaller than its sensor may take one full-size picture when asked."""

import threading
from typing import Protocol, runtime_checkable

import cv2
import numpy as np

from models.pictures import Picture

_WAIT_S = 1.5


class Stills:
    """The reader calls `take`. Whatever talks to the camera looks at `wanted`, and calls `put`."""

    def __init__(self) -> None:
        self.wanted = False
        self._jpeg, self._came = b"", threading.Event()

    def take(self) -> Picture | None:
        self._came.clear()
        self.wanted = True
        came, self.wanted = self._came.wait(_WAIT_S), False
        how = cv2.IMREAD_COLOR | cv2.IMREAD_IGNORE_ORIENTATION
        return cv2.imdecode(np.frombuffer(self._jpeg, np.uint8), how) if came else None

    def put(self, jpeg: bytes) -> None:
        if self.wanted:
            self._jpeg, self.wanted = jpeg, False
            self._came.set()


@runtime_checkable
class TakesStills(Protocol):
    stills: Stills
