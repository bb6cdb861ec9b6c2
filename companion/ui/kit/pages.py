"""Pages, which fill the screen, and sheets, which lie over them. Both are built afresh on `refresh`."""

from collections.abc import Callable, Sequence
from typing import Any

from kivy.graphics import Color, Rectangle
from kivy.uix.widget import Widget

from companion.common.messages import Words
from companion.ui.kit import look
from companion.ui.kit.boxes import Column, Panel, Row, fill, lay_out
from companion.ui.kit.buttons import Button
from companion.ui.kit.layer import Layer
from companion.ui.kit.look import u
from companion.ui.kit.shell import Shell
from companion.ui.kit.text import Text


class _Framed(Layer):
    title: Words = ""

    def __init__(self, app: Shell) -> None:
        super().__init__()
        self.app = app

    def build(self) -> Widget:
        """What it holds. Called again after a change of size or orientation."""
        raise NotImplementedError

    def actions(self) -> Sequence[Widget]:
        """Buttons to the right of the title, each with a width `w`."""
        return ()

    def refresh(self) -> None:
        self.pos, self.size = self.app.pos, self.app.size
        fill(self, [self.framed()])
        lay_out(self)

    def framed(self) -> Widget:
        raise NotImplementedError


class Page(_Framed):
    def back(self) -> None:
        """What Back and Escape do."""
        self.app.back()

    def escape(self) -> None:
        self.back()

    def framed(self) -> Widget:
        body = self.build()
        back = Button("", self.back, icon="back", name="Back", w=64)
        heading = Row(back, Text(self.title, 32, align="left", display=True), *self.actions(), h=54, gap=12)
        return Column(heading, body, pad=14, gap=12)


class Sheet(_Framed):
    wanted: tuple[float, float] = (560, 420)  # Its size, where the screen has room.
    closable = True

    def close(self) -> None:
        self.app.close(self)

    def escape(self) -> None:
        if self.closable:
            self.close()

    def finish(self, action: Callable[..., object], *values: object) -> None:
        self.close()
        action(*values)

    def framed(self) -> Widget:
        body = self.build()
        self.canvas.before.clear()
        with self.canvas.before:
            Color(*look.faded(look.NIGHT, 0.78))
            Rectangle(pos=self.pos, size=self.size)
        w, h = (min(want, room / u(1) - 20) for want, room in zip(self.wanted, self.size, strict=True))
        close = Button("", self.close, icon="close", name="Close", w=56) if self.closable else None
        heading = Row(
            Text(self.title, 27, look.GOLD, align="left", display=True), *self.actions(), close, h=52
        )
        return Panel(heading, body, rim=look.SLATE, lit=True, pad=16, gap=12, w=w, h=h)

    def on_touch_down(self, touch: Any) -> bool:
        super().on_touch_down(touch)
        return True  # Nothing below can be reached.
