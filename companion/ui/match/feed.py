"""The camera at work on a thread of its own."""

import threading
import time
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass

from calibration.errors import InputError
from calibration.rig import Rig
from companion.referee.record import Call
from companion.referee.referee import Referee
from companion.ui.match.clips import Clips
from companion.ui.match.session import Job, State
from companion.ui.match.sight import Sight, sight
from vision.events import Kind, TableEvent
from vision.sources import Source
from vision.watching import watch

_STOP_S = 2


@dataclass(frozen=True)
class Camera:
    open: Callable[[], Source]
    rig: Rig | None = None
    paced: bool = True  # Whether a recording is played at its own speed, and not as fast as can be.


@dataclass(frozen=True)
class Status:
    icon: str
    word: str
    note: str = ""  # What the players should know or do.
    well: bool = True


class Feed:
    """The screen reads `sight` and `status` whenever it likes. Events go to the referee as jobs."""

    def __init__(self, camera: Camera, state: Callable[[], State], do: Callable[[Job], object]) -> None:
        self.sight: Sight | None = None
        self.status = Status("camera", "Starting")
        self.t = 0.0
        self.clips = Clips()
        self._camera, self._state, self._do = camera, state, do
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._run, name="camera", daemon=True)
        self._thread.start()

    def stop(self) -> None:
        self._stopping.set()
        self._thread.join(_STOP_S)

    def _run(self) -> None:
        trouble = "The camera has stopped"
        try:
            self._watch()
            trouble = "The video has ended"
        except InputError as error:
            trouble = str(error)
        finally:
            self.status = Status("warning", "No camera", f"{trouble}. You can play on by touch.", well=False)

    def _watch(self) -> None:
        source, began = self._camera.open(), None
        with closing(watch(source, self._camera.rig)) as watching:
            for frame, watcher, events in watching:
                if self._stopping.is_set():
                    return
                self.t = frame.t
                if events:
                    self._do(_seeing(events))
                self.sight = sight(frame, watcher, self._state().labels)
                self.clips.see(self.sight)
                for event in events:
                    if event.kind is not Kind.AT_REST:
                        self.clips.keep(event.t)
                if frame.stale or watcher.lost:
                    self.status = Status("warning", "No view", frame.note, well=False)
                elif watcher.hand_in_view:
                    self.status = Status("hand", "Hand in view", frame.note)
                else:
                    self.status = Status("camera", "Ready", frame.note)
                if not source.live and self._camera.paced:
                    began = self._keep_pace(frame.t, began)
        self._do(Referee.finish)

    def _keep_pace(self, t: float, began: float | None) -> float:
        """A recording waits for the clock, and for a pause to end. Gives when its time 0 was."""
        while self._state().paused and not self._stopping.wait(0.05):
            began = None
        now = time.monotonic()
        began = now - t if began is None else max(began, now - t - 0.2)
        self._stopping.wait(began + t - now)
        return began


def _seeing(events: Sequence[TableEvent]) -> Job:
    def job(referee: Referee) -> list[Call]:
        return [call for event in events for call in referee.see(event)]

    return job
