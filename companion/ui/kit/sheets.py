"""The sheets that many pages need. Each closes itself before it acts."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from kivy.uix.widget import Widget

from companion.common.messages import Words, say
from companion.ui.kit import look
from companion.ui.kit.boxes import Column, Gap, Grid, Row, Scroll
from companion.ui.kit.buttons import Action, Button
from companion.ui.kit.entry import Field, Keys, NumberPad
from companion.ui.kit.pages import Sheet
from companion.ui.kit.picture import Photo
from companion.ui.kit.shell import Shell
from companion.ui.kit.symbols import Badge
from companion.ui.kit.text import Text
from models.pictures import Picture

MenuEntry = tuple[Words, Action, dict[str, Any]]  # Its words, its action, and options for its Button.


class _Titled(Sheet):
    def __init__(self, app: Shell, title: Words) -> None:
        super().__init__(app)
        self.title = title


class Notice(_Titled):
    wanted = (620, 330)

    def __init__(self, app: Shell, title: Words, text: Words) -> None:
        super().__init__(app, title)
        self._text = text

    def build(self) -> Widget:
        return Column(Text(self._text, 22), Row(*self.answers(), h=60))

    def answers(self) -> list[Button]:
        return [Button(say("OK"), self.close, look.GOLD)]


class Busy(_Titled):
    """Keeps every tap away from the page while work in the background holds the store, or will change it."""

    wanted, closable = (560, 170), False

    def build(self) -> Widget:
        return Text(say("This may take a few seconds."), 22, look.DIM)


class Confirm(Notice):
    """Asks before something that cannot be undone. `verb` is the word on the button that does it."""

    def __init__(self, app: Shell, title: Words, text: Words, verb: Words, action: Action) -> None:
        super().__init__(app, title, text)
        self._verb, self._action = verb, action

    def answers(self) -> list[Button]:
        return [
            Button(say("Cancel"), self.close),
            Button(self._verb, partial(self.finish, self._action), look.RED),
        ]


class Menu(_Titled):
    """A list to pick from."""

    def __init__(self, app: Shell, title: Words, entries: Sequence[tuple[Words, Action] | MenuEntry]) -> None:
        super().__init__(app, title)
        self._entries = entries

    def build(self) -> Widget:
        columns = 2 if len(self._entries) > 6 or (len(self._entries) > 4 and not look.portrait()) else 1
        buttons = [
            Button(entry[0], partial(self.finish, entry[1]), **(entry[2] if len(entry) == 3 else {}))
            for entry in self._entries
        ]
        self.wanted = (440 + 340 * (columns - 1), 90 + 76 * -(-len(buttons) // columns))
        return Scroll(Grid(buttons, columns, row=66))


class NumberSheet(_Titled):
    """Each of the `usual` numbers takes one tap. A `badge` shows which attribute the number is for.

    With a `photo` of what the number is printed on, the sheet grows to show it as large as it can.
    """

    def __init__(
        self,
        app: Shell,
        title: Words,
        done: Callable[[int], object],
        value: int | None = None,
        usual: Sequence[int] = (),
        badge: str = "",
        photo: Picture | None = None,
        turned: Callable[[Picture], object] = lambda _: None,
        **pad: Any,
    ) -> None:
        super().__init__(app, title)
        self._done, self._value, self._usual, self._badge, self._options = done, value, usual, badge, pad
        self._photo, self._keep_turned = photo, turned

    def actions(self) -> list[Widget]:
        return [Badge(self._badge, 50)] if self._badge else []

    def build(self) -> Widget:
        done = partial(self.finish, self._done)
        self._pad = NumberPad(done, self._value, **self._options)
        usual = [Button(str(n), partial(done, n), look.BLUE, size=26, name=f"Just {n}") for n in self._usual]
        keys = Row(Column(*usual, gap=8, w=104), self._pad, gap=16) if usual else self._pad
        self.wanted = (580 if usual else 460, 480)
        if self._photo is None:
            return keys
        self.wanted = (580, 1000) if look.portrait() else (self.wanted[0] + 400, 600)
        room: dict[str, Any] = {"h": 520} if look.portrait() else {"w": 384}
        photo = Photo(self._photo, self._turned, **room)
        return (Column if look.portrait() else Row)(photo, keys, gap=16)

    def key(self, name: str) -> bool:
        return self._pad.key(name)

    def _turned(self, photo: Picture) -> None:
        self._photo = photo
        self._keep_turned(photo)


class TextSheet(_Titled):
    wanted = (760, 390)
    is_name = True  # A name's words get capitals, and typing replaces the old one.

    def __init__(
        self, app: Shell, title: Words, done: Callable[[str], object], text: str = "", longest: int = 40
    ) -> None:
        super().__init__(app, title)
        self._done, self._text, self._longest = done, text, longest

    def help_with(self, text: str) -> Widget | None:
        """What to show between the text and the keys."""
        return None

    def accepts(self, text: str) -> bool:
        return True

    def build(self) -> Widget:
        field = Field(self._text, changed=self._typed, entered=self._enter, longest=self._longest)
        field.input.focus = True
        if self.is_name:
            field.input.select_all()
        helping = self.help_with(self._text)
        self._help = Column(helping) if helping else None
        typing = Row(field, Button(say("OK"), self._enter, look.GREEN, w=96), h=56)
        return Column(typing, self._help, Keys(field, capitals=self.is_name))

    def _typed(self, text: str) -> None:
        self._text = text
        if self._help:
            self._help.show(self.help_with(text))

    def _enter(self) -> None:
        if self.accepts(text := " ".join(self._text.split())):
            self.finish(self._done, text)


class NameSheet(TextSheet):
    """Offers the names that `suggest` gives for what has been typed so far. Any other may be typed too."""

    wanted = (760, 510)

    def __init__(
        self,
        app: Shell,
        title: Words,
        done: Callable[[str], object],
        suggest: Callable[[str], Sequence[str]],
        text: str = "",
    ) -> None:
        super().__init__(app, title, done, text, longest=60)
        self._suggest = suggest

    def help_with(self, text: str) -> Widget:
        names = self._suggest(text)[:6] if text.strip() else ()
        return suggestions(
            text, [Button(e, partial(self.finish, self._done, e), look.BLUE, size=18) for e in names]
        )


def suggestions(typed: str, buttons: Sequence[Button]) -> Widget:
    if not buttons:
        return Text("" if typed.strip() else say("Type a few letters, and pick the name"), colour=look.DIM)
    return Column(Grid(buttons, 3, row=54, gap=6), Gap(), gap=0)
