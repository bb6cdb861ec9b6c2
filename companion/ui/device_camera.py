"""An Android tablet's own camera, through Kivy, since OpenCV cannot open it there."""

import gc
import logging
import math
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any

import cv2
import numpy as np
from kivy.app import App
from kivy.clock import Clock

from companion.common.messages import translatable
from models.pictures import Picture
from vision.sources import LiveSource, Source, SourceError
from vision.sources.locks import Locks

_SIZES = ((1280, 720), (640, 480))
_POLL_S = 0.01
_FROZEN_S = 3.0
_ASLEEP_S = 5.0
_ADVICE = translatable("allow Bakuref the camera in Android's settings, and close other apps that use it")
_log = logging.getLogger(__name__)


def device_camera() -> Source:
    return LiveSource(TabletCamera, translatable("the tablet's camera"), _ADVICE, patience=math.inf)


class TabletCamera:
    """It lets go of the camera when the app is paused, as Android demands. LiveSource connects again."""

    def __init__(self) -> None:
        self._camera: Any = None
        self._last: bytes | None = None
        self._quarter_turns, self._locks = 0, Locks(self)
        _on_screens_thread(self._open)

    def read(self) -> Picture | None:
        until = time.monotonic() + _FROZEN_S
        while (camera := self._camera) and time.monotonic() < until:
            data = camera.grab_frame()
            if data and data != self._last:
                self._last = data
                # Kivy's own `read_frame` calls a function that NumPy has removed.
                planes = np.frombuffer(data, np.uint8).reshape(-1, camera.resolution[0])
                picture = cv2.cvtColor(planes, cv2.COLOR_YUV2BGR_NV21)
                self._locks.see(time.monotonic(), picture)
                return np.ascontiguousarray(np.rot90(picture, -self._quarter_turns))
            time.sleep(_POLL_S)
        return None

    def release(self) -> None:
        Clock.schedule_once(lambda _: self._close())

    def lock(self) -> None:
        Clock.schedule_once(lambda _: self._hold(True))

    def unlock(self) -> None:
        Clock.schedule_once(lambda _: self._hold(False))

    def _hold(self, held: bool) -> None:
        from jnius import JavaException

        if not self._camera:
            return
        lens = self._camera._android_camera  # Kivy offers no setting but the size.
        try:
            settings = lens.getParameters()
            if settings.isAutoExposureLockSupported():
                settings.setAutoExposureLock(held)
            if settings.isAutoWhiteBalanceLockSupported():
                settings.setAutoWhiteBalanceLock(held)
            lens.setParameters(settings)
            # In the mode that Kivy chooses, `autoFocus` keeps the focus where it is until it is cancelled.
            if settings.getFocusMode() == "continuous-picture":
                lens.autoFocus(None) if held else lens.cancelAutoFocus()
        except JavaException as error:
            _log.info("The camera cannot be locked: %s", error)

    def _open(self) -> None:
        from jnius import JavaException
        from kivy.core.camera.camera_android import CameraAndroid

        for size in _SIZES:
            try:
                self._camera = CameraAndroid(index=0, resolution=size)
            except JavaException as error:
                _log.debug("The camera refuses %s: %s", size, error)
            else:
                self._quarter_turns = _quarter_turns()
                App.get_running_app().fbind("on_pause", self._close)
                return
            gc.collect()  # A half-made provider holds the camera until it is collected.
        raise SourceError(_ADVICE)

    def _close(self, *_: object) -> None:
        camera, self._camera = self._camera, None
        if camera:
            camera._release_camera()  # Kivy's `stop` keeps the device, and there is no public way.
            if app := App.get_running_app():
                app.funbind("on_pause", self._close)


def _quarter_turns() -> int:
    """Clockwise, from the way that the sensor lies to the way that the tablet is held now."""
    from android import mActivity
    from jnius import autoclass

    about = autoclass("android.hardware.Camera$CameraInfo")()
    autoclass("android.hardware.Camera").getCameraInfo(0, about)
    held = mActivity.getWindowManager().getDefaultDisplay().getRotation()
    return int(about.orientation // 90 + (held if about.facing == about.CAMERA_FACING_FRONT else -held)) % 4


def _on_screens_thread(work: Callable[[], None]) -> None:
    """The camera's textures belong to the thread that draws, which stands still while the app is paused."""
    if threading.current_thread() is threading.main_thread():
        return work()
    outcome: Future[None] = Future()

    def run(_: float) -> None:
        if outcome.set_running_or_notify_cancel():
            try:
                work()
            except Exception as error:
                outcome.set_exception(error)
            else:
                outcome.set_result(None)

    Clock.schedule_once(run)
    try:
        return outcome.result(_ASLEEP_S)
    except TimeoutError:
        if outcome.cancel():
            raise SourceError(translatable("the app is paused")) from None
        return outcome.result()
