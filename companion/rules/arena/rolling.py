"""A roll and what comes of it: a miss, a stand, a double stand, a Critical KO or a battle."""

from dataclasses import replace

from companion.rules.arena.fury import fury_shot
from companion.rules.arena.turns import capture, check_turn, pass_turn, take_back
from companion.rules.moves import IllegalMoveError, Roll
from companion.rules.naming import pick
from companion.rules.state import Battle, Fighter, Game, without


def roll(game: Game, move: Roll) -> Game:
    number = game.seat_of(move.player)
    check_turn(game, number)
    if move.knock_off and move.gate is None:
        raise IllegalMoveError('"knock_off" is for a stand; toys that a miss drove off go in "knocked"')
    if move.gate in move.knocked:
        raise IllegalMoveError('"knocked" is for other gates; the toy on the gate stood on is "knock_off"')
    if game.battle and move.knock_off and move.gate and move.gate != game.battle.gate:
        # In Sudden Fury a stand on any other card is a miss, whatever it drove off.
        move = replace(move, knock_off=False, knocked=(*move.knocked, move.gate))
    for label in move.knocked:
        if not game.battle or label != game.battle.gate:
            game = _knock_off(game, label)
    if game.battle:
        return fury_shot(game, game.battle, move)
    seat = game.seats[number]
    bakugan = pick(
        move.bakugan, seat.hand, seat.player.bakugan, seat.name, "is standing or captured, so cannot be shot"
    )
    game = replace(game, may_lay=number)
    if move.gate is None:
        return pass_turn(game.saying(f"{seat.name}'s {bakugan.name} misses"), number)
    game = game.with_seat(number, hand=without(seat.hand, bakugan)).saying(
        f"{seat.name}'s {bakugan.name} stands"
    )
    game = _stand(game, Fighter(number, bakugan), move.gate, knock_off=move.knock_off)
    return game if game.battle else pass_turn(game, number)


def _stand(game: Game, roller: Fighter, label: str, *, knock_off: bool) -> Game:
    there = game.gate(label).standing
    if there and there.seat != roller.seat:
        if knock_off:
            return capture(game.saying("Critical KO!"), label, roller, there)
        game = game.with_gate(label, standing=None, stay=False)
        game = game.saying(f"Battle! {roller.bakugan.name} against {there.bakugan.name}")
        return replace(game, battle=Battle(label, (roller, there)))
    if knock_off:
        game = _knock_off(game, label)
    elif there:
        return capture(take_back(game, there).saying("Double stand!"), label, roller)
    return game.with_gate(label, standing=roller)


def _knock_off(game: Game, label: str) -> Game:
    there = game.gate(label).standing
    if not there:
        raise IllegalMoveError(f"nothing stands on {label!r} to be knocked off")
    game = take_back(game.with_gate(label, standing=None, stay=False), there)
    return game.saying(f"{there.bakugan.name} is knocked off and returns to {game.seats[there.seat].name}")
