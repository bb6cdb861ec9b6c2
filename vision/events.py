"""What the camera reports: proposals for the referee, in table millimetres."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from calibration.rig import Point
from models.pictures import Picture


class Kind(StrEnum):
    CARD_LAID = "card_laid"
    CARD_FLIPPED = "card_flipped"
    CARD_TAKEN = "card_taken"
    STAND = "stand"
    MISS = "miss"
    KNOCKED_OFF = "knocked_off"  # Always followed by the stand or miss that did it.
    PLACED = "placed"
    OPENED = "opened"  # A ball that was called closed has opened after all.
    VIEW_LOST = "view_lost"
    VIEW_FOUND = "view_found"


@dataclass(frozen=True)
class TableEvent:
    t: float
    kind: Kind
    sure: bool = True
    at: Point | None = None
    card: Point | None = None
    card_id: int | None = None  # Stays with a card however it is shoved.
    open: bool | None = None
    colours: Mapping[str, float] = field(default_factory=dict)  # The odds of each attribute.
    heading: Point | None = None  # The unit direction in which a roll set out.
    touching: bool = True  # Whether a card laid shares a full side with another, or lies alone.
    face: Picture | None = field(default=None, compare=False, repr=False)  # BGRA; clear where hidden.

    @property
    def attribute(self) -> str | None:
        return max(self.colours, key=self.colours.__getitem__, default=None)

    def fields(self) -> dict[str, object]:
        """The event as `bakuref watch --json` prints it."""
        given = {
            "t": round(self.t, 3),
            "event": self.kind.value,
            "at": self.at and [round(part, 1) for part in self.at],
            "card": self.card and [round(part, 1) for part in self.card],
            "open": self.open,
            "attribute": self.attribute,
            "sure": self.sure,
        }
        return {key: value for key, value in given.items() if value is not None}
