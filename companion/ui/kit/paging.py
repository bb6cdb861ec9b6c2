"""Long lists, a screenful at a time, so that they open as quickly at any length."""

from collections.abc import Callable, Sequence
from functools import partial

from kivy.uix.widget import Widget

from companion.common.messages import say
from companion.ui.kit import look
from companion.ui.kit.boxes import Column, Gap, Grid, Row
from companion.ui.kit.buttons import Button
from companion.ui.kit.text import Text


def page_start(first: int, room: int, count: int) -> int:
    """Where the screenful with the `first` entry begins, though the list or the screen may have changed."""
    return min(first, max(count - 1, 0)) // room * room


def paged_grid(
    count: int,
    shape: tuple[int, int],
    first: int,
    cells: Callable[[slice], Sequence[Widget]],
    turn: Callable[[int], object],
    gap: float = 10,
) -> Widget:
    """A screenful of `shape` columns and rows. `cells` makes the widgets for a slice of the list."""
    room = shape[0] * shape[1]
    first = page_start(first, room, count)
    shown = cells(slice(first, first + room))
    grid = Grid([*shown, *(Gap() for _ in range(room - len(shown)))], shape[0], gap=gap)
    return Column(grid, pager(first, room, count, turn) if count > room else None, gap=gap)


def pager(first: int, room: int, count: int, turn: Callable[[int], object]) -> Widget:
    """`turn` is given the number of the entry to show first."""
    return Row(
        Button("", partial(turn, max(first - room, 0)) if first else None, icon="back", name="Previous"),
        Text(
            say(
                "{first} to {last} of {count}",
                first=first + 1,
                last=min(first + room, count),
                count=count,
            ),
            colour=look.DIM,
            grow=2,
        ),
        Button("", partial(turn, first + room) if first + room < count else None, icon="next", name="Next"),
        h=52,
    )
