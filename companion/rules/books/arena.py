"""Arena: the 2006 game on a field of several cards."""

from companion.rules import piles
from companion.rules.books.holosector import HoloSector
from companion.rules.events import Event
from companion.rules.house import RuleSet
from companion.rules.state import Battle, Game


class Arena(HoloSector):
    rules = RuleSet.ARENA
    has_stay = has_sudden_fury = True

    def owing(self, game: Game) -> list[int]:
        opening = 2 if len(game.seats) == 2 else 1
        holders = [seat for seat in game.round_from(game.turn) if game.seats[seat].cards_in_hand]
        early = sorted(
            (seat for seat in holders if game.seats[seat].laid < opening), key=lambda s: game.seats[s].laid
        )
        return early or ([] if game.field else holders[:1])

    def lays_in_any_order(self, game: Game) -> bool:
        return game.last_roller is None

    def has_ko(self, game: Game) -> bool:
        return True

    def award(self, game: Game, battle: Battle) -> Game:
        assert battle.decision
        assert battle.decision.winner is not None
        won = battle.decision.winner
        game = self.take_gate(game, battle.gate, battle.fighters[won], battle.fighters[1 - won])
        return piles.pass_turn(game, battle.fighters[0].seat)

    def begin_turn(self, game: Game) -> Game:
        """A player with nothing to shoot keeps the turn, to call Stay. An earlier Stay pays first."""
        game = game.but(turn=next(seat for seat in game.round_from(game.turn) if game.uncaptured(seat)))
        for gate in game.field:
            if gate.stay and gate.standing and gate.standing.seat == game.turn:
                game = game.saying(Event.STAY_PAYS, player=game.seats[game.turn].name)
                game = self.take_gate(game, gate.label, gate.standing, None)
        return game
