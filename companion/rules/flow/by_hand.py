"""Moves that players make by hand, for a card that Bakuref cannot play or to put a game right."""

from companion.common.messages import listed, say
from companion.rules import piles
from companion.rules.effects.grammar import Clause, Do
from companion.rules.effects.toys import described, exchanged
from companion.rules.events import Event
from companion.rules.flow import battling
from companion.rules.moves import Adjust, Amend, Give, IllegalMoveError, Pile, Put, SetCounter, Turn
from companion.rules.naming import pick
from companion.rules.pieces import Bakugan, Treatment
from companion.rules.state import Fighter, Game, InForce, Layer


def adjust(game: Game, move: Adjust) -> Game:
    seat = game.seat_of(move.player)
    if not game.battle or game.battle.fury is not None:
        raise IllegalMoveError(say("G-Power is adjusted while a battle is being added up"))
    battling.side_of(game, seat)
    change = InForce(Clause(Do.ADD, number=move.g), move.cause, Layer.HAND, seat)
    return game.but(in_force=(*game.in_force, change)).saying(
        Event.ADJUSTED, player=game.seats[seat].name, g=move.g, reason=move.cause
    )


def amend(game: Game, move: Amend) -> Game:
    seat = game.seat_of(move.player)
    player = game.seats[seat].player
    if (move.g or 0) < 0 or (move.g is None and not move.attribute):
        raise IllegalMoveError(say("a Bakugan is amended with its 'attribute', a 'g' of 0 or more, or both"))
    old = pick(move.bakugan, player.bakugan, player.bakugan, player.name)
    new = described(old, move.attribute, move.g)
    if any(each not in (old, new) and each.plain_names == new.plain_names for each in player.bakugan):
        raise IllegalMoveError(
            say(
                "{player} has a different Bakugan that is {names} already",
                player=player.name,
                names=new.names[-1],
            )
        )
    truth = listed(filter(None, (move.attribute and move.attribute.title(), f"{move.g} G" * bool(move.g))))
    game = exchanged(game, seat, old, new).saying(
        Event.AMENDED, toy=game.owned(seat, old.label), truth=truth or "0 G"
    )
    side = game.battle.side_of(seat) if game.battle else None
    if not game.battle or side is None or new == old or new not in game.fighter(side).balls:
        return game
    if game.battle.fury is not None:
        game = game.with_battle(fury=None, passes=0).but(comparisons=game.comparisons[:-1])
    for each in (0, 1):
        fighter = game.fighter(each)
        if fighter.becomes is old.attribute and (
            each == side or fighter.bakugan.treatment is Treatment.CLEAR
        ):
            game = game.with_fighter(each, becomes=new.attribute)
    return game


def set_counter(game: Game, move: SetCounter) -> Game:
    if move.counter not in game.book.counters:
        raise IllegalMoveError(
            say("{game} has no {counter} counter", game=game.rules.called, counter=move.counter)
        )
    return game.book.set_counter(game, game.seat_of(move.player), move.counter, move.value)


def give_turn(game: Game, move: Turn) -> Game:
    seat = game.seat_of(move.player)
    if game.battle:
        raise IllegalMoveError(say("the battle must be resolved before the turn changes"))
    if not game.seats[seat].hand and not game.seats[seat].used:
        raise IllegalMoveError(say("{player} has nothing to roll", player=game.seats[seat].name))
    game = game if seat == game.turn or game.book.one_ball else piles.expire(game)
    return piles.pass_turn(game.but(next_turn=None), seat - 1).saying(
        Event.TURN_GIVEN, player=game.seats[seat].name
    )


def give_gate(game: Game, move: Give) -> Game:
    if move.player and move.out:
        raise IllegalMoveError(say("a gate goes to a player or out of the game, not both"))
    if game.battle and game.battle.gate == move.gate:
        raise IllegalMoveError(say("that gate is being fought over: name the battle's winner instead"))
    on_field = next((gate for gate in game.field if gate.label == move.gate), None)
    title = piles.lift_gate(game, move.gate)[1].title
    if not move.player and not move.out:
        if on_field:
            raise IllegalMoveError(say("{gate!r} is on the field already", gate=move.gate))
        game = piles.return_gate(game, move.gate).with_gate(move.gate, face_up=False)
        return game.saying(Event.GATE_RETURNED, card=title)
    if on_field and on_field.standing:
        game = piles.put_away(game, on_field.standing)
    if not move.player:
        return piles.discard_gate(game, move.gate).saying(Event.GATE_OUT, card=title)
    seat = game.seat_of(move.player)
    return piles.win_gate(game, move.gate, seat).saying(
        Event.GATE_GIVEN, player=game.seats[seat].name, card=title
    )


