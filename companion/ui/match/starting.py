"""Starting a match: a new one, a stored one, or the demo."""

import logging
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from itertools import count

from companion import rules
from companion.collection import Memory
from companion.collection.backs import lessons_from
from companion.common.errors import InputError
from companion.common.files import unused
from companion.common.logs import passing_over
from companion.demo.game import staged
from companion.history import History, MatchLog, StoredMatch
from companion.live.game_recording import Recorder
from companion.live.loop import GameCamera, Table
from companion.live.resuming import take_up
from companion.presenter.lineup import remember_toys
from companion.referee.evidence import Origin
from companion.referee.hypothesis import Entry
from companion.referee.recognising import Faces
from companion.referee.referee import Referee
from companion.rules import Bakugan, Game, Lay, Move, Player
from companion.rules.flow.laying import new_label, owing
from companion.rules.pieces import Detail
from companion.store import StoreError
from companion.ui.club.clock import round_clock
from companion.ui.coach.sheets import coach_wanted
from companion.ui.kit import Button, Shell, look
from companion.ui.match.equipment import Equipment
from companion.ui.match.page import MatchPage
from companion.ui.match.save_deck import offer_to_save
from companion.ui.rig.saved_cameras import camera_opener, chosen_camera, chosen_rig

Afterwards = Callable[[Game], list[Button]]  # The final page's buttons.
_log = logging.getLogger(__name__)


def begin_match(app: Shell, like: Game, faces: Faces = (), afterwards: Afterwards | None = None) -> None:
    """A new game with the same rules, and the toys as far as they are known.

    With no camera to see them laid, the opening cards are put where the rules have them.
    """
    start = rules.start(like.rules, [_asking_again(seat.player) for seat in like.seats], like.house)
    lays, game = list[Move](), start
    while not (app.source or chosen_camera(app)) and (seats := owing(game)):
        lays.append(Lay(game.seats[seats[0]].name, new_label(game)))
        game = rules.apply(game, lays[-1])
    open_match(app, start, faces, lays, afterwards, coached=coach_wanted(app, start.rules))


def _asking_again(player: Player) -> Player:
    """A G that was asked for and never given has stood at 0.

    A toy that the collection calls "Pyrus 400" goes by a number again, so that its species is asked for.
    """
    taken = [toy.name for toy in player.bakugan]
    names = (name for n in count(1) if (name := Bakugan.blank(n).name) not in taken)
    toys = (replace(e, name=next(names)) if e.nameless and not e.numbered else e for e in player.bakugan)
    asked = (replace(e, unknown=e.unknown | {Detail.G}) if e.numbered and not e.g else e for e in toys)
    return replace(player, bakugan=tuple(asked))


def open_match(
    app: Shell,
    start: Game,
    faces: Faces = (),
    moves: Sequence[Move] = (),
    afterwards: Afterwards | None = None,
    *,
    coached: bool = False,
) -> None:
    referee = Referee(start, faces, recogniser=Memory(app.store), attended=True)
    log = MatchLog(History(app.store), start)
    referee.journal = log.note
    if moves:
        referee.resume(Entry(move, Origin.TAP) for move in moves)
    _open(app, referee, faces, log, afterwards, coached)


def resume_match(app: Shell, match: StoredMatch, afterwards: Afterwards | None = None) -> None:
    referee = Referee(match.start, recogniser=Memory(app.store), attended=True)
    take_up(referee, match, log := MatchLog(History(app.store), match.start, match))
    _open(app, referee, (), log, afterwards, coach_wanted(app, match.start.rules))


def _open(
    app: Shell, referee: Referee, faces: Faces, log: MatchLog, afterwards: Afterwards | None, coached: bool
) -> None:
    def left(game: Game) -> None:
        with passing_over(StoreError):
            remember_toys(app.preferences, game)

    def usual(game: Game) -> list[Button]:
        return [
            Button("Home", app.home, icon="back"),
            Button("Save a deck", partial(offer_to_save, app, game), icon="cards"),
            Button(
                "Rematch!", partial(begin_match, app, game, faces), look.GOLD, icon="again", size=30, grow=1.6
            ),
        ]

    def recorder(camera: GameCamera) -> Recorder | None:
        if not (folder := app.recordings):
            return None
        try:
            return Recorder(unused(folder) if any(folder.glob("*")) else folder, camera.rig)
        except InputError as error:
            _log.warning("The game is not recorded: %s", error)
            app.toast(f"Not recording: {error}")
            return None

    equipment = Equipment(
        referee,
        partial(_camera, app),
        log,
        afterwards or usual,
        mat=app.mat,
        recorder=recorder,
        clock=partial(round_clock, app.store, [seat.name for seat in referee.start.seats]),
        coached=coached,
        left=left,
    )
    app.open_over_home(MatchPage(app, equipment))


def _camera(app: Shell) -> GameCamera | None:
    try:
        return (
            GameCamera(opener, chosen_rig(app), lessons=lessons_from(app.store))
            if (opener := camera_opener(app))
            else None
        )
    except InputError as error:
        _log.warning("The camera is not used: %s", error)
        app.toast(f"Playing by touch: {error}")
        return None


def open_demo(app: Shell, stage: Callable[[], Table] = staged) -> None:
    def show(table: Table) -> None:
        camera = GameCamera(lambda: table.source, table.rig)
        equipment = Equipment(table.referee, lambda: camera, None, afterwards, table.caption, table.mat)
        if app.page is asked_from:
            app.open_over_home(MatchPage(app, equipment))

    def afterwards(_: Game) -> list[Button]:
        return [Button("Now you play!", app.home, look.GOLD, icon="play", size=30)]

    asked_from = app.page
    app.toast("Setting up the demo's table")
    app.in_background(stage, show)
