"""Tying the cards on the table to the game's gates."""

from companion.referee.record import Origin, Record
from companion.referee.second_thoughts import Instead, guessed_lays, other_layers, rethink, revision
from companion.rules import Lay
from companion.rules.flow.laying import layers, new_label, owing


def unplaced(record: Record) -> list[str]:
    """Gates that the game has on the field, and the camera has not."""
    return [gate.label for gate in record.game.field if gate.label not in record.gates.values()]


def on_field(record: Record, card_id: int | None) -> str | None:
    label = record.gates.get(card_id) if card_id is not None else None
    return label if any(gate.label == label for gate in record.game.field) else None


def gate_for(record: Record, card_id: int) -> str | None:
    """The card's gate, laying it if need be. None when the rules have no place on the field for it."""
    if card_id not in record.gates:
        if not unplaced(record) and rethink(record, lambda game: bool(layers(game)), other_layers(record)):
            _lay(record, layers(record.game)[0], Origin.CAMERA)
        if labels := unplaced(record):
            record.gates[card_id] = labels[0]
    return on_field(record, card_id)


def _lay(record: Record, seat: int, origin: Origin) -> None:
    record.make(Lay(record.name(seat), new_label(record.game)), origin)


def lay_unseen(record: Record, *, asking: bool = True) -> None:
    """Lays the cards without which nobody could be rolling."""
    while seats := owing(record.game):
        if asking:
            record.ask(
                f"Has {record.name(seats[0])} laid card {new_label(record.game)}? It was not seen.",
                [("Yes", True)],
            )
        _lay(record, seats[0], Origin.INFERRED)


def sort_out_layers(record: Record) -> None:
    """Two players lay a new field's cards farthest from themselves, which says whose is whose."""
    game = record.game
    labels = {gate.label for gate in game.field if gate.fresh and not gate.card} & record.places.keys()
    if len(game.seats) > 2 or owing(game) or len(labels) < len(game.field):
        return
    lays = sorted(
        (pair for pair in guessed_lays(record) if pair[1].gate in labels),
        key=lambda p: -record.places[p[1].gate][0],
    )
    names = sorted((lay.player for _, lay in lays), key=game.seat_of)
    moves = {
        number: Lay(name, lay.gate)
        for (number, lay), name in zip(lays, names, strict=True)
        if name != lay.player
    }
    if moves and (found := revision(record, lambda _: True, [Instead(moves)])):
        found.adopt(record)
