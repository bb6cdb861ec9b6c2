"""The wish list: pieces that are wanted and not owned."""

from functools import partial

from kivy.uix.widget import Widget

from companion import catalogue
from companion.collection import Item, Sort
from companion.collection.sorts import identity
from companion.common.messages import say
from companion.rules import AbilityCard, Bakugan, GateCard, SupportKind, SupportPiece
from companion.rules.pieces import Piece
from companion.ui.collection.piece import PieceSheet
from companion.ui.collection.shelf import TABS, Shelf
from companion.ui.kit import Button, Column, Icon, NameSheet, Shell, Text, look


class WishPage(Shelf):
    title = say("Wish list")

    def stock(self) -> list[Item]:
        return self.collection.items(self.words, None if self.words else self.sort, wanted=True)

    def actions(self) -> list[Widget]:
        return [*super().actions(), Button(say("Wish"), self._add, look.GOLD, icon="plus", name="Add", w=120)]

    def item_tile(self, item: Item) -> Widget:
        return self.tile(item, lambda: self.app.show(PieceSheet(self.app, item.piece, item)))

    def when_empty(self) -> Widget:
        words = Text(say("Keep the pieces that you are looking for here."), 28, look.DIM, display=True, h=110)
        return Column(Icon("heart", look.SLATE, 170, h=None), words)

    def _add(self) -> None:
        assert self.sort
        if self.sort.is_card:
            self.app.open(_CardWishes(self.app, self.sort))
        else:
            names = partial(catalogue.toy_names, kind=self.sort.value)
            self.app.show(NameSheet(self.app, say("What is it called?"), self._named, names))

    def _named(self, name: str) -> None:
        if name:
            toy = Bakugan.blank(0)
            piece: Piece = (
                Bakugan(name, toy.attribute, toy.g, unknown=toy.unknown)
                if self.sort is Sort.BAKUGAN
                else SupportPiece(name, catalogue.support_kind(name) or SupportKind.TRAP)
            )
            self.app.show(PieceSheet(self.app, piece, wanted=True))


class _CardWishes(Shelf):
    """The catalogue, in which a tap makes a wish or takes it back."""

    title = say("Tick the cards that you want")

    def __init__(self, app: Shell, sort: Sort) -> None:
        super().__init__(app, sort)
        self.tabs = {each: TABS[each] for each in Sort if each.is_card}

    def stock(self) -> list[Item]:
        found = (Item(card.number or "", card) for card in catalogue.search(self.words))
        return [item for item in found if self.words or item.sort is self.sort]

    def actions(self) -> list[Widget]:
        return [*super().actions(), Button("", self._type_in, icon="pencil", name="Type it in", w=60)]

    def item_tile(self, item: Item) -> Widget:
        wishes = self.collection.namesakes(item.piece, wanted=True)
        wish = next((each for each in wishes if identity(each.piece) == identity(item.piece)), None)
        label = say("Owned") if self.collection.find(item.piece) else item.id if "/" in item.id else ""
        return self.tile(item, partial(self._tick, item.piece, wish), label=label, ticked=bool(wish))

    def _tick(self, card: Piece, wish: Item | None) -> None:
        if not wish:
            self.collection.add(card, wanted=True)
        elif wish.own:  # Its notes are not to go at one tap.
            self.app.show(PieceSheet(self.app, card, wish))
        else:
            self.collection.remove(wish)
        self.refresh()

    def _type_in(self) -> None:
        card = GateCard(Sort.GATE.label) if self.sort is Sort.GATE else AbilityCard(Sort.ABILITY.label)
        self.app.back()
        self.app.show(PieceSheet(self.app, card, wanted=True))
