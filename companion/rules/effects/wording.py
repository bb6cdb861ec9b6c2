"""An effect read back in plain words."""

from collections.abc import Iterable, Sequence

from companion.rules.effects.grammar import Clause, Condition, Count, Do, Term, When, Who
from companion.rules.effects.parser import parse
from companion.rules.pieces import Attribute, usual_name

_WHEN = {
    When.GAME_START: "before the game's first roll",
    When.TURN_START: "as your turn starts",
    When.BEFORE_ROLL: "before you roll",
    When.AFTER_ROLL: "after your roll",
    When.AFTER_RIVAL_ROLLS: "after a rival's roll",
    When.AFTER_RIVAL_LAYS: "when a rival has laid a gate",
    When.BATTLE_START: "as a battle starts",
    When.REVEAL: "when the gate is turned over",
    When.IN_BATTLE: "in a battle",
    When.AFTER_BATTLE: "after the battle",
    When.TAKEN: "when it is won with no battle",
    When.WHILE_WON: "once it has been won",
    When.ANY_TIME: "at any time",
}
_WHO = {
    Who.ME: "",
    Who.RIVAL: "for your rival",
    Who.EACH: "for each fighter",
    Who.EVERYONE: "for each player",
}
_SIGNS = {"<": "under", "<=": "at most", "=": "exactly", ">=": "at least", ">": "over"}
_COLOURS = ("red", "blue", "green", "gold", "silver", "copper", "special")

