"""What every presenter does: it keeps one viewer's view, with its sheets, and takes that view's commands."""

import logging
from collections.abc import Callable, Sequence
from itertools import count
from typing import Any, TypeAlias

from companion.common.errors import InputError
from companion.common.messages import Words, say, words_of
from companion.presenter.offers import Action, Item, Offers, fits, item
from companion.presenter.sheets import MenuSheet, NoticeSheet, NumberEntry, TextEntry
from companion.presenter.views import Command, Cue, SheetView, Toast, Tone, View
from models.pictures import Picture

Body: TypeAlias = Callable[[Offers], object]

_log = logging.getLogger(__name__)


class Presenter:
    """On its own it has sheets and no page. It is for one thread, the one that its table posts to.

    A screen draws `view`, sends commands to `do`, and after each call of `listener` looks at `view` and
    `take_cues` again.
    """

    def __init__(self) -> None:
        self.listener: Action = lambda: None
        self._open: list[tuple[int, Words, Body]] = []
        self._keys, self._cues = count(1), list[Cue]()
        self._view, self._stale, self._advanced, self._doing = View(0, None, ()), True, False, False
        self._page, self._front = Offers(), Offers()

    @property
    def view(self) -> View:
        if self._stale:
            self._stale, old = False, self._view
            page, self._front, sheets = self._draw_page(), Offers(), []
            for key, title, body in self._open:
                self._front, pictures = Offers("sheet/"), self._front.pictures
                self._front.pictures = pictures
                self._front("close", "", lambda: None)
                sheets.append(SheetView(key, title, body(self._front)))
            if self._advanced or (page, tuple(sheets)) != (old.page, old.sheets):
                self._view, self._advanced = View(old.number + 1, page, tuple(sheets)), False
        return self._view

    def do(self, command: Command) -> bool:
        """False, with nothing done, if it was made on another view or that view does not offer it."""
        if command.number != self.view.number:
            return False
        offer = self._front.commands.get(command.id) or self._page.commands.get(command.id)
        if not (offer and fits(command.value, offer.takes) and self._is_fresh(command)):
            return False
        if offer.closes:
            self.close_sheet()
        self._doing = True
        try:
            offer.deed(*[command.value] * bool(offer.takes))
        except InputError as error:
            _log.warning("That did not work: %s", error)
            self.notice(say("That did not work"), words_of(error))
        finally:
            self._doing = False
        self.changed(advanced=True)
        return True

    def picture(self, key: str) -> Picture | None:
        """One that the view names."""
        return self._front.pictures.get(key, self._page.pictures.get(key))

    def take_cues(self) -> list[Cue]:
        cues, self._cues = self._cues, []
        return cues

    def changed(self, *, advanced: bool = False) -> None:
        """If it has `advanced`, commands made on the last view are late though the new one looks the same."""
        self._stale, self._advanced = True, self._advanced or advanced
        if not self._doing:
            self.listener()

    def cue(self, cue: Cue) -> None:
        self._cues.append(cue)

    def toast(self, words: Words) -> None:
        self.cue(Toast(words))

    def show(self, title: Words, body: Body) -> None:
        """`body` is called again for each view."""
        self._open.append((next(self._keys), title, body))
        self._stale = True

    def close_sheet(self) -> None:
        del self._open[-1:]

    def close_first_sheet(self) -> None:
        """The first that it ever showed, if that is still open."""
        self._open = [each for each in self._open if each[0] != 1]

    def menu(self, title: Words, items: Sequence[Item]) -> None:
        self.show(title, lambda offers: MenuSheet(offers.all(items)))

    def notice(self, title: Words, text: Words, *answers: Item) -> None:
        items = answers or [item("ok", say("OK"), lambda: None, tone=Tone.MAIN)]
        self.show(title, lambda offers: NoticeSheet(text, offers.all(items)))

    def confirm(self, title: Words, text: Words, verb: Words, action: Action) -> None:
        """Before something that cannot be undone."""
        cancel = item("cancel", say("Cancel"), lambda: None)
        self.notice(title, text, cancel, item("confirm", verb, action, tone=Tone.STOP))

    def ask_number(
        self, title: Words, done: Callable[[int], object], value: int | None = None, **pad: Any
    ) -> None:
        self.show(title, lambda offers: NumberEntry(offers.entry("number", int, done), value, **pad))

    def ask_text(
        self, title: Words, done: Callable[[str], object], text: str = "", longest: int = 40
    ) -> None:
        def entered(typed: str) -> None:
            done(" ".join(typed[:longest].split()))

        self.show(title, lambda offers: TextEntry(offers.entry("text", str, entered), text, longest))

    def page(self, offers: Offers) -> object:
        return None

    def _draw_page(self) -> object:
        self._page = Offers()
        return self.page(self._page)

    def _is_fresh(self, command: Command) -> bool:
        return True
