"""Round numbers in one tap or two: charts of them, in place of a keypad."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from kivy.uix.widget import Widget

from companion.ui.kit import Button, Grid, look
from companion.ui.match.printed_numbers import G_POWER, Printed

Given = Callable[[int], object]

_MOST_DIGITS = 4


@dataclass
class Typing:
    """What has been entered of one number. It outlasts the page being drawn again."""

    hundreds: int | None = None
    keys: str = ""  # From a real keyboard.

    def key(self, name: str, printed: Printed) -> int | None:
        """The number, once it is whole. A G needs no Enter when no further digit could follow."""
        if name == "backspace":
            self.keys = self.keys[:-1]
        elif (name.isdecimal() and len(self.keys) < _MOST_DIGITS) or (name == "-" and not self.keys):
            self.keys += name * (name != "-" or printed.likely[0] < 0)
        if not self.keys.lstrip("-"):
            return None
        number = int(self.keys)
        whole = name == "enter" or (printed is G_POWER and 10 * number > printed.likely[1])
        return number if whole else None


def _keys(numbers: range, given: Given, size: float, hint: int | None = None) -> list[Button]:
    def colour(number: int) -> look.Colour:
        band = look.mix(look.SLATE, look.NIGHT, 0.3 * (number // 100 % 2) * (len(numbers) > 20))
        return look.GOLD if number == hint else look.mix(look.SLATE, look.RED, 0.4) if number < 0 else band

    return [
        Button(str(n).replace("-", "\N{MINUS SIGN}"), partial(given, n), colour(n), size=size, name=str(n))
        for n in numbers
    ]


def bonus_keys(given: Given, hint: int | None) -> Widget:
    """A row for each hundred. The camera's guess is gold."""
    return Grid(_keys(range(-100, 300, 10), given, 20, hint), 10, gap=3)


def hsp_keys(given: Given, hint: int | None) -> Widget:
    return Grid(_keys(range(0, 600, 50), given, 32, hint), 4, gap=6)


def g_keys(given: Given, typing: Typing, changed: Callable[[], object]) -> Widget:
    """Its hundreds, and then the number itself."""

    def choose(hundreds: int) -> None:
        typing.hundreds = hundreds
        changed()

    if (start := typing.hundreds) is not None:
        keys = _keys(range(start, start + 100, 10), given, 32)
    else:
        least, most = G_POWER.likely
        keys = [Button(f"{n}s", partial(choose, n), look.BLUE, size=27) for n in range(least, most + 1, 100)]
    for each in keys:
        each.repeats = True  # The second key may lie just where the first did.
    return Grid(keys, 5, gap=6)
