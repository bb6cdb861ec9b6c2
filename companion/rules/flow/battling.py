"""A battle's beginning, its passes, and its end."""

from companion.common.messages import say
from companion.rules import piles
from companion.rules.effects.counts import holding
from companion.rules.effects.grammar import Do, When
from companion.rules.effects.running import follow_ability, trigger
from companion.rules.events import Event
from companion.rules.g_power import battle_sums
from companion.rules.house import RuleSet
from companion.rules.moves import IllegalMoveError, Pass, Resolve
from companion.rules.pieces import Bakugan
from companion.rules.state import Battle, Decision, Fighter, Game, Layer


def adding_up(game: Game) -> bool:
    """Whether a battle waits for cards and totals, and not for a roll."""
    return bool(game.battle and game.battle.fury is None and not game.battle.to_shoot)


def open_battle(game: Game) -> Battle:
    """The battle whose totals are being added up."""
    battle = game.battle
    if not battle:
        raise IllegalMoveError(say("there is no battle: that takes two rivals standing on one card"))
    if battle.fury is not None:
        raise IllegalMoveError(say("the battle was a tie, and Sudden Fury is decided by shooting"))
    if game.book.must_reveal and game.gate(battle.gate).card is None:
        raise IllegalMoveError(say("the card on {gate!r} must be revealed first", gate=battle.gate))
    if battle.to_shoot:
        raise IllegalMoveError(
            say("{player} must first shoot a second ball", player=game.seats[battle.to_shoot[0]].name)
        )
    return battle


def side_of(game: Game, seat: int) -> int:
    side = game.battle.side_of(seat) if game.battle else None
    if side is None:
        raise IllegalMoveError(
            say(
                "only the two fighters take part in a battle, and {player} is not one",
                player=game.seats[seat].name,
            )
        )
    return side


def second_shot(game: Game, battle: Battle, ball: Bakugan, *, stood: bool) -> Game:
    seat = battle.to_shoot[0]
    game = game.with_battle(to_shoot=battle.to_shoot[1:])
    if not stood:
        return piles.retire(game.saying(Event.MISSES_THE_CARD, toy=game.whose_closed(seat, ball)), seat, ball)
    return game.saying(Event.JOINS, toy=game.owned(seat, ball.label)).with_fighter(
        side_of(game, seat), ally=ball
    )


def hand_over(game: Game, side: int, passes: int) -> Game:
    """One turn of the battle has gone by."""
    game = game.with_battle(to_play=1 - side, passes=passes, early=False)
    for each in (0, 1):
        game = count_down(game, game.fighter(each))
    return game


def count_down(game: Game, fighter: Fighter) -> Game:
    """A turn brings the ability of the fighter's BakuNano nearer."""
    if not fighter.waiting:
        return game
    turns, ability = fighter.waiting
    game = game.with_own(fighter.seat, waiting=(turns - 1, ability) if turns else None)
    if turns:
        return game
    game = game.with_battle(passes=0) if game.battle else game
    return follow_ability(
        game.saying(Event.GOES_OFF, ability=ability.name), fighter.seat, ability, Layer.SUPPORT
    )


def _unwritten_pass(game: Game) -> Game:
    assert game.battle
    if game.first_edition:
        return game.with_battle(passes=game.battle.passes + 1)
    return hand_over(game, game.battle.to_play, game.battle.passes + 1)


def take_turn(game: Game, seat: int) -> Game:
    """Makes it the seat's turn to play in the battle. Playing out of turn means that the rival passed."""
    battle, side = open_battle(game), side_of(game, seat)
    if side != battle.to_play and battle.passes < 2:
        game = _unwritten_pass(game)
    if game.battle and game.battle.passes > 1:
        raise IllegalMoveError(say("two passes in a row end the playing of cards"))
    return game


def pass_play(game: Game, move: Pass) -> Game:
    battle, seat = open_battle(game), game.seat_of(move.player)
    if battle.passes > 1:
        raise IllegalMoveError(say("both have passed, so the battle is to be resolved"))
    if side_of(game, seat) != battle.to_play:
        raise IllegalMoveError(
            say(
                "it is for {player} to play or pass",
                player=game.seats[game.fighter(battle.to_play).seat].name,
            )
        )
    return hand_over(
        game.saying(Event.PASSED, player=game.seats[seat].name), battle.to_play, battle.passes + 1
    )


def ahead(game: Game) -> int | None:
    """Which fighter would win if the battle were resolved now. None is a tie that stands."""
    assert game.battle
    assert game.sums
    first, second = (each.total for each in game.sums)
    if first == second:
        return game.book.tie(game, game.battle)
    lowest = any(holding(game, fighter.seat, Do.LOWEST_WINS) for fighter in game.battle.fighters)
    return int((second > first) != lowest)


def resolve(game: Game, move: Resolve) -> Game:
    if move.winner and game.battle:
        side = side_of(game, game.seat_of(move.winner))
        game = game.saying(Event.WINNER_NAMED, player=game.seats[game.fighter(side).seat].name)
        return win_outright(game, side)
    battle = open_battle(game)
    while battle.passes < 2 and any(fighter.waiting for fighter in battle.fighters):
        game = _unwritten_pass(game)
        assert game.battle
        battle = game.battle
        game = game.but(sums=battle_sums(game))
        if battle.outright is not None or battle.to_shoot:
            return game
    assert game.sums
    sums, won = game.sums, ahead(game)
    game = game.but(comparisons=(*game.comparisons, sums))
    if won is None and game.rules is RuleSet.ARENA:
        return game.with_battle(fury=()).saying(Event.SUDDEN_FURY, total=sums[0].total)
    if won is None:
        return decide(game.saying(Event.TIE, total=sums[0].total), Decision(None, 0))
    winner, loser = sums[won], sums[1 - won]
    event = Event.WON_BY_STANDING_FIRST if winner.total == loser.total else Event.BATTLE_WON
    game = game.saying(event, player=winner.player, total=winner.total, other_total=loser.total)
    return decide(game, Decision(won, winner.total - loser.total))


def win_outright(game: Game, side: int) -> Game:
    sums = battle_sums(game)
    assert sums
    return decide(game, Decision(side, sums[side].total - sums[1 - side].total))


def decide(game: Game, decision: Decision) -> Game:
    return conclude(trigger(game.with_battle(decision=decision), When.AFTER_BATTLE))


def conclude(game: Game) -> Game:
    """Hands out the spoils, keeping the moment for cards that answer a battle."""
    battle, moment = game.battle, game.but(moment=None)
    assert battle
    if battle.denied:
        game = piles.call_off(game).telling(say("Take both Bakugan off, and leave the gate on the field"))
        game = piles.pass_turn(game, battle.fighters[0].seat)
    else:
        game = game.book.award(game.but(battle=None), battle)
    return piles.expire(game).but(moment=moment)
