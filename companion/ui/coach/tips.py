"""What the coach says during a game: the one thing to do next."""

from companion.rules import Game, RuleSet
from companion.rules.flow.battling import ahead
from companion.rules.flow.laying import owing
from companion.rules.flow.rolling import shooter
from companion.rules.state import Battle
from companion.ui.coach.lessons import WHAT_ATTRIBUTE, WHERE_G, Lesson


def tip(game: Game, *, watched: bool, turned: bool = False) -> Lesson:
    """A camera that has `watched` needs no taps. It may have seen the battle's card `turned` over."""
    name = game.seats[game.turn].name

    def lesson(drawing: str, words: str, tap: str = "") -> Lesson:
        return Lesson(drawing, f"{words}; then tap {tap}." if tap and not watched else f"{words}.")

    if choice := game.choice:
        about_toy = WHAT_ATTRIBUTE if choice.options else WHERE_G
        return about_toy if choice.toy else lesson("bonus", "Read the card, and tap Answer")
    if game.over:
        return lesson("hsp", "To count its HSP, turn over each card that was won face down", "Turn over")
    if game.shot:
        return lesson("double", f"{name} has two on one gate, so put the new one on another", "Move it")
    if game.battle and shooter(game) is None:
        return lesson(*_in_battle(game, game.battle, turned))
    if layers := owing(game):
        far = game.rules in (RuleSet.ARENA, RuleSet.THREE_GATES)
        where = "on the far side of the middle" if far else "in the middle"
        words = f"{_won_unfought(game)}{game.seats[layers[0]].name} lays a Gate Card face down {where}"
        return lesson("lay", words, "Lay a card")
    if not game.battle and not game.seats[game.turn].hand:
        return lesson("stand", f"{name} has nothing to roll, so calls Stay to win a card next turn", "Stay")
    drawing, words = _rolling(game)
    return lesson(drawing, words, "the card that it opens on, or Miss")


def _won_unfought(game: Game) -> str:
    """Why a card has just been taken with no battle."""
    for news, why in (
        ("Double stand!", "Two of your own on a card win it"),
        ("Critical KO!", "A knock-off wins the card"),
    ):
        if news in game.news:
            return f"{why}, and now "
    return ""


def _rolling(game: Game) -> tuple[str, str]:
    name = game.seats[game.turn].name
    if game.battle and game.battle.fury is not None:
        return "tie", f"A tie is won by standing alone, so {name} rolls the same Bakugan at that card"
    if game.battle:
        return "roll", f"{name} rolls a second Bakugan at the same card"
    if won := _won_unfought(game):
        return "double", f"{won}{name} rolls"
    if game.rules is RuleSet.THREE_GATES and any(news.endswith(" misses") for news in game.news):
        return "miss", f"A Bakugan that misses goes to its used pile, and now {name} rolls"
    standing = {gate.standing.seat for gate in game.field if gate.standing}
    if standing - set(game.team(game.turn)):
        return "battle", f"{name} rolls, and landing beside a rival starts a battle"
    return "roll", f"{name} rolls a closed Bakugan from two card lengths back"


def _in_battle(game: Game, battle: Battle, turned: bool) -> tuple[str, str, str]:
    gate = game.gate(battle.gate)
    if not gate.card:
        naming = "Name the card"
        if turned:
            return "bonus", f"The camera does not know this card yet, so tap {naming}", ""
        if game.book.must_reveal:
            return "battle", "Two rivals on one card battle: lift them off and turn the card over", naming
        return (
            "battle",
            f"{game.seats[gate.laid_by].name} laid the gate, and may turn it over for its bonuses",
            naming,
        )
    assert game.sums
    side, level = ahead(game), game.sums[0].total == game.sums[1].total
    if side is None:
        outcome = {
            RuleSet.ARENA: "so leave the card down for Sudden Fury",
            RuleSet.QUICK: "so keep your Bakugan and put the card out of the game",
        }.get(game.rules, "so nobody is hurt: take the gate off")
        return "tie", f"The totals are level, {outcome}", "Finish"
    leader = game.sums[side].player
    if level:
        return "tie", f"The totals are level, and {leader} stood first, so takes the gate", "Finish"
    if game.rules.counts_hsp:
        return "spoils", f"{leader} has the winning total, so takes the card and the beaten Bakugan", "Finish"
    prize = "the rival loses the gap in life" if game.book.one_ball else "takes the gate"
    return "abilities", f"Unless someone taps Play for an Ability Card, {leader} wins and {prize}", "Finish"
