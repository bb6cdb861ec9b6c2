"""All that can be said. Each phrase is one clip, and `python -m tests.voice_clips` records them."""

import re
from enum import StrEnum
from typing import TypeAlias

from companion.club import crests

Sentence: TypeAlias = tuple[str, ...]  # Phrases, said one after another.


class Say(StrEnum):
    STANDS = "stands!"
    MISSES = "misses."
    STAYS = "calls stay."
    KNOCK_OUT = "Critical knockout!"
    TAKES_CARD = "takes the card."
    BATTLE = "Battle!"
    IS_WINNING = "is winning."
    LEVEL = "It is a tie."
    WINS_BATTLE = "wins the battle,"
    AGAINST = "against"
    STOOD_FIRST = "by standing first."
    FURY = "Sudden fury!"
    LIFE_LEFT = "life left."
    YOUR_TURN = "your turn."
    LAY = "lay a card."
    ALL_LAY = "Lay your cards."
    MOVE = "move your ball to another card."
    CHOOSE = "choose on the screen."
    TYPE = "Type the number on the screen."
    WHAT_G = "what number is on your ball?"
    SHOW_WON = "Turn over the cards that you won."
    WINS_GAME = "wins the game!"
    GIVES_UP = "gives up."
    WIN_TOGETHER = "share the win!"
    CORRECTION = "Correction."
    TAKEN_BACK = "Taken back."
    WHO_ROLLED = "Who rolled that one?"
    TURNED_OVER = "Was the card turned over?"
    WHO_WON = "Who won that card?"
    ROUND_OVER = "Is the round over?"
    WHICH_TOY = "which ball stood there?"
    WHAT_PLAYED = "what did you play?"
    WHICH_CARD = "Which card is that?"
    WHAT_BONUS = "What is the bonus on the card?"
    HOLD_UP = "Hold the card up to the camera."
    CANNOT_SEE = "I cannot see the table well."
    LOOK = "Please look at the screen."
    VOICE_ON = "I will call the game."


COLOURS = tuple(map(str.lower, crests.COLOURS))
_SMALL = (
    "zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven",
    "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen",
)  # fmt: skip
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
# Whole, since they sound better than two words joined.
_HUNDREDS, _THOUSANDS = (tuple(f"{n} {unit}" for n in _SMALL[1:10]) for unit in ("hundred", "thousand"))
PHRASES = (*Say, *COLOURS, *_SMALL, *_TENS, *_HUNDREDS, *_THOUSANDS, "thousand", "million", "minus")


def number(n: int) -> Sentence:
    if n < 0:
        return "minus", *number(-n)
    if n < 20:
        return (_SMALL[n],)
    for size, names in ((10, ("", *_TENS)), (100, _HUNDREDS), (1000, _THOUSANDS)):
        if n < 10 * size:
            return names[n // size - 1], *_rest(n % size)
    size, name = (1000, "thousand") if n < 1_000_000 else (1_000_000, "million")
    return *number(n // size), name, *_rest(n % size)


def _rest(n: int) -> Sentence:
    return number(n) if n else ()


def clip_name(phrase: str) -> str:
    return "-".join(re.findall("[a-z]+", phrase.lower())) + ".wav"
