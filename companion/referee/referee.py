"""Table events in, moves and questions out."""

from collections.abc import Callable
from itertools import islice

from companion.referee.cards import CardBook, Faces
from companion.referee.record import Call, Record
from companion.referee.rolls import RollBook
from companion.referee.second_thoughts import other_stays, rethink
from companion.rules import arena
from companion.rules.moves import Resolve, Stay
from companion.rules.state import Game
from vision.events import Kind, TableEvent


class Referee:
    """With nobody to answer, it counts each question and goes on with its best guess."""

    def __init__(self, start: Game, faces: Faces) -> None:
        self.record = Record(start)
        self.cards = CardBook(self.record, faces)
        self._rolls = RollBook(self.record, self.cards, self._catch_up)
        self._handlers: dict[Kind, Callable[[TableEvent], None]] = {
            Kind.CARD_LAID: self._card_laid,
            Kind.CARD_FLIPPED: self._card_flipped,
            Kind.CARD_TAKEN: self._card_taken,
            Kind.STAND: self._rolled,
            Kind.MISS: self._rolled,
            Kind.KNOCKED_OFF: self._rolls.note_knock,
            Kind.AT_REST: lambda _: None,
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
        while self._infer_stay():
            self.cards.reveal_seen()

    def _infer_stay(self) -> bool:
        """Stay is only spoken, but a player with nothing to shoot can do nothing else."""
        game = self.game
        if game.over or game.battle or game.seats[game.turn].hand:
            return False
        stays = [move for move in arena.legal_moves(game) if isinstance(move, Stay)]
        if len(stays) > 1 and (standing := game.gate(stays[0].gate).standing):
            self.record.ask(f"Which Bakugan does {stays[0].player} call Stay with?", standing.bakugan.name)
        if stays:
            self.record.make(stays[0])
        return bool(stays)

    def _end_battle(self) -> None:
        battle = self.game.battle
        if battle and battle.fury is None:
            if not (gate := self.game.gate(battle.gate)).card:
                self.cards.reveal(gate, None)
            self.record.make(Resolve())
            self._catch_up()

    def _card_laid(self, event: TableEvent) -> None:
        assert event.card_id is not None
        if event.face is not None and self.cards.shown_late(event.face):
            return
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

        if label and not rethink(self.record, expected, other_stays(self.record)):
            missed = rethink(self.record, expected, self._rolls.stands_on(event.card_id))
            self.record.ask("Was a stand missed on the card that was turned over?", "yes" if missed else "no")

    def _card_taken(self, event: TableEvent) -> None:
        assert event.card_id is not None
        label = self.cards.gates.pop(event.card_id, None)
        self.cards.flipped.pop(event.card_id, None)
        if self.game.battle and self.game.battle.gate == label:
            self._end_battle()
        if not rethink(
            self.record, lambda game: all(g.label != label for g in game.field), other_stays(self.record)
        ):
            self.record.ask("A card that nobody has won left the field. Is it still in play?", "yes")

    def _rolled(self, event: TableEvent) -> None:
        self._end_battle()
        # A card that a Stay had won would have been picked up by now.
        lying = set(self.cards.gates.values())
        rethink(
            self.record, lambda game: all(g.label not in lying for g in game.unread), other_stays(self.record)
        )
        self._catch_up()
        self._rolls.make(event)

    def _opened(self, event: TableEvent) -> None:
        assert event.card_id is not None
        was = self.game
        if not was.house.closed_ball_stands:
            rethink(
                self.record, lambda game: game is not was, islice(self._rolls.stands_on(event.card_id), 1)
            )
