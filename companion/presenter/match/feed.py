"""The live loop on a thread of its own, and what the screen shows of it."""

import threading
from collections.abc import Callable
from dataclasses import dataclass, replace

from companion.common.messages import Words, say, words_of
from companion.live.game_recording import Recorder
from companion.live.loop import GameCamera, Loop, Moment
from companion.live.session import Job, Session
from companion.presenter.match.clips import Clips
from companion.presenter.match.marked_frame import MarkedFrame, marked_frame
from firmware_bridge.mat import Mat
from vision.observations import Kind

_STOP_S = 2


@dataclass(frozen=True)
class Status:
    icon: str
    word: Words
    note: Words = ""  # What the players should know or do.
    well: bool = True


class Feed:
    """The screen reads `frame` and `status` whenever it likes."""

    def __init__(
        self,
        session: Session,
        camera: GameCamera | None,
        mat: Mat | None,
        do: Callable[[Job], object],
        recorder: Recorder | None = None,
        ended: Callable[[], object] = lambda: None,
    ) -> None:
        self.frame: MarkedFrame | None = None
        self.clips = Clips()
        self.loop = Loop(session, camera, mat, do, self._see, recorder)
        self._session, self._had_camera = session, camera is not None
        self._status = Status("camera", say("Starting"))
        self._thread = threading.Thread(target=self.loop.run, args=[ended], name="sensors", daemon=True)
        self._thread.start()

    @property
    def watching(self) -> bool:
        return self.loop.watching

    @property
    def status(self) -> Status:
        failure = self.loop.failure
        if self.watching:
            return replace(self._status, note=words_of(failure)) if failure else self._status
        cause = words_of(failure) if failure else say("The video has ended") if self._had_camera else ""
        note = cause and say("{cause}. Play on by touch.", cause=cause)
        return (
            Status("warning", say("No camera"), note, well=False)
            if self._had_camera
            else Status("camera", say("Camera off"), note, well=False)
        )

    def stop(self) -> None:
        self.loop.stop()
        self._thread.join(_STOP_S)

    def _see(self, moment: Moment) -> None:
        frame, scene = moment.frame, moment.scene
        self.frame = marked_frame(frame, scene, self._session.state.labels)
        self.clips.see(self.frame)
        for seen in moment.seen:
            if seen.kind is not Kind.AT_REST:
                self.clips.keep(seen.t)
        if frame.stale or scene.blind:
            self._status = Status("warning", say("No view"), scene.blind or frame.note, well=False)
        elif scene.hand_in_view:
            self._status = Status("hand", say("Hand in view"), frame.note)
        else:
            self._status = Status(
                "camera", say("Recording") if self.loop.recorder else say("Ready"), frame.note
            )
