"""Writing a card's effect: picked from patterns or typed, and read back in plain words."""

import re
from collections.abc import Callable, Sequence
from functools import partial

from kivy.uix.widget import Widget

from companion import catalogue
from companion.common.messages import Words, say, words_of
from companion.rules import Attribute
from companion.rules.effects.grammar import When
from companion.rules.effects.parser import LONGEST, EffectError, parse
from companion.rules.effects.wording import in_words
from companion.ui.collection import patterns
from companion.ui.collection.multiple_choice import SeveralSheet
from companion.ui.collection.patterns import Pattern
from companion.ui.kit import (
    Button,
    Column,
    Menu,
    NameSheet,
    NumberSheet,
    Panel,
    Row,
    Sheet,
    Shell,
    Text,
    TextSheet,
    look,
)

Done = Callable[[str], object]
_USUAL_G = (50, 100, 150, 200)


def _read_back(effect: str, on_gate: bool, size: float) -> Text:
    try:
        words = in_words(effect, on_gate=on_gate)
    except EffectError as error:
        return Text(words_of(error), size, look.GOLD)
    return Text(
        words or say("Nothing special yet. Its bonuses are added all the same."),
        size,
        look.WHITE if words else look.DIM,
    )


class EffectSheet(Sheet):
    title = say("What does it do?")
    wanted = (820, 520)

    def __init__(self, app: Shell, effect: str, done: Done, *, on_gate: bool) -> None:
        super().__init__(app)
        self._effect, self._done, self._on_gate = effect, done, on_gate

    def build(self) -> Widget:
        written = bool(self._effect)
        changes = [
            Button(say("Add a rule"), self._add, look.BLUE, icon="plus"),
            *([] if self._on_gate else [Button(say("When to play"), self._ask_window, look.BLUE)]),
            Button(say("Type it"), self._type, icon="pencil"),
        ]
        return Column(
            Panel(_read_back(self._effect, self._on_gate, 24), colour=look.NIGHT),
            Row(*changes, h=64),
            Row(
                Button(say("Remove the last"), self._remove_last if written else None, icon="rub"),
                Button(
                    say("Done"),
                    partial(self.finish, self._done, self._effect),
                    look.GREEN,
                    icon="tick",
                    size=28,
                ),
                h=64,
            ),
        )

    def _set(self, effect: str) -> None:
        try:
            parse(effect)
        except EffectError as error:
            self.app.toast(words_of(error))
            return
        self._effect = effect
        self.refresh()

    def _add(self) -> None:
        def chosen(action: Pattern) -> None:
            self._pick(say("When does that hold?"), patterns.CONDITIONS, partial(held, action))

        def held(action: Pattern, condition: Pattern) -> None:
            self._set(patterns.with_clause(self._effect, action, condition.text))

        self._pick(
            say("What happens?"), [a for a in patterns.ACTIONS if not (a.window and self._on_gate)], chosen
        )

    def _ask_window(self) -> None:
        def chosen(window: When) -> None:
            self._pick(
                say("May it always be played then?"), patterns.conditions_at(window), partial(held, window)
            )

        def held(window: When, condition: Pattern) -> None:
            self._set(patterns.with_window(self._effect, window, condition.text))

        entries = [(label, partial(chosen, window)) for window, label in patterns.WINDOWS.items()]
        self.app.show(Menu(self.app, say("When is it played?"), entries))

    def _pick(self, title: Words, among: Sequence[Pattern], then: Callable[[Pattern], object]) -> None:
        entries = [(each.label, partial(self._fill, each, then), {"size": 19}) for each in among]
        self.app.show(Menu(self.app, title, entries))

    def _fill(self, pattern: Pattern, then: Callable[[Pattern], object]) -> None:
        """Asks for each blank in turn."""
        if not (blank := re.search(r"\{(\w+)\}", pattern.text)):
            then(pattern)
            return

        def filled(value: object) -> None:
            if words := re.sub(r"[{};,]", "", str(value)):
                self._fill(pattern._replace(text=pattern.text.replace(blank[0], words)), then)

        app, name = self.app, blank[1]
        if name in patterns.NUMBERS:
            app.show(NumberSheet(app, patterns.NUMBERS[name], filled, usual=_USUAL_G, signed=name == "g"))
        elif name == "count":
            self._pick(say("For each what?"), patterns.COUNTS, lambda count: filled(count.text))
        elif name == "species":
            app.show(NameSheet(app, say("Which species?"), filled, catalogue.toy_names))
        else:
            app.show(
                SeveralSheet(
                    app, say("Which attributes?"), [*Attribute], lambda held: filled(" or ".join(held))
                )
            )

    def _remove_last(self) -> None:
        opening, clauses = patterns.clauses_of(self._effect)
        self._set(patterns.joined(opening, clauses[:-1]) if clauses else "")

    def _type(self) -> None:
        self.app.show(_Typing(self.app, self._effect, self._set, self._on_gate))


class _Typing(TextSheet):
    wanted = (860, 520)
    is_name = False

    def __init__(self, app: Shell, effect: str, done: Done, on_gate: bool) -> None:
        super().__init__(app, say("Type its rule"), done, effect, LONGEST)
        self._on_gate = on_gate

    def help_with(self, text: str) -> Widget:
        return _read_back(text, self._on_gate, 19)

    def accepts(self, text: str) -> bool:
        try:
            parse(text)
        except EffectError:
            return False  # The reason is on the screen.
        return True
