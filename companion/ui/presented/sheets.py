"""A sheet for each body that a presenter may show. The presenter opens and closes them."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from kivy.uix.widget import Widget

from companion.club import Member
from companion.common.messages import say
from companion.presenter import sheets as bodies
from companion.presenter.sides import PlayerSide
from companion.presenter.views import CLOSE, SheetView
from companion.ui.club.picker import PlayerPages
from companion.ui.coach.drawings import Drawing
from companion.ui.kit import (
    Button,
    Column,
    Field,
    Gap,
    Grid,
    Keys,
    Menu,
    NameSheet,
    Notice,
    NumberSheet,
    Panel,
    Photo,
    Row,
    Sheet,
    Text,
    TextSheet,
    look,
)
from companion.ui.kit.buttons import Action
from companion.ui.kit.entry import NumberPad
from companion.ui.kit.sheets import suggestions
from companion.ui.presented import layouts
from companion.ui.presented.sender import Sender
from companion.ui.presented.tiles import card_tile


class PresentedSheet(Sheet):
    sender: Sender

    def follow(self, body: Any) -> bool:
        """Whether it could show the changed body without being made afresh."""
        return False

    def close(self) -> None:
        self.sender.send(CLOSE)

    def finish(self, action: Callable[..., object], *values: object) -> None:
        action(*values)


def sheet_for(sender: Sender, view: SheetView) -> PresentedSheet:
    sheet: PresentedSheet = _KINDS.get(type(view.body), _Laid)(sender, view.body)
    sheet.sender, sheet.title = sender, view.title
    return sheet


class _Laid(PresentedSheet):
    """One with nothing typed in it."""

    def __init__(self, sender: Sender, body: Any) -> None:
        super().__init__(sender.app)
        self._body = body

    def build(self) -> Widget:
        widget, self.wanted = layouts.laid_out(self._body, self.sender)
        return widget

    def follow(self, body: Any) -> bool:
        self._body = body
        self.refresh()
        return True


class _Menu(PresentedSheet, Menu):
    def __init__(self, sender: Sender, body: bodies.MenuSheet) -> None:
        entries = [(e.label, partial(sender.send, e.id), sender.looks(e)) for e in body.entries if e.enabled]
        super().__init__(sender.app, "", entries)


class _Notice(PresentedSheet, Notice):
    def __init__(self, sender: Sender, body: bodies.NoticeSheet) -> None:
        super().__init__(sender.app, "", body.text)
        self._answers = body.answers

    def answers(self) -> list[Button]:
        return [*map(self.sender.button, self._answers)]


class _Number(PresentedSheet, NumberSheet):
    def __init__(self, sender: Sender, body: bodies.NumberEntry) -> None:
        pad = {"signed": body.signed, "unit": body.unit, "digits": body.digits}
        super().__init__(sender.app, "", self._entered, body.value, body.usual, body.badge, **pad)  # type: ignore[arg-type]
        self._body = body

    def _entered(self, number: int) -> None:
        self.sender.send(self._body.number_id, number)
        if self in self.app.sheets:
            self.refresh()  # The number is being queried, and typing starts afresh.

    def build(self) -> Widget:
        keys, lesson = super().build(), self._body.lesson
        if not lesson:
            return keys
        room: dict[str, Any] = {"h": 300} if look.portrait() else {"w": 320}
        drawing = Drawing(lesson.drawing, attribute=self._badge)
        hint = Panel(drawing, Text(lesson.words, 21, h=100), colour=look.WELL, **room)
        self.wanted = (580, 800) if look.portrait() else (self.wanted[0] + 336, 480)
        return (Column if look.portrait() else Row)(hint, keys, gap=16)


class _Text(PresentedSheet, TextSheet):
    def __init__(self, sender: Sender, body: bodies.TextEntry) -> None:
        super().__init__(sender.app, "", partial(sender.send, body.text_id), body.text, body.longest)
        self._body = body
        if body.typed_id:
            self.wanted = NameSheet.wanted

    def help_with(self, text: str) -> Widget | None:
        return (
            suggestions(text, [self.sender.button(e, size=18) for e in self._body.suggestions])
            if self._body.typed_id
            else None
        )

    def follow(self, body: bodies.TextEntry) -> bool:
        self._body = body
        return True

    def _typed(self, text: str) -> None:
        if self._body.typed_id:
            self.sender.send(self._body.typed_id, text)
        super()._typed(text)


class _Search(PresentedSheet):
    wanted = (940, 900)

    def __init__(self, sender: Sender, body: bodies.CardSearch) -> None:
        super().__init__(sender.app)
        self._body, self._words = body, ""

    def build(self) -> Widget:
        field = Field(self._words, say("Its name, or the number on it"), changed=self._typed)
        field.input.focus = True
        self._results = Column()
        self.follow(self._body)
        return Column(field, self._results, Keys(field))

    def follow(self, body: bodies.CardSearch) -> bool:
        self._body, (columns, rows) = body, (3, 3) if look.portrait() else (6, 1)
        if tiles := [card_tile(self.sender, each) for each in body.found[: columns * rows]]:
            self._results.show(Grid(tiles, columns, row=150, gap=6), Gap())
        else:
            self._results.show(Text(body.hint, colour=look.DIM))
        return True

    def _typed(self, words: str) -> None:
        self._words = words
        self.sender.send(self._body.typed_id, words)


class _Toy(PresentedSheet):
    def __init__(self, sender: Sender, body: bodies.ToyForm) -> None:
        super().__init__(sender.app)
        self._body = body
        self._pad: NumberPad | None = None

    def actions(self) -> list[Widget]:
        return [self.sender.button(self._body.remove, w=56)] if self._body.remove else []

    def build(self) -> Widget:
        body, button = self._body, self.sender.button
        self.wanted = (580, 900) if look.portrait() else (900, 540)
        self._pad = self._pad or NumberPad(self._entered, body.g.value, unit=body.g.unit)
        if self._pad.parent:
            self._pad.parent.remove_widget(self._pad)  # What has been typed outlives a tap on an attribute.
        picture = self.sender.picture(body.photo)
        photo = None if picture is None else Photo(picture)
        attributes = Grid([button(each, size=20) for each in body.attributes], 3, row=62 if photo else None)
        more = [button(each, size=18, grow=1 if n else 1.5) for n, each in enumerate(body.more)]
        left = Column(photo, attributes, Row(*more, h=54) if more else None, grow=1.1)
        return (Column if look.portrait() else Row)(left, self._pad, gap=18)

    def follow(self, body: bodies.ToyForm) -> bool:
        self._body = body
        self.refresh()
        return True

    def key(self, name: str) -> bool:
        return bool(self._pad and self._pad.key(name))

    def _entered(self, g: int) -> None:
        self._pad = None
        self.sender.send(self._body.g.number_id, g)
        if self in self.app.sheets:
            self.refresh()


class _Players(PresentedSheet, PlayerPages):
    def __init__(self, sender: Sender, body: bodies.PlayerList) -> None:
        super().__init__(sender.app)
        self._body = body

    def actions(self) -> list[Widget]:
        return [self.sender.button(self._body.new, w=180)]

    def players(self) -> Sequence[tuple[Member | PlayerSide, Action | None]]:
        return [(side, self.sender.action(control)) for side, control in self._body.players]


_KINDS: dict[type, Callable[[Sender, Any], PresentedSheet]] = {
    bodies.MenuSheet: _Menu,
    bodies.NoticeSheet: _Notice,
    bodies.NumberEntry: _Number,
    bodies.TextEntry: _Text,
    bodies.CardSearch: _Search,
    bodies.ToyForm: _Toy,
    bodies.PlayerList: _Players,
}