# Things that can be counted one by one. {k} is their kinds.
_THINGS = {
    Count.BALLS: "{k}Bakugan",
    Count.UNUSED_BALLS: "unused {k}Bakugan",
    Count.USED_BALLS: "used {k}Bakugan",
    Count.STANDING_BALLS: "standing {k}Bakugan",
    Count.FIGHTING_BALLS: "fighting {k}Bakugan",
    Count.MET_BALLS: "{k}Bakugan on the gate rolled at",
    Count.SPENT_ABILITIES: "used {k}Ability Cards",
    Count.PLAYED_ABILITIES: "{k}Ability Cards played in this battle",
    Count.RECENT_ABILITIES: "{k}Ability Cards played this turn",
    Count.UNUSED_TRAPS: "unused {k}Traps",
    Count.SPENT_TRAPS: "used {k}Traps",
    Count.FIGHTING_TRAPS: "{k}Traps in the battle",
    Count.WON_GATES: "won {k}gates",
    Count.GATES: "won gates",
    Count.OWN_FIELD_GATES: "gates on the field",
    Count.UNPLAYED_ABILITIES: "Ability Cards in hand",
    Count.MATCHING_USED_BALLS: "used Bakugan of the fighter's attribute",
    Count.ATTRIBUTES: "different attributes",
    Count.REROLLS: "rerolls this turn",
    Count.SPECIES: "different species",
    Count.TREATMENTS: "specially treated pieces",
}
_NUMBERS = {
    Count.PRINTED_G: "{your} printed G",
    Count.LEAD: "{your} lead in printed G",
    Count.GAP: "the gap in printed G",
    Count.MARGIN: "{your} winning margin",
    Count.GATE_BONUS: "{your} gate bonus",
    Count.HIGHEST_BONUS: "the gate's highest bonus",
    Count.HIGHLIGHTED_BONUS: "the gate's highlighted bonus",
    Count.FIELD_GATES: "the number of gates on the field",
    Count.POWER_LEVEL: "the Power Level",
    Count.LIFE: "{your} Life",
}
_FACTS = {
    Count.LAID_GATE: "{you} laid the gate",
    Count.STARTED_BATTLE: "{your} roll started a battle",
    Count.STOOD: "{your} roll stood",
    Count.MISSED: "{your} roll missed",
    Count.SAME_GATE: "both rolls stood on one gate",
    Count.WON: "{you} won",
    Count.LOST: "{you} lost",
    Count.OPPOSITES: "the fighters' attributes are opposites",
    Count.HIGHLIGHTED: "{your} attribute is highlighted",
}
_OWNERS = {
    "": {"you": "you", "your": "your", "has": "you have"},
    "rival": {"you": "your rival", "your": "your rival's", "has": "your rival has"},
    "all": {"you": "anyone", "your": "everyone's", "has": "anyone has"},
}
_ACTIONS = {
    Do.ADD: "{gain} {n} G",
    Do.ADD_PER: "{gain} {n} G {per}",
    Do.ADD_INSTEAD: "{gain} {n} G in place of this card's bonus",
    Do.ADD_TO_LOWER: "{gain} {n} G if your total is the lower",
    Do.ADD_BONUS: "get this card's bonus once more",
    Do.ADD_BONUS_PER: "get this card's bonus {per}",
    Do.ADD_BONUS_FOR_EACH: "get this card's bonus for each attribute of {pieces}",
    Do.ADD_BONUS_FOR_ONE: "get this card's bonus for one attribute of {pieces}",
    Do.ADD_SUM: "add {sum}",
    Do.ASK_BONUS: "get this card's bonus, which is asked for",
    Do.SET_GATE_BONUS: "change your gate bonus to {sum}",
    Do.GROW_GATE_BONUS: "change your gate bonus by {signed} {per}",
    Do.REPEAT_GATE_BONUS: "get your gate bonus again {per}",
    Do.MULTIPLY_PRINTED: "{multiply} your printed G",
    Do.MULTIPLY_GATE_BONUS: "{multiply} your gate bonus",
    Do.MULTIPLY_ABILITIES: "{multiply} the G from your {k}Ability Cards",
    Do.MULTIPLY_SUPPORT: "{multiply} the G from your support pieces",
    Do.LOWEST_WINS: "win with the lower total, not the higher",
    Do.BLANK_GATE: "ignore the gate's text",
    Do.TURN_OPPOSITE: "start each battle with the opposite attribute",
    Do.NO_ABILITIES: "play no {k}Ability Cards",
    Do.NO_TRAPS: "play no {k}Traps",
    Do.NO_SUPPORT: "play no support pieces",
    Do.LAY_FACE_UP: "lay your gates face up",
    Do.SWAP_PRINTED: "swap the fighters' printed G",
    Do.BORROW_PRINTED: "borrow the printed G of one of your rival's used Bakugan",
    Do.CHOOSE_ATTRIBUTE: "choose your fighter's attribute{among}",
    Do.CHOOSE_ATTRIBUTE_FOR: "choose the attribute of a fighter that is {kinds}",
    Do.CHOOSE_RIVALS_ATTRIBUTE: "choose your rival's attribute{among}",
    Do.SWAP_ATTRIBUTES: "swap the fighters' attributes",
    Do.LOSE_ATTRIBUTE: "fight with no attribute",
    Do.USE_HIGHLIGHT: "use the gate's highlighted bonus",
    Do.FORCE_HIGHLIGHT: "make your rival use the gate's highlighted bonus",
    Do.READ_RIVAL_GATE: "take your bonus from a gate that your rival has won",
    Do.SECOND_BALL: "shoot a second Bakugan, which joins in if it stands",
    Do.WIN_NOW: "win the battle at once",
    Do.DENY: "leave the gate on the field, unwon",
    Do.HEX: "put your fighter aside until you hand back a won gate",
    Do.COLLECT_PLAYS: "take every Ability Card played in the battle",
    Do.TAKE_BACK_ONE: "take back one of {pieces}",
    Do.TAKE_BACK_ALL: "take back {pieces}",
    Do.RETIRE_ONE: "put one of {pieces} in the used pile",
    Do.RETIRE_ALL: "put {pieces} in the used pile",
    Do.EXILE_ALL: "put {pieces} out of the game",
    Do.SUBSTITUTE: "swap in one of {pieces}",
    Do.SUBSTITUTE_UNUSED: "swap in an unused Bakugan",
    Do.SUBSTITUTE_ANY: "swap in a used or unused Bakugan",
    Do.JOIN: "add one of {pieces} to the battle",
    Do.PLACE_ANYWHERE: "put one of {pieces} on any gate",
    Do.PLACE_ON_EMPTY: "put one of {pieces} on an empty gate",
    Do.PLACE_ON_ROLLED: "put one of {pieces} on that gate",
    Do.DOOM: "put your Bakugan out of the game",
    Do.FREE: "hand back a won gate to free a Bakugan",
    Do.ROLL_AGAIN: "roll again",
    Do.COUNT_AS_MISS: "count the roll as a miss",
    Do.ROLL_USED: "roll a used Bakugan",
    Do.PLACE_BY_HAND: "place your Bakugan on a gate instead of rolling",
    Do.SHIFT_ROLLED: "move the Bakugan just rolled to another gate",
    Do.SHIFT_STANDING: "move a standing Bakugan to an empty gate",
    Do.REPLACE_STANDING: "make a rival swap a standing Bakugan for an unused one",
    Do.SEND_GUEST: "put a used {k}Bakugan on the new gate",
    Do.CLEAR_FIELD: "put every standing Bakugan in its used pile",
    Do.RECALL_BALLS: "take back your used Bakugan",
    Do.WIN_BACK: "win back one captured Bakugan from each rival",
    Do.NEXT_TURN: "take the next turn",
    Do.RECALL_TRAPS: "take back your used Traps",
    Do.RECALL_ABILITIES: "take back all your used Ability Cards",
    Do.RECALL_ABILITY: "take back one used Ability Card",
    Do.RECALL_CARD: "take this card back",
    Do.DISCARD_ABILITY: "put an unplayed Ability Card in your used pile",
    Do.BRING_IN_ABILITY: "take a new {k}Ability Card from your collection",
    Do.EXILE_CARD: "put this card out of the game",
    Do.EXCHANGE_OWN: "exchange the gate for one that you have won",
    Do.EXCHANGE_RIVAL: "exchange the gate for one that your rival has won",
    Do.STEAL_GATE: "take a gate that your rival has won",
    Do.HAND_BACK_GATE: "hand a won gate back to its owner",
    Do.RETURN_GATE: "put a won gate, drawn at random, back on the field",
    Do.RETURN_CHOSEN_GATE: "put a won gate back on the field",
    Do.RETURN_GATES: "put all your won gates back on the field",
    Do.LAY_GATE: "lay an extra gate if you like",
    Do.LAY_GATE_NOW: "lay a gate",
    Do.PEEK_ONE: "look at one face-down gate",
    Do.PEEK_ALL: "look at every face-down gate",
    Do.PEEK_ABILITIES: "look at {n} unplayed Ability Cards",
    Do.GAIN_LIFE: "gain {signed} Life",
    Do.LOSE_LIFE: "lose {signed} Life",
    Do.CHARGE_METER: "charge the meter by {signed}",
    Do.BY_HAND: "follow the card's text by hand",
}


