"""An effect read back in plain words."""

from collections.abc import Callable, Iterable, Sequence

from companion.common.messages import (
    ENGLISH,
    Composed,
    Language,
    Message,
    Words,
    counted,
    either,
    ended,
    joined,
    listed,
    pattern,
    say,
    say_as,
    sentence,
    worded,
)
from companion.rules.effects.grammar import Clause, Condition, Count, Do, Term, When, Who
from companion.rules.effects.parser import parse
from companion.rules.pieces import UNREAD, AbilityCard, Attribute, GateCard, kind_called, usual_name

CARD_TEXT = "the text of a card"  # The context of the catalogue's texts that no effect can say.
_WHEN = {
    When.GAME_START: say("before the game's first roll"),
    When.TURN_START: say("as your turn starts"),
    When.BEFORE_ROLL: say("before you roll"),
    When.AFTER_ROLL: say("after your roll"),
    When.AFTER_RIVAL_ROLLS: say("after a rival's roll"),
    When.AFTER_RIVAL_LAYS: say("when a rival has laid a gate"),
    When.BATTLE_START: say("as a battle starts"),
    When.REVEAL: say("when the gate is turned over"),
    When.IN_BATTLE: say("in a battle"),
    When.AFTER_BATTLE: say("after the battle"),
    When.TAKEN: say("when it is won with no battle"),
    When.WHILE_WON: say("once it has been won"),
    When.ANY_TIME: say("at any time"),
}
_WHO = {
    Who.RIVAL: say("for your rival"),
    Who.EACH: say("for each fighter"),
    Who.EVERYONE: say("for each player"),
}
_COMPARED = {
    "<": pattern("{left} is under {right}"),
    "<=": pattern("{left} is at most {right}"),
    "=": pattern("{left} is exactly {right}"),
    ">=": pattern("{left} is at least {right}"),
    ">": pattern("{left} is over {right}"),
    "most": pattern("{left} is higher than anyone else's"),
    "fewest": pattern("{left} is lower than anyone else's"),
}
_COLOURS = ("red", "blue", "green", "gold", "silver", "copper", "special")
# A pattern names the noun that it wants, so that other languages can make the rest agree with it.
_NOUNS: dict[str, Words] = {
    "bakugan": "Bakugan",
    "card": counted("Ability Card", "Ability Cards", 1),
    "cards": say("Ability Cards"),
    "traps": say("Traps"),
    "gates": say("gates"),
}

