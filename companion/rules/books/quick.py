"""Quick: the 2006 game on one central card."""

from companion.common.messages import say
from companion.rules import piles
from companion.rules.books.holosector import HoloSector
from companion.rules.house import RuleSet
from companion.rules.state import Battle, Game


class Quick(HoloSector):
    rules = RuleSet.QUICK
    tie_discards_gate = True

    def owing(self, game: Game) -> list[int]:
        """Anyone lays the first card, and then it goes round."""
        first = 0 if game.last_layer is None else game.last_layer + 1
        holders = [seat for seat in game.round_from(first) if game.seats[seat].cards_in_hand]
        return [] if game.field else holders if game.last_layer is None else holders[:1]

    def award(self, game: Game, battle: Battle) -> Game:
        assert battle.decision
        first, second = battle.fighters
        if battle.decision.winner is None:
            game = piles.discard_gate(piles.put_away(piles.put_away(game, first), second), battle.gate)
            return piles.pass_turn(
                game.telling(say("Keep your Bakugan, and put the card out of play")), first.seat
            )
        winner, beaten = (second, first) if battle.decision.winner else (first, second)
        return piles.pass_turn(self.take_gate(game, battle.gate, winner, beaten), winner.seat - 1)
