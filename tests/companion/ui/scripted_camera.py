"""A camera whose observations the tests write. It stands in for all of vision but the reading of print."""

import queue
from dataclasses import replace

import cv2
import numpy as np

from calibration.rig import Rig
from calibration.view import View
from companion.live import loop
from companion.presenter.match import feed
from vision.observations import Layout
from vision.pipeline import Scene
from vision.sources import Frame

PICTURE = np.full((200, 380, 3), 90, np.uint8)


class Camera:
    live, seconds = True, None

    def __init__(self, players, monkeypatch):
        self._players, self._due, self._t = players, queue.Queue(), 0.0
        self._table, self.hand_in_view = Layout(), False
        self.film(PICTURE, (0, 0, 380, 200))
        players.app.source = lambda: self
        monkeypatch.setattr(loop, "watch", self._watch)
        monkeypatch.setattr(feed, "_STOP_S", 60)  # A loop that outlived its game would take the next one's.

    def film(self, picture, field):
        """A table of 760 x 400 mm lies between those two corners."""
        left, top, right, bottom = field
        corners = (left, top), (right, top), (right, bottom), (left, bottom)
        self.picture, self._view = picture, View.of(Rig(picture.shape[1::-1], corners, (760, 400)))

    def paint(self, card_id, face):
        """The face lies where that card does."""
        outline = next(card.outline for card in self._table.cards if card.id == card_id)
        small = cv2.resize(face, (180, 285), interpolation=cv2.INTER_AREA)
        picture, mapping = self.picture.copy(), self._view.matrix @ outline.onto_table((180, 285))
        cv2.warpPerspective(small, mapping, picture.shape[1::-1], picture, borderMode=cv2.BORDER_TRANSPARENT)
        self.picture = picture

    def frames(self):
        """For the camera page's preview."""
        yield Frame(0.0, PICTURE)

    def _watch(self, *_, lessons):
        self._table, self.lessons = Layout(), lessons
        while True:
            try:
                seen = self._due.get(timeout=0.1)
            except queue.Empty:
                self._t += 0.3 * (self.hand_in_view or self._is_reading)
                yield Frame(self._t, self.picture), self._scene, []
                continue
            try:
                if isinstance(seen, Exception):
                    raise seen
                self._t, self._table = self._t + 1, seen.table or self._table
                yield Frame(self._t, self.picture), self._scene, [replace(seen, t=self._t)]
            finally:
                self._due.task_done()

    @property
    def _scene(self):
        return Scene(self._view, self._table, hand_in_view=self.hand_in_view)

    @property
    def _is_reading(self):
        return bool((match := self._players.match) and match.state.is_reading)

    def sees(self, *observations):
        for seen in observations:
            self._due.put(seen)
        self._players.wait(lambda: not self._due.unfinished_tasks)
        self._players.catch_up()
        self._players.wait(lambda: not self._is_reading)
