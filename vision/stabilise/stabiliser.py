"""Frames in; plans out that differ from the table as last seen only where something happened on it."""

from dataclasses import replace

import cv2
import numpy as np

from calibration.view import USUAL_FOCAL, View
from models.pictures import Picture, Points
from vision.masks import difference, grown, share, shrunk, where, widened
from vision.motion.dapple import Dapple
from vision.motion.gate import MotionGate
from vision.plan import PIXEL_MM, Plan
from vision.settings import Settings
from vision.sources import Frame
from vision.stabilise.flicker import Flicker
from vision.stabilise.registration import CONVINCING, Reference
from vision.stabilise.steady_frame import CLIPPED, FirstPicture, SteadyFrame, evened

_SEARCH_EVERY_S = 0.35
_SWAYS_ON_S = 2
_HANDLED_S = 1.0
_HELD_MM, _CALMING = 3, 0.99  # A camera that has lately moved so far, with no hand near, is itself held.
_SLID_MM = 10  # If only some of the cards move so far at once, a hand has moved them.
_RENEWED, _OUTDATED = 16, 0.6
_MOST_GAIN = 2.5  # Darkness, or a hand over the lens, must not be explained away as exposure.
_WORTH_A_NEW_MASK_MM = 2
_TURNS = np.cross(np.eye(3)[:, None], np.eye(3))  # Small turns about each of the camera's axes.


