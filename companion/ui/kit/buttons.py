"""Things to tap."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, TypeVar

from kivy.uix.widget import Widget

from companion.common.messages import Words
from companion.ui.kit import lettering, look
from companion.ui.kit.boxes import Panel, Row
from companion.ui.kit.drawing import Area, Drawn, grown, halo, plate, spot
from companion.ui.kit.look import Colour, u
from companion.ui.kit.symbols import draw_badge, draw_icon
from companion.ui.kit.text import write
from companion.ui.kit.wording import shown

Action = Callable[[], object]
_T = TypeVar("_T")


class Tappable(Widget):  # type: ignore[misc]
    """Acts when a finger lifts from it, but not if it has left the screen meanwhile.

    Screens are rebuilt when the game changes, so a tap counts only in the state that it was shown for.
    """

    name = ""  # What it is called, in English, whether or not that is written on it.
    action: Action | None = None  # With none, it is greyed out.
    repeats = False  # Whether two quick taps are meant as two.
    pressed = False

    def on_touch_down(self, touch: Any) -> bool:
        if super().on_touch_down(touch):
            return True
        if not self.collide_point(*touch.pos) or getattr(touch, "button", None) not in (None, "left"):
            return False
        if self.action and not self.pressed:
            touch.grab(self)
            self._press(True)
        return True

    def on_touch_up(self, touch: Any) -> bool:
        if touch.grab_current is not self:
            return bool(super().on_touch_up(touch))
        touch.ungrab(self)
        self._press(False)
        if self.collide_point(*touch.pos) and (shell := shell_of(self)):
            shell.tapped(self, touch)
        return True

    def _press(self, down: bool) -> None:
        self.pressed = down
        self.redraw()


def shell_of(widget: Widget) -> Any:
    """The shell that shows a widget, or None when it is not on the screen."""
    if not widget.get_root_window():
        return None
    while not hasattr(widget, "tapped"):
        widget = widget.parent
    return widget


class Button(Tappable, Drawn):
    """A word, an `icon` or an attribute's `badge`, with any `note` below. With no word, give a `name`."""

    def __init__(
        self,
        text: Words,
        action: Action | None,
        colour: Colour = look.SLATE,
        *,
        icon: str = "",
        badge: str = "",
        note: Words = "",
        size: float = 21,
        name: Words = "",
        lit: bool = False,
        **options: Any,
    ) -> None:
        super().__init__(**options)
        self.text, self.note, self.name = shown(text), shown(note), str(name or text)
        self.action, self.colour = action, colour
        self.lit, self.cut = lit, False
        self._icon, self._badge, self._size = icon, badge, size

    def draw(self) -> None:
        colour = self.colour if self.action else look.mix(look.PANEL, look.WELL, 0.3)
        lip = u(1 if self.pressed or not self.action else 5)
        top = self.height - u(5) + lip
        face = (self.x, self.y + lip, self.width, top - lip)
        if self.lit:
            halo(self.area, look.GOLD)
        plate((self.x, self.y, self.width, top), look.mix(colour, look.NIGHT, 0.5))
        plate(face, colour)
        if self.action:
            plate(face, look.faded(look.WHITE, 0.2), kind="sheen")
        if self.lit:
            plate(face, look.WHITE, kind="rim")
        self._draw_face(
            grown(face, -u(4)), look.ink_on(colour) if self.action else look.faded(look.DIM, 0.45)
        )

    def _draw_face(self, area: Area, ink: Colour) -> None:
        x, y, wide, high = area
        if self._icon or self._badge:
            x, y, wide, high = self._draw_symbol(area, ink)
        self.cut = False
        if self.note:
            low = min(0.42 * high, u(38))
            lift = max(high - low - u(2.4 * self._size), 0) / 2
            self.cut = write(self.note, (x, y + lift, wide, low), 15, look.faded(ink, 0.85 * ink[3]))
            y, high = y + low + lift, high - low - 2 * lift
        if self.text:
            self.cut |= write(self.text, (x + u(2), y, wide - u(4), high), self._size, ink, display=True)

    def _draw_symbol(self, area: Area, ink: Colour) -> Area:
        """Alone, above the word or beside it. Gives the room that is left."""
        x, y, wide, high = area
        most = u(1.25 * self._size) * (1.9 if self._badge else 1)
        if not self.text:
            side, at, left = min(wide, high, most), (x + wide / 2, y + high / 2), area
        elif wide < 1.7 * high:
            share = 0.58 if self.note else 0.42  # Of the height, for the words.
            side = min((0.92 - share) * high, 1.8 * most)
            at, left = (x + wide / 2, y + (0.48 + share / 2) * high), (x, y, wide, share * high)
        else:
            side = min(high, most, wide / 3.2)
            words = u(self._size) * lettering.width(self.text, lettering.DISPLAY) + u(12)
            words = min(max(words, u(16) * lettering.width(self.note, lettering.BODY)), wide - side - u(6))
            start = x + (wide - side - words) / 2
            at, left = (start + side / 2, y + high / 2), (start + side + u(2), y, words, high)
        if self._badge:
            draw_badge(self._badge, *at, side)
        else:
            draw_icon(self._icon, *at, side, ink)
        return left


class Tile(Tappable, Panel):
    """A panel that can be tapped. Pass `orientation="horizontal"` to lay it out as a row."""

    def __init__(self, name: Words, action: Action | None, *children: Widget | None, **options: Any) -> None:
        super().__init__(*children, **options)
        self.name, self.action = str(name), action

    def draw(self) -> None:
        super().draw()
        if self.action:
            area = (self.x, self.y, self.width, self.height)
            plate(
                area,
                look.faded(look.WHITE, 0.2 if self.pressed else 0.06),
                18,
                "fill" if self.pressed else "sheen",
            )


class Switch(Tappable, Drawn):
    """On or off, with words beside it."""

    repeats = True

    def __init__(self, text: Words, on: bool, changed: Callable[[bool], object], **options: Any) -> None:
        super().__init__(**{"h": 56, **options})
        self.name, self.text, self.cut = str(text), shown(text), False
        self.on, self._changed, self.action = on, changed, self._flip

    def _flip(self) -> None:
        self.on = not self.on
        self.redraw()
        self._changed(self.on)

    def draw(self) -> None:
        plate(self.area, look.WELL)
        track = (self.right - u(80), self.center_y - u(17), u(68), u(34))
        plate(track, look.GREEN if self.on else look.SLATE, 17)
        knob = track[0] + u(51 if self.on else 17)
        spot(knob, self.center_y, u(28), look.WHITE)
        draw_icon("tick" if self.on else "close", knob, self.center_y, u(16), look.NIGHT)
        self.cut = write(
            self.text,
            (self.x + u(14), self.y + u(4), self.width - u(104), self.height - u(8)),
            19,
            align="left",
        )


class Tabs(Row):
    """One choice among a few. The page shows the new choice by refreshing."""

    def __init__(
        self, names: Mapping[_T, Words], chosen: _T, choose: Callable[[_T], object], **options: Any
    ) -> None:
        buttons = (
            Button(name, partial(choose, value), look.GOLD if value == chosen else look.SLATE, size=19)
            for value, name in names.items()
        )
        super().__init__(*buttons, **{"h": 52, "gap": 6, **options})
