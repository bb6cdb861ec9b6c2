"""Building a deck in the slots that its game asks for. Every change is saved at once."""

from collections.abc import Callable, Sequence
from functools import partial

from kivy.uix.widget import Widget

from companion.club import Roster
from companion.collection import Collection, Deck, Item, Sort
from companion.collection.slots import Format, Layout, Place, Slot, laid_out
from companion.common.messages import Words, ended, joined, say, sentence
from companion.rules.pieces import called, plain
from companion.ui.collection.adding import add_buttons, offer_to_add
from companion.ui.collection.shelf import TABS, Shelf
from companion.ui.collection.tiles import EmptySlot, PieceTile
from companion.ui.kit import (
    Button,
    Column,
    Confirm,
    Gap,
    Grid,
    Icon,
    Likeness,
    Menu,
    Page,
    Panel,
    Row,
    Scroll,
    Shell,
    Text,
    TextSheet,
    Tile,
    look,
)
from companion.ui.kit.buttons import Action

_FORMATS = "deck formats"  # The preference that holds each deck's game, where its owner has chosen one.
_COLUMNS, _CARD = 4, 168
_MOST_SHOWN, _MOST_FAULTS = 9, 2


def _format(app: Shell, deck: Deck) -> Format:
    chosen = app.preferences.get(_FORMATS, {}).get(plain(deck.name))
    return Format(chosen) if chosen in tuple(Format) else Format.likeliest(deck.items)


def _verdict(layout: Layout, format: Format) -> tuple[str, Words, look.Colour]:
    """Its icon, words and colour."""
    if layout.ready:
        return "tick", say("Ready for {game}!", game=format.called), look.GREEN
    more = len(layout.faults) - _MOST_FAULTS
    said = [ended(sentence(each)) for each in layout.faults[:_MOST_FAULTS]] + [
        say("And {more} more.", more=more)
    ] * (more > 0)
    said += [say("Missing: {names}.", names=joined(layout.missing))] * bool(layout.missing)
    return "warning", joined(said, " "), look.RED if layout.faults else look.GOLD


def deck_tile(app: Shell, deck: Deck, action: Action) -> Widget:
    looks, format = Collection(app.store).looks, _format(app, deck)
    layout = laid_out(deck.items, format)
    icon, words, colour = _verdict(layout, format)
    items = [deck.items[slot.at] for slot in layout.slots if slot.at is not None][:_MOST_SHOWN]
    pieces = [Likeness(item.piece, looks.portrait(item.id)) for item in items]
    return Tile(
        deck.name,
        action,
        Text(deck.name, 26, align="left", display=True, h=34),
        Row(*pieces, *(Gap() for _ in range(_MOST_SHOWN - len(pieces))), gap=4),
        Row(
            Icon(icon, colour, 24),
            Text(
                words if layout.ready else say("Not ready for {game} yet", game=format.called),
                18,
                colour,
                align="left",
            ),
            h=28,
        ),
        gap=4,
    )


