"""Watching with no rig: start when the first card lies, and sharpen the view as more comes."""

import numpy as np

from calibration.arrays import rectangle
from calibration.rig import Rig
from models.pictures import Points
from vision.detector import Detector
from vision.events import Kind, TableEvent
from vision.self_calibration.finder import Reading, TableFinder
from vision.self_calibration.spotting import CardSpotter, from_straight_above
from vision.sources import Frame
from vision.steadying import Steadier
from vision.watcher import Watcher

_CARD_AREA_MM = (320, 300)
_WORTH_IT_MM = 3  # The least change of shape, over the card area, for which the watcher is disturbed.
_FEWEST_SIGHTINGS = 5


class SelfCalibrating:
    """Until the first card lies, `watcher` is a stand-in that sees nothing."""

    def __init__(self, rig: Rig, first: Frame) -> None:
        self._detector = Detector()
        self._finder = TableFinder(rig)
        self.watcher = Watcher(from_straight_above(rig.picture), first, self._detector)
        self._spotter = CardSpotter(first)
        self._steadier: Steadier | None = None
        self.reading: Reading | None = None
        self._view = self.watcher.view  # In which the reading's pixels were taken.
        self._roll: list[Points] = []
        self._news = False

    @property
    def note(self) -> str:
        return self._steadier.note if self._steadier else "Lay the first Gate Card, and the table is found"

    def see(self, frame: Frame) -> list[TableEvent]:
        events = self._steadier.see(frame) if self._steadier else []
        if frame.stale or (self._steadier and not self._steadier.steady):
            return events
        if self.reading:
            self._follow(self.reading, frame, events)
        if not (self.reading and self.reading.settled):
            for spotted in self._spotter.see(frame):
                self._finder.add(spotted)
                self._news = True
        if (best := self._finder.best) and best is not self.reading:
            events += self._start(best, frame)
        elif best and self._news and self.watcher.calm.t == frame.t:
            self._refine(best)
        return events

    def _start(self, reading: Reading, frame: Frame) -> list[TableEvent]:
        """Whatever an outvoted reading took for cards was none."""
        cards = self.watcher.cards.on_field
        taken = [TableEvent(frame.t, Kind.CARD_TAKEN, at=card.centre, card_id=card.id) for card in cards]
        bare = Frame(frame.t, reading.first.before.picture)
        self.watcher = Watcher(reading.as_rig(), bare, self._detector)
        self.watcher.resume(self.watcher.view, bare)
        self._steadier = Steadier(self.watcher, frame)
        self.reading, self._view, self._news = reading, self.watcher.view, False
        return taken

    def _follow(self, reading: Reading, frame: Frame, events: list[TableEvent]) -> None:
        if self.watcher.view is not self._view:
            reading.follow_camera(self._view, self.watcher.view)
            self._finder.keep_only(reading)
            self._spotter.begin(frame)
            self._view, self._roll = self.watcher.view, []
        if any(event.kind is Kind.STAND and event.open for event in events):
            self._finder.keep_only(reading)  # Only a Gate Card opens a ball.
        balls, self._roll = self._roll, self.watcher.balls
        if len(balls) >= _FEWEST_SIGHTINGS and not self._roll:
            self._news |= reading.add_balls(balls)

    def _refine(self, reading: Reading) -> None:
        self._news, old = False, self.watcher.view
        view = reading.view(old)
        area = old.middle + rectangle(_CARD_AREA_MM) - np.divide(_CARD_AREA_MM, 2)
        if np.linalg.norm(view.to_table(old.to_pixel(area)) - area, axis=1).max() > _WORTH_IT_MM:
            self.watcher.replot(view)
            self._view = view
