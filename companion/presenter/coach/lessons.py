"""What the coach says before a game, and the whole of How to play."""

from dataclasses import dataclass

from companion.common.messages import Words, counted, say
from companion.rules import HouseRules, RuleSet
from companion.rules.books.three_gates import gates_to_win


@dataclass(frozen=True)
class Lesson:
    drawing: str
    words: Words


WHERE_G = Lesson("g", say("The G is the number printed inside the open Bakugan."))
WHERE_HSP = Lesson("hsp", say("HSP is printed on the card: it is the points for winning that card."))
WHERE_BONUS = Lesson("bonus", say("The bonus is the card's number beside that attribute's symbol."))
WHAT_ATTRIBUTE = Lesson("attributes", say("A Bakugan's attribute is its main colour."))
WHERE_COLOUR = Lesson("gates", say("Turn the card over: its border is gold, silver or copper."))
WHAT_TEXT = Lesson("text", say("Read the words on the card. They can change who wins."))
WHAT_BOOST = Lesson("abilities", say("Type the G that the card adds to your Bakugan, or takes away."))

_TIES = {
    RuleSet.ARENA: say(
        "A tie means Sudden Fury: both roll at the card until only one stands, and that one wins."
    ),
    RuleSet.QUICK: say("In a tie, you both keep your Bakugan and the card is put out of the game."),
    RuleSet.THREE_GATES: say("A tie goes to the Bakugan that stood on the gate first."),
    RuleSet.LIFE_GAUGE: say("In a tie, nobody loses any life."),
}


def before_rolling(rules: RuleSet, players: int, house: HouseRules) -> list[Lesson]:
    """All that the first roll needs."""
    size = gates_to_win(house)
    box = {
        RuleSet.THREE_GATES: say(
            "Each of you takes {size} Bakugan, {size} heavy Gate Cards (gold, silver and copper) and "
            "{size} Ability Cards (red, blue and green).",
            size=size,
        ),
        RuleSet.LIFE_GAUGE: say("Each of you takes 3 Bakugan, 3 heavy Gate Cards and any Ability Cards."),
    }.get(
        rules, say("Each of you takes 3 Bakugan and 3 of the heavy Gate Cards, and keeps the cards hidden.")
    )
    each = counted("{count} card", "{count} cards", 2 if rules is RuleSet.ARENA and players == 2 else 1)
    lay = (
        say("The first player lays one Gate Card face down in the middle.")
        if rules in (RuleSet.QUICK, RuleSet.LIFE_GAUGE)
        else say(
            "Each lays {cards} face down on the far side of the middle, so that they all touch.", cards=each
        )
    )
    roll = say(
        "From two card lengths back, roll a closed Bakugan at a card: if it pops open there, it stands."
    )
    return [Lesson("box", box), Lesson("lay", lay), Lesson("roll", roll)]


def how_to_play(rules: RuleSet, players: int, house: HouseRules) -> list[Lesson]:
    battle = [
        Lesson(
            "battle", say("When two rivals stand on one card they battle: lift them off and turn it over.")
        ),
        WHERE_G,
        Lesson("bonus", say("Each adds the card's bonus for its own attribute, and the higher total wins.")),
    ]
    abilities = Lesson("abilities", say("In a battle, take turns to play Ability Cards until you both pass."))
    tie, double = (
        Lesson("tie", _TIES[rules]),
        Lesson("double", say("Two of your own on one card win it at once.")),
    )
    spoils = Lesson("spoils", say("The winner takes the card and the beaten Bakugan."))
    count = Lesson(
        "hsp",
        say(
            "When the cards run out, add up your cards' HSP and 100 for each Bakugan you have, "
            "your own or captured."
        )
        if house.own_bakugan_score
        else say("When the cards run out, add up your cards' HSP and 100 for each Bakugan you captured."),
    )
    rest = {
        RuleSet.QUICK: [spoils, tie, double, Lesson("lay", say("Take turns to lay the next card.")), count],
        RuleSet.ARENA: [
            *(spoils, tie, double),
            Lesson(
                "knock", say("Knock a rival off a card and stay on it, and you take both: a Critical KO.")
            ),
            Lesson("more", say("After your roll you may lay one more card, touching the others.")),
            Lesson("stand", say("With nothing left to roll, call Stay: if nobody comes, you win that card.")),
            count,
        ],
        RuleSet.THREE_GATES: [
            *(abilities, tie),
            Lesson(
                "double",
                say("Land with your own Bakugan, and you move it to another gate, or win if you can't."),
            ),
            Lesson("miss", say("Bakugan that miss or fight go to your used pile, until you have no others.")),
            Lesson(
                "gates",
                say("The winner takes the gate, and the first with {count} wins.", count=gates_to_win(house)),
            ),
        ],
        RuleSet.LIFE_GAUGE: [
            *(abilities, tie),
            Lesson("miss", say("If you miss, roll again: each round is one battle on a new gate.")),
            Lesson("life", say("The loser's 500 life drops by the gap in G, and whoever runs out has lost.")),
        ],
    }
    return [*before_rolling(rules, players, house), *battle, *rest[rules]]
