"""The built-in cards: tick those that you own, and add them all at once."""

from functools import partial

from kivy.uix.widget import Widget

from companion import catalogue
from companion.collection import Item, Sort
from companion.ui.collection.shelf import TABS, Shelf
from companion.ui.kit import Button, Confirm, Shell, look
from companion.ui.words import counted


class CataloguePage(Shelf):
    title = "Tick your cards"

    def __init__(self, app: Shell, sort: Sort) -> None:
        super().__init__(app, sort)
        self.tabs = {each: TABS[each] for each in Sort if each.is_card}
        self._ticked: dict[str, Item] = {}

    def stock(self) -> list[Item]:
        """An item's id is its card's number."""
        found = (Item(card.number or "", card) for card in catalogue.search(self.words))
        return [item for item in found if self.words or item.sort is self.sort]

    def item_tile(self, item: Item) -> Widget:
        owned = any(
            getattr(each.piece, "number", "") == item.id for each in self.collection.namesakes(item.piece)
        )
        label = "Owned" if owned else item.id if "/" in item.id else ""
        return self.tile(item, partial(self._tick, item), label=label, ticked=item.id in self._ticked)

    def actions(self) -> list[Widget]:
        count = len(self._ticked)
        add = Button(
            f"Add {count or ''}".strip(),
            self._add if count else None,
            look.GREEN,
            icon="plus",
            name="Add",
            w=130,
        )
        return [*super().actions(), add]

    def back(self) -> None:
        if self._ticked:
            text = f"You ticked {counted(len(self._ticked), 'card')}, and have not tapped Add."
            self.app.show(Confirm(self.app, "Leave them out?", text, "Leave", self.app.back))
        else:
            super().back()

    def _tick(self, item: Item) -> None:
        if not self._ticked.pop(item.id, None):
            self._ticked[item.id] = item
        self.refresh()

    def _add(self) -> None:
        with self.app.store.writing():
            for item in self._ticked.values():
                self.collection.add(item.piece)
        self.app.back()
        self.app.toast(f"{counted(len(self._ticked), 'card')} added")
