"""A game at one moment. Nothing in it is ever changed in place."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, StrEnum, auto
from typing import Any, ClassVar, Self, TypeVar

from companion.common.messages import Message, Words, say
from companion.rules.deck_limits import Limit
from companion.rules.effects.grammar import Clause
from companion.rules.events import Event
from companion.rules.house import HouseRules, RuleSet
from companion.rules.moves import Counter, IllegalMoveError, Move
from companion.rules.pieces import (
    AbilityCard,
    Attribute,
    Bakugan,
    GateCard,
    Piece,
    Player,
    SupportPiece,
    called,
    plain,
)
from companion.rules.sums import Sum

# It goes up whenever a mended rule would refuse a stored move or change a stored result.
EDITION = 2

_T = TypeVar("_T")


def without(items: tuple[_T, ...], item: _T) -> tuple[_T, ...]:
    """Drops one `item`, since a deck may hold identical twins."""
    at = items.index(item)
    return items[:at] + items[at + 1 :]


class _Frozen:
    def but(self, **changes: Any) -> Self:
        """A copy with those fields changed. Several times quicker than `dataclasses.replace`."""
        copy = object.__new__(type(self))
        copy.__dict__.update(self.__dict__, **changes)
        assert len(copy.__dict__) == len(self.__dict__), changes
        return copy


@dataclass(frozen=True)
class Fighter(_Frozen):
    """A Bakugan out of its owner's piles, and what has been done to it."""

    seat: int
    bakugan: Bakugan
    power: int = 0  # From a Power Stand.
    becomes: Attribute | None = None  # None until a battle has settled its attribute.
    printed: tuple[Words, int] | None = None  # What stands in for its printed G, and why.
    column: Attribute | None = None  # Whose gate bonus it takes, if not its own attribute's.
    reads: GateCard | None = None  # Where it reads its gate bonus, if not on the gate fought over.
    ally: Bakugan | None = None  # A second ball that has joined it.
    support: tuple[SupportPiece, ...] = ()
    support_g: tuple[int, ...] = ()  # What each of those adds.
    invoked: tuple[AbilityCard, ...] = ()  # The Reference Card abilities that it has used.
    waiting: tuple[int, AbilityCard] | None = None  # Turns to go until a BakuNano's ability.
    colourless: bool = False  # A card has taken its attribute away.
    pictured: bool = False  # It has no name, but its player says that the gate is its character's.
    doomed: bool = False
    hexed: bool = False  # Doomed, but only until its player frees it.

    @property
    def attribute(self) -> Attribute:
        return self.becomes or self.bakugan.attribute

    @property
    def balls(self) -> tuple[Bakugan, ...]:
        return (self.bakugan, self.ally) if self.ally else (self.bakugan,)


@dataclass(frozen=True)
class Gate(_Frozen):
    """A card that has been laid. `card` is None until it has been shown."""

    label: str
    laid_by: int
    first_laid: bool
    card: GateCard | None = None
    standing: Fighter | None = None
    stay: bool = False
    fresh: bool = True  # Laid since the last roll.
    face_up: bool = False  # It must be shown though nobody has fought over it.

    @property
    def title(self) -> Words:
        return self.card.title if self.card else say("card {gate}", gate=self.label)


@dataclass(frozen=True)
class Seat(_Frozen):
    """One player's pieces, apart from those on the field."""

    player: Player
    hand: tuple[Bakugan, ...]
    cards_in_hand: int
    unseen: tuple[GateCard, ...]  # In hand or face down: nobody knows which is where.
    abilities: tuple[AbilityCard, ...]  # Not seen to be spent. Some may be among the `discarded`.
    abilities_in_hand: int
    support: tuple[SupportPiece, ...]
    laid: int = 0
    used: tuple[Bakugan, ...] = ()
    spent: tuple[AbilityCard, ...] = ()
    discarded: int = 0  # Ability Cards that went to the used pile unseen.
    used_support: tuple[SupportPiece, ...] = ()
    out: tuple[Piece, ...] = ()
    won_gates: tuple[Gate, ...] = ()
    captives: tuple[Fighter, ...] = ()
    won_support: tuple[SupportPiece, ...] = ()
    rounds: int = 0
    counters: Mapping[Counter, int] = field(default_factory=dict)

    @property
    def name(self) -> str:
        return self.player.name

    @property
    def won_bakugan(self) -> tuple[Bakugan, ...]:
        return tuple(captive.bakugan for captive in self.captives)


