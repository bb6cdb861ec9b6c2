"""A roll and what comes of it: a miss, a stand, a double stand, a Critical KO or a battle."""

from companion.common.messages import either, listed, say
from companion.rules import piles
from companion.rules.effects.counts import rollable
from companion.rules.effects.grammar import When
from companion.rules.effects.running import trigger
from companion.rules.effects.toys import described, exchanged
from companion.rules.events import Event
from companion.rules.flow import battling, fury
from companion.rules.flow.laying import owing
from companion.rules.house import RuleSet
from companion.rules.moves import IllegalMoveError, Roll, Shift, Stay
from companion.rules.naming import pick
from companion.rules.pieces import Bakugan, called
from companion.rules.state import Fighter, Game, Shot


def shooter(game: Game) -> int | None:
    """The seat that the game is waiting on to roll or call Stay, if it is waiting for that."""
    busy = game.over or game.choice or game.shot or battling.adding_up(game) or owing(game)
    return None if busy else game.turn


def shooters(game: Game) -> list[int]:
    """Every seat that may roll now, likeliest first. In Life Gauge either may make a round's first throw."""
    if (seat := shooter(game)) is None:
        return []
    if game.book.one_ball and not game.battle and all(gate.fresh for gate in game.field):
        return [each for each in game.round_from(seat) if each == seat or not game.on_field(each)]
    return [seat]


def check_turn(game: Game, seat: int) -> None:
    if seats := owing(game):
        players = (listed if game.field else either)(game.seats[number].name for number in seats)
        raise IllegalMoveError(say("the field is not ready: {players} must still lay", players=players))
    if game.battle and shooter(game) is None:
        raise IllegalMoveError(say("the battle on {gate!r} must be resolved first", gate=game.battle.gate))
    if seat != game.turn and seat not in shooters(game):
        raise IllegalMoveError(
            say(
                "it is {player}'s turn, not {other_player}'s",
                player=game.seats[game.turn].name,
                other_player=game.seats[seat].name,
            )
        )


def roll(game: Game, move: Roll) -> Game:
    number = game.seat_of(move.player)
    check_turn(game, number)
    _check_words(game, move)
    if game.battle and move.knock_off and move.gate and move.gate != game.battle.gate:
        # During a battle a stand on any other card is a miss, whatever it drove off.
        game = _knock_off(game, move.gate)
    for label in move.knocked:
        game = game if game.battle and label == game.battle.gate else _knock_off(game, label)
    if game.battle and game.battle.fury is not None:
        return fury.shoot(game, game.battle, move)
    ball = _ball(game, number, move.bakugan)
    if move.attribute and not ball.colour:
        game, ball = exchanged(game, number, ball, seen := described(ball, move.attribute)), seen
    game = game.taking(number, "hand", ball)
    if game.battle:
        return battling.second_shot(game, game.battle, ball, stood=move.gate == game.battle.gate)
    if move.gate and move.knock_off and not game.gate(move.gate).standing:
        raise IllegalMoveError(say("nothing stands on {gate!r} to be knocked off", gate=move.gate))
    fighter = Fighter(number, ball, move.power)
    game = piles.close_laying(game).but(
        shot=Shot(fighter, move.gate, move.knock_off),
        turn=number,
        last_roller=number,
        may_lay=number if game.rules is RuleSet.ARENA else None,
    )
    outcome = Event.POWER_STAND if move.power else Event.STANDS if move.gate else Event.MISSES
    roller = game.whose(fighter) if move.gate else game.whose_closed(number, ball)
    return settle(trigger(game.saying(outcome, toy=roller, power=move.power), When.AFTER_ROLL))


def _check_words(game: Game, move: Roll) -> None:
    if move.gate is not None:
        game.gate(move.gate)
    elif move.knock_off:
        raise IllegalMoveError(say('"knock_off" is for a stand; toys that a miss drove off go in "knocked"'))
    if move.gate in move.knocked:
        raise IllegalMoveError(
            say('"knocked" is for other gates; the toy on the gate stood on is "knock_off"')
        )
    if move.power and (game.rules is not RuleSet.LIFE_GAUGE or move.gate is None or move.power < 0):
        raise IllegalMoveError(say("a Power Stand is a stand in Life Gauge, and adds power"))


