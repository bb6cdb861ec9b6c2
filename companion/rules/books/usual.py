"""The rules that most of the books share."""

from companion.common.messages import either, say, say_as
from companion.rules import piles
from companion.rules.events import Event
from companion.rules.moves import Counter, IllegalMoveError
from companion.rules.pieces import AbilityCard, SupportKind, SupportPiece, called, kind_called
from companion.rules.state import Book, Fighter, Game, Shot


def check_one_ability(fighter: Fighter, piece: SupportPiece) -> None:
    if any(used in piece.abilities for used in fighter.invoked):
        raise IllegalMoveError(say("{piece} has used its one ability in this battle", piece=piece.name))


class UsualBook(Book):
    def ranks(self, game: Game) -> list[tuple[int, ...]]:
        return [(score.total,) for score in self.scores(game)]

    def is_over(self, game: Game) -> bool:
        sides = {game.team(seat) for seat in range(len(game.seats)) if game.uncaptured(seat)}
        return len(sides) < 2 or not (game.field or any(seat.cards_in_hand for seat in game.seats))

    def begin_turn(self, game: Game) -> Game:
        game = piles.break_stalemate(game)
        able = (seat for seat in game.round_from(game.turn) if game.seats[seat].hand)
        return game.but(turn=next(able, game.turn))

    def has_ko(self, game: Game) -> bool:
        return game.house.critical_ko

    def end_shot(self, game: Game, shot: Shot) -> Game:
        return piles.pass_turn(piles.expire(game), shot.fighter.seat)

    def shifts(self, game: Game, shot: Shot) -> list[str]:
        return []

    def take_gate(self, game: Game, label: str, winner: Fighter, beaten: Fighter | None) -> Game:
        game = game.saying(Event.GATE_WON, player=game.seats[winner.seat].name, card=game.gate(label).title)
        game = piles.put_away(piles.win_gate(game, label, winner.seat), winner)
        return piles.put_away(game, beaten) if beaten else game

    def forfeits(self, game: Game, fighter: Fighter) -> Event | None:
        return None

    def set_counter(self, game: Game, seat: int, counter: Counter, value: int) -> Game:
        game = game.with_counter(seat, counter, value)
        return game.saying(
            Event.COUNTER_SET, player=game.seats[seat].name, counter=counter.called, value=value
        )

    def check_ability(self, game: Game, seat: int, card: AbilityCard) -> None:
        pass

    def check_support(self, game: Game, fighter: Fighter, piece: SupportPiece) -> None:
        assert game.battle
        if piece.kind is SupportKind.MOBILE_ASSAULT:
            raise IllegalMoveError(
                say("a Mobile Assault is attached before the game, and acts when the gate is revealed")
            )
        if piece.kind is SupportKind.BAKUNANO:
            if piece.gates and not piece.suits(game.gate(game.battle.gate).card):
                raise IllegalMoveError(
                    say(
                        "{piece} is played only on a {kind} gate",
                        piece=piece.name,
                        kind=either(map(kind_called, piece.gates)),
                    )
                )
        elif any(other.kind is not SupportKind.BAKUNANO for other in fighter.support):
            raise IllegalMoveError(say("a player has one support piece a battle, apart from BakuNano"))
        must_match = piece.kind in (SupportKind.TRAP, SupportKind.BATTLE_SUIT)
        if (
            must_match
            and piece.attribute
            and (fighter.colourless or piece.attribute is not fighter.attribute)
        ):
            raise IllegalMoveError(
                say(
                    "a {kind} must match its Bakugan: {piece} is {attribute}, and {toy} is {other_attribute}",
                    kind=piece.kind.label,
                    piece=piece.name,
                    attribute=piece.attribute.title(),
                    toy=called(fighter.bakugan.label),
                    other_attribute=say_as("has no attribute", "not")
                    if fighter.colourless
                    else fighter.attribute.title(),
                )
            )

    def invoke(self, game: Game, fighter: Fighter, piece: SupportPiece, ability: AbilityCard) -> Game:
        assert game.battle
        check_one_ability(fighter, piece)
        free = piece.kind is SupportKind.BATTLE_GEAR and piece.suits(game.gate(game.battle.gate).card)
        if not free and ability.attribute not in (None, fighter.attribute):
            raise IllegalMoveError(
                say(
                    "on this gate {piece} has only the ability for {attribute}",
                    piece=piece.name,
                    attribute=fighter.attribute.title(),
                )
            )
        return game

    def support_g(self, piece: SupportPiece) -> int | None:
        return 0 if piece.g is None and (piece.kind is SupportKind.TRAP or piece.multiplier != 1) else piece.g
