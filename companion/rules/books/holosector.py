"""What Quick and Arena share: captured Bakugan, and HoloSector Points."""

from collections.abc import Iterator, Sequence

from companion.common.messages import Message, counted, listed, say
from companion.rules import piles
from companion.rules.books.usual import UsualBook
from companion.rules.deck_limits import MOST_SPECIAL, Limit, plain_limits
from companion.rules.events import Event
from companion.rules.house import HouseRules
from companion.rules.moves import Counter
from companion.rules.pieces import Player, called
from companion.rules.state import Battle, Fighter, Game
from companion.rules.sums import Line, Sum

_PER_BAKUGAN = 100
_LEAST_OF_EACH = 3


class HoloSector(UsualBook):
    unit = "HSP"
    support_returns = True
    counters = (Counter.HSP,)

    def limits(self, house: HouseRules) -> tuple[Limit, ...]:
        return plain_limits(_LEAST_OF_EACH, None)

    def irregularities(self, players: Sequence[Player], house: HouseRules) -> Iterator[Message]:
        if len({(len(player.bakugan), player.gate_count) for player in players}) > 1:
            yield say("the players do not have the same number of cards and Bakugan")
        for player in players:
            if min(len(player.bakugan), player.gate_count) < _LEAST_OF_EACH:
                yield say("{player} has fewer than three cards or three Bakugan", player=player.name)
            if sum(card.special for card in player.gates) > MOST_SPECIAL:
                yield say("{player} has more than one Special Ability card", player=player.name)

    def tie(self, game: Game, battle: Battle) -> int | None:
        return None

    def take_gate(self, game: Game, label: str, winner: Fighter, beaten: Fighter | None) -> Game:
        card = game.gate(label).card
        spoils = (
            [called(ball.label) for ball in beaten.balls if not (beaten.doomed and ball is beaten.bakugan)]
            if beaten
            else []
        )
        prizes = listed([card.title if card else say("the card"), *spoils])
        game = piles.put_away(piles.win_gate(game, label, winner.seat), winner)
        game = game.saying(Event.CAPTURES, player=game.seats[winner.seat].name, prizes=prizes)
        return piles.put_away(game, beaten, captor=winner.seat) if beaten else game

    def scores(self, game: Game) -> list[Sum]:
        """A captured card counts once it has been turned over."""
        sums = []
        for number, seat in enumerate(game.seats):
            cards = (gate.card for gate in seat.won_gates if gate.card)
            lines = [
                Line(called(card.name), card.hsp, say("a card won") if card.nameless else "")
                for card in cards
            ]
            own = game.uncaptured(number) if game.house.own_bakugan_score else 0
            if count := len(seat.captives):
                captured = counted("{count} captured Bakugan", "{count} captured Bakugan", count)
                lines.append(Line(captured, count * _PER_BAKUGAN))
            if own:
                lines.append(
                    Line(counted("{count} own Bakugan", "{count} own Bakugan", own), own * _PER_BAKUGAN)
                )
            if extra := seat.counters.get(Counter.HSP):
                lines.append(Line(say("by hand"), extra))
            sums.append(Sum(seat.name, tuple(lines)))
        return sums
