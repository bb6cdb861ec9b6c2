"""The best view of the table so far, from every card and ball seen on it."""

import logging
from dataclasses import dataclass, field, replace

import numpy as np

from calibration.arrays import mapped
from calibration.distortion import Distortion
from calibration.fields import field_in_view, field_view
from calibration.plane import Plane, fit_plane
from calibration.rig import Rig, RigError
from calibration.view import View
from models.pictures import Points
from vision.self_calibration.spotting import Spotted

_UNLIKE_A_CARD = 45  # The surprise of a plane from one thing, or the rise in it from one more.
_MISSHAPEN = 0.2  # In the logarithm of a card's length over its width. No card in use is so far out.
_ENOUGH_CARDS = 4
_ENOUGH_BALLS = 24
_RIVALS_KEPT = 4
OFF_CENTRE_MM = 130
_log = logging.getLogger(__name__)


@dataclass(eq=False)
class TableFit:
    """Things that agree on being cards on one table. A phone laid down first starts a rival fit."""

    rig: Rig
    first: Spotted
    plane: Plane
    cards: list[Points]
    balls: list[Points] = field(default_factory=list)
    arrivals: int = 0  # Of its cards, those that were seen to come.
    middle: Points | None = None  # Of the field, in pixels: refining leaves it where it is.
    played_on: bool = False  # From then on gates place the field, since `cards` may be decks and piles.

    @property
    def settled(self) -> bool:
        return len(self.cards) >= _ENOUGH_CARDS

    def takes(self, spotted: Spotted) -> bool:
        """Adds the card, unless it contradicts the others."""
        corners = spotted.corners
        plane = fit_plane(self.rig, [*self.cards, corners], self.balls)
        shapes = (np.log(max(each) / min(each)) for each in (plane.card_mm, self.rig.card_mm))
        if plane.surprise - self.plane.surprise > _UNLIKE_A_CARD or np.ptp([*shapes]) > _MISSHAPEN:
            return False
        self.cards, self.plane, self.arrivals = [*self.cards, corners], plane, self.arrivals + spotted.arrived
        return True

    def add_balls(self, boxes: list[Points]) -> bool:
        """Whether more were wanted. Three sightings along one roll tell as much as all of them."""
        if len(self.balls) >= _ENOUGH_BALLS:
            return False
        self.balls += [boxes[0], boxes[len(boxes) // 2], boxes[-1]]
        self.plane = fit_plane(self.rig, self.cards, self.balls)
        return True

    def follow_camera(self, old: View, new: View) -> None:
        def moved(pixels: Points) -> Points:
            return new.to_pixel(old.to_table(pixels))

        self.cards, self.balls = [moved(card) for card in self.cards], [moved(box) for box in self.balls]
        self.first = replace(
            self.first, corners=self.cards[0], arm=None if self.first.arm is None else moved(self.first.arm)
        )
        self.middle = None if self.middle is None else moved(self.middle)
        self.plane = replace(self.plane, matrix=new.matrix @ np.linalg.inv(old.matrix) @ self.plane.matrix)

    def as_rig(self) -> Rig:
        placed = field_in_view(self.rig, self.plane.matrix, self._field_middle(), self._along())
        return replace(placed, card_mm=(round(self.plane.card_mm[0], 1), round(self.plane.card_mm[1], 1)))

    def view(self, like: View) -> View:
        return field_view(self.rig, self.plane.matrix, self._field_middle(), self._along(like), like.field_mm)

    def _flat(self, pixels: Points | list[Points]) -> Points:
        straight = Distortion(self.rig.lens, self.rig.picture).straightened(np.asarray(pixels))
        return mapped(np.linalg.inv(self.plane.matrix), straight)

    def _field_middle(self) -> Points:
        """People aim a camera at the field. Where the cards lie well off that aim, they are believed."""
        cards = np.median(np.mean(self.cards, axis=1), axis=0)
        aim = np.array(self.rig.picture) / 2 if self.middle is None else self.middle
        off_centre = np.linalg.norm(self._flat(cards) - self._flat(aim)) > OFF_CENTRE_MM
        self.middle = cards if off_centre and not self.played_on else aim
        return self._flat(self.middle)

    def _along(self, like: View | None = None) -> Points:
        """Cards lie lengthwise between the players, and the first player lays the first."""
        corners = self._flat(self.first.corners)
        sides = corners[1:3] - corners[:2] + corners[2:] - corners[[3, 0]]
        along = max(sides, key=np.linalg.norm)
        if like:
            behind = self._flat(like.to_pixel(like.middle + np.array([[0, 0], [-50, 0]])))
            away = behind[0] - behind[1]
        else:
            away = np.ones(2) if self.first.arm is None else corners.mean(0) - self._flat(self.first.arm)
        return np.asarray(along if along @ away >= 0 else -along)


class TableFinder:
    def __init__(self, rig: Rig) -> None:
        self._rig = rig
        self._fits: list[TableFit] = []

    @property
    def best(self) -> TableFit | None:
        """The one with the most cards that were seen to come, then the most of all, then the oldest."""
        return max(self._fits, key=lambda fit: (fit.arrivals, len(fit.cards)), default=None)

    def add(self, spotted: Spotted) -> None:
        by_size = sorted(self._fits, key=lambda fit: -len(fit.cards))
        if any(fit.takes(spotted) for fit in by_size):
            return
        fit = TableFit(
            self._rig,
            spotted,
            fit_plane(self._rig, [spotted.corners]),
            [spotted.corners],
            arrivals=int(spotted.arrived),
        )
        try:
            fit.as_rig()
        except RigError as refusal:
            _log.debug("A card gives no table: %s", refusal)
            return
        if fit.plane.surprise < _UNLIKE_A_CARD:
            self._fits = [*by_size[:_RIVALS_KEPT], fit]

    def keep_only(self, fit: TableFit | None) -> None:
        self._fits = [fit] if fit else []
