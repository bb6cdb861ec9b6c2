"""Frames in, observations out: the one way into vision, for the app, the terminal and the tests."""

import math
from collections import deque
from collections.abc import Generator
from contextlib import closing
from dataclasses import dataclass, field, replace

import cv2
import numpy as np

from calibration.rig import Rig, same_shape
from calibration.view import View
from companion.common.messages import translatable
from models.pictures import Points
from vision.detection.detector import Detector
from vision.detection.segmenter import Segmenter
from vision.lessons import Lessons
from vision.observations import SURE, Kind, Layout, Observation
from vision.plan import Plan
from vision.pyramid import Balanced
from vision.self_calibration.following import SelfCalibration
from vision.self_calibration.spotting import guessed_view
from vision.settings import Settings
from vision.sources import Frame, Source
from vision.sources.frames import Skipping
from vision.stabilise.steady_frame import FirstPicture
from vision.watcher import Watcher

SLOWEST_RATE = 14  # Frames a second. Below it a brisk roll is seen too seldom to be followed.
NO_CARD_YET = translatable("Lay the first Gate Card. If one is down, tap it in the picture")
_RATE_FRAMES = 40
_REACH_MM = (460, 460)  # With no rig, how far from the field's middle the table is watched.


@dataclass(frozen=True, eq=False)
class Scene:
    """What the camera makes of one frame, for drawing over it."""

    view: View  # Between the table and this very frame's pixels.
    table: Layout = field(default_factory=Layout)
    hidden_by_toys: tuple[Points, ...] = ()  # Four corners on the table for each of its toys.
    paths: tuple[Points, ...] = ()  # Where each ball now rolling has been, in millimetres.
    hand_in_view: bool = False
    blind: str = ""  # Why no call can be made now, in the players' words. Empty when the table is seen.

    @property
    def boxes(self) -> tuple[Points, ...]:
        """Two corners round each of the table's toys, in pixels."""
        return tuple(
            np.array([box.min(0), box.max(0)]) for box in map(self.view.to_pixel, self.hidden_by_toys)
        )


def watch(
    source: Source,
    rig: Rig | None = None,
    *,
    every_frame: bool = True,
    settings: Settings | None = None,
    detector: Detector | None = None,
    segmenter: Segmenter | None = None,
    lessons: Lessons | None = None,
) -> Generator[tuple[Frame, Scene, list[Observation]], None, None]:
    """Each frame, with what was observed on it. Without `every_frame`, a source may skip those of no use."""
    pipeline: _Pipeline | None = None
    due = -math.inf  # It only ever grows, since a source may ask from another thread.
    skipping = source if not every_frame and isinstance(source, Skipping) else None
    frames = skipping.only(lambda t: t >= due) if skipping else source.frames()
    with closing(frames):
        pace = _Pace()
        for given in frames:
            pipeline = pipeline or _Pipeline(
                rig or Rig(),
                given,
                (detector or Detector(), segmenter or Segmenter()),
                lessons or Lessons(),
                settings or Settings(),
            )
            frame, events = pipeline.see(given)
            due = pipeline.due
            slow = "" if skipping else pace.note(frame)
            yield replace(frame, note=frame.note or pipeline.scene.blind or slow), pipeline.scene, events
    if pipeline:
        yield frame, pipeline.scene, pipeline.finish()


