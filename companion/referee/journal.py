"""All that a referee is told, as plain data. A new referee that is told the same comes to the same belief."""

from dataclasses import dataclass
from enum import StrEnum
from typing import TypeAlias

from companion.referee.evidence import Break, Card, Ref, Seating, Sighting, Subject, Tap
from companion.rules import GateCard, Move
from vision.recognition.verdict import Verdict


@dataclass(frozen=True)
class Naming:
    """Which card a gate is, however long ago it was turned over."""

    gate: Ref
    card: GateCard
    tap: Tap


@dataclass(frozen=True)
class Reread:
    """What the face that was seen at an earlier step has turned out to be, by its print."""

    step: int
    face: Verdict[Card]
    being_read: bool = False


@dataclass(frozen=True)
class Answer:
    subject: Subject
    value: str


@dataclass(frozen=True)
class Correction:
    number: int  # Of the move, among those shown at the time.
    move: Move | None


@dataclass(frozen=True)
class Resumption:
    """The moves so far, with no evidence for them."""

    taps: tuple[Tap, ...]


class Order(StrEnum):
    UNDO = "undo"
    REDO = "redo"
    FOLLOW_TABLE = "follow_table"


News: TypeAlias = (
    Sighting | Tap | Seating | Break | Naming | Reread | Answer | Correction | Resumption | Order
)


@dataclass(frozen=True)
class Line:
    t: float
    news: News
