"""One history of the game, with how it ties up with the table. Nothing in it is ever changed in place."""

from collections.abc import Hashable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, Self, TypeAlias

from calibration.rig import Point
from companion.common.messages import Message
from companion.referee import prices
from companion.referee.evidence import Card, Origin, Ref, Subject, Topic
from companion.rules import Bakugan, Game, GateCard, Move, Roll
from companion.rules.flow.laying import laid
from companion.rules.pieces import NOT_NAMED
from companion.rules.state import Fighter, Gate, Seat
from vision.recognition.verdict import Verdict

Difference: TypeAlias = tuple[str, Ref, str]  # Between table and game: its kind, its card, any colour.
UNNAMED = GateCard(NOT_NAMED)  # Stands in for a gate that play could not go on without.


@dataclass(frozen=True)
class Entry:
    move: Move
    origin: Origin
    t: float = 0.0
    step: int = field(default=0, compare=False)
    says: tuple[Message, ...] = field(default=(), compare=False, repr=False)
    subject: Subject | None = field(default=None, compare=False, repr=False)  # What it answers or guesses.
    battle: str | None = field(default=None, compare=False, repr=False)  # The gate being fought for by then.


@dataclass(frozen=True, eq=False, slots=True)
class Link:
    """Histories share their beginnings, so each is a chain that runs backwards from its last move."""

    entry: Entry
    previous: "Link | None"
    count: int
    before: Game | None  # Kept for the few moves that may have to be made again another way.
    swappable: bool = False  # A card laid when several players owed one, so that any might have laid it.


@dataclass(frozen=True)
class Note:
    """What has been seen of one gate's card."""

    at: Point | None = None
    due: int | None = None  # The step from which it has mattered which card it is.
    turned: bool = False  # It has been face up.
    face: Verdict[Card] | None = None  # What its face looked like, until the gate is revealed.
    read_as: Verdict[Card] | None = None  # And from then on, if the gate was revealed by that.
    fought_over: bool = False  # It was revealed in a battle.
    put_back: int = 0  # How many of its fighters were stood on it again, once it was face up.
    face_step: int | None = None  # The step that has the picture of its face.
    cleared: bool = False  # Its fighters were seen to have been lifted off.
    left: bool = False  # It was seen to leave the table.
    in_hand: bool = False  # To be read, so that leaving did not end its battle.
    piled: bool = False
    guessed_winner: bool = False  # Its battle was ended with its numbers unknown.


@dataclass(frozen=True, eq=False)
class LastRoll:
    """A finger, the camera and the mat may each report one roll."""

    t: float
    told_by: frozenset[Origin]
    roll: Roll
    ball: Bakugan
    before: Game
    link: Link


@dataclass(frozen=True)
class FirstRoll:
    """The first that was seen or tapped."""

    step: int
    seat: int
    by_turn: bool  # Only the turn says whose it was, since the toy was new to the camera.


class Rolls(NamedTuple):
    first: FirstRoll | None = None
    last: LastRoll | None = None
    support_awaited: int = 0  # Pieces that were tapped in since the last, and have not been seen yet.


class Habits(NamedTuple):
    """What the players' hands have shown."""

    aims: Mapping[int, complex] = {}  # Each seat's heading; longer is surer.
    reaches: tuple[tuple[str, complex], ...] = ()  # Arms that took gates which nobody has won yet.
    reads_in_hand: bool = False  # They have picked a gate up to read it.


class Misfits(NamedTuple):
    """Where the table and the history disagree."""

    charged: Mapping[Difference, int] = {}  # How often each has been paid for.
    trusting: bool = False  # The players have set the game, so what differs at the next rest is no news.
    crossed: int = 0  # Rolls that came from the side of another player than the roller.
    strays: tuple[Card, ...] = ()  # Known cards that lay face up in the field, and were taken for no gate.
    unplayed: frozenset[str] = frozenset()  # Gates in whose battles a face was put down, and did not count.


_NO_NOTE = Note()


