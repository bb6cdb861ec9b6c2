"""What the coach says during a game: the one thing to do next."""

from typing import TypeAlias

from companion.common.messages import Message, Words, ended, say, say_as
from companion.presenter.coach.lessons import WHAT_ATTRIBUTE, WHERE_G, Lesson
from companion.presenter.waiting import Stage, waiting_for
from companion.rules import RuleSet
from companion.rules.events import Event
from companion.rules.flow.battling import ahead
from companion.rules.state import Game

_Tip: TypeAlias = tuple[str, Words, Words]  # A drawing, what to do at the table, and what to tap afterwards.


def tip(game: Game, *, watched: bool, turned: bool = False) -> Lesson:
    """A camera that has `watched` needs no taps. It may have seen the battle's card `turned` over."""
    if (choice := game.choice) and choice.toy:
        return WHAT_ATTRIBUTE if choice.offered else WHERE_G
    drawing, words, tap = _next(game, turned)
    if tap and not watched:
        return Lesson(drawing, say("{advice}; then tap {button}.", advice=words, button=tap))
    return Lesson(drawing, ended(words))


def _next(game: Game, turned: bool) -> _Tip:
    step, seats = waiting_for(game)
    name = game.seats[seats[0]].name if seats else ""
    if step is Stage.CHOICE:
        return "bonus", say("Read the card, and tap {button}", button=say("Answer")), ""
    if game.over:
        return "hsp", say("To count its HSP, turn over each card that was won face down"), say("Turn over")
    if step is Stage.SHIFT:
        return (
            "double",
            say("{player} has two on one gate, so put the new one on another", player=name),
            say("Move it"),
        )
    if step in (Stage.GATE, Stage.TOTALS):
        return _in_battle(game, turned)
    if step is Stage.LAY:
        far = say("{player} lays a Gate Card face down on the far side of the middle", player=name)
        near = say("{player} lays a Gate Card face down in the middle", player=name)
        words = far if game.rules in (RuleSet.ARENA, RuleSet.THREE_GATES) else near
        return "lay", _after_winning(game, words) or words, say("Lay a card")
    if step is Stage.ROLL and not game.seats[game.turn].hand:
        return (
            "stand",
            say("{player} has nothing to roll, so calls Stay to win a card next turn", player=name),
            say("Stay"),
        )
    return *_rolling(game, step), say("the card that it opens on, or {miss}", miss=say("Miss"))


def _after_winning(game: Game, then: Message) -> Message | None:
    """With why a card has just been taken with no battle."""
    if game.brought(Event.DOUBLE_STAND):
        return say("Two of your own on a card win it, and now {then}", then=then)
    return (
        say("A knock-off wins the card, and now {then}", then=then)
        if game.brought(Event.CRITICAL_KO)
        else None
    )


def _rolling(game: Game, step: Stage) -> tuple[str, Message]:
    name = game.seats[game.turn].name
    if step is Stage.SUDDEN_FURY:
        return "tie", say(
            "A tie is won by standing alone, so {player} rolls the same Bakugan at that card", player=name
        )
    if step is Stage.SECOND_BALL:
        return "roll", say("{player} rolls a second Bakugan at the same card", player=name)
    if won := _after_winning(game, say("{player} rolls", player=name)):
        return "double", won
    if game.rules is RuleSet.THREE_GATES and game.brought(Event.MISSES):
        return "miss", say("A Bakugan that misses goes to its used pile, and now {player} rolls", player=name)
    if {gate.standing.seat for gate in game.field if gate.standing} - set(game.team(game.turn)):
        return "battle", say("{player} rolls, and landing beside a rival starts a battle", player=name)
    return "roll", say("{player} rolls a closed Bakugan from two card lengths back", player=name)


def _in_battle(game: Game, turned: bool) -> _Tip:
    assert game.battle
    gate, naming = game.gate(game.battle.gate), say("Name the card")
    if gate.card:
        return *_outcome(game), say("Finish")
    if turned:
        return "bonus", say("The camera does not know this card yet, so tap {button}", button=naming), ""
    if game.book.must_reveal:
        return "battle", say("Two rivals on one card battle: lift them off and turn the card over"), naming
    layer = game.seats[gate.laid_by].name
    return "battle", say("{player} laid the gate, and may turn it over for its bonuses", player=layer), naming


def _outcome(game: Game) -> tuple[str, Message]:
    assert game.sums
    if (side := ahead(game)) is None:
        return "tie", {
            RuleSet.ARENA: say("The totals are level, so leave the card down for Sudden Fury"),
            RuleSet.QUICK: say("The totals are level, so keep your Bakugan and put the card out of the game"),
        }.get(game.rules, say("The totals are level, so nobody is hurt: take the gate off"))
    name = game.sums[side].player
    if game.sums[0].total == game.sums[1].total:
        return "tie", say("The totals are level, and {player} stood first, so takes the gate", player=name)
    if game.rules.counts_hsp:
        return "spoils", say(
            "{player} has the winning total, so takes the card and the beaten Bakugan", player=name
        )
    if game.book.one_ball:
        wins = say("{player} wins and the rival loses the gap in life", player=name)
    else:
        wins = say("{player} wins and takes the gate", player=name)
    return "abilities", say(
        "Unless someone taps {button} for an Ability Card, {wins}", button=say_as("a card", "Play"), wins=wins
    )
