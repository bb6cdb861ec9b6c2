"""Finding a card by its name or number. Nothing in the list tells whether a player holds it."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Generic, TypeVar

from companion import catalogue
from companion.catalogue import Card
from companion.collection import Collection
from companion.common.messages import joined, say
from companion.presenter.match.moves import Moves
from companion.presenter.offers import Action, Offers
from companion.presenter.pieces import KIND_NAMES, piece_view
from companion.presenter.sheets import CardSearch, PieceChoice
from companion.rules import GateCard
from companion.rules.pieces import AbilityCard, Piece, called, plain
from models.pictures import Picture

_C = TypeVar("_C", GateCard, AbilityCard)
_MOST_FOUND = 9


class CardFinder(Generic[_C]):
    """Among the `in_decks`, the collection and the catalogue."""

    def __init__(
        self, moves: Moves, kind: type[_C], found: Callable[[_C], object], in_decks: Sequence[Piece]
    ) -> None:
        self._kind: type[_C] = kind
        self._found: Callable[[_C], object] = found
        self._cards: list[_C] = []
        self._store, self._in_decks, self._words = moves.match.store, in_decks, ""
        moves.screen.show(say("Find the card"), self._body)

    def _body(self, offers: Offers) -> CardSearch:
        tiles = tuple(
            card_tile(offers, n, card, partial(self._found, card)) for n, card in enumerate(self._cards)
        )
        hint = (
            say("No such card here. Type its numbers instead.")
            if self._words
            else say("Type a letter or two.")
        )
        return CardSearch(offers.entry("typed", str, self._search, stays=True), tiles, "" if tiles else hint)

    def _search(self, typed: str) -> None:
        self._words = plain(typed)
        self._cards = self._matching(self._words)[:_MOST_FOUND] if self._words else []

    def _matching(self, words: str) -> list[_C]:
        """A deck's card hides its namesake in the catalogue, whose numbers its owner may have corrected."""
        in_decks = [card for card in self._in_decks if any(words in name for name in card.plain_names)]
        own = [each.piece for each in Collection(self._store).items(words)]
        cards: list[_C] = []
        for group in (in_decks, own, catalogue.search(words)):
            hidden = [card.names for card in cards]
            for card in group:
                if isinstance(card, self._kind) and card not in cards and card.names not in hidden:
                    cards.append(card)
        return sorted(
            cards, key=lambda card: (not any(n.startswith(words) for n in card.plain_names), plain(card.name))
        )


def card_tile(
    offers: Offers, number: int, card: Card, chosen: Action, photo: Picture | None = None
) -> PieceChoice:
    """Its name and numbers, with its colour in words too."""
    hsp = f"{card.hsp} HSP" if isinstance(card, GateCard) and card.hsp and not card.nameless else ""
    about = hsp or joined((KIND_NAMES.get(plain(card.kind), ""), catalogue.printed_number(card) or ""))
    control = offers(f"card/{number}", called(card.name), chosen, note=about)
    return PieceChoice(control, piece_view(card, offers.picture(photo)))
