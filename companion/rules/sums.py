"""Totals that show their working."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Line:
    reason: str
    amount: int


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