def put(game: Game, move: Put) -> Game:
    if sum(place is not None for place in (move.gate, move.pile, move.captor)) != 1:
        raise IllegalMoveError(say("a Bakugan is put in one place: give a 'gate', a 'pile' or a 'captor'"))
    number = game.seat_of(move.player)
    player = game.seats[number].player
    fighter = Fighter(number, pick(move.bakugan, player.bakugan, player.bakugan, player.name))
    game = _lift(game, number, fighter.bakugan, from_piles=move.gate is not None)
    if move.gate is not None:
        return _stand(
            game.saying(Event.PUT_ON_GATE, toy=game.whose(fighter), gate=move.gate), fighter, move.gate
        )
    if move.captor is not None:
        if (captor := game.seat_of(move.captor)) in game.team(number):
            raise IllegalMoveError(say("a Bakugan is captured only by a rival"))
        return game.adding(captor, "captives", fighter).saying(
            Event.PUT_CAPTIVE, player=game.seats[captor].name, toy=game.whose(fighter)
        )
    pile = {Pile.USED: game.book.resting_pile, Pile.OUT: "out"}.get(move.pile or Pile.UNUSED, "hand")
    event = {"out": Event.PUT_OUT, "used": Event.PUT_USED, "hand": Event.PUT_UNUSED}[pile]
    return game.adding(number, pile, fighter.bakugan).saying(event, toy=game.whose(fighter))


def _stand(game: Game, fighter: Fighter, label: str) -> Game:
    there = game.gate(label).standing
    if game.battle and (there or label == game.battle.gate):
        raise IllegalMoveError(say("during a battle, a Bakugan is put only on an empty gate"))
    if not there:
        return game.with_gate(label, standing=fighter)
    if there.seat in game.team(fighter.seat):
        raise IllegalMoveError(say("{toy} stands there already", toy=game.whose(there)))
    return piles.begin_battle(game, label, fighter, there)


def _lift(game: Game, number: int, ball: Bakugan, *, from_piles: bool) -> Game:
    """Takes the ball from wherever it is. Of identical twins, the one in a pile if `from_piles`."""
    in_piles = [pile for pile in ("hand", "used", "out") if ball in getattr(game.seats[number], pile)]
    if not (in_piles and from_piles):
        for gate in game.field:
            if gate.standing and (gate.standing.seat, gate.standing.bakugan) == (number, ball):
                return piles.put_support_away(piles.unstand(game, gate.label), gate.standing)
        if (
            game.battle
            and (side := game.battle.side_of(number)) is not None
            and ball in game.fighter(side).balls
        ):
            return _leave_battle(game, side, ball)
    if in_piles:
        return game.taking(number, in_piles[0], ball)
    captive = Fighter(number, ball)
    return game.taking(
        next(n for n, seat in enumerate(game.seats) if captive in seat.captives), "captives", captive
    )


def _leave_battle(game: Game, side: int, ball: Bakugan) -> Game:
    assert game.battle
    if ball == game.fighter(side).ally:
        return game.with_fighter(side, ally=None)
    label, leaver, stayer = game.battle.gate, game.fighter(side), game.fighter(1 - side)
    game = game.with_fighter(0, doomed=False).with_fighter(1, doomed=False)
    game = piles.pass_turn(piles.expire(piles.call_off(game)), game.fighter(0).seat)
    game = game.taking(leaver.seat, game.book.resting_pile, ball).taking(
        stayer.seat, game.book.resting_pile, stayer.bakugan
    )
    return game.with_gate(label, standing=Fighter(stayer.seat, stayer.bakugan)).saying(Event.BATTLE_OFF)
