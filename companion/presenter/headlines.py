"""Who has won, or else what the game is waiting for, in one line."""

from collections.abc import Iterable, Sequence

from companion import rules
from companion.common.messages import Message, Words, linked, listed, say
from companion.presenter.secrecy import TABLE, Viewer
from companion.presenter.waiting import Stage, waiting_for
from companion.rules import RuleSet
from companion.rules.flow.battling import ahead
from companion.rules.state import Game


def headline(game: Game, viewer: Viewer = TABLE) -> Message:
    step, seats = waiting_for(game)
    player = game.seats[seats[0]].name if seats else ""
    if game.choice:
        asked = say("{player}: {question}", player=player, question=game.choice.asks)
        return asked if viewer.sees_choice(game.choice) else say("{player} is choosing", player=player)
    if game.shot and step is Stage.SHIFT:
        return say("Move {toy} to another gate", toy=game.whose(game.shot.fighter))
    if step is Stage.NOTHING:
        return _ending(game)
    if step is Stage.LAY:
        return _laying(game, seats)
    if step is Stage.TOTALS:
        return _in_battle(game)
    return {
        Stage.WON_CARDS: say("Lay the captured cards face up on the field"),
        Stage.SUDDEN_FURY: say("Sudden Fury! {player} shoots", player=player),
        Stage.SECOND_BALL: say("{player} shoots a second Bakugan", player=player),
        Stage.GATE: say("Battle! Turn the card over"),
        Stage.ROLL: say("{player}'s turn", player=player),
    }[step]


def _ending(game: Game) -> Message:
    if len(names := rules.winners(game)) == 1:
        return say("{player} wins!", player=names[0])
    if game.house.teams and len(names) == 2:
        return say("{players} win!", players=listed(names))
    return say("{players} share the win!", players=listed(names))


def _laying(game: Game, seats: Sequence[int]) -> Message:
    if game.last_roller is None and not game.book.one_ball:
        return (
            say("Lay one card in the centre") if game.rules is RuleSet.QUICK else say("Lay the opening cards")
        )
    if len(seats) > 1 and not game.book.one_ball:
        return say("Each player lays a card")
    return say("{player} lays a card", player=game.seats[seats[0]].name)


def _in_battle(game: Game) -> Message:
    assert game.battle
    if not (gate := game.gate(game.battle.gate)).card:
        return say("Battle! {player} may open the gate", player=game.seats[gate.laid_by].name)
    if (side := ahead(game)) is None:
        fury = say("A tie! Sudden Fury: {player} shoots", player=game.seats[game.turn].name)
        return fury if game.rules is RuleSet.ARENA else say("A tie!")
    leader, fighting = (
        game.seats[game.fighter(side).seat].name,
        (game.seats[f.seat] for f in game.battle.fighters),
    )
    open_to_plays = any(seat.abilities_in_hand or seat.player.support for seat in fighting)
    if game.book.one_ball or (open_to_plays and game.battle.passes < 2):
        return say("{player} is winning the battle", player=leader)
    return say("{player} wins the battle: take the card", player=leader)


def versus(names: Iterable[str]) -> Words:
    return linked(names, lambda first, second: say("{first} v {second}", first=first, second=second))


def against(totals: Iterable[int]) -> Words:
    return linked(
        map(str, totals), lambda first, second: say("{first} to {second}", first=first, second=second)
    )
