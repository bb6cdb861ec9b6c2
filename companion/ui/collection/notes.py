"""A piece's own columns: condition, price, notes, and whatever else its collector keeps."""

from collections.abc import Callable
from functools import partial
from typing import Any

from kivy.uix.widget import Widget

from companion.collection import Collection
from companion.collection.own_columns import LONGEST_CELL, LONGEST_HEADING, USUAL_HEADINGS, Own, changed
from companion.common.messages import Words, say
from companion.rules.pieces import plain
from companion.ui.kit import Button, Column, Icon, Scroll, Sheet, Shell, Text, TextSheet, Tile, look
from companion.ui.kit.buttons import Action
from companion.ui.kit.wording import shown

_MOST_SHOWN = 3
_LETTERS_A_LINE = 40


def notes_tile(own: Own, action: Action, **options: Any) -> Widget:
    lines: list[Words] = [f"{heading}: {' '.join(cell.split())}" for heading, cell in own.items()]
    if len(lines) > _MOST_SHOWN:
        lines[_MOST_SHOWN - 1 :] = [say("and {count} more", count=len(lines) - _MOST_SHOWN + 1)]
    texts = [Text(line, 18, align="left") for line in lines]
    return Tile(
        "My notes",
        action,
        Column(*texts, gap=0) if texts else Text(say("Condition, price, notes"), 18, look.DIM, align="left"),
        Icon("pencil", look.DIM),
        orientation="horizontal",
        colour=look.NIGHT,
        pad=10,
        h=max(22 + 24 * len(lines), 54),
        **options,
    )


class NotesSheet(Sheet):
    """It offers every column that any piece has."""

    title = say("My notes")

    def __init__(self, app: Shell, own: Own, keep: Callable[[Own], object]) -> None:
        super().__init__(app)
        self._own, self._keep = own, keep
        self._others = Collection(app.store).own_headings()

    def actions(self) -> list[Widget]:
        ask = TextSheet(self.app, say("What is the column called?"), self._ask, longest=LONGEST_HEADING)
        return [
            Button(say("New column"), partial(self.app.show, ask), look.BLUE, icon="plus", size=19, w=180)
        ]

    def build(self) -> Widget:
        headings: dict[str, str] = {}
        for heading in (*self._own, *self._others, *map(shown, USUAL_HEADINGS)):
            headings.setdefault(plain(heading), heading)
        rows = list(map(self._row, headings.values()))
        self.wanted = (760, 96 + sum(row.height / look.u(1) + 8 for row in rows))
        return Scroll(*rows, gap=8)

    def _row(self, heading: str) -> Widget:
        cell = self._own.get(heading, "")
        lines = sum(1 + len(line) // _LETTERS_A_LINE for line in cell.splitlines())
        return Tile(
            heading,
            partial(self._ask, heading),
            Text(heading, 20, look.GOLD if cell else look.DIM, align="left", display=True, w=170),
            Text(cell, 20, align="left"),
            Icon("pencil", look.DIM),
            orientation="horizontal",
            colour=look.WELL,
            pad=10,
            h=max(24 + 25 * min(lines, 16), 60),
        )

    def _ask(self, heading: str) -> None:
        if heading:
            cell = next((cell for each, cell in self._own.items() if plain(each) == plain(heading)), "")
            sheet = TextSheet(
                self.app, heading, partial(self._set, heading, cell), " ".join(cell.split()), LONGEST_CELL
            )
            sheet.is_name = False
            self.app.show(sheet)

    def _set(self, heading: str, was: str, cell: str) -> None:
        if cell != " ".join(was.split()):  # The editor has one line, and must not flatten a note unasked.
            self._own = changed(self._own, {heading: cell})
            self._keep(self._own)
        self.refresh()
