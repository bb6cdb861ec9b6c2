"""A match as all its screens share it: the referee's session, the sensors, and the latest state."""

import logging
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from companion.common.errors import InputError
from companion.common.messages import Words, say, words_of
from companion.history import MatchLog
from companion.live import jobs
from companion.live.game_recording import Recorder
from companion.live.loop import GameCamera
from companion.live.session import Job, Session, State
from companion.presenter.base import Presenter
from companion.presenter.coach.teaching import skip_coach
from companion.presenter.match.feed import Feed
from companion.presenter.match.photos import Photos
from companion.presenter.match.places import Places
from companion.presenter.offers import Action, Item
from companion.presenter.sides import sides_of
from companion.referee.referee import Referee
from companion.referee.telling import Call
from companion.rules.events import Event
from companion.rules.state import Game
from companion.store import Preferences, Store
from firmware_bridge.mat import Mat

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Equipment:
    referee: Referee
    camera: GameCamera | None
    log: MatchLog | None
    afterwards: Callable[[Game], Sequence[Item]] | None  # The final page's buttons, if not the usual ones.
    caption: Words = ""  # Marks a game that is only watched.
    mat: Mat | None = None
    recorder: Callable[[GameCamera], Recorder | None] = lambda _: None
    coached: bool = False
    rematch: Callable[[Game], object] = lambda _: None
    more_menu: Callable[[Presenter], Sequence[Item]] = lambda _: ()


class LiveMatch:
    def __init__(
        self,
        store: Store,
        equipment: Equipment,
        post: Callable[[Action], object],
        warn: Callable[[Words], object],
        leave: Action,
    ) -> None:
        self.store, self.preferences, self.equipment, self.leave = store, Preferences(store), equipment, leave
        self.start, self.coached = equipment.referee.start, equipment.coached
        self.sides, self.photos = sides_of(store, [seat.name for seat in self.start.seats]), Photos(store)
        self.places = Places.kept(self.preferences, self.start, self.number)
        # Each is told the state before, and whoever made the change, if it was a tap.
        self.listeners: list[Callable[[State, object], object]] = []
        self.feed: Feed | None = None
        self.waiting: list[object] = []  # Whoever has a tap that the referee has yet to take.
        self._post, self._warn, self._closed = post, warn, False
        self._recorder: Recorder | None = None
        self._session = Session(equipment.referee, equipment.log, lambda: self._send(_nothing))
        self.state = self._session.state
        self.said = _news(self.state.entries[-1].says if self.state.entries else ())
        self._start_sensors()
        self.do(_nothing, self)  # Saves any opening cards.

    @property
    def watching(self) -> bool:
        return bool(self.feed and self.feed.watching)

    @property
    def camera_lost(self) -> bool:
        return bool(self.equipment.camera and self.feed and not self.feed.status.well)

    def do(self, job: Job, by: object) -> None:
        self.waiting.append(by)
        self._send(jobs.at(self.feed.loop.t if self.feed else 0.0, job), by)

    def changed(self) -> None:
        """For what the screens share that is not the state."""
        self._tell(self.state, self)

    def coach(self, wanted: bool) -> None:
        self.coached = wanted
        if not wanted:
            skip_coach(self.preferences, self.start.rules)
        self.changed()

    @property
    def number(self) -> int | None:
        """In History, from its first move on."""
        return self.equipment.log.number if self.equipment.log else None

    def restart_sensors(self) -> None:
        self.use_camera(self.equipment.camera)

    def use_camera(self, camera: GameCamera | None) -> None:
        self._stop_sensors(lambda: self._session.do(_nothing).result())
        if self.equipment.camera and not camera:
            self._send(_without_camera)
        self.equipment = replace(self.equipment, camera=camera)
        self._start_sensors()
        self.changed()

    def report(self) -> Callable[[Path], None]:
        """What writes a report of the match as it stands."""
        from companion.history.report import write_report  # With the journal's codec, which is slow to load.

        log, moves = self.equipment.log, [entry.move for entry in self.state.entries]
        return partial(write_report, start=self.start, moves=moves, journal=[*log.journal] if log else [])

    def close(self) -> None:
        self._closed, self.listeners = True, []
        self._stop_sensors(self._session.close)
        self.state = self._session.state

    def _start_sensors(self) -> None:
        equipment, camera = self.equipment, None if self.state.decided else self.equipment.camera
        if camera or equipment.mat:
            self._recorder = equipment.recorder(camera) if camera else None
            ended = partial(self._post, self.changed)
            self.feed = Feed(self._session, camera, equipment.mat, self._send, self._recorder, ended)

    def _stop_sensors(self, then: Action) -> None:
        """`then` must leave the referee idle, since a recording is finished from its moves."""
        feed, recorder, self.feed, self._recorder = self.feed, self._recorder, None, None
        if feed:
            feed.stop()
        then()
        try:
            if recorder:
                recorder.finish(self.equipment.referee)
        except InputError as error:
            _log.warning("The recording is not finished: %s", error)
            self._warn(say("The recording is not whole: {cause}", cause=words_of(error)))

    def _send(self, job: Job, by: object = None) -> None:
        """From any thread."""
        self._session.do(job).add_done_callback(
            lambda done: self._post(partial(self._arrive, done.result(), by))
        )

    def _arrive(self, state: State, by: object) -> None:
        if by:
            self.waiting.remove(by)
        if not self._closed:
            before, self.state = self.state, state
            said = [words for call in state.calls if not call.question for words in call.says]
            self.said = _news([*said, state.trouble]) or self.said
            self._tell(before, by or (self if said or state.trouble else None))

    def _tell(self, before: State, by: object) -> None:
        for listener in [*self.listeners]:
            listener(before, by)


def _nothing(_: Referee) -> list[Call]:
    return []


def _without_camera(referee: Referee) -> list[Call]:
    referee.camera_gone()
    return []


def _news(said: Iterable[Words]) -> Sequence[Words]:
    """The battle page sets a sum out better than a line of news can."""
    return [each for each in said if each and getattr(each, "kind", None) is not Event.SUM]