class Layer(Enum):
    """The part of a total that G belongs to. Cards double or cancel one layer alone."""

    PRINTED = auto()
    GATE = auto()
    TEXT = auto()  # A Gate Card's text.
    ABILITY = auto()
    SUPPORT = auto()
    HAND = auto()


@dataclass(frozen=True)
class InForce(_Frozen):
    """A clause of a card that is being applied, or is waiting for its moment."""

    clause: Clause
    source: Words  # The card's name.
    layer: Layer
    seat: int | None  # None on a Gate Card, which speaks to both fighters.
    bonus: Mapping[Attribute, int] = field(default_factory=dict)
    fired: bool = False  # It has had its moment this turn.
    card: AbilityCard | None = None
    played_by: int | None = None
    column: Attribute | None = None  # Where its `bonus` is read, if not by the fighter's attribute.
    ball: Bakugan | None = None  # The one that a hex holds.
    gate: str | None = None  # Where the roll that it answered stood.


@dataclass(frozen=True)
class Shot(_Frozen):
    """A ball that has come to rest, before anything has come of it."""

    fighter: Fighter
    gate: str | None
    knock_off: bool = False


@dataclass(frozen=True)
class Decision:
    winner: int | None  # Which of the fighters; None is a tie.
    margin: int  # The winner's total less the loser's.


@dataclass(frozen=True)
class Battle(_Frozen):
    gate: str
    fighters: tuple[Fighter, Fighter]  # The one who started it comes first.
    began: tuple[Seat, ...] = ()
    began_on: tuple[Gate, ...] = ()  # The field as it began.
    announced: bool = False  # Cards waiting for a battle to start have been told.
    early: bool = True  # Cards for a battle's start may still be played.
    read: bool = False  # The gate's text has been followed.
    to_play: int = 0  # Which fighter may play or pass next.
    passes: int = 0
    plays: tuple[tuple[int, AbilityCard], ...] = ()  # By seat.
    to_shoot: tuple[int, ...] = ()  # Seats that owe a second ball.
    fury: tuple[bool, ...] | None = None  # In Sudden Fury, whether each shot of this round stood.
    outright: int | None = None  # The fighter whom a card makes the winner on the spot.
    decision: Decision | None = None
    denied: bool = False  # The gate stays on the field whoever wins.

    def side_of(self, seat: int | None) -> int | None:
        return 0 if self.fighters[0].seat == seat else 1 if self.fighters[1].seat == seat else None


class Print(StrEnum):
    """What a choice may ask about the print on the gate that is being fought over."""

    BONUS = "bonus"
    TEXT = "text"  # What it does.
    DOUBLES = "doubles"  # Whether it doubles one fighter's bonus.
    ADDS = "adds"  # The G that its text gives one fighter.
    WINNER = "winner"  # Whom its text makes the winner.


@dataclass(frozen=True)
class Option:
    """One answer to a choice. Moves are stored with its `id`, which holds no player's name."""

    id: str
    label: Words
    spelt: str = ""  # What match files and programs may say instead, if not its id.
    badge: Attribute | None = None  # The attribute that it stands for, if any.


