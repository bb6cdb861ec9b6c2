"""A presenter's controls as buttons."""

from functools import partial
from typing import Any

from kivy.utils import get_color_from_hex

from companion.presenter.base import Presenter
from companion.presenter.views import Command, Control, Tone, Value
from companion.ui.kit import Button, Shell, Switch, look
from companion.ui.kit.buttons import Action
from models.pictures import Picture

_TONES: dict[str, look.Colour] = {
    Tone.PLAIN: look.SLATE,
    Tone.MAIN: look.GOLD,
    Tone.GO: look.GREEN,
    Tone.STOP: look.RED,
    Tone.PLAY: look.BLUE,
    Tone.QUIET: look.WELL,
    **look.CARDS,
}


def colour_for(tone: str, plain: look.Colour = look.SLATE) -> look.Colour:
    return plain if tone == Tone.PLAIN else _TONES.get(tone) or tuple(get_color_from_hex(tone))


class Sender:
    """A widget is on the screen only while the view that it was made from holds."""

    def __init__(self, app: Shell, presenter: Presenter) -> None:
        self.app, self._presenter = app, presenter
        self.view = presenter.view

    def send(self, id: str, value: Value = None) -> bool:
        return self._presenter.do(Command(id, self.view.number, value))

    def action(self, control: Control) -> Action | None:
        return partial(self.send, control.id) if control.enabled else None

    def button(self, control: Control, **layout: Any) -> Button:
        return Button(control.label, self.action(control), **self.looks(control) | layout)

    def maybe(self, control: Control | None, **layout: Any) -> Button | None:
        return self.button(control, **layout) if control else None

    def looks(self, control: Control) -> dict[str, Any]:
        named = {part: getattr(control, part) for part in ("icon", "badge", "note", "name", "lit")}
        return named | {"colour": colour_for(control.tone)}

    def switch(self, control: Control, **layout: Any) -> Switch:
        return Switch(control.label, control.lit, lambda _: self.send(control.id), **layout)

    def picture(self, key: str) -> Picture | None:
        return self._presenter.picture(key)