@dataclass(frozen=True, eq=False)
class Hypothesis:
    game: Game
    cost: float = 0.0  # Minus the logarithm of its probability, give or take a constant.
    last: Link | None = None
    lying: Mapping[int, str] = field(default_factory=dict)  # The gate of each card that is on the table.
    known: Mapping[int, str] = field(default_factory=dict)  # And of each that has been.
    notes: Mapping[str, Note] = field(default_factory=dict)
    watched: bool = False  # With no camera, the players tap every move themselves, even Stay.
    rolls: Rolls = field(default_factory=Rolls)
    habits: Habits = field(default_factory=Habits)
    misfits: Misfits = field(default_factory=Misfits)
    guesses: tuple[Link, ...] = ()  # Choices that play went on without.
    marks: Mapping[Subject, str] = field(default_factory=dict)  # Its answer to each question asked.
    _worked_out: tuple[Game | None, Hashable] = None, None

    def but(self, **changes: Any) -> Self:
        copy = object.__new__(type(self))
        copy.__dict__.update(self.__dict__, **changes)
        return copy

    def paying(self, cost: float) -> Self:
        return self.but(cost=self.cost + cost) if cost else self

    def with_rolls(self, **changes: Any) -> Self:
        return self.but(rolls=self.rolls._replace(**changes))

    def with_habits(self, **changes: Any) -> Self:
        return self.but(habits=self.habits._replace(**changes))

    def with_misfits(self, **changes: Any) -> Self:
        return self.but(misfits=self.misfits._replace(**changes))

    def links(self) -> Iterator[Link]:
        """Latest first."""
        link = self.last
        while link:
            yield link
            link = link.previous

    def note(self, label: str) -> Note:
        return self.notes.get(label, _NO_NOTE)

    def noting(self, label: str, **changes: Any) -> Self:
        return self.but(notes={**self.notes, label: replace(self.note(label), **changes)})

    def due_by(self, label: str, step: int) -> Self:
        """It matters from that step, or an earlier one, which card the gate is."""
        return self.noting(label, due=step) if self.note(label).due is None else self

    def tying(self, card_id: int, label: str, at: Point | None) -> Self:
        tied = self.but(lying={**self.lying, card_id: label}, known={**self.known, card_id: label})
        return tied.noting(label, at=at or self.note(label).at, left=False, in_hand=False)

    def untying(self, card_id: int) -> Self:
        return self.but(lying={each: label for each, label in self.lying.items() if each != card_id})

    def label(self, ref: Ref | None) -> str | None:
        return self.known.get(ref) if isinstance(ref, int) else ref

    def refs(self, label: str) -> list[Ref]:
        """All that may stand for the gate, the best first."""
        return [*(card_id for card_id, each in self.known.items() if each == label), label]

    def face_subject(self, label: str) -> Subject:
        """The question of which card the gate is."""
        return Subject(Topic.FACE, gate=self.refs(label)[0])

    def hint(self, label: str, column: str | None) -> int | None:
        """The camera's best guess at a bonus that it could not make out."""
        read = self.note(label).read_as
        return dict(read.hints).get(column or "") if read else None

    def on_field(self, label: str | None) -> Gate | None:
        return next((gate for gate in self.game.field if gate.label == label), None)

    def gate(self, label: str | None) -> Gate | None:
        return next((gate for gate in laid(self.game) if gate.label == label), None)

    def holder(self, label: str | None) -> int | None:
        seats = enumerate(self.game.seats)
        return next((n for n, seat in seats for gate in seat.won_gates if gate.label == label), None)

    def arm(self, seat: int, way: complex | None) -> float:
        """The price of an arm that reached that way being the seat's."""
        return prices.arm(self.habits.aims.get(seat), way)

    @property
    def putting_back(self) -> float:
        """The price of how often fighters have been stood on their card again, once it was turned over."""
        battles = [note.put_back for note in self.notes.values() if note.fought_over]
        return prices.habit(sum(battles), 2 * len(battles))

    @property
    def places(self) -> dict[str, Point]:
        """Where each gate lies, or last lay."""
        return {label: note.at for label, note in self.notes.items() if note.at}

    @property
    def untied(self) -> list[Gate]:
        """The gates on the field whose cards the camera does not see."""
        return [gate for gate in self.game.field if gate.label not in self.lying.values()]

    @property
    def state(self) -> Hashable:
        """Equal for histories that have come to the same thing, however they got there."""
        game = self.game
        if self._worked_out[0] is not game:  # Copies inherit it, and most evidence changes no game.
            self.__dict__["_worked_out"] = game, frozenset([_game(game)])  # A set remembers its hash.
        note = self.note(game.battle.gate) if game.battle else _NO_NOTE
        return self._worked_out[1], note.left, note.in_hand, frozenset(self.lying.items())


riders = Game.riders


def fingerprint(card: GateCard | None) -> str:
    return f"{card.name} {card.number} {card.hsp} {sorted(card.bonus.items())} {card.text}" if card else ""


def parting(first: Link | None, second: Link | None) -> tuple[list[Entry], list[Entry]]:
    """The entries of each since the last link that they share, oldest first."""
    tails: tuple[list[Entry], list[Entry]] = [], []
    while first is not second:
        if first and (not second or first.count >= second.count):
            tails[0].append(first.entry)
            first = first.previous
        elif second:
            tails[1].append(second.entry)
            second = second.previous
    return tails[0][::-1], tails[1][::-1]


def _game(game: Game) -> Hashable:
    battle = game.battle
    return (
        *(game.turn, game.may_lay, game.over, game.choice, len(game.in_force), game.must_lay, game.next_turn),
        battle
        and (battle.gate, *map(_fighter, battle.fighters), battle.fury, battle.to_shoot, battle.passes),
        game.conceded,
        game.shot and _fighter(game.shot.fighter),
        tuple((_gate(gate), gate.laid_by, gate.stay, _fighter(gate.standing)) for gate in game.field),
        tuple(map(_gate, game.gone)),
        tuple(map(_seat, game.seats)),
        tuple(frozenset((each.player, each.total) for each in pair) for pair in game.comparisons),
    )


def _fighter(fighter: Fighter | None) -> Hashable:
    return fighter and (fighter.seat, id(fighter.bakugan), fighter.becomes, len(fighter.support))


def _gate(gate: Gate) -> Hashable:
    card = gate.card
    return gate.label, card and (card.name, card.hsp, card.effect, *card.bonus.values())


def _seat(seat: Seat) -> Hashable:
    return (
        *(frozenset(map(id, seat.hand)), frozenset(map(id, seat.used)), seat.cards_in_hand),
        frozenset(map(_gate, seat.won_gates)),
        frozenset(id(captive.bakugan) for captive in seat.captives),
        *(card.name for card in seat.spent),
        *(piece.name for piece in seat.support),
        *seat.counters.values(),
    )
