"""Totals that show their working."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Line:
    reason: str
    amount: int
    short: str = ""  # Screens say this instead, where the reason is a made-up name such as "Pyrus 400".


@dataclass(frozen=True)
class Sum:
    player: str
    lines: tuple[Line, ...]

    @property
    def total(self) -> int:
        return sum(line.amount for line in self.lines)

    def __str__(self) -> str:
        parts = [f"{line.reason} {line.amount:{'+' if n else ''}}" for n, line in enumerate(self.lines)]
        return f"{self.player}: {', '.join(parts) or 'nothing'} = {self.total}"


def on_screen(lines: Sequence[Line], most: int) -> list[tuple[str, int]]:
    """The words and amount of each. Where there are too many, the earliest are added together."""
    rows = [(line.short or line.reason, line.amount) for line in lines]
    if (early := len(rows) - most + 1) > 1:
        others = rows[1][0] if early == 2 else f"{early - 1} more"
        rows[:early] = [(f"{rows[0][0]} + {others}", sum(amount for _, amount in rows[:early]))]
    return rows
