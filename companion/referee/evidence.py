"""What the belief weighs, and what the players have laid down."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from typing import TypeAlias

from calibration.rig import Point
from companion.rules import AbilityCard, GateCard, Move
from vision.observations import Kind, Observation
from vision.recognition.verdict import Verdict

Card: TypeAlias = GateCard | AbilityCard
# A gate in any hypothesis: by the camera's id for its card, or by its label if no camera has seen it.
Ref: TypeAlias = int | str


class Origin(StrEnum):
    CAMERA = "camera"
    MAT = "mat"
    TAP = "tap"
    INFERRED = "inferred"  # Nobody was seen to make it, but the game could not have gone on without it.


@dataclass(frozen=True)
class Likeness:
    """How much a toy looks as one Bakugan did before."""

    seat: int
    bakugan: str
    odds: float = 0.0  # As a logarithm, against one that has not been seen yet.
    same: bool = False  # So much that its colour does not matter.


@dataclass(frozen=True)
class Sighting:
    """An observation, with what its pictures were recognised as in place of the pictures."""

    seen: Observation
    face: Verdict[Card] | None = None  # None where no face was seen.
    likenesses: tuple[Likeness, ...] = ()
    being_read: bool = False  # Its print has yet to be made out, so the players are not asked meanwhile.
    knocks: tuple[Observation, ...] = ()  # The knock-offs that came just before it.
    calls: tuple[Observation, ...] = ()  # For a table at rest: the camera's calls since the last.
    arrivals: frozenset[int] = frozenset()  # And the cards that have more toys on them than then.

    @cached_property
    def rolls(self) -> list[Observation]:
        return [call for call in self.calls if call.kind in (Kind.STAND, Kind.MISS)]


@dataclass(frozen=True)
class Tap:
    move: Move
    origin: Origin = Origin.TAP
    cards: Mapping[str, int] = field(default_factory=dict)  # The cards that its labels meant at the time.


@dataclass(frozen=True)
class Seating:
    headings: tuple[Point, ...]  # Which way each seat is expected to roll.


class Break(StrEnum):
    LULL = "lull"  # Nothing has happened for a while.
    END = "end"  # Nothing more will be seen.
    LAST_WORD = "last_word"  # Nor is anyone there to ask.
    NO_CAMERA = "no_camera"  # The players tap every move from here on.
    NEW_CAMERA = "new_camera"  # Its card ids and axes have nothing to do with the last one's.


QUIET = (Break.LULL, Break.END, Break.LAST_WORD)


@dataclass(frozen=True)
class Follow:
    """The players say that the table is right, and the game must be made to fit it."""

    table: Sighting


Evidence: TypeAlias = Sighting | Tap | Seating | Break | Follow


@dataclass(frozen=True)
class Step:
    number: int
    t: float
    evidence: Evidence


class Odd(StrEnum):
    """A way in which a table at rest can differ from a game."""

    MISSING_TOY = "missing toy"
    EXTRA_TOY = "extra toy"
    COLOUR = "colour"
    SHUT = "shut"
    MISSING_CARD = "missing card"
    EXTRA_CARD = "extra card"
    STOOD_ON = "stood on"  # An open toy is on a card that the game lacks, or has come onto a won one.
    NOT_TAKEN = "not taken"
    LEFT_ON = "left on"  # A toy is still on a card that has been won.
    FACE_UP = "face up"
    PILED = "piled"


class Topic(StrEnum):
    FACE = "face"  # Which card a gate is.
    BONUS = "bonus"  # One attribute's number on one card.
    PRINT = "print"  # What a gate's text does.
    FIRST = "first"  # Who made the first roll, when the toys cannot tell.
    CHOICE = "choice"  # Any other choice that the rules put to a player.
    RIDER = "rider"  # Which of a player's Bakugan is on a gate.
    PLAYED = "played"  # What a player has played in the battle for a gate.
    OPENED = "opened"  # Whether a gate that need not be turned over was.
    HOLDER = "holder"  # Who has won a gate.
    ROLLER = "roller"  # Who made a roll.


@dataclass(frozen=True)
class Subject:
    """What a question and its answer are about. Those that change with time are meant as of `step`."""

    topic: Topic
    step: int = 0
    gate: Ref | None = None
    seat: int | None = None
    detail: str = ""


FIRST_ROLLER = Subject(Topic.FIRST)


@dataclass(frozen=True)
class Constraints:
    """What the players have said. It outranks every observation."""

    answers: Mapping[Subject, str] = field(default_factory=dict)
    named: Mapping[Ref, GateCard] = field(default_factory=dict)
    overrides: Mapping[int, tuple[Tap, ...]] = field(default_factory=dict)  # All the moves of those steps.
