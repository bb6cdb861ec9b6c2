"""A camera that goes at the test's pace, so that a busy machine sees what an idle one does."""

import math
import threading

from companion.demo.filming import Film

_STEP_S = 0.5


class SteppedCamera:
    """A rendered scene that stands still at its first frame until it is run."""

    live, seconds = True, None

    def __init__(self, players, director, fps=20):
        self.film, self._players = Film(director, fps), players
        self._allowed, self._done, self._turn = 1, 0, threading.Condition()

    def frames(self):
        try:
            for frame in self.film.frames():
                yield frame
                with self._turn:
                    self._done += 1
                    self._turn.wait_for(lambda: self._done < self._allowed)
        finally:
            self._done = math.inf

    def run(self, until):
        """Half a second at a time, each shown on the screen before the next."""
        while not until():
            assert self._done < math.inf, f"the film is over; the screen says {self._players.texts()}"
            self._allow(self._allowed + _STEP_S * self.film.fps)
            self._players.wait(lambda: self._done >= self._allowed)
            self._players.catch_up()

    def release(self):
        """It runs freely, so that whoever reads it can stop."""
        self._allow(math.inf)

    def _allow(self, frames):
        with self._turn:
            self._allowed = frames
            self._turn.notify_all()