# Things that can be counted one by one.
_THINGS = {
    Count.BALLS: "{bakugan}",
    Count.UNUSED_BALLS: pattern("unused {bakugan}"),
    Count.USED_BALLS: pattern("used {bakugan}"),
    Count.STANDING_BALLS: pattern("standing {bakugan}"),
    Count.FIGHTING_BALLS: pattern("fighting {bakugan}"),
    Count.MET_BALLS: pattern("{bakugan} on the gate rolled at"),
    Count.SPENT_ABILITIES: pattern("used {cards}"),
    Count.PLAYED_ABILITIES: pattern("{cards} played in this battle"),
    Count.RECENT_ABILITIES: pattern("{cards} played this turn"),
    Count.UNUSED_TRAPS: pattern("unused {traps}"),
    Count.SPENT_TRAPS: pattern("used {traps}"),
    Count.FIGHTING_TRAPS: pattern("{traps} in the battle"),
    Count.WON_GATES: pattern("won {gates}"),
    Count.GATES: pattern("won {gates}"),
    Count.OWN_FIELD_GATES: pattern("gates on the field"),
    Count.UNPLAYED_ABILITIES: pattern("Ability Cards in hand"),
    Count.MATCHING_USED_BALLS: pattern("used Bakugan of the fighter's attribute"),
    Count.ATTRIBUTES: pattern("different attributes"),
    Count.REROLLS: pattern("rerolls this turn"),
    Count.SPECIES: pattern("different species"),
    Count.TREATMENTS: pattern("specially treated pieces"),
}
_OWN_NUMBERS = {
    Count.PRINTED_G: say_as("after 'your'", "printed G"),
    Count.LEAD: say_as("after 'your'", "lead in printed G"),
    Count.MARGIN: say_as("after 'your'", "winning margin"),
    Count.GATE_BONUS: say_as("after 'your'", "gate bonus"),
    Count.LIFE: say_as("after 'your'", "Life"),
}
_NUMBERS = {
    Count.GAP: say("the gap in printed G"),
    Count.HIGHEST_BONUS: say("the gate's highest bonus"),
    Count.HIGHLIGHTED_BONUS: say("the gate's highlighted bonus"),
    Count.FIELD_GATES: say("the number of gates on the field"),
    Count.POWER_LEVEL: say("the Power Level"),
}
# These are by scope, or else have a field for what is the scope's own.
_SCOPES = ("", "rival", "all")
_OWN_ONE = (pattern("your {thing}"), pattern("your rival's {thing}"), pattern("everyone's {thing}"))
_OWN_MANY = (pattern("your {things}"), pattern("your rival's {things}"), pattern("everyone's {things}"))
_HAS_ANY = (
    pattern("you have any {things}"),
    pattern("your rival has any {things}"),
    pattern("anyone has any {things}"),
)
_FACTS = {
    Count.LAID_GATE: (
        pattern("you laid the gate"),
        pattern("your rival laid the gate"),
        pattern("anyone laid the gate"),
    ),
    Count.WON: (pattern("you won"), pattern("your rival won"), pattern("anyone won")),
    Count.LOST: (pattern("you lost"), pattern("your rival lost"), pattern("anyone lost")),
    Count.STARTED_BATTLE: (pattern("{roll} started a battle"),) * 3,
    Count.STOOD: (pattern("{roll} stood"),) * 3,
    Count.MISSED: (pattern("{roll} missed"),) * 3,
    Count.SAME_GATE: (pattern("both rolls stood on one gate"),) * 3,
    Count.OPPOSITES: (pattern("the fighters' attributes are opposites"),) * 3,
    Count.HIGHLIGHTED: (pattern("{attribute} is highlighted"),) * 3,
}
_MULTIPLYING = (Do.MULTIPLY_PRINTED, Do.MULTIPLY_GATE_BONUS, Do.MULTIPLY_ABILITIES, Do.MULTIPLY_SUPPORT)
_TIMES = {-1: pattern("subtract {what}"), 0: pattern("do without {what}"), 2: pattern("double {what}")}

