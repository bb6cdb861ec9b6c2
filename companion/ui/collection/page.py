"""The collection's page."""

from collections.abc import Callable
from functools import partial

from kivy.uix.widget import Widget

from companion.collection import Deck, Item
from companion.ui.collection.adding import offer_to_add
from companion.ui.collection.decks import DeckPage, contents
from companion.ui.collection.filing import offer_files
from companion.ui.collection.piece import PieceSheet
from companion.ui.collection.shelf import TABS, Shelf
from companion.ui.kit import Button, Column, Icon, Text, TextSheet, Tile, look


class CollectionPage(Shelf):
    title = "Collection"
    tabs = TABS | {None: "Decks"}

    def actions(self) -> list[Widget]:
        return [
            *super().actions(),
            Button("", partial(offer_files, self.app), icon="save", name="Files", w=60),
            Button("Add", self._add, look.GOLD, icon="plus", w=120),
        ]

    def tiles(self) -> list[Callable[[], Widget]]:
        if self.sort or self.words:
            return super().tiles()
        return [partial(self._deck_tile, deck) for deck in self.collection.decks()]

    def item_tile(self, item: Item) -> Widget:
        return self.tile(item, lambda: self.app.show(PieceSheet(self.app, item.piece, item)), item.copies)

    def _deck_tile(self, deck: Deck) -> Widget:
        words = Column(
            Text(deck.name, 22, align="left", display=True),
            Text(contents(deck.items), 15, look.DIM, align="left"),
            gap=0,
        )
        edit = partial(self._edit_deck, deck.name)
        return Tile(deck.name, edit, Icon("cards", look.GOLD, 56), words, orientation="horizontal", pad=10)

    def _edit_deck(self, name: str) -> None:
        deck = self.collection.deck(name) or self.collection.save_deck(name, ())
        self.app.open(DeckPage(self.app, deck))

    def _add(self) -> None:
        if self.sort:
            offer_to_add(self.app, self.sort)
        else:
            self.app.show(TextSheet(self.app, "The deck's name", self._edit_deck))
