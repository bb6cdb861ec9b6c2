"""Finding a card by its name or number, among the players' own and then the built-in ones."""

from collections.abc import Callable
from functools import partial
from typing import Generic, TypeVar

from kivy.uix.widget import Widget

from companion import catalogue
from companion.collection import Collection
from companion.rules import AbilityCard, GateCard
from companion.rules.pieces import Piece
from companion.ui.kit import Button, Column, Field, Gap, Grid, Keys, Sheet, Shell, Text, look

_C = TypeVar("_C", GateCard, AbilityCard)


class FindSheet(Sheet, Generic[_C]):
    title = "Find a card"
    wanted = (900, 860)

    def __init__(self, app: Shell, kind: type[_C], found: Callable[[_C], object]) -> None:
        super().__init__(app)
        self._kind: type[_C] = kind
        self._found: Callable[[_C], object] = found
        self._words = ""

    def build(self) -> Widget:
        field = Field(self._words, "Its name, or the number on it", changed=self._search)
        field.input.focus = True
        self._results = Column()
        self._search(self._words)
        return Column(field, self._results, Keys(field))

    def _search(self, words: str) -> None:
        self._words = words
        columns, rows = (2, 6) if look.portrait() else (4, 3)
        own: list[Piece] = [item.piece for item in Collection(self.app.store).items(words)]
        cards = [card for card in (*own, *catalogue.search(words)) if isinstance(card, self._kind)]
        cards = cards[: columns * rows]
        buttons = [
            Button(
                card.name, partial(self.finish, self._found, card), look.BLUE, note=card.number or "", size=18
            )
            for n, card in enumerate(cards)
            if card not in cards[:n]
        ]
        nothing = Text("No such card here. Close this and type its numbers.", colour=look.DIM)
        self._results.show(
            Grid(buttons, columns, row=56 + 10 * look.portrait(), gap=6) if buttons else nothing,
            Gap() if buttons else None,
        )
