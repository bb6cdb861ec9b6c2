"""One table: it starts a new match, a stored one or the demo, and holds the one that is being played."""

import logging
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path
from typing import TypeAlias

from companion import rules
from companion.collection import Memory
from companion.common.errors import InputError
from companion.common.files import unused
from companion.common.logs import passing_over
from companion.common.messages import Words, say, words_of
from companion.history import History, MatchLog, StoredMatch
from companion.live.game_recording import Recorder
from companion.live.loop import GameCamera, Table
from companion.live.resuming import take_up
from companion.presenter.base import Presenter
from companion.presenter.coach.teaching import coach_wanted
from companion.presenter.match.live_match import Equipment, LiveMatch
from companion.presenter.offers import Action, Item, item
from companion.presenter.setup.lineup import remember_toys
from companion.presenter.views import Tone
from companion.referee.evidence import Origin
from companion.referee.hypothesis import Entry
from companion.referee.recognising import Faces
from companion.referee.referee import Referee
from companion.rules import Bakugan, Lay, Move
from companion.rules.flow.laying import new_label, owing
from companion.rules.pieces import Detail, Player
from companion.rules.state import Game
from companion.store import Preferences, Store, StoreError
from firmware_bridge.mat import Mat

Afterwards: TypeAlias = Callable[[Game], Sequence[Item]]  # The final page's buttons.

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class TableSensors:
    """What watches the table. Each is asked afresh as a match begins."""

    has_camera: Callable[[], bool] = lambda: False
    camera: Callable[[], GameCamera | None] = lambda: None  # It may raise InputError.
    mat: Callable[[], Mat | None] = lambda: None
    recordings: Callable[[], Path | None] = lambda: None  # The folder for the game's video.


class GameTable:
    """`post` has something done on the presenters' thread, and may be called from any other."""

    def __init__(
        self, store: Store, post: Callable[[Action], object], sensors: TableSensors | None = None
    ) -> None:
        self.store, self.preferences = store, Preferences(store)
        self.sensors, self.post = sensors or TableSensors(), post
        self.match: LiveMatch | None = None
        self.browser_camera: GameCamera | None = None  # It outranks the sensors' own.
        self.listeners: list[Action] = []  # Told when `match` is another.
        self.warned: list[Callable[[Words], object]] = []  # Told of trouble with a sensor or a recording.
        # Among other tables, it has more in its menu, and must not take up a match that is at one of them.
        self.more_menu: Callable[[Presenter], Sequence[Item]] = lambda _: ()
        self.check_free: Callable[[int], object] = lambda _: None

    @property
    def has_camera(self) -> bool:
        return bool(self.browser_camera) or self.sensors.has_camera()

    def warn(self, words: Words) -> None:
        for listener in [*self.warned]:
            listener(words)

    def use_browser_camera(self, camera: GameCamera | None) -> None:
        """At once, even in the middle of a game."""
        self.browser_camera = camera
        if self.match and self.match.equipment.log:
            self.match.use_camera(self._camera())

    def begin(self, like: Game, faces: Faces = (), afterwards: Afterwards | None = None) -> None:
        """A new game with the same rules, and the toys as far as they are known.

        With no camera to see them laid, the opening cards are put where the rules have them.
        """
        start = rules.start(like.rules, [_asking_again(seat.player) for seat in like.seats], like.house)
        lays, game = list[Move](), start
        while not self.has_camera and (seats := owing(game)):
            lays.append(Lay(game.seats[seats[0]].name, new_label(game)))
            game = rules.apply(game, lays[-1])
        self.open(start, faces, lays, afterwards, coached=coach_wanted(self.store, start.rules))

    def open(
        self,
        start: Game,
        faces: Faces = (),
        moves: Sequence[Move] = (),
        afterwards: Afterwards | None = None,
        *,
        coached: bool = False,
    ) -> None:
        referee = Referee(start, faces, recogniser=Memory(self.store), attended=True)
        log = MatchLog(History(self.store), start)
        referee.journal = log.note
        if moves:
            referee.resume(Entry(move, Origin.TAP) for move in moves)
        self._play(referee, faces, log, afterwards, coached)

    def resume(self, stored: StoredMatch, afterwards: Afterwards | None = None) -> None:
        self.check_free(stored.number)
        referee = Referee(stored.start, recogniser=Memory(self.store), attended=True)
        take_up(referee, stored, log := MatchLog(History(self.store), stored.start, stored))
        self._play(referee, (), log, afterwards, coach_wanted(self.store, stored.start.rules))

    def watch(self, staged: Table) -> None:
        """A game that nobody plays, and that is not stored."""
        own = item("play", say("Now you play!"), self.close, tone=Tone.MAIN, icon="play")
        camera = GameCamera(lambda: staged.source, staged.rig)
        self._close()
        self._set(Equipment(staged.referee, camera, None, lambda _: [own], staged.caption, staged.mat))

    def close(self) -> None:
        if self.match:
            self._close()
            self._tell()

    def _play(
        self, referee: Referee, faces: Faces, log: MatchLog, afterwards: Afterwards | None, coached: bool
    ) -> None:
        self._close()
        equipment = Equipment(
            referee,
            self._camera(),
            log,
            afterwards,
            mat=self.sensors.mat(),
            recorder=self._recorder,
            coached=coached,
            rematch=lambda game: self.begin(game, faces),
            more_menu=self.more_menu,
        )
        self._set(equipment)

    def _set(self, equipment: Equipment) -> None:
        self.match = LiveMatch(self.store, equipment, self.post, self.warn, self.close)
        self._tell()

    def _tell(self) -> None:
        for listener in [*self.listeners]:
            listener()

    def _close(self) -> None:
        if match := self.match:
            self.match = None
            match.close()
            if match.equipment.log:
                with passing_over(StoreError):
                    remember_toys(self.preferences, match.state.game)

    def _camera(self) -> GameCamera | None:
        try:
            return self.browser_camera or self.sensors.camera()
        except InputError as error:
            _log.warning("The camera is not used: %s", error)
            self.warn(say("Playing by touch: {cause}", cause=words_of(error)))
            return None

    def _recorder(self, camera: GameCamera) -> Recorder | None:
        if not (folder := self.sensors.recordings()):
            return None
        try:
            return Recorder(unused(folder) if any(folder.glob("*")) else folder, camera.rig)
        except InputError as error:
            _log.warning("The game is not recorded: %s", error)
            self.warn(say("Not recording: {cause}", cause=words_of(error)))
            return None


def _asking_again(player: Player) -> Player:
    """A G that was asked for and never given has stood at 0.

    A toy that the collection calls "Pyrus 400" goes by a number again, so that its species is asked for.
    """
    taken = [toy.name for toy in player.bakugan]
    names = (name for n in count(1) if (name := Bakugan.blank(n).name) not in taken)
    toys = (replace(e, name=next(names)) if e.nameless and not e.numbered else e for e in player.bakugan)
    asked = (replace(e, unknown=e.unknown | {Detail.G}) if e.numbered and not e.g else e for e in toys)
    return replace(player, bakugan=tuple(asked))
