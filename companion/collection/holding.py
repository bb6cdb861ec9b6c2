"""What a sheet's words for owning and wanting say: yes, x, 2, Not Owned, Wishlist, Sold."""

import re
import unicodedata
from collections.abc import Iterable
from enum import Enum, auto
from functools import lru_cache
from string import digits

from companion.common.typed_json import Node
from companion.rules.pieces import plain

_TICKS = "\N{CHECK MARK}\N{HEAVY CHECK MARK}\N{WHITE HEAVY CHECK MARK}\N{BALLOT BOX WITH CHECK}"
_CROSSES = "\N{CROSS MARK}\N{BALLOT BOX}\N{BALLOT X}\N{HEAVY BALLOT X}\N{EN DASH}\N{EM DASH}"
_WISH_LIST = (
    r"wish ?list(ed)?|wish(es|ed)?|want(s|ed)?( list)?|need(ed)?|missing|looking for|to (buy|get|find)"
)
_DO_NOT_HAVE = "(don.?t|do not) (have|own)( it)?"
_REMARK = re.compile(r"(?<=\w)( ?[(,:;]| - ).*|(?<=^sold) .*|(?<=^traded) .*")
_OF_ANY_LIST = re.compile(r"[-/()&\d]|\b(my|our|and|bakugan|cards?|toys?|gates?|abilities|sheet)\b")


class Holding(Enum):
    OWNED = auto()
    NOT_OWNED = auto()
    WANTED = auto()
    GONE = auto()


_WORDS = {
    Holding.OWNED: rf"[xy{_TICKS}]|yes|true|own(ed)?|have( it)?|got( it)?|in (my )?collection|collected",
    Holding.NOT_OWNED: rf"[n{_CROSSES}-]|no|none|false|unowned|not( yet)?( owned)?|{_DO_NOT_HAVE}",
    Holding.WANTED: rf"{_WISH_LIST}|on (the |my )?wish ?list|(pre-?)?ordered|on order",
    Holding.GONE: "sold|traded|lost|(gave|given) away|gone",
}


@lru_cache(1024)
def holding(cell: str) -> Holding | None:
    """A remark may follow, as in "Owned (boxed)" or "Sold to Leo"."""
    words = _REMARK.sub("", _typed(cell)).rstrip("\ufe0f.!")
    return next((each for each, pattern in _WORDS.items() if re.fullmatch(pattern, words)), None)


def has_remark(cell: str) -> bool:
    return bool(_REMARK.search(_typed(cell)))


def list_called(title: str) -> Holding | None:
    """What the name of a tab or a file says of all its rows."""
    words = " ".join(_OF_ANY_LIST.sub(" ", _typed(title).replace("_", " ")).split())
    if re.fullmatch(_WISH_LIST, words) or re.fullmatch(r"\S+ wish ?list", words):
        return Holding.WANTED
    return Holding.GONE if re.fullmatch("(sold|traded)( (or )?traded)?", words) else None


def _typed(words: str) -> str:
    return plain(unicodedata.normalize("NFKC", words))


def blank_means(cells: Iterable[str]) -> Holding | None:
    """In a column that only ever says yes, a blank is a no."""
    said = {holding(cell) or (Holding.NOT_OWNED if cell == "0" else Holding.OWNED) for cell in cells if cell}
    return Holding.NOT_OWNED if said == {Holding.OWNED} else None


def count_in(cell: str, place: str) -> int | None:
    """None for a yes, which does not say how many."""
    if len(cell) == 1 and cell in digits:
        return int(cell)
    if said := holding(cell):
        return None if said is Holding.OWNED else 0
    return Node(plain(cell).strip("x\N{MULTIPLICATION SIGN}"), place).number(least=0)
