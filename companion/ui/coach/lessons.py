"""What the coach says before a game, and the whole of How to play."""

from dataclasses import dataclass

from companion.rules import HouseRules, RuleSet
from companion.rules.books.three_gates import gates_to_win


@dataclass(frozen=True)
class Lesson:
    drawing: str
    words: str


WHERE_G = Lesson("g", "The G is the number printed inside the open Bakugan.")
WHERE_HSP = Lesson("hsp", "HSP is printed on the card: it is the points for winning that card.")
WHERE_BONUS = Lesson("bonus", "The bonus is the card's number beside that attribute's symbol.")
WHAT_ATTRIBUTE = Lesson("attributes", "A Bakugan's attribute is its main colour.")
WHERE_COLOUR = Lesson("gates", "Turn the card over: its border is gold, silver or copper.")
WHAT_TEXT = Lesson("text", "Read the words on the card. They can change who wins.")
WHAT_BOOST = Lesson("abilities", "Type the G that the card adds to your Bakugan, or takes away.")

_TIES = {
    RuleSet.ARENA: "A tie means Sudden Fury: both roll at the card until only one stands, and that one wins.",
    RuleSet.QUICK: "In a tie, you both keep your Bakugan and the card is put out of the game.",
    RuleSet.THREE_GATES: "A tie goes to the Bakugan that stood on the gate first.",
    RuleSet.LIFE_GAUGE: "In a tie, nobody loses any life.",
}


def before_rolling(rules: RuleSet, players: int, house: HouseRules) -> list[Lesson]:
    """All that the first roll needs."""
    size = gates_to_win(house)
    box = {
        RuleSet.THREE_GATES: f"Each of you takes {size} Bakugan, {size} heavy Gate Cards (gold, silver and"
        f" copper) and {size} Ability Cards (red, blue and green).",
        RuleSet.LIFE_GAUGE: "Each of you takes 3 Bakugan, 3 heavy Gate Cards and any Ability Cards.",
    }.get(rules, "Each of you takes 3 Bakugan and 3 of the heavy Gate Cards, and keeps the cards hidden.")
    each = "two cards" if rules is RuleSet.ARENA and players == 2 else "one card"
    lay = (
        "The first player lays one Gate Card face down in the middle."
        if rules in (RuleSet.QUICK, RuleSet.LIFE_GAUGE)
        else f"Each lays {each} face down on the far side of the middle, so that they all touch."
    )
    roll = "From two card lengths back, roll a closed Bakugan at a card: if it pops open there, it stands."
    return [Lesson("box", box), Lesson("lay", lay), Lesson("roll", roll)]


def how_to_play(rules: RuleSet, players: int, house: HouseRules) -> list[Lesson]:
    battle = [
        Lesson("battle", "When two rivals stand on one card they battle: lift them off and turn it over."),
        WHERE_G,
        Lesson("bonus", "Each adds the card's bonus for its own attribute, and the higher total wins."),
    ]
    abilities = Lesson("abilities", "In a battle, take turns to play Ability Cards until you both pass.")
    tie, double = Lesson("tie", _TIES[rules]), Lesson("double", "Two of your own on one card win it at once.")
    spoils = Lesson("spoils", "The winner takes the card and the beaten Bakugan.")
    own = "you have, your own or captured" if house.own_bakugan_score else "you captured"
    count = Lesson("hsp", f"When the cards run out, add up your cards' HSP and 100 for each Bakugan {own}.")
    rest = {
        RuleSet.QUICK: [spoils, tie, double, Lesson("lay", "Take turns to lay the next card."), count],
        RuleSet.ARENA: [
            *(spoils, tie, double),
            Lesson("knock", "Knock a rival off a card and stay on it, and you take both: a Critical KO."),
            Lesson("more", "After your roll you may lay one more card, touching the others."),
            Lesson("stand", "With nothing left to roll, call Stay: if nobody comes, you win that card."),
            count,
        ],
        RuleSet.THREE_GATES: [
            *(abilities, tie),
            Lesson(
                "double", "Land with your own Bakugan, and you move it to another gate, or win if you can't."
            ),
            Lesson("miss", "Bakugan that miss or fight go to your used pile, until you have no others."),
            Lesson("gates", f"The winner takes the gate, and the first with {gates_to_win(house)} wins."),
        ],
        RuleSet.LIFE_GAUGE: [
            *(abilities, tie),
            Lesson("miss", "If you miss, roll again: each round is one battle on a new gate."),
            Lesson("life", "The loser's 500 life drops by the gap in G, and whoever runs out has lost."),
        ],
    }
    return [*before_rolling(rules, players, house), *battle, *rest[rules]]
