"""Refereeing a source from start to finish with no screen, as fast as it can be read."""

from collections.abc import Callable
from contextlib import closing

from companion.live.game_recording import Recorder
from companion.live.loop import GameCamera, Loop, Moment, Table
from companion.live.session import Job, Session, State


def referee_through(
    table: Table,
    told: Callable[[State], object],
    shown: Callable[[Moment], object],
    recorder: Recorder | None = None,
) -> Loop:
    """It stops once the game is decided. The loop says how far it got, and of any failure."""

    def do(job: Job) -> None:
        told(state := session.do(job).result())
        if state.decided:
            loop.stop()

    with closing(Session(table.referee)) as session:
        camera = GameCamera(lambda: table.source, table.rig, paced=False, lessons=table.lessons)
        loop = Loop(session, camera, table.mat, do, shown, recorder)
        loop.watch()
    return loop
