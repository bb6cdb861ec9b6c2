"""What really happened in a recorded or simulated game."""

import math
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

from calibration.arrays import Array, mapped, rectangle
from calibration.rig import Point
from companion.common.files import FileError, read_json
from companion.common.typed_json import Fields, Node
from companion.live.game_recording import VERSION
from vision.observations import Kind

_FILES = ("video.mp4", "match.json", "played.json", "truth.json")
_MOST_EVENTS = 10_000


@dataclass(frozen=True)
class Event:
    """One that happened or one that was called, in the true table's millimetres."""

    kind: Kind
    began: float
    t: float
    at: Point | None = None
    card: Point | None = None
    open: bool | None = None
    sure: bool = True  # Of a true event: whether it has to be called.


@dataclass(frozen=True)
class Truth:
    events: list[Event]
    piles: list[Point]  # Where cards lie that are not in play.
    to_table: Array  # From the video's pixels.

    def place_of(self, pixel: Array) -> Point:
        x, y = mapped(self.to_table, pixel).tolist()
        return x, y


def read_truth(folder: Path) -> Truth:
    """Raises FileError, naming the file, the place and the cause."""
    if missing := [name for name in _FILES if not (folder / name).is_file()]:
        raise FileError(f"{folder}: it has no {missing[0]}; name a folder that `bakuref record` saved")
    top = Node(read_json(path := folder / "truth.json"), str(path)).fields()
    if top["version"].number() != VERSION:
        top["version"].refuse(f"this Bakuref reads version {VERSION}; a later one needs a newer Bakuref")
    to_table = np.eye(3)
    if corners := [_point(each) for each in top.each("corners", "corner", 4)]:
        if len(corners) < 4:
            top["corners"].refuse("a field has four corners")
        field = rectangle(_point(top["field_mm"])).astype(np.float32)
        to_table = np.asarray(cv2.getPerspectiveTransform(np.array(corners, np.float32), field))
    events = [_event(each.fields()) for each in top.each("events", "event", _MOST_EVENTS)]
    return Truth(events, [_point(each) for each in top.each("piles", "pile", _MOST_EVENTS)], to_table)


def _event(given: Fields) -> Event:
    at, card = (_point(node) if (node := given.get(name)) else None for name in ("at", "card"))
    is_open, optional = (node.flag() if (node := given.get(name)) else None for name in ("open", "optional"))
    if not (kind := next((each for each in Kind if each == given["event"].text()), None)):
        given["event"].refuse(f"expected one of {', '.join(Kind)}")
    return Event(kind, _decimal(given["from"]), _decimal(given["t"]), at, card, is_open, not optional)


def _point(node: Node) -> Point:
    if len(parts := node.each("number", 2)) < 2:
        node.refuse("expected two numbers")
    return _decimal(parts[0]), _decimal(parts[1])


def _decimal(node: Node) -> float:
    if not (isinstance(node.value, int | float) and abs(node.value) < 1e9 and math.isfinite(node.value)):
        node.refuse("expected a number")
    return float(node.value)