def in_words(effect: str, *, on_gate: bool) -> str:
    """Raises EffectError if the effect is not in the language."""
    parsed = parse(effect)
    sentences = [_sentence(clause, on_gate) for clause in parsed.clauses]
    if not on_gate and effect.strip():
        needs = f", if {all_of(parsed.needs)}" if parsed.needs else ""
        sentences.insert(0, f"play it {_WHEN[parsed.window]}{needs}")
    return " ".join(f"{each[0].upper()}{each[1:]}." for each in sentences)


def offer(clause: Clause) -> str:
    """The action alone, as it is put to a player who may turn it down."""
    number = clause.number
    action = _ACTIONS[clause.do].format(
        n=abs(number),
        signed=number,
        gain="lose" if number < 0 else "get",
        multiply={-1: "subtract", 0: "do without", 2: "double"}.get(number, f"count {number} times"),
        sum=_sum(clause.per),
        per=_per(clause.per),
        pieces=_pieces(clause.pieces, "or" if "one of" in clause.do else "and"),
        among=f" from those of {_pieces(clause.pieces)}" * bool(clause.pieces),
        kinds=_kinds(clause.kinds),
        k=f"{_kinds(clause.kinds)} ".lstrip(),
    )
    return f"make your rival {action.strip()}" if clause.forced else action.strip()