class _Pipeline:
    def __init__(
        self,
        rig: Rig,
        first: Frame,
        networks: tuple[Detector, Segmenter],
        lessons: Lessons,
        settings: Settings,
    ) -> None:
        self._rig, self._settings = rig.resized(first.pyramid.size), settings
        self._networks, self._lessons = networks, lessons
        self._last = first = self._prepared(first)
        still = FirstPicture(first.pyramid)
        self._watcher = self._watch(self._rig, View.of(self._rig), first, still) if rig.corners else None
        self._calibration = None if rig.corners else SelfCalibration(self._rig, first, networks[1], settings)
        self._troubled: float | None = None
        self._lost = False
        self.scene = (
            Scene(self._watcher.view)
            if self._watcher
            else Scene(guessed_view(self._rig.picture), blind=NO_CARD_YET)
        )

    @property
    def due(self) -> float:
        return self._watcher.due if self._watcher else self._last.t + self._settings.busy_every_s

    def see(self, given: Frame) -> tuple[Frame, list[Observation]]:
        self._last = frame = self._prepared(given)
        if frame.stale:
            if self._watcher:
                self._watcher.was_away(frame.t)
            return frame, self._report(
                frame.t, frame.note or translatable("The camera has stopped"), at_once=True
            )
        if self._watcher and frame.t < self.due:
            return frame, []
        events = self._watcher.see(frame) if self._watcher else []
        taps = [np.multiply(each, self._rig.picture) for each in self._lessons.new_taps()]
        if self._calibration and not (self._watcher and self._watcher.trouble):
            if taps and not (self._watcher and self._watcher.table.cards.in_play):
                self._calibration.pointed_out(frame, taps[-1])
            events += self._calibrate(self._calibration, frame, events)
        if watcher := self._watcher:
            for pixel in () if watcher.trouble else taps:
                events += watcher.table.pointed_out(pixel)
            table = watcher.table
            paths = tuple(np.array([each.at for each in roll.sightings]) for roll in table.rolls.rolls)
            toys = tuple(toy.seen.box for toy in table.toys.all)
            self.scene = Scene(
                watcher.view, table.layout, toys, paths, watcher.hand_in_view, self.scene.blind
            )
        return frame, self._report(frame.t, watcher.trouble if watcher else "", at_once=False) + events

    def finish(self) -> list[Observation]:
        return self._watcher.table.finish() if self._watcher else []

    def _watch(self, rig: Rig, view: View, frame: Frame, first: FirstPicture) -> Watcher:
        plan = Plan.of(view, None if self._rig.corners else np.array(_REACH_MM))
        watcher = Watcher(
            view, plan, frame, np.sort(rig.card_mm), self._networks, self._lessons, self._settings
        )
        watcher.recall(first)
        return watcher

    def _prepared(self, frame: Frame) -> Frame:
        """At the first frame's size, which a phone may not keep to, and in the table's own white."""
        size, usual = frame.pyramid.size, self._rig.picture
        if not same_shape(size, usual):
            was, now = ("x".join(map(str, each)) for each in (usual, size))
            note = translatable(
                "The picture changed from {was} to {now}: turn or set the camera back", was=was, now=now
            )
            return Frame(frame.t, self._last.pyramid, stale=True, note=note)
        if size != usual:
            frame = replace(frame, pixels=cv2.resize(frame.picture, usual, interpolation=cv2.INTER_AREA))
        return replace(frame, pixels=Balanced(frame.pyramid, self._rig.white))

    def _calibrate(
        self, calibration: SelfCalibration, frame: Frame, events: list[Observation]
    ) -> list[Observation]:
        old = self._watcher
        first = old.first if old else calibration.sway.first_picture(frame)
        calibration.see(frame, first, old.view if old else None, events, old.table.rolls.rolls if old else [])
        if rig := calibration.new_table():
            self._watcher = self._watch(rig, View.of(rig), frame, first)
            if not old:
                return []
            # What an outvoted fit found was no card, unless it still has about a card's size.
            better, usual = old.view.onto(self._watcher.view), np.sort(rig.card_mm)
            sizes = {card: card.outline.through(better).size for card in old.table.cards.all}
            phantoms = [
                card
                for card, size in sizes.items()
                if not np.allclose(size, usual, rtol=0.15 + 0.15 * (card.chance >= SURE))
            ]
            old.table.cards.all = [card for card in old.table.cards.all if card not in phantoms]
            self._watcher.table.take_over(old.table, better)
            return [
                Observation(frame.t, Kind.CARD_TAKEN, card.chance, card.at_rest().centre, card_id=card.id)
                for card in phantoms
                if not card.piled
            ]
        if not (old and old.table.idle) or old.hand_in_view:
            return []
        gates = [card.outline.centre for card in old.table.cards.in_play if card.stood_on]
        if view := calibration.better_view(old.view, gates):
            self._watcher = self._watch(self._rig, view, frame, first)
            self._watcher.table.take_over(old.table, old.view.onto(view))
        return []

    def _report(self, t: float, trouble: str, *, at_once: bool) -> list[Observation]:
        """A moment's trouble is not worth a word."""
        self._troubled = (t if self._troubled is None else self._troubled) if trouble else None
        was, lasting = (
            self._lost,
            self._troubled is not None and t - self._troubled > self._settings.lost_after_s,
        )
        self._lost = bool(trouble) and (at_once or was or lasting)
        self.scene = replace(
            self.scene, blind=trouble if self._lost else "" if self._watcher else NO_CARD_YET
        )
        return (
            []
            if was == self._lost
            else [Observation(t, Kind.VIEW_LOST if self._lost else Kind.VIEW_FOUND, why=trouble)]
        )


class _Pace:
    """The rate at which frames really come. What a camera says of itself is often untrue."""

    def __init__(self) -> None:
        self._times: deque[float] = deque(maxlen=_RATE_FRAMES)

    def note(self, frame: Frame) -> str:
        if frame.stale:
            self._times.clear()
        self._times.append(frame.t)
        if len(self._times) < _RATE_FRAMES:
            return ""
        rate = (_RATE_FRAMES - 1) / (self._times[-1] - self._times[0])
        slow = translatable("Too few pictures a second to follow a fast roll: add light")
        return slow if rate < SLOWEST_RATE else ""
