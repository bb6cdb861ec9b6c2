"""A frame whose place over the table and whose exposure are known."""

from dataclasses import dataclass, field

import cv2
import numpy as np

from calibration.arrays import mapped, scaling, size_of
from calibration.rig import Size
from calibration.view import View
from models.classes import BEYOND_PHOTO, CROP_MM, CROP_PX
from models.pictures import Picture, Points
from vision.pyramid import Pyramid

BALL_RADIUS_MM = 15.0
CLIPPED = 248
_NOTICEABLE_GAIN = 0.015


def evened(picture: Picture, gain: Points) -> Picture:
    return picture if np.abs(gain - 1).max() < _NOTICEABLE_GAIN else cv2.transform(picture, np.diag(gain))


@dataclass(frozen=True, eq=False)
class SteadyFrame:
    t: float
    pyramid: Pyramid
    view: View
    gain: Points = field(default_factory=lambda: np.ones(3))
    first: "SteadyFrame | None" = None  # The table as it first was, which shows the segmenter what has come.
    before: "SteadyFrame | None" = None  # The last with nothing stirring by the cards, for the detector.

    @property
    def white(self) -> Points:
        """The levels at which its channels clip, once evened."""
        return np.asarray(np.minimum(CLIPPED * self.gain, 255))

    def beneath(self, place: Points) -> Points:
        """Where a ball touches the table, if its middle hides that place."""
        return self.view.to_table(self.view.to_pixel(place), BALL_RADIUS_MM)

    def behind(self, at: Points, height: float = BALL_RADIUS_MM) -> Points:
        """The place that is hidden by a point so high above `at`."""
        return self.view.to_table(self.view.to_pixel(at, height))

    def flat(self, onto_table: Points, size: Size) -> Picture:
        """A piece of the table from above, grey where it is out of the picture."""
        mm_per_px = np.sqrt(abs(np.linalg.det(onto_table)))
        picture = self.pyramid.shrunk(
            mm_per_px * self.view.px_per_mm(mapped(onto_table, np.divide(size, 2))) * 0.85
        )
        return evened(self.view.from_above(picture, onto_table, size, BEYOND_PHOTO), self.gain)

    def flat_pair(self, onto_table: Points, size: Size) -> tuple[Picture, Picture | None]:
        """Now and at first."""
        return self.flat(onto_table, size), self.first.flat(onto_table, size) if self.first else None

    def upright(self, at: Points, zoom: float = 1, side: int = CROP_PX) -> tuple[Picture, Points]:
        """The detector's crop round a ball at `at`, upright, and the 3x3 map from it to the frame."""
        linear = self.view.upright(at) * zoom * CROP_MM / CROP_PX
        corner = self.view.to_pixel(at, BALL_RADIUS_MM) - linear @ [(side - 1) / 2, (side - 1) / 2]
        mapping = np.vstack([np.c_[linear, corner], [0, 0, 1]])
        picture = self.pyramid.shrunk(0.8 * np.abs(linear).max())
        within = (scaling(np.divide(size_of(picture), self.view.picture)) @ mapping)[:2]
        how = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        crop = cv2.warpAffine(picture, within, (side, side), None, how, cv2.BORDER_REPLICATE)
        return evened(crop, self.gain), mapping


@dataclass(frozen=True, eq=False)
class FirstPicture:
    """The table before the game, which the camera may since have swayed from."""

    pyramid: Pyramid
    sway: Points = field(default_factory=lambda: np.eye(3))  # From a pixel now to the same place in it.

    @classmethod
    def of(cls, first: SteadyFrame, now: View) -> "FirstPicture":
        return cls(first.pyramid, first.view.matrix @ np.linalg.inv(now.matrix))

    def under(self, view: View) -> SteadyFrame:
        """With the same millimetres as a view of the present picture."""
        return SteadyFrame(
            0, self.pyramid, view.swayed(np.linalg.solve(view.matrix, self.sway @ view.matrix))
        )
