"""The rig file: the field's corners in the picture, and its size on the table."""

import math
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, TypeAlias

from calibration.errors import InputError
from calibration.files import FileError, read_json, write_json

Point: TypeAlias = tuple[float, float]

VERSION = 1
USUAL_CARD_MM = (60.0, 95.0)
_FORMAT = "bakuref-rig"
_FIELD_MM = (100, 3000)
_CARD_MM = (30, 150)
_FLATTEST_CORNER = math.sin(math.radians(5))
_SHORTEST_SIDE_PX = 20


class RigError(InputError):
    """Corners or sizes that describe no table."""


@dataclass(frozen=True)
class Rig:
    picture: tuple[int, int]
    corners: tuple[Point, ...]  # The pixels of (0, 0), (length, 0), (length, width) and (0, width).
    field_mm: Point
    card_mm: Point = USUAL_CARD_MM  # A first guess: the cards that get laid are measured.

    def __post_init__(self) -> None:
        for name, size, (low, high) in (
            ("field", self.field_mm, _FIELD_MM),
            ("card", self.card_mm, _CARD_MM),
        ):
            if not all(low <= side <= high for side in size):
                raise RigError(
                    f"a {name} of {size[0]:g}x{size[1]:g}: each side must be {low} to {high} millimetres"
                )
        if len(self.corners) != 4:
            raise RigError(f"a field has four corners, not {len(self.corners)}")
        width, height = self.picture
        for x, y in self.corners:
            # A corner may be a little out of view.
            if not (-width / 4 <= x <= width * 1.25 and -height / 4 <= y <= height * 1.25):
                raise RigError(f"the corner {x:g},{y:g} is far outside the {width}x{height} picture")
        _check_convex(self.corners)

    def resized(self, picture: tuple[int, int]) -> "Rig":
        """The same rig for the same camera at another resolution."""
        across, down = picture[0] / self.picture[0], picture[1] / self.picture[1]
        if abs(across / down - 1) > 0.01:
            raise RigError(
                "the rig was made for a {}x{} picture, and this one is {}x{}, another shape; "
                "calibrate again".format(*self.picture, *picture)
            )
        return Rig(
            picture, tuple((x * across, y * down) for x, y in self.corners), self.field_mm, self.card_mm
        )


def _check_convex(corners: tuple[Point, ...]) -> None:
    turns = []
    for n, here in enumerate(corners):
        before, after = corners[n - 1], corners[(n + 1) % 4]
        if math.dist(before, here) < _SHORTEST_SIDE_PX:
            raise RigError(f"corners {(n - 1) % 4 + 1} and {n + 1} are in nearly the same place")
        turns.append(
            math.sin(
                math.atan2(after[1] - here[1], after[0] - here[0])
                - math.atan2(here[1] - before[1], here[0] - before[0])
            )
        )
    if min(map(abs, turns)) < _FLATTEST_CORNER:
        raise RigError("three of the corners lie on one line")
    if min(turns) < 0 < max(turns):
        raise RigError("the corners are crossed or dented; give them in order round the field")


def write_rig(rig: Rig, path: Path) -> None:
    write_json(path, {"format": _FORMAT, "version": VERSION, **asdict(rig)})


def read_rig(path: Path) -> Rig:
    stored = read_json(path)
    if not isinstance(stored, dict) or stored.get("format") != _FORMAT:
        raise FileError(f"{path}: not a rig file; `bakuref calibrate corners` writes one")
    if stored.get("version") != VERSION:
        raise FileError(
            f"{path}: this Bakuref reads rig version {VERSION}, not {stored.get('version')!r:.20}"
        )
    try:
        width, height = (int(side) for side in _pair(stored.get("picture"), "picture"))
        if min(width, height) < 1:
            raise RigError("'picture' must be a size in pixels")
        if not isinstance(stored.get("corners"), list):
            raise RigError("'corners' must be a list of four points")
        corners = tuple(_pair(corner, "corners") for corner in stored["corners"])
        return Rig(
            (width, height),
            corners,
            _pair(stored.get("field_mm"), "field_mm"),
            _pair(stored.get("card_mm"), "card_mm"),
        )
    except RigError as error:
        raise FileError(f"{path}: {error}") from None


def _pair(value: Any, key: str) -> Point:
    if (
        isinstance(value, list)
        and len(value) == 2
        and all(type(v) in (int, float) and abs(v) < 1e6 for v in value)
    ):
        return float(value[0]), float(value[1])
    raise RigError(f"{key!r} must hold numbers in pairs")
