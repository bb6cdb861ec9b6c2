"""Table events in, moves and questions out."""

from collections.abc import Callable
from dataclasses import replace

from companion.referee.cards import CardBook, Faces
from companion.referee.record import Call, Record
from companion.referee.shooters import Shooters, shootable, which_bakugan
from companion.referee.stays import call_stay, rethink_stay
from companion.rules import arena
from companion.rules.moves import Lay, Resolve, Roll
from companion.rules.naming import short_name
from companion.rules.pieces import Bakugan
from companion.rules.state import Game
from vision.events import Kind, TableEvent


class Referee:
    """With nobody to answer, it counts each question and goes on with its best guess."""

    def __init__(self, start: Game, faces: Faces) -> None:
        self.record = Record(start)
        self.cards = CardBook(self.record, faces)
        self._shooters = Shooters()
        self._knocked: list[TableEvent] = []
        self._closed: tuple[int, int] | None = None  # The move, and card, of a closed ball's miss.
        self._handlers: dict[Kind, Callable[[TableEvent], None]] = {
            Kind.CARD_LAID: self._card_laid,
            Kind.CARD_FLIPPED: self._card_flipped,
            Kind.CARD_TAKEN: self._card_taken,
            Kind.STAND: self._rolled,
            Kind.MISS: self._rolled,
            Kind.KNOCKED_OFF: lambda event: self._knocked.append(event),
            Kind.OPENED: self._opened,
            Kind.PLACED: lambda _: None,  # In Arena a hand's toy is one put back after reading.
            Kind.VIEW_LOST: lambda _: self.record.say("The table is out of view: no calls until it is back"),
            Kind.VIEW_FOUND: lambda _: self.record.say("The table is in view again"),
        }

    @property
    def game(self) -> Game:
        return self.record.game

    def see(self, event: TableEvent) -> list[Call]:
        self.record.t = event.t
        if not self.game.finished:
            self._handlers[event.kind](event)
            self._catch_up()
        return self.record.new_calls()

    def finish(self) -> list[Call]:
        """The source has ended: settle a battle that was turned over, and cards never shown."""
        battle = self.game.battle
        if battle and self.game.gate(battle.gate).card:
            self._end_battle()
        while self.game.over and self.game.unread:
            self.cards.reveal(self.game.unread[0], None)
        return self.record.new_calls()

    def _catch_up(self) -> None:
        self.cards.reveal_seen()
        while call_stay(self.record):
            self.cards.reveal_seen()

    def _end_battle(self) -> None:
        battle = self.game.battle
        if battle and battle.fury is None:
            if not (gate := self.game.gate(battle.gate)).card:
                self.cards.reveal(gate, None)
            self.record.make(Resolve())
            self._catch_up()

    def _card_laid(self, event: TableEvent) -> None:
        assert event.card_id is not None
        if not self.cards.gate_for(event.card_id):
            self.record.ask("Nobody may lay a card now. Is that one in the game?", "not yet")
        elif not event.touching:
            self.record.say("Warning: a card should touch another along a full side")

    def _card_flipped(self, event: TableEvent) -> None:
        assert event.card_id is not None
        assert event.face is not None
        self.cards.flipped[event.card_id] = event.face
        label = self.cards.gates.get(event.card_id)

        def expected(game: Game) -> bool:
            return any(gate.label == label for gate in arena.revealable(game))

        rethink_stay(self.record, expected)
        if label and not expected(self.game):
            self.record.ask("That card was turned over with no battle on it. Was a stand missed?", "no")

    def _card_taken(self, event: TableEvent) -> None:
        assert event.card_id is not None
        label = self.cards.gates.pop(event.card_id, None)
        self.cards.flipped.pop(event.card_id, None)
        if self.game.battle and self.game.battle.gate == label:
            self._end_battle()

        def won(game: Game) -> bool:
            return all(gate.label != label for gate in game.field)

        rethink_stay(self.record, won)
        if not won(self.game):
            self.record.ask("A card that nobody has won left the field. Is it still in play?", "yes")

    def _rolled(self, event: TableEvent) -> None:
        knocked, self._knocked = self._knocked, []
        self._end_battle()
        # A card that a Stay had won would have been picked up by now.
        rethink_stay(
            self.record, lambda game: all(g.label not in self.cards.gates.values() for g in game.unread)
        )
        self._catch_up()
        self.cards.lay_unseen()
        if self.game.over:
            return
        for _ in range(self._shooters.skipped(self.game, event.colours, event.heading)):
            self.record.ask(f"Did {self.game.seats[self.game.turn].name} miss out of view?", "yes")
            self.record.make(self._roll_of(shootable(self.game, self.game.turn)[0], None))
            self._end_turn()
            if self.game.over:
                return
        self._shooters.note(self.game, event.heading)
        bakugan, sure = which_bakugan(self.game, event.colours)
        gate = self._gate_stood_on(event)
        if gate and not sure:
            self.record.ask("Which Bakugan is that?", bakugan.name)
        closed = event.kind is Kind.STAND and not event.open and event.card_id is not None
        self._closed = (len(self.record.moves), event.card_id) if closed and event.card_id else None
        self.record.make(self._with_knocks(self._roll_of(bakugan, gate), knocked))

    def _end_turn(self) -> None:
        self._catch_up()
        self.cards.lay_unseen()

    def _gate_stood_on(self, event: TableEvent) -> str | None:
        stands = event.kind is Kind.STAND and (event.open or self.game.house.closed_ball_stands)
        gate = self.cards.gate_for(event.card_id) if stands and event.card_id is not None else None
        if all(each.label != gate for each in self.game.field):
            gate = None
        if stands and not gate:
            self.record.ask("That card is not in play. Does the stand count?", "a miss")
        elif not event.sure:
            self.record.ask(
                "Did it stand, and on which card?", "a stand on the nearest card" if gate else "a miss"
            )
        elif event.kind is Kind.STAND and not stands:
            self.record.say("The ball stayed closed, which counts as a miss")
        return gate

    def _roll_of(self, bakugan: Bakugan, gate: str | None) -> Roll:
        player = self.game.seats[self.game.turn].player
        return Roll(player.name, short_name(bakugan, player.bakugan), gate)

    def _with_knocks(self, roll: Roll, knocked: list[TableEvent]) -> Roll:
        """Only toys that the game has standing count; a closed ball left lying does not."""
        battle = self.game.battle
        occupied = {gate.label for gate in self.game.field if gate.standing}
        occupied |= {battle.gate} if battle and battle.fury == (True,) else set()
        counted = (event for event in knocked if event.open or self.game.house.closed_ball_stands)
        hit = {self.cards.gates.get(event.card_id or 0, ""): event for event in counted}
        gates = occupied & hit.keys()
        if not all(hit[gate].sure for gate in gates):
            self.record.ask("Did that roll knock a Bakugan off its card?", "yes")
        return replace(roll, knock_off=roll.gate in gates, knocked=tuple(sorted(gates - {roll.gate})))

    def _opened(self, event: TableEvent) -> None:
        """The last roll's ball opened after it had been called a miss."""
        if not self._closed or self._closed[1] != event.card_id:
            return
        n, moves = self._closed[0], self.record.moves
        roll, gate = moves[n], self.cards.gates.get(event.card_id)
        if isinstance(roll, Roll) and gate and not roll.gate:
            knocked = tuple(label for label in roll.knocked if label != gate)
            stand = replace(roll, gate=gate, knock_off=gate in roll.knocked, knocked=knocked)
            changed = [*moves[:n], stand, *(move for move in moves[n + 1 :] if isinstance(move, Lay))]
            if self.record.replayed(changed):
                self.record.rewrite(changed, f"{roll.bakugan} opened late, so it stands")
