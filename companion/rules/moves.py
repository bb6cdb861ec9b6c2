"""Everything that can change a game. Players, pieces and gates go by name."""

from dataclasses import dataclass
from enum import StrEnum
from typing import TypeAlias, get_args

from companion.common.messages import Message, Words, say
from companion.rules.checking import Checked
from companion.rules.pieces import AbilityCard, Attribute, GateCard, SupportPiece


class IllegalMoveError(ValueError):
    """The move breaks the rule that the message names. The game is unchanged."""


@dataclass(frozen=True)
class Lay(Checked):
    player: str
    gate: str


@dataclass(frozen=True)
class Roll(Checked):
    player: str
    bakugan: str
    gate: str | None  # None is a miss.
    knock_off: bool = False  # It drove off the toy that stood on `gate`.
    knocked: tuple[str, ...] = ()  # Other gates whose toys it drove off.
    power: int = 0  # A Power Stand's boost.
    attribute: Attribute | None = None  # What the toy turns out to be, if that was not known.


@dataclass(frozen=True)
class Shift(Checked):
    """Where the ball just rolled goes when it joined its owner's other ball."""

    player: str
    gate: str


@dataclass(frozen=True)
class Stay(Checked):
    player: str
    gate: str


@dataclass(frozen=True)
class Reveal(Checked):
    gate: str
    card: str | GateCard  # Its name or number, or the card itself if no deck lists it.
    owner: str | None = None  # Whose deck it is from, if not the deck of whoever laid it.
    player: str | None = None  # Who turns it over, where that matters.


@dataclass(frozen=True)
class Play(Checked):
    player: str
    card: str | AbilityCard | SupportPiece  # Its name or number, or the piece if the deck does not list it.


@dataclass(frozen=True)
class Pass(Checked):
    player: str


@dataclass(frozen=True)
class Resolve(Checked):
    winner: str | None = None  # Overrules the totals.


@dataclass(frozen=True)
class Choose(Checked):
    """The answer to `game.choice`: one of its options, by its id or as it is spelt out, or a number."""

    player: str
    option: str


# The rest are made by hand, for cards that Bakuref cannot play and for putting a game right.


BY_HAND, LEVELLING = "by hand", "as it was a tie"  # The reasons that Bakuref itself gives.


@dataclass(frozen=True)
class Adjust(Checked):
    player: str
    g: int
    reason: str = BY_HAND

    @property
    def cause(self) -> Words:
        return {BY_HAND: say("by hand"), LEVELLING: say("as it was a tie")}.get(self.reason, self.reason)


class Pile(StrEnum):
    UNUSED = "unused"
    USED = "used"
    OUT = "out"


@dataclass(frozen=True)
class Put(Checked):
    """Puts a Bakugan on a gate, in one of its owner's piles, or among a captor's spoils."""

    player: str
    bakugan: str
    gate: str | None = None
    pile: Pile | None = None
    captor: str | None = None


@dataclass(frozen=True)
class Give(Checked):
    """Gives a gate to a player. With no player it goes back on the field, or `out` of the game."""

    gate: str
    player: str | None = None
    out: bool = False


@dataclass(frozen=True)
class Turn(Checked):
    """Makes it that player's turn."""

    player: str


class Counter(StrEnum):
    HSP = "hsp"  # Extra points.
    LIFE = "life"
    HEALTH = "health"
    EVASION = "evasion"
    SPECIAL_SHOT = "special-shot"
    METER = "meter"

    @property
    def called(self) -> Message:
        return _COUNTERS[self]


_COUNTERS = {
    Counter.HSP: say("extra HSP"),
    Counter.LIFE: say("life"),
    Counter.HEALTH: say("health"),
    Counter.EVASION: say("evasion"),
    Counter.SPECIAL_SHOT: say("special shot"),
    Counter.METER: say("meter"),
}


@dataclass(frozen=True)
class SetCounter(Checked):
    player: str
    counter: Counter
    value: int


@dataclass(frozen=True)
class Amend(Checked):
    """Says what a toy's attribute or G really is. Battles that are over keep their results."""

    player: str
    bakugan: str
    attribute: Attribute | None = None
    g: int | None = None


@dataclass(frozen=True)
class Concede(Checked):
    player: str


@dataclass(frozen=True)
class End(Checked):
    """Stops the game, which is counted as it stands."""


Move: TypeAlias = (
    Lay
    | Roll
    | Shift
    | Stay
    | Reveal
    | Play
    | Pass
    | Resolve
    | Choose
    | Adjust
    | Put
    | Give
    | Turn
    | SetCounter
    | Amend
    | Concede
    | End
)
# What a match file calls each.
VERBS: dict[type, str] = {kind: kind.__name__.lower() for kind in get_args(Move)} | {
    Shift: "move",
    SetCounter: "set",
}
BY_VERB = {verb: kind for kind, verb in VERBS.items()}
