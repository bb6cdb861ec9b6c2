"""What Quick and Arena share: captured Bakugan, and HoloSector Points."""

from collections.abc import Iterator, Sequence

from companion.rules import piles
from companion.rules.books.usual import UsualBook
from companion.rules.house import HouseRules
from companion.rules.moves import Counter
from companion.rules.pieces import Player
from companion.rules.state import Battle, Fighter, Game
from companion.rules.sums import Line, Sum

_PER_BAKUGAN = 100
_LEAST_OF_EACH = 3


class HoloSector(UsualBook):
    unit = "HSP"
    support_returns = True
    counters = (Counter.HSP,)

    def irregularities(self, players: Sequence[Player], house: HouseRules) -> Iterator[str]:
        if len({(len(player.bakugan), player.gate_count) for player in players}) > 1:
            yield "the players do not have the same number of cards and Bakugan"
        for player in players:
            if min(len(player.bakugan), player.gate_count) < _LEAST_OF_EACH:
                yield f"{player.name} has fewer than three cards or three Bakugan"
            if sum(card.special for card in player.gates) > 1:
                yield f"{player.name} has more than one Special Ability card"

    def tie(self, game: Game, battle: Battle) -> int | None:
        return None

    def take_gate(self, game: Game, label: str, winner: Fighter, beaten: Fighter | None) -> Game:
        card = game.gate(label).card
        spoils = (
            [ball.label for ball in beaten.balls if not (beaten.doomed and ball is beaten.bakugan)]
            if beaten
            else []
        )
        prizes = " and ".join([card.title if card else "the card", *spoils])
        game = piles.put_away(piles.win_gate(game, label, winner.seat), winner)
        game = game.saying(f"{game.seats[winner.seat].name} captures {prizes}")
        return piles.put_away(game, beaten, captor=winner.seat) if beaten else game

    def scores(self, game: Game) -> list[Sum]:
        """A captured card counts once it has been turned over."""
        sums = []
        for number, seat in enumerate(game.seats):
            cards = (gate.card for gate in seat.won_gates if gate.card)
            lines = [Line(card.name, card.hsp, "a card won" * card.nameless) for card in cards]
            own = game.uncaptured(number) if game.house.own_bakugan_score else 0
            for count, whose in ((len(seat.captives), "captured"), (own, "own")):
                if count:
                    lines.append(Line(f"{count} {whose} Bakugan", count * _PER_BAKUGAN))
            if extra := seat.counters.get(Counter.HSP):
                lines.append(Line("by hand", extra))
            sums.append(Sum(seat.name, tuple(lines)))
        return sums
