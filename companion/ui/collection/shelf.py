"""Pieces laid out as cards, a screenful at a time, with a search, filters and an order."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from kivy.uix.widget import Widget

from companion.collection import Collection, Item, Sort
from companion.collection.browsing import FAMILIES, OTHER, Order, card_set, family, orders
from companion.common.messages import Words, say
from companion.presenter.pieces import SUPPORT_ICONS
from companion.rules import SupportKind
from companion.ui.collection.multiple_choice import choice_name
from companion.ui.collection.tiles import PieceTile
from companion.ui.kit import (
    Button,
    Column,
    Gap,
    Grid,
    Menu,
    Page,
    Row,
    Shell,
    Tabs,
    Text,
    TextSheet,
    look,
    page_start,
    pager,
)
from companion.ui.kit.buttons import Action

TABS: dict[object, Words] = dict(
    zip(Sort, ("Bakugan", say("Gates"), say("Abilities"), say("Support")), strict=True)
)
_LEAST_ROW, _GAP, _BAR = 176, 10, 52
_MARGINS = 94  # The page's own, and its heading.


class Shelf(Page):
    tabs = TABS  # With none, it keeps to one sort.

    def __init__(self, app: Shell, sort: Sort = Sort.BAKUGAN) -> None:
        super().__init__(app)
        self.collection = Collection(app.store)
        self.sort: Sort | None = sort
        self.words, self.first = "", 0
        self._family = self._set = ""
        self._order: Order | None = None

    def stock(self) -> list[Item]:
        """All that the tab or the search gives."""
        return self.collection.items(self.words, None if self.words and self.tabs else self.sort)

    def item_tile(self, item: Item) -> Widget:
        raise NotImplementedError

    def when_empty(self) -> Widget:
        return Gap()

    def tile(self, item: Item, action: Action | None, **options: Any) -> Widget:
        best_for = self._order.attribute if self._order else ""
        return PieceTile(
            item.piece, self.collection.looks.portrait(item.id), action, marked=best_for, **options
        )

    def filtered(self, stock: Sequence[Item]) -> list[Item]:
        found = [
            item
            for item in stock
            if self._family in ("", family(item.piece)) and self._set in ("", card_set(item.piece))
        ]
        key = self._order.key if self._order else None
        return sorted(found, key=lambda item: key(item.piece)) if key else found

    def actions(self) -> list[Widget]:
        if self.words:
            return [
                Button(self.words, partial(self._search, ""), look.BLUE, icon="close", name="Show all", w=150)
            ]
        ask = partial(self.app.show, TextSheet(self.app, say("A name, a number or any word"), self._search))
        return [Button("", ask, icon="search", name="Search", w=60)]

    def tab_bar(self) -> Widget | None:
        return Tabs(self.tabs, False if self.words else self.sort, self.turn_to) if self.tabs else None

    def build(self) -> Widget:
        stock, tall = self.stock(), look.portrait()
        if not stock:
            nothing = Text(say("Nothing mentions {words}", words=self.words), 30, look.DIM, display=True)
            return Column(self.tab_bar(), nothing if self.words else self.when_empty())
        items, columns = self.filtered(stock), 4 if tall else 7
        bars = bool(self.tabs) + 1 + tall
        rows = int((self.height / look.u(1) - _MARGINS - bars * (_BAR + _GAP) + _GAP) / (_LEAST_ROW + _GAP))
        room = columns * max(rows, 1)
        self.first = page_start(self.first, room, len(items))
        tiles = [self.item_tile(item) for item in items[self.first :][:room]]
        cards = Grid([*tiles, *(Gap() for _ in range(room - len(tiles)))], columns, gap=_GAP)
        none = Text(say("None like that. Tap the lit button to see them all."), 24, look.DIM)
        chips, menus = self._chips(), self._menus(stock)
        pages = pager(self.first, room, len(items), self.turn_page) if len(items) > room else Gap()
        foot = (
            [Row(*chips, Gap(), *menus[:-1], h=_BAR, gap=6), Row(*menus[-1:], pages, h=_BAR)]
            if tall
            else [Row(*chips, Gap(w=4), *menus, Gap(w=4), pages, h=_BAR, gap=6)]
        )
        return Column(self.tab_bar(), cards if items else none, *foot, gap=_GAP)

    def turn_to(self, sort: object) -> None:
        self.sort = sort if isinstance(sort, Sort) else None
        self._search("")

    def turn_page(self, first: int) -> None:
        self.first = first
        self.refresh()

    def _chips(self) -> list[Widget]:
        """A search is of every sort, so it has no families."""
        if not self.sort or (self.words and self.tabs):
            return []
        return [self._chip(name) for name in FAMILIES[self.sort]]

    def _chip(self, name: str) -> Widget:
        lit = name == self._family
        words: Words = ""
        colour, options = look.GOLD if lit else look.SLATE, dict[str, Any](w=58, size=22)
        if self.sort is Sort.BAKUGAN:
            options |= {"badge": name, "size": 16}
        elif self.sort is Sort.SUPPORT:
            options |= {"icon": SUPPORT_ICONS[SupportKind(name)]}
        else:
            words, options = choice_name(name), {"w": 80, "size": 17}
            colour = look.SLATE if name == OTHER else look.CARDS[name]
            colour = look.mix(colour, look.NIGHT, 0.6) if self._family and not lit else colour
        choose = partial(self._choose, "_family", "" if lit else name)
        return Button(words, choose, colour, lit=lit, name=f"Only {name}", **options)

    def _menus(self, stock: Sequence[Item]) -> list[Widget]:
        if not self.sort:
            return []
        sets = sorted({card_set(item.piece) for item in stock} - {""})
        by_set = [(say("Set {name}", name=name), partial(self._choose, "_set", name)) for name in sets]
        by_order = [
            (each.called, partial(self._choose, "_order", each), {"badge": each.attribute})
            for each in orders(self.sort)
        ]
        ask_set = partial(
            self.app.show, Menu(self.app, say("Which set? It is after the / on a card"), by_set)
        )
        ask_order = partial(self.app.show, Menu(self.app, say("In what order?"), by_order))
        small: dict[str, Any] = {"size": 17, "icon": "filter", "name": say("Set"), "w": 116}
        chosen = Button(self._set, partial(self._choose, "_set", ""), look.GOLD, lit=True, **small)
        return [
            *([chosen] if self._set else [Button(say("Set"), ask_set, **small)] if len(sets) > 1 else []),
            Button(
                self._order.called if self._order else by_order[0][0],
                ask_order,
                icon="sort",
                size=17,
                name="Order",
                w=190,
            ),
        ]

    def _choose(self, what: str, value: object) -> None:
        setattr(self, what, value)
        self.turn_page(0)

    def _search(self, words: str) -> None:
        self.words, self._family, self._set, self._order = words, "", "", None
        self.turn_page(0)
