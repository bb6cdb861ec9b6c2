"""Totals that show their working, and the G-Power of a Bakugan in battle."""

from collections.abc import Sequence
from dataclasses import dataclass

from companion.rules.pieces import AbilityCard, Bakugan, GateCard, plain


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


def g_power(player: str, bakugan: Bakugan, gate: GateCard | None, plays: Sequence[AbilityCard]) -> Sum:
    """With no `gate`, the card is still face down and only the printed G is known."""
    lines = [Line(bakugan.name, bakugan.g)]
    if gate:
        bonus = gate.bonus.get(bakugan.attribute, 0)
        lines.append(Line(f"gate for {bakugan.attribute.title()}", bonus))
        if gate.doubles and plain(gate.doubles) == plain(bakugan.name):
            lines.append(Line(f"doubled for {bakugan.name}", bonus))
    lines += [Line(card.name, card.bonus.get(bakugan.attribute, 0)) for card in plays]
    return Sum(player, tuple(lines))