_ACTIONS = {
    Do.ADD: "{gain}",
    Do.ADD_PER: "{gain} {per}",
    Do.ADD_INSTEAD: pattern("{gain} in place of this card's bonus"),
    Do.ADD_TO_LOWER: pattern("{gain} if your total is the lower"),
    Do.ADD_BONUS: pattern("get this card's bonus once more"),
    Do.ADD_BONUS_PER: pattern("get this card's bonus {per}"),
    Do.ADD_BONUS_FOR_EACH: pattern("get this card's bonus for each attribute of {pieces}"),
    Do.ADD_BONUS_FOR_ONE: pattern("get this card's bonus for one attribute of {pieces}"),
    Do.ADD_SUM: pattern("add {sum}"),
    Do.ASK_BONUS: pattern("get this card's bonus, which is asked for"),
    Do.SET_GATE_BONUS: pattern("change your gate bonus to {sum}"),
    Do.GROW_GATE_BONUS: pattern("change your gate bonus by {number} {per}"),
    Do.REPEAT_GATE_BONUS: pattern("get your gate bonus again {per}"),
    Do.MULTIPLY_PRINTED: pattern("your printed G"),
    Do.MULTIPLY_GATE_BONUS: pattern("your gate bonus"),
    Do.MULTIPLY_ABILITIES: pattern("the G from your {cards}"),
    Do.MULTIPLY_SUPPORT: pattern("the G from your support pieces"),
    Do.LOWEST_WINS: pattern("win with the lower total, not the higher"),
    Do.BLANK_GATE: pattern("ignore the gate's text"),
    Do.TURN_OPPOSITE: pattern("start each battle with the opposite attribute"),
    Do.NO_ABILITIES: pattern("play no {cards}"),
    Do.NO_TRAPS: pattern("play no {traps}"),
    Do.NO_SUPPORT: pattern("play no support pieces"),
    Do.LAY_FACE_UP: pattern("lay your gates face up"),
    Do.SWAP_PRINTED: pattern("swap the fighters' printed G"),
    Do.BORROW_PRINTED: pattern("borrow the printed G of one of your rival's used Bakugan"),
    Do.CHOOSE_ATTRIBUTE: pattern("choose your fighter's attribute"),
    Do.CHOOSE_ATTRIBUTE_FOR: pattern("choose the attribute of a fighter that is {kinds}"),
    Do.CHOOSE_RIVALS_ATTRIBUTE: pattern("choose your rival's attribute"),
    Do.SWAP_ATTRIBUTES: pattern("swap the fighters' attributes"),
    Do.LOSE_ATTRIBUTE: pattern("fight with no attribute"),
    Do.USE_HIGHLIGHT: pattern("use the gate's highlighted bonus"),
    Do.FORCE_HIGHLIGHT: pattern("make your rival use the gate's highlighted bonus"),
    Do.READ_RIVAL_GATE: pattern("take your bonus from a gate that your rival has won"),
    Do.SECOND_BALL: pattern("shoot a second Bakugan, which joins in if it stands"),
    Do.WIN_NOW: pattern("win the battle at once"),
    Do.DENY: pattern("leave the gate on the field, unwon"),
    Do.HEX: pattern("put your fighter aside until you hand back a won gate"),
    Do.COLLECT_PLAYS: pattern("take every Ability Card played in the battle"),
    Do.TAKE_BACK_ONE: pattern("take back one of {pieces}"),
    Do.TAKE_BACK_ALL: pattern("take back {pieces}"),
    Do.RETIRE_ONE: pattern("put one of {pieces} in the used pile"),
    Do.RETIRE_ALL: pattern("put {pieces} in the used pile"),
    Do.EXILE_ALL: pattern("put {pieces} out of the game"),
    Do.SUBSTITUTE: pattern("swap in one of {pieces}"),
    Do.SUBSTITUTE_UNUSED: pattern("swap in an unused Bakugan"),
    Do.SUBSTITUTE_ANY: pattern("swap in a used or unused Bakugan"),
    Do.JOIN: pattern("add one of {pieces} to the battle"),
    Do.PLACE_ANYWHERE: pattern("put one of {pieces} on any gate"),
    Do.PLACE_ON_EMPTY: pattern("put one of {pieces} on an empty gate"),
    Do.PLACE_ON_ROLLED: pattern("put one of {pieces} on that gate"),
    Do.DOOM: pattern("put your Bakugan out of the game"),
    Do.FREE: pattern("hand back a won gate to free a Bakugan"),
    Do.ROLL_AGAIN: pattern("roll again"),
    Do.COUNT_AS_MISS: pattern("count the roll as a miss"),
    Do.ROLL_USED: pattern("roll a used Bakugan"),
    Do.PLACE_BY_HAND: pattern("place your Bakugan on a gate instead of rolling"),
    Do.SHIFT_ROLLED: pattern("move the Bakugan just rolled to another gate"),
    Do.SHIFT_STANDING: pattern("move a standing Bakugan to an empty gate"),
    Do.REPLACE_STANDING: pattern("make a rival swap a standing Bakugan for an unused one"),
    Do.SEND_GUEST: pattern("put a used {bakugan} on the new gate"),
    Do.CLEAR_FIELD: pattern("put every standing Bakugan in its used pile"),
    Do.RECALL_BALLS: pattern("take back your used Bakugan"),
    Do.WIN_BACK: pattern("win back one captured Bakugan from each rival"),
    Do.NEXT_TURN: pattern("take the next turn"),
    Do.RECALL_TRAPS: pattern("take back your used Traps"),
    Do.RECALL_ABILITIES: pattern("take back all your used Ability Cards"),
    Do.RECALL_ABILITY: pattern("take back one used Ability Card"),
    Do.RECALL_CARD: pattern("take this card back"),
    Do.DISCARD_ABILITY: pattern("put an unplayed Ability Card in your used pile"),
    Do.BRING_IN_ABILITY: pattern("take a new {card} from your collection"),
    Do.EXILE_CARD: pattern("put this card out of the game"),
    Do.EXCHANGE_OWN: pattern("exchange the gate for one that you have won"),
    Do.EXCHANGE_RIVAL: pattern("exchange the gate for one that your rival has won"),
    Do.STEAL_GATE: pattern("take a gate that your rival has won"),
    Do.HAND_BACK_GATE: pattern("hand a won gate back to its owner"),
    Do.RETURN_GATE: pattern("put a won gate, drawn at random, back on the field"),
    Do.RETURN_CHOSEN_GATE: pattern("put a won gate back on the field"),
    Do.RETURN_GATES: pattern("put all your won gates back on the field"),
    Do.LAY_GATE: pattern("lay an extra gate if you like"),
    Do.LAY_GATE_NOW: pattern("lay a gate"),
    Do.PEEK_ONE: pattern("look at one face-down gate"),
    Do.PEEK_ALL: pattern("look at every face-down gate"),
    Do.PEEK_ABILITIES: pattern("look at {count} unplayed Ability Cards"),
    Do.GAIN_LIFE: pattern("gain {number} Life"),
    Do.LOSE_LIFE: pattern("lose {number} Life"),
    Do.CHARGE_METER: pattern("charge the meter by {number}"),
    Do.BY_HAND: pattern("follow the card's text by hand"),
}


