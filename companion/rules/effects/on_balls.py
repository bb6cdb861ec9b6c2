"""Actions that move balls and the turn. Each is given the seat that it speaks to."""

from collections.abc import Callable

from companion.common.messages import say
from companion.rules import piles
from companion.rules.asking import choose
from companion.rules.effects import options
from companion.rules.effects.grammar import Do
from companion.rules.effects.picking import is_one_of, rivals
from companion.rules.events import Event
from companion.rules.pieces import called
from companion.rules.state import Fighter, Game, Gate, InForce, Option, Shot


def _roll_again(game: Game, *_: object) -> Game:
    if not game.shot:
        return game
    fighter, rerolled = game.shot.fighter, (*game.rerolled, game.shot.gate)
    game = game.adding(fighter.seat, "hand", fighter.bakugan)
    game = game.but(shot=None, must_roll=(fighter.bakugan,), rerolled=rerolled)
    return game.telling(say("roll {toy} again", toy=called(fighter.bakugan.label)), fighter.seat)


def _count_as_miss(game: Game, *_: object) -> Game:
    if not game.shot or game.shot.gate is None:
        return game
    fighter = game.shot.fighter
    return game.but(shot=Shot(fighter, None)).telling(
        say("That counts as a miss: take {toy} off", toy=game.whose(fighter))
    )


def _doom(game: Game, me: int, _: InForce) -> Game:
    if game.battle and (side := game.battle.side_of(me)) is not None:
        return game.with_fighter(side, doomed=True)
    if game.shot and game.shot.fighter.seat == me and not game.first_edition:
        return game.but(shot=Shot(game.shot.fighter.but(doomed=True), None))
    return game


def _roll_used(game: Game, me: int, _: InForce) -> Game:
    if not (used := options.balls(game, me, game.seats[me].used)):
        return game
    game, ball = choose(game, me, say("Which used Bakugan do you roll?"), used)
    game = game.taking(me, "used", ball).adding(me, "hand", ball).but(must_roll=(ball,))
    return game.telling(say("roll {toy} from your used pile", toy=called(ball.label)), me)


def _shift_rolled(game: Game, me: int, _: InForce) -> Game:
    shot = game.shot
    if not shot or not (others := options.places(gate for gate in game.field if gate.label != shot.gate)):
        return game
    game, label = choose(
        game, me, say("Which gate does {toy} go on?", toy=called(shot.fighter.bakugan.label)), others
    )
    return game.but(shot=Shot(shot.fighter, label)).telling(
        say("Put {toy} on card {gate}", toy=game.whose(shot.fighter), gate=label)
    )


def _riders(game: Game, seats: list[int]) -> list[tuple[Option, tuple[str, Fighter]]]:
    there = ((gate.label, gate.standing) for gate in game.field)
    return [
        (options.fighter(game, rider), (label, rider))
        for label, rider in there
        if rider and rider.seat in seats
    ]


def _empty(game: Game) -> list[Gate]:
    busy = (game.battle.gate if game.battle else None, game.shot.gate if game.shot else None)
    return [gate for gate in game.field if not gate.standing and gate.label not in busy]


def _shift_standing(game: Game, me: int, _: InForce) -> Game:
    riders, empty = _riders(game, game.round_from(me)), options.places(_empty(game))
    if not riders or not empty:
        return game
    game, (old, rider) = choose(game, me, say("Which Bakugan changes gate?"), riders)
    game, new = choose(game, me, say("Which gate does {toy} go on?", toy=called(rider.bakugan.label)), empty)
    return (
        piles.unstand(game, old)
        .with_gate(new, standing=rider)
        .telling(say("Put {toy} on card {gate}", toy=game.whose(rider), gate=new))
    )


def _replace_standing(game: Game, me: int, _: InForce) -> Game:
    if not (riders := _riders(game, [seat for seat in rivals(game, me) if game.seats[seat].hand])):
        return game
    game, (label, old) = choose(game, me, say("Which Bakugan is retired?"), riders)
    bench = options.balls(game, old.seat, game.seats[old.seat].hand)
    game, ball = choose(
        game, old.seat, say("Who stands in place of {toy}?", toy=called(old.bakugan.label)), bench
    )
    game = piles.put_away(piles.unstand(game, label).taking(old.seat, "hand", ball), old)
    game = game.with_gate(label, standing=Fighter(old.seat, ball))
    return game.telling(
        say(
            "take {toy} off card {gate} and open {other_toy} there",
            toy=called(old.bakugan.label),
            gate=label,
            other_toy=called(ball.label),
        ),
        old.seat,
    )


def _send_guest(game: Game, me: int, force: InForce) -> Game:
    guests = options.balls(
        game, me, (b for b in game.seats[me].used if is_one_of(game, force.clause.kinds, b))
    )
    new = options.places(gate for gate in _empty(game) if gate.fresh and gate.laid_by in rivals(game, me))
    if not guests or not new:
        return game
    game, ball = choose(game, me, say("Which used Bakugan goes on the new gate?"), guests)
    game, label = choose(game, me, say("Which gate does {toy} go on?", toy=called(ball.label)), new)
    game = game.taking(me, "used", ball).with_gate(label, standing=Fighter(me, ball))
    return game.telling(say("put {toy} on card {gate}", toy=called(ball.label), gate=label), me)


def _clear_field(game: Game, me: int, force: InForce) -> Game:
    for _, (label, rider) in _riders(game, game.round_from(me)):
        game = piles.put_away(piles.unstand(game, label), rider).telling(
            say("Take {toy} off the field", toy=game.whose(rider))
        )
    return game


def _recall_balls(game: Game, me: int, _: InForce) -> Game:
    if not (used := game.seats[me].used):
        return game
    game = game.adding(me, "hand", *used).with_seat(me, used=())
    return game.telling(say("take back your used Bakugan"), me)


def _win_back(game: Game, me: int, _: InForce) -> Game:
    for captor in game.round_from(me)[1:]:
        holder = game.seats[captor]
        if lost := options.balls(game, me, (each.bakugan for each in holder.captives if each.seat == me)):
            game, ball = choose(
                game, me, say("Which Bakugan do you win back from {player}?", player=holder.name), lost
            )
            game = game.taking(captor, "captives", Fighter(me, ball)).adding(me, "hand", ball)
            game = game.telling(
                say("give {toy} back to {player}", toy=called(ball.label), player=game.seats[me].name), captor
            )
    return game


def _place_by_hand(game: Game, me: int, _: InForce) -> Game:
    return game.but(by_hand=True).telling(say("place your Bakugan on any gate by hand"), me)


ACTIONS: dict[Do, Callable[[Game, int, InForce], Game]] = {
    Do.ROLL_AGAIN: _roll_again,
    Do.COUNT_AS_MISS: _count_as_miss,
    Do.DOOM: _doom,
    Do.NEXT_TURN: lambda game, me, _: game.but(next_turn=me).saying(
        Event.NEXT_TURN, player=game.seats[me].name
    ),
    Do.ROLL_USED: _roll_used,
    Do.PLACE_BY_HAND: _place_by_hand,
    Do.SHIFT_ROLLED: _shift_rolled,
    Do.SHIFT_STANDING: _shift_standing,
    Do.REPLACE_STANDING: _replace_standing,
    Do.SEND_GUEST: _send_guest,
    Do.CLEAR_FIELD: _clear_field,
    Do.RECALL_BALLS: _recall_balls,
    Do.WIN_BACK: _win_back,
}
