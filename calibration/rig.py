"""A rig: what is known about one camera and the table in front of it."""

import math
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import TypeAlias

from companion.common.errors import InputError
from companion.common.messages import translatable

Point: TypeAlias = tuple[float, float]
Size: TypeAlias = tuple[int, int]

USUAL_CARD_MM = (60.0, 95.0)
USUAL_FIELD_MM = (760.0, 400.0)
FIELD_LIMITS_MM = (100, 3000)
WHITE_LIMITS = (0.5, 2.0)
_CARD_LIMITS_MM = (30, 150)
_FLATTEST_CORNER = math.sin(math.radians(5))
_SHORTEST_SIDE_PX = 20


class RigError(InputError):
    """Corners or sizes that describe no table."""


class Side(StrEnum):
    """Where a player sits, as the camera's picture shows it."""

    LEFT = "left"
    RIGHT = "right"
    TOP = "top"
    BOTTOM = "bottom"


@dataclass(frozen=True)
class Lens:
    """A pinhole with OpenCV's first two radial terms, in the pixels of the rig's picture."""

    focal: float
    centre: Point
    radial: Point

    def __post_init__(self) -> None:
        if self.focal < 10 or max(map(abs, self.radial)) > 100:
            raise RigError(translatable("the lens has a focal length or a distortion that no camera has"))


@dataclass(frozen=True)
class Rig:
    """With no corners, the table is found from the cards in each game."""

    picture: Size = (1280, 720)
    corners: tuple[Point, ...] = ()  # The pixels of (0, 0), (length, 0), (length, width) and (0, width).
    field_mm: Point = USUAL_FIELD_MM
    card_mm: Point = USUAL_CARD_MM  # A first guess: the cards that get laid are measured.
    lens: Lens | None = None
    white: tuple[float, ...] = (1.0, 1.0, 1.0)  # The gains of blue, green and red.
    seats: tuple[Side, ...] = ()  # In turn order.
    error_mm: float | None = None  # Measured on a board's corners that were left out of the fit.

    def __post_init__(self) -> None:
        for name, size, (low, high) in (
            (translatable("field"), self.field_mm, FIELD_LIMITS_MM),
            (translatable("card"), self.card_mm, _CARD_LIMITS_MM),
        ):
            if not all(low <= side <= high for side in size):
                raise RigError(
                    translatable(
                        "a {name} of {size:g}x{other_size:g}: each side must be {low} to {high} millimetres",
                        name=name,
                        size=size[0],
                        other_size=size[1],
                        low=low,
                        high=high,
                    )
                )
        if not all(WHITE_LIMITS[0] <= gain <= WHITE_LIMITS[1] for gain in self.white):
            raise RigError("each gain of the white balance must be {} to {}".format(*WHITE_LIMITS))
        if len(self.seats) == 1 or len(set(self.seats)) < len(self.seats):
            raise RigError(translatable("the seats must be two to four different sides"))
        if self.lens and not all(
            0 < at < side for at, side in zip(self.lens.centre, self.picture, strict=True)
        ):
            raise RigError(translatable("the lens's centre is outside the picture"))
        if self.corners:
            _check_corners(self.corners, self.picture)

    @property
    def summary(self) -> str:
        parts = ["a field of {:g}x{:g} mm".format(*self.field_mm) if self.corners else "found from the cards"]
        parts += ["lens"] * bool(self.lens) + ["white balance"] * (set(self.white) != {1})
        return ", ".join(parts + [f"{len(self.seats)} seats"] * bool(self.seats))

    def unplaced(self) -> "Rig":
        """Without what holds only while the camera stays where it was."""
        return replace(self, corners=(), field_mm=USUAL_FIELD_MM, error_mm=None)

    def resized(self, picture: Size) -> "Rig":
        """The same rig for the same camera at another resolution."""
        if (self.corners or self.lens) and not same_shape(self.picture, picture):
            raise RigError(
                "the rig was made for a {}x{} picture, and this one is {}x{}, another shape, which cameras "
                "crop differently; calibrate again".format(*self.picture, *picture)
            )
        across, down = picture[0] / self.picture[0], picture[1] / self.picture[1]

        def scaled(pixel: Point) -> Point:
            return pixel[0] * across, pixel[1] * down

        lens = self.lens and Lens(self.lens.focal * across, scaled(self.lens.centre), self.lens.radial)
        return replace(self, picture=picture, corners=tuple(map(scaled, self.corners)), lens=lens)


def same_shape(picture: Size, other: Size) -> bool:
    return abs(picture[0] * other[1] / (picture[1] * other[0]) - 1) <= 0.01


def _check_corners(corners: tuple[Point, ...], picture: Size) -> None:
    if len(corners) != 4:
        raise RigError(translatable("a field has four corners, not {count}", count=len(corners)))
    width, height = picture
    turns = []
    for n, (x, y) in enumerate(corners):
        # A corner may be a little out of view.
        if not (-width / 4 <= x <= width * 1.25 and -height / 4 <= y <= height * 1.25):
            raise RigError(
                translatable(
                    "the corner {x:g},{y:g} is far outside the {width}x{height} picture",
                    x=x,
                    y=y,
                    width=width,
                    height=height,
                )
            )
        before, after = corners[n - 1], corners[(n + 1) % 4]
        if math.dist(before, (x, y)) < _SHORTEST_SIDE_PX:
            raise RigError(
                translatable(
                    "corners {n} and {other_n} are in nearly the same place", n=(n - 1) % 4 + 1, other_n=n + 1
                )
            )
        turns.append(
            math.sin(math.atan2(after[1] - y, after[0] - x) - math.atan2(y - before[1], x - before[0]))
        )
    if min(map(abs, turns)) < _FLATTEST_CORNER:
        raise RigError(translatable("three of the corners lie on one line"))
    if min(turns) < 0 < max(turns):
        raise RigError(translatable("the corners are crossed or dented; give them in order round the field"))
