"""When each kind of card may be played."""

from companion.common.messages import say
from companion.rules.effects.grammar import When
from companion.rules.effects.parser import parse
from companion.rules.flow import battling, rolling
from companion.rules.moves import IllegalMoveError
from companion.rules.pieces import AbilityCard, called
from companion.rules.state import Game

_TIMES = {
    When.GAME_START: say("before the game's first roll"),
    When.BEFORE_ROLL: say("on your own turn, before you roll"),
    When.AFTER_ROLL: say("straight after your own roll"),
    When.AFTER_RIVAL_ROLLS: say("straight after a rival's roll"),
    When.AFTER_RIVAL_LAYS: say("when a rival has laid a gate, before the next roll"),
    When.BATTLE_START: say("by a fighter as a battle starts, before the gate is turned over"),
    When.AFTER_BATTLE: say("by a fighter straight after a battle"),
}


def own_turn(game: Game, seat: int) -> Game:
    """The game at the seat's turn in a battle. In Life Gauge, that turn begins as its Bakugan stands."""
    if game.battle or not game.book.one_ball:
        return battling.take_turn(game.but(moment=None), seat)
    if game.last_roller != seat or not game.on_field(seat):
        raise IllegalMoveError(say("cards and support are played on your own turn, once your Bakugan stands"))
    return game.but(moment=None)


def window_of(game: Game, seat: int, card: AbilityCard) -> When:
    """A card with no time of its own still takes its turn in a battle."""
    unwritten = card.text and not card.effect
    if not unwritten and (window := parse(card.effect).window) is not When.ANY_TIME:
        return window
    if game.first_edition:
        return When.ANY_TIME
    if game.book.one_ball:
        return When.IN_BATTLE
    if battle := game.battle:
        if not unwritten and (battle.side_of(seat) is None or battle.fury is not None):
            return When.ANY_TIME
        return When.IN_BATTLE if game.gate(battle.gate).card else When.BATTLE_START
    just_acted = game.moment and any(
        _answers(game.moment, seat, window) for window in (When.AFTER_ROLL, When.AFTER_BATTLE)
    )
    if unwritten and seat != game.turn and not just_acted:
        raise IllegalMoveError(
            say("{card} is played on your own turn, or in your own battle", card=card.name)
        )
    return When.ANY_TIME


def enter(game: Game, seat: int, window: When, name: str) -> Game:
    """The game that the card is played on, which for an answer to a roll or a battle is that moment."""
    if window in (When.AFTER_ROLL, When.AFTER_RIVAL_ROLLS, When.AFTER_BATTLE):
        if game.moment and _answers(game.moment, seat, window):
            return game.moment.but(events=(), tasks=(), answers=game.answers)
    elif game.over:
        raise IllegalMoveError(say("the game is over"))
    elif window is When.IN_BATTLE:
        return own_turn(game, seat)
    elif _is_now(game, seat, window):
        return game.but(moment=None)
    raise IllegalMoveError(say("{card} is played {when}", card=called(name), when=_TIMES[window]))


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
    if window is When.GAME_START:
        return game.last_roller is None and not game.battle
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
