"""Totals that show their working."""

from collections.abc import Sequence
from dataclasses import dataclass

from companion.common.messages import Composed, Language, Message, Words, say, worded
from companion.rules.events import Event


@dataclass(frozen=True)
class Line:
    cause: Words
    amount: int
    short: Words = ""  # Screens say this instead, where the cause is a made-up name such as "Pyrus 400".

    @property
    def reason(self) -> str:
        return str(self.cause)


@dataclass(frozen=True)
class Sum:
    player: str
    lines: tuple[Line, ...]

    @property
    def total(self) -> int:
        return sum(line.amount for line in self.lines)

    @property
    def told(self) -> Message:
        return Event.SUM(player=self.player, working=Composed(_working, self.lines), total=self.total)

    def __str__(self) -> str:
        return str(self.told)


def _working(language: Language, lines: Sequence[Line]) -> str:
    parts = [
        f"{worded(line.cause, language)} {line.amount:{'+' if n else ''}}" for n, line in enumerate(lines)
    ]
    return ", ".join(parts) or say("nothing").worded(language)
