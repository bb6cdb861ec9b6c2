"""A made-up language, in which all that was translated has accents and is a third longer."""

import calendar
import re
from functools import cache

from companion import catalogue
from companion.rules import Attribute, SupportKind, Treatment
from companion.rules.pieces import called
from tests.translations import read

_ACCENTED = dict(zip("abcdefghijklmnopqrstuvwxyz", "áƀçđéƒğĥíĵķĺɱñóþʠŕšţúṽŵẋýž", strict=True))
_ACCENTED |= {plain.upper(): marked.upper() for plain, marked in _ACCENTED.items()}


_WORD = re.compile(r"\b[A-Za-z]{2,}\b")
# An address, a file, or a name that was given while the app spoke English.
_NO_WORDS = re.compile(r"\S*/\S*|\w+\.(?:jpg|csv)|(?:Player|Ability) \d")


@cache
def padded(pattern):
    def letter(found):
        return found[0] if len(found[0]) > 1 else _ACCENTED[found[0]] * (1 + (found[0] in "aeiou"))

    return re.sub(r"\{[^}]*\}|\b(?:Bakugan|Bakuref|HSP)\b|[a-zA-Z]", letter, pattern)


class Pseudo:
    code = "fr"  # For the names of the months.

    def gettext(self, message):
        return padded(message)

    def pgettext(self, context, message):
        return message if "date" in context else padded(message)

    def ngettext(self, one, many, count):
        return padded(one if count == 1 else many)


PSEUDO = Pseudo()


@cache
def _english():
    """The words of the app's own messages, but for those that every language has as they are."""
    words = {
        word.lower()
        for each in read("es")
        if each.id
        for word in _WORD.findall(re.sub(r"\{.*?}", " ", str(each.id)))
    }
    words |= {month.lower() for month in calendar.month_name}
    return words - {"android", "bakugan", "bakuref", "csv", "hsp", "mm", "ok", *Attribute}


@cache
def _printed():
    kinds = [
        *(kind.label for kind in SupportKind),
        "Trap, Gear, Nano",
        *(each.title() for each in Treatment),
        "G-Power",
    ]
    return [*(card.name for card in catalogue.cards()), *kinds]


def english_in(texts, names):
    """Those that hold an English word which is no part of a name, nor of anything that a player typed."""
    kept = {name for name in (*names, *_printed()) if name and called(name) == name}
    found = []
    for text in (each for each in texts if _english() & set(_WORD.findall(each.lower()))):
        left = text
        for name in sorted((each for each in kept if each in text), key=len, reverse=True):
            left = left.replace(name, " ")
        found += [text] * bool(_english() & set(_WORD.findall(_NO_WORDS.sub(" ", left).lower())))
    return found