def in_words(effect: str, *, on_gate: bool) -> Words:
    """Raises EffectError if the effect is not in the language."""
    parsed = parse(effect)
    said = [_sentence(clause, on_gate) for clause in parsed.clauses]
    if not on_gate and effect.strip():
        said.insert(0, joined((say("play it {when}", when=_WHEN[parsed.window]), _only_if(parsed.needs))))
    return joined((ended(sentence(each)) for each in said), " ")


def card_text(card: GateCard | AbilityCard) -> Words:
    """As it was typed or listed. In any other language, it is worded from its effect if it has one."""
    if card.text in ("", UNREAD):
        return ""
    return Composed(_text, card.text, card.effect, isinstance(card, GateCard))


def catalogue_note(text: str) -> Words:
    """A sentence of the catalogue's that no effect can say. Translators are given each of those."""
    return text and Composed(_text, text, "", False)


def is_by_hand(effect: str) -> bool:
    """Whether the effect leaves some of its card's text unsaid."""
    return not effect or any(clause.do is Do.BY_HAND for clause in parse(effect).clauses)


def _text(language: Language, text: str, effect: str, on_gate: bool) -> str:
    if language.code == ENGLISH.code or is_by_hand(effect):
        return language.pgettext(CARD_TEXT, text)
    return worded(in_words(effect, on_gate=on_gate), language)


def of_kinds(kinds: Sequence[str], noun: Words) -> Words:
    return say("{kinds} {noun}", kinds=_kinds(kinds), noun=noun) if kinds else noun


def offer(clause: Clause) -> Words:
    """The action alone, as it is put to a player who may turn it down."""
    number, do = clause.number, clause.do
    action = Message(
        _ACTIONS[do],
        _nouns(clause.kinds)
        | {
            "count": abs(number),
            "number": number,
            "gain": say("lose {g} G", g=-number) if number < 0 else say("get {g} G", g=number),
            "sum": _sum(clause.per),
            "per": _per(clause.per),
            "pieces": _pieces(clause.pieces, either if "one of" in do else listed),
            "kinds": _kinds(clause.kinds),
        },
    )
    if do in _MULTIPLYING:
        action = Message(
            _TIMES.get(number, pattern("count {number} times {what}")), {"number": number, "what": action}
        )
    elif do in (Do.CHOOSE_ATTRIBUTE, Do.CHOOSE_RIVALS_ATTRIBUTE) and clause.pieces:
        action = say("{choose} from those of {pieces}", choose=action, pieces=_pieces(clause.pieces))
    said = Composed(_trimmed, action)
    return say("make your rival {action}", action=said) if clause.forced else said


def _trimmed(language: Language, words: Words) -> str:
    """ "Once" is said by saying nothing."""
    return worded(words, language).strip()


def _nouns(kinds: Sequence[str]) -> dict[str, object]:
    return {name: of_kinds(kinds, noun) for name, noun in _NOUNS.items()}


def _sentence(clause: Clause, on_gate: bool) -> Words:
    who = clause.who or (Who.EACH if on_gate and clause.when not in (When.TAKEN, When.WHILE_WON) else Who.ME)
    lasts = (
        say("while this card is in your used pile") if clause.while_used else say("for the rest of the game")
    )
    action = joined((offer(clause), _per(clause.times)), " ")
    parts = [
        lasts if clause.lasting else "",
        _WHEN[clause.when] if clause.when else "",
        _only_if(clause.conditions),
        say("you may {action}", action=action) if clause.optional else say("you {action}", action=action),
    ]
    return say("{who}: {what}", who=_WHO[who], what=joined(parts)) if who in _WHO else joined(parts)


def _only_if(conditions: Sequence[Condition]) -> Words:
    return say("if {conditions}", conditions=all_of(conditions)) if conditions else ""


