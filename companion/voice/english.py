"""The caller's English, in phrases that are one clip each. `python -m tests.voice_clips` records them."""

import re

from companion.presenter.caller.phrases import Say, Sentence

_SMALL = (
    "zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven",
    "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen",
)  # fmt: skip
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
# Whole, since they sound better than two words joined.
_HUNDREDS, _THOUSANDS = (tuple(f"{n} {unit}" for n in _SMALL[1:10]) for unit in ("hundred", "thousand"))
PHRASES = (
    *(each.value for each in Say),
    *_SMALL,
    *_TENS,
    *_HUNDREDS,
    *_THOUSANDS,
    "thousand",
    "million",
    "minus",
)


def number(n: int) -> tuple[str, ...]:
    if n < 0:
        return "minus", *number(-n)
    if n < 20:
        return (_SMALL[n],)
    for size, names in ((10, ("", *_TENS)), (100, _HUNDREDS), (1000, _THOUSANDS)):
        if n < 10 * size:
            return names[n // size - 1], *_rest(n % size)
    size, name = (1000, "thousand") if n < 1_000_000 else (1_000_000, "million")
    return *number(n // size), name, *_rest(n % size)


def _rest(n: int) -> tuple[str, ...]:
    return number(n) if n else ()


def clip_name(phrase: str) -> str:
    return "-".join(re.findall("[a-z]+", phrase.lower())) + ".wav"


def phrases(said: Sentence) -> tuple[str, ...]:
    return tuple(
        phrase for each in said for phrase in (number(each) if isinstance(each, int) else [each.value])
    )
