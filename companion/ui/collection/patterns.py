"""The common effects, as words to pick and the language behind them. Each {blank} is asked for."""

from typing import NamedTuple

from companion.common.messages import Words, say
from companion.rules.effects.grammar import When


class Pattern(NamedTuple):
    label: Words
    text: str
    window: When | None = None  # When an Ability Card must be played to do it. It is then on no gate.


ACTIONS = (
    Pattern(say("Add or lose G"), "add {g}"),
    Pattern(say("Add G for each ..."), "add {g} per {count}"),
    Pattern(say("The rival loses G"), "for rival, add -{loss}", When.IN_BATTLE),
    Pattern(say("Double the gate bonus"), "multiply the gate bonus by 2"),
    Pattern(say("No gate bonus"), "multiply the gate bonus by 0"),
    Pattern(say("No gate bonus for the rival"), "for rival, multiply the gate bonus by 0", When.IN_BATTLE),
    Pattern(say("Use the highlighted bonus"), "use the highlighted bonus"),
    Pattern(say("This card counts twice"), "add the card's bonus", When.IN_BATTLE),
    Pattern(say("Double Ability Cards"), "multiply abilities by 2"),
    Pattern(say("No Ability Cards"), "play no abilities"),
    Pattern(say("No Traps"), "play no traps"),
    Pattern(say("The lower total wins"), "lowest total wins"),
    Pattern(say("Swap printed G"), "swap printed g"),
    Pattern(say("Change attribute"), "choose an attribute"),
    Pattern(say("Swap in another Bakugan"), "may substitute an unused ball"),
    Pattern(say("Take back an Ability Card"), "take back one ability"),
    Pattern(say("Take back used Bakugan"), "take back used balls"),
    Pattern(say("Roll again"), "roll again", When.AFTER_ROLL),
    Pattern(say("Look at a gate"), "peek at one gate", When.BEFORE_ROLL),
    Pattern(say("Gain Life"), "gain {life} life"),
)
CONDITIONS = (
    Pattern(say("Always"), ""),
    Pattern(say("For some attributes"), "is {attributes}"),
    Pattern(say("For one species"), "is {species}"),
    Pattern(say("Against some attributes"), "rival is {attributes}"),
    Pattern(say("With the lower printed G"), "lead < 0"),
    Pattern(say("With the higher printed G"), "lead > 0"),
    Pattern(say("Behind on printed G by ..."), "lead <= -{gap}"),
    Pattern(say("With the fewest gates"), "fewest gates"),
    Pattern(say("With the most gates"), "most gates"),
    Pattern(say("On your own gate"), "laid gate"),
    Pattern(say("On the rival's gate"), "rival laid gate"),
    Pattern(say("With a special treatment"), "is special"),
)
COUNTS = (
    Pattern(say("Gate you have won"), "gates"),
    Pattern(say("Gate the rival has won"), "rival gates"),
    Pattern(say("Used ability of yours"), "spent abilities"),
    Pattern(say("Used ability of the rival"), "rival spent abilities"),
    Pattern(say("Used Bakugan of yours"), "used balls"),
    Pattern(say("Used Bakugan of the rival"), "rival used balls"),
    Pattern(say("Bakugan on another gate"), "standing balls"),
    Pattern(say("Attribute in your deck"), "attributes"),
)
WINDOWS = {
    When.IN_BATTLE: say("In a battle"),
    When.BATTLE_START: say("As a battle starts"),
    When.AFTER_BATTLE: say("After a battle"),
    When.BEFORE_ROLL: say("Before you roll"),
    When.AFTER_ROLL: say("After your roll"),
    When.AFTER_RIVAL_ROLLS: say("After a rival's roll"),
    When.GAME_START: say("Before the first roll"),
    When.ANY_TIME: say("At any time"),
}
NUMBERS = {
    "g": say("How much G?"),
    "loss": say("How much G?"),
    "gap": say("By how much, at least?"),
    "life": say("How much Life?"),
}


def conditions_at(window: When) -> list[Pattern]:
    """With no battle there are no fighters or gate to ask about."""
    if "battle" in window:
        return list(CONDITIONS)
    rolled = window in (When.BEFORE_ROLL, When.AFTER_ROLL)
    return [
        each
        for each in CONDITIONS
        if not each.text or "gates" in each.text or (rolled and each.text.startswith("is "))
    ]


def clauses_of(effect: str) -> tuple[str, list[str]]:
    """The opening clause that says when the card is played, if there is one, and the rest."""
    clauses = [each.strip() for each in effect.split(";") if each.strip()]
    words = clauses[0].casefold().split() if clauses else []
    opens = words[:1] == ["play"] and words[1:2] != ["no"]
    return (clauses[0], clauses[1:]) if opens else ("", clauses)


def with_clause(effect: str, action: Pattern, condition: str) -> str:
    opening, clauses = clauses_of(effect)
    if not opening and action.window not in (None, When.IN_BATTLE):
        opening = f"play {action.window}"
    if condition and action.text.startswith("for rival"):
        # After "for rival" a condition would be the rival's, so it becomes one for playing the card.
        opening = opening if "battle" in opening else "play in battle"
        opening = f"{opening} {'and' if ' if ' in opening else 'if'} {condition}"
        condition = ""
    return joined(opening, [*clauses, f"if {condition}, {action.text}" if condition else action.text])


def with_window(effect: str, window: When, condition: str) -> str:
    if window is When.BEFORE_ROLL and condition.startswith("is "):
        condition = f"rolling {condition.removeprefix('is ')}"
    return joined(f"play {window}" + f" if {condition}" * bool(condition), clauses_of(effect)[1])


def joined(opening: str, clauses: list[str]) -> str:
    return "; ".join(filter(None, (opening, *clauses)))
