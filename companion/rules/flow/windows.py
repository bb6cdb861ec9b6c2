"""When each kind of card may be played."""

from companion.rules.effects.grammar import When
from companion.rules.flow import battling, rolling
from companion.rules.moves import IllegalMoveError
from companion.rules.state import Game

_TIMES = {
    When.BEFORE_ROLL: "on your own turn, before you roll",
    When.AFTER_ROLL: "straight after your own roll",
    When.AFTER_RIVAL_ROLLS: "straight after a rival's roll",
    When.AFTER_RIVAL_LAYS: "when a rival has laid a gate, before the next roll",
    When.BATTLE_START: "by a fighter as a battle starts, before the gate is turned over",
    When.AFTER_BATTLE: "by a fighter straight after a battle",
}


def own_side(game: Game, seat: int) -> int:
    """The seat's side in a battle that is open to plays. Playing out of turn means that the rival passed."""
    battle, side = battling.open_battle(game), battling.side_of(game, seat)
    if battle.passes + (side != battle.to_play) > 1:
        raise IllegalMoveError("two passes in a row end the playing of cards")
    return side


def enter(game: Game, seat: int, window: When, name: str) -> Game:
    """The game that the card is played on, which for an answer to a roll or a battle is that moment."""
    if window in (When.AFTER_ROLL, When.AFTER_RIVAL_ROLLS, When.AFTER_BATTLE):
        if game.moment and _answers(game.moment, seat, window):
            return game.moment.but(news=(), chores=(), answers=game.answers)
    elif game.over:
        raise IllegalMoveError("the game is over")
    elif window is When.IN_BATTLE:
        # Life Gauge lets a player who has just stood power up before the rival rolls.
        if game.battle or not (game.book.one_ball and game.last_roller == seat and game.on_field(seat)):
            own_side(game, seat)
        return game.but(moment=None)
    elif _is_now(game, seat, window):
        return game.but(moment=None)
    raise IllegalMoveError(f"{name} is played {_TIMES[window]}")


def leave(game: Game, window: When) -> Game:
    if window in (When.AFTER_ROLL, When.AFTER_RIVAL_ROLLS):
        return rolling.settle(game)
    return battling.conclude(game) if window is When.AFTER_BATTLE else game


def _answers(moment: Game, seat: int, window: When) -> bool:
    if window is When.AFTER_BATTLE:
        return moment.battle is not None and moment.battle.side_of(seat) is not None
    if not moment.shot:
        return False
    roller = moment.shot.fighter.seat
    return roller == seat if window is When.AFTER_ROLL else roller not in moment.team(seat)


def _is_now(game: Game, seat: int, window: When) -> bool:
    if window is When.BEFORE_ROLL:
        return not game.battle and rolling.shooter(game) == seat
    if window is When.AFTER_RIVAL_LAYS:
        return not game.battle and any(g.fresh and g.laid_by not in game.team(seat) for g in game.field)
    if window is When.BATTLE_START:
        battle = game.battle
        return (
            battle is not None and battle.early and battle.fury is None and battle.side_of(seat) is not None
        )
    return True