@dataclass(frozen=True)
class Choice:
    """What one player must decide before the game can go on. With nothing `offered`, it wants a number."""

    seat: int
    asks: Message
    offered: tuple[Option, ...]
    toy: Bakugan | None = None  # Set when it asks for that toy's own attribute or G.
    about: Print | None = None
    column: Attribute | None = None  # Set when it asks for a card's bonus.

    @property
    def prompt(self) -> str:
        return str(self.asks)

    @property
    def ids(self) -> tuple[str, ...]:
        return tuple(each.id for each in self.offered)

    @property
    def options(self) -> tuple[str, ...]:
        return tuple(each.spelt or each.id for each in self.offered)

    def option(self, named: str) -> Option | None:
        """By its id or as it is spelt. Letter case and spacing count only between two that are alike."""
        names = [*zip(self.ids, self.offered, strict=True), *zip(self.options, self.offered, strict=True)]
        alike = [(name != named, each) for name, each in names if plain(name) == plain(named)]
        return min(alike, key=lambda pair: pair[0])[1] if alike else None


@dataclass(frozen=True)
class Unfinished:
    """A move that is waiting on a choice. It is made again from the start with each new answer."""

    before: "Game"
    move: Move
    answers: tuple[str, ...]
    said: int


@dataclass(frozen=True)
class Game(_Frozen):
    book: "Book"
    seats: tuple[Seat, ...]
    house: HouseRules
    edition: int = EDITION  # A stored match keeps the rules that it was played by.
    field: tuple[Gate, ...] = ()
    gone: tuple[Gate, ...] = ()  # Gates that have left play unwon.
    turn: int = 0
    may_lay: int | None = None  # Who may lay one extra card before the next roll.
    last_layer: int | None = None
    last_roller: int | None = None
    must_roll: tuple[Bakugan, ...] = ()  # What cards have narrowed this turn's roll to.
    by_hand: bool = False  # A card lets this turn's ball be placed, not rolled.
    rerolled: tuple[str | None, ...] = ()  # Where this turn's rolls that were taken again had stood.
    played: tuple[tuple[int, AbilityCard], ...] = ()  # This turn's Ability Cards, by seat.
    must_lay: tuple[int, ...] = ()  # Seats that a card has told to lay a gate.
    next_turn: int | None = None  # Whom a card has given the next turn.
    to_place: tuple[InForce, ...] = ()  # Cards that put a ball on a gate once this roll or battle is over.
    shot: Shot | None = None  # Between moves, only a ball that must be shifted to another gate.
    battle: Battle | None = None
    in_force: tuple[InForce, ...] = ()
    sums: tuple[Sum, Sum] | None = None  # The present battle's totals so far.
    comparisons: tuple[tuple[Sum, Sum], ...] = ()
    over: bool = False  # No more rolls, though captured cards may still be face down.
    conceded: tuple[int, ...] = ()  # Seats that have given up.
    choice: Choice | None = None
    events: tuple[Message, ...] = ()  # What the last move did. Each one's kind is an `Event`.
    tasks: tuple[Message, ...] = ()  # What it leaves the players to do on the table.
    # The game as the last roll stopped or the last battle was decided. Cards that answer those are
    # played on it, so that play never waits for one, which would give away who holds it.
    moment: "Game | None" = None
    unfinished: Unfinished | None = None
    answers: tuple[str, ...] = ()

    @property
    def rules(self) -> RuleSet:
        return self.book.rules

    @property
    def news(self) -> tuple[str, ...]:
        return tuple(map(str, self.events))

    @property
    def chores(self) -> tuple[str, ...]:
        return tuple(map(str, self.tasks))

    def brought(self, event: Event) -> bool:
        """Whether the last move did."""
        return any(each.kind is event for each in self.events)

    @property
    def first_edition(self) -> bool:
        return self.edition == 1

    @property
    def closed_ball_stands(self) -> bool:
        return self.rules is RuleSet.THREE_GATES or self.house.closed_ball_stands

    @property
    def won_gates(self) -> list[Gate]:
        return [gate for seat in self.seats for gate in seat.won_gates]

    @property
    def power_level(self) -> int:
        return len(self.won_gates)

    @property
    def unread(self) -> list[Gate]:
        """Won cards that have not been turned over."""
        return [gate for gate in self.won_gates if gate.card is None]

    @property
    def finished(self) -> bool:
        return self.over and not self.choice and not (self.rules.counts_hsp and self.unread)

    def seat_of(self, name: str) -> int:
        for number, seat in enumerate(self.seats):
            if seat.name == name or plain(seat.name) == plain(name):
                return number
        names = ", ".join(seat.name for seat in self.seats)
        raise IllegalMoveError(
            say("nobody called {name!r} is playing (the players are {names})", name=name, names=names)
        )

    def gate(self, label: str) -> Gate:
        for gate in self.field:
            if gate.label == label:
                return gate
        raise IllegalMoveError(say("there is no gate {gate!r} on the field", gate=label))

    def round_from(self, seat: int) -> list[int]:
        return [(seat + step) % len(self.seats) for step in range(len(self.seats))]

    def team(self, seat: int) -> tuple[int, ...]:
        return (seat % 2, seat % 2 + 2) if self.house.teams else (seat,)

    def gates_won(self, seat: int) -> tuple[Gate, ...]:
        """Partners share theirs."""
        return tuple(gate for each in self.team(seat) for gate in self.seats[each].won_gates)

    def on_field(self, seat: int) -> list[Fighter]:
        out = [gate.standing for gate in self.field if gate.standing]
        out += self.battle.fighters if self.battle else ()
        out += [self.shot.fighter] if self.shot else []
        return [fighter for fighter in out if fighter.seat == seat]

    def riders(self, gate: Gate) -> list[Fighter]:
        """The Bakugan that are on a gate of the field."""
        if self.battle and self.battle.gate == gate.label:
            return list(self.battle.fighters)
        arrived = [self.shot.fighter] if self.shot and self.shot.gate == gate.label else []
        return [*([gate.standing] if gate.standing else []), *arrived]

    def uncaptured(self, seat: int) -> int:
        """How many of its own Bakugan a seat still has, standing or not."""
        piles = self.seats[seat]
        return len(piles.hand) + len(piles.used) + sum(len(f.balls) for f in self.on_field(seat))

    def with_seat(self, seat: int, **changes: Any) -> Self:
        return self.but(seats=(*self.seats[:seat], self.seats[seat].but(**changes), *self.seats[seat + 1 :]))

    def adding(self, seat: int, pile: str, *pieces: object) -> Self:
        return self.with_seat(seat, **{pile: (*getattr(self.seats[seat], pile), *pieces)})

    def taking(self, seat: int, pile: str, piece: object) -> Self:
        return self.with_seat(seat, **{pile: without(getattr(self.seats[seat], pile), piece)})

    def with_counter(self, seat: int, counter: Counter, value: int) -> Self:
        return self.with_seat(seat, counters={**self.seats[seat].counters, counter: value})

    def with_gate(self, label: str, **changes: Any) -> Self:
        return self.but(field=tuple(g.but(**changes) if g.label == label else g for g in self.field))

    def with_battle(self, **changes: Any) -> Self:
        assert self.battle
        return self.but(battle=self.battle.but(**changes))

    def fighter(self, side: int) -> Fighter:
        assert self.battle
        return self.battle.fighters[side]

    def with_fighter(self, side: int, **changes: Any) -> Self:
        changed, other = self.fighter(side).but(**changes), self.fighter(1 - side)
        return self.with_battle(fighters=(other, changed) if side else (changed, other))

    def with_own(self, seat: int, **changes: Any) -> Self:
        """Changes the seat's fighter, or before the battle its one standing Bakugan."""
        if self.battle and (side := self.battle.side_of(seat)) is not None:
            return self.with_fighter(side, **changes)
        label, own = next((g.label, g.standing) for g in self.field if g.standing and g.standing.seat == seat)
        return self.with_gate(label, standing=own.but(**changes))

    def whose(self, fighter: Fighter) -> Message:
        return self.owned(fighter.seat, fighter.bakugan.label)

    def owned(self, seat: int, piece: Words) -> Message:
        return say("{player}'s {piece}", player=self.seats[seat].name, piece=called(piece))

    def whose_closed(self, seat: int, ball: Bakugan) -> Message:
        """A closed ball shows only its colour. One that goes back in the hand is not asked about."""
        colour = "" if self.book.resting_pile == "hand" or not ball.colour else f"{ball.colour.title()} "
        return self.owned(seat, f"{colour}Bakugan")

    def saying(self, event: Event, **fields: object) -> Self:
        return self.but(events=(*self.events, event(**fields)))

    def telling(self, task: Message, seat: int | None = None) -> Self:
        """Everyone, or that seat's player."""
        told = task if seat is None else Event.TASK(player=self.seats[seat].name, task=task)
        return self.but(tasks=(*self.tasks, told))


