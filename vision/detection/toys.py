"""The detector's boxes as toys on the table."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from calibration.arrays import mapped, rectangle
from models.classes import CROP_MM, CROP_PX
from models.pictures import Points
from vision.detection.detector import FAINTEST, Detection, Detector, overlap
from vision.stabilise.steady_frame import BALL_RADIUS_MM, SteadyFrame

_SECOND_LOOKS = ((0.92, (2, 3)), (1.1, (-3, -2)))  # Zoom, and shift in millimetres.
_SAME_CROP_MM, _MOST_CROPS = 24, 10
_SIDE_BY_SIDE = 0.2  # Of a box: two toys' middles are never closer in the picture.


@dataclass(frozen=True, eq=False)
class ToySighting:
    """Places are on the table, so that they hold however the camera moves."""

    at: Points  # Where it touches, by its box.
    box: Points  # The four corners of what its box hides.
    strength: float
    open: float
    colours: Points
    off_centre: float = 0  # How near it came to the crop's edge, which is 1.

    @cached_property
    def middle(self) -> Points:
        return np.asarray(self.box.mean(0))

    @property
    def cut_off(self) -> bool:
        return self.off_centre > 0.97

    def core(self, share: float = 0.55) -> Points:
        return np.asarray(self.middle + share * (self.box - self.middle))

    @cached_property
    def silhouette(self) -> Points:
        """Its box with the corners cut off, since no toy fills them."""
        rim = [0.78 * self.box[n] + 0.22 * self.box[(n + step) % 4] for n in range(4) for step in (-1, 1)]
        return np.asarray(self.middle + 1.1 * (np.array(rim) - self.middle))

    def place_in_box(self, places: Points) -> Points:
        """From -0.5 to 0.5 across it and down it."""
        return np.asarray(
            (places - self.middle) @ np.linalg.inv([self.box[1] - self.box[0], self.box[3] - self.box[0]])
        )

    def overlap(self, other: "ToySighting") -> float:
        corners = self.place_in_box(other.box) * 100
        return overlap(np.array([[-50, -50], [50, 50]]), np.array([corners.min(0), corners.max(0)]))

    def is_same(self, other: "ToySighting") -> bool:
        """Also true of a wing or a head that was boxed by itself."""
        apart = min(
            np.linalg.norm(one.place_in_box(two.middle)) for one, two in ((self, other), (other, self))
        )
        return bool(
            apart < _SIDE_BY_SIDE or (self.overlap(other) > 0.75 and self.colours @ other.colours > 0.4)
        )

    def through(self, matrix: Points) -> "ToySighting":
        return replace(self, at=mapped(matrix, self.at), box=mapped(matrix, self.box))


def toys_near(
    frame: SteadyFrame,
    at: Points,
    detector: Detector,
    zoom: float = 1,
    side: int = CROP_PX,
    faintest: float = FAINTEST,
) -> list[ToySighting]:
    crop, mapping = frame.upright(at, zoom, side)
    earlier = frame.before.upright(at, zoom, side)[0] if frame.before else None
    return [_on_table(each, frame, mapping, zoom, side) for each in detector.detect(crop, earlier, faintest)]


def toys_around(frame: SteadyFrame, places: list[Points], detector: Detector) -> list[ToySighting]:
    """Places that are close share a crop, and each toy comes from the crop that shows it best."""
    view, centres = frame.view, places[:1]
    for at in places[1:]:
        if np.linalg.norm(
            view.to_pixel(centres) - view.to_pixel(at), axis=1
        ).min() > _SAME_CROP_MM * view.px_per_mm(at):
            centres.append(at)
    found = [each for at in centres[:_MOST_CROPS] for each in toys_near(frame, at, detector)]
    kept: list[ToySighting] = []
    for each in sorted(found, key=lambda each: each.cut_off + 0.3 * each.off_centre - each.strength):
        if not any(each.is_same(other) for other in kept):
            kept.append(each)
    return kept


def confirmed(frame: SteadyFrame, first: ToySighting, detector: Detector) -> ToySighting:
    """The same toy averaged over more crops, which shows a borderline one up."""
    opinions, centre = [first], frame.beneath(first.middle)
    for zoom, shift in _SECOND_LOOKS:
        opinions += [
            each for each in toys_near(frame, centre + shift, detector, zoom) if each.is_same(first)
        ][:1]
    weights = np.array([each.strength for each in opinions]) ** 2

    def mean(name: str) -> Points:
        return np.asarray(np.average([getattr(each, name) for each in opinions], 0, weights))

    strength = sum(each.strength for each in opinions) / (1 + len(_SECOND_LOOKS))
    return ToySighting(mean("at"), mean("box"), strength, float(mean("open")), mean("colours"))


def _on_table(found: Detection, frame: SteadyFrame, mapping: Points, zoom: float, side: int) -> ToySighting:
    low, high = found.box - 0.5
    size = (high - low) * zoom * CROP_MM / CROP_PX
    # A box's middle is half-way up the toy, which shows less from above.
    height = float(np.clip(0.42 * size[1], BALL_RADIUS_MM, 28)) if found.is_open else BALL_RADIUS_MM
    at = frame.view.to_table(mapped(mapping, (low + high) / 2), height)
    box = frame.view.to_table(mapped(mapping, low + rectangle(high - low)))
    off_centre = float(np.abs(found.box / side - 0.5).max() * 2)
    return ToySighting(at, box, found.strength, found.open, found.colours, off_centre)
