"""The rules that most of the books share."""

from companion.rules import piles
from companion.rules.moves import Counter, IllegalMoveError
from companion.rules.pieces import AbilityCard, SupportKind, SupportPiece
from companion.rules.state import Book, Fighter, Game, Shot


def check_one_ability(fighter: Fighter, piece: SupportPiece) -> None:
    if any(used in piece.abilities for used in fighter.invoked):
        raise IllegalMoveError(f"{piece.name} has used its one ability in this battle")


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
        game = game.saying(f"{game.seats[winner.seat].name} wins {game.gate(label).title}")
        game = piles.put_away(piles.win_gate(game, label, winner.seat), winner)
        return piles.put_away(game, beaten) if beaten else game

    def forfeits(self, game: Game, fighter: Fighter) -> str | None:
        return None

    def set_counter(self, game: Game, seat: int, counter: Counter, value: int) -> Game:
        said = f"{game.seats[seat].name}'s {counter.replace('-', ' ').replace('hsp', 'extra HSP')} is {value}"
        return game.with_counter(seat, counter, value).saying(said)

    def check_ability(self, game: Game, seat: int, card: AbilityCard) -> None:
        pass

    def check_support(self, game: Game, fighter: Fighter, piece: SupportPiece) -> None:
        assert game.battle
        if piece.kind is SupportKind.MOBILE_ASSAULT:
            raise IllegalMoveError(
                "a Mobile Assault is attached before the game, and acts when the gate is revealed"
            )
        if piece.kind is SupportKind.BAKUNANO:
            if piece.gates and not piece.suits(game.gate(game.battle.gate).card):
                raise IllegalMoveError(f"{piece.name} is played only on a {' or '.join(piece.gates)} gate")
        elif any(other.kind is not SupportKind.BAKUNANO for other in fighter.support):
            raise IllegalMoveError("a player has one support piece a battle, apart from BakuNano")
        must_match = piece.kind in (SupportKind.TRAP, SupportKind.BATTLE_SUIT)
        if (
            must_match
            and piece.attribute
            and (fighter.colourless or piece.attribute is not fighter.attribute)
        ):
            raise IllegalMoveError(
                f"a {piece.kind.label} must match its Bakugan: {piece.name} is {piece.attribute.title()}, "
                f"and {fighter.bakugan.label} is {'not' if fighter.colourless else fighter.attribute.title()}"
            )

    def invoke(self, game: Game, fighter: Fighter, piece: SupportPiece, ability: AbilityCard) -> Game:
        assert game.battle
        check_one_ability(fighter, piece)
        free = piece.kind is SupportKind.BATTLE_GEAR and piece.suits(game.gate(game.battle.gate).card)
        if not free and ability.attribute not in (None, fighter.attribute):
            raise IllegalMoveError(
                f"on this gate {piece.name} has only the ability for {fighter.attribute.title()}"
            )
        return game

    def support_g(self, piece: SupportPiece) -> int | None:
        return 0 if piece.g is None and (piece.kind is SupportKind.TRAP or piece.multiplier != 1) else piece.g
