"""Long lists, a screenful at a time, so that they open as quickly at any length."""

from collections.abc import Callable
from functools import partial

from kivy.uix.widget import Widget

from companion.ui.kit import look
from companion.ui.kit.boxes import Row
from companion.ui.kit.buttons import Button
from companion.ui.kit.text import Text


def pager(first: int, room: int, count: int, turn: Callable[[int], object]) -> Widget:
    """`turn` is given the number of the entry to show first."""
    return Row(
        Button("", partial(turn, max(first - room, 0)) if first else None, icon="back", name="Previous"),
        Text(f"{first + 1} to {min(first + room, count)} of {count}", colour=look.DIM, grow=2),
        Button("", partial(turn, first + room) if first + room < count else None, icon="next", name="Next"),
        h=52,
    )
