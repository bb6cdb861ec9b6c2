"""The languages that messages can be worded in. Each has a folder here, with its gettext catalogue."""

import ctypes
import locale
import os
import re
import sys
from collections.abc import Iterable
from datetime import date
from functools import cache
from pathlib import Path
from typing import Any

from companion.common.messages import ENGLISH, Composed, Language, Message, say_as
from companion.store import Preferences

FOLDER, DOMAIN = Path(__file__).parent, "bakuref"
# Each under its own name.
LANGUAGES = {"en": "English", "es": "Español", "fr": "Français"}


@cache
def language(code: str) -> Language:
    """English for a code that is not one of `LANGUAGES`."""
    if code == ENGLISH.code or code not in LANGUAGES:
        return ENGLISH
    from babel.support import Translations  # English starts without it.

    found: Any = Translations.load(FOLDER, [code], DOMAIN)
    found.code = code
    loaded: Language = found
    return loaded


def best_of(wanted: Iterable[str]) -> str:
    """The first that there is, of tags such as "es_MX.UTF-8" or "fr-CA;q=0.8". Failing those, English."""
    codes = (re.split("[^a-z]", tag.strip().lower())[0] for tag in wanted)
    return next((code for code in codes if code in LANGUAGES), ENGLISH.code)


def system_language() -> str:
    if "ANDROID_ARGUMENT" in os.environ:
        from jnius import autoclass

        return best_of([autoclass("java.util.Locale").getDefault().getLanguage()])
    # As gettext reads them.
    named = next(filter(None, map(os.environ.get, ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))), "")
    if sys.platform == "win32":
        named = named or locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")
    return best_of(named.split(":"))


def chosen_language(preferences: Preferences) -> Language:
    """The one that was tapped, or else the system's."""
    return language(str(preferences.get("language") or system_language()))


def dated(day: date, *, with_year: bool) -> Message:
    return Composed(_date, day, with_year)


def _date(language: Language, day: date, with_year: bool) -> str:
    from babel.dates import format_date

    # Translators: a date pattern of CLDR's. Letters that are to be shown go between apostrophes.
    layout = say_as("a date's layout", "d MMMM y") if with_year else say_as("a date's layout", "d MMMM")
    return format_date(day, layout.worded(language), language.code)
