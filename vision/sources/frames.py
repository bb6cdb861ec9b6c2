"""What every source gives."""

from collections.abc import Callable, Generator
from dataclasses import dataclass
from functools import cached_property
from typing import Protocol, TypeAlias, runtime_checkable

from companion.common.errors import InputError
from models.pictures import Picture
from vision.pyramid import Pyramid


class SourceError(InputError):
    """A source that gives no pictures, or stops giving them."""


@dataclass(frozen=True)
class Frame:
    t: float  # Seconds since the source began.
    pixels: Picture | Pyramid
    stale: bool = False  # The camera is away, and this is the last picture that it gave.
    note: str = ""  # One line for the players, where something about the camera needs saying.

    @cached_property
    def pyramid(self) -> Pyramid:
        return self.pixels if isinstance(self.pixels, Pyramid) else Pyramid(self.pixels)

    @property
    def picture(self) -> Picture:
        return self.pyramid.level(0)


Wanted: TypeAlias = Callable[[float], bool]


@runtime_checkable
class Skipping(Protocol):
    """A source that saves work on the frames that nobody wants."""

    def only(self, wanted: Wanted) -> Generator[Frame, None, None]:
        """As `frames`, less those whose time is not wanted. A time once refused must stay so."""


class Source(Protocol):
    @property
    def seconds(self) -> float | None:
        """How long it lasts, where that is known."""

    @property
    def live(self) -> bool:
        """Whether frames arrive at their own pace."""

    def frames(self) -> Generator[Frame, None, None]:
        """Every frame in order, once. Closing the generator frees the device."""
