"""One toy at rest: where it stands, whether it is open, and its colour, from all that is known of it."""

import math
from dataclasses import dataclass, field

import cv2
import numpy as np

from calibration.arrays import rectangle
from models.classes import ATTRIBUTES
from models.pictures import Picture, Points
from vision.detection.roundness import roundness
from vision.detection.toys import ToySighting
from vision.plan import Plan
from vision.stabilise.steady_frame import BALL_RADIUS_MM
from vision.tracking.odds import chance_of, log_odds_of
from vision.tracking.snapshot import Snapshot
from vision.tracking.track import Track, nearest_on_step
from vision.tracking.weights import log_odds

OPENS_OFF_CARDS = 0.12  # Only steel opens a ball, though an open one may skid off.
_BALL_ERROR_MM, _BOX_ERROR_MM = 2.2, 6.5  # From overhead; a low camera stretches both.
_ROUNDNESS = 0.5, 0.8  # Of a usual open toy, and of a ball.
_USUAL_TOY_MM = 46.0
_PORTRAIT_PX, _NUDGE_PX = 24, 10
_HOP_MM = 6  # How far its springs throw a toy as it opens.
_SWERVE = 0.1  # How far a ball strays sideways, as a share of the way that it goes unseen.
# The detector overlooks a black open toy four times as often as any other.
_HIDING = np.where(np.array(ATTRIBUTES) == "darkus", 4, 1)


@dataclass(eq=False)
class Toy:
    seen: ToySighting
    at: Points
    error: float  # One standard deviation of `at`, in millimetres.
    open: float
    colours: Points
    chance: float
    since: float  # When it was first seen there.
    portrait: Picture
    disturbed: bool = False
    called: bool = False  # Its coming has been.
    dragged: dict[int, float] = field(default_factory=dict)  # How far each card moved as it came.

    @classmethod
    def sighted(cls, seen: ToySighting, chance: float, look: Snapshot) -> "Toy":
        overhead = _BOX_ERROR_MM if seen.open > 0.5 else _BALL_ERROR_MM
        error = overhead / math.sin(look.frame.view.elevation(seen.at))
        return cls(seen, seen.at, error, seen.open, seen.colours, chance, look.t, portrait(seen, look))

    def likeness(self, look: Snapshot) -> float:
        """How well its portrait matches what is at about its place now, up to 1."""
        around = portrait(self.seen, look, len(self.portrait) + 2 * _NUDGE_PX)
        return float(cv2.matchTemplate(around, self.portrait, cv2.TM_CCOEFF_NORMED).max())

    def opening_cues(self, look: Snapshot) -> dict[str, float]:
        seen = self.seen
        return {
            "detector": log_odds_of(seen.open, 6 * min(1.5 * seen.strength, 1)),
            "strength": seen.strength,
            "outline": float(np.interp(roundness(_crop(seen, look)), _ROUNDNESS, (1, -1))),
        }

    def judge_opening(self, look: Snapshot) -> None:
        """For a toy on a card. The detector takes a round open one for a ball."""
        self.open = chance_of(log_odds("open", self.opening_cues(look)))

    def end(self, roll: Track) -> None:
        """Sharpens its place and colour by those of the roll that it ended."""
        seen, plain = self.seen, [each for each in roll.sightings if each.ball]
        colours = (
            (seen.colours * seen.strength + 0.1) * (roll.colours + 0.1) * (1 if seen.strength else _HIDING)
        )
        self.colours = colours**1.5 / (colours**1.5).sum()
        if self.open < 0.5 or len(plain) < 2:
            return
        # An open toy's box is lopsided, but it stands on its ball's last stretch, and likelier early on it.
        start, stretch = plain[-1].at, roll.last_stretch
        along = float(np.hypot(*stretch)) / 3.5
        trust = along**2 / (along**2 + self.error**2)
        stopped = nearest_on_step(trust * seen.at + (1 - trust) * (start + stretch / 3), start, stretch)
        # A ball that was seen to stop outweighs even a box that takes in its neighbour.
        if math.dist(stopped, seen.at) < (3.5 if along > _BALL_ERROR_MM else 6) * self.error:
            astray = (_SWERVE * math.dist(stopped, start)) ** 2 + _HOP_MM**2
            self.at = stopped + (seen.at - stopped) * astray / (astray + self.error**2)
            self.error *= math.sqrt(astray / (astray + self.error**2) + trust / 2)


def _crop(seen: ToySighting, look: Snapshot) -> Picture:
    return look.frame.upright(look.frame.beneath(seen.middle))[0]


def portrait(seen: ToySighting, look: Snapshot, side: int = _PORTRAIT_PX) -> Picture:
    """The toy's middle, at about a pixel a millimetre."""
    crop = _crop(seen, look)
    rim = (len(crop) - side) // 2
    return cv2.blur(crop[rim:-rim, rim:-rim], (2, 2))


def presumed(roll: Track, look: Snapshot) -> ToySighting:
    """A toy where a roll ended, though the detector sees none. An open one hides better."""
    # A ball that was plain to see there a moment ago would still be.
    return presumed_at(roll.end, look, 0.98 if roll.seen_to_stop else 0.85, roll.colours)


def presumed_at(at: Points, look: Snapshot, opened: float, colours: Points) -> ToySighting:
    view, size = look.frame.view, np.full(2, _USUAL_TOY_MM)
    corners = view.to_pixel(at, BALL_RADIUS_MM) + (rectangle(size) - size / 2) @ view.upright(at).T
    return ToySighting(at, view.to_table(corners), 0, opened, colours)


def cells_behind(seen: ToySighting, plan: Plan) -> Picture:
    across, down = np.abs(seen.place_in_box(plan.places)).transpose(2, 0, 1)
    return np.asarray((np.maximum(across, down) < 0.4) | plan.near(seen.middle, 12))
