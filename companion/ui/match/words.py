"""Short words for pieces and moves, to fit on buttons."""

from companion.rules import Bakugan, Counter


def sentence(words: str) -> str:
    return words[:1].upper() + words[1:]


def toy_words(toy: Bakugan) -> tuple[str, str]:
    """What to call a toy, and a line to go below."""
    if toy.name == f"{toy.attribute.title()} {toy.g}":
        return f"{toy.g} G", toy.attribute.title()
    return toy.name, f"{toy.g} G"


def counted(count: int, one: str, many: str = "") -> str:
    return f"{count} {one if count == 1 else many or one + 's'}"


def counter_name(counter: Counter) -> str:
    return "Extra HSP" if counter is Counter.HSP else counter.replace("-", " ").title()
