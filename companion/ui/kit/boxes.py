"""Laying widgets out. A child that is None is left out, which suits `widget if wanted else None`."""

from collections.abc import Iterable, Sequence
from typing import Any

from kivy.clock import Clock
from kivy.effects.scroll import ScrollEffect
from kivy.graphics.transformation import Matrix
from kivy.uix.boxlayout import BoxLayout
from kivy.uix.floatlayout import FloatLayout
from kivy.uix.layout import Layout
from kivy.uix.scatter import Scatter
from kivy.uix.scrollview import ScrollView
from kivy.uix.widget import Widget

from companion.ui.kit import look
from companion.ui.kit.drawing import halo, plate
from companion.ui.kit.look import Colour, u


def fill(box: Widget, children: Iterable[Widget | None]) -> None:
    box.clear_widgets()
    for child in children:
        if child is not None:
            box.add_widget(child)


def lay_out(root: Widget) -> None:
    """From the top down. Left to Kivy, inner boxes go first, and all is drawn once for each level."""
    if isinstance(root, Layout):
        root.do_layout()
    for child in root.children:
        lay_out(child)


class Gap(Widget):  # type: ignore[misc]
    def __init__(self, **options: Any) -> None:
        super().__init__(**look.sized(**options))


class Row(BoxLayout):  # type: ignore[misc]
    def __init__(self, *children: Widget | None, gap: float = 10, pad: float = 0, **options: Any) -> None:
        super().__init__(spacing=u(gap), padding=u(pad), **look.sized(**options))
        fill(self, children)

    def add_widget(self, child: Widget, *where: Any, **options: Any) -> None:
        # A share of the room counts only along the box; across it, the child fills it.
        across = "size_hint_x" if self.orientation == "vertical" else "size_hint_y"
        if getattr(child, across) is not None:
            setattr(child, across, 1)
        super().add_widget(child, *where, **options)

    def show(self, *children: Widget | None) -> None:
        """Replaces what it holds."""
        fill(self, children)
        lay_out(self)


class Column(Row):
    def __init__(self, *children: Widget | None, **options: Any) -> None:
        super().__init__(*children, **{"orientation": "vertical", **options})


class Stack(FloatLayout):  # type: ignore[misc]
    """Each child lies over the one before."""

    def __init__(self, *children: Widget | None, **options: Any) -> None:
        super().__init__(**look.sized(**options))
        fill(self, children)


class Grid(Column):
    """Equal cells. With `row`, each row is that high and the grid as high as its rows."""

    def __init__(
        self, cells: Sequence[Widget], columns: int, row: float | None = None, gap: float = 10, **options: Any
    ) -> None:
        padded = [*cells, *(Gap() for _ in range(-len(cells) % columns))]
        rows = [Row(*padded[at : at + columns], gap=gap) for at in range(0, len(padded), columns)]
        height = None if row is None else max(len(rows) * (row + gap) - gap, 0)
        super().__init__(*rows, gap=gap, **{"h": height, **options})


class Panel(Column):
    """A rounded box. A `rim` outlines it, and `lit` makes the rim glow."""

    def __init__(
        self,
        *children: Widget | None,
        colour: Colour = look.PANEL,
        rim: Colour | None = None,
        lit: bool = False,
        **options: Any,
    ) -> None:
        super().__init__(*children, **{"pad": 12, "gap": 8, **options})
        self.colour, self.rim, self.lit = colour, rim, lit
        self.redraw = Clock.create_trigger(self._redraw, -1)
        self.fbind("pos", self.redraw)
        self.fbind("size", self.redraw)

    def draw(self) -> None:
        area = (self.x, self.y, self.width, self.height)
        if self.lit and self.rim:
            halo(area, self.rim)
        plate(area, self.colour, 18)
        plate(area, self.rim or look.faded(look.WHITE, 0.07), 18, "rim")

    def _redraw(self, _: float) -> None:
        self.canvas.before.clear()
        with self.canvas.before:
            self.draw()


class Scroll(ScrollView):  # type: ignore[misc]
    """A column that may be longer than its room. Each child needs a height `h`."""

    def __init__(self, *children: Widget | None, gap: float = 10, **options: Any) -> None:
        bar = {"bar_width": u(5), "bar_color": look.GOLD, "bar_inactive_color": look.faded(look.DIM, 0.7)}
        super().__init__(do_scroll_x=False, effect_cls=ScrollEffect, **bar, **look.sized(**options))
        self.column = Column(*children, gap=gap, h=0, pos_hint={})
        self.column.fbind("minimum_height", self._fit)
        self.fbind("height", self._fit)
        self.add_widget(self.column)

    def _fit(self, *_: object) -> None:
        self.column.height = self.column.minimum_height
        self.column.padding = (0, 0, u(10) if self.column.height > self.height else 0, 0)


class Turned(Layout):  # type: ignore[misc]
    """Its child, turned anticlockwise by a multiple of 90 degrees to face a player."""

    def __init__(self, child: Widget, angle: int, **options: Any) -> None:
        super().__init__(**look.sized(**options))
        self.angle, self._child = angle, child
        self._frame = Scatter(
            do_rotation=False, do_scale=False, do_translation=False, auto_bring_to_front=False
        )
        self._frame.add_widget(child)
        self.add_widget(self._frame)
        self.fbind("pos", self._trigger_layout)
        self.fbind("size", self._trigger_layout)

    def do_layout(self, *_: object) -> None:
        self._frame.size = self._child.size = self.size[::-1] if self.angle % 180 else self.size
        self._frame.transform = Matrix()
        self._frame.rotation = self.angle
        self._frame.pos = round(self.x), round(self.y)
