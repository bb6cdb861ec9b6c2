"""Reading JSON that people typed, with errors that name the place."""

import json
import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache
from typing import NoReturn, TypeVar

from companion.common.files import FileError

_WHOLE_NUMBER = re.compile(
    r"([+-]?) ?(\d{1,3}(?:[, ]\d{3})+|\d{1,9})(?:\.0{1,2})? ?(?:gs?|g-?power|hsp)?", re.IGNORECASE
)
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]")
_EXPONENT = re.compile(r"-?[0-9](\.[0-9]+)?[eE]\+0?[0-9]")  # As a narrow column shows a number.
_LARGEST = 1_000_000
_LONGEST = 200
_LARGEST_FACTOR = 100

_Word = TypeVar("_Word", bound=StrEnum)


@dataclass(frozen=True)
class Node:
    """A value, and where in its file it stands."""

    value: object
    place: str

    def refuse(self, cause: str) -> NoReturn:
        raise FileError(f"{self.place}: {cause}")

    def _expected(self, what: str) -> NoReturn:
        # JSON can spell half of a character, which nothing can print.
        given = json.dumps(self.value, ensure_ascii=False)[:40].encode(errors="backslashreplace").decode()
        self.refuse(f"expected {what}, not {given}")

    def fields(self) -> "Fields":
        """An object's fields. Keys lose their letter case and take underscores for spaces."""
        if not isinstance(self.value, dict):
            self._expected("an object in { }")
        found: dict[str, Node] = {}
        for written, value in self.value.items():
            if (key := _key(written)) in found:
                self.refuse(f"{written!r} is given twice")
            found[key] = Node(value, f"{self.place}, {written!r}")
        return Fields(self, found)

    def each(self, noun: str, most: int) -> list["Node"]:
        if not isinstance(self.value, list):
            self._expected("a list in [ ]")
        if len(self.value) > most:
            self.refuse(f"{len(self.value)} entries is past the limit of {most}")
        parent = self.place.rpartition(", '")[0]
        return [Node(item, f"{parent}, {noun} {n}") for n, item in enumerate(self.value, 1)]

    def one_or_more(self, noun: str, most: int) -> list["Node"]:
        """A list, or text with commas or slashes between the entries."""
        typed = re.split("[,/]", self.value) if isinstance(self.value, str) else self.value
        return Node(typed, self.place).each(noun, most)

    @property
    def blank(self) -> bool:
        return self.value is None or not str(self.value).strip()

    def lines(self) -> list[str]:
        if not isinstance(self.value, str):
            self._expected("text")
        return self.value.splitlines()

    def one_of(self, words: type[_Word], what: str) -> _Word:
        """A word from a fixed list, with or without its hyphens."""
        typed = re.sub(r"[\s_-]+", "", self.text().casefold())
        known = {word.replace("-", ""): word for word in words}
        if typed not in known:
            self.refuse(f"{self.text()!r} is not {what}; expected one of {', '.join(words)}")
        return known[typed]

    def text(self, longest: int = _LONGEST) -> str:
        if isinstance(self.value, bool) or not isinstance(self.value, str | int):
            self._expected("text")
        text = " ".join(unicodedata.normalize("NFC", str(self.value)).split())
        if not 0 < len(text) <= longest or _CONTROL.search(text):
            self._expected(f"1 to {longest} printable characters")
        return text

    def as_number(self) -> int | None:
        """A whole number, also as people type it: "450G", "+150", "1,000"."""
        if type(self.value) is int:
            return self.value
        if _EXPONENT.fullmatch(str(self.value)) and (number := float(str(self.value))).is_integer():
            return int(number)
        typed = _WHOLE_NUMBER.fullmatch(" ".join(str(self.value).replace("\N{MINUS SIGN}", "-").split()))
        return int(typed[1] + re.sub("[, ]", "", typed[2])) if typed else None

    def number(self, least: int = -_LARGEST) -> int:
        if (number := self.as_number()) is None or abs(number) > _LARGEST:
            self._expected(f"a whole number up to {_LARGEST}")
        if number < least:
            self._expected(f"a number that is {least} or more")
        return number

    def factor(self) -> float:
        """A multiplier, also as people type it: "x1.5", "2x", "1,5"."""
        typed = re.fullmatch(r"x? ?(\d{1,3}(?:[.,]\d{1,2})?) ?x?", str(self.value).strip().casefold())
        if not typed or (factor := float(typed[1].replace(",", "."))) > _LARGEST_FACTOR:
            self._expected(f"a multiplier up to {_LARGEST_FACTOR}, such as 1.5")
        return factor

    def flag(self) -> bool:
        word = str(self.value).strip().casefold()
        if word not in ("true", "false", "yes", "no", "1", "0"):
            self._expected("true or false")
        return word in ("true", "yes", "1")


@lru_cache(256)
def _key(written: str) -> str:
    return re.sub(r"[\s-]+", "_", written.strip().casefold())


@dataclass(frozen=True)
class Fields:
    parent: Node
    found: dict[str, Node]

    def __getitem__(self, key: str) -> Node:
        if key not in self.found:
            self.parent.refuse(f"{key!r} is missing")
        return self.found[key]

    def get(self, key: str) -> Node | None:
        """A field that may be left out, null or blank."""
        node = self.found.get(key)
        return node if node and not node.blank else None

    def text(self, key: str) -> str | None:
        return node.text() if (node := self.get(key)) else None

    def each(self, key: str, noun: str, most: int) -> list[Node]:
        return node.each(noun, most) if (node := self.get(key)) else []

    def unknown(self, known: Iterable[str]) -> list[str]:
        """Warnings for fields that are not read, since they are usually slips of the keyboard."""
        return [
            f"{self.found[key].place} is not a known field, and is ignored"
            for key in sorted(self.found.keys() - set(known))
        ]
