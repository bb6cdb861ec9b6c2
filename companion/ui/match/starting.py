"""The app's table, whose match is shown whoever starts it."""

from collections.abc import Callable
from functools import partial

from kivy.clock import Clock

from companion.collection.backs import lessons_from
from companion.common.messages import say
from companion.demo.game import staged
from companion.live.loop import GameCamera, Table
from companion.presenter.club.tables import ClubTables
from companion.presenter.table import GameTable, TableSensors
from companion.ui.kit import Shell
from companion.ui.kit.buttons import Action
from companion.ui.match.page import MatchPage
from companion.ui.rig.saved_cameras import camera_opener, chosen_camera, chosen_rig


def table_of(app: Shell) -> GameTable:
    return club_of(app).tables[1]


def club_of(app: Shell) -> ClubTables:
    if not app.club:
        sensors = TableSensors(
            lambda: bool(app.source or chosen_camera(app)),
            partial(_camera, app),
            lambda: app.mat,
            lambda: app.recordings,
        )
        table = GameTable(app.store, partial(_post, app), sensors)
        table.warned.append(app.toast)
        table.listeners.append(partial(_show_match, app, table))
        app.club = ClubTables(table)
        app.serving.follow(app.club)
    return app.club


def open_demo(app: Shell, stage: Callable[[], Table] = staged) -> None:
    def show(table: Table) -> None:
        if app.page is asked_from:
            table_of(app).watch(table)

    asked_from = app.page
    app.toast(say("Setting up the demo's table"))
    app.in_background(stage, show)


def _post(app: Shell, action: Action) -> None:
    Clock.schedule_once(lambda _: app.attempt(action))


def _show_match(app: Shell, table: GameTable) -> None:
    if table.match:
        app.open_over_home(MatchPage(app, table, table.match))
    elif app.pages and isinstance(app.page, MatchPage) and not app.page.has_left:
        app.home()


def _camera(app: Shell) -> GameCamera | None:
    opener = camera_opener(app)
    return GameCamera(opener, chosen_rig(app), lessons=lessons_from(app.store)) if opener else None
