"""What recognising a face or a toy comes to."""

from dataclasses import dataclass
from typing import Generic, TypeVar

Key = TypeVar("Key")


@dataclass(frozen=True)
class Verdict(Generic[Key]):
    """What a picture shows. Nothing is likely when it is unknown, and only one thing when it is sure."""

    likely: tuple[Key, ...] = ()
    sure: bool = False
    to_confirm: bool = False  # Its print did not bear the likeliest out, so that the players must.
    hints: tuple[tuple[str, int], ...] = ()  # The best guess at each bonus that is in doubt.
