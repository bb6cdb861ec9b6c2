"""Working the screens with no pointer: Tab and the arrows move a ring, and Enter or Space taps."""

from typing import Any

from kivy.core.window import Keyboard
from kivy.uix.scrollview import ScrollView
from kivy.uix.textinput import TextInput
from kivy.uix.widget import Widget

from companion.ui.kit import look
from companion.ui.kit.buttons import Tappable
from companion.ui.kit.drawing import Area, Drawn, grown, plate

_NAMES = {code: name for name, code in Keyboard.keycodes.items()}
_SAME = {"numpadenter": "enter", "numpadsubstract": "-", **{f"numpad{n}": str(n) for n in range(10)}}
_STEPS = {"tab": 1, "right": 1, "down": 1, "shift+tab": -1, "left": -1, "up": -1}


def key_name(code: int, modifiers: list[str]) -> str:
    name = _NAMES.get(code, "")
    held = ["ctrl"] * bool({"ctrl", "meta"} & set(modifiers)) + ["shift"] * ("shift" in modifiers)
    return "+".join([*held, _SAME.get(name, name)])


def window_area(widget: Widget) -> Area:
    """Where a widget is in the window, however it is scrolled or turned."""
    (x, right), (y, top) = map(
        sorted, zip(widget.to_window(*widget.pos), widget.to_window(widget.right, widget.top), strict=True)
    )
    return x, y, right - x, top - y


def scroll_to(widget: Widget) -> None:
    for box in widget.walk_reverse():
        if isinstance(box, ScrollView) and widget in box.walk(restrict=True):
            box.scroll_to(widget, animate=False)
            box.update_from_scroll()


def stop_typing(layer: Widget) -> None:
    for widget in layer.walk(restrict=True):
        if isinstance(widget, TextInput):
            widget.focus = False


class FocusRing(Drawn):
    target: Any = None

    def step(self, layer: Widget, key: str) -> bool:
        targets = [each for each in layer.walk(restrict=True) if isinstance(each, Tappable) and each.action]
        if key not in _STEPS or not targets:
            return False
        at = targets.index(self.target) + _STEPS[key] if self.target in targets else 0
        self.move(targets[at % len(targets)])
        scroll_to(self.target)
        return True

    def move(self, target: Tappable | None) -> None:
        self.target = target
        self.redraw()

    def draw(self) -> None:
        if self.target:
            plate(grown(window_area(self.target), look.u(4)), look.WHITE, 18, "rim")
