"""Choosing among attributes and the colours of cards."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any

from kivy.uix.widget import Widget

from companion.collection.browsing import OTHER
from companion.common.messages import Words, say, say_as, sentence
from companion.presenter.pieces import KIND_NAMES, SUPPORT_ICONS
from companion.rules import SupportKind
from companion.rules.pieces import kind_called, plain
from companion.ui.kit import Button, Column, Grid, Sheet, Shell, look


def looks_of(choice: str) -> dict[str, Any]:
    """The options that make a Button look like that attribute, colour or kind of support piece."""
    if choice in look.ATTRIBUTES:
        return {"badge": choice}
    if (kind := choice.replace(" ", "-")) in SUPPORT_ICONS:
        return {"icon": SUPPORT_ICONS[SupportKind(kind)]}
    return {"colour": look.CARDS[choice]} if choice in look.CARDS else {}


def choice_name(choice: str) -> Words:
    """Of an attribute, a finish, or a card's colour or kind."""
    name = plain(choice)
    if name == OTHER:
        return say_as("a finish", "Other")
    return KIND_NAMES.get(name) or (
        choice.title() if kind_called(name) == name else sentence(kind_called(name))
    )


class SeveralSheet(Sheet):
    """Any number of the choices. If nothing was `held` to begin with, at least one."""

    def __init__(
        self,
        app: Shell,
        title: Words,
        choices: Sequence[str],
        done: Callable[[list[str]], object],
        held: Iterable[str] = (),
    ) -> None:
        super().__init__(app)
        self.title, self._choices, self._done = title, choices, done
        self._chosen = {each for each in held if each in choices}
        self._had_any = bool(self._chosen)

    def build(self) -> Widget:
        buttons = []
        for each in self._choices:
            lit, options = each in self._chosen, looks_of(each)
            colour = options.pop("colour", look.GOLD) if lit else look.SLATE
            symbol = (
                {"badge": options["badge"]} if "badge" in options else {"icon": "tick" if lit else "gate"}
            )
            buttons.append(
                Button(choice_name(each), partial(self._flip, each), colour, lit=lit, size=20, **symbol)
            )
        chosen = [each for each in self._choices if each in self._chosen]
        done = partial(self.finish, self._done, chosen) if chosen or self._had_any else None
        return Column(Grid(buttons, 3), Button(say("OK"), done, look.GREEN, h=60))

    def _flip(self, choice: str) -> None:
        self._chosen ^= {choice}
        self.refresh()
