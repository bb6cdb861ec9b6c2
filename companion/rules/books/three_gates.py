"""Three Gates: the 2008 game, with used piles, won on gates."""

from collections.abc import Iterator, Sequence

from companion.rules import piles
from companion.rules.books.usual import UsualBook
from companion.rules.house import HouseRules, RuleSet
from companion.rules.naming import answering_to
from companion.rules.pieces import AbilityCard, GateCard, Player, SupportKind, plain
from companion.rules.state import Battle, Game, Shot
from companion.rules.sums import Line, Sum

_MOST_SUPPORT, _MOST_NANO = 2, 3


def gates_to_win(house: HouseRules) -> int:
    """Also how many of each piece a deck has."""
    return 6 if house.big_game else 3


class ThreeGates(UsualBook):
    rules = RuleSet.THREE_GATES
    unit = "Gates"
    resting_pile = "used"

    def irregularities(self, players: Sequence[Player], house: HouseRules) -> Iterator[str]:
        size = gates_to_win(house)
        for player in players:
            counts = {"Bakugan": len(player.bakugan), "Gate Cards": player.gate_count}
            counts |= {"Ability Cards": player.ability_count} if player.ability_count else {}
            yield from (
                f"{player.name} has {n} {what}, not {size}" for what, n in counts.items() if n != size
            )
            yield from _too_many(player.name, player.gates, ("gold", "silver", "copper"), size // 3)
            yield from _too_many(player.name, player.abilities, ("red", "blue", "green"), size // 3)
            yield from _odd_support(player, size // 3)

    def owing(self, game: Game) -> list[int]:
        """Once the field has been empty, each player lays one."""
        if not all(gate.fresh for gate in game.field):
            return []
        done = {gate.laid_by for gate in game.field}
        return [number for number, seat in enumerate(game.seats) if seat.cards_in_hand and number not in done]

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
                game = game.saying(f"{game.seats[game.turn].name} has nothing to roll, and passes")
            game = piles.pass_turn(game, game.turn)
        seat = game.seats[game.turn]
        if seat.hand:
            return game
        game = game.adding(game.turn, "support", *seat.used_support)
        game = game.with_seat(game.turn, hand=seat.used, used=(), used_support=())
        return game.saying(
            f"{seat.name} takes back the used Bakugan{' and support' * bool(seat.used_support)}"
        )

    def is_over(self, game: Game) -> bool:
        most = max(len(game.gates_won(seat)) for seat in range(len(game.seats)))
        return most >= gates_to_win(game.house) or super().is_over(game)

    def scores(self, game: Game) -> list[Sum]:
        return [
            Sum(
                seat.name,
                tuple(Line(gate.card.name if gate.card else "a gate", 1) for gate in game.gates_won(n)),
            )
            for n, seat in enumerate(game.seats)
        ]


def _too_many(
    name: str, cards: Sequence[GateCard | AbilityCard], kinds: Sequence[str], each: int
) -> Iterator[str]:
    for kind in kinds:
        if (count := sum(plain(card.kind) == kind for card in cards)) > each:
            yield f"{name} has {count} {kind} cards, not {each}"


def _odd_support(player: Player, decks: int) -> Iterator[str]:
    nano = sum(piece.kind is SupportKind.BAKUNANO for piece in player.support)
    if nano > _MOST_NANO * decks:
        yield f"{player.name} has more than {_MOST_NANO * decks} BakuNano"
    if len(player.support) - nano > _MOST_SUPPORT * decks:
        yield f"{player.name} has more than {_MOST_SUPPORT * decks} support pieces"
    for piece in (piece for piece in player.support if piece.kind is SupportKind.MOBILE_ASSAULT):
        if not (riders := answering_to(piece.on or "", player.bakugan)):
            yield f"{player.name}'s {piece.name} is not 'on' one of the deck's Bakugan, so it never acts"
        elif piece.attribute not in (None, riders[0].attribute):
            yield f"{player.name}'s {piece.name} does not match the attribute of {riders[0].name}"
