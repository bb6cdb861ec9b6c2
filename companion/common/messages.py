"""Things to say, as values. Each is put into words only at the edge, in the language of whoever reads it.

A pattern is English with named fields, and is also its key in the translators' catalogues. So it must be
written out in the call to `say` or one of its like below, where Babel finds it. What users type goes
in fields, and is never taken for a pattern.
"""

from collections.abc import Callable, Iterable, Mapping
from enum import Enum
from typing import Any, Protocol, TypeAlias


class Language(Protocol):
    @property
    def code(self) -> str: ...

    def gettext(self, message: str, /) -> str: ...

    def pgettext(self, context: str, message: str, /) -> str: ...

    def ngettext(self, one: str, many: str, count: int, /) -> str: ...


class _English:
    code = "en"

    def gettext(self, message: str, /) -> str:
        return message

    def pgettext(self, _: str, message: str, /) -> str:
        return message

    def ngettext(self, one: str, many: str, count: int, /) -> str:
        return one if count == 1 else many


ENGLISH: Language = _English()


class Message:
    """`str` gives it in English. Code that must tell one from another goes by its `kind`."""

    __slots__ = ("_source", "fields", "kind")

    def __init__(self, source: Any, fields: Mapping[str, object], kind: "Phrases | None" = None) -> None:
        self._source, self.fields, self.kind = source, fields, kind

    def worded(self, language: Language) -> str:
        fields = {
            name: worded(each, language) if isinstance(each, Message | Translatable) else each
            for name, each in self.fields.items()
        }
        return self._pattern(language).format_map(fields)

    def _pattern(self, language: Language) -> str:
        return language.gettext(self._source)

    def __str__(self) -> str:
        return self.worded(ENGLISH)

    def __repr__(self) -> str:
        return f"<{self}>"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Message) and (self._source, self.fields) == (other._source, other.fields)

    def __hash__(self) -> int:
        return hash(self._source)


Words: TypeAlias = Message | str  # A plain string is a name or a number, and the same in every language.


class Translatable(str):
    """English that keeps its `message`, for what goes into logs and JSON as it is, and onto screens too."""

    message: Message


class Phrases(Enum):
    """Messages that code tells apart. A member's name is its id, and its value its `pattern`."""

    def __call__(self, **fields: object) -> Message:
        return Message(self._value_, fields, self)


class _InContext(Message):
    __slots__ = ()

    def _pattern(self, language: Language) -> str:
        return language.pgettext(*self._source)


class _Counted(Message):
    __slots__ = ()

    def _pattern(self, language: Language) -> str:
        one, many, count = self._source
        return language.ngettext(one, many, count)


class Composed(Message):
    """Worded by `how(language, *parts)`, for what no one pattern can say."""

    __slots__ = ()

    def __init__(self, how: Callable[..., str], *parts: object) -> None:
        super().__init__(how, {"parts": parts})

    def worded(self, language: Language) -> str:
        return str(self._source(language, *self.fields["parts"]))  # type: ignore[misc]


def say(english: str, /, **fields: object) -> Message:
    return Message(english, fields)


def say_as(context: str, english: str, /, **fields: object) -> Message:
    """For English that is translated otherwise elsewhere. Translators are shown the `context`."""
    return _InContext((context, english), fields)


def counted(one: str, many: str, count: int, /, **fields: object) -> Message:
    """The number is the field `count`."""
    return _Counted((one, many, count), {"count": count, **fields})


def translatable(english: str, /, **fields: object) -> str:
    text = Translatable(message := Message(english, fields))
    text.message = message
    return text


def pattern(english: str, /) -> str:
    """Marks the value of one of `Phrases`."""
    return english


def worded(words: Words, language: Language) -> str:
    if isinstance(words, Translatable):
        words = words.message
    return words if isinstance(words, str) else words.worded(language)


def words_of(error: BaseException) -> Words:
    """What an error was raised with."""
    given = error.args[0] if len(error.args) == 1 else None
    return given if isinstance(given, Message | Translatable) else str(error)


def as_sentence(error: BaseException) -> Words:
    return ended(sentence(words_of(error)))


def ended(words: Words) -> Words:
    """With a full stop."""
    return joined((words, "."), "")


def joined(parts: Iterable[Words], between: str = ", ") -> Words:
    """Empty parts are left out, and none at all give an empty string."""
    kept = tuple(filter(None, parts))
    return Composed(_join, between, *kept) if len(kept) > 1 else kept[0] if kept else ""


def listed(parts: Iterable[Words]) -> Words:
    return linked(parts, lambda first, second: say("{first} and {second}", first=first, second=second))


def either(parts: Iterable[Words]) -> Words:
    return linked(parts, lambda first, second: say("{first} or {second}", first=first, second=second))


def sentence(words: Words) -> Words:
    """With a capital."""
    return words and Composed(_capitalise, words)


def uncapitalised(words: Words) -> Words:
    return words and Composed(_lower, words)


def sentences(parts: Iterable[Words]) -> Words:
    """One after another, with a full stop between two where the first has no end of its own."""
    kept = tuple(filter(None, parts))
    return Composed(_run_on, *kept) if kept else ""


def linked(parts: Iterable[Words], link: Callable[[Words, Words], Message]) -> Words:
    whole: Words = ""
    for part in parts:
        whole = link(whole, part) if whole else part
    return whole


def _join(language: Language, between: str, *parts: Words) -> str:
    return between.join(worded(each, language) for each in parts)


def _capitalise(language: Language, words: Words) -> str:
    text = worded(words, language)
    at = len(text) - len(text.lstrip("¿¡"))
    return text[:at] + text[at : at + 1].upper() + text[at + 1 :]


def _lower(language: Language, words: Words) -> str:
    text = worded(words, language)
    return text[:1].lower() + text[1:]


def _run_on(language: Language, *parts: Words) -> str:
    *early, last = (worded(each, language) for each in parts)
    return " ".join([*(each if each.endswith((".", "!", "?")) else f"{each}." for each in early), last])
