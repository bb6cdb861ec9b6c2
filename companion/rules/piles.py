"""Moving pieces between the field and the players' piles."""

from companion.common.messages import Message, Words, say
from companion.rules.events import Event
from companion.rules.pieces import Bakugan, SupportKind, called
from companion.rules.state import Battle, Fighter, Game, Gate


def lift_gate(game: Game, label: str) -> tuple[Game, Gate]:
    """Takes a gate off the field or out of a pile. Its rider must be seen to by the caller."""
    for number, seat in enumerate(game.seats):
        for gate in seat.won_gates:
            if gate.label == label:
                return game.taking(number, "won_gates", gate), gate
    gone = [gate for gate in game.gone if gate.label == label]
    gate = (gone[0] if gone else game.gate(label)).but(standing=None, stay=False, fresh=False)
    field, left = (tuple(g for g in gates if g.label != label) for gates in (game.field, game.gone))
    return game.but(field=field, gone=left), gate


def win_gate(game: Game, label: str, seat: int) -> Game:
    game, gate = lift_gate(game, label)
    return game.adding(seat, "won_gates", gate)


def discard_gate(game: Game, label: str) -> Game:
    game, gate = lift_gate(game, label)
    return game.but(gone=(*game.gone, gate))


def return_gate(game: Game, label: str) -> Game:
    """A won gate goes back on the field, face up."""
    game, gate = lift_gate(game, label)
    return game.but(field=(*game.field, gate.but(face_up=True)))


def unstand(game: Game, label: str) -> Game:
    return game.with_gate(label, standing=None, stay=False)


def retire(game: Game, seat: int, ball: Bakugan) -> Game:
    return game.adding(seat, game.book.resting_pile, ball)


def put_away(game: Game, fighter: Fighter, captor: int | None = None) -> Game:
    """A fighter leaves the field with everything that it carries."""
    game = put_support_away(game, fighter)
    for ball in fighter.balls:
        if fighter.doomed and ball is fighter.bakugan:
            toy = game.whose(fighter)
            aside = say("Put {toy} aside, until it is freed", toy=toy)
            game = game.adding(fighter.seat, "out", ball).telling(aside if fighter.hexed else put_out(toy))
        elif captor is None:
            game = retire(game, fighter.seat, ball)
        else:
            game = game.adding(captor, "captives", Fighter(fighter.seat, ball))
    return game


def put_out(piece: Words) -> Message:
    return say("Put {piece} out of the game", piece=piece)


def put_support_away(game: Game, fighter: Fighter) -> Game:
    on_mechtogan = False
    for piece in fighter.support:
        on_mechtogan |= piece.kind is SupportKind.MECHTOGAN
        if game.book.support_returns or piece.kind is SupportKind.MOBILE_ASSAULT:
            game = game.adding(fighter.seat, "support", piece)
        elif piece.kind is SupportKind.BAKUNANO and not on_mechtogan:
            game = game.adding(fighter.seat, "out", piece).telling(put_out(piece.name))
        else:
            game = game.adding(fighter.seat, "used_support", piece)
    return game


def begin_battle(game: Game, label: str, roller: Fighter, there: Fighter) -> Game:
    first, second = (called(e.bakugan.label) if e.bakugan.colour else game.whose(e) for e in (roller, there))
    game = unstand(game, label).saying(Event.BATTLE, first=first, second=second)
    return close_laying(game).but(battle=Battle(label, (roller, there), game.seats, game.field))


def call_off(game: Game) -> Game:
    """Ends a battle with nobody taking anything."""
    assert game.battle
    first, second = game.battle.fighters
    return put_away(put_away(game.but(battle=None), first), second)


def break_stalemate(game: Game) -> Game:
    """Cards and hands can leave every ball standing alone, and then all are taken back."""
    if any(seat.hand or seat.used for seat in game.seats):
        return game
    for gate in game.field:
        game = put_away(unstand(game, gate.label), gate.standing) if gate.standing else game
    return game.telling(say("Nobody has a ball to roll, so take them all off the field"))


def close_laying(game: Game) -> Game:
    return game.but(field=tuple(gate.but(fresh=False) if gate.fresh else gate for gate in game.field))


def pass_turn(game: Game, after: int) -> Game:
    """The next seat is offered the turn, and the book then passes over any that cannot take it."""
    turn = (after + 1) % len(game.seats) if game.next_turn is None else game.next_turn
    return game.but(turn=turn, next_turn=None, must_roll=(), by_hand=False)


def expire(game: Game) -> Game:
    """Cards that lasted for the turn stop, and those that go on get their moment again."""
    if not (game.in_force or game.played or game.rerolled):
        return game
    lasting = tuple(each.but(fired=False) for each in game.in_force if each.clause.lasting)
    return game.but(in_force=lasting, played=(), rerolled=())
