"""Building a deck: a tap puts a piece in or takes it out, and is saved at once."""

from collections import Counter
from collections.abc import Sequence
from functools import partial

from kivy.uix.widget import Widget

from companion.collection import Deck, Item, Sort
from companion.ui.collection.shelf import TABS, Shelf
from companion.ui.kit import Button, Confirm, Shell, look


def contents(items: Sequence[Item]) -> str:
    counts = Counter(item.sort for item in items)
    return ", ".join(f"{TABS[sort]} {counts[sort]}" for sort in Sort if counts[sort]) or "Empty"


class DeckPage(Shelf):
    def __init__(self, app: Shell, deck: Deck) -> None:
        super().__init__(app)
        self.title, self._deck = deck.name, deck

    def actions(self) -> list[Widget]:
        confirm = Confirm(
            self.app, "Remove this deck?", "Its pieces stay in the collection.", "Remove", self._remove
        )
        remove = Button(
            "", partial(self.app.show, confirm), look.RED, icon="bin", name="Remove the deck", w=60
        )
        return [*super().actions(), remove]

    def build(self) -> Widget:
        counts: Counter[object] = Counter(item.sort for item in self._deck.items)
        self.tabs = {sort: f"{name} {counts[sort]}" for sort, name in TABS.items()}
        return super().build()

    def item_tile(self, item: Item) -> Widget:
        held = sum(each.id == item.id for each in self._deck.items)
        return self.tile(
            item, partial(self._hold, item, (held + 1) % (item.copies + 1)), held, lit=bool(held)
        )

    def _hold(self, item: Item, count: int) -> None:
        others = [each for each in self._deck.items if each.id != item.id]
        self._deck = self.collection.save_deck(self._deck.name, [*others, *[item] * count])
        self.refresh()

    def _remove(self) -> None:
        self.collection.remove_deck(self._deck.name)
        self.app.back()
