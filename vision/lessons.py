"""What the camera is taught about one family's cards, and what it learns of them, with no training run."""

from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from calibration.rig import Point
from models.pictures import Picture


@dataclass(frozen=True)
class Lessons:
    backs: Sequence[Picture] = ()  # Known from earlier games.
    learned: Callable[[Picture], object] = lambda _: None  # Given each new back, on the camera's thread.
    taps: deque[Point] = field(default_factory=lambda: deque(maxlen=4))

    def point_at(self, where: Point) -> None:
        """A card or toy was missed there, given as shares of the picture's sides. From any thread."""
        self.taps.append(where)

    def new_taps(self) -> list[Point]:
        return [self.taps.popleft() for _ in range(len(self.taps))]
