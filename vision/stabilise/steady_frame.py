"""A frame whose place over the table and whose exposure are known."""

from dataclasses import dataclass, field

import cv2
import numpy as np

from calibration.arrays import mapped, scaling, size_of
from calibration.rig import Size
from calibration.view import View
from models.classes import BEYOND_PHOTO, CROP_MM, CROP_PX
from models.pictures import Picture, Points

BALL_RADIUS_MM = 15.0
CLIPPED = 248
_NOTICEABLE_GAIN = 0.015


class Pyramid:
    """A picture and its halvings, each made when first wanted. Sampling alone would break fine print up."""

    def __init__(self, picture: Picture) -> None:
        self._levels = [picture]

    def shrunk(self, times: float) -> Picture:
        """The level nearest to so many times smaller."""
        level = max(int(np.log2(times) + 0.4), 0)
        while len(self._levels) <= level:
            height, width = self._levels[-1].shape[:2]
            even = self._levels[-1][: height - height % 2, : width - width % 2]
            self._levels.append(cv2.resize(even, (width // 2, height // 2), interpolation=cv2.INTER_AREA))
        return self._levels[level]


def evened(picture: Picture, gain: Points) -> Picture:
    return picture if np.abs(gain - 1).max() < _NOTICEABLE_GAIN else cv2.transform(picture, np.diag(gain))


@dataclass(frozen=True, eq=False)
class SteadyFrame:
    t: float
    pyramid: Pyramid
    view: View
    gain: Points = field(default_factory=lambda: np.ones(3))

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

    def upright(self, at: Points, zoom: float = 1) -> tuple[Picture, Points]:
        """The detector's crop round a ball at `at`, upright, and the 3x3 map from it to the frame."""
        linear = self.view.upright(at) * zoom * CROP_MM / CROP_PX
        corner = self.view.to_pixel(at, BALL_RADIUS_MM) - linear @ [(CROP_PX - 1) / 2, (CROP_PX - 1) / 2]
        mapping = np.vstack([np.c_[linear, corner], [0, 0, 1]])
        picture = self.pyramid.shrunk(0.8 * np.abs(linear).max())
        within = (scaling(np.divide(size_of(picture), self.view.picture)) @ mapping)[:2]
        how = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        crop = cv2.warpAffine(picture, within, (CROP_PX, CROP_PX), None, how, cv2.BORDER_REPLICATE)
        return evened(crop, self.gain), mapping
