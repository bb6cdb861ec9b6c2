"""The built-in cards: tick those that you own, and add them all at once."""

from functools import partial

from kivy.uix.widget import Widget

from companion import catalogue
from companion.collection import Item, Sort
from companion.common.messages import counted, joined, say
from companion.ui.collection.shelf import TABS, Shelf
from companion.ui.kit import Button, Confirm, Shell, look


class CataloguePage(Shelf):
    title = say("Tick your cards")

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
        label = say("Owned") if owned else item.id if "/" in item.id else ""
        return self.tile(item, partial(self._tick, item), label=label, ticked=item.id in self._ticked)

    def actions(self) -> list[Widget]:
        count = len(self._ticked)
        add = Button(
            joined((say("Add"), str(count or "")), " "),
            self._add if count else None,
            look.GREEN,
            icon="plus",
            name="Add",
            w=130,
        )
        return [*super().actions(), add]

    def back(self) -> None:
        if self._ticked:
            text = counted(
                "You ticked {count} card, and have not tapped Add.",
                "You ticked {count} cards, and have not tapped Add.",
                len(self._ticked),
            )
            self.app.show(Confirm(self.app, say("Leave them out?"), text, say("Leave"), self.app.back))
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
        self.app.toast(counted("{count} card added", "{count} cards added", len(self._ticked)))
