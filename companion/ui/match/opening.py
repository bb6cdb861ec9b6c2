"""Starting a match: a new one, a stored one, or the demo."""

from collections.abc import Sequence
from functools import partial

from companion.collection import Memory
from companion.history import History, MatchLog, StoredMatch
from companion.referee.officiating import Table
from companion.referee.recognising import Faces
from companion.referee.record import Entry, Origin
from companion.referee.referee import Referee
from companion.rules import Game, Move
from companion.ui.kit import Button, Shell, look
from companion.ui.match.decks import offer_to_save
from companion.ui.match.feed import Camera
from companion.ui.match.page import LONG_AGO, MatchPage, Sitting


def open_match(app: Shell, start: Game, faces: Faces = (), moves: Sequence[Move] = ()) -> None:
    _open(app, start, faces, [Entry(move, Origin.TAP, LONG_AGO) for move in moves], None)


def resume_match(app: Shell, match: StoredMatch) -> None:
    list(match.games())  # Moves that cannot be played must be refused, not dropped and then saved over.
    entries = [Entry(each.move, Origin(each.origin), LONG_AGO) for each in match.moves]
    _open(app, match.start, (), entries, match)


def _open(app: Shell, start: Game, faces: Faces, entries: list[Entry], stored: StoredMatch | None) -> None:
    def referee(entries: Sequence[Entry]) -> Referee:
        return Referee(start, faces, recogniser=Memory(app.store), attended=True, entries=entries)

    def afterwards(game: Game) -> list[Button]:
        return [
            Button("Home", app.home, icon="back"),
            Button("Save a deck", partial(offer_to_save, app, game), icon="cards"),
            Button(
                "Rematch!", partial(open_match, app, start, faces), look.GOLD, icon="again", size=30, grow=1.6
            ),
        ]

    log = MatchLog(History(app.store), start, stored)
    app.open_over_home(MatchPage(app, Sitting(referee, partial(_camera, app), log, afterwards, entries)))


def _camera(app: Shell) -> Camera | None:
    return Camera(app.source, app.rig) if app.source else None


def open_demo(app: Shell) -> None:
    def stage() -> Table:
        from companion.demo.game import staged  # Slow, and seldom wanted.

        return staged()

    def show(table: Table) -> None:
        camera = Camera(lambda: table.source, table.rig)
        if app.page is asked_from:
            app.open_over_home(
                MatchPage(
                    app,
                    Sitting(lambda _: table.referee, lambda: camera, None, afterwards, caption=table.caption),
                )
            )

    def afterwards(_: Game) -> list[Button]:
        return [Button("Now you play!", app.home, look.GOLD, icon="play", size=30)]

    asked_from = app.page
    app.toast("Setting up the demo's table")
    app.in_background(stage, show)