@dataclass(frozen=True)
class Book(ABC):
    """What the shared flow of play asks of each game's rules. The answers are in `books`."""

    rules: ClassVar[RuleSet]
    unit: ClassVar[Words]  # What the scores count.
    most_players: ClassVar[int] = 4
    resting_pile: ClassVar[str] = "hand"  # Where a ball goes from the field.
    support_returns: ClassVar[bool] = False
    spends_abilities: ClassVar[bool] = True
    one_ball: ClassVar[bool] = False  # A player has one Bakugan out at a time.
    must_reveal: ClassVar[bool] = True
    has_stay: ClassVar[bool] = False
    has_sudden_fury: ClassVar[bool] = False  # A tie is shot for, so its card stays down.
    tie_discards_gate: ClassVar[bool] = False
    counters: ClassVar[tuple[Counter, ...]] = ()
    starting_counters: ClassVar[Mapping[Counter, int]] = {}

    @abstractmethod
    def limits(self, house: HouseRules) -> tuple[Limit, ...]:
        """What a deck has room for."""

    @abstractmethod
    def irregularities(self, players: Sequence[Player], house: HouseRules) -> Iterator[Message]:
        """How the decks differ from the book's."""

    @abstractmethod
    def owing(self, game: Game) -> list[int]:
        """The seats that may lay a card which must be down before the next roll, likeliest first."""

    def lays_in_any_order(self, game: Game) -> bool:
        """Whether every player who owes a card lays it now, so that their order changes nothing."""
        return False

    @abstractmethod
    def begin_turn(self, game: Game) -> Game:
        """Finds who rolls next. It is called after every move, so it must bear repeating."""

    @abstractmethod
    def has_ko(self, game: Game) -> bool: ...

    @abstractmethod
    def end_shot(self, game: Game, shot: Shot) -> Game:
        """A roll is over, and has started no battle."""

    @abstractmethod
    def shifts(self, game: Game, shot: Shot) -> list[str]:
        """The gates to which a ball that joined its own side must be moved, instead of winning the card."""

    @abstractmethod
    def check_ability(self, game: Game, seat: int, card: AbilityCard) -> None:
        """Refuses an Ability Card that is past this game's limits."""

    @abstractmethod
    def check_support(self, game: Game, fighter: Fighter, piece: SupportPiece) -> None: ...

    @abstractmethod
    def invoke(self, game: Game, fighter: Fighter, piece: SupportPiece, ability: AbilityCard) -> Game:
        """Refuses or pays for an ability on the piece's Reference Card."""

    @abstractmethod
    def support_g(self, piece: SupportPiece) -> int | None:
        """None if the players must enter it."""

    @abstractmethod
    def forfeits(self, game: Game, fighter: Fighter) -> Event | None:
        """Why that fighter loses on the spot, if it does."""

    @abstractmethod
    def tie(self, game: Game, battle: Battle) -> int | None:
        """Which fighter wins on level totals, if either."""

    @abstractmethod
    def award(self, game: Game, battle: Battle) -> Game:
        """Clears a decided battle away and passes the turn."""

    @abstractmethod
    def take_gate(self, game: Game, label: str, winner: Fighter, beaten: Fighter | None) -> Game: ...

    @abstractmethod
    def set_counter(self, game: Game, seat: int, counter: Counter, value: int) -> Game: ...

    @abstractmethod
    def is_over(self, game: Game) -> bool: ...

    @abstractmethod
    def scores(self, game: Game) -> list[Sum]: ...

    @abstractmethod
    def ranks(self, game: Game) -> list[tuple[int, ...]]:
        """The highest wins."""
