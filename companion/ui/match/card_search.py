"""Finding a card by its name or number. Nothing in the list tells whether a player holds it."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Generic, TypeVar

from kivy.uix.widget import Widget

from companion import catalogue
from companion.catalogue import Card
from companion.collection import Collection
from companion.rules import AbilityCard, GateCard
from companion.rules.pieces import Piece, plain
from companion.ui.kit import (
    Bonuses,
    Column,
    Field,
    Gap,
    Grid,
    Keys,
    Likeness,
    PictureView,
    Row,
    Sheet,
    Shell,
    Text,
    Tile,
    colour_of,
    look,
)
from companion.ui.kit.buttons import Action
from models.pictures import Picture

_C = TypeVar("_C", GateCard, AbilityCard)


class FindSheet(Sheet, Generic[_C]):
    """Among the `listed` cards, the collection and the catalogue."""

    title = "Find the card"
    wanted = (940, 900)

    def __init__(
        self,
        app: Shell,
        kind: type[_C],
        found: Callable[[_C], object],
        listed: Sequence[Piece] = (),
    ) -> None:
        super().__init__(app)
        self._kind: type[_C] = kind
        self._found: Callable[[_C], object] = found
        self._listed, self._words = listed, ""

    def build(self) -> Widget:
        field = Field(self._words, "Its name, or the number on it", changed=self._search)
        field.input.focus = True
        self._results = Column()
        self._search(self._words)
        return Column(field, self._results, Keys(field))

    def _matching(self, words: str) -> list[_C]:
        """A deck's card hides its namesake in the catalogue, whose numbers its owner may have corrected."""
        listed = [card for card in self._listed if any(words in name for name in card.plain_names)]
        own = [item.piece for item in Collection(self.app.store).items(words)]
        cards: list[_C] = []
        for group in (listed, own, catalogue.search(words)):
            hidden = [card.names for card in cards]
            for card in group:
                if isinstance(card, self._kind) and card not in cards and card.names not in hidden:
                    cards.append(card)
        return sorted(
            cards, key=lambda card: (not any(n.startswith(words) for n in card.plain_names), plain(card.name))
        )

    def _search(self, words: str) -> None:
        self._words = words
        columns, rows = (3, 3) if look.portrait() else (6, 1)
        cards = self._matching(plain(words))[: columns * rows] if plain(words) else []
        tiles = [card_tile(card, partial(self.finish, self._found, card)) for card in cards]
        if tiles:
            self._results.show(Grid(tiles, columns, row=150, gap=6), Gap())
        else:
            hint = "No such card here. Type its numbers instead." if plain(words) else "Type a letter or two."
            self._results.show(Text(hint, colour=look.DIM))


def card_tile(card: Card, chosen: Action, photo: Picture | None = None) -> Tile:
    """Its name and numbers, with its colour in words too."""
    hsp = f"{card.hsp} HSP" if isinstance(card, GateCard) and card.hsp and not card.nameless else ""
    kind = card.kind.title() if plain(card.kind) in look.CARDS else ""
    about = hsp or ", ".join(filter(None, (kind, catalogue.printed_number(card))))
    numbered = card.bonus or getattr(card, "unknown", None)
    words = Column(
        Text(card.name, 17, display=True), Text(about, 14, look.DIM, h=16) if about else None, gap=0
    )
    return Tile(
        card.name,
        chosen,
        Row(None if photo is None else PictureView(photo, w=30), words, gap=2, h=46),
        Bonuses(card, 2) if numbered else Likeness(card, w=56),
        colour=look.mix(look.WELL, colour_of(card), 0.2),
        rim=colour_of(card),
        pad=5,
        gap=1,
    )
