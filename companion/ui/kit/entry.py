"""Typing words and numbers, with or without a keyboard."""

from collections.abc import Callable
from functools import partial
from typing import Any

from kivy.uix.textinput import TextInput
from kivy.utils import platform

from companion.common.messages import Words, say
from companion.ui.kit import lettering, look
from companion.ui.kit.boxes import Column, Gap, Grid, Panel, Row, Stack
from companion.ui.kit.buttons import Action, Button
from companion.ui.kit.look import u
from companion.ui.kit.text import Text

_CLEAR = (0, 0, 0, 0)
_LETTERS = ("1234567890", "QWERTYUIOP", "ASDFGHJKL/", "ZXCVBNM")
_SIGNS = ("1234567890", "<>=+-,;'", ".:/?!&()", '@#%_*"\\')
_ACCENTS = ("ÁÉÍÓÚÑÜ", "ÀÈÙÇËÏ", "ÂÊÎÔÛŒ", "'-.")
_BOARDS = ((_LETTERS, "AB", "Letters"), (_SIGNS, "<+", "Signs"), (_ACCENTS, "ÁÑ", "Accents"))


def _key(text: Words, action: Action, colour: look.Colour = look.SLATE, **options: Any) -> Button:
    key = Button(text, action, colour, **options)
    key.repeats = True
    return key


class Field(Stack):
    """One line to type in."""

    def __init__(
        self,
        text: str = "",
        hint: Words = "",
        *,
        changed: Callable[[str], object] | None = None,
        entered: Action | None = None,
        longest: int = 40,
        **options: Any,
    ) -> None:
        self._hint, self._changed = hint, changed
        self._shown = Text("", 24, align="left")
        self.input = TextInput(
            text=text,
            multiline=False,
            write_tab=False,
            unfocus_on_touch=False,
            font_name=str(lettering.BODY.path),
            font_size=round(u(24)),
            padding=(u(14), u(13)),
            background_color=_CLEAR,
            input_filter=lambda typed, _: typed[: max(longest - len(self.text), 0)],
            use_bubble=False,
            use_handles=False,
            **look.sized(h=56),
        )
        well = Panel(self._shown, colour=look.NIGHT, rim=look.SLATE, pad=14)
        super().__init__(well, self.input, **{"h": 56, **options})
        self.input.bind(text=self._typed, on_text_validate=lambda _: entered and entered())
        self._show()

    @property
    def text(self) -> str:
        return str(self.input.text)

    def _typed(self, *_: object) -> None:
        self._show()
        if self._changed:
            self._changed(self.text)

    def _show(self) -> None:
        # Kivy's editor has one font, so other scripts are drawn behind it and it is made invisible.
        plain = all(font == lettering.BODY for _, font in lettering.runs(self.text, lettering.BODY))
        self.input.foreground_color = look.WHITE if plain else _CLEAR
        self.input.cursor_color = look.GOLD if plain else _CLEAR
        if self.text:
            self._shown.show("" if plain else self.text, look.WHITE)
        else:
            self._shown.show(self._hint, look.faded(look.DIM, 0.6))


class Keys(Column):
    """Letters and signs for a touch screen that has no keyboard of its own. It needs 530 units across."""

    def __init__(self, field: Field, *, capitals: bool = True, **options: Any) -> None:
        self._input, self._capitals = field.input, capitals
        if platform == "android":
            super().__init__(h=0)
            return
        super().__init__(gap=5, **{"h": 223, **options})
        self._offer(0)

    def _offer(self, board: int) -> None:
        rows = [[_key(letter, partial(self._type, letter)) for letter in row] for row in _BOARDS[board][0]]
        _, sign, name = _BOARDS[following := (board + 1) % len(_BOARDS)]
        rows[-1].insert(0, _key(sign, partial(self._offer, following), look.BLUE, name=name))
        rows[-1] += [_key("", partial(self._type, " "), name="Space", icon="space", grow=1.2)]
        rows[-1] += [_key("", self._rub, name="Rub out", icon="rub", grow=1.1)]
        self.show(*(Row(*keys, gap=5) for keys in rows))

    def _type(self, letter: str) -> None:
        self._input.delete_selection()
        starts_word = self._input.text[-1:] in ("", " ")
        self._input.insert_text(letter if starts_word and self._capitals else letter.lower())

    def _rub(self) -> None:
        if self._input.selection_text:
            self._input.delete_selection()
        else:
            self._input.do_backspace()


class NumberPad(Column):
    """Digits, with `done` called on OK. A `value` given is replaced by the first digit typed."""

    def __init__(
        self,
        done: Callable[[int], object],
        value: int | None = None,
        *,
        signed: bool = False,
        digits: int = 4,
        unit: str = "",
        **options: Any,
    ) -> None:
        self._done, self._signed, self._most, self._unit = done, signed, digits, unit
        self._typed, self._offered, self._negative = "", abs(value or 0), (value or 0) < 0
        self._shown = Text("", 44, display=True)
        sign = _key("+/\N{MINUS SIGN}", partial(self.key, "-"), name="Minus") if signed else Gap()
        rub = _key("", partial(self.key, "backspace"), name="Rub out", icon="rub")
        keys = [
            _key(d, partial(self.key, d), size=30) for d in ("1", "2", "3", "4", "5", "6", "7", "8", "9", "0")
        ]
        hundred = _key("00", partial(self.key, "00"), size=30)
        ok = _key(say("OK"), partial(self.key, "enter"), look.GREEN, size=26)
        super().__init__(
            Panel(self._shown, colour=look.NIGHT, pad=4, h=64),
            Row(
                Grid([*keys[:9], sign, keys[9], hundred], 3, gap=8, grow=3),
                Column(rub, ok, gap=8),
                gap=8,
            ),
            **options,
        )
        self._show()

    @property
    def value(self) -> int:
        return (-1 if self._negative else 1) * int(self._typed or self._offered)

    def key(self, name: str) -> bool:
        if name == "enter":
            self._done(self.value)
            return True
        if name == "backspace":
            self._typed, self._offered = (self._typed or str(self._offered))[:-1], 0
        elif name == "-" and self._signed:
            self._negative = not self._negative
        elif name.isdecimal():
            self._typed = str(int(self._typed + name))[: self._most]
        else:
            return False
        self._show()
        return True

    def _show(self) -> None:
        sign = "\N{MINUS SIGN}" if self._negative else ""
        self._shown.show(
            f"{sign}{abs(self.value)} {self._unit}".strip(), look.GOLD if self._typed else look.DIM
        )
