"""Watching with no rig: start when the first card lies, and sharpen the view as more comes."""

import math

import numpy as np

from calibration.arrays import rectangle
from calibration.rig import Rig
from calibration.view import View
from models.pictures import Points
from vision.detection.segmenter import Segmenter
from vision.observations import Kind, Observation
from vision.self_calibration.finder import OFF_CENTRE_MM, TableFinder, TableFit
from vision.self_calibration.spotting import CardSpotter, holds
from vision.self_calibration.sway import Sway
from vision.settings import Settings
from vision.sources import Frame
from vision.stabilise.steady_frame import FirstPicture
from vision.tracking.track import Track

_CARD_AREA_MM = (320, 300)
_WORTH_IT_MM = 5  # The least change of shape, over the card area, for which the watcher is disturbed.
_FEWEST_SIGHTINGS = 4


class SelfCalibration:
    def __init__(self, rig: Rig, first: Frame, segmenter: Segmenter, settings: Settings) -> None:
        self.sway = Sway(first, settings)
        self._finder, self._spotter = TableFinder(rig), CardSpotter(first, segmenter)
        self.fit: TableFit | None = None  # The one in use.
        self._view: View | None = None  # In which the fit's pixels were taken.
        self._news = False
        self._opened_at: Points | None = None  # The pixel at which a toy last did.
        self._roll: Track | None = None

    @property
    def _proven(self) -> bool:
        return self._opened_at is not None

    def see(
        self,
        frame: Frame,
        first: FirstPicture,
        view: View | None,
        events: list[Observation],
        rolls: list[Track],
    ) -> None:
        fit = self.fit
        for event in events:
            if fit and view and event.at and event.kind is Kind.STAND and event.is_open:
                self._finder.keep_only(fit)  # Only a Gate Card opens a ball.
                self._opened_at = view.to_pixel(np.array(event.at))
        if (
            fit
            and view
            and self._roll
            and self._roll not in rolls
            and len(self._roll.balls) >= _FEWEST_SIGHTINGS
        ):
            self._follow(view)
            boxes = [view.to_pixel(ball.box) for ball in self._roll.balls]
            self._news |= fit.add_balls([np.array([box.min(0), box.max(0)]) for box in boxes])
        self._roll = rolls[0] if rolls else None
        if not (rolls or (fit and ((fit.settled and fit.arrivals) or (self._proven and len(fit.cards) > 1)))):
            for spotted in self._spotter.see(frame, first):
                self._follow(view)
                self._finder.add(spotted)
                self._news = True

    def pointed_out(self, frame: Frame, pixel: Points) -> None:
        """For a tap while no card is in play, when the table found so far may be a phone's or a coaster's."""
        if not self._proven and (spotted := self._spotter.pointed_out(frame, pixel)):
            self._finder.keep_only(None)
            self._finder.add(spotted)

    def new_table(self) -> Rig | None:
        """A rig, when the first card lies, or when more cards agree on another table than on this one."""
        if not (best := self._finder.best) or best is self.fit:
            return None
        if self._opened_at is not None and not any(holds(card, self._opened_at) for card in best.cards):
            return None  # This one may have been fitted to half a card, but the game is played on it.
        rig = best.as_rig()
        self.fit, self._view, self._news = best, None, False
        return rig

    def better_view(self, old: View, gates: list[Points]) -> View | None:
        """`gates` are the places of the cards that are known to be in play."""
        self._view = self._view or old
        if self.fit and gates:
            self.fit.played_on = True
            if min(math.dist(at, old.middle) for at in gates) > OFF_CENTRE_MM:
                self._follow(old)
                self.fit.middle, self._news = old.to_pixel(np.mean(gates, axis=0)), True
        if not (self.fit and self._news):
            return None
        self._follow(old)
        self._news, view = False, self.fit.view(old)
        area: Points = old.middle + rectangle(_CARD_AREA_MM) - np.divide(_CARD_AREA_MM, 2)
        if np.linalg.norm(view.to_table(old.to_pixel(area)) - area, axis=1).max() < _WORTH_IT_MM:
            return None
        self._view = view
        return view

    def _follow(self, view: View | None) -> None:
        """Brings the fit's pixels to where a camera that has swayed now shows them."""
        if self.fit and view and self._view and view is not self._view:
            self.fit.follow_camera(self._view, view)
            self._view = view
