"""Keeping frames from the watcher while the camera moves, is covered or is away, and resuming it after."""

from dataclasses import dataclass, replace

from calibration.bumps import Motion, after_motion, camera_motion
from calibration.landmarks import Landmarks
from vision.events import Kind, TableEvent
from vision.sources import Frame
from vision.watcher import Watcher

_MOSTLY_GONE = 0.4
_MOVED = 1.2e-3  # Of the picture's width. Any less is a tremor.
_ONE_CARD_MM2 = 8000
_SETTLING_S = 0.1
_SEARCH_EVERY_S = 0.4
_WOBBLE_S = 0.5
_LOST_S = 1.5
_CATCHING_UP_S = 1.0


@dataclass
class _Gap:
    """A time without calls."""

    since: float
    rolling: bool  # Whether a toy that has come meanwhile was likelier rolled than put down.
    knocked: bool  # Whether the picture jumped, and did not merely stop.
    latest: Landmarks | None = None  # Of a recent frame, for telling when the camera has settled.


class Steadier:
    def __init__(self, watcher: Watcher, first: Frame) -> None:
        self.watcher = watcher
        self._landmarks = Landmarks(first.picture)
        self._handled = False  # Whether a hand or a ball may have moved landmarks since they were noted.
        self._gap: _Gap | None = None
        self._next_search = first.t
        self._resumed = self._unseen_rolls = first.t - _CATCHING_UP_S

    @property
    def steady(self) -> bool:
        return self._gap is None

    @property
    def note(self) -> str:
        if not self.watcher.lost:
            return ""
        return "The table is out of view: clear the view, put the camera back, or set it up again"

    def see(self, frame: Frame) -> list[TableEvent]:
        if frame.stale:
            self._gap = self._gap or self._gap_from(frame.t, knocked=False)
            return self._view_is(frame.t, lost=True)
        if self._gap:
            return self._recover(frame, self._gap)
        if self._knocked(frame):
            self._gap = self._gap_from(frame.t, knocked=True)
            return []
        return self._pass_on(frame)

    def _gap_from(self, t: float, *, knocked: bool) -> _Gap:
        self._next_search = t
        return _Gap(t, bool(self.watcher.balls) or not self.watcher.hand_in_view, knocked)

    def _knocked(self, frame: Frame) -> bool:
        if frame.t < self._next_search or self._landmarks.in_place(frame.picture) > _MOSTLY_GONE:
            return False
        # A hand in view explains missing landmarks, and with no hand at all nothing does: no long search.
        far = self._handled and not self.watcher.hand_in_view
        motion = self._motion(frame, far=far)
        # On a plain table, one card being slid looks just like the camera moving.
        if motion is None or (self._handled and motion.area_mm2 < _ONE_CARD_MM2):
            self._next_search = frame.t + _SEARCH_EVERY_S
            return not self._handled
        self._next_search = frame.t + _SETTLING_S
        return self._is_large(motion)

    def _pass_on(self, frame: Frame) -> list[TableEvent]:
        watcher = self.watcher
        hand, events = watcher.hand_in_view, watcher.see(frame)
        if hand and not watcher.hand_in_view:
            self._next_search = frame.t  # Before the watcher looks at what the hand did.
        if watcher.upheaval:
            self._gap = self._gap_from(frame.t, knocked=True)
        elif events:
            self._landmarks, self._handled = Landmarks(frame.picture), True
        elif watcher.hand_in_view or watcher.balls:
            self._handled = True
        elif self._handled and watcher.calm.t == frame.t:
            self._landmarks, self._handled = Landmarks(frame.picture), False
        if frame.t - self._unseen_rolls < _CATCHING_UP_S:
            return [replace(e, kind=Kind.STAND, sure=False) if e.kind is Kind.PLACED else e for e in events]
        return events

    def _recover(self, frame: Frame, gap: _Gap) -> list[TableEvent]:
        if frame.t >= self._next_search:
            settled = gap.latest is not None and gap.latest.in_place(frame.picture) > 0.6
            gap.latest = Landmarks(frame.picture)
            self._next_search = frame.t + (_SEARCH_EVERY_S if settled else _SETTLING_S)
            if settled and self._resume(frame, gap):
                self._gap = None
                return self._view_is(frame.t, lost=False)
        return self._view_is(frame.t, lost=True) if frame.t - gap.since > _LOST_S else []

    def _resume(self, frame: Frame, gap: _Gap) -> bool:
        watcher, motion = self.watcher, self._motion(frame, far=True)
        view, rest = watcher.view, watcher.calm.picture
        if motion is None and gap.knocked and watcher.cards.on_field:
            return False
        if motion and self._is_large(motion):
            view, rest = view.moved(motion.matrix), after_motion(view, rest, motion.matrix, frame.picture)
        elif motion and not watcher.upheaval and frame.t - gap.since < _WOBBLE_S:
            return True
        if watcher.upheaval and (gap.since - self._resumed < _WOBBLE_S or motion is None):
            rest = frame.picture  # The table as it was has been tried, and the light is too different.
        watcher.resume(view, Frame(frame.t, rest))
        self._landmarks, self._handled, self._resumed = Landmarks(rest), True, frame.t
        if gap.rolling:
            self._unseen_rolls = frame.t
        return True

    def _motion(self, frame: Frame, *, far: bool) -> Motion | None:
        cards = [card.outline.corners() for card in self.watcher.cards.on_field]
        return camera_motion(self.watcher.view, self._landmarks, frame.picture, cards, far=far)

    def _is_large(self, motion: Motion) -> bool:
        return motion.pixels > _MOVED * max(self.watcher.view.picture)

    def _view_is(self, t: float, *, lost: bool) -> list[TableEvent]:
        was, self.watcher.lost = self.watcher.lost, lost
        return [] if was == lost else [TableEvent(t, Kind.VIEW_LOST if lost else Kind.VIEW_FOUND)]
