"""USB and built-in cameras."""

import os
import re
import sys
import time
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import cv2
import numpy as np

from models.pictures import Picture
from vision.sources.frames import SourceError
from vision.sources.locks import Locks

_SIZE = (1280, 720)
_RATE = 30
_FROZEN_S = 2.0
_NUMBERS_TRIED = 5
_LINUX_CAMERAS = Path("/sys/class/video4linux")
_LINUX_DEVICES = Path("/dev")
_NOT_CAMERAS = re.compile(r"bcm2835-(codec|isp)|pispbe|rpivid|rpi-hevc|rp1-cfe|unicam")  # A Pi's own parts.

# With these on, Windows takes up to minutes to open some webcams.
os.environ.setdefault("OPENCV_VIDEOIO_MSMF_ENABLE_HW_TRANSFORMS", "0")


@dataclass(frozen=True)
class Found:
    number: int
    name: str


def number_of(name: str) -> int | None:
    typed = re.fullmatch(r"(?:/dev/video)?([0-9]{1,3})", name.strip())
    return int(typed[1]) if typed else None


def advice() -> str:
    usual = "is it plugged in, and free of other programs?"
    allow = {
        "darwin": " Allow it under System Settings, Privacy & Security, Camera.",
        "win32": " Allow desktop apps under Settings, Privacy, Camera.",
    }
    return usual + allow.get(sys.platform, "")


def find_cameras() -> list[Found]:
    """Linux lists them by name. Elsewhere the first few numbers are tried, which takes a moment."""
    if _LINUX_CAMERAS.is_dir():
        return _listed()
    found = []
    for number in range(0 if _is("linux") else _NUMBERS_TRIED):
        capture = cv2.VideoCapture(number)
        if capture.isOpened():
            found.append(Found(number, f"Camera {number}"))
        capture.release()
    return found


def number_now(number: int, name: str | None) -> int:
    """Linux gives a camera that was plugged in again a new number."""
    same = [camera.number for camera in _listed() if camera.name == name]
    return same[0] if same and number not in same else number


@cache
def ask_permission() -> None:
    """macOS asks its user only when the main thread opens a camera."""
    if _is("darwin"):
        cv2.VideoCapture(0).release()


def _is(platform: str) -> bool:
    return sys.platform == platform


def _listed() -> list[Found]:
    found = []
    for folder in _LINUX_CAMERAS.glob("video*"):
        try:
            name, index = ((folder / part).read_text(errors="replace").strip() for part in ("name", "index"))
        except OSError:
            continue  # Unplugged just now.
        # A webcam has a second node, for metadata.
        if index == "0" and not _NOT_CAMERAS.search(name):
            found.append(Found(int(folder.name.removeprefix("video")), name.partition(":")[0]))
    return sorted(found, key=lambda camera: camera.number)


class Plug:
    """Connects to one camera, wherever it has been plugged in since."""

    def __init__(self, number: int) -> None:
        self._number = number
        self._name = next((camera.name for camera in _listed() if camera.number == number), None)

    def __call__(self) -> "Camera":
        return Camera(number_now(self._number, self._name))


class Camera:
    def __init__(self, number: int) -> None:
        self._capture = capture = cv2.VideoCapture(number)
        if not capture.isOpened():
            device = _LINUX_DEVICES / f"video{number}"
            if device.exists() and not os.access(device, os.R_OK | os.W_OK):
                raise SourceError("you may not use it: add yourself to the group 'video' and log in again")
            raise SourceError
        # Uncompressed, most webcams manage only 10 frames a second at this size. V4L2 wants to hear of
        # MJPG before the size and DirectShow after it; Media Foundation picks it for the rate by itself.
        mjpg = (
            []
            if capture.getBackendName() == "MSMF"
            else [(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))]
        )
        size = [(cv2.CAP_PROP_FRAME_WIDTH, _SIZE[0]), (cv2.CAP_PROP_FRAME_HEIGHT, _SIZE[1])]
        for setting, value in (*mjpg, *size, (cv2.CAP_PROP_FPS, _RATE), *mjpg):
            capture.set(setting, value)
        self._locks = Locks(capture)
        self._last: Picture = np.zeros(0)

    def read(self) -> Picture | None:
        """A sensor's noise never repeats, so the very same picture means that the camera has gone."""
        began = time.monotonic()
        while time.monotonic() - began < _FROZEN_S:
            good, picture = self._capture.read()
            if good and not np.array_equal(sample := picture[::3, ::7], self._last):
                self._last = sample
                self._locks.see(time.monotonic(), picture)
                return picture
            time.sleep(0.005)  # One bad frame is no reason to reconnect either.
        return None

    def release(self) -> None:
        self._locks.undo()
        self._capture.release()
