"""Reading an effect's text."""

import difflib
import re
from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache
from typing import NoReturn

from companion.common.messages import Message, say
from companion.rules.effects.grammar import (
    HOLDING,
    PIECES,
    TRIGGERS,
    WINDOWS,
    Clause,
    Condition,
    Count,
    Do,
    Effect,
    Term,
    When,
    Who,
)

LONGEST = 1000
_NUMBER = r"[+-]?\d{1,6}"
_SLOTS = {
    "[from PIECES]": "(?:from (?P<pieces>.+) )?",
    "[KINDS]": "(?:(?P<kinds>.+) )?",
    "N": rf"(?P<number>{_NUMBER}) ",
    "SUM": "(?P<per>.+) ",
    "PIECES": "(?P<pieces>.+) ",
    "KINDS": "(?P<kinds>.+) ",
}
# A bare SUM would swallow every other way to add, so it is tried last.
_ACTIONS = {
    do: re.compile("".join(_SLOTS.get(word, f"{word} ") for word in re.findall(r"\[.*?]|\S+", do)))
    for do in sorted(Do, key=lambda do: do is Do.ADD_SUM)
}
_ACTION = re.compile(
    r"(?P<may>may )?(?P<text>(?P<forced>make (?:the )?rival )?(?P<action>.*?))"
    r"(?P<twice> twice)?(?: once per (?P<times>.+?))?(?P<lasts> from now on| while used)?\.?",
    re.IGNORECASE,
)
_COUNTS = frozenset(Count) - {Count.ATTRIBUTES_OF}
_LIKENESSES = str.maketrans("\N{RIGHT SINGLE QUOTATION MARK}\N{MINUS SIGN}\N{EN DASH}\n", "'--;")


class EffectError(ValueError):
    """The text is not in the effect language. The message quotes the part at fault."""


@lru_cache(maxsize=4096)
def parse(text: str) -> Effect:
    if len(text) > LONGEST:
        raise EffectError(say("an effect has at most {longest} characters", longest=LONGEST))
    effect = Effect()
    for number, written in enumerate(filter(_tidy, text.translate(_LIKENESSES).split(";"))):
        opening = re.fullmatch(r"play (?!no )(.+?)(?:,? if (.+))?", _tidy(written))
        if not opening:
            effect = replace(effect, clauses=(*effect.clauses, _clause(written)))
        elif number:
            raise EffectError(say("{written!r} must come first, and only once", written=written.strip()))
        elif opening[1] not in WINDOWS:
            _refuse(opening[1], say("a time to play a card"), WINDOWS)
        else:
            effect = Effect(When(opening[1]), _conditions(opening[2]) if opening[2] else ())
    return effect


def _tidy(text: str) -> str:
    """Letter case, spacing, articles and a full stop do not count."""
    spaced = re.sub(r"([<>]=?|=)", r" \1 ", text.casefold().strip().rstrip("."))
    return " ".join(word for word in spaced.split() if word not in ("a", "an", "the"))


def _refuse(text: str, what: Message, known: Iterable[str]) -> NoReturn:
    near = difflib.get_close_matches(text, list(map(str, known)), n=1, cutoff=0.5)
    fault = say("{text!r} is not {what}", text=text, what=what)
    raise EffectError(say("{fault}; did you mean {near!r}?", fault=fault, near=near[0]) if near else fault)


def _clause(written: str) -> Clause:
    *lead, action = written.split(",")
    clause = _action(action)
    for part in map(_tidy, lead):
        if part in TRIGGERS and not clause.when:
            clause = replace(clause, when=When(part))
        elif part.removeprefix("for ") in tuple(Who) and not clause.who:
            clause = replace(clause, who=Who(part.removeprefix("for ")))
        elif part.startswith("if "):
            clause = replace(clause, conditions=clause.conditions + _conditions(part[3:]))
        else:
            _refuse(part, say("one time, one 'for' or an 'if'"), [*TRIGGERS, *(f"for {who}" for who in Who)])
    if clause.do in (Do.MULTIPLY_PRINTED, Do.BLANK_GATE) and clause.conditions:
        raise EffectError(say("{text!r} takes no 'if', since conditions depend on it", text=clause.text))
    if clause.lasting and not clause.when and clause.do not in HOLDING:
        raise EffectError(
            say("{text!r} happens once, so to last it needs a time such as 'at reveal,'", text=clause.text)
        )
    if clause.do in HOLDING and (clause.forced or clause.times):
        raise EffectError(
            say("{text!r} simply holds, so it takes 'for rival,' and cannot be repeated", text=clause.text)
        )
    if clause.when is When.WHILE_WON and (clause.do not in HOLDING or clause.optional):
        raise EffectError(
            say("{text!r} is not something that simply holds, so it cannot be 'while won'", text=clause.text)
        )
    return clause