class Stabiliser:
    def __init__(self, view: View, plan: Plan, first: Frame, settings: Settings) -> None:
        self.view, self._plan, self._settings = view, plan, settings
        self._shrinking = PIXEL_MM * view.px_per_mm(view.middle)
        self._flicker = Flicker(first.t, self.small(first))
        self._reference: Reference | None = None
        self._dapple, self._calm = Dapple(), view  # As it last was with the table in its place.
        self._searched = self._registered = self._swayed = -np.inf
        self._by_cards = np.zeros(plan.cells[::-1], bool)
        self.hands = self._by_cards  # The cells under hands that keep still, which the gate does not tell.
        self._unmasked_mm = self._unsteady_mm = 0.0
        self.inside, self._samples = self._inside()  # The plan's pixels that are in the picture.
        self._first: Picture | None = None
        self.in_place = 1.0  # The share of landmarks found again.
        self.swaying = False

    @property
    def registered(self) -> bool:
        """Whether the frame is known to show the table of the reference."""
        return bool(self._reference and not self._reference.featureless and self.in_place > CONVINCING)

    @property
    def half_registered(self) -> bool:
        return bool(self._reference and not self._reference.featureless and self.in_place > CONVINCING / 2)

    @property
    def patterned(self) -> bool:
        return bool(self._reference and self._reference.patterned)

    def refer_to(self, rest: Picture, usable: Picture, cards: Picture) -> None:
        # Only the cards, and the table as it first was: an arm or its shadow would lead the view astray,
        # and a picture that was renewed at every look would let small errors add up.
        first = rest.copy() if self._first is None else self._first
        changed = grown(cv2.medianBlur(where(difference(rest, first) > _RENEWED), 3), 2)
        if share(changed, usable) > _OUTDATED and usable.all():
            first, changed = rest.copy(), 0 * changed
        self._by_cards = widened(self._plan.in_cells(cards), 2)
        self._first, anchor = first, cv2.copyTo(rest, cards, first.copy())
        self._reference = Reference(anchor, usable & self.inside & (cards | ~changed), cards)

    def forget(self) -> None:
        self._reference = self._first = None

    def small(self, frame: Frame) -> Picture:
        return frame.pyramid.shrunk(self._shrinking)

    def steady(self, frame: Frame, gate: MotionGate | None, *, search: bool) -> tuple[SteadyFrame, Picture]:
        """The frame and its plan, at the exposure of the gate's. `search` allows looking for a knock."""
        small = self._flicker.steadied(frame.t, self.small(frame))
        if gate and self._dapple.is_due(frame.t) and (gate.scattered or self._dapple.active):
            self._look_for_dapple(frame.t, small, gate)
        picture, self.swaying = self._plan_of(small), False
        if gate and self._dapple.active:
            return self._undappled(frame, picture, gate)
        # Along stripes or on a plain cloth the cards are the only landmarks, and a hand may be moving them.
        self._unsteady_mm *= _CALMING
        handled = bool(
            gate
            and self._is_handled(frame.t, gate)
            and self._reference
            and self._reference.rests_on_cards(picture)
        )
        if (
            self._reference
            and (not handled or self._unsteady_mm > _HELD_MM)
            and (frame.t - self._registered > _SEARCH_EVERY_S or not self._reference.seems_in_place(picture))
        ):
            self._registered = frame.t
            # A camera that swayed a moment ago is believed to on less evidence.
            lately = frame.t - self._swayed < _SWAYS_ON_S
            area = self._settings.least_landmark_area_mm2 / PIXEL_MM**2 / (2 if lately else 1)
            fit = self._reference.register(picture, self._turns(), area, far=False)
            if (
                max(fit.share, fit.table_share) < CONVINCING
                and search
                and frame.t - self._searched > _SEARCH_EVERY_S
            ):
                fit, self._searched = (
                    self._reference.register(picture, self._turns(), area, far=True),
                    frame.t,
                )
            self.in_place = fit.share
            slid = handled and fit.share < CONVINCING and fit.moved_px * PIXEL_MM > _SLID_MM
            if fit.moved_px * PIXEL_MM > self._settings.least_camera_motion_mm and not slid:
                self._follow(fit.shift, fit.moved_px * PIXEL_MM)
                picture, self._swayed = self._plan_of(small), frame.t
                self._unsteady_mm += (not handled) * min(fit.moved_px * PIXEL_MM, _HELD_MM / 2)
        if gate and not gate.scattered and frame.t - self._swayed > _SWAYS_ON_S / 2:
            self._calm = self.view
        gain = np.ones(3) if gate is None else self._gain(picture, gate.rest, gate.white)
        return SteadyFrame(frame.t, frame.pyramid, self.view, gain), evened(picture, gain)

    def recalled(self, first: FirstPicture, gate: MotionGate) -> tuple[SteadyFrame, Picture]:
        """The same of an earlier frame."""
        frame, plan = first.under(self.view), self._plan
        picture = frame.view.from_above(first.pyramid.shrunk(self._shrinking), plan.onto_table(), plan.size)
        gain = self._gain(picture, gate.rest, gate.white)
        return replace(frame, gain=gain), evened(picture, gain)

    def _is_handled(self, t: float, gate: MotionGate) -> bool:
        """Cards that have shifted are as large as an arm, but do not reach in from the edge."""
        arms = (t - gate.arm_at < _HANDLED_S) | self.hands
        return bool((arms & self._by_cards).any() and (arms & ~widened(self._by_cards, 3)).any())

    def _look_for_dapple(self, t: float, small: Picture, gate: MotionGate) -> None:
        """Patches that drift together pass for the camera's sway at first, so that is taken back."""
        picture = self._calm.from_above(small, self._plan.onto_table(), self._plan.size)
        if self._dapple.learn(t, evened(picture, self._gain(picture, gate.rest, gate.white)), gate.rest):
            self.view = self._calm

    def _undappled(self, frame: Frame, picture: Picture, gate: MotionGate) -> tuple[SteadyFrame, Picture]:
        gain = self._gain(picture, gate.rest, gate.white)
        return SteadyFrame(frame.t, frame.pyramid, self.view, gain), self._dapple.without(
            frame.t, evened(picture, gain), gate.rest
        )

    def _turns(self) -> Points:
        width, height = self.view.picture
        focal = self.view.lens.focal if self.view.lens else USUAL_FOCAL * max(width, height)
        rays = (
            np.array([[1, 0, -width / 2], [0, 1, -height / 2], [0, 0, focal]])
            @ self.view.matrix
            @ self._plan.onto_table()
        )
        return np.asarray(np.linalg.inv(rays) @ _TURNS @ rays)

    def _follow(self, shift: Points, millimetres: float) -> None:
        onto_table = self._plan.onto_table()
        self.view, self.swaying = self.view.swayed(onto_table @ shift @ np.linalg.inv(onto_table)), True
        self._unmasked_mm += millimetres
        if self._unmasked_mm > _WORTH_A_NEW_MASK_MM:
            (self.inside, self._samples), self._unmasked_mm = self._inside(), 0

    def _plan_of(self, small: Picture) -> Picture:
        return self.view.from_above(small, self._plan.onto_table(), self._plan.size)

    def _inside(self) -> tuple[Picture, Points]:
        """Also the three channels of some pixels spread over it, for judging the exposure by."""
        whole = np.full((90, 160), 255, np.uint8)
        inside = shrunk(
            where(self.view.from_above(whole, self._plan.onto_table(), self._plan.size, 0) > 250), 1
        )
        return inside, 3 * np.r_[np.flatnonzero(inside)[::97], 0] + np.arange(3)[:, None]

    def _gain(self, picture: Picture, rest: Picture, white: Points) -> Points:
        now, before = (each.take(self._samples) + np.float32(2) for each in (picture, rest))
        usable = (now < CLIPPED) & (before < white[:, None])
        ratios = (np.sort(ratio[used]) for ratio, used in zip(before / now, usable, strict=True))
        typical = [float(each[len(each) // 2]) if len(each) else 1 for each in ratios]
        overall = sum(typical) / 3
        tint = [min(max(each / overall, 0.6), 1.4) for each in typical]
        return np.multiply(tint, min(max(overall, 1 / _MOST_GAIN), _MOST_GAIN))