def _kinds(kinds: Iterable[str]) -> Words:
    def one(kind: str) -> Words:
        if kind.startswith("any "):
            return say("any sort of {name}", name=kind[4:].title())
        return kind_called(kind) if kind in _COLOURS else usual_name(kind).title()

    return either(map(one, kinds))


def all_of(conditions: Iterable[Condition]) -> Words:
    return listed(
        say("it is not so that {condition}", condition=_condition(c)) if c.negated else _condition(c)
        for c in conditions
    )


def _condition(condition: Condition) -> Words:
    test, left, kinds = condition.test, condition.left, _kinds(condition.kinds)
    if test == "is":
        return _is(condition)
    if test == "rolling":
        return say("you roll {kinds}", kinds=kinds)
    if test == "standing":
        return say("you have {kinds} standing on another gate", kinds=kinds)
    if left == (Term(1, Count.LEAD),) and condition.right == (Term(1, 0),) and test in ("<", ">"):
        return say("your printed G is the lower") if test == "<" else say("your printed G is the higher")
    is_any = not condition.right and test not in ("most", "fewest")
    if is_any and all(t.sign > 0 and t.count in (*_THINGS, *_FACTS) for t in left):
        first, *others = left
        more = (_things(t) if t.count in _THINGS and t.scope == first.scope else _fact(t) for t in others)
        return either([_fact(first), *more])
    return Message(_COMPARED[test], {"left": _sum(left), "right": _sum(condition.right) or "0"})


def _is(condition: Condition) -> Message:
    whose = {"rival": say("your rival's Bakugan"), "either": say("either fighter"), "gate": say("the gate")}
    fields = {"piece": whose.get(condition.scope, say("your Bakugan")), "kinds": _kinds(condition.kinds)}
    known = (*Attribute, *_COLOURS, "bakugan")
    named = not any(usual_name(each) in known or each.startswith("any ") for each in condition.kinds)
    return say("{piece} is called {kinds}", **fields) if named else say("{piece} is {kinds}", **fields)


def _in_scope(patterns: Sequence[str], term: Term, **fields: object) -> Message:
    return Message(patterns[_SCOPES.index(term.scope)], fields)


def _fact(term: Term) -> Message:
    assert isinstance(term.count, Count)
    if term.count not in _FACTS:
        return _in_scope(_HAS_ANY, term, things=_things(term))
    roll = _in_scope(_OWN_ONE, term, thing=say_as("after 'your'", "roll"))
    attribute = _in_scope(_OWN_ONE, term, thing=say_as("after 'your'", "attribute"))
    return _in_scope(_FACTS[term.count], term, roll=roll, attribute=attribute)


def _things(term: Term) -> Message:
    assert isinstance(term.count, Count)
    return _dated(Message(_THINGS[term.count], _nouns(term.kinds)), term)


def _dated(what: Message, term: Term) -> Message:
    return say("{what} as the battle began", what=what) if term.at_start else what


def _pieces(terms: Iterable[Term], join: Callable[[Iterable[Words]], Words] = listed) -> Words:
    return join(_in_scope(_OWN_MANY, term, things=_things(term)) for term in terms)


def _per(terms: Sequence[Term]) -> Words:
    if terms and all(term.sign > 0 and term.count in _THINGS for term in terms):
        return say("for each of {pieces}", pieces=_pieces(terms))
    if len(terms) == 1 and isinstance(count := terms[0].count, int) and terms[0].sign > 0:
        return "" if count == 1 else say("twice") if count == 2 else say("{count} times", count=count)
    return say("times ({sum})", sum=_sum(terms)) if terms else ""


def _sum(terms: Iterable[Term]) -> Words:
    def signed(n: int, term: Term) -> Words:
        if term.sign < 0:
            return say("minus {number}", number=_number(term))
        return say("plus {number}", number=_number(term)) if n else _number(term)

    return joined((signed(n, term) for n, term in enumerate(terms)), " ")


def _number(term: Term) -> Words:
    count = term.count
    if isinstance(count, int):
        return str(count)
    if count is Count.ATTRIBUTES_OF:
        return say("the number of attributes among {pieces}", pieces=_pieces(term.of))
    if count in _THINGS:
        return say("the number of {pieces}", pieces=_pieces([term]))
    if count in _FACTS:
        return say("1 if {fact}", fact=_fact(term))
    return _dated(_NUMBERS.get(count) or _in_scope(_OWN_ONE, term, thing=_OWN_NUMBERS[count]), term)
