"""Pieces laid out as tiles, with tabs and a search."""

from collections.abc import Callable
from functools import partial

from kivy.uix.widget import Widget

from companion.collection import Collection, Item, Sort
from companion.collection.sorts import summary
from companion.rules import Bakugan
from companion.ui.kit import (
    Badge,
    Button,
    Column,
    Gap,
    Grid,
    Icon,
    Page,
    PictureView,
    Shell,
    Tabs,
    Text,
    TextSheet,
    Tile,
    look,
    pager,
)
from companion.ui.kit.buttons import Action

TABS: dict[object, str] = dict(zip(Sort, ("Bakugan", "Gates", "Abilities", "Support"), strict=True))
_ICONS = {
    Sort.GATE: ("card", look.GOLD),
    Sort.ABILITY: ("bolt", look.BLUE),
    Sort.SUPPORT: ("star", look.GREEN),
}
_ROW = 84
_AROUND_THE_ROWS = 210


def likeness(collection: Collection, item: Item, side: float) -> Widget:
    if (picture := collection.looks.portrait(item.id)) is not None:
        return PictureView(picture, w=side, h=side)
    if isinstance(item.piece, Bakugan):
        return Badge(item.piece.attribute, side)
    return Icon(*_ICONS[item.sort], side)


class Shelf(Page):
    tabs = TABS

    def __init__(self, app: Shell) -> None:
        super().__init__(app)
        self.collection = Collection(app.store)
        self.sort: Sort | None = Sort.BAKUGAN
        self.words, self._first = "", 0

    def tiles(self) -> list[Callable[[], Widget]]:
        """A maker for each tile, so that only those on show are made."""
        items = self.collection.items(self.words, None if self.words else self.sort)
        return [partial(self.item_tile, item) for item in items]

    def item_tile(self, item: Item) -> Widget:
        raise NotImplementedError

    def tile(self, item: Item, action: Action, count: int, *, lit: bool = False) -> Widget:
        words = Column(
            Text(item.piece.name, 22, align="left", display=True),
            Text(summary(item.piece), 15, look.DIM, align="left"),
            gap=0,
        )
        return Tile(
            item.piece.name,
            action,
            likeness(self.collection, item, 64),
            words,
            Text(f"x{count}", 22, look.GOLD, display=True, w=44) if count > 1 else None,
            Icon("tick", look.GOLD) if lit else None,
            orientation="horizontal",
            rim=look.GOLD if lit else None,
            pad=10,
        )

    def actions(self) -> list[Widget]:
        ask = partial(self.app.show, TextSheet(self.app, "Search", self._search, self.words))
        return [Button("", ask, look.GOLD if self.words else look.SLATE, icon="search", name="Search", w=60)]

    def build(self) -> Widget:
        columns = 1 if look.portrait() else 3
        room = columns * int((self.height / look.u(1) - _AROUND_THE_ROWS) / (_ROW + 8))
        tiles = self.tiles()
        self._first = min(self._first, max(len(tiles) - 1, 0)) // room * room
        tabs = Tabs(self.tabs, False if self.words else self.sort, self.turn_to)
        if not tiles:
            empty = f"Nothing mentions {self.words}" if self.words else "Nothing here yet"
            learning = Text("Tap Add, or just play: cards and toys that you name in a game are kept.", h=70)
            return Column(tabs, Gap(), Text(empty, 30, look.DIM, display=True, h=60), learning, Gap())
        grid = Grid([make() for make in tiles[self._first :][:room]], columns, row=_ROW, gap=8)
        return Column(tabs, grid, Gap(), pager(self._first, room, len(tiles), self._page), gap=4)

    def turn_to(self, sort: object) -> None:
        self.sort = sort if isinstance(sort, Sort) else None
        self._search("")

    def _search(self, words: str) -> None:
        self.words = words
        self._page(0)

    def _page(self, first: int) -> None:
        self._first = first
        self.refresh()
