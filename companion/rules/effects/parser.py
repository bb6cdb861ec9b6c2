"""Reading an effect's text."""

import difflib
import re
from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache
from typing import NoReturn

from companion.rules.effects.grammar import (
    HOLDING,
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
_SLOTS = {"N": rf"(?P<number>{_NUMBER})", "SUM": "(?P<per>.+)", "KINDS": "(?P<kinds>.+)"}
_ACTIONS = {do: re.compile(" ".join(_SLOTS.get(word, word) for word in do.split())) for do in Do}
_LIKENESSES = str.maketrans("\N{RIGHT SINGLE QUOTATION MARK}\N{MINUS SIGN}\N{EN DASH}\n", "'--;")


class EffectError(ValueError):
    """The text is not in the effect language. The message quotes the part at fault."""


@lru_cache(maxsize=4096)
def parse(text: str) -> Effect:
    if len(text) > LONGEST:
        raise EffectError(f"an effect has at most {LONGEST} characters")
    effect = Effect()
    for number, written in enumerate(filter(_tidy, text.translate(_LIKENESSES).split(";"))):
        opening = re.fullmatch(r"play (?!no )(.+?)(?:,? if (.+))?", _tidy(written))
        if not opening:
            effect = replace(effect, clauses=(*effect.clauses, _clause(written)))
        elif number:
            raise EffectError(f"{written.strip()!r} must come first, and only once")
        elif opening[1] not in WINDOWS:
            _refuse(opening[1], "a time to play a card", WINDOWS)
        else:
            effect = Effect(When(opening[1]), _conditions(opening[2]) if opening[2] else ())
    return effect


def _tidy(text: str) -> str:
    """Letter case, spacing, articles and a full stop do not count."""
    spaced = re.sub(r"([<>]=?|=)", r" \1 ", text.casefold().strip().rstrip("."))
    return " ".join(word for word in spaced.split() if word not in ("a", "an", "the"))


def _refuse(text: str, what: str, known: Iterable[str]) -> NoReturn:
    near = difflib.get_close_matches(text, list(map(str, known)), n=1, cutoff=0.5)
    raise EffectError(f"{text!r} is not {what}" + (f"; did you mean {near[0]!r}?" if near else ""))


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
            _refuse(part, "one time, one 'for' or an 'if'", [*TRIGGERS, *(f"for {who}" for who in Who)])
    if clause.do in (Do.MULTIPLY_PRINTED, Do.BLANK_GATE) and clause.conditions:
        raise EffectError(f"{clause.text!r} takes no 'if', since conditions depend on it")
    if clause.lasting and not clause.when and clause.do not in HOLDING:
        raise EffectError(f"{clause.text!r} happens once, so 'from now on' needs a time such as 'at reveal,'")
    if clause.when is When.WHILE_WON and (clause.do not in HOLDING or clause.optional):
        raise EffectError(f"{clause.text!r} is not something that simply holds, so it cannot be 'while won'")
    return clause


def _action(written: str) -> Clause:
    parts = re.fullmatch(r"(may )?(.*?)( from now on)?\.?", " ".join(written.split()), re.IGNORECASE)
    assert parts
    for do, pattern in _ACTIONS.items():
        if found := pattern.fullmatch(_tidy(parts[2])):
            slots = found.groupdict()
            return Clause(
                do,
                parts[2],
                int(slots.get("number", 0)),
                _sum(slots["per"]) if "per" in slots else (),
                tuple(slots["kinds"].split(" or ")) if "kinds" in slots else (),
                optional=bool(parts[1]),
                lasting=bool(parts[3]),
            )
    _refuse(_tidy(parts[2]), "an action", Do)


def _conditions(text: str) -> tuple[Condition, ...]:
    return tuple(map(_condition, text.split(" and ")))


def _condition(text: str) -> Condition:
    bare = text.removeprefix("not ")
    negated = bare != text
    if found := re.fullmatch("(is|rolling|standing(?! balls)) (.+)", bare):
        return Condition(text, found[1], kinds=tuple(found[2].split(" or ")), negated=negated)
    if found := re.fullmatch("(most|fewest) (.+)", bare):
        return Condition(text, found[1], _sum(found[2]), negated=negated)
    if found := re.fullmatch("(.+) ([<>]=?|=) (.+)", bare):
        return Condition(text, found[2], _sum(found[1]), _sum(found[3]), negated=negated)
    return Condition(text, ">", _sum(bare), negated=negated)


def _sum(text: str) -> tuple[Term, ...]:
    terms = []
    for sign, written in re.findall(r"([+-]?) ?([^+-]*)", text)[:-1]:
        parts = re.fullmatch(r"(?:(rival|all) )?(.*?)( at start)?", written.strip())
        assert parts
        count: Count | int
        if re.fullmatch(_NUMBER, written.strip()):
            count = int(written)
        elif parts[2] in tuple(Count):
            count = Count(parts[2])
        else:
            _refuse(parts[2] or text, "a count or a number", Count)
        terms.append(Term(-1 if sign == "-" else 1, count, parts[1] or "", bool(parts[3])))
    return tuple(terms)
