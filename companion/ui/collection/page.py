"""The collection's page."""

from functools import partial

from kivy.uix.widget import Widget

from companion.collection import Item, Sort
from companion.common.messages import say
from companion.ui.collection.adding import add_buttons, offer_to_add
from companion.ui.collection.decks import DeckPage, deck_tile
from companion.ui.collection.import_export import offer_files
from companion.ui.collection.piece import PieceSheet
from companion.ui.collection.shelf import TABS, Shelf
from companion.ui.collection.tiles import EmptySlot
from companion.ui.collection.wishes import WishPage
from companion.ui.kit import Button, Column, Gap, Text, TextSheet, look, paged_grid
from companion.ui.kit.wording import shown


class CollectionPage(Shelf):
    title = say("Collection")
    tabs = TABS | {None: say("Decks")}

    def actions(self) -> list[Widget]:
        return [
            *super().actions(),
            Button("", self._wishes, icon="heart", name="Wish list", w=60),
            Button("", partial(offer_files, self.app), icon="folder", name="Files", w=60),
            Button(say("Add"), self._add, look.GOLD, icon="plus", w=110),
        ]

    def build(self) -> Widget:
        return super().build() if self.sort or self.words else Column(self.tab_bar(), self._decks())

    def item_tile(self, item: Item) -> Widget:
        label = f"\N{MULTIPLICATION SIGN}{item.copies}" * (item.copies > 1)
        return self.tile(item, lambda: self.app.show(PieceSheet(self.app, item.piece, item)), label=label)

    def when_empty(self) -> Widget:
        assert self.sort
        return add_buttons(
            self.app, self.sort, say("Or just play: cards and toys that you name in a game are kept.")
        )

    def _decks(self) -> Widget:
        decks = self.collection.decks()
        if not decks:
            words = Text(say("A deck is the toys and cards that you bring to a game."), 24, h=70)
            return Column(
                Gap(), EmptySlot(say("A new deck"), look.GOLD, self._add, w=170, h=240), words, Gap()
            )

        def tiles(shown: slice) -> list[Widget]:
            return [deck_tile(self.app, deck, partial(self._edit_deck, deck.name)) for deck in decks[shown]]

        return paged_grid(
            len(decks), (1, 4) if look.portrait() else (2, 2), self.first, tiles, self.turn_page
        )

    def _wishes(self) -> None:
        self.app.open(WishPage(self.app, self.sort or Sort.BAKUGAN))

    def _edit_deck(self, name: str) -> None:
        deck = self.collection.deck(name) or self.collection.save_deck(name, ())
        self.app.open(DeckPage(self.app, deck.name))

    def _add(self) -> None:
        if self.sort:
            offer_to_add(self.app, self.sort)
        else:
            self.app.show(
                TextSheet(
                    self.app,
                    say("The deck's name"),
                    lambda name: self._edit_deck(name or shown(say("My deck"))),
                )
            )
