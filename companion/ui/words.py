"""Wording that many screens share."""

import re
from collections.abc import Iterable

from companion.rules import Bakugan, Counter, Game
from companion.rules.state import Fighter


def sentence(words: str) -> str:
    return words[:1].upper() + words[1:]


def error_sentence(error: Exception) -> str:
    return f"{sentence(str(error))}."


def toy_words(toy: Bakugan) -> tuple[str, str]:
    """What to call a toy, and a line to go below."""
    g = f"{toy.g or '?'} G"
    if not toy.nameless:
        return toy.name, g
    return (g, (toy.colour or "Bakugan").title()) if toy.colour or toy.g else ("Bakugan", "new")


def attribute_of(fighter: Fighter) -> str:
    """Blank until it is known."""
    return fighter.becomes or fighter.bakugan.colour or ""


def g_missing(game: Game) -> bool:
    """Whether the battle's totals are waiting for a toy's G."""
    return bool(
        game.battle and any(each.bakugan.numbered and not each.bakugan.g for each in game.battle.fighters)
    )


def without_sums(said: Iterable[str]) -> list[str]:
    """The battle page sets a sum out better than a line of news can."""
    return [words for words in said if not re.search(r" = -?[0-9]+$", words)]


def counted(count: int, one: str, many: str = "") -> str:
    return f"{count} {one if count == 1 else many or one + 's'}"


def counter_name(counter: Counter) -> str:
    return "Extra HSP" if counter is Counter.HSP else counter.replace("-", " ").title()