def _action(written: str) -> Clause:
    parts = _ACTION.fullmatch(" ".join(written.split()))
    assert parts
    if not (action := _tidy(parts["action"])):
        raise EffectError(say("an action must come last, such as 'add 100'"))
    for do, pattern in _ACTIONS.items():
        if found := pattern.fullmatch(f"{action} "):
            slots = found.groupdict()
            return Clause(
                do,
                parts["text"],
                int(slots.get("number", 0)),
                _sum(slots["per"]) if "per" in slots else (),
                _pieces(slots["pieces"]) if slots.get("pieces") else (),
                _kinds(slots.get("kinds")),
                optional=bool(parts["may"]),
                forced=bool(parts["forced"]),
                times=_sum("2" if parts["twice"] else _tidy(parts["times"] or "")),
                lasting=bool(parts["lasts"]),
                while_used=(parts["lasts"] or "").casefold() == " while used",
            )
    _refuse(action, say("an action"), (re.sub(r" \[.*?]", "", do) for do in Do))


def _kinds(text: str | None) -> tuple[str, ...]:
    return tuple(text.split(" or ")) if text else ()


def _conditions(text: str) -> tuple[Condition, ...]:
    return tuple(map(_condition, text.split(" and ")))


def _condition(text: str) -> Condition:
    bare = text.removeprefix("not ")
    negated = bare != text
    if found := re.fullmatch("(?:(rival|either|gate) )?is (.+)", bare):
        return Condition(text, "is", kinds=_kinds(found[2]), negated=negated, scope=found[1] or "")
    if found := re.fullmatch(r"(rolling|standing(?!.* balls\b)) (.+)", bare):
        return Condition(text, found[1], kinds=_kinds(found[2]), negated=negated)
    if found := re.fullmatch("(most|fewest) (.+)", bare):
        return Condition(text, found[1], _sum(found[2]), negated=negated)
    if found := re.fullmatch("(.+) ([<>]=?|=) (.+)", bare):
        return Condition(text, found[2], _sum(found[1]), _sum(found[3]), negated=negated)
    return Condition(text, ">", _sum(bare), negated=negated)


def _sum(text: str) -> tuple[Term, ...]:
    if text.startswith("attributes of "):
        return (Term(1, Count.ATTRIBUTES_OF, of=_pieces(text.removeprefix("attributes of "))),)
    signed = re.findall(r"([+-]?) ?([^+-]*)", text)[:-1]
    return tuple(_term(-1 if sign == "-" else 1, written.strip(), text) for sign, written in signed)


def _term(sign: int, written: str, whole: str) -> Term:
    if re.fullmatch(_NUMBER, written):
        return Term(sign, int(written))
    parts = re.fullmatch(r"(?:(rival|all) )?(.*?)( at start)?", written)
    assert parts
    count, kinds = parts[2], None
    if count not in _COUNTS:
        narrowed = re.fullmatch(r"(\S+) (.+) (\S+)", count)
        if not narrowed or f"{narrowed[1]} {narrowed[3]}" not in PIECES:
            _refuse(count or whole, say("a count or a number"), Count)
        count, kinds = f"{narrowed[1]} {narrowed[3]}", narrowed[2]
    return Term(sign, Count(count), parts[1] or "", bool(parts[3]), _kinds(kinds))


def _pieces(text: str) -> tuple[Term, ...]:
    terms = _sum(text)
    if any(term.count not in PIECES or term.sign < 0 or term.at_start for term in terms):
        _refuse(text, say("a pile of pieces, or several joined by '+'"), sorted(PIECES))
    return terms
