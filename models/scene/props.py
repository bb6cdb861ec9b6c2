"""The things in a scene, and where each is at any moment."""

from bisect import bisect_right
from collections.abc import Callable
from dataclasses import dataclass, field

from models.pictures import Picture
from models.scene.sprites import Sprite
from models.scene.toys import Shape


@dataclass(frozen=True)
class Pose:
    x: float
    y: float
    height: float = 0
    degrees: float = 0
    shown: bool = False  # A card's face, or a toy popped open.
    spin: float = 0  # Radians: a ball's roll, or a card's turn in mid-flip.

    @property
    def at(self) -> tuple[float, float]:
        return self.x, self.y


@dataclass(eq=False, kw_only=True)
class Prop:
    _starts: list[float] = field(default_factory=list)
    _paths: list[Callable[[float], Pose | None]] = field(default_factory=list)

    def pose(self, t: float) -> Pose | None:
        """None while it is off the table."""
        now = bisect_right(self._starts, t)
        return self._paths[now - 1](t) if now else None

    def move(self, start: float, path: Callable[[float], Pose | None]) -> None:
        """From `start` on it follows `path`, which is given the time."""
        place = bisect_right(self._starts, start)
        self._starts.insert(place, start)
        self._paths.insert(place, path)

    def hold(self, start: float, pose: Pose | None) -> None:
        self.move(start, lambda _: pose)


@dataclass(eq=False)
class CardProp(Prop):
    back: Picture
    face: Picture


@dataclass(eq=False)
class ToyProp(Prop):
    figure: Shape


@dataclass(eq=False)
class HandProp(Prop):
    sprite: Sprite


@dataclass(eq=False)
class ThingProp(Prop):
    """Something upright that is no toy."""

    sprite: Sprite
