"""The stages in their order, for one view of the table: steady, gate, look, track."""

from dataclasses import replace

import cv2
import numpy as np

from calibration.view import View
from companion.common.messages import translatable
from models.pictures import Picture, Points
from vision.detection.detector import Detector
from vision.detection.segmenter import Segmenter
from vision.lessons import Lessons
from vision.masks import widened
from vision.motion.gate import MotionGate
from vision.observations import Observation
from vision.plan import Plan
from vision.settings import Settings
from vision.sources import Frame
from vision.stabilise.stabiliser import Stabiliser
from vision.stabilise.steady_frame import FirstPicture
from vision.tracking.tracker import TableTracker

ELSEWHERE = translatable("The table is out of view: clear the view, put the camera back, or set it up again")
DARK = translatable("The picture is too dark: add light, or uncover the camera")
BLURRED = translatable("The picture is blurred: wipe the lens, or let the camera focus")
_DARKEST = 14  # The level that the brightest things on a table have to reach.
_BLURRED_SHARE = 0.4
_RESTART_S = 0.25
_REFER_EVERY_S = 1.0
_SHOT_S = 0.16  # After a hand has paused to aim. A hard shot from close by is over in that time.
_LONGEST_REPEAT_S, _REPEATING = 0.15, 0.25


class Watcher:
    def __init__(
        self,
        view: View,
        plan: Plan,
        first: Frame,
        card_mm: Points,
        networks: tuple[Detector, Segmenter],
        lessons: Lessons,
        settings: Settings,
    ) -> None:
        self._plan, self._settings = plan, settings
        self._stabiliser = Stabiliser(view, plan, first, settings)
        steady, picture = self._stabiliser.steady(first, None, search=False)
        foreshortening = float(np.sin(view.elevation(view.middle)))
        self._gate = MotionGate(plan, first.t, picture, self._stabiliser.inside, foreshortening, settings)
        self.table = TableTracker(plan, self._gate, steady, card_mm, networks, lessons, settings)
        self._first = steady
        self.trouble = ""  # Why the last frame could not be used.
        self.due = first.t  # No frame before this time is of any use.
        self._examined: Picture | None = None
        self._paused = -np.inf  # When something was last in view, with nothing moving.
        self._repeats = 0.0  # How often a frame with something moving is followed by its like.
        self._troubled: float | None = None
        self._detail = 0.0, 0.0  # Fine and coarse, of the table at rest.
        self._referred, self._outdated = -np.inf, False  # The stabiliser's picture of the table at rest.

    @property
    def view(self) -> View:
        return self._stabiliser.view

    @property
    def hand_in_view(self) -> bool:
        return self._gate.arm_in_view or self.table.segmentation.shows_a_hand

    @property
    def first(self) -> FirstPicture:
        return FirstPicture.of(self._first, self.view)

    def recall(self, first: FirstPicture) -> None:
        """What was there from the start may be printed on the mat, and no hand brought it."""
        self._first, picture = self._stabiliser.recalled(first, self._gate)
        self.table.segmentation.bare.learn(picture, self._stabiliser.inside)

    def was_away(self, t: float) -> None:
        """Hands may have done anything meanwhile."""
        self._troubled = self._troubled or t

    def see(self, frame: Frame) -> list[Observation]:
        t, stabiliser, settings = frame.t, self._stabiliser, self._settings
        small, self.due = stabiliser.small(frame), t + settings.idle_every_s
        if self._is_needless(t, small):
            return []
        self._examined, was = small, self.trouble
        steady, picture = stabiliser.steady(frame, self._gate, search=bool(was) or self._hands_off(t))
        self._gate.see(t, picture, stabiliser.inside, steady.white)
        self.trouble, self.due = self._trouble_with(picture, steady.gain), t + settings.busy_every_s
        if self.trouble:
            self._troubled = self._troubled or t
            if self._can_start_again(t):
                self._first, picture = stabiliser.steady(frame, None, search=False)
                self._gate.start_again(picture, stabiliser.inside)
                self.table.start_again()
                stabiliser.forget()
                self._refer(t)  # Or a second change of light, before the next look, would lose the table.
                self._detail, self._referred = (0, 0), -np.inf
            return []
        if self._troubled and t - self._troubled > settings.still_by_arm_s:
            self.table.segmentation.suppose_touched(t)
        self._troubled = None
        events = self.table.see(replace(steady, first=self._first), stabiliser.inside)
        stabiliser.hands = self.table.segmentation.hands
        self._outdated |= self.table.renewed
        if self._outdated and self._may_refer(t, called=any(each.is_call for each in events)):
            self._refer(t)
        if self._gate.changed.any() and self._gate.moved_at.max() < t:
            self._paused = t
        if self.table.rolls.urgent or t - self._paused < _SHOT_S:
            self.due = t + settings.rolling_every_s
        elif not (self._gate.changed.any() or self.table.rolls.lively or stabiliser.swaying):
            self.due = t + settings.idle_every_s
        return events

    def _hands_off(self, t: float) -> bool:
        """With a hand about, or a single card, a card that has gone looks like a camera that has turned."""
        return (
            not self.hand_in_view
            and t - self._gate.arm_at.max() > _RESTART_S
            and len(self.table.cards.all) > 1
        )

    def _is_needless(self, t: float, small: Picture) -> bool:
        """Nothing is going on; or the source has repeated a frame, which would make a ball seem to stop."""
        if self.table.idle:
            return not (self.table.survey_due(t) or self._troubled) and self._is_like_the_last(small)
        repeated, moving = self._is_like_the_last(small), self._gate.moved_at.max() >= self._gate.t
        self._repeats += moving * (repeated - self._repeats) / 20
        wait = (
            _LONGEST_REPEAT_S
            if moving and self._repeats > _REPEATING
            else self._settings.busy_every_s * (not moving)
        )
        if needless := repeated and t - self._gate.t < wait:
            self.due = t
        return needless

    def _is_like_the_last(self, small: Picture) -> bool:
        if self._examined is None:
            return False
        beyond = cv2.threshold(
            cv2.absdiff(small, self._examined),
            1.3 * self._settings.faintest_change_level,
            1,
            cv2.THRESH_BINARY,
        )[1]
        return cv2.countNonZero(beyond.reshape(len(beyond), -1)) < 12

    def _trouble_with(self, picture: Picture, gain: Points) -> str:
        if picture[::4].max() / gain.mean() < _DARKEST:
            return DARK
        if self._gate.changed_share > self._settings.upheaval_share:
            return ELSEWHERE
        if (
            self._gate.changed.any()
            and not self._gate.arm_in_view
            and not self.table.segmentation.hands.any()
            and _detail(picture) < _BLURRED_SHARE * self._detail[0]
            # A plain table loses its detail with its last card too, but then no soft shapes are left.
            and _detail(_coarse(picture)) > _BLURRED_SHARE * self._detail[1]
        ):
            return BLURRED
        return ""

    def _can_start_again(self, t: float) -> bool:
        """The same table in another light, or a view on which nothing depends yet, is taken as it is."""
        if self.trouble != ELSEWHERE:
            return False
        settled = t - max(self._troubled or t, self._gate.moved_at.max()) > _RESTART_S
        return self._stabiliser.registered or (
            settled and (self._stabiliser.half_registered or not self.table.cards.all)
        )

    def _may_refer(self, t: float, *, called: bool) -> bool:
        """Cards are a plain table's only landmarks, so those that a hand hides are waited for."""
        if not self._stabiliser.patterned and any(card.hidden for card in self.table.cards.all):
            return t - self._referred > 2 * self._settings.longest_wait_s
        return called or t - self._referred > _REFER_EVERY_S

    def _refer(self, t: float) -> None:
        self._referred, self._outdated = t, False
        cards = self._plan.covered_by(card.outline.corners(9) for card in self.table.cards.all)
        self._stabiliser.refer_to(
            self._gate.rest, self._plan.in_pixels(~widened(self.table.segmentation.hands)), cards
        )
        self._detail = _detail(self._gate.rest), _detail(_coarse(self._gate.rest))


def _coarse(plan: Picture) -> Picture:
    return cv2.pyrDown(cv2.pyrDown(plan))


def _detail(plan: Picture) -> float:
    rows = plan[::3, :, 1]
    return float(cv2.norm(rows[:, 1:], rows[:, :-1], cv2.NORM_L2SQR))
