"""A club night as plain values that never change."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from companion.common.errors import InputError
from companion.common.messages import translatable
from companion.rules import RuleSet
from companion.rules.pieces import plain

FEWEST_PLAYERS, MOST_PLAYERS = 3, 32
LONGEST_ROUND_MINUTES = 180
MOST_TABLES = 8


class ClubError(InputError):
    """Something that the roster or the night does not have, or cannot do as things stand."""


class Kind(StrEnum):
    ROUND_ROBIN = "round-robin"
    KNOCKOUT = "knockout"

    @property
    def label(self) -> str:
        return translatable("Knockout") if self is Kind.KNOCKOUT else translatable("Round robin")


class How(StrEnum):
    REFEREED = "refereed"
    TYPED = "typed"
    WALKOVER = "walkover"


@dataclass(frozen=True)
class Entrant:
    name: str
    slot: int = 0  # Their place in a knockout's bracket.
    left: int = 0  # 1 for the first to drop out, 2 for the next, and 0 while they are here.


@dataclass(frozen=True)
class GameResult:
    winner: str | None  # None for a draw.
    scores: tuple[int, int] | None = None  # The first player's, then the second's.
    how: How = How.TYPED
    when: float = 0  # Seconds since 1970.


@dataclass(frozen=True)
class Pairing:
    """Two players meet once in a night at most. The first rolls first."""

    round: int
    first: str
    second: str
    result: GameResult | None = None
    after_match: int | None = None  # They have sat down: their next match after that one is this game.
    match: int | None = None
    former_match: int | None = None  # Its result was taken back. One that is typed in next is that match's.
    table: int | None = None  # The one that they are called to.

    @property
    def players(self) -> tuple[str, str]:
        return self.first, self.second

    @property
    def pair(self) -> frozenset[str]:
        return frozenset(self.players)

    @property
    def walkover(self) -> bool:
        return bool(self.result and self.result.how is How.WALKOVER)

    @property
    def played(self) -> bool:
        return bool(self.result) and not self.walkover

    @property
    def begun(self) -> bool:
        return self.played or self.match is not None

    @property
    def winner(self) -> str | None:
        return self.result.winner if self.result else None

    def rival_of(self, name: str) -> str:
        return self.second if name == self.first else self.first


@dataclass(frozen=True)
class RoundClock:
    """It goes by the time of day, so it runs on through a restart."""

    minutes: int = 0  # 0 for none.
    round: int = 0  # The round for which it was last started.
    ends: float | None = None  # While it runs.
    paused_at: float | None = None  # The seconds left, while it does not.

    def seconds_left(self, now: float) -> float:
        if self.ends is not None:
            return min(max(self.ends - now, 0), 60 * self.minutes)
        return 60 * self.minutes if self.paused_at is None else self.paused_at

    def face(self, now: float) -> str:
        return "{}:{:02}".format(*divmod(math.ceil(self.seconds_left(now)), 60))

    def started(self, round: int, now: float) -> "RoundClock":
        return RoundClock(self.minutes, round, now + self.seconds_left(now)) if self.minutes else self

    def paused(self, now: float) -> "RoundClock":
        return replace(self, ends=None, paused_at=self.seconds_left(now))


@dataclass(frozen=True)
class Night:
    kind: Kind
    rules: RuleSet
    entrants: tuple[Entrant, ...] = ()  # In the order of their seeding, then of their arrival.
    pairings: tuple[Pairing, ...] = ()  # Those drawn so far, by round.
    clock: RoundClock = RoundClock()
    title: str = "Club night"
    ended: bool = False  # Early, with games still to play.
    started: float = 0
    number: int = 0

    @property
    def names(self) -> list[str]:
        return [each.name for each in self.entrants]

    @property
    def present(self) -> list[str]:
        return [each.name for each in self.entrants if not each.left]

    @property
    def open(self) -> list[Pairing]:
        """The games that can be played now."""
        return [] if self.ended else [each for each in self.pairings if not each.result]

    @property
    def over(self) -> bool:
        return not self.open

    @property
    def round(self) -> int:
        """The earliest that is unfinished, or else the last."""
        return self.open[0].round if self.open else max((each.round for each in self.pairings), default=1)

    @property
    def next_up(self) -> Pairing | None:
        """For the first table: the game that it has begun or called, or else the first that is open."""
        return min(
            self.open,
            key=lambda e: ((e.table or 1) > 1, e.match is None, e.after_match is None, e.table is None),
            default=None,
        )

    @property
    def paired(self) -> set[str]:
        """Those with a game to play."""
        return {name for each in self.open for name in each.players}

    def called_to(self, table: int) -> Pairing | None:
        return next((each for each in self.open if each.table == table), None)

    def entrant(self, name: str) -> Entrant:
        if not (found := next((each for each in self.entrants if plain(each.name) == plain(name)), None)):
            raise ClubError(translatable("{name} is not in this club night", name=name))
        return found

    def pairing(self, one: str, other: str) -> Pairing:
        pair = frozenset((self.entrant(one).name, self.entrant(other).name))
        if not (found := next((each for each in self.pairings if each.pair == pair), None)):
            raise ClubError(translatable("{one} and {other} have not been paired", one=one, other=other))
        return found

    def games_of(self, name: str) -> list[Pairing]:
        return [each for each in self.pairings if name in each.players]

    @property
    def called(self) -> str:
        """Its title, which is worded unless somebody gave it."""
        return translatable("Club night") if self.title == Night.title else self.title

    def with_pairings(self, pairings: Iterable[Pairing]) -> "Night":
        return replace(self, pairings=tuple(sorted(pairings, key=lambda each: each.round)))

    def with_pairing(self, changed: Pairing) -> "Night":
        return self.with_pairings(changed if each.pair == changed.pair else each for each in self.pairings)

    def with_entrant(self, changed: Entrant) -> "Night":
        return replace(self, entrants=tuple(changed if e.name == changed.name else e for e in self.entrants))


@dataclass(frozen=True)
class Place:
    """A line of the night's standings. Those who cannot be parted have the same `place`."""

    place: int
    player: str
    won: int  # With walkovers, as are the losses.
    drawn: int
    lost: int
    points: int | None  # A knockout has none.
    left: bool
    note: str = ""  # The tie-break that decided it, or how far they came in a knockout.


def tally(night: Night, name: str) -> tuple[int, int, int]:
    """Games won, drawn and lost."""
    winners = [each.result.winner for each in night.games_of(name) if each.result]
    won, drawn = winners.count(name), winners.count(None)
    return won, drawn, len(winners) - won - drawn


def medallists(lines: Sequence[Place]) -> list[Place]:
    """Those in the first three places. It takes a point, or in a knockout a win or staying to the end."""
    begun = any(each.won for each in lines)
    earned = (e for e in lines if (begun and (e.won or not e.left) if e.points is None else e.points))
    return [each for each in earned if each.place <= 3]
