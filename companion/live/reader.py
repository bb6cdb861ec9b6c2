"""Reading print off the live loop: the faces that the referee wants, and what is held up to the camera."""

import logging
import math
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial

from companion.live import asks
from companion.live.session import Job, Session, State
from companion.referee.recognising import shows_a_face
from companion.referee.referee import Referee
from companion.referee.studying import FaceKey, face_key
from companion.referee.telling import Call
from models.pictures import Picture
from vision.observations import Observation
from vision.pipeline import Scene
from vision.recognition.card_crops import (
    CardCrop,
    SharpestCrop,
    held_up_px,
    is_steady,
    lying_faces,
    thumbnail,
)
from vision.recognition.figures import likeliest_colour
from vision.recognition.scanning.held import read_held_card, read_held_g, text_in
from vision.recognition.scanning.reading import CardScan
from vision.recognition.stills import Stills
from vision.sources import Frame

QUICK_TRIES = 3  # Before the players are asked. Later ones wait for the card to look different.
_MOST_TRIES = 8
_PATIENCE_S = 1.0  # For frames to try.
_HEARD_S = 30.0  # A referee that is busy may take long to say that it wants a face.
_LOOK_EVERY_S, _STEADY_S = 0.5, 0.15
_LOOKS_S = 40.0  # Of hands in view, after which a question is taken to have been left for later.
_log = logging.getLogger(__name__)


class Reader:
    """`see` only cuts cards out. A recording that is not played at its own speed `waits` for each reading."""

    def __init__(
        self, session: Session, do: Callable[[Job], object], stills: Stills | None, *, waits: bool
    ) -> None:
        self._session, self._do, self._stills, self._waits = session, do, stills, waits
        self._worker = ThreadPoolExecutor(1, "reader")
        self._busy: Future[None] | None = None
        self._faces: dict[FaceKey, SharpestCrop] = {}
        self._t, self._next_look = 0.0, -math.inf
        self._looks: dict[object, float] = {}  # The seconds spent on each question.
        self._thumbnail: Picture | None = None
        self._last_g: int | None = None
        self._given_g: int | None = None  # It may still be in view when the next toy's is asked for.

    def close(self) -> None:
        self._worker.shutdown(wait=False, cancel_futures=True)

    def see(self, t: float, frame: Frame, scene: Scene, seen: Sequence[Observation]) -> None:
        """After the referee has been handed what was `seen`."""
        self._t, state = t, self._session.state
        for each in filter(shows_a_face, seen):
            self._faces[face_key(each)] = SharpestCrop(each)
        for key, face in list(self._faces.items()):
            if key not in state.to_read and (face.tries or t - key[0] > _HEARD_S):
                del self._faces[key]
            elif not frame.stale and face.tries < _MOST_TRIES:
                face.see(frame, scene)
        if self._busy and not self._busy.done():
            return
        if work := self._next_face(state) or self._next_look_round(state, frame, scene):
            self._busy = self._worker.submit(self._guarded, work)
            if self._waits:
                self._busy.result()

    def _next_face(self, state: State) -> Callable[[], None] | None:
        for key, face in reversed(self._faces.items()):
            if key not in state.to_read:
                continue
            quick = face.tries < QUICK_TRIES
            if face.tries and self._stills and face.lying and not face.stilled:
                face.stilled = True
                return partial(self._read_still, key, face)
            if face.tries < _MOST_TRIES and (crop := face.take(only_if_new=not quick)):
                return partial(self._read, key, crop, face.tries < QUICK_TRIES and face.lying)
            if quick and self._t - key[0] > _PATIENCE_S:
                face.tries = QUICK_TRIES
                return partial(self._tell, key, None, False)
        return None

    def _read(self, key: FaceKey, crop: CardCrop, more: bool) -> None:
        reading = None
        try:
            reading = crop.read()
        finally:
            self._tell(key, reading, more)

    def _read_still(self, key: FaceKey, face: SharpestCrop) -> None:
        if (still := self._still()) is not None and (crop := face.in_still(still)):
            self._read(key, crop, face.tries < QUICK_TRIES)

    def _still(self) -> Picture | None:
        return self._stills.take() if self._stills else None

    def _tell(self, key: FaceKey, reading: CardScan | None, more: bool) -> None:
        self._do(lambda referee: referee.read(key, reading, more=more))

    def _next_look_round(self, state: State, frame: Frame, scene: Scene) -> Callable[[], None] | None:
        """While something is asked that print would answer, and a hand is about or fills the view."""
        if (
            frame.stale
            or state.paused
            or self._t < self._next_look
            or not (scene.hand_in_view or scene.blind)
        ):
            return None
        gate, toys = asks.gate_wanted(state), [ask for ask in asks.asks(state) if ask.is_g]
        wanted = gate, *(ask.subject for ask in toys)
        if not (gate or toys) or self._looks.get(wanted, 0) > _LOOKS_S:
            return None
        # Nothing can be read in a hand that is on its way somewhere, and looking is dear.
        before, self._thumbnail = self._thumbnail, thumbnail(frame)
        if not is_steady(self._thumbnail, before):
            self._next_look = self._t + _STEADY_S
            return None
        self._looks = {wanted: self._looks.get(wanted, 0) + _LOOK_EVERY_S}
        self._next_look = self._t + _LOOK_EVERY_S
        return partial(self._look_round, frame.picture, scene, gate, toys)

    def _look_round(self, picture: Picture, scene: Scene, gate: str | None, toys: list[asks.Ask]) -> None:
        lines = text_in(picture, () if scene.blind else lying_faces(scene))
        if gate and (reading := read_held_card(picture, lines, held_up_px(scene))):
            self._do(partial(_held_up, gate, reading))
        found = read_held_g(picture, lines) if toys else None
        g = found.g if found else None
        before, self._last_g = self._last_g, g
        if found and g == before != self._given_g:  # Twice running, since a toy in a hand is seldom sharp.
            colours = [ask.choice.toy.colour for ask in toys if ask.choice and ask.choice.toy]
            fighters = toys[0].game.battle.fighters if toys[0].game.battle else ()
            colour = likeliest_colour(found.around, [*colours, *(each.bakugan.colour for each in fighters)])
            if colour in colours or colour is None:
                self._given_g = g
                self._do(asks.answer(toys[colours.index(colour) if colour else 0], found.g))
        elif g is None and before is None:
            self._given_g = None

    @staticmethod
    def _guarded(work: Callable[[], None]) -> None:
        """A card that cannot be read is asked about."""
        try:
            work()
        except Exception:
            _log.exception("Reading failed")


def _held_up(gate: str, reading: CardScan, referee: Referee) -> list[Call]:
    return referee.read_held_up(gate, reading)
