"""Starting a match: a new one, a stored one, or the demo."""

from collections.abc import Callable, Sequence
from functools import partial

from companion.collection import Memory
from companion.common.errors import InputError
from companion.common.files import unused
from companion.demo.game import staged
from companion.formats.game_recording import Recorder
from companion.history import History, MatchLog, StoredMatch
from companion.live.loop import Camera, Table
from companion.live.resuming import take_up
from companion.referee.evidence import Origin
from companion.referee.hypothesis import Entry
from companion.referee.recognising import Faces
from companion.referee.referee import Referee
from companion.rules import Game, Move
from companion.rules.state import EDITION
from companion.ui.kit import Button, Shell, look
from companion.ui.match.decks import offer_to_save
from companion.ui.match.equipment import Equipment
from companion.ui.match.page import MatchPage
from companion.ui.rig.choice import camera_opener, chosen_rig

Afterwards = Callable[[Game], list[Button]]  # The final page's buttons.


def open_match(
    app: Shell,
    start: Game,
    faces: Faces = (),
    moves: Sequence[Move] = (),
    afterwards: Afterwards | None = None,
) -> None:
    referee = Referee(start, faces, recogniser=Memory(app.store), attended=True)
    log = MatchLog(History(app.store), start)
    referee.journal = log.note
    if moves:
        referee.resume(Entry(move, Origin.TAP) for move in moves)
    _open(app, referee, faces, log, afterwards)


def resume_match(app: Shell, match: StoredMatch, afterwards: Afterwards | None = None) -> None:
    referee = Referee(match.start, recogniser=Memory(app.store), attended=True)
    take_up(referee, match, log := MatchLog(History(app.store), match.start, match))
    _open(app, referee, (), log, afterwards)


def _open(app: Shell, referee: Referee, faces: Faces, log: MatchLog, afterwards: Afterwards | None) -> None:
    start = referee.start.but(edition=EDITION)  # A rematch is a new match, under the mended rules.

    def usual(game: Game) -> list[Button]:
        return [
            Button("Home", app.home, icon="back"),
            Button("Save a deck", partial(offer_to_save, app, game), icon="cards"),
            Button(
                "Rematch!", partial(open_match, app, start, faces), look.GOLD, icon="again", size=30, grow=1.6
            ),
        ]

    def recorder(camera: Camera) -> Recorder | None:
        if not (folder := app.recordings):
            return None
        return Recorder(unused(folder) if any(folder.glob("*")) else folder, camera.rig)

    equipment = Equipment(
        referee, partial(_camera, app), log, afterwards or usual, mat=app.mat, recorder=recorder
    )
    app.open_over_home(MatchPage(app, equipment))


def _camera(app: Shell) -> Camera | None:
    try:
        return Camera(opener, chosen_rig(app)) if (opener := camera_opener(app)) else None
    except InputError as error:
        app.toast(f"Playing by touch: {error}")
        return None


def open_demo(app: Shell, stage: Callable[[], Table] = staged) -> None:
    def show(table: Table) -> None:
        camera = Camera(lambda: table.source, table.rig)
        equipment = Equipment(table.referee, lambda: camera, None, afterwards, table.caption, table.mat)
        if app.page is asked_from:
            app.open_over_home(MatchPage(app, equipment))

    def afterwards(_: Game) -> list[Button]:
        return [Button("Now you play!", app.home, look.GOLD, icon="play", size=30)]

    asked_from = app.page
    app.toast("Setting up the demo's table")
    app.in_background(stage, show)
