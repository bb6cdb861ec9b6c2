"""What a place looked like when it was last seen empty: a second cue, beside the networks."""

from dataclasses import dataclass

import cv2
import numpy as np

from calibration.outline import Outline
from models.pictures import Picture, Points
from vision.masks import difference, grown, share, shrunk, where
from vision.patterns import likeness
from vision.plan import PIXEL_MM, Plan
from vision.tracking.sketch import SIZE, Sketch

_FAINTEST = 13
_ALIKE = 0.75  # A correlation.
_DARKEST_SHADE = 0.5


@dataclass(frozen=True)
class Patch:
    outline: Outline
    filled: float  # The share of that box.
    edged: bool  # What has been taken away changes the table too, but leaves no edge.


class Background:
    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        self._picture: Picture = np.zeros((*plan.size[::-1], 3), np.uint8)
        self.known: Picture = np.zeros(plan.size[::-1], np.uint8)

    def learn(self, picture: Picture, empty: Picture) -> None:
        cv2.copyTo(picture, empty, self._picture)
        self.known |= empty

    def restore(self, other: "Background", mask: Picture) -> None:
        self.forget(mask)
        self.learn(other._picture, mask & other.known)

    def draw(self, sketch: Sketch, outline: Outline, mask: Picture) -> None:
        """A card's own picture, at its place. What toys hid of it is not known."""
        onto_plan = self._plan.from_card(outline, SIZE)
        soft = cv2.GaussianBlur(sketch.picture, (3, 3), 0)
        picture, shown = (
            cv2.warpAffine(each, onto_plan, self._plan.size, borderMode=cv2.BORDER_REPLICATE)
            for each in (soft, where(sketch.shown))
        )
        mask = mask & self._plan.covered_by([outline.corners(-PIXEL_MM / 2)])
        self.forget(mask)
        self.learn(picture, mask & where(shown == 255))

    def forget(self, mask: Picture) -> None:
        self.known &= ~mask

    def shows(self, picture: Picture) -> Picture:
        """True for the cells that are known, and are as they were."""
        like = where(difference(picture, self._picture) < _FAINTEST) & self.known
        return self._plan.in_cells(like, 0.75)

    def has_pattern_of(self, picture: Picture, shape: Points) -> bool:
        """Whether a shape shows the same pattern as it did, in whatever light."""
        return likeness(picture, self._picture, self._plan.covered_by([shape]) & self.known) > _ALIKE

    def covered(self, picture: Picture, shape: Points, ignoring: Picture | None = None) -> float | None:
        """The share of a shape that shows something else now, shadows aside. None if it is not known."""
        mask = self._plan.covered_by([shape])
        if ignoring is not None:
            mask[ignoring > 0] = 0
        judged: Picture = mask & self.known
        if cv2.countNonZero(judged) <= cv2.countNonZero(mask) / 2:
            return None
        return share(self._unlike(picture, judged), judged)

    def patches(self, picture: Picture, within: Picture, least_mm2: float) -> list[Patch]:
        """The parts of a mask that show something else now."""
        if not (within := within & self.known).any():
            return []
        solid, found = grown(shrunk(grown(self._unlike(picture, within), 1), 3), 2), []
        for each in cv2.findContours(solid, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)[0]:
            area, box, (x, y) = cv2.contourArea(each), cv2.boxPoints(cv2.minAreaRect(each)), each[:, 0].T
            if area * PIXEL_MM**2 < least_mm2:
                continue
            now, before = (
                difference(grown(p, 1), shrunk(p, 1))[y, x].mean() for p in (picture, self._picture)
            )
            outline = Outline.of_corners(self._plan.to_table(box))
            found.append(Patch(outline, area / cv2.contourArea(box), bool(now > before)))
        return found

    def _unlike(self, picture: Picture, mask: Picture) -> Picture:
        x, y, width, height = cv2.boundingRect(mask)
        window = (slice(max(y - 1, 0), y + height + 1), slice(max(x - 1, 0), x + width + 1))
        now, before = picture[window], self._picture[window]
        new, old = (
            cv2.blur(cv2.cvtColor(each, cv2.COLOR_BGR2GRAY), (5, 5)) + np.float32(2) for each in (now, before)
        )
        shade: Picture = np.clip(new / old, _DARKEST_SHADE, 1.15)[..., None]
        unlike = mask.copy()
        for lit in (before, cv2.convertScaleAbs(before * shade)):
            # The camera's sway and a magnet's snap both shift things by a little.
            near = (cv2.addWeighted(lit, 0.7, spread(lit, 1), 0.3, 0) for spread in (shrunk, grown))
            unlike[window] &= where(
                difference(now, cv2.min(cv2.max(now, next(near)), next(near))) > _FAINTEST
            )
        return unlike
