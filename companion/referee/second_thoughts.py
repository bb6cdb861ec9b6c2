"""Letting the table correct earlier guesses: a Stay's card, who laid a card, a doubtful roll."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace

from companion.referee.record import Entry, Origin, Record
from companion.rules import Game, Lay, Move, Roll, Stay
from companion.rules.naming import short_name

_MOST_RECENT = 4


@dataclass(frozen=True)
class Instead:
    """What some earlier moves might have been, by their numbers."""

    moves: Mapping[int, Move]
    why: str = ""


@dataclass(frozen=True)
class Revision:
    entries: list[Entry]
    why: str

    def adopt(self, record: Record) -> None:
        record.rewrite(self.entries)
        if self.why:
            record.say(f"Correction: {self.why}")


def revision(
    record: Record, fits: Callable[[Game], bool], alternatives: Iterable[Instead]
) -> Revision | None:
    """The first alternative that makes the game fit the table."""
    for other in alternatives:
        changed = [
            replace(e, move=other.moves[n]) if n in other.moves else e for n, e in enumerate(record.entries)
        ]
        # Stays inferred since then may have followed from the wrong guess.
        no_stays = [e for n, e in enumerate(changed) if n <= max(other.moves) or not isinstance(e.move, Stay)]
        for entries in (changed, no_stays) if len(no_stays) < len(changed) else (changed,):
            game = record.replayed(entry.move for entry in entries)
            if game and fits(game):
                return Revision(entries, other.why)
    return None


def rethink(record: Record, fits: Callable[[Game], bool], alternatives: Iterable[Instead]) -> bool:
    """Revises the game if it does not fit the table, and says whether it now does."""
    if fits(record.game):
        return True
    if found := revision(record, fits, alternatives):
        found.adopt(record)
    return found is not None


def _guessed(record: Record) -> Iterator[tuple[int, Entry]]:
    """Latest first. What players have tapped is never second-guessed."""
    return (
        (n, entry) for n, entry in reversed(list(enumerate(record.entries))) if entry.origin is not Origin.TAP
    )


def guessed_lays(record: Record) -> list[tuple[int, Lay]]:
    return [(n, entry.move) for n, entry in _guessed(record) if isinstance(entry.move, Lay)]


def other_layers(record: Record) -> Iterator[Instead]:
    for number, lay in guessed_lays(record)[:_MOST_RECENT]:
        for seat in record.game.seats:
            yield Instead({number: Lay(seat.name, lay.gate)}, f"it was {seat.name} who laid an earlier card")


def swapped_layers(record: Record, label: str, layer: str) -> Iterator[Instead]:
    """Had `layer` laid that gate, and its supposed layer one of theirs that is still face down."""
    hidden = {gate.label for gate in (*record.game.field, *record.game.won_gates) if not gate.card}
    lays = guessed_lays(record)
    for number, lay in (pair for pair in lays if pair[1].gate == label):
        for other, theirs in sorted(lays, key=lambda pair: abs(pair[0] - number)):
            if theirs.player == layer and theirs.gate in hidden:
                yield Instead({number: Lay(layer, label), other: Lay(lay.player, theirs.gate)})


def other_stays(record: Record) -> Iterator[Instead]:
    stays = [(n, entry.move) for n, entry in _guessed(record) if isinstance(entry.move, Stay)]
    for number, stay in stays[:_MOST_RECENT]:
        before = record.replayed(record.moves[:number])
        for gate in before.field if before else ():
            if gate.standing:
                why = f"{stay.player}'s Stay was with {gate.standing.bakugan.name}"
                yield Instead({number: Stay(stay.player, gate.label)}, why)


def _doubtful_rolls(record: Record) -> list[tuple[int, Roll, Entry]]:
    return [(n, e.move, e) for n, e in _guessed(record) if e.doubtful and isinstance(e.move, Roll)][
        :_MOST_RECENT
    ]


def stands_on(record: Record, card_id: int) -> Iterator[Instead]:
    """The rolls that may really have stood on that card, latest first."""
    gate = record.gates.get(card_id)
    for number, roll, entry in _doubtful_rolls(record):
        if (
            gate
            and gate != roll.gate
            and entry.event
            and (entry.event.card_id == card_id or not entry.event.sure)
        ):
            knocked = tuple(label for label in roll.knocked if label != gate)
            stand = replace(roll, gate=gate, knock_off=gate in roll.knocked, knocked=knocked)
            yield Instead({number: stand}, f"{roll.player}'s {roll.bakugan} did stand on that card")


def other_misses(record: Record) -> Iterator[Instead]:
    """Where a miss uses the ball up, it may have been another ball."""
    for number, roll, _ in _doubtful_rolls(record):
        deck = record.game.seats[record.game.seat_of(roll.player)].player.bakugan
        for name in (short_name(ball, deck) for ball in deck if roll.gate is None):
            yield Instead(
                {number: replace(roll, bakugan=name)}, f"it was {name} that {roll.player} missed with"
            )
