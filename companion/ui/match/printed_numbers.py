"""Typing a number that is printed on a toy or a card, beside its photo or a drawing of where to look."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from kivy.uix.widget import Widget

from companion.ui.coach.drawings import Drawing
from companion.ui.coach.lessons import WHAT_BOOST, WHERE_BONUS, WHERE_G, WHERE_HSP, Lesson
from companion.ui.kit import Button, Column, Notice, NumberSheet, Panel, Row, Shell, Text, look
from companion.ui.kit.buttons import Action


@dataclass(frozen=True)
class Printed:
    """A number outside `likely` is asked about, since a slip of one key decides a battle."""

    unit: str
    likely: tuple[int, int]
    lesson: Lesson
    usual: tuple[int, ...] = ()


G_POWER = Printed("G", (100, 1500), WHERE_G)
HSP = Printed("HSP", (0, 1000), WHERE_HSP, (100, 200, 300, 400, 500))
BONUS = Printed("G", (-500, 500), WHERE_BONUS, (0, 50, 100, 150, 200))
BOOST = Printed("G", (-1000, 1000), WHAT_BOOST, (50, 100, 150, 200))
ADJUSTMENT = replace(BOOST, usual=(-100, -50, 50, 100, 200))


class _Query(Notice):
    def __init__(self, app: Shell, printed: Printed, number: int, keep: Action) -> None:
        least, most = printed.likely
        text = f"That is unusual: nearly all are from {least} to {most}. Have another look."
        super().__init__(app, f"Is it really {number} {printed.unit}?", text)
        self._keep = keep

    def answers(self) -> list[Button]:
        return [
            Button("Type it again", self.close, look.GOLD),
            Button("Yes, it is", partial(self.finish, self._keep)),
        ]


def queried(app: Shell, printed: Printed, number: int, keep: Action) -> None:
    """Does `keep` at once, or for an unlikely number, when the players say that it is right."""
    if printed.likely[0] <= number <= printed.likely[1]:
        keep()
    else:
        app.front.refresh()  # So that typing starts afresh.
        app.show(_Query(app, printed, number, keep))


class PrintedSheet(NumberSheet):
    def __init__(
        self, app: Shell, title: str, printed: Printed, done: Callable[[int], object], **options: Any
    ) -> None:
        signed = printed.likely[0] < 0
        super().__init__(app, title, done, usual=printed.usual, signed=signed, unit=printed.unit, **options)
        self._printed = printed

    def finish(self, action: Callable[..., object], *values: object) -> None:
        (number,) = values
        assert isinstance(number, int)
        queried(self.app, self._printed, number, partial(super().finish, action, number))

    def build(self) -> Widget:
        keys, lesson = super().build(), self._printed.lesson
        if self._photo is not None:
            return keys
        room: dict[str, Any] = {"h": 300} if look.portrait() else {"w": 320}
        drawing = Drawing(lesson.drawing, attribute=self._badge)
        hint = Panel(drawing, Text(lesson.words, 21, h=100), colour=look.WELL, **room)
        self.wanted = (580, 800) if look.portrait() else (self.wanted[0] + 336, 480)
        return (Column if look.portrait() else Row)(hint, keys, gap=16)
