"""The one live loop: camera and mat in, jobs for the referee out."""

import logging
import threading
import time
from collections.abc import Callable, Generator, Sequence
from contextlib import closing
from dataclasses import dataclass, field, replace

from calibration.rig import Point, Rig
from companion.common.errors import InputError
from companion.common.messages import Message, Words, say
from companion.fusion import Fusion
from companion.live.game_recording import Recorder
from companion.live.reader import Reader
from companion.live.session import Job, Session
from companion.referee.referee import Referee
from companion.referee.telling import Call
from firmware_bridge.mat import Mat
from vision.lessons import Lessons
from vision.observations import Kind, Observation
from vision.pipeline import Scene, watch
from vision.recognition.scanning.text import can_read
from vision.recognition.stills import TakesStills
from vision.sources import Frame, Source
from vision.sources.pushed import PushedSource

_FEEL_S = 0.02
_BETWEEN_CAMERAS_S = 60.0
_ENDS = ((1.0, 0.0), (-1.0, 0.0))  # With a rig, the first of two players is expected to sit at x = 0.
_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class GameCamera:
    open: Callable[[], Source]
    rig: Rig | None = None
    paced: bool = True  # Whether a recording is played at its own speed, and not as fast as can be.
    lessons: Lessons = field(default_factory=Lessons)


@dataclass(frozen=True)
class Table:
    """Everything that a game needs which nobody has to set up: one in the terminal, or the demo."""

    referee: Referee
    rig: Rig
    source: Source
    caption: Words = ""
    mat: Mat | None = None  # Whoever opened it closes it.
    lessons: Lessons = field(default_factory=Lessons)


@dataclass(frozen=True)
class Moment:
    t: float  # On the match's clock, which runs on from one camera to the next.
    frame: Frame
    scene: Scene
    seen: Sequence[Observation]


class Loop:
    """`do` hands a job to the session, and `show` is given every frame.

    Whatever goes wrong with a sensor is logged and kept as `failure`, and the others go on.
    """

    def __init__(
        self,
        session: Session,
        camera: GameCamera | None,
        mat: Mat | None,
        do: Callable[[Job], object],
        show: Callable[[Moment], object] = lambda _: None,
        recorder: Recorder | None = None,
    ) -> None:
        self._first = session.referee.t + _BETWEEN_CAMERAS_S if session.referee.t else 0.0
        self.t = self._first
        self.watching = camera is not None
        self.failure: InputError | None = None
        self.recorder = recorder
        self._session, self._camera, self._mat, self._do, self._show = session, camera, mat, do, show
        self._fusion: Fusion | None = None
        self._reader: Reader | None = None
        self._seated, self._waited = False, False
        self._headings: Sequence[Point] = ()  # These two wait here for the next job.
        self._news: list[Words] = []
        self._stopping = threading.Event()

    def stop(self) -> None:
        """From any thread. A camera that hangs may outlast this, but nothing more comes of it."""
        self._stopping.set()

    def run(self, watched: Callable[[], object] = lambda: None) -> None:
        """The camera until it ends and has been `watched`, and then the mat alone until it is stopped."""
        self.watch()
        watched()
        if self._mat and not self._stopping.is_set():
            self._feel(self._mat)

    def watch(self) -> None:
        if not self._camera:
            return
        self._do(_quietly(Referee.new_camera))
        ended = False
        with closing(self._frames(self._camera)) as frames:
            for moment in frames:
                ended = moment is None
                self._pass_on(moment.seen if moment else ())
                if moment and self._reader:
                    self._reader.see(moment.t, moment.frame, moment.scene, moment.seen)
        if self._reader:
            self._reader.close()
        if not self._stopping.is_set():
            if ended:
                self._do(Referee.finish)
            self._do(_quietly(Referee.camera_gone))
        self.watching = False

    def _frames(self, camera: GameCamera) -> Generator[Moment | None, None, None]:
        """None comes last if the source ends by itself."""
        try:
            source, began = camera.open(), None
            if can_read():
                stills = source.stills if isinstance(source, TakesStills) else None
                waits = not (source.live or camera.paced)
                self._reader = Reader(self._session, self._do, stills, waits=waits)
                self._do(_quietly(Referee.start_reading))
            with closing(watch(source, camera.rig, lessons=camera.lessons)) as watching:
                for frame, scene, seen in watching:
                    if self._stopping.is_set():
                        return
                    if isinstance(source, PushedSource):
                        source.inbox.seen = None if scene.blind else scene.view, frame.note
                    yield self._moment(camera, frame, scene, seen)
                    if not source.live and camera.paced:
                        began = self._keep_pace(frame.t, began)
        except Exception as error:
            self._fail(say("The camera"), error)
        else:
            yield None

    def _moment(self, camera: GameCamera, frame: Frame, scene: Scene, seen: list[Observation]) -> Moment:
        self.t = self._first + frame.t
        if seen and not self._seated:
            self._seated = True
            self._headings = scene.view.headings or (_ENDS if camera.rig and camera.rig.corners else ())
        if self._mat:
            seen = self._fused(self._mat, frame.t, seen)
        moment = Moment(self.t, frame, scene, [replace(each, t=self._first + each.t) for each in seen])
        self._show(moment)
        try:
            if self.recorder:
                self.recorder.see(frame, scene, moment.seen)
        except InputError as error:
            self._fail(say("The recording"), error)
            self.recorder = None
        return moment

    def _fused(self, mat: Mat, t: float, seen: list[Observation]) -> list[Observation]:
        try:
            self._fusion = self._fusion or Fusion(mat, camera=self.watching)
            seen = self._fusion.see(t, seen)
            self._news += self._fusion.news()
        except Exception as error:
            self._mat = None
            self._fail(say("The mat"), error)
        return seen

    def _feel(self, mat: Mat) -> None:
        began = time.monotonic() - (self.t - self._first)
        lost = [Observation(self.t, Kind.VIEW_LOST)] if self._fusion else []
        while self._mat and not self._stopping.wait(_FEEL_S):
            self.t = self._first + (t := time.monotonic() - began)
            felt, lost = self._fused(mat, t, lost), []
            self._pass_on([replace(each, t=self.t) for each in felt if each.felt])

    def _pass_on(self, seen: Sequence[Observation]) -> None:
        t, headings, news = self.t, self._headings, self._news
        self._headings, self._news = (), []
        lull = self._session.referee.lull_due(t)

        def job(referee: Referee) -> list[Call]:
            referee.seat_players(headings)
            calls = [Call(t, (remark,)) for remark in news] + referee.wait(t)
            return calls + [call for each in seen for call in referee.see(each)]

        if seen or news or (lull and not self._waited):
            self._do(job)
        self._waited = lull

    def _fail(self, part: Message, error: Exception) -> None:
        if isinstance(error, InputError):
            _log.warning("%s stopped: %s", part, error)
            self.failure = error
        else:
            _log.error("%s failed", part, exc_info=error)
            self.failure = InputError(
                say("{part} failed ({cause}); the log says more", part=part, cause=type(error).__name__)
            )

    def _keep_pace(self, t: float, began: float | None) -> float:
        """A recording waits for the clock, and for a pause to end. Gives when its time 0 was."""
        while self._session.state.paused and not self._stopping.wait(0.05):
            began = None
        now = time.monotonic()
        began = now - t if began is None else max(began, now - t - 0.2)
        self._stopping.wait(began + t - now)
        return began


def _quietly(deed: Callable[[Referee], object]) -> Job:
    def job(referee: Referee) -> list[Call]:
        deed(referee)
        return []

    return job