def _ball(game: Game, number: int, name: str) -> Bakugan:
    seat = game.seats[number]
    ball = pick(
        name,
        seat.hand,
        seat.player.bakugan,
        seat.name,
        say("is standing, used or captured, so cannot be rolled"),
    )
    if ball not in (allowed := rollable(game, number)):
        raise IllegalMoveError(
            say("a card has tied this roll to {names}", names=either(called(each.label) for each in allowed))
        )
    return ball


def _knock_off(game: Game, label: str) -> Game:
    there = game.gate(label).standing
    if not there:
        raise IllegalMoveError(say("nothing stands on {gate!r} to be knocked off", gate=label))
    if not game.book.has_ko(game):
        return game.telling(say("There is no KO in this game: put {toy} back", toy=game.whose(there)))
    game = piles.put_away(piles.unstand(game, label), there)
    return game.saying(Event.KNOCKED_OFF, toy=called(there.bakugan.label), player=game.seats[there.seat].name)


def settle(game: Game) -> Game:
    """Gives the shot its consequences, keeping the moment for cards that answer a roll."""
    return _land(game, game.shot).but(moment=game.but(moment=None)) if game.shot else game


def _land(game: Game, shot: Shot) -> Game:
    game, roller, label = game.but(shot=None), shot.fighter, shot.gate
    if label is None:
        return game.book.end_shot(piles.put_away(game, roller), shot)
    there = game.gate(label).standing
    if there and shot.knock_off:
        if game.book.has_ko(game) and there.seat not in game.team(roller.seat):
            return game.book.end_shot(
                game.book.take_gate(game.saying(Event.CRITICAL_KO), label, roller, there), shot
            )
        game = _knock_off(game, label)
        there = game.gate(label).standing
    if not there:
        return game.book.end_shot(game.with_gate(label, standing=roller), shot)
    if there.seat not in game.team(roller.seat):
        return piles.begin_battle(game, label, roller, there)
    if game.book.shifts(game, shot):
        task = say("move {toy} to another gate", toy=called(roller.bakugan.label))
        return game.but(shot=Shot(roller, label)).telling(task, roller.seat)
    game = piles.put_away(piles.unstand(game, label), there).saying(Event.DOUBLE_STAND)
    return game.book.end_shot(game.book.take_gate(game, label, roller, None), shot)


def shift(game: Game, move: Shift) -> Game:
    if not (shot := game.shot):
        raise IllegalMoveError(
            say("a ball is moved only in Three Gates, when it has just joined its own side's")
        )
    if game.seat_of(move.player) != shot.fighter.seat:
        raise IllegalMoveError(say("it is {toy} that must be moved", toy=game.whose(shot.fighter)))
    if game.gate(move.gate).label not in game.book.shifts(game, shot):
        raise IllegalMoveError(
            say(
                "the ball must go to a gate that holds none of its own side, and {gate!r} does",
                gate=move.gate,
            )
        )
    return settle(
        game.but(shot=shot.but(gate=move.gate)).saying(
            Event.SHIFTED, toy=game.whose(shot.fighter), gate=move.gate
        )
    )


def stay(game: Game, move: Stay) -> Game:
    if game.rules is not RuleSet.ARENA:
        raise IllegalMoveError(say("there is no Stay in {game}", game=game.rules.called))
    seat = game.seat_of(move.player)
    check_turn(game, seat)
    name, standing = game.seats[seat].name, game.gate(move.gate).standing
    if game.battle or game.seats[seat].hand:
        raise IllegalMoveError(
            say("Stay is only for a player with nothing to shoot, and {name} can shoot", name=name)
        )
    if not standing or standing.seat != seat:
        raise IllegalMoveError(
            say(
                "Stay is called on your own Bakugan, and {name} has none on {gate!r}",
                name=name,
                gate=move.gate,
            )
        )
    game = game.with_gate(move.gate, stay=True).saying(
        Event.STAY_CALLED, player=name, toy=called(standing.bakugan.label)
    )
    return piles.pass_turn(piles.expire(game), seat)
