"""USB and built-in cameras."""

import logging
import os
import re
import sys
import threading
import time
import weakref
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import cv2
import numpy as np

from companion.common.logs import notices
from companion.common.messages import translatable
from models.pictures import Picture
from vision.sources.frames import SourceError
from vision.sources.locks import CaptureSwitches, Locks

_SIZE = (1280, 720)
_RATE = 30
_FROZEN_S = 2.0
_HANDING_OVER_S = 3.0  # For which its last user may still be letting a camera go.
_PROMPT_S, _ASK_AGAIN_S = 30.0, 0.5
_NUMBERS_TRIED = 5
_LINUX_CAMERAS = Path("/sys/class/video4linux")
_LINUX_DEVICES = Path("/dev")
_NOT_CAMERAS = re.compile(r"bcm2835-(codec|isp)|pispbe|rpivid|rpi-hevc|rp1-cfe|unicam")  # A Pi's own parts.
_log = logging.getLogger(__name__)
_turns: dict[int, threading.Lock] = {}


@dataclass(frozen=True)
class Found:
    number: int
    name: str


class _Claim:
    """The process's one capture of a camera. DirectShow's are shared: releasing a second frees the first."""

    def __init__(self, number: int, patience: float) -> None:
        turn = _turns.setdefault(number, threading.Lock())
        if not turn.acquire(timeout=patience):
            raise SourceError(translatable("Bakuref is still using it; plug it in again"))
        self.capture = cv2.VideoCapture(number, _back_end())
        self.release = weakref.finalize(self, _let_go, self.capture, turn)
        self.release.atexit = False  # A thread may still be reading it.


def _let_go(capture: cv2.VideoCapture, turn: threading.Lock) -> None:
    try:
        capture.release()
    finally:
        turn.release()


def number_of(name: str) -> int | None:
    typed = re.fullmatch(r"(?:/dev/video)?([0-9]{1,3})", name.strip())
    return int(typed[1]) if typed else None


def advice() -> str:
    if _platform() == "darwin":
        return translatable(
            "is it plugged in, and free of other programs? "
            "Allow it under System Settings, Privacy & Security, Camera."
        )
    if _platform() == "win32":
        return translatable(
            "is it plugged in, and free of other programs? "
            "Allow desktop apps under Settings, Privacy, Camera."
        )
    return translatable("is it plugged in, and free of other programs?")


def find_cameras() -> list[Found]:
    if (listed := _listed()) is not None:
        return listed
    return [Found(number, f"Camera {number}") for number in range(_NUMBERS_TRIED) if _is_there(number)]


def number_now(number: int, name: str | None) -> int:
    """A camera that was plugged in again may have a new number."""
    same = [camera.number for camera in _listed() or () if camera.name == name]
    return same[0] if same and number not in same else number


@cache
def ask_permission() -> None:
    """macOS asks its user only when the main thread opens a camera."""
    if _platform() == "darwin":
        _is_there(0)


def _platform() -> str:
    return sys.platform


def _back_end() -> int:
    """Named, since each back end has its own numbers. The headless Windows wheel has no other."""
    return {"win32": cv2.CAP_DSHOW, "darwin": cv2.CAP_AVFOUNDATION}.get(_platform(), cv2.CAP_ANY)


def _is_there(number: int) -> bool:
    try:
        claim = _Claim(number, patience=0)
    except SourceError:
        return True  # We are reading it.
    opened = claim.capture.isOpened()
    claim.release()
    return opened


def _listed() -> list[Found] | None:
    """Without opening any. None where OpenCV is older than 5.1, and cannot."""
    if _platform() == "linux":
        return _listed_by_linux()
    if not hasattr(cv2.videoio_registry, "enumerateDevices"):
        return None
    return [Found(each.cam_idx, each.cam_name) for each in cv2.videoio_registry.enumerateDevices(_back_end())]


def _listed_by_linux() -> list[Found]:
    found = []
    for folder in _LINUX_CAMERAS.glob("video*"):
        try:
            name, index = ((folder / part).read_text(errors="replace").strip() for part in ("name", "index"))
        except OSError as error:
            _log.debug("Unplugged just now: %s", error)
            continue
        # A webcam has a second node, for metadata.
        if index == "0" and not _NOT_CAMERAS.search(name):
            found.append(Found(int(folder.name.removeprefix("video")), name.partition(":")[0]))
    return sorted(found, key=lambda camera: camera.number)


class Plug:
    """Connects to one camera, wherever it has been plugged in since."""

    def __init__(self, number: int) -> None:
        self._number, listed = number, _listed()
        self._name = next((camera.name for camera in listed or () if camera.number == number), None)
        self._may_prompt = _platform() == "darwin" and (listed is None or self._name is not None)

    def __call__(self) -> "Camera":
        may_prompt, self._may_prompt = self._may_prompt, False
        try:
            return self._connect()
        except SourceError:
            if not may_prompt:
                raise
        # OpenCV has macOS ask its user, and fails without waiting for the answer.
        notices.warning("waiting for macOS to allow the camera")
        for _ in range(round(_PROMPT_S / _ASK_AGAIN_S)):
            with suppress(SourceError):
                return self._connect()
            time.sleep(_ASK_AGAIN_S)
        return self._connect()

    def _connect(self) -> "Camera":
        return Camera(number_now(self._number, self._name))


class Camera:
    def __init__(self, number: int) -> None:
        self._claim = _Claim(number, _HANDING_OVER_S)
        self._capture = capture = self._claim.capture
        if not capture.isOpened():
            self._claim.release()
            device = _LINUX_DEVICES / f"video{number}"
            if device.exists() and not os.access(device, os.R_OK | os.W_OK):
                raise SourceError(
                    translatable("you may not use it: add yourself to the group 'video' and log in again")
                )
            raise SourceError
        # Uncompressed, most webcams manage only 10 frames a second at this size. V4L2 wants to hear of
        # MJPG before the size and DirectShow after it.
        mjpg = (cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))
        size = [(cv2.CAP_PROP_FRAME_WIDTH, _SIZE[0]), (cv2.CAP_PROP_FRAME_HEIGHT, _SIZE[1])]
        for setting, value in (mjpg, *size, (cv2.CAP_PROP_FPS, _RATE), mjpg):
            capture.set(setting, value)
        got = [capture.get(setting) for setting, _ in size]
        _log.info("Camera %d is open through %s at %d x %d", number, capture.getBackendName(), *got)
        self._locks = Locks(CaptureSwitches(capture))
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
        try:
            self._locks.undo()
        finally:
            self._claim.release()
