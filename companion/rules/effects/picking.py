"""The pieces that an effect's words pick out, from one player's side."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple, TypeAlias

from companion.rules.effects.grammar import Count, Term
from companion.rules.pieces import (
    Attribute,
    Bakugan,
    GateCard,
    Piece,
    SupportKind,
    SupportPiece,
    plain,
    usual_name,
)
from companion.rules.state import Fighter, Game

# None is a card that nobody has been shown.
Seen: TypeAlias = Piece | Fighter | None


class Held(NamedTuple):
    """A piece, and whose pile it is in."""

    seat: int
    pile: Count
    piece: Seen


def rivals(game: Game, seat: int) -> list[int]:
    """The other fighter, or else the rival who has just rolled, or else every rival."""
    if game.battle and (side := game.battle.side_of(seat)) is not None:
        return [game.fighter(1 - side).seat]
    others = [other for other in game.round_from(seat) if other not in game.team(seat)]
    return [game.shot.fighter.seat] if game.shot and game.shot.fighter.seat in others else others


def active(game: Game, seat: int) -> Fighter | None:
    """The seat's Bakugan in the battle, or else the one that it has just rolled."""
    for fighter in game.battle.fighters if game.battle else (game.shot.fighter,) if game.shot else ():
        if fighter.seat == seat:
            return fighter
    return None


def own_fighter(game: Game, seat: int) -> Fighter | None:
    """The active Bakugan, or where a player has only one out, that one."""
    return active(game, seat) or next(iter(game.on_field(seat) if game.book.one_ball else ()), None)


def attributes(game: Game, piece: Seen) -> tuple[Attribute, ...]:
    """A Trap's are those printed inside it. In Life Gauge it stands too, and brings its own to its side."""
    if isinstance(piece, Fighter):
        own = () if piece.colourless or not (piece.becomes or piece.bakugan.colour) else (piece.attribute,)
        if not (piece.support and game.book.one_ball) or game.first_edition:
            return own
        return *own, *(p.attribute for p in piece.support if p.kind is SupportKind.TRAP and p.attribute)
    if isinstance(piece, SupportPiece) and piece.inside:
        return piece.inside
    if isinstance(piece, Bakugan):
        return (piece.colour,) if piece.colour else ()
    return (piece.attribute,) if isinstance(piece, SupportPiece) and piece.attribute else ()


def is_one_of(game: Game, kinds: Sequence[str], seen: Seen) -> bool:
    """A kind is an attribute, a name, "any" and part of a name, a card's colour, "special" or "bakugan"."""
    if (piece := seen.bakugan if isinstance(seen, Fighter) else seen) is None:
        return False
    name = plain(piece.name)
    if not isinstance(piece, Bakugan | SupportPiece):
        own = {name, plain(piece.kind)}
    else:
        colours = attributes(game, seen) if isinstance(piece, Bakugan) else (piece.attribute,)
        own = {name, "bakugan", *filter(None, colours), *["special"] * bool(piece.treatment)}
    return any(
        f" {kind[4:]} " in f" {name} " if kind.startswith("any ") else usual_name(kind) in own
        for kind in kinds
    )


def fought_over(game: Game) -> GateCard | None:
    return game.gate(game.battle.gate).card if game.battle else None


def pile(game: Game, seat: int, count: Count, kinds: Sequence[str] = ()) -> Sequence[Seen]:
    pieces = _PILES[count](game, seat)
    return [piece for piece in pieces if is_one_of(game, kinds, piece)] if kinds else pieces


def seats_of(game: Game, seat: int, scope: str) -> list[int]:
    return game.round_from(seat) if scope == "all" else rivals(game, seat) if scope else [seat]


def picked(game: Game, seat: int, terms: Iterable[Term]) -> Iterator[Held]:
    for term in terms:
        count = term.count
        assert isinstance(count, Count)
        for owner in seats_of(game, seat, term.scope):
            yield from (Held(owner, count, piece) for piece in pile(game, owner, count, term.kinds))


def attributes_of(game: Game, seat: int, terms: Iterable[Term]) -> list[Attribute]:
    """The different attributes among those pieces."""
    found = {each for held in picked(game, seat, terms) for each in attributes(game, held.piece)}
    return [attribute for attribute in Attribute if attribute in found]


def _traps(pieces: Iterable[SupportPiece]) -> list[SupportPiece]:
    return [piece for piece in pieces if piece.kind is SupportKind.TRAP]


def _standing(game: Game, seat: int) -> list[Fighter]:
    return [gate.standing for gate in game.field if gate.standing and gate.standing.seat == seat]


def _met(game: Game, seat: int) -> list[Fighter]:
    there = game.gate(game.shot.gate).standing if game.shot and game.shot.gate else None
    return [there] if there and there.seat == seat else []


_PILES: dict[Count, Callable[[Game, int], Sequence[Seen]]] = {
    Count.BALLS: lambda game, me: game.seats[me].player.bakugan,
    Count.UNUSED_BALLS: lambda game, me: game.seats[me].hand,
    Count.USED_BALLS: lambda game, me: game.seats[me].used,
    Count.STANDING_BALLS: _standing,
    Count.FIGHTING_BALLS: lambda game, me: [fighter] if (fighter := active(game, me)) else [],
    Count.MET_BALLS: _met,
    Count.SPENT_ABILITIES: lambda game, me: game.seats[me].spent + (None,) * game.seats[me].discarded,
    Count.PLAYED_ABILITIES: lambda game, me: [
        card for seat, card in (game.battle.plays if game.battle else ()) if seat == me
    ],
    Count.RECENT_ABILITIES: lambda game, me: [card for seat, card in game.played if seat == me],
    Count.UNUSED_TRAPS: lambda game, me: _traps(game.seats[me].support),
    Count.SPENT_TRAPS: lambda game, me: _traps(game.seats[me].used_support),
    Count.FIGHTING_TRAPS: lambda game, me: _traps(own.support if (own := active(game, me)) else ()),
    Count.WON_GATES: lambda game, me: [gate.card for gate in game.gates_won(me)],
}
