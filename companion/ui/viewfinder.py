"""A camera's latest picture, for the screens that set it up or take a photo with it."""

import logging
import threading
import time
from collections.abc import Callable
from contextlib import closing

from companion.common.errors import InputError
from companion.common.messages import Words, say, words_of
from vision.sources import Frame, Source

_STOP_S = 2
_log = logging.getLogger(__name__)


class Viewfinder:
    """`see` is given every frame, on the camera's own thread."""

    def __init__(self, opener: Callable[[], Source], see: Callable[[Frame], object] = lambda _: None) -> None:
        self.frame: Frame | None = None
        self.trouble: Words = ""
        self._opener, self._see = opener, see
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._run, name="viewfinder", daemon=True)
        self._thread.start()

    def stop(self) -> None:
        self._stopping.set()
        self._thread.join(_STOP_S)

    def _run(self) -> None:
        try:
            source, began = self._opener(), time.monotonic()
            with closing(source.frames()) as frames:
                for frame in frames:
                    self.frame, self.trouble = frame, frame.note if frame.stale else ""
                    if not frame.stale:
                        self._see(frame)
                    if self._stopping.wait(0 if source.live else began + frame.t - time.monotonic()):
                        return
        except InputError as error:
            _log.warning("%s", error)
            self.trouble = words_of(error)
        except Exception:
            _log.exception("The viewfinder failed")
            self.trouble = say("the camera failed; choose it again")
