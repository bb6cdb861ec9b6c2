"""What each player used in a match, and how their rolls went, kept so that statistics replay nothing."""

import sqlite3
import zlib
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from companion.collection.sorts import Sort
from companion.rules import Bakugan, Game, Move, Play, Player
from companion.rules.engine import toys_rolled
from companion.rules.naming import answering_to
from companion.rules.pieces import Piece, plain

DECK = "deck"


class Used(NamedTuple):
    sort: str  # A Sort, or DECK.
    name: str  # For a deck, its toys' names.
    detail: str  # A toy's attribute, a card's number, or the attributes of a deck's toys.
    figure: int  # A toy's G, or a checksum of a deck's other pieces.


def deck_used(player: Player) -> Used:
    toys = sorted((toy.label, toy.colour or "") for toy in player.bakugan)
    others: list[Piece] = [*player.gates, *player.abilities, *player.support]
    checksum = zlib.crc32("\n".join(sorted(plain(each.name) for each in others)).encode())
    return Used(DECK, ", ".join(name for name, _ in toys), " ".join(colour for _, colour in toys), checksum)


def write_tallies(
    database: sqlite3.Connection, match: int, start: Game, moves: Sequence[Move], end: Game
) -> None:
    """A toy has its own rolls. A card and a deck have all of their player's."""
    rolls, stands = Counter[tuple[int, Used | None]](), Counter[tuple[int, Used | None]]()
    for roll, toy in toys_rolled(start, moves):
        for used in (None, _used(toy)) if toy.colour else (None,):
            rolls[key := (start.seat_of(roll.player), used)] += 1
            stands[key] += roll.gate is not None
    rows = [(seat, *used, rolls[seat, used], stands[seat, used]) for seat, used in rolls if used]
    for seat, piles in enumerate(end.seats):
        others = {deck_used(piles.player), *map(_used, _shown(end, seat, moves))}
        rows += [(seat, *used, rolls[seat, None], stands[seat, None]) for used in others]
    database.execute("DELETE FROM tallies WHERE match = ?", (match,))
    database.executemany(
        "INSERT INTO tallies VALUES (?, ?, ?, ?, ?, ?, ?, ?)", [(match, *row) for row in rows]
    )


def _shown(end: Game, seat: int, moves: Iterable[Move]) -> Iterator[Piece]:
    """The gates that they laid and that were turned over, and all that they played."""
    yield from (e.card for e in (*end.won_gates, *end.field, *end.gone) if e.card and e.laid_by == seat)
    player = end.seats[seat].player
    owned: list[Piece] = [*player.abilities, *player.support]
    for move in moves:
        if isinstance(move, Play) and end.seat_of(move.player) == seat:
            yield from answering_to(move.card, owned)[:1] if isinstance(move.card, str) else [move.card]


def _used(piece: Piece) -> Used:
    if isinstance(piece, Bakugan):
        return Used(Sort.BAKUGAN, piece.label, piece.attribute, piece.g)
    return Used(Sort.of(piece), piece.name, getattr(piece, "number", None) or "", 0)