def _sentence(clause: Clause, on_gate: bool) -> str:
    who = clause.who or (Who.EACH if on_gate and clause.when not in (When.TAKEN, When.WHILE_WON) else Who.ME)
    lasts = "while this card is in your used pile" if clause.while_used else "for the rest of the game"
    parts = [
        lasts * clause.lasting,
        _WHEN[clause.when] if clause.when else "",
        f"if {all_of(clause.conditions)}" * bool(clause.conditions),
        f"you {'may ' * clause.optional}{offer(clause)} {_per(clause.times)}".strip(),
    ]
    return ": ".join(filter(None, (_WHO[who], ", ".join(filter(None, parts)))))


def _kinds(kinds: Iterable[str]) -> str:
    def one(kind: str) -> str:
        if kind.startswith("any "):
            return f"any sort of {kind[4:].title()}"
        return kind if kind in _COLOURS else usual_name(kind).title()

    return " or ".join(map(one, kinds))


def all_of(conditions: Iterable[Condition]) -> str:
    return " and ".join(
        f"it is not so that {_condition(c)}" if c.negated else _condition(c) for c in conditions
    )


def _condition(condition: Condition) -> str:
    test, left, kinds = condition.test, condition.left, _kinds(condition.kinds)
    if test == "is":
        whose = {"rival": "your rival's Bakugan", "either": "either fighter", "gate": "the gate"}
        known = (*Attribute, *_COLOURS, "bakugan")
        named = not any(usual_name(each) in known or each.startswith("any ") for each in condition.kinds)
        return f"{whose.get(condition.scope, 'your Bakugan')} is {'called ' * named}{kinds}"
    if test in ("rolling", "standing"):
        return f"you roll {kinds}" if test == "rolling" else f"you have {kinds} standing on another gate"
    if test in ("most", "fewest"):
        return f"{_sum(left)} is {'higher' if test == 'most' else 'lower'} than anyone else's"
    if left == (Term(1, Count.LEAD),) and condition.right == (Term(1, 0),) and test in ("<", ">"):
        return f"your printed G is the {'lower' if test == '<' else 'higher'}"
    if not condition.right and all(t.sign > 0 and t.count in (*_THINGS, *_FACTS) for t in left):
        said = " or ".join(map(_fact, left))
        return said.replace(f" or {_OWNERS[left[0].scope]['has']} any ", " or ")
    return f"{_sum(left)} is {_SIGNS[test]} {_sum(condition.right) or 0}"


def _fact(term: Term) -> str:
    assert isinstance(term.count, Count)
    if term.count in _FACTS:
        return _FACTS[term.count].format(**_OWNERS[term.scope])
    return f"{_OWNERS[term.scope]['has']} any {_things(term)}"


def _things(term: Term) -> str:
    assert isinstance(term.count, Count)
    things = _THINGS[term.count].format(k=f"{_kinds(term.kinds)} ".lstrip())
    return things + " as the battle began" * term.at_start


def _pieces(terms: Iterable[Term], joiner: str = "and") -> str:
    return f" {joiner} ".join(f"{_OWNERS[term.scope]['your']} {_things(term)}" for term in terms)


def _per(terms: Sequence[Term]) -> str:
    if terms and all(term.sign > 0 and term.count in _THINGS for term in terms):
        return f"for each of {_pieces(terms)}"
    if len(terms) == 1 and isinstance(count := terms[0].count, int) and terms[0].sign > 0:
        return {1: "", 2: "twice"}.get(count, f"{count} times")
    return f"times ({_sum(terms)})" if terms else ""


def _sum(terms: Iterable[Term]) -> str:
    said = " ".join(f"{'plus' if term.sign > 0 else 'minus'} {_number(term)}" for term in terms)
    return said.removeprefix("plus ")


def _number(term: Term) -> str:
    count = term.count
    if isinstance(count, int):
        return str(count)
    if count is Count.ATTRIBUTES_OF:
        return f"the number of attributes among {_pieces(term.of)}"
    if count in _THINGS:
        return f"the number of {_pieces([term])}"
    if count in _FACTS:
        return f"1 if {_fact(term)}"
    return _NUMBERS[count].format(**_OWNERS[term.scope]) + " as the battle began" * term.at_start
