"""Making a roll out of a stand or a miss, and the knock-offs that came with it."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from companion.referee.cards import CardBook
from companion.referee.record import Record
from companion.referee.second_thoughts import Instead
from companion.referee.shooters import Shooters, shootable, which_bakugan
from companion.rules.moves import Roll
from companion.rules.naming import short_name
from companion.rules.pieces import Bakugan
from vision.events import Kind, TableEvent


class RollBook:
    def __init__(self, record: Record, cards: CardBook, catch_up: Callable[[], None]) -> None:
        """`catch_up` makes the moves that follow from a roll without anyone being seen to act."""
        self._record, self._cards, self._catch_up = record, cards, catch_up
        self._shooters = Shooters()
        self._knocked: list[TableEvent] = []
        self._doubtful: list[tuple[Roll, TableEvent]] = []

    def note_knock(self, event: TableEvent) -> None:
        self._knocked.append(event)

    def make(self, event: TableEvent) -> None:
        record, knocked, self._knocked = self._record, self._knocked, []
        self._fill_gap(event)
        if record.game.over:
            return
        self._shooters.note(record.game, event.heading)
        gate = self._gate_stood_on(event)
        bakugan, sure = which_bakugan(record.game, event.colours)
        if gate and not sure:
            record.ask("Which Bakugan is that?", bakugan.name)
        roll = self._with_knocks(self._roll_of(bakugan, gate), knocked)
        record.make(roll)
        if not event.sure or event.open is False:
            self._doubtful.append((roll, event))

    def stands_on(self, card_id: int) -> Iterator[Instead]:
        """The rolls that may really have stood on that card, latest first."""
        gate = self._cards.gates.get(card_id)
        for roll, event in reversed(self._doubtful):
            number = next((n for n, move in enumerate(self._record.moves) if move is roll), None)
            if (
                gate
                and gate != roll.gate
                and number is not None
                and (event.card_id == card_id or not event.sure)
            ):
                knocked = tuple(label for label in roll.knocked if label != gate)
                stand = replace(roll, gate=gate, knock_off=gate in roll.knocked, knocked=knocked)
                yield Instead(number, stand, f"{roll.player}'s {roll.bakugan} did stand on that card")

    def _fill_gap(self, event: TableEvent) -> None:
        """Supplies the cards and the misses without which this roll could not be happening."""
        record = self._record
        self._cards.lay_unseen()
        for _ in range(
            0 if record.game.over else self._shooters.skipped(record.game, event.colours, event.heading)
        ):
            game = record.game
            record.ask(f"Did {game.seats[game.turn].name} miss out of view?", "yes")
            record.make(self._roll_of(shootable(game, game.turn)[0], None))
            self._catch_up()
            self._cards.lay_unseen()
            if record.game.over:
                return

    def _gate_stood_on(self, event: TableEvent) -> str | None:
        record = self._record
        stands = event.kind is Kind.STAND and (event.open or record.game.house.closed_ball_stands)
        gate = self._cards.gate_for(event.card_id) if stands and event.card_id is not None else None
        if all(each.label != gate for each in record.game.field):
            gate = None
        if stands and not gate:
            record.ask("That card is not in play. Does the stand count?", "a miss")
        elif not event.sure:
            record.ask(
                "Did it stand, and on which card?", "a stand on the nearest card" if gate else "a miss"
            )
        elif event.kind is Kind.STAND and not stands:
            record.say("The ball stayed closed, which counts as a miss")
        return gate

    def _roll_of(self, bakugan: Bakugan, gate: str | None) -> Roll:
        game = self._record.game
        player = game.seats[game.turn].player
        return Roll(player.name, short_name(bakugan, player.bakugan), gate)

    def _with_knocks(self, roll: Roll, knocked: list[TableEvent]) -> Roll:
        """Only toys that the game has standing count; a closed ball left lying does not."""
        game = self._record.game
        occupied = {gate.label for gate in game.field if gate.standing}
        occupied |= {game.battle.gate} if game.battle and game.battle.fury == (True,) else set()
        counted = (event for event in knocked if event.open or game.house.closed_ball_stands)
        hit = {self._cards.gates.get(event.card_id or 0, ""): event for event in counted}
        gates = occupied & hit.keys()
        if not all(hit[gate].sure for gate in gates):
            self._record.ask("Did that roll knock a Bakugan off its card?", "yes")
        return replace(roll, knock_off=roll.gate in gates, knocked=tuple(sorted(gates - {roll.gate})))
