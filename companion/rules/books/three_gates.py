"""Three Gates: the 2008 game, with used piles, won on gates."""

from collections.abc import Iterator, Sequence

from companion.common.messages import Message, say
from companion.rules import piles
from companion.rules.books.usual import UsualBook
from companion.rules.deck_limits import NANO, Limit, all_but, too_many
from companion.rules.events import Event
from companion.rules.house import HouseRules, RuleSet
from companion.rules.naming import answering_to
from companion.rules.pieces import (
    AbilityCard,
    Bakugan,
    GateCard,
    Player,
    SupportKind,
    SupportPiece,
    called,
)
from companion.rules.state import Battle, Game, Shot
from companion.rules.sums import Line, Sum

_MOST_SUPPORT, _MOST_NANO = 2, 3


def gates_to_win(house: HouseRules) -> int:
    """Also how many of each piece a deck has."""
    return 6 if house.big_game else 3


class ThreeGates(UsualBook):
    rules = RuleSet.THREE_GATES
    unit = say("Gates")
    resting_pile = "used"

    def limits(self, house: HouseRules) -> tuple[Limit, ...]:
        size, decks = gates_to_win(house), 1 + house.big_game
        return (
            Limit(Bakugan, size, size),
            *(Limit(GateCard, decks, decks, (kind,)) for kind in ("gold", "silver", "copper")),
            *(Limit(AbilityCard, decks, decks, (kind,)) for kind in ("red", "blue", "green")),
            Limit(SupportPiece, 0, _MOST_SUPPORT * decks, all_but(NANO)),
            Limit(SupportPiece, 0, _MOST_NANO * decks, NANO),
        )

    def irregularities(self, players: Sequence[Player], house: HouseRules) -> Iterator[Message]:
        size = gates_to_win(house)
        for player in players:
            for sort in map(Limit, (Bakugan, GateCard, AbilityCard)):
                if (count := sort.held_by(player)) != size and (count or sort.piece is not AbilityCard):
                    yield say(
                        "{player} has {pieces}, not {size}",
                        player=player.name,
                        pieces=sort.pieces(count),
                        size=size,
                    )
            yield from too_many(player, (limit for limit in self.limits(house) if limit.kinds))
            yield from _odd_mounts(player)

    def owing(self, game: Game) -> list[int]:
        """Once the field has been empty, each player lays one."""
        if not all(gate.fresh for gate in game.field):
            return []
        done = {gate.laid_by for gate in game.field}
        return [number for number, seat in enumerate(game.seats) if seat.cards_in_hand and number not in done]

    def lays_in_any_order(self, game: Game) -> bool:
        return True

    def shifts(self, game: Game, shot: Shot) -> list[str]:
        own = game.team(shot.fighter.seat)
        return [gate.label for gate in game.field if not gate.standing or gate.standing.seat not in own]

    def tie(self, game: Game, battle: Battle) -> int:
        return 1

    def award(self, game: Game, battle: Battle) -> Game:
        assert battle.decision
        won = battle.decision.winner or 0
        game = self.take_gate(game, battle.gate, battle.fighters[won], battle.fighters[1 - won])
        return piles.pass_turn(game, battle.fighters[0].seat)

    def begin_turn(self, game: Game) -> Game:
        game = piles.break_stalemate(game)
        while not (game.seats[game.turn].hand or game.seats[game.turn].used):
            if game.on_field(game.turn):
                game = game.saying(Event.TURN_PASSED, player=game.seats[game.turn].name)
            game = piles.pass_turn(game, game.turn)
        seat = game.seats[game.turn]
        if seat.hand:
            return game
        game = game.adding(game.turn, "support", *seat.used_support)
        game = game.with_seat(game.turn, hand=seat.used, used=(), used_support=())
        return game.saying(Event.SUPPORT_BACK if seat.used_support else Event.BAKUGAN_BACK, player=seat.name)

    def is_over(self, game: Game) -> bool:
        most = max(len(game.gates_won(seat)) for seat in range(len(game.seats)))
        return most >= gates_to_win(game.house) or super().is_over(game)

    def scores(self, game: Game) -> list[Sum]:
        return [
            Sum(
                seat.name,
                tuple(
                    Line(called(gate.card.name) if gate.card else say("a gate"), 1)
                    for gate in game.gates_won(n)
                ),
            )
            for n, seat in enumerate(game.seats)
        ]


def _odd_mounts(player: Player) -> Iterator[Message]:
    for piece in (piece for piece in player.support if piece.kind is SupportKind.MOBILE_ASSAULT):
        if not (riders := answering_to(piece.on or "", player.bakugan)):
            yield say(
                "{player}'s {piece} is not 'on' one of the deck's Bakugan, so it never acts",
                player=player.name,
                piece=piece.name,
            )
        elif piece.attribute not in (None, riders[0].attribute):
            yield say(
                "{player}'s {piece} does not match the attribute of {name}",
                player=player.name,
                piece=piece.name,
                name=riders[0].name,
            )
