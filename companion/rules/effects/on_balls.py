"""Actions that move balls and the turn. Each is given the seat that it speaks to."""

from collections.abc import Callable

from companion.rules import piles
from companion.rules.asking import choose
from companion.rules.effects import options
from companion.rules.effects.grammar import Do
from companion.rules.effects.picking import is_one_of, rivals
from companion.rules.state import Fighter, Game, Gate, InForce, Shot


def _roll_again(game: Game, *_: object) -> Game:
    if not game.shot:
        return game
    fighter, rerolled = game.shot.fighter, (*game.rerolled, game.shot.gate)
    game = game.adding(fighter.seat, "hand", fighter.bakugan)
    game = game.but(shot=None, must_roll=(fighter.bakugan,), rerolled=rerolled)
    return game.telling(f"{game.seats[fighter.seat].name}: roll {fighter.bakugan.label} again")


def _count_as_miss(game: Game, *_: object) -> Game:
    if not game.shot or game.shot.gate is None:
        return game
    fighter = game.shot.fighter
    return game.but(shot=Shot(fighter, None)).telling(
        f"That counts as a miss: take {game.whose(fighter)} off"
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
    game, ball = choose(game, me, "Which used Bakugan do you roll?", used)
    game = game.taking(me, "used", ball).adding(me, "hand", ball).but(must_roll=(ball,))
    return game.telling(f"{game.seats[me].name}: roll {ball.label} from your used pile")


def _shift_rolled(game: Game, me: int, _: InForce) -> Game:
    shot = game.shot
    if not shot or not (others := options.places(gate for gate in game.field if gate.label != shot.gate)):
        return game
    game, label = choose(game, me, f"Which gate does {shot.fighter.bakugan.label} go on?", others)
    return game.but(shot=Shot(shot.fighter, label)).telling(f"Put {game.whose(shot.fighter)} on card {label}")


def _riders(game: Game, seats: list[int]) -> list[tuple[str, tuple[str, Fighter]]]:
    there = ((gate.label, gate.standing) for gate in game.field)
    return [(game.whose(rider), (label, rider)) for label, rider in there if rider and rider.seat in seats]


def _empty(game: Game) -> list[Gate]:
    busy = (game.battle.gate if game.battle else None, game.shot.gate if game.shot else None)
    return [gate for gate in game.field if not gate.standing and gate.label not in busy]


def _shift_standing(game: Game, me: int, _: InForce) -> Game:
    riders, empty = _riders(game, game.round_from(me)), options.places(_empty(game))
    if not riders or not empty:
        return game
    game, (old, rider) = choose(game, me, "Which Bakugan changes gate?", riders)
    game, new = choose(game, me, f"Which gate does {rider.bakugan.label} go on?", empty)
    return (
        piles.unstand(game, old)
        .with_gate(new, standing=rider)
        .telling(f"Put {game.whose(rider)} on card {new}")
    )


def _replace_standing(game: Game, me: int, _: InForce) -> Game:
    if not (riders := _riders(game, [seat for seat in rivals(game, me) if game.seats[seat].hand])):
        return game
    game, (label, old) = choose(game, me, "Which Bakugan is retired?", riders)
    bench = options.balls(game, old.seat, game.seats[old.seat].hand)
    game, ball = choose(game, old.seat, f"Who stands in place of {old.bakugan.label}?", bench)
    game = piles.put_away(piles.unstand(game, label).taking(old.seat, "hand", ball), old)
    game = game.with_gate(label, standing=Fighter(old.seat, ball))
    return game.telling(
        f"{game.seats[old.seat].name}: take {old.bakugan.label} off card {label} and open {ball.label} there"
    )


def _send_guest(game: Game, me: int, force: InForce) -> Game:
    guests = options.balls(
        game, me, (b for b in game.seats[me].used if is_one_of(game, force.clause.kinds, b))
    )
    new = options.places(gate for gate in _empty(game) if gate.fresh and gate.laid_by in rivals(game, me))
    if not guests or not new:
        return game
    game, ball = choose(game, me, "Which used Bakugan goes on the new gate?", guests)
    game, label = choose(game, me, f"Which gate does {ball.label} go on?", new)
    game = game.taking(me, "used", ball).with_gate(label, standing=Fighter(me, ball))
    return game.telling(f"{game.seats[me].name}: put {ball.label} on card {label}")


def _clear_field(game: Game, me: int, _: InForce) -> Game:
    for name, (label, rider) in _riders(game, game.round_from(me)):
        game = piles.put_away(piles.unstand(game, label), rider).telling(f"Take {name} off the field")
    return game


def _recall_balls(game: Game, me: int, _: InForce) -> Game:
    if not (used := game.seats[me].used):
        return game
    game = game.adding(me, "hand", *used).with_seat(me, used=())
    return game.telling(f"{game.seats[me].name}: take back your used Bakugan")


def _win_back(game: Game, me: int, _: InForce) -> Game:
    for captor in game.round_from(me)[1:]:
        holder = game.seats[captor]
        if lost := options.balls(game, me, (each.bakugan for each in holder.captives if each.seat == me)):
            game, ball = choose(game, me, f"Which Bakugan do you win back from {holder.name}?", lost)
            game = game.taking(captor, "captives", Fighter(me, ball)).adding(me, "hand", ball)
            game = game.telling(f"{holder.name}: give {ball.label} back to {game.seats[me].name}")
    return game


def _place_by_hand(game: Game, me: int, _: InForce) -> Game:
    return game.but(by_hand=True).telling(f"{game.seats[me].name}: place your Bakugan on any gate by hand")


ACTIONS: dict[Do, Callable[[Game, int, InForce], Game]] = {
    Do.ROLL_AGAIN: _roll_again,
    Do.COUNT_AS_MISS: _count_as_miss,
    Do.DOOM: _doom,
    Do.NEXT_TURN: lambda game, me, _: game.but(next_turn=me).saying(
        f"{game.seats[me].name} takes the next turn"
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
