"""A sum's lines, each with its reason."""

from collections.abc import Sequence
from typing import Any

from companion.common.messages import sentence
from companion.presenter.board import LineView, folded
from companion.ui.kit import look
from companion.ui.kit.drawing import Drawn, plate
from companion.ui.kit.look import u
from companion.ui.kit.text import write
from companion.ui.kit.wording import shown

_ROW_UNITS = (21, 42)


class SumLines(Drawn):
    """Where there is no room for every line, the earliest are added together."""

    def __init__(self, lines: Sequence[LineView], *, signed: bool = False, **options: Any) -> None:
        super().__init__(**options)
        self._lines, self._signed, self._shown = lines, signed, len(lines)

    @property
    def text(self) -> str:
        return ", ".join(f"{shown(line.words)} {line.amount}" for line in self._lines[: self._shown])

    def show(self, count: int) -> None:
        self._shown = count
        self.redraw()

    def draw(self) -> None:
        lines = folded(self._lines, max(int(self.height / u(_ROW_UNITS[0])), 2))
        hidden = len(self._lines) - len(lines)
        pitch, figures = (
            min(self.height / max(len(lines), 1), u(_ROW_UNITS[1])),
            min(u(84), (0.3 if self._signed else 0.22) * self.width),
        )
        top = self.top if not self._signed else self.center_y + pitch * len(lines) / 2
        for n, line in enumerate(lines[: max(self._shown - hidden, 1)]):
            words, number = line.words, line.amount
            y, high = top - (n + 1) * pitch + u(1), pitch - u(2)
            change = self._signed and n > 0
            ink = look.RED if number < 0 else look.GREEN if change and number else look.WHITE
            amount = f"{number:{'+' * change}}".replace("-", "\N{MINUS SIGN}")
            plate((self.x, y, self.width, high), look.faded(look.NIGHT, 0.55), 9)
            write(
                sentence(words),
                (self.x + u(8), y, self.width - figures - u(14), high),
                20,
                look.DIM,
                "left",
            )
            write(amount, (self.right - figures - u(8), y, figures, high), 27, ink, "right", display=True)
