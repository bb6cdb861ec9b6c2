"""A source, a watcher, a mat and a referee at work together in the terminal."""

from collections.abc import Generator
from contextlib import closing
from dataclasses import dataclass

from calibration.rig import Rig
from companion.fusion import Fusion
from companion.referee.record import Call
from companion.referee.referee import Referee
from firmware_bridge.mat import Mat
from vision.events import TableEvent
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
    mat: Mat | None = None  # Whoever opened it closes it.


@dataclass(frozen=True)
class Moment:
    frame: Frame
    watcher: Watcher
    events: list[TableEvent]
    calls: list[Call]


def officiate(table: Table) -> Generator[Moment, None, None]:
    """A moment for each frame, until the game is finished or the source ends."""
    moment, referee = None, table.referee
    fusion = Fusion(table.mat) if table.mat else None
    with closing(watch(table.source, table.rig)) as watching:
        for frame, watcher, seen in watching:
            events = fusion.see(frame.t, seen) if fusion else seen
            calls = [Call(frame.t, (remark,)) for remark in fusion.news()] if fusion else []
            if events:
                referee.seat_players(watcher.view.headings)
            calls += [call for event in events for call in referee.see(event)]
            yield (moment := Moment(frame, watcher, events, calls))
            if referee.game.finished:
                return
    if moment:
        held = fusion.finish(moment.frame.t) if fusion else []
        calls = [call for event in held for call in referee.see(event)]
        yield Moment(moment.frame, moment.watcher, held, calls + referee.finish())
