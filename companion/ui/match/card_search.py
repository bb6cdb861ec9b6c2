"""Finding a card by its name or number. Nothing in the list tells whether a player holds it."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Generic, TypeVar

from kivy.uix.widget import Widget

from companion import catalogue
from companion.collection import Collection
from companion.rules import AbilityCard, GateCard
from companion.rules.pieces import Piece, plain
from companion.ui.kit import (
    Bonuses,
    Button,
    Column,
    Field,
    Gap,
    Grid,
    Keys,
    Sheet,
    Shell,
    Text,
    Tile,
    colour_of,
    look,
)
from companion.ui.kit.buttons import Action

_C = TypeVar("_C", GateCard, AbilityCard)


class FindSheet(Sheet, Generic[_C]):
    """Among the `listed` cards, the collection and the catalogue. `otherwise` is for any other card."""

    title = "Find the card"
    wanted = (940, 900)

    def __init__(
        self,
        app: Shell,
        kind: type[_C],
        found: Callable[[_C], object],
        listed: Sequence[Piece] = (),
        otherwise: Action | None = None,
    ) -> None:
        super().__init__(app)
        self._kind: type[_C] = kind
        self._found: Callable[[_C], object] = found
        self._listed, self._otherwise, self._words = listed, otherwise, ""

    def actions(self) -> list[Widget]:
        other = self._otherwise
        return [Button("Type its numbers", partial(self.finish, other), size=18, w=170)] if other else []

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
        columns, rows = (2, 4) if look.portrait() else (4, 2)
        tiles = [self._tile(card) for card in self._matching(plain(words))[: columns * rows] if plain(words)]
        if tiles:
            self._results.show(Grid(tiles, columns, row=88 + 12 * look.portrait(), gap=6), Gap())
        else:
            hint = "No such card here. Type its numbers instead." if plain(words) else "Type a letter or two."
            self._results.show(Text(hint, colour=look.DIM))

    def _tile(self, card: _C) -> Tile:
        return Tile(
            card.name,
            partial(self.finish, self._found, card),
            Text("  ".join(card.names), 17, h=24) if card.bonus else Text("\n".join(card.names)),
            Bonuses(card) if card.bonus else None,
            colour=look.mix(look.WELL, colour_of(card), 0.2),
            rim=colour_of(card),
            pad=6,
            gap=2,
        )
