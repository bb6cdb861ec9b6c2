"""A source, a watcher and a referee at work together, for the terminal and the screen alike."""

from collections.abc import Generator
from contextlib import closing
from dataclasses import dataclass

from calibration.rig import Rig
from companion.referee.record import Call
from companion.referee.referee import Referee
from vision.sources import Frame, Source
from vision.watcher import Watcher
from vision.watching import watch


@dataclass(frozen=True)
class Table:
    """Everything that a refereed game needs."""

    referee: Referee
    rig: Rig
    source: Source
    caption: str = ""


@dataclass(frozen=True)
class Moment:
    frame: Frame
    watcher: Watcher
    calls: list[Call]


def officiate(table: Table) -> Generator[Moment, None, None]:
    """A moment for each frame, until the game is finished or the source ends."""
    moment, referee = None, table.referee
    with closing(watch(table.source, table.rig)) as watching:
        for frame, watcher, events in watching:
            moment = Moment(frame, watcher, [call for event in events for call in referee.see(event)])
            yield moment
            if referee.game.finished:
                return
    if moment:
        yield Moment(moment.frame, moment.watcher, referee.finish())
