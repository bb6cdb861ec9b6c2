"""A game as one viewer may see it, with nothing to tap: for the match page, a replay and the scoreboard."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from enum import StrEnum

from companion import rules
from companion.common.messages import Words, counted, joined, say
from companion.presenter.headlines import headline
from companion.presenter.pieces import PieceView, piece_view, toy_words
from companion.presenter.secrecy import Viewer
from companion.presenter.waiting import Stage, g_missing, waiting_for
from companion.rules import Bakugan, Counter, Resolve, RuleSet
from companion.rules.books.life_gauge import FULL_GAUGE
from companion.rules.books.three_gates import gates_to_win
from companion.rules.flow.battling import ahead
from companion.rules.moves import IllegalMoveError
from companion.rules.pieces import called
from companion.rules.state import Fighter, Game, Gate
from companion.rules.sums import Line


class ToyPlace(StrEnum):
    HAND = "hand"
    STANDING = "standing"
    USED = "used"
    LOST = "lost"


PLACE_NAMES = {
    ToyPlace.HAND: say("in hand"),
    ToyPlace.STANDING: say("standing"),
    ToyPlace.USED: say("used"),
    ToyPlace.LOST: say("lost"),
}


@dataclass(frozen=True)
class LineView:
    words: Words
    amount: int


@dataclass(frozen=True)
class ToyView:
    attribute: str
    place: ToyPlace
    name: str
    note: Words


@dataclass(frozen=True)
class RiderView:
    seat: int
    attribute: str  # Blank until it is known.
    name: Words
    g: int  # 0 until it is known.


@dataclass(frozen=True)
class GateView:
    label: str
    seat: int  # Who laid it.
    card: PieceView | None
    riders: tuple[RiderView, ...]
    stay: bool


@dataclass(frozen=True)
class SeatView:
    name: str
    score: int
    lines: tuple[LineView, ...]
    full: int | None  # The life that it began with, or the gates that win.
    rounds: int  # Where they count.
    toys: tuple[ToyView, ...]
    piles: tuple[Words, ...]
    waited_on: bool
    won: bool


@dataclass(frozen=True)
class FighterView:
    rider: RiderView
    total: int | None  # It means nothing until its toy's G has been given.
    lines: tuple[LineView, ...]
    leads: bool
    life: int | None
    damage: int  # What the battle would cost if it ended now.


@dataclass(frozen=True)
class BattleView:
    gate: GateView
    fighters: tuple[FighterView, ...]  # The one who started it comes first.


@dataclass(frozen=True)
class Board:
    rules: RuleSet
    title: Words
    unit: Words
    headline: Words
    finished: bool
    seats: tuple[SeatView, ...]
    field: tuple[GateView, ...]
    battle: BattleView | None


def board_of(game: Game, viewer: Viewer) -> Board:
    step, waited_on = waiting_for(game)
    active, winners = None if step is Stage.LAY else next(iter(waited_on), None), rules.winners(game)
    full = {RuleSet.LIFE_GAUGE: FULL_GAUGE, RuleSet.THREE_GATES: gates_to_win(game.house)}.get(game.rules)
    seats = tuple(
        SeatView(
            seat.name,
            score.total,
            _lines(score.lines),
            full,
            seat.rounds * game.house.best_of_three,
            tuple(_toy(viewer, n, toy, place) for toy, place in toy_places(game, n)),
            _piles(game, n),
            n == active,
            seat.name in winners,
        )
        for n, (seat, score) in enumerate(zip(game.seats, rules.scores(game), strict=True))
    )
    gates = tuple(_gate(game, gate) for gate in game.field)
    title, said = game.rules.called, headline(game, viewer)
    return Board(game.rules, title, game.book.unit, said, game.finished, seats, gates, _battle(game))


def toy_places(game: Game, number: int) -> list[tuple[Bakugan, ToyPlace]]:
    """Each of a seat's toys, in deck order, with where it is."""
    seat = game.seats[number]
    standing = [ball for fighter in game.on_field(number) for ball in fighter.balls]
    held = {ToyPlace.HAND: list(seat.hand), ToyPlace.STANDING: standing, ToyPlace.USED: list(seat.used)}
    places = []
    for toy in seat.player.bakugan:
        place = next((name for name, pile in held.items() if toy in pile), ToyPlace.LOST)
        held.get(place, [toy]).remove(toy)
        places.append((toy, place))
    return places


def folded(lines: Sequence[LineView], most: int) -> list[LineView]:
    """Where there are too many, the earliest are added together."""
    if (early := len(lines) - most + 1) <= 1:
        return list(lines)
    others = lines[1].words if early == 2 else say("{count} more", count=early - 1)
    first = LineView(joined((lines[0].words, others), " + "), sum(each.amount for each in lines[:early]))
    return [first, *lines[early:]]


def _lines(lines: Iterable[Line]) -> tuple[LineView, ...]:
    return tuple(LineView(line.short or line.cause, line.amount) for line in lines)


def _toy(viewer: Viewer, seat: int, toy: Bakugan, place: ToyPlace) -> ToyView:
    seen = viewer.sees_toy(seat, is_open=place is ToyPlace.STANDING)
    name, note = toy_words(toy) if seen else ("Bakugan", "")
    return ToyView(toy.colour or "", place, name, note if place is ToyPlace.HAND else PLACE_NAMES[place])


def _piles(game: Game, number: int) -> tuple[Words, ...]:
    seat = game.seats[number]
    abilities, won = (
        seat.abilities_in_hand * game.book.spends_abilities,
        len(seat.won_gates) * game.rules.counts_hsp,
    )
    counts = (
        counted("{count} card to lay", "{count} cards to lay", seat.cards_in_hand),
        counted("{count} ability", "{count} abilities", abilities),
        counted("{count} card won", "{count} cards won", won),
        counted("{count} captured", "{count} captured", len(seat.captives)),
        counted("{count} round won", "{count} rounds won", seat.rounds),
    )
    counters = (c for c in seat.counters.items() if c[0] not in (Counter.LIFE, Counter.HSP))
    return (
        *(each for each in counts if each.fields["count"]),
        *(joined((counter.called, str(value)), " ") for counter, value in counters),
    )


def _rider(fighter: Fighter) -> RiderView:
    toy = fighter.bakugan
    return RiderView(fighter.seat, fighter.becomes or toy.colour or "", called(toy.label), toy.g)


def _gate(game: Game, gate: Gate) -> GateView:
    card = piece_view(gate.card) if gate.card else None
    return GateView(gate.label, gate.laid_by, card, tuple(map(_rider, game.riders(gate))), gate.stay)


def _battle(game: Game) -> BattleView | None:
    if not (game.battle and game.sums):
        return None
    ready = waiting_for(game).step is Stage.TOTALS and not g_missing(game)
    after = game
    if ready and Counter.LIFE in game.book.counters:
        with suppress(IllegalMoveError):
            after = rules.apply(game, Resolve())
    fighters = []
    for side, (fighter, working) in enumerate(zip(game.battle.fighters, game.sums, strict=True)):
        known = bool(fighter.bakugan.g) or not (fighter.bakugan.numbered or fighter.bakugan.unknown)
        life, left = (each.seats[fighter.seat].counters.get(Counter.LIFE) for each in (game, after))
        total, lines = (working.total, _lines(working.lines)) if known else (None, ())
        damage = max((life or 0) - (left or 0), 0)
        fighters.append(
            FighterView(_rider(fighter), total, lines, ready and ahead(game) == side, life, damage)
        )
    return BattleView(_gate(game, game.gate(game.battle.gate)), tuple(fighters))