class DeckPage(Page):
    def __init__(self, app: Shell, name: str) -> None:
        super().__init__(app)
        self.title = name
        self._name, self._collection = name, Collection(app.store)

    @property
    def _deck(self) -> Deck:
        return self._collection.deck(self._name) or Deck(self._name, ())

    def actions(self) -> list[Widget]:
        app, format = self.app, _format(self.app, self._deck)
        games = [(each.called, partial(self._keep_format, each), {"lit": each is format}) for each in Format]
        rename = TextSheet(app, say("The deck's name"), self._rename, self._name)
        confirm = Confirm(
            app,
            say("Remove this deck?"),
            say("Its pieces stay in the collection."),
            say("Remove"),
            self._remove,
        )
        ask = partial(app.show, Menu(app, say("Which game is it for?"), games))
        return [
            Button(format.called, ask, look.BLUE, name="Game", size=19, w=156),
            Button("", partial(app.show, rename), icon="pencil", name="Rename", w=56),
            Button("", partial(app.show, confirm), look.RED, icon="bin", name="Remove the deck", w=56),
        ]

    def build(self) -> Widget:
        deck = self._deck
        layout = laid_out(deck.items, format := _format(self.app, deck))
        icon, words, colour = _verdict(layout, format)
        verdict = Panel(
            Icon(icon, colour, 32),
            Text(words, 22, look.mix(colour, look.WHITE, 0.3), align="left"),
            orientation="horizontal",
            colour=look.NIGHT,
            rim=colour,
            lit=layout.ready,
            pad=8,
            h=84 if look.portrait() else 58,
        )
        groups = [self._group(sort, deck.items, layout.slots) for sort in Sort]
        if not look.portrait():
            pairs = groups[::2], groups[1::2]
            groups = [
                Row(*pair, h=max(each.height for each in pair) / look.u(1))
                for pair in zip(*pairs, strict=True)
            ]
        return Column(verdict, Scroll(*groups, gap=8))

    def _group(self, sort: Sort, items: Sequence[Item], slots: Sequence[Slot]) -> Widget:
        cells = [self._cell(slot, items) for slot in slots if slot.place.sort is sort]
        if not any(slot.spare for slot in slots if slot.place.sort is sort):
            anything = partial(self._pick, Place.for_any(sort), None)
            cells.append(
                EmptySlot(say("One more") if cells else say("If you like"), look.DIM, anything, needed=False)
            )
            cells[-1].name = f"Add: any {sort.label}"
        grid = Grid(cells, _COLUMNS, row=_CARD, gap=8)
        heading = Text(TABS[sort], 19, look.DIM, align="left", display=True, h=24)
        high = grid.height / look.u(1) + 44
        return Panel(heading, grid, colour=look.WELL, pad=8, gap=4, h=high, pos_hint={"top": 1})

    def _cell(self, slot: Slot, items: Sequence[Item]) -> Widget:
        place, at = slot.place, slot.at
        if at is None:
            colour = look.CARDS[place.limit.kinds[0]] if place.limit.kinds else look.WHITE
            return EmptySlot(sentence(place.limit.noun()), colour, partial(self._pick, place, None))
        entries = [
            (say("Swap it"), partial(self._pick, place, at), {"icon": "again"}),
            (say("Take it out"), partial(self._put, at, None), {"icon": "minus"}),
        ]
        item = items[at]
        return PieceTile(
            item.piece,
            self._collection.looks.portrait(item.id),
            lambda: self.app.show(Menu(self.app, called(item.piece.name), entries)),
            label="" if not slot.spare else say("No slot") if place.limit.most is None else say("Too many"),
            rim=look.RED if slot.spare else None,
        )

    def _pick(self, place: Place, at: int | None) -> None:
        others = [item for n, item in enumerate(self._deck.items) if n != at]
        self.app.open(_PickPage(self.app, place, others, partial(self._put, at)))

    def _put(self, at: int | None, item: Item | None) -> None:
        items = list(self._deck.items)
        at = len(items) if at is None else at
        items[at : at + 1] = [item] if item else []
        self._collection.save_deck(self._name, items)
        self.refresh()

    def _keep_format(self, format: Format | None, name: str = "") -> None:
        chosen = self.app.preferences.get(_FORMATS, {})
        chosen.pop(plain(self._name), None)
        self.title = self._name = name or self._name
        self.app.preferences.set(_FORMATS, chosen | ({plain(self._name): format} if format else {}))
        self.refresh()

    def _rename(self, name: str) -> None:
        deck, format = self._deck, _format(self.app, self._deck)
        with self.app.store.writing():
            name, roster = (
                self._collection.rename_deck(deck.name, name or deck.name).name,
                Roster(self.app.store),
            )
            roster.follow_deck(deck.name, name)
            if plain(name) != plain(deck.name) and roster.find(name):
                roster.give_deck(name, name)
            self._keep_format(format, name)

    def _remove(self) -> None:
        self._collection.remove_deck(self._name)
        self._keep_format(None)
        self.app.back()


class _PickPage(Shelf):
    """The pieces that fit one slot. Those whose every copy is among the `others` cannot be picked."""

    def __init__(
        self, app: Shell, place: Place, others: Sequence[Item], picked: Callable[[Item], object]
    ) -> None:
        super().__init__(app, place.sort)
        self.title, self.tabs = say("Which {noun}?", noun=place.limit.noun()), {}
        self._place, self._others, self._picked = place, [item.id for item in others], picked

    def stock(self) -> list[Item]:
        return list(filter(self._place.takes, super().stock()))

    def actions(self) -> list[Widget]:
        add = Button(
            "", partial(offer_to_add, self.app, self._place.sort), look.GOLD, icon="plus", name="Add", w=60
        )
        return [*super().actions(), add]

    def when_empty(self) -> Widget:
        return add_buttons(
            self.app,
            self._place.sort,
            say("Your collection has no {noun} yet.", noun=self._place.limit.noun()),
        )

    def item_tile(self, item: Item) -> Widget:
        free = item.copies > self._others.count(item.id)
        return self.tile(
            item, partial(self._take, item) if free else None, label="" if free else say("In the deck")
        )

    def _take(self, item: Item) -> None:
        self._picked(item)
        self.app.back()
