"""What the segmenter says of the whole table, renewed wherever the table has changed and come to rest."""

import cv2
import numpy as np

from calibration.rig import Point
from models.classes import CARDS, HANDS, SEGMENTER_OUTPUTS, TOYS
from models.pictures import Picture, Points
from vision.detection.segmenter import Segmenter
from vision.masks import widened
from vision.motion.gate import NEVER, MotionGate
from vision.observations import SURE
from vision.plan import Plan
from vision.settings import Settings
from vision.stabilise.steady_frame import SteadyFrame
from vision.tracking.background import Background

_SMALLEST_HAND_CELLS = 14  # A tan toy can pass for a piece of one.
_FINGER_CELLS = 3
_LATELY_S = 1.2


class Segmentation:
    """`cells` always describes the gate's picture of the table at rest."""

    def __init__(self, plan: Plan, gate: MotionGate, segmenter: Segmenter, settings: Settings) -> None:
        self.plan, self.gate, self._segmenter, self._settings = plan, gate, segmenter, settings
        shape = plan.cells[::-1]
        self.cells = np.zeros((*shape, SEGMENTER_OUTPUTS), np.float32)
        self.with_moving = self.cells  # The same, with what was moving at the last look.
        self.ground, self.bare = Background(plan), Background(plan)  # The table with its cards, and without.
        self.hands, self._resting, self._passing, self.known = np.zeros((4, *shape), bool)
        self.visible = np.ones(shape, bool)  # In the picture.
        self._hand_at, self._rested_at, self._changed_at = np.full((3, *shape), NEVER)
        self.quiet = self.clear = self.known  # As they were looked at; and that with no hand near.

    def look(self, frame: SteadyFrame, wanted: Picture, inside: Picture) -> Picture:
        """Gives the pixels that have changed since they were last looked at."""
        wanted = wanted | (
            widened(wanted, _FINGER_CELLS + 1) & self.hands
        )  # Fingers alone look like nothing.
        fresh, seen = self._segmenter.look(frame, self.plan, wanted)
        self.with_moving, self.visible = (
            np.where(seen[..., None], fresh, self.cells),
            self.plan.in_cells(inside, 0.5),
        )
        hands, written = self._hands_in(self.with_moving), seen & self.gate.still()
        self._hand_at[hands & seen] = frame.t
        if (hands & ~self.known).any():  # It may have been in the first picture too.
            self.bare.forget(self.plan.in_pixels(widened(hands & self.bare.shows(self.gate.picture))))
        # What has never been seen to move gets only a moment.
        self._changed_at[written & ~self.known] = (
            frame.t - self._settings.longest_still_hand_s + 2 * _LATELY_S
        )
        self._changed_at[written & self.gate.changed] = frame.t
        self.cells[written], self._resting[written] = fresh[written], hands[written]
        self._passing = hands & seen & ~written
        self.known = self.known | written
        return self.gate.accept(written, inside)

    def keep_up(self, t: float) -> None:
        """To be called on every frame, after any look."""
        if self._resting.any():
            self._resting &= (
                t - cv2.dilate(self._changed_at, np.ones((7, 7))) < self._settings.longest_still_hand_s
            )
            self._hand_at[self._resting] = self._rested_at[self._resting] = t
        self._passing &= self.gate.changed
        self.hands = self._resting | self._passing
        self.quiet = self.known & ~self.gate.changed
        self.clear = self.quiet & ~widened(self.hands | (self.gate.arm_at >= t))

    @property
    def shows_a_hand(self) -> bool:
        """One of the table's own colour may leave a few cells behind that nothing looks at again."""
        return bool(self.hands.sum() >= _SMALLEST_HAND_CELLS)

    def suppose_touched(self, t: float) -> None:
        self._hand_at[:] = self._rested_at[:] = t

    def touched(self, cells: Picture, t: float) -> bool:
        """Whether a hand has lately been on or beside those cells."""
        near = widened(cells)
        return bool(
            near.any() and t - max(self._hand_at[near].max(), self.gate.arm_at[near].max()) < _LATELY_S
        )

    def handled(self, cells: Picture, t: float) -> bool:
        """Whether one has stayed on them. A shot ball, joined to its arm by a shadow, only sweeps over."""
        gate, near = self.gate, widened(cells)
        if not self.touched(cells, t):
            return False
        unseen_arm = t - gate.arm_at[near].max() >= _LATELY_S
        lingered = t - gate.lingered_at[cells].max(initial=NEVER) < _LATELY_S
        rested = t - self._rested_at[near].max() < _LATELY_S
        return bool(unseen_arm or rested or lingered)

    def hand_near(self, cells: Picture, t: float) -> bool:
        """Whether one was seen on or beside those cells at the look of that time."""
        return bool((self._hand_at[widened(cells)] >= t).any())

    def reach(self, at: Points, t: float) -> Point | None:
        """The way in which an arm has lately reached to a place."""
        near = self.plan.near(at, 40) & (t - self.gate.arm_at < 2 * _LATELY_S)
        if not near.any():
            return None
        way = at - self.gate.arm_from[near].mean(0)
        x, y = (way / max(float(np.hypot(*way)), 1e-6)).tolist()
        return x, y

    def _hands_in(self, cells: Points) -> Picture:
        """Fingers may show only as a change beside their hand. Nothing is a hand where the table shows."""
        gate = self.gate
        unexplained = (gate.changed | self._resting) & (cells[..., [CARDS, TOYS]].max(2) < 0.3)
        table = self.known & (self.ground.shows(gate.picture) | self.bare.shows(gate.picture))
        possible = ((cells[..., HANDS] > 0.12) | unexplained) & ~table | (cells[..., HANDS] > SURE)
        plain = possible & (cells[..., HANDS] > np.maximum(cells[..., TOYS], 0.45))
        labels = cv2.connectedComponents(plain.view(np.uint8))[1].astype(int)
        edge = np.asarray(cv2.erode(self.visible.view(np.uint8), np.ones((3, 3)), borderValue=0) == 0)
        joined = np.bincount(labels[edge | (gate.arm_at >= gate.t)], minlength=labels.max() + 1) > 0
        joined |= np.bincount(labels.ravel()) >= _SMALLEST_HAND_CELLS
        hands = plain & joined[labels]
        for _ in range(_FINGER_CELLS):
            hands = widened(hands) & possible
        return np.asarray(hands)
