"""The language that the screens are in. Widgets word their messages as they are made."""

from companion.common.messages import ENGLISH, Language, Words, worded

_language: Language = ENGLISH


def use_language(language: Language) -> None:
    global _language
    _language = language


def screen_language() -> Language:
    return _language


def shown(words: Words) -> str:
    return worded(words, _language)


def brief(words: Words, longest: int) -> Words:
    return words if len(shown(words)) <= longest else shown(words)[:longest]
